"""Choose which files to search, of those that are not the project's Java source."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from fcamine.facts.model import Note
from fcamine.sources.beside import is_test
from fcamine.sources.files import JAVA, SourceFile, language_of

Purpose = Literal["register", "tests", "docs"]

MAX_FILE_BYTES = 2 << 20
MAX_TOTAL_BYTES = 256 << 20
MAX_OF_UNKNOWN_KIND = 200
"""More files than this with one unknown suffix are a collection of data, not a registry."""

_IN_BULK = f"over {MAX_OF_UNKNOWN_KIND} files of an unknown kind"
JVM_LANGUAGES = frozenset({"java", "scala", "kt", "groovy", "aj"})
_CODE_AND_SETTINGS = JVM_LANGUAGES | {
    "kts", "gradle", "clj", "xml", "properties", "yaml", "yml", "json", "toml", "conf", "sql",
    "ts", "tsx", "js", "jsx", "vue", "scss", "py", "sh", "proto",
}  # fmt: skip
_PROSE = frozenset({"md", "markdown", "mdx", "adoc", "asciidoc", "rst", "apt", "dita", "tex"})
_KNOWN = _CODE_AND_SETTINGS | _PROSE
_NEVER_SEARCHED = frozenset({
    "png", "jpg", "jpeg", "gif", "ico", "icns", "bmp", "svg", "webp", "tif", "tiff", "psd", "pdf",
    "ttf", "otf", "woff", "woff2", "eot", "css", "map", "jar", "war", "aar", "zip", "gz", "tgz",
    "bz2", "xz", "7z", "tar", "class", "dex", "so", "dll", "dylib", "exe", "bin", "dat", "ser",
    "jks", "p12", "keystore", "mp3", "mp4", "ogg", "wav", "doc", "docx", "xls", "xlsx", "ppt",
    "pptx", "odt", "ods", "log", "lock", "patch", "diff", "orig", "rej", "bak",
})  # fmt: skip
_DOCS_FOLDER = re.compile(r"(?:^|/)(?:[^/]*[-_])?(?:x?docs?|documentation|site|javadoc)/", re.I)
_SOURCE_FOLDER = re.compile(r"(?:^|/)src/main/.*")
_DOCS_NAME = re.compile(
    r"change(s|log)|release[-_]?notes|readme|history|news|upgrading|licen[cs]e\b|notice\b", re.I
)
_MADE_BY_TOOLS = re.compile(r"(?:-lock\.(?:json|yaml)|\.min\.js)\Z")
_DOCS_SUFFIXES = ("", "txt", "xml", "html")


class Selection(NamedTuple):
    """The files to search, by what they are for, and the possible registries past a limit."""

    files: dict[Purpose, list[SourceFile]]
    unread: tuple[Note, ...]

    @property
    def tests_and_docs(self) -> list[SourceFile]:
        return self.files["tests"] + self.files["docs"]

    @property
    def for_short_names(self) -> list[SourceFile]:
        """Tests are left out: they are large, and their data only happens to hold such words."""
        return self.files["register"] + self.files["docs"]


def select(listing: Iterable[SourceFile], analysed: Collection[str]) -> Selection:
    """Pick from all files of a project. The facts already tell of the `analysed` ones."""
    wanted: dict[Purpose, list[SourceFile]] = {"register": [], "tests": [], "docs": []}
    for file in listing:
        if file.path not in analysed and _may_name(file.path):
            wanted[purpose(file.path)].append(file)
    limited = {key: _within_limits(files) for key, files in wanted.items()}
    return Selection({key: files for key, (files, _) in limited.items()}, limited["register"][1])


def purpose(path: str) -> Purpose:
    """What a file is for, by its path.

    >>> [purpose(p) for p in ("src/main/resources/a.xml", "src/test/A.kt", "src/site/a.xml")]
    ['register', 'tests', 'docs']
    """
    if is_test(path):
        return "tests"
    kind, name = suffix(path), path.rpartition("/")[2]
    if kind in _PROSE or (kind in _DOCS_SUFFIXES and _DOCS_NAME.match(name)):
        return "docs"
    # Below `src/main`, a folder called `docs` is a package.
    return "docs" if _DOCS_FOLDER.search(_SOURCE_FOLDER.sub("/", path)) else "register"


def suffix(path: str) -> str:
    """
    >>> suffix("a/B.XML"), suffix("a.b/Makefile"), suffix("META-INF/services/a.Log")
    ('xml', '', '')
    """
    folder, _, name = path.rpartition("/")
    if folder.endswith("META-INF/services") or "." not in name:
        return ""
    return name.rpartition(".")[2].lower()


def is_other_language(path: str) -> bool:
    """Whether a file is source in a JVM language other than Java."""
    return language_of(path) not in ("", JAVA)


def _may_name(path: str) -> bool:
    """Java that is neither analysed nor a test was left out on purpose."""
    kind = suffix(path)
    if kind == "java":
        return is_test(path)
    return kind not in _NEVER_SEARCHED and not _MADE_BY_TOOLS.search(path)


def _within_limits(files: list[SourceFile]) -> tuple[list[SourceFile], tuple[Note, ...]]:
    """The files that the limits allow, and notes on the rest. Of too many, the largest go."""
    kinds = {file.path: suffix(file.path) for file in files if "META-INF/" not in file.path}
    unknown = Counter(kind for kind in kinds.values() if kind not in _KNOWN)
    bulk = {kind: count for kind, count in unknown.items() if count > MAX_OF_UNKNOWN_KIND}
    notes = [
        Note(f"*.{kind}" if kind else "files with no suffix", _IN_BULK, files=count)
        for kind, count in bulk.items()
    ]
    kept, total = [], 0
    for file in sorted(files, key=lambda file: (file.size, file.path)):
        if kinds.get(file.path) in bulk:
            continue
        total += file.size
        if file.size > MAX_FILE_BYTES:
            notes.append(Note(file.path, f"larger than {MAX_FILE_BYTES >> 20} MiB"))
        elif total > MAX_TOTAL_BYTES:
            notes.append(Note(file.path, f"past {MAX_TOTAL_BYTES >> 20} MiB in all"))
        else:
            kept.append(file)
    return sorted(kept), tuple(sorted(notes))
