"""From the paths that the user gives to the files to read, and an account of all the others."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from operator import attrgetter
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from fcamine import sources as steps
from fcamine.errors import InputError, Setting
from fcamine.facts.model import Note, Unread
from fcamine.runtime.cache import NO_CACHE, Cache
from fcamine.runtime.english import listed
from fcamine.sources.exclusions import Exclusions
from fcamine.sources.files import JAVA, SourceFile, is_java, printable
from fcamine.sources.listing import FileTree, list_path
from fcamine.sources.lombok_settings import configured
from fcamine.sources.model import Sources, Wanted
from fcamine.sources.outputs import false_outputs
from fcamine.sources.reasons import EXCLUDED, SETTINGS, WORKTREE

if TYPE_CHECKING:
    from fcamine.sources.git import Revision

_BY_PATH = attrgetter("path")


class _Group(Struct, frozen=True, array_like=True):
    """The files of one language and root that are all read, or all left out for one reason."""

    path: str
    """Their source root, or the glob that excludes them."""
    language: str
    reason: str
    """Why they are left out, if they are."""
    files: list[int]
    """Positions among the source files of all SRCs."""


def find_sources(
    paths: Sequence[Path],
    *,
    tests: bool = False,
    samples: bool = False,
    exclude: Sequence[str] = (),
    revision: Revision | None = None,
    cache: Cache = NO_CACHE,
    may_be_empty: bool = False,
    copies: Sequence[str] = (),
) -> Sources:
    """List each Java file of the project's own code once. A `revision` stands in for the paths.

    Raises InputError for a path that cannot be used or if no file remains, and LimitError for
    an archive that unpacks to too much.
    """
    prefixes = _prefixes(paths)
    globs = tuple(_relative_glob(glob, prefixes) for glob in exclude)
    wanted = Wanted(tests, samples, globs, tuple(copies))
    if revision:
        trees = [steps.revisions.revision_tree(revision)]
    else:
        trees = [list_path(path, prefix) for path, prefix in prefixes.items()]
    places = tuple(bytes(path.resolve()) for path in prefixes)
    commit = revision.commit if revision else ""
    key = "selection", places, commit, wanted
    not_output = tuple(folder for tree in trees for folder in false_outputs(tree))
    found = Sources((), wanted, places, commit, false_outputs=not_output)
    # The choice is made anew if any of this has changed.
    basis = [(tree.code, tree.build_logic()) for tree in trees], not_output
    state = sha256(msgspec.msgpack.encode(basis)).digest()
    known_state, groups = cache.get(key, tuple[bytes, list[_Group]]) or (b"", [])
    if known_state != state:
        references_key = "references", places, bool(commit), wanted
        groups = _choose(trees, not_output, wanted, cache, references_key)
        cache.put(key, (state, groups))
    code = [file for tree in trees for file in configured(tree, revision)]
    found = _account(groups, code, trees, found)
    if not (found.files or may_be_empty):
        raise InputError(*_nothing_to_read([revision] if revision else paths, found))
    return found


def _choose(
    trees: list[FileTree], not_output: Sequence[str], wanted: Wanted, cache: Cache, key: object
) -> list[_Group]:
    code = [file for tree in trees for file in tree.code]
    exclusions = Exclusions(wanted.exclude)
    globs = {file.path: glob for file in code if (glob := exclusions.match(file.path))}
    allowed = wanted.allowed
    verdicts = []
    for tree in trees:
        judged = steps.selection.judge(tree, not_output)
        steps.copies.mark_older_copies(judged, allowed, globs, wanted.copies)
        verdicts += judged
    steps.selection.read_dependencies(verdicts, allowed, globs, cache, key)
    positions = {file: position for position, file in enumerate(code)}
    groups: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for verdict in verdicts:
        language = verdict.root.language
        # Another language is not read in any case, and its tests never count as production code.
        reasons = [each for each in verdict.reasons if each not in allowed or language != JAVA]
        label = verdict.shown.removesuffix("/."), language, reasons[0] if reasons else ""
        for file in verdict.root.files:
            glob = globs.get(file.path)
            groups[(glob, language, EXCLUDED) if glob else label].append(positions[file])
    return [_Group(*label, files) for label, files in groups.items()]


def _account(
    groups: list[_Group], code: list[SourceFile], trees: list[FileTree], found: Sources
) -> Sources:
    """Fill in `found`. A file that several SRCs or links lead to counts once, as read if it is."""
    unique_files: dict[tuple[bytes, str], tuple[SourceFile, _Group]] = {}
    placed = ((bool(group.reason), at, group) for group in groups for at in group.files)
    for _, position, group in sorted(placed, key=lambda each: each[:2]):
        file = code[position]
        unique_files.setdefault((file.location, file.entry), (file, group))
    java: dict[str, list[SourceFile]] = defaultdict(list)
    unread_production: list[SourceFile] = []
    unread_other: list[SourceFile] = []
    counts: Counter[tuple[str, str, str]] = Counter()
    for file, group in unique_files.values():
        counts[group.path, group.language, group.reason] += 1
        if group.language == JAVA:
            java[group.reason].append(file)
        elif group.reason != EXCLUDED:
            (unread_other if group.reason else unread_production).append(file)
    files = _in_order(java.pop("", ()))
    left_out = {note for tree in trees for note in tree.not_entered}
    left_out |= {
        Note(path, reason, files=count)
        for (path, language, reason), count in counts.items()
        if reason and language == JAVA
    }
    exclusions = Exclusions(found.wanted.exclude)
    skipped = {note for tree in trees for note in tree.skipped if not exclusions.match(note.path)}
    unread_bytes = sum(file.size for file in unread_production)
    return msgspec.structs.replace(
        found,
        files=files,
        skipped=tuple(sorted(skipped)),
        left_out=tuple(sorted(left_out)),
        left_out_files={reason: _in_order(java[reason]) for reason in sorted(java)},
        unread=tuple(
            Unread(path, language, count, reason)
            for (path, language, reason), count in sorted(counts.items())
            if language != JAVA and reason != EXCLUDED
        ),
        unread_files=_in_order(unread_production) + _in_order(unread_other),
        unread_share=unread_bytes / max(1, unread_bytes + sum(file.size for file in files)),
        others=_in_order(file for tree in trees for file in tree.others),
    )


def _in_order(files: Iterable[SourceFile]) -> tuple[SourceFile, ...]:
    unique = {file.path: file for file in files}  # an archive may repeat a name
    return tuple(sorted(unique.values(), key=_BY_PATH))


def _prefixes(paths: Sequence[Path]) -> dict[Path, str]:
    places = {path: Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100
    if not places:
        raise InputError("no source was given")
    ordered = sorted(places, key=places.__getitem__)
    return dict(zip(ordered, place_prefixes([places[path] for path in ordered]), strict=True))


def place_prefixes(places: Sequence[PurePath]) -> list[str]:
    r"""What goes before the paths in each SRC: its place in the folder that holds them all.

    No folder holds two drives, so then the drive comes first.

    >>> from pathlib import PureWindowsPath
    >>> place_prefixes([PureWindowsPath(r"C:\a\b"), PureWindowsPath(r"c:\A\c")])
    ['b/', 'c/']
    >>> place_prefixes([PureWindowsPath(r"C:\a"), PureWindowsPath(r"D:\a")])
    ['C/a/', 'D/a/']
    """
    first = places[0].parent if is_java(places[0].name) else places[0]
    common = (top for top in (first, *first.parents) if all(p.is_relative_to(top) for p in places))
    top = next(common, None)
    below = [
        place.relative_to(top).parts
        if top
        else (place.drive.replace("\\", "/").strip("/:"), *place.parts[1:])
        for place in places
    ]
    return ["".join(f"{printable(name)}/" for name in names) for names in below]


def _relative_glob(glob: str, prefixes: dict[Path, str]) -> str:
    """Accept a glob that starts with SRC, as a shell's completion writes it."""
    for path, prefix in prefixes.items():
        if Path(glob).is_relative_to(path) and path.parts and Path(glob) != path:
            return printable(f"/{prefix}{Path(glob).relative_to(path).as_posix()}")
    return printable(glob)


