"""Questions about the files that lie beside those that are read."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from fcamine.errors import Setting
from fcamine.facts.paths import files_named, is_path
from fcamine.sources.contents import code_only, declared_package
from fcamine.sources.exclusions import Exclusions
from fcamine.sources.files import SourceFile, language_of, measured, read_ascii
from fcamine.sources.layout import (
    BENCHMARK,
    EXCLUDED,
    GENERATED,
    HIDDEN,
    OLDER,
    OUTPUT,
    SETTINGS,
    TEST,
    NameHint,
    hints,
    resources_depth,
    source_sets,
    standard_root_depth,
    upward,
)
from fcamine.sources.model import Sources

_SUFFIX = re.compile(r"\.(?:java|kt|scala|groovy)$")
_DECLARED = re.compile(
    rb"\b(?:class|interface|object|trait|enum|record|typealias)\s++(?=([\w\x80-\xff]++))"
)


def accompanying(sources: Sources) -> tuple[SourceFile, ...]:
    """All files that people wrote, in order of path, each with its size and stamp.

    That is all but those in hidden folders, generated source, build output, older versions and
    excluded files.
    """
    exclusions = Exclusions(sources.wanted.exclude)
    files = [*sources.files]
    files += [file for reason in SETTINGS for file in sources.left_out_files.get(reason, ())]
    # A package or module called `build` has shown by being read that it is not output.
    read = {each for folder in {file.folder for file in sources.files} for each in upward(folder)}
    older = {source_sets(note.path) for note in sources.left_out if note.reason == OLDER} - read
    in_older = tuple(f"{folder}/" for folder in older)
    uses = Counter(file.name for file in sources.others)
    for file in (*sources.unread_files, *sources.others):
        above, _, folder = file.folder.rpartition("/")
        # `bin` holds scripts and their settings as often as Eclipse's copies of resources.
        is_beside_scripts = folder == "bin" and uses[file.name] == 1
        is_written = file.folder in read or not _is_made(
            above if is_beside_scripts else file.folder, sources.false_outputs
        )
        if is_written and not (file.path.startswith(in_older) or exclusions.match(file.path)):
            files += [each for each in [measured(file)] if isinstance(each, SourceFile)]
    return tuple(sorted(files))


def wanted_among(files: Iterable[SourceFile], sources: Sources) -> list[SourceFile]:
    """Those of the other files that lie where Java would be read: not with tests or output."""
    exclusions = Exclusions(sources.wanted.exclude)
    allowed = {reason for reason, setting in SETTINGS.items() if getattr(sources.wanted, setting)}
    unwanted = {NameHint(reason) for reason in SETTINGS.keys() - allowed}

    def is_wanted(file: SourceFile) -> bool:
        is_left_out = not unwanted.isdisjoint(_hints(file.folder, sources.false_outputs))
        is_output = _is_made(file.folder, sources.false_outputs)
        return not (is_left_out or is_output or exclusions.match(file.path))

    return [
        each for each in map(measured, filter(is_wanted, files)) if isinstance(each, SourceFile)
    ]


def is_test(path: str) -> bool:
    """Whether a file of any kind lies among tests or benchmarks, by its folders' names alone.

    >>> is_test("core/src/test/resources/a.xml"), is_test("core/src/main/java/org/test/A.java")
    (True, False)
    """
    return not {NameHint(TEST), NameHint(BENCHMARK)}.isdisjoint(_hints(path.rpartition("/")[0]))


def whereabouts(sources: Sources, name: str) -> list[str | Setting]:
    """The parts of a message that says where a class is that was not read; empty if nowhere."""
    if is_path(name) and (found := _whereabouts_of_file(sources, name)):
        return found
    parts = _SUFFIX.sub("", name.strip()).replace("$", ".").partition("@")[0].split(".")
    # Java's files are named after their classes, while other languages put several in one.
    for file in sorted(sources.unread_files, key=lambda file: file.stem not in parts):
        if _declares(file, parts):
            language = language_of(file.name)
            return [f"{name!r} is a {language} class, in {file.path}; fcamine reads only Java"]
    for reason, files in sources.left_out_files.items():
        for file in files:
            if file.stem in parts and _declares(file, parts):
                return [f"{name!r} is in {file.path}, which ", *_how_to_read(reason)]
    return []


def _whereabouts_of_file(sources: Sources, path: str) -> list[str | Setting]:
    for file in files_named({file.path for file in sources.unread_files}, path):
        return [f"{file} is {language_of(file)}; fcamine reads only Java"]
    reasons = {f.path: reason for reason, files in sources.left_out_files.items() for f in files}
    for file in files_named(reasons, path):
        return [f"{file} ", *_how_to_read(reasons[file])]
    return []


def _how_to_read(reason: str) -> list[str | Setting]:
    if reason in SETTINGS:
        return [f"was left out as {reason}; ", Setting(SETTINGS[reason], True), " reads it"]
    if reason == EXCLUDED:
        return ["is excluded"]
    return [f"was left out ({reason}); name its folder to read it"]


def declared_classes(data: bytes) -> set[str]:
    """The simple names of the classes in a file of any JVM language, nested ones included."""
    return {name.decode(errors="replace") for name in _DECLARED.findall(code_only(data))}


def _declares(file: SourceFile, parts: list[str]) -> bool:
    """Whether a name is the end of the file's package, followed by classes that it declares."""
    data = read_ascii(file)
    # Java sees the functions at the top of `Util.kt` as those of a class `UtilKt`.
    declared = {f"{file.stem}Kt"} if file.name.endswith(".kt") else set()
    if parts[-1].encode(errors="replace") in data:
        declared |= declared_classes(data)
    package = list(parts)
    while package and package[-1] in declared:
        package.pop()
    if len(package) == len(parts):
        return False
    return not package or declared_package(data).split(".")[-len(package) :] == package


@lru_cache(maxsize=1024)
def _hints(folder: str, false_outputs: tuple[str, ...] = ()) -> tuple[NameHint, ...]:
    """Those of the folders above any package or resource, whose names say nothing."""
    names = folder.split("/")
    depth = standard_root_depth(names) or resources_depth(names) or len(names)
    return tuple(hints("/".join(names[:depth]), false_outputs=false_outputs))


def _is_made(folder: str, false_outputs: tuple[str, ...]) -> bool:
    return any(hint.reason in (HIDDEN, GENERATED, OUTPUT) for hint in _hints(folder, false_outputs))
