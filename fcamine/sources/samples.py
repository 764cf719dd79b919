"""Tell samples that show a project in use from a project that consists of samples."""

import re

from fcamine.sources.files import SourceFile, read_ascii
from fcamine.sources.hints import words
from fcamine.sources.references import RootIndex
from fcamine.sources.roots import Root

_PACKAGE_OF_SAMPLES = re.compile(r"\b(?:examples|samples|demos)\b")
_ENTRY_POINT = re.compile(rb"\b(?:void|fun|def)\s++main\b|\bextends\s++\w*(?:Activity|Applet)\b")
_SHARED_BY_SAMPLES = {"common", "commons", "shared", "util", "utils", "base", "support", "tools"}


def unnamed_samples(roots: list[Root]) -> list[Root]:
    """The roots that, whatever they are called, hold samples that use the other roots."""
    if not (samples := [root for root in roots if _has_samples(root)]):
        return []
    return _using_production(samples, [root for root in roots if root not in samples])


def is_collection(samples: list[Root], production: list[Root]) -> bool:
    """Whether the samples are most of the code, and are not there to show the rest in use."""
    size = sum(root.count() for root in samples)
    if size <= sum(root.count() for root in production):
        return False
    return 2 * sum(root.count() for root in _using_production(samples, production)) < size


def build_variants(samples: list[Root], production: list[Root]) -> list[Root]:
    """The supposed samples that are build variants, as `src/demo` is beside `src/full`.

    Such a source set has its own version of a class that another one of its module declares.
    """
    return [
        root
        for root in samples
        for other in production
        if root.is_standard and root.source_sets == other.source_sets
        if root.names() & other.names()
    ]


def is_program(file: SourceFile) -> bool:
    return bool(_ENTRY_POINT.search(read_ascii(file)))


def _has_samples(root: Root) -> bool:
    """Whether it lies in packages for samples, or is mostly programs named like `FooExample`."""
    classes = list(root.classes())
    if all(_PACKAGE_OF_SAMPLES.search(package) for package, _ in classes):
        return bool(classes)
    named = [file for _, file in classes if file.stem.endswith(("Example", "Sample", "Demo"))]
    half = len(classes) / 2
    return len(named) >= half and sum(map(is_program, named)) >= half


def _using_production(samples: list[Root], production: list[Root]) -> list[Root]:
    """The samples that use production code, other than a shared module such as `common`."""
    libraries = [root for root in production if _SHARED_BY_SAMPLES.isdisjoint(words(root.path))]
    index = RootIndex(libraries, set())
    return [root for root in samples if any(index.used_by(*each) for each in root.classes())]