def _nothing_to_read(paths: Sequence[object], found: Sources) -> list[str | Setting]:
    where = ", ".join(map(str, paths))
    left_out = [note for note in found.left_out if note.files or note.reason == WORKTREE]
    if found.unread_share or (found.unread and not left_out):
        return _only_other_languages(where, found, left_out)
    if left_out:
        first = next((note for note in left_out if note.reason == EXCLUDED), left_out[0])
        message = f"all Java files in {where} were left out, as in {first.path} ({first.reason})"
        return [message, "" if first.reason == EXCLUDED else "; name that folder to read it"]
    if found.skipped:
        first = found.skipped[0]
        return [f"no usable Java files in {where} ({first.path}: {first.reason})"]
    is_jar = any(str(path).endswith(".jar") for path in paths)
    advice = "; compiled classes are not read, so give the -sources.jar" if is_jar else ""
    return [f"no Java files in {where}{advice}"]


def _only_other_languages(where: str, found: Sources, left_out: list[Note]) -> list[str | Setting]:
    counts: Counter[str] = Counter()
    for each in found.unread:
        counts[each.language] += each.files
    languages = listed(f"{count:,} {language}" for language, count in counts.most_common())
    noun = "file" if counts.total() == 1 else "files"
    code = "no Java production code" if left_out else "no Java files"
    parts: list[str | Setting] = [
        f"{code} in {where}, but {languages} {noun}; fcamine reads only Java"
    ]
    for setting in sorted({SETTINGS[note.reason] for note in left_out if note.reason in SETTINGS}):
        parts += ["; ", Setting(setting, True), f" reads its Java {setting}"]
    return parts
