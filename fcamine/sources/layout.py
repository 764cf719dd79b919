"""Where source roots, source sets and modules lie, by the conventions of build tools."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

# A source set is the folder below `src` in Maven and Gradle: `androidTest`, but not `latest`.
TEST_SOURCE_SET = re.compile(r"it|itest|(.+[-_])?tests?([-_A-Z0-9].*)?|.+Tests?([-_A-Z0-9].*)?")
LANGUAGE_FOLDER = re.compile(r"java\d*|kotlin|groovy|scala(-[\d.]+)?")
DOMAINS = {"com", "org", "net", "io"}
"""`src/com/java` is the package `com.java`."""


def source_root(path: str, package: str) -> str:
    """A file's folder less its package's folders; `.` for the top.

    >>> source_root("core/src/main/java/org/test/A.java", "org.test")
    'core/src/main/java'
    >>> source_root("test/A.java", "org.test"), source_root("flat/A.java", "org.test")
    ('.', 'flat')
    """
    folders, names = path.split("/")[:-1], package.split(".")
    while folders and names and folders[-1] == names.pop():
        folders.pop()
    return "/".join(folders) or "."


def upward(folder: str) -> Iterator[str]:
    """A folder and all above it.

    >>> list(upward("a/b"))
    ['a/b', 'a', '']
    """
    yield folder
    while folder:
        folder = folder.rpartition("/")[0]
        yield folder


def standard_root_depth(folders: Sequence[str]) -> int:
    """How many folders lead to the end of the last `src/SET/java` or the like; 0 if none do.

    >>> standard_root_depth(["app", "src", "main", "kotlin", "org"])
    4
    >>> standard_root_depth(["src", "org.app", "main", "java", "org"])
    4
    """
    for depth in range(len(folders), 2, -1):
        if is_source_set(folders, depth - 2) and LANGUAGE_FOLDER.fullmatch(folders[depth - 1]):
            return depth
    return 0


def resources_depth(folders: Sequence[str]) -> int:
    """How many folders lead to the end of the first `src/SET/resources`; 0 if none do."""
    places = (at for at, name in enumerate(folders) if name == "resources")
    return next((at + 1 for at in places if is_source_set(folders, at - 1)), 0)


def module_in_src(root: str) -> str:
    """The folder of a module in Maven 4's `src/MODULE/main/java`; empty in any other layout.

    >>> module_in_src("lib/src/org.app/test/java"), module_in_src("lib/src/main/java")
    ('lib/src/org.app', '')
    """
    folders = root.split("/")
    return "/".join(folders[:-2]) if is_module_in_src(folders, len(folders) - 3) else ""


def source_sets(root: str) -> str:
    """The folder that holds the `main` and `test` of a root's module, if that has them."""
    return module_in_src(root) or root.rpartition("src/")[0] + "src"


def is_source_set(folders: Sequence[str], at: int) -> bool:
    """Whether the folder at a position is the SET of `src/SET` or `src/MODULE/SET`."""
    if at < 1:
        return False
    is_in_src = folders[at - 1] == "src" and folders[at] not in DOMAINS
    return is_in_src or is_module_in_src(folders, at - 1)


def is_module_in_src(folders: Sequence[str], at: int) -> bool:
    """Whether the folder at a position is the MODULE of `src/MODULE/main/java` or the like."""
    if not 0 < at < len(folders) - 2 or folders[at - 1] != "src":
        return False
    name, scope, language = folders[at : at + 3]
    return (
        scope in ("main", "test")
        and (language == "resources" or bool(LANGUAGE_FOLDER.fullmatch(language)))
        and not (name == "main" or name in DOMAINS or TEST_SOURCE_SET.fullmatch(name))
    )


def in_test_source_set(folders: Sequence[str]) -> bool:
    """Build tools never let production code see what is in `src/test` and its like."""
    return any(
        is_source_set(folders, at)
        and (name in ("jmh", "jcstress") or TEST_SOURCE_SET.fullmatch(name))
        and (name == "test" or below.startswith("resources") or LANGUAGE_FOLDER.fullmatch(below))
        for at, (name, below) in enumerate(pairwise(folders))
    )
