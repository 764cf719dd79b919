"""Leave out the older ones among the copies that a project keeps for each version of a library.

A root is such a copy if most of its text is found again under a newer sibling of one of its
folders, in files of the same names. So nothing is left out that is mostly its own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache

from fcamine.sources.files import SourceFile, read_ascii
from fcamine.sources.layout import upward
from fcamine.sources.numbering import version_series
from fcamine.sources.reasons import OLDER, SETTINGS
from fcamine.sources.selection import Verdict

_BOILERPLATE = (
    b"import ",
    b"package ",
    b"//",
    b"/*",
    b"*",
    b"@Override",
    b"public static void main",
)
"""The starts of lines that unrelated files have in common."""

_ByName = Mapping[str, Sequence[SourceFile]]


def mark_older_copies(
    verdicts: Sequence[Verdict],
    allowed: Collection[str],
    excluded: Collection[str],
    kept: Collection[str],
) -> None:
    """Give a reason to the older copies among the roots of one SRC, and to their tests.

    Only what would be read is compared: roots whose reasons are `allowed`, less `excluded` files.
    A root in one of the `kept` folders is never marked.
    """
    below: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        for folder in upward(verdict.root.path):
            below[folder].append(verdict)

    @cache
    def files(verdict: Verdict) -> list[SourceFile]:
        if not verdict.is_read(allowed):
            return []
        return [file for _, file in verdict.root.classes() if file.path not in excluded]

    older: set[Verdict] = set()
    for series in version_series(below):
        named = [_by_name(file for each in below[at] for file in files(each)) for at in series]
        for position, folder in enumerate(series[:-1], start=1):
            newer = named[position:]
            roots = [each for each in below[folder] if not _is_in(each, kept)]
            production = [each for each in roots if files(each) and not each.reasons]
            copies = [each for each in production if _is_copy(files(each), newer)]
            others = [each for each in roots if each not in production]
            if production and copies == production:  # then its tests and samples go too
                tests_and_samples = [each for each in others if _is_test_or_sample(each)]
                for each in copies:
                    each.tests_and_samples = tests_and_samples
                copies += tests_and_samples
            else:
                copies += [each for each in others if _is_copy(files(each), newer)]
            older.update(copies)
    for verdict in older:
        verdict.reasons = [OLDER, *verdict.reasons]


def _is_in(verdict: Verdict, folders: Collection[str]) -> bool:
    return any(folder in folders for folder in upward(verdict.shown))


def _is_test_or_sample(verdict: Verdict) -> bool:
    return bool(verdict.reasons) and all(reason in SETTINGS for reason in verdict.reasons)


def _by_name(files: Iterable[SourceFile]) -> _ByName:
    named = defaultdict(list)
    for file in files:
        named[file.name].append(file)
    return named


def _is_copy(files: Sequence[SourceFile], newer: Sequence[_ByName]) -> bool:
    return any(_is_mostly_in(files, version) for version in newer)


def _is_mostly_in(files: Sequence[SourceFile], version: _ByName) -> bool:
    """Files weigh by their size. They are opened, the largest first, until the answer is sure."""
    half = sum(file.size for file in files) / 2
    pairs = [(file, version[file.name]) for file in files if file.name in version]
    shared, undecided = 0.0, sum(file.size for file, _ in pairs)
    for file, namesakes in sorted(pairs, key=lambda pair: -pair[0].size):
        if not shared <= half < shared + undecided:
            break
        shared += file.size * _share_in(file, namesakes)
        undecided -= file.size
    return shared > half


def _share_in(file: SourceFile, namesakes: Sequence[SourceFile]) -> float:
    """How much of its code the others have too, line by line."""
    data, others = read_ascii(file), [read_ascii(each) for each in namesakes]
    if data in others:
        return 1
    lines = {line for line in _lines(data) if not line.startswith(_BOILERPLATE)}
    shared = lines & _lines(b"\n".join(others))
    return sum(map(len, shared)) / max(1, sum(map(len, lines)))


def _lines(data: bytes) -> set[bytes]:
    return set(map(bytes.strip, data.splitlines()))
