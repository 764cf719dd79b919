"""Display a document as Markdown, in which no text of the project is read as markup."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from fcamine.documents.model import (
    Block,
    Diagram,
    Document,
    Layout,
    Line,
    LineDiagram,
    Row,
    Section,
    Table,
    left_out,
    present,
)
from fcamine.documents.phrases import Bar, Few, Phrase, Span, Spell, Style, joined, plain
from fcamine.documents.questions import Question
from fcamine.documents.shapes import diagram_sentence
from fcamine.errors import Setting
from fcamine.render.commands import spell_options
from fcamine.render.escaping import without_controls

_COMMENT_BYTES = 65_000
"""A GitHub comment holds 65,536 characters. The rest is room for a bot's own heading."""
_AS_CODE = (Style.CODE, Style.NAME, Style.ID, Style.PATTERN)
_SIGN_WORDS = {"+": "**Added** ", "-": "**Removed** "}
_WORD = re.compile(r"\S+")
_ACTIVE = re.compile(r"[\\`*_\[\]<>&#@|~$]|://|www\.|:\w+:")
"""What may become emphasis, a link, HTML, a mention, a formula or an emoji."""
_BLOCK_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])(?=[-=]*( |$))")


def markdown(document: Document, spell: Spell = spell_options) -> list[str]:
    """Its lines. The title of a mere sentence is no heading, and a dendrogram is left out."""
    writer = _Writer(spell)
    is_headed = any(map(_has_parts, document.blocks))
    title = writer.inline(document.title.phrase)
    steps = [Row([(step.question, f": {step.why}")]) for step in document.steps]
    paragraphs = [
        *writer.paragraphs(present(document.warning)),
        [f"### {title}" if is_headed else _no_block(title)],
        *writer.paragraphs([*document.lead, *document.blocks]),
        *writer.paragraphs([Section("Next", [Table(steps, Layout.TREE)])] if steps else []),
    ]
    return [line for lines in paragraphs if lines for line in ("", *lines)][1:]


def as_comment(document: Callable[[int | None], Document], top: int) -> list[str]:
    """The lines of `document(None)` if a GitHub comment holds them.

    Else those of `document(rows)`, for the most rows below `top` in each list that it does hold.
    """

    def is_too_long(lines: list[str]) -> bool:
        return len("\n".join(lines).encode(errors="backslashreplace")) >= _COMMENT_BYTES

    if not is_too_long(whole := markdown(document(None))):
        return whole
    sizes = range(1, min(top, len(whole)))
    rows = bisect_left(sizes, True, key=lambda size: is_too_long(markdown(document(size))))
    return markdown(document(rows))


def code_span(text: str) -> str:
    r"""Text as a CommonMark code span, in which no markup, link or mention is recognised.

    >>> code_span("a_b"), code_span("`a``b\n")
    ('`a_b`', '``` `a``b? ```')
    """
    text = without_controls(text).replace("\n", "?")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if text != text.strip("` ") or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


class _Writer:
    def __init__(self, spell: Spell) -> None:
        self._spell = spell

    def paragraphs(self, blocks: Sequence[Block]) -> Iterator[list[str]]:
        for block in blocks:
            match block:
                case Line():
                    yield [_no_block(self.inline(block.phrase))]
                case Section():
                    yield self._heading(block)
                    yield from self.paragraphs(block.blocks)
                case Table():
                    yield list(self._items(block, block.rows, 0))
                    yield from self.paragraphs(present(left_out(len(block.rows), block.total)))
                case LineDiagram():
                    yield from self.paragraphs([block.table])
                case Diagram():
                    yield from self.paragraphs([Line(diagram_sentence(block))])

    def inline(self, phrase: Phrase) -> str:
        match phrase:
            case str():
                words = without_controls(phrase).replace("\n", " ")
                return _WORD.sub(lambda w: code_span(w[0]) if _ACTIVE.search(w[0]) else w[0], words)
            case Span() if phrase.style in _AS_CODE:
                return code_span(plain(phrase, self._spell))
            case Span():
                return self.inline(phrase.content)
            case Few():
                return self.inline(phrase.written())
            case Bar():
                return ""
            case Setting() | Question():
                return code_span(self._spell(phrase))
        written = ""
        for part in map(self.inline, phrase):
            # Two code spans that touch would be read as one with a longer fence.
            written += f" {part}" if written.endswith("`") and part.startswith("`") else part
        return written

    def _heading(self, section: Section) -> list[str]:
        title = section.heading(" ")
        note = (" (", section.note, ")") if section.note else ""
        return [f"#### {self.inline([title, note])}"] if title else []

    def _items(self, table: Table, rows: Sequence[Row], depth: int) -> Iterator[str]:
        """A table is a list too, in which each cell follows the title of its column."""
        for row in rows:
            gap = ": " if table.layout is Layout.FIELDS else " · "
            words = self.inline(joined(table.titled_cells(row), gap))
            where = f" ({code_span(str(row.place))})" if row.place and row.place.file else ""
            yield f"{'  ' * depth}- {_SIGN_WORDS.get(row.sign, '')}{_no_block(words)}{where}"
            yield from self._items(table, row.rows, depth + 1)


def _has_parts(block: Block) -> bool:
    """Whether it is more than some sentences."""
    if isinstance(block, Section) and not block.title:
        return any(map(_has_parts, block.blocks))
    return not isinstance(block, Line)


def _no_block(line: str) -> str:
    r"""Keep the start of a line from opening a list, a rule or a block of code.

    >>> _no_block("- a"), _no_block("  1. b"), _no_block("1.5 c")
    ('\\- a', '1\\. b', '1.5 c')
    """
    return _BLOCK_START.sub(r"\1\\\2", line.lstrip())
