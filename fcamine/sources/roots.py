"""Group the source files of one SRC by their source root and language."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from fcamine.sources.contents import declared_package
from fcamine.sources.files import SourceFile, language_of, read_ascii
from fcamine.sources.layout import source_root, source_sets, standard_root_depth
from fcamine.sources.listing import FileTree

_TRIES_FOR_PACKAGE = 5


class Root(Struct, eq=False):
    """The files of one language below one source root, or a part of them."""

    path: str
    """Relative to its SRC."""
    language: str
    is_standard: bool
    """Whether it is `src/SET/java` or the like."""
    packages: dict[str, list[SourceFile]] = {}

    @property
    def files(self) -> list[SourceFile]:
        return [file for files in self.packages.values() for file in files]

    @property
    def source_sets(self) -> str:
        return source_sets(self.path)

    def classes(self) -> Iterator[tuple[str, SourceFile]]:
        """The files that can declare a class, each with its package."""
        for package, files in self.packages.items():
            yield from [(package, file) for file in files if not _is_info(file)]

    def names(self) -> set[tuple[str, str]]:
        """The package and name of each of its classes."""
        return {(package, file.stem) for package, file in self.classes()}

    def count(self) -> int:
        return sum(1 for _ in self.classes())


def _is_info(file: SourceFile) -> bool:
    return "-info." in file.path and file.stem.endswith("-info")  # the first test is quick


def find_roots(tree: FileTree) -> list[Root]:
    """Outside the standard layout, one file of each folder is opened for its package."""
    folders: dict[tuple[str, str], list[SourceFile]] = defaultdict(list)
    for file in tree.code:
        folder = file.path[len(tree.prefix) :].rpartition("/")[0]
        folders[folder, language_of(file.name)].append(file)
    above = tree.above[-4:]  # SRC may be a standard root, or lie on the way to one
    roots: dict[tuple[str, str], Root] = {}
    for (folder, language), files in sorted(folders.items()):
        files.sort()
        names = [*above, *filter(None, folder.split("/"))]
        if depth := standard_root_depth(names):
            path, package = "/".join(names[len(above) : depth]) or ".", ".".join(names[depth:])
        else:
            package = _package(files)
            path = source_root(f"{folder}/", package)
        if language == "Groovy" and not (depth or package):
            continue  # scripts, for the build or for a server that runs it
        root = roots.setdefault((path, language), Root(path, language, depth > 0))
        root.packages.setdefault(package, []).extend(files)
    return list(roots.values())


def _package(siblings: list[SourceFile]) -> str:
    """The package of a folder: that of its first file that has one."""
    declared = (declared_package(read_ascii(file)) for file in siblings[:_TRIES_FOR_PACKAGE])
    return next(filter(None, declared), "")
