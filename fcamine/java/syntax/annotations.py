"""Tell a code generator's annotations from others of the same name, and read their options."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from tree_sitter import Node

from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.arguments import values_by_name

_STRING = re.compile(r'"([^"]*)"')
_CLASS_LITERAL = re.compile(r"([\w.$]++)(?<=\.class)")
_DECLARED = re.compile(rb"@interface\s++(\w++)")


class Options(dict[str, str]):
    """The options of an annotation, as written."""

    def text(self, name: str, default: str = "") -> str:
        return next(filter(None, self.texts(name)), default)

    def texts(self, name: str) -> list[str]:
        return _STRING.findall(self.get(name, ""))

    def flag(self, name: str) -> bool:
        return self.get(name) == "true"

    def classes(self, name: str) -> list[str]:
        return [each.removesuffix(".class") for each in _CLASS_LITERAL.findall(self.get(name, ""))]


Marks = dict[str, Options]
"""A library's annotations on a declaration, by simple name."""


class LibraryNames:
    """What one file can see of a library, as far as the file itself shows."""

    PREFIX: ClassVar[str]
    NAMES_BY_PACKAGE: ClassVar[Mapping[str, str]]
    """What a `*` imports."""

    def __init__(self, imports: Sequence[str], source: bytes, text: g.Text) -> None:
        self._text = text
        self._imported: dict[str, str] = {}
        names = [name.removeprefix("static ").rpartition(".") for name in imports]
        for package, _, last in names:
            if last == "*":
                for name in self.NAMES_BY_PACKAGE.get(package, "").split():
                    self._imported[name] = f"{package}.{name}"
        self._imported |= {last: f"{package}.{last}" for package, _, last in names}
        for own in _DECLARED.findall(source):
            self._imported.pop(own.decode(), None)

    def qualified(self, written: str) -> str:
        """The full name of one of the library's types; empty for any other."""
        first, dot, rest = written.partition(".")
        name = self._imported.get(first, first) + dot + rest
        return name if name.startswith(self.PREFIX) else ""

    def marks(self, nodes: Sequence[Node]) -> Marks:
        found = {}
        for node in nodes:
            name = node.child_by_field_id(g.NAME) if node.kind_id in g.ANNOTATIONS else None
            if name is not None and (qualified := self.qualified(g.dotted(name, self._text))):
                found[qualified.rpartition(".")[2]] = self._options(node)
        return found

    def _options(self, annotation: Node) -> Options:
        values = values_by_name(annotation, self._text).items()
        return Options({name: self._text[v.start_byte : v.end_byte] for name, v in values})
