"""Which of the files beside the Java source, such as resources, belong to the project."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from fcamine.sources.exclusions import Exclusions
from fcamine.sources.files import SourceFile, folders_of, readable
from fcamine.sources.hints import NameHint, hints
from fcamine.sources.layout import resources_depth, source_sets, standard_root_depth
from fcamine.sources.model import Sources
from fcamine.sources.reasons import BENCHMARK, GENERATED, HIDDEN, OLDER, OUTPUT, SETTINGS, TEST


def accompanying(sources: Sources) -> tuple[SourceFile, ...]:
    """All files that people wrote, in order of path, each with its size and stamp.

    That is all but those in hidden folders, generated source, build output, older versions and
    excluded files.
    """
    exclusions = Exclusions(sources.wanted.exclude)
    files = [*sources.files]
    files += [file for reason in SETTINGS for file in sources.left_out_files.get(reason, ())]
    # A package or module called `build` has shown by being read that it is not output.
    read = folders_of(sources.files)
    in_older = _older_folders(sources)
    uses = Counter(file.name for file in sources.others)
    for file in (*sources.unread_files, *sources.others):
        above, _, folder = file.folder.rpartition("/")
        # `bin` holds scripts and their settings as often as Eclipse's copies of resources.
        is_beside_scripts = folder == "bin" and uses[file.name] == 1
        is_written = file.folder in read or not _is_written_by_tools(
            above if is_beside_scripts else file.folder, sources.false_outputs
        )
        if is_written and not (file.path.startswith(in_older) or exclusions.match(file.path)):
            files += readable([file])
    return tuple(sorted(files))


def wanted_among(files: Iterable[SourceFile], sources: Sources) -> list[SourceFile]:
    """Those of the other files that lie where Java would be read: not with tests or output."""
    exclusions, in_older = Exclusions(sources.wanted.exclude), _older_folders(sources)
    unwanted = {NameHint(reason) for reason in SETTINGS.keys() - sources.wanted.allowed}

    def is_wanted(file: SourceFile) -> bool:
        is_left_out = not unwanted.isdisjoint(_hints(file.folder, sources.false_outputs))
        is_output = _is_written_by_tools(file.folder, sources.false_outputs)
        is_older = file.path.startswith(in_older)
        return not (is_left_out or is_output or is_older or exclusions.match(file.path))

    return readable(filter(is_wanted, files))


def is_test(path: str) -> bool:
    """Whether a file of any kind lies among tests or benchmarks, by its folders' names alone.

    >>> is_test("core/src/test/resources/a.xml"), is_test("core/src/main/java/org/test/A.java")
    (True, False)
    """
    return not {NameHint(TEST), NameHint(BENCHMARK)}.isdisjoint(_hints(path.rpartition("/")[0]))


def _older_folders(sources: Sources) -> tuple[str, ...]:
    """The folders that hold only an older version and its resources, each with a final `/`."""
    roots = [note.path for note in sources.left_out if note.reason == OLDER]
    if not roots:
        return ()
    folders = {source_sets(root) if "src/" in root else root for root in roots}
    return tuple(f"{folder}/" for folder in folders - folders_of(sources.files))


@lru_cache(maxsize=1024)
def _hints(folder: str, false_outputs: tuple[str, ...] = ()) -> tuple[NameHint, ...]:
    """The hints of a folder's path. The names of packages and of resource folders are ignored."""
    names = folder.split("/")
    depth = standard_root_depth(names) or resources_depth(names) or len(names)
    return tuple(hints("/".join(names[:depth]), false_outputs=false_outputs))


def _is_written_by_tools(folder: str, false_outputs: tuple[str, ...]) -> bool:
    return any(hint.reason in (HIDDEN, GENERATED, OUTPUT) for hint in _hints(folder, false_outputs))
