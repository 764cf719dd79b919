"""Documents as compact data, which `documents.js` displays when a reader asks for them.

There is one for every class, and their HTML would be several times the size of the whole page.
"""

import zlib
from base64 import b64encode
from collections.abc import Iterable

from msgspec import json

from fcamine.documents.model import Block, Line, Row, Section, Table
from fcamine.documents.phrases import Few, Phrase, Span, Style
from fcamine.report.markup import STYLES, Html

_STYLES = {**STYLES, Style.STRONG: "strong", Style.WARNING: "warning"}


class Packer:
    """A phrase becomes a text, the number of a class, a list of phrases, or an object."""

    def __init__(self, html: Html) -> None:
        self._html, self._numbers, self.labels = html, html.numbers, html.labels

    def blocks(self, blocks: Iterable[Block]) -> list[object]:
        """Lines, tables and sections."""
        packed: list[object] = []
        for block in blocks:
            match block:
                case Line():
                    packed.append({"line": self.phrase(block.phrase)})
                case Table():
                    packed.append({"rows": list(map(self.row, block.rows))})
                case Section(title=str()):
                    heading = {"title": block.title, "note": self.phrase(block.note)}
                    packed.append({**heading, "blocks": self.blocks(block.blocks)})
        return packed

    def row(self, row: Row) -> list[object]:
        """Its words, and if it has them its line, its file and the rows below it."""
        packed, place = [self.words(row)], row.place
        if place and place.file:
            packed += place.line, self.file(place.file)
            if row.rows:
                packed.append(list(map(self.row, row.rows)))
        return packed

    def words(self, row: Row) -> object:
        """They lead to what the row is about. If that is a class, it is among them already."""
        is_linked = row.link and row.link.kind != "class"
        return self.phrase(Span(row.cells[0], link=row.link) if is_linked else row.cells[0])

    def file(self, path: str) -> int:
        """The number of a class in it, whose path the script knows."""
        return self._numbers[self._html.class_in[path]]

    def phrase(self, phrase: Phrase) -> object:
        # Not `match`, which is slower, since this runs millions of times.
        if isinstance(phrase, str):
            return phrase
        if isinstance(phrase, Span):
            return self._span(phrase)
        if isinstance(phrase, (tuple, list)):
            parts = [self.phrase(part) for part in phrase if part]
            return parts[0] if len(parts) == 1 else parts
        if isinstance(phrase, Few):
            if phrase.others <= 0 or phrase.total is not None:
                return self.phrase(phrase.written())
            return {"few": list(map(self.phrase, phrase.items)), "shown": phrase.shown}
        return {"name": self._html.spelled(phrase)}

    def _span(self, span: Span) -> object:
        link = span.link
        if link and link.kind == "class":
            number = self._numbers[link.name]
            if span.content == self.labels.name(link.name):
                return number
            return {"class": number, "text": self.phrase(span.content)}
        said = self.phrase(span.content)
        if link:
            return {"to": self._html.address(link), "text": said}
        return {_STYLES[span.style]: said} if said and span.style in _STYLES else said


def compressed(value: object) -> str:
    """What `unpacked` in classes.js reads."""
    return b64encode(zlib.compress(json.encode(value))).decode()
