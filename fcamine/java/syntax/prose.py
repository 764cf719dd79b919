"""The Javadoc comments and string literals of each type in a file."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct, field

from fcamine.java.comments import Uncommented
from fcamine.java.syntax.code import ClassCode, ClassSpan

_JAVADOC = re.compile(rb"/\*\*(?!/)|///(?!/)")
_SPACE = re.compile(rb"\s*+")
_CLASS_LIKE = re.compile(rb'[.$/][A-Za-z_\x80-\xff]|"[A-Z]\w*[a-z\d]\w*"')


class Prose(Struct):
    """What is written in one type, but not in its member types, that is not code."""

    javadoc: bytes = b""
    """The type's own comment."""
    member_javadocs: list[bytes] = field(default_factory=list)
    strings: list[tuple[str, int]] = field(default_factory=list)
    """The contents of the literals that may name a class, each with its line."""


class FileProse:
    """Hands each comment and literal of a file to the innermost project type around it."""

    def __init__(self, written: Uncommented, code: bytes, classes: Sequence[ClassCode]) -> None:
        """The classes were outlined in `code`, which has the lines of the written code."""
        self._by_span: dict[ClassSpan, Prose] = {}
        self._borders = [0]
        self._inside: list[ClassCode | None] = [None]
        """The type that the text after each border belongs to."""
        self._divide(classes, None)
        is_repaired = code is not written.code
        self._lines = (_line_starts(written.code), _line_starts(code)) if is_repaired else None
        self.header = b""
        """The comments before the first type, but for its Javadoc."""
        if classes:
            self._add_comments(written, classes[0])
            self._add_strings(written)

    def of(self, cls: ClassCode) -> Prose:
        return self._by_span[cls.span]

    def _divide(self, classes: Sequence[ClassCode], outer: ClassCode | None) -> None:
        for cls in classes:
            self._by_span[cls.span] = Prose()
            self._borders.append(cls.span.start)
            self._inside.append(cls)
            self._divide(cls.classes, cls)
            self._borders.append(cls.span.end)
            self._inside.append(outer)

    def _add_comments(self, written: Uncommented, first: ClassCode) -> None:
        header, is_header = [], True
        for offset, comment in written.comments:
            if is_header or _JAVADOC.match(comment):
                following = _SPACE.match(written.code, offset)
                cls, place = self._around(following.end() if following else offset)
                if is_header := place <= first.span.start:
                    header.append(comment)
                if cls is None or not _JAVADOC.match(comment):
                    continue
                if place < cls.span.body:
                    self.of(cls).javadoc = comment
                else:
                    self.of(cls).member_javadocs.append(comment)
        self.header = b"\n".join([each for each in header if each is not self.of(first).javadoc])

    def _add_strings(self, written: Uncommented) -> None:
        line, counted = 1, 0
        for offset, literal in written.strings:
            if _CLASS_LIKE.search(literal) and (cls := self._around(offset)[0]):
                line, counted = line + written.code.count(b"\n", counted, offset), offset
                self.of(cls).strings.append((literal.strip(b'"').decode(), line))

    def _around(self, offset: int) -> tuple[ClassCode | None, int]:
        """The type at an offset of the written code, and that place in the code."""
        place = _moved(offset, *self._lines) if self._lines else offset
        return self._inside[bisect_right(self._borders, place) - 1], place


def _line_starts(text: bytes) -> list[int]:
    return list(accumulate((len(line) + 1 for line in text.split(b"\n")), initial=0))


def _moved(offset: int, starts: list[int], other_starts: list[int]) -> int:
    """The offset of the same line and column in another text."""
    row = min(bisect_right(starts, offset), len(other_starts) - 1) - 1
    return min(other_starts[row] + offset - starts[row], other_starts[row + 1] - 1)
