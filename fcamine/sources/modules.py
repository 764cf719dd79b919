"""Find the build module of each source file, from where the build files lie."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from fcamine.sources.files import SourceFile, read_ascii, readable
from fcamine.sources.layout import module_in_src, upward

MODULE_INFO = "module-info.java"

_MAVEN = "pom.xml"
_BUILD_FILES = {_MAVEN, "build.xml", "build.sbt", "ivy.xml", "bnd.bnd", ".project", ".classpath"}
_GRADLE_SETTINGS = ("settings.gradle", "settings.gradle.kts")
_BAZEL_FILES = {"BUILD", "BUILD.bazel", "BUCK", "Android.bp"}
_LAYOUT_FOLDERS = re.compile(
    r"(?:^|/)(?:src/[^/]+/java[^/]*|src/(?:main|java)|main/java|share/classes|src|source|java)$"
)

_COMMENT_OR_STRING = re.compile(r"""("[^"\n]*"|'[^'\n]*')|//[^\r\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL)
_STRING = re.compile(r"""["']([^"'\n]*)["']""")
_INCLUDE = re.compile(r"""\binclude\b[\s(\[]*+((?:["'][^"'\n]*+["']\s*+,?\s*+)++)""")
_PROJECT_DIR = re.compile(
    r"""\bproject\s*+\(\s*+["']([^"'\n]*+)["']\s*+\)\s*+\.projectDir\s*+=[^"'\n]*+["']([^"'\n]*+)"""
)
_XML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MAVEN_MODULE = re.compile(r"<(?:module|subproject)>\s*+([^<\s]++)")
_GRADLE_ROOT = re.compile(r"^\$\{?(?:rootDir|settingsDir|rootProject\.projectDir)\}?/")


class Modules:
    """The build modules among some files. Folders are relative, and the top is empty."""

    def __init__(self, files: Iterable[SourceFile]) -> None:
        self._folders: set[str] = set()
        """Those that a build file is in, or lists."""
        self._maven: set[str] = set()
        self._bazel: set[str] = set()
        self._named: set[str] = set()
        """Those of Java's own modules, which have a `module-info.java`."""
        for file in files:
            self._add(file)

    def of(self, folder: str, root: str) -> str:
        """The module of the files in a folder below a source root: `.` for the top, or nothing."""
        if module := module_in_src(root):
            return module
        root = "" if root == "." else root
        built = next((each for each in upward(root) if each in self._folders), None)
        found = [built]
        if built not in self._maven:  # Maven has a file in every module, which settles it
            found += [next((each for each in upward(root) if each in self._named), None)]
            found += [_folder_above_src(root)]
        nearest = max((each for each in found if each is not None), key=len, default=None)
        if built is None and not nearest:
            nearest = next(self._bazel_packages(folder, root), nearest)
        return "" if nearest is None else nearest or "."

    def _bazel_packages(self, folder: str, root: str) -> Iterator[str]:
        """Bazel has one for each Java package, so the outermost in the source root comes first."""
        packages = [each for each in upward(folder) if each in self._bazel]
        yield from (each for each in reversed(packages) if len(each) > len(root))
        yield from packages

    def _add(self, file: SourceFile) -> None:
        folder, _, name = file.path.rpartition("/")
        if is_build_file(file):
            self._folders.add(folder)
            if name == _MAVEN:
                self._maven.add(folder)
            else:
                self._folders.update(declared_modules(file))
        elif name in _BAZEL_FILES:
            self._bazel.add(folder)
        elif name == "MANIFEST.MF" and "Bundle-SymbolicName" in _text(file):
            self._folders.add(posixpath.dirname(folder))
        elif name == MODULE_INFO:
            self._named.add(_LAYOUT_FOLDERS.sub("", folder))


def is_build_file(file: SourceFile) -> bool:
    """Whether its name alone makes its folder a module."""
    folder, _, name = file.path.rpartition("/")
    return name in _BUILD_FILES or name in _GRADLE_SETTINGS or _is_gradle_script(folder, name)


def declared_modules(file: SourceFile) -> list[str]:
    """The folders of the modules that a `pom.xml` or a Gradle settings script lists."""
    listed = []
    if file.name == _MAVEN:
        listed = _MAVEN_MODULE.findall(_XML_COMMENT.sub("", _text(file)))
    elif file.name in _GRADLE_SETTINGS:
        listed = gradle_projects(_text(file))
    return [_joined(file.folder, each) for each in listed]


def gradle_projects(settings: str) -> list[str]:
    """The folders of the projects that a Gradle settings script includes by their plain names.

    >>> gradle_projects("include 'a', ':b:c'; project(':a').projectDir = file('libs/a')")
    ['libs/a', 'b/c']
    """
    code = _COMMENT_OR_STRING.sub(lambda match: match[1] or " ", settings)
    moved = {name.strip(":"): folder for name, folder in _PROJECT_DIR.findall(code)}
    names = [name.strip(":") for each in _INCLUDE.findall(code) for name in _STRING.findall(each)]
    return [_GRADLE_ROOT.sub("", moved.get(name, name.replace(":", "/"))) for name in names]


def _is_gradle_script(folder: str, name: str) -> bool:
    """Some projects name each script after its module, as in `spring-web/spring-web.gradle`."""
    stem, gradle, rest = name.partition(".gradle")
    return bool(gradle) and rest in ("", ".kts") and stem in ("build", posixpath.basename(folder))


def _folder_above_src(root: str) -> str | None:
    """A folder with a `src` of its own is a module, even if only code in the build says so."""
    names = root.split("/")
    places = [at for at, name in enumerate(names) if name == "src"]
    return "/".join(names[: places[-1]]) if places else None


def _joined(folder: str, relative: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path


def _text(file: SourceFile) -> str:
    """Empty if it cannot be read."""
    return b"".join(map(read_ascii, readable([file]))).decode(errors="replace")
