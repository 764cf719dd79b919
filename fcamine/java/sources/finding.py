"""Choose the Java files to read in folders, single files and source archives."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from fcamine.errors import InputError
from fcamine.facts.model import Note
from fcamine.java.sources.files import (
    SourceFile,
    Sources,
    is_java,
    list_archive,
    list_file,
    list_folder,
    printable,
    read_source,
)
from fcamine.java.sources.layout import (
    TEST,
    Exclusions,
    declared_package,
    source_root,
    why_left_out,
)

_Cause = tuple[str, str]
"""The source root or glob that leaves a file out, and the reason."""


def find_sources(
    paths: Sequence[Path], *, tests: bool = False, exclude: Sequence[str] = ()
) -> Sources:
    """List each Java file once, less test, generated and build-output roots and excluded globs.

    Raises InputError for a path that cannot be used or if no file remains, and LimitError for
    an archive that unpacks to too much.
    """
    prefixes = _prefixes(paths)
    exclusions = Exclusions([_relative_glob(glob, prefixes) for glob in exclude])
    wanted: dict[tuple[bytes, str], SourceFile] = {}
    unwanted: dict[tuple[bytes, str], _Cause] = {}
    skipped: set[Note] = set()
    left_out: set[Note] = set()
    for path, prefix in prefixes.items():
        listed = _list(path, prefix)
        causes = _unwanted_roots(listed.files, path, prefix, tests)
        for file in listed.files:
            glob = exclusions.match(file.path) if exclude else None
            if cause := (glob, "excluded") if glob else causes.get(file.path):
                unwanted.setdefault((file.location, file.entry), cause)
            else:
                wanted.setdefault((file.location, file.entry), file)
        skipped.update(note for note in listed.skipped if not exclusions.match(note.path))
        left_out.update(listed.left_out)
    counts = Counter(cause for identity, cause in unwanted.items() if identity not in wanted)
    left_out.update(Note(*cause, files=count) for cause, count in counts.items())
    files = {file.path: file for file in wanted.values()}  # an archive may repeat a name
    sources = Sources(
        tuple(files[path] for path in sorted(files)),
        tuple(sorted(skipped)),
        tuple(sorted(left_out)),
    )
    if not files:
        raise InputError(_nothing_to_read(paths, sources))
    return sources


def _prefixes(paths: Sequence[Path]) -> dict[Path, str]:
    """What goes before the paths in each SRC: its place in the folder that holds them all."""
    places = {path: Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100
    if not places:
        raise InputError("no source was given")
    top = os.path.commonpath(
        [place.parent if is_java(place.name) else place for place in places.values()]
    )
    return {
        path: "".join(f"{printable(name)}/" for name in place.relative_to(top).parts)
        for path, place in sorted(places.items(), key=lambda item: item[1])
    }


def _relative_glob(glob: str, prefixes: dict[Path, str]) -> str:
    """Accept a glob that starts with SRC, as a shell's completion writes it."""
    for path, prefix in prefixes.items():
        if Path(glob).is_relative_to(path) and path.parts and Path(glob) != path:
            return printable(f"/{prefix}{Path(glob).relative_to(path).as_posix()}")
    return printable(glob)


def _list(path: Path, prefix: str) -> Sources:
    try:
        path.stat()
        if path.is_dir():
            return list_folder(path, prefix)
        if is_java(path.name):
            return list_file(path, prefix.rstrip("/"))
        if path.is_file():
            return list_archive(path, prefix)
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    raise InputError(f"{path} is not a folder or a regular file")


def _unwanted_roots(
    files: Sequence[SourceFile], path: Path, prefix: str, tests: bool
) -> dict[str, _Cause]:
    """The files of one SRC that lie in a source root that is left out, by path."""
    folders: dict[str, list[SourceFile]] = defaultdict(list)
    for file in files:
        folders[file.path[len(prefix) :].rpartition("/")[0]].append(file)
    causes: dict[str, _Cause] = {}
    above = path.resolve().parts
    for folder, siblings in folders.items():
        if why_left_out(folder, tests, above):  # only then is a file opened for its package
            root = source_root(f"{folder}/", _package(siblings))
            if reason := why_left_out(root, tests, above):
                causes |= {file.path: (prefix + root, reason) for file in siblings}
    # Whoever names `target` means what is in it, although that is all generated.
    named = len(causes) == len(files) and why_left_out(above[-1], tests=False)
    return {} if named else causes


def _package(siblings: Iterable[SourceFile]) -> str:
    """The package of a folder: that of its first file that has one."""
    for file in siblings:
        with suppress(InputError):
            if package := declared_package(read_source(file)):
                return package
    return ""


def _nothing_to_read(paths: Sequence[Path], sources: Sources) -> str:
    where = ", ".join(map(str, paths))
    left_out = [note for note in sources.left_out if note.files]
    if any(note.reason == TEST for note in left_out):
        return f"no Java files in {where} but for those left out as tests; --tests reads them"
    if left_out:
        first = left_out[0]
        advice = "" if first.reason == "excluded" else "; name that folder to read it"
        return (
            f"all Java files in {where} were left out, as in {first.path} ({first.reason}){advice}"
        )
    if sources.skipped:
        first = sources.skipped[0]
        return f"no usable Java files in {where} ({first.path}: {first.reason})"
    is_jar = any(path.suffix == ".jar" for path in paths)
    advice = "; compiled classes are not read, so give the -sources.jar" if is_jar else ""
    return f"no Java files in {where}{advice}"
