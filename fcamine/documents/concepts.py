"""The concepts of any formal context, and their lattice if it is small."""

from collections.abc import Mapping, Sequence
from itertools import islice

from fcamine import fca
from fcamine.documents.model import (
    NUMBERS,
    Column,
    Document,
    Line,
    LineDiagram,
    Row,
    Section,
    Table,
    group,
    present,
)
from fcamine.documents.phrases import Few, Phrase, Span, Style, faint, joined, number, strong
from fcamine.fca.context import Context
from fcamine.fca.model import Concept, Lattice, Node
from fcamine.runtime.english import count
from fcamine.runtime.work import Work

_LARGEST_DIAGRAM = 40
_NAMES_SHOWN = 8


def concepts_document(
    context: Context, *, min_support: int, covers: bool, top: int | None, work: Work
) -> Document:
    """With `covers`, each concept has its position, and those of the ones directly above it."""
    top, above, drawn = top or _LARGEST_DIAGRAM, None, None
    if covers:
        edges = fca.covers.cover_edges(context, first=top, min_support=min_support, work=work)
        above = upper_covers(edges)
    total = fca.miner.count_concepts(context, min_support=min_support, work=work)
    if 1 < total <= _LARGEST_DIAGRAM:
        lattice = fca.lattice.build_lattice(context, min_support=min_support, work=work)
        drawn = _line_diagram(lattice, len(context.objects))
    shown = islice(fca.miner.iter_concepts(context, min_support=min_support, work=work), top)
    size = f"{count(len(context.objects), 'object')} and "
    size += count(len(context.attributes), "attribute")
    title = Line([strong(count(total, "concept")), f" of {size}"])
    return Document(title, present(drawn, _table(list(shown), above, total)))


def upper_covers(edges: Sequence[tuple[int, int]]) -> dict[int, list[int]]:
    above: dict[int, list[int]] = {}
    for upper, lower in edges:
        above.setdefault(lower, []).append(upper)
    return above


def _table(
    concepts: Sequence[Concept], above: Mapping[int, Sequence[int]] | None, total: int
) -> Table:
    columns = [Column("support", right=True), Column("intent"), Column("extent")]
    rows: list[list[Phrase]] = [
        [
            number(concept.support),
            Few(concept.intent, 2 * _NAMES_SHOWN) if concept.intent else "(nothing)",
            faint(Few(concept.extent, _NAMES_SHOWN)),
        ]
        for concept in concepts
    ]
    if above is not None:
        columns[:0] = Column("#", right=True), Column("above it")
        for position, row in enumerate(rows):
            row[:0] = Span(str(position), Style.ID), joined(map(str, above.get(position, ())))
    return Table([Row(cells) for cells in rows], columns=columns, total=total)


def _line_diagram(lattice: Lattice, objects: int) -> Section:
    rows = [Row([number(node.concept.support), _label(node)]) for node in lattice.nodes]
    table = Table(rows, columns=[NUMBERS, Column(clipped=True)])  # or the lines would break
    legend = faint(
        ("A concept has the ", Span("attributes", Style.ID), " at and above it, "),
        "and the objects at and below it.",
    )
    unnamed = objects - sum(len(node.own_objects) for node in lattice.nodes)
    note = f"Not named here: {count(unnamed, 'object')} whose own concept has too low a support."
    diagram = LineDiagram(table, lattice.covers)
    return group(diagram, Line(legend), Line(faint(note)) if unnamed else None)


def _label(node: Node) -> Phrase:
    parts = (node.own_attributes, Style.ID), (node.own_objects, Style.CODE)
    return joined((Span(Few(names, _NAMES_SHOWN), style) for names, style in parts if names), " · ")
