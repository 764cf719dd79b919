"""Draw a dendrogram: names on the left, distance growing to the right, clusters in colour.

A small one has a row for each component. In a large one, each cluster is folded into a wedge.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle

from msgspec import Struct

from fcamine.clusters.model import MAX_DISTANCE, Cluster, Clustering, Dendrogram
from fcamine.documents.labels import Labels
from fcamine.render.svg.figure import LINE, Figure, anchor, text_width, wrapped
from fcamine.runtime.english import count, listed

_MOST_ROWS = 150
_LABEL_CELLS = 32
_UNIT = 46  # pixels for a distance of 1
_GAP = 10
_COLOURS = ("blue", "green", "amber", "rose")


class _Row(Struct, frozen=True):
    """A tip of the drawn tree: a component, or a whole cluster."""

    node: int
    text: str
    link: str
    cluster: Cluster | None


class _Frame(Struct, frozen=True):
    """Where the tree starts."""

    left: float
    top: float

    def x(self, distance: float) -> float:
        return self.left + distance * _UNIT

    def y(self, row: float) -> float:
        return self.top + (row + 0.5) * LINE


def dendrogram_svg(clustering: Clustering, labels: Labels) -> str:
    """An SVG document of the dendrogram and its cut. It says what it folds or leaves out."""
    return dendrogram_figure(clustering, labels).document()


def dendrogram_figure(clustering: Clustering, labels: Labels) -> Figure:
    folded = len(clustering.dendrogram.leaves) > _MOST_ROWS
    rows = _cluster_rows(clustering) if folded else _component_rows(clustering, labels)
    notes = _notes(clustering, rows) if folded else []
    names = max((text_width(row.text) for row in rows), default=0)
    headings = [] if folded else [line for c in clustering.clusters for line in _heading(c)]
    left = max(map(text_width, headings), default=0) + max(names, text_width("distance")) + 4 * _GAP
    frame = _Frame(left, LINE * (len(notes) + 2.5))
    width = max([frame.x(MAX_DISTANCE) + _GAP, *map(text_width, notes)])
    figure = Figure("Dendrogram of the components", width, frame.y(len(rows) + 1))
    for line, note in enumerate(notes):
        figure.text(0, (line + 0.2) * LINE, note, "faint")
    clusters = dict.fromkeys(row.cluster.node for row in rows if row.cluster)
    colours = dict(zip(clusters, cycle(_COLOURS[:1] if folded else _COLOURS)))
    _draw_axis(figure, frame, len(rows), clustering.height)
    if not folded:
        _draw_bands(figure, frame, rows, colours)
    _draw_tree(figure, frame, clustering, rows, colours)
    return figure


def _component_rows(clustering: Clustering, labels: Labels) -> list[_Row]:
    cluster_of = {name: cluster for cluster in clustering.clusters for name in cluster.members}
    return [
        _Row(leaf, labels.name(name), anchor("class", labels.name(name)), cluster_of.get(name))
        for leaf, name in enumerate(clustering.dendrogram.leaves)
    ]


def _cluster_rows(clustering: Clustering) -> list[_Row]:
    position = {name: leaf for leaf, name in enumerate(clustering.dendrogram.leaves)}
    first = sorted(clustering.clusters[:_MOST_ROWS], key=lambda c: position[c.members[0]])
    return [
        _Row(c.node, f"{c.label} ({len(c.members):,})", anchor("cluster", c.label), c)
        for c in first
    ]


def _notes(clustering: Clustering, rows: Sequence[_Row]) -> list[str]:
    alone = len(clustering.unclustered)
    further = len(clustering.clusters) - len(rows)
    absent = [count(further, "less informative cluster")] if further > 0 else []
    if alone > 0:
        absent.append(f"{count(alone, 'component')} in no cluster")
    notes = ["Each cluster is folded into a wedge, which ends where its last member joined."]
    return [*notes, f"Left out: {listed(absent)}."] if absent else notes


def _draw_axis(figure: Figure, frame: _Frame, rows: int, cut: float) -> None:
    figure.text(frame.left - 2 * _GAP, frame.y(-1), "distance", "faint end")
    for distance in range(0, MAX_DISTANCE + 1, 2):
        x = frame.x(distance)
        figure.path("M", x, frame.top, "v", rows * LINE, style="faint rule", weight=1)
        for row in (-1, rows):
            figure.text(x, frame.y(row), str(distance), "faint middle")
    figure.path("M", frame.x(cut), frame.top, "v", rows * LINE, style="dashed")
    figure.text(frame.x(cut) + _GAP, frame.y(-2), f"cut at {cut:g} ↓", "strong end")


def _draw_bands(
    figure: Figure, frame: _Frame, rows: Sequence[_Row], colours: dict[int, str]
) -> None:
    """Behind the members of each cluster, a band with its label."""
    for first, cluster in _first_rows(rows):
        with figure.group(colours[cluster.node]):
            height = len(cluster.members) * LINE
            figure.rect(0, frame.y(first - 0.5) + 0.5, frame.left - 3, height - 1, "band")
            link = anchor("cluster", cluster.label)
            for row, line in enumerate(_heading(cluster), start=first):
                figure.text(_GAP, frame.y(row), line, "strong", link=link)


def _heading(cluster: Cluster) -> list[str]:
    return wrapped(cluster.label, _LABEL_CELLS, len(cluster.members))


def _first_rows(rows: Sequence[_Row]) -> Iterator[tuple[int, Cluster]]:
    for number, row in enumerate(rows):
        if row.cluster and (number == 0 or rows[number - 1].cluster is not row.cluster):
            yield number, row.cluster


def _draw_tree(
    figure: Figure,
    frame: _Frame,
    clustering: Clustering,
    rows: Sequence[_Row],
    colours: dict[int, str],
) -> None:
    dendrogram = clustering.dendrogram
    last_root = max(colours, default=0)  # later merges are above the cut
    ends = {}  # where each branch has got to, and its colour
    for number, row in enumerate(rows):
        colour, y = colours[row.cluster.node] if row.cluster else "faint", frame.y(number)
        style = "end" if row.cluster else "end faint"
        figure.text(frame.left - _GAP, y, row.text, style, link=row.link)
        x = frame.x(_height(dendrogram, row.node))
        if row.node >= len(dendrogram.leaves):
            figure.path(
                "M", frame.left, y - 6, "L", x, y, frame.left, y + 6, "Z", style=f"wedge {colour}"
            )
        ends[row.node] = x, y, colour
    for node, left, right, height in dendrogram.joins(row.node for row in rows):
        (x1, y1, colour), (x2, y2, _) = ends[left], ends[right]
        x, colour = frame.x(height), colour if node <= last_root else "faint"
        figure.path("M", x1, y1, "H", x, "V", y2, "H", x2, style=colour)
        ends[node] = x, (y1 + y2) / 2, colour


def _height(dendrogram: Dendrogram, node: int) -> float:
    merge = node - len(dendrogram.leaves)
    return dendrogram.merges[merge].height if merge >= 0 else 0
