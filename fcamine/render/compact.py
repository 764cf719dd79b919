"""Display a document as few plain lines, for a reader that pays by the word."""

from collections.abc import Iterator, Sequence

from fcamine.documents.model import (
    Block,
    Diagram,
    Document,
    Layout,
    Line,
    LineDiagram,
    Place,
    Row,
    Section,
    Table,
    left_out,
    present,
)
from fcamine.documents.phrases import Phrase, Spell, joined, plain
from fcamine.documents.shapes import diagram_sentence
from fcamine.render.escaping import without_controls


def compact_lines(document: Document, spell: Spell) -> Iterator[tuple[str, Place | None]]:
    """Each line, and the place that goes after it. Nothing is aligned, wrapped or drawn."""
    steps = [Line((step.question, f": {step.why}")) for step in document.steps]
    head = present(document.warning, document.title, *document.lead)
    blocks = present(*head, *document.blocks, Section("Next", steps) if steps else None)
    for depth, phrase, place in _lines(blocks, 0):
        words = without_controls(plain(phrase, spell)).replace("\n", " ").rstrip()
        if words or place:
            yield " " * depth + words, place


def _lines(blocks: Sequence[Block], depth: int) -> Iterator[tuple[int, Phrase, Place | None]]:
    for block in blocks:
        match block:
            case Line():
                yield depth, block.phrase, None
            case Section():
                title = block.heading("  ")
                yield depth, (title, (" (", block.note, ")") if block.note else ""), None
                yield from _lines(block.blocks, depth + bool(title))
            case Table():
                yield from _rows(block, block.rows, depth)
                yield from _lines(present(left_out(len(block.rows), block.total)), depth)
            case LineDiagram():
                yield from _lines([block.table], depth)
            case Diagram():
                yield depth, diagram_sentence(block), None


def _rows(
    table: Table, rows: Sequence[Row], depth: int
) -> Iterator[tuple[int, Phrase, Place | None]]:
    for row in rows:
        gap = ": " if table.layout is Layout.FIELDS else "  "
        yield depth, joined([row.sign, joined(table.titled_cells(row), gap)], " "), row.place
        yield from _rows(table, row.rows, depth + 1)
