"""Which older copies two sides of a comparison must both read, so that no change goes unseen."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from fcamine.sources.beside import is_test
from fcamine.sources.files import SourceFile, folders_of, read_ascii
from fcamine.sources.layout import standard_root_depth, upward
from fcamine.sources.model import Sources
from fcamine.sources.numbering import version_series
from fcamine.sources.reasons import OLDER

_Files = Mapping[str, SourceFile]


def copies_to_compare(old: Sources, new: Sources) -> tuple[str, ...]:
    """The folders of the copies that differ between the sides, or that just one side has read.

    An unchanged copy that a new version supersedes is left out, since it is compared with that.
    """
    was_older, is_older = _older(old), _older(new)
    if not (copies := was_older | is_older):
        return ()
    before, after = _files_by_copy(old, copies), _files_by_copy(new, copies)
    read_once = (was_older - is_older) | (is_older - was_older - _superseded(is_older, old, new))
    return tuple(
        copy
        for copy in sorted(before.keys() & after.keys())
        if copy in read_once or _differ(before[copy], after[copy])
    )


def _older(sources: Sources) -> set[str]:
    """A copy is a whole source set where there is one, since its resources may register classes."""
    roots = (note.path for note in sources.left_out if note.reason == OLDER)
    return {
        root.rpartition("/")[0] if standard_root_depth(root.split("/")) else root
        for root in roots
        if sources.wanted.tests or not is_test(f"{root}/")
    }


def _all_files(sources: Sources) -> Iterator[SourceFile]:
    for files in (sources.files, *sources.left_out_files.values(), sources.others):
        yield from files


def _files_by_copy(sources: Sources, copies: Collection[str]) -> dict[str, _Files]:
    starts = tuple(f"{copy}/" for copy in copies)
    found: dict[str, dict[str, SourceFile]] = defaultdict(dict)
    for file in _all_files(sources):
        if file.path.startswith(starts):
            found[next(each for each in upward(file.folder) if each in copies)][file.path] = file
    return dict(found)


def _superseded(copies: Collection[str], old: Sources, new: Sources) -> set[str]:
    """The copies that have a newer version which only the new side has."""
    before, after = folders_of(_all_files(old)), folders_of(_all_files(new))
    with_newer = {
        folder
        for series in version_series(after)
        for position, folder in enumerate(series, start=1)
        if not before.issuperset(series[position:])
    }
    return {copy for copy in copies if not with_newer.isdisjoint(upward(copy))}


def _differ(before: _Files, after: _Files) -> bool:
    return before.keys() != after.keys() or not all(
        _is_same(file, after[path]) for path, file in before.items()
    )


def _is_same(one: SourceFile, other: SourceFile) -> bool:
    if one.blob and other.blob:
        return one.blob == other.blob
    return read_ascii(one) == read_ascii(other)
