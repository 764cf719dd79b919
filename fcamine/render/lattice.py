"""Draw a lattice: as a line diagram beside its rows in the terminal, or in Graphviz's language."""

from collections.abc import Iterator, Sequence

from fcamine.documents.model import Column, LineDiagram, Row, Table
from fcamine.fca.model import Lattice
from fcamine.render.canvas import Canvas
from fcamine.render.escaping import dot_string


def with_lines(diagram: LineDiagram) -> Table:
    """Its table after a first column, in which a line runs from each concept to those below."""
    table = diagram.table
    columns, last = _columns(len(table.rows), diagram.covers)
    canvas = Canvas()
    for upper, lower in diagram.covers:
        canvas.down(columns[upper], upper, lower)
        canvas.across(lower, *sorted((columns[upper], columns[lower])))
    covers = set(diagram.covers)
    for upper, column in enumerate(columns):
        for at in range(upper + 1, last[upper]):
            if (upper, at) not in covers:
                canvas.put(at, column, "│")  # other lines pass under
    rows = []
    for at, row in enumerate(table.rows):
        canvas.put(at, columns[at], "●")
        rows.append(Row([canvas.row(at, max(columns) + 1), *row.cells]))
    return Table(rows, columns=[Column(clipped=True), *table.columns])


def lattice_dot(lattice: Lattice) -> Iterator[str]:
    """The lines of a Graphviz graph with the reduced labelling: attributes above, objects below."""
    yield "graph {"
    yield '  node [shape=box, style=rounded, fontname="Helvetica", width=0.2, height=0.2];'
    for index, node in enumerate(lattice.nodes):
        objects = [f"({name})" for name in node.own_objects]
        label = "\n".join([*node.own_attributes, *objects])
        yield f"  c{index} [label={dot_string(label)}];"
    yield from (f"  c{upper} -- c{lower};" for upper, lower in lattice.covers)
    yield "}"


def _columns(concepts: int, covers: Sequence[tuple[int, int]]) -> tuple[list[int], list[int]]:
    """Each concept's column, the leftmost that is free by then, and the row where its line ends."""
    last = list(range(concepts))
    for upper, lower in covers:
        last[upper] = max(last[upper], lower)
    columns: list[int] = []
    for row in range(concepts):
        taken = {column for upper, column in enumerate(columns) if last[upper] > row}
        columns.append(min(set(range(0, 2 * len(taken) + 1, 2)) - taken))
    return columns, last
