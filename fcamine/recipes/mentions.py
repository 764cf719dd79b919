"""Find the project's classes in files of any language, by their names alone."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache

from fcamine.errors import InputError
from fcamine.facts.model import Facts, Type
from fcamine.facts.names import simple_name
from fcamine.java.syntax.generators import has_generator_header
from fcamine.recipes.other_files import JVM_LANGUAGES, is_other_language, suffix
from fcamine.runtime.files import decode
from fcamine.sources.contents import declared_classes
from fcamine.sources.files import SourceFile, read_source

Mentions = dict[str, dict[str, int]]
"""For each class, the files that name it, each with the first line that does."""

# A capitalised word, but not the name of a source file, as in a linter's list of exemptions.
_NAME = re.compile(r"[A-Z\xc0-\U0010ffff](?<!\w.)(?<=\w)\w*+(?!\\?\.java\b)")
_REVERSED_QUALIFIER = re.compile(r"(?:[.$]\w+)+")
_LONGEST_QUALIFIER = 300
_SEVERAL_WORDS = re.compile(r".[A-Z][a-z]|[a-z\d][A-Z]")
_BESIDE_A_WORD = re.compile(r"(?<=\w[ -])|\w+[ -]\w")
_IMPORT = re.compile(r"\nimport [^\n{]*(?:\{[^{}]*\})?")

_HASH_COMMENT = re.compile(r"(?<!\S)#.*")
_XML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_C_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_SCRIPT_COMMENT = re.compile(rf"'(?:[^'\\\n]|\\.)*+'?|{_C_COMMENT.pattern}", re.DOTALL)
_COMMENTS = {
    kind: pattern
    for pattern, kinds in (
        (_HASH_COMMENT, ("", "properties", "factories", "imports", "yaml", "yml", "toml", "conf")),
        (_XML_COMMENT, ("xml", "fxml", "tld", "xsd", "html")),
        (_C_COMMENT, ("java", "scala", "kt", "kts", "aj", "g4", "jj", "jjt", "proto")),
        (_SCRIPT_COMMENT, ("groovy", "gradle", "js", "jsx", "ts", "tsx")),
    )
    for kind in kinds
}


def find_mentions(
    facts: Facts, files: Iterable[SourceFile], encoding: str | None
) -> dict[str, dict[str, int]]:
    """For each file's path, the classes that it names, each with the first line that does."""
    classes = defaultdict(list)
    for name, type_ in facts.types.items():
        classes[simple_name(name)].append(type_)
    found = {}
    for file in files:
        text = read_text(file, encoding)
        if not file.path.endswith(".java"):  # tests are many, and register nothing
            text = without_comments(text, file.path)
        own = (
            declared_classes(text.encode(errors="replace")) if is_other_language(file.path) else ()
        )
        found[file.path] = dict(_named(text, classes, own, suffix(file.path) in JVM_LANGUAGES))
    return found


def read_text(file: SourceFile, encoding: str | None) -> str:
    """A file that is not readable text names no class."""
    try:
        return decode(read_source(file), encoding) or ""
    except InputError:
        return ""


def without_comments(text: str, path: str) -> str:
    """A class that is commented out is not registered. The lines keep their numbers."""

    def blank(match: re.Match[str]) -> str:
        return match[0] if match[0][0] in "\"'" else "\n" * match[0].count("\n")

    comment = _COMMENTS.get(suffix(path))
    return comment.sub(blank, text) if comment else text


def is_generated(text: str, path: str) -> bool:
    """Whether the comments at the top of a file say that a tool wrote it."""
    code = without_comments(text, path)
    lines = code.count("\n", 0, len(code) - len(code.lstrip()))
    return has_generator_header("\n".join(text.split("\n", lines)[:lines]).encode())


def without_imports(text: str, path: str) -> str:
    """Those of the JVM's languages. The lines keep their numbers."""
    if suffix(path) not in JVM_LANGUAGES:
        return text
    return _IMPORT.sub(lambda match: "\n" * match[0].count("\n"), text)


def _named(
    text: str, classes: Mapping[str, list[Type]], own: Container[str], is_code: bool
) -> Iterator[tuple[str, int]]:
    """The classes that a text names, each with the first line past the imports that does.

    Without a qualifier, the names that it declares as its `own` mean none of them.
    """
    body = max((match.end() for match in _IMPORT.finditer(text)), default=0)
    may_be_prose = not (is_code or body)
    places = defaultdict(list)
    for match in _NAME.finditer(text):
        if match[0] in classes:
            is_other = match[0] in own or (may_be_prose and _is_prose(match))
            if not is_other or _qualifier(text, match.start()):
                places[match[0]].append(match.start())
    has_package = cache(text.__contains__)
    firsts = []
    for word in places:
        for name, place in _meant(word, classes[word], text, places, has_package).items():
            in_body = (other for other in places[word] if other >= max(place, body))
            firsts.append((next(in_body, place), name))
    line, counted = 1, 0
    for place, name in sorted(firsts):
        line += text.count("\n", counted, place)
        counted = place
        yield name, line


def _is_prose(name: re.Match[str]) -> bool:
    """Whether it is an ordinary word among others, as in `<name>HDFS Sink</name>`."""
    is_among_words = _BESIDE_A_WORD.match(name.string, name.start())
    return bool(is_among_words) and not _SEVERAL_WORDS.search(name[0])


def _meant(
    word: str,
    types: Sequence[Type],
    text: str,
    places: Mapping[str, list[int]],
    has_package: Callable[[str], bool],
) -> dict[str, int]:
    """Which of the classes called `word` a text means, each with where it first does.

    A qualifier must fit. A bare word means the class whose package and outer class the text also
    names; failing that, the only class of its name, unless that could be an ordinary word.
    """
    qualified: dict[str, int] = {}
    for place in places[word]:
        qualified.setdefault(_qualifier(text, place), place)
    bare = qualified.pop("", None)
    if qualified or bare is None:
        return {
            type_.name: place
            for qualifier, place in reversed(qualified.items())
            for type_ in types
            if f".{type_.name.partition('@')[0]}".endswith(f".{qualifier}{word}")
        }
    visible = [type_ for type_ in types if simple_name(type_.component) in places]
    if near := [type_ for type_ in visible if type_.package and has_package(type_.package)]:
        return {max(near, key=lambda type_: len(type_.package)).name: bare}
    return {visible[0].name: bare} if len(visible) == 1 and _SEVERAL_WORDS.search(word) else {}


def _qualifier(text: str, place: int) -> str:
    """The dotted names right before a place, such as `java.util.`"""
    if text[place - 1 : place] not in (".", "$"):
        return ""
    # Matched backwards, because a search for what ends at a place would take quadratic time.
    before = text[max(place - _LONGEST_QUALIFIER, 0) : place][::-1]
    match = _REVERSED_QUALIFIER.match(before)
    return match[0][::-1].replace("$", ".") if match else ""
