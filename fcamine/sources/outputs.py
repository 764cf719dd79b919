"""Tell a folder of modules, such as `adapters/out`, from the build output that it is named like.

Build files inside the folder prove nothing, since builds copy those too, as to `target/checkout`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from fcamine.sources.files import SourceFile, folders_of
from fcamine.sources.hints import is_named_as_output
from fcamine.sources.layout import standard_root_depth, upward
from fcamine.sources.listing import FileTree
from fcamine.sources.modules import declared_modules, is_build_file


def false_outputs(tree: FileTree) -> tuple[str, ...]:
    """The folders that are named like build output and hold modules, by their whole paths."""
    folders = folders_of(tree.code)
    named = [
        folder
        for folder in sorted(folders)
        if is_named_as_output(folder.rpartition("/")[2])
        and not standard_root_depth(folder.split("/"))  # else a package
    ]
    if not named:
        return ()
    builds: dict[str, list[SourceFile]] = defaultdict(list)
    for file in filter(is_build_file, tree.others):
        builds[file.folder].append(file)
    modules = {*builds, *_folders_with(folders, "src/main")}
    possible_modules = modules | _folders_with(folders, "src")
    return tuple(
        folder
        for folder in named
        if _is_declared(folder, builds)
        # A build writes directly into its own module.
        or (folder.rpartition("/")[0] not in possible_modules and _holds_any(folder, modules))
    )


def _is_declared(folder: str, builds: Mapping[str, Sequence[SourceFile]]) -> bool:
    """Whether a build file above the folder lists a module at or below it."""
    above = (file for each in upward(folder.rpartition("/")[0]) for file in builds.get(each, ()))
    return any(_holds_any(folder, declared_modules(file)) for file in above)


def _folders_with(folders: set[str], below: str) -> set[str]:
    """The folders that have a certain path below them."""
    ends = (each for each in folders if f"/{each}".endswith(f"/{below}"))
    return {each.removesuffix(below).rstrip("/") for each in ends}


def _holds_any(folder: str, modules: Iterable[str]) -> bool:
    return any(folder in upward(module) for module in modules)
