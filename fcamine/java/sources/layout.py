"""Tell from a file's place and package whether it is the project's own, hand-written source."""

import re
from collections.abc import Sequence
from fnmatch import translate

TEST = "test source"
GENERATED = "generated source"
OUTPUT = "build output"
RESOURCES = "resources"
HIDDEN = "hidden folder"

_TEST_FOLDER = re.compile(
    r"""(?: (?:src|java|j?unit|integration|functional|system|e2e) [-_.]? )?
        tests? (?: [-_.]? (?:src|sources?|java|cases|data|fixtures|suite) )?
      | .+ \. tests?  # an Eclipse test bundle""",
    re.IGNORECASE | re.VERBOSE,
)
# A source set is the folder below `src` in Maven and Gradle: `androidTest`, but not `latest`.
_TEST_SOURCE_SET = re.compile(r"it|itest|jmh|(.+[-_])?tests?([-_A-Z0-9].*)?|.+Tests?([-_A-Z].*)?")
_GENERATED_FOLDER = re.compile(
    r"gen|gensrc|(src|xtend)[-_]gen|gen[-_](src|java)|(src[-_])?generated([-_A-Z].*)?"
)
_OUTPUT_FOLDER = re.compile(r"target|build|out|bin|dist|bazel-(out|bin|genfiles)")
_OPENJDK_FOLDERS = {"src", "share", "unix", "linux", "macosx", "windows", "aix", "bsd", "solaris"}
"""In these, `classes` holds source."""

_COMMENT = re.compile(rb"//[^\r\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_PACKAGE = re.compile(rb"\bpackage\s([\w\s.$\x80-\xff]{1,1000});")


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


def declared_package(data: bytes) -> str:
    """The package of a Java file, found without a parser; empty if it declares none."""
    # Without its zero bytes, the ASCII in UTF-16 reads as it does in every other encoding.
    match = _PACKAGE.search(_COMMENT.sub(b" ", data.replace(b"\0", b"")))
    return b"".join(match[1].split()).decode(errors="replace") if match else ""


def why_left_out(root: str, tests: bool, named: Sequence[str] = ()) -> str | None:
    """Why a source root is not read, or None if it is. The `named` folders above it are not judged.

    >>> why_left_out("app/src/androidTest/java", False), why_left_out("build/src/main/java", False)
    ('test source', None)
    """
    folders = [*named, *root.split("/")]
    roles = [_role(folders, position) for position in range(len(named), len(folders))]
    return next((role for role in roles if role and not (tests and role == TEST)), None)


def _role(folders: list[str], position: int) -> str | None:
    name, above, below = folders[position], folders[:position], folders[position + 1 :]
    if name.startswith(".") and name != ".":
        return HIDDEN
    is_module = below[:2] == ["src", "main"] or (below[:1], below[2:3]) == (["src"], ["java"])
    if is_module or above[-3:] == ["src", "main", "java"]:
        return None  # a module or a package, which may be called anything
    if name == "resources" and above[-2:-1] == ["src"]:
        return RESOURCES
    if _GENERATED_FOLDER.fullmatch(name):
        return GENERATED
    if _OUTPUT_FOLDER.fullmatch(name) or (
        name == "classes" and _OPENJDK_FOLDERS.isdisjoint(above[-1:])
    ):
        return OUTPUT
    if _TEST_FOLDER.fullmatch(name) or (above[-1:] == ["src"] and _TEST_SOURCE_SET.fullmatch(name)):
        return TEST
    return None


class Exclusions:
    """Globs that match a file or any folder above it, at any depth unless they start with `/`.

    >>> Exclusions(["*Test.java", "ui/**/old"]).match("src/ui/old/A.java")
    'ui/**/old'
    """

    def __init__(self, globs: Sequence[str]) -> None:
        self._patterns = [(glob, _pattern(glob)) for glob in globs]

    def match(self, path: str) -> str | None:
        """The first glob that excludes `path`."""
        return next((glob for glob, pattern in self._patterns if pattern.match(f"/{path}/")), None)


def _pattern(glob: str) -> re.Pattern[str]:
    glob = glob.removeprefix(".") if glob.startswith("./") else glob
    glob = f"{'' if glob.startswith('/') else '*/'}{glob.rstrip('/')}/*"
    return re.compile(f"{translate(glob)}|{translate(glob.replace('/**/', '/'))}")
