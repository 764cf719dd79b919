"""Arrange boxes in rows, and route the lines between them, after Sugiyama, Tagawa and Toda.

Between two rows of boxes lies a row for labels. A line has a slot of its own in each row that it
crosses and bends only between rows, so no box, label or line can cover a box or a label.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from math import inf
from random import Random
from statistics import fmean

from msgspec import Struct

Size = tuple[float, float]

TIP = 13
"""How far a line runs straight where it meets a box, for its arrowhead."""
_PORT = 20  # the room for one line on the side of a box
_APART = 14  # between neighbours in a row
_REACH = 24  # how far a box widens to meet a line
_WIDEST_FOR_LABELS = 220
_LEAST_BEND, _MOST_BEND = 14, 80
_PULL = 0.9  # towards the axis, which keeps a drawing narrow
_TRIES, _SWEEPS, _ROUNDS = 12, 3, 24
_STILL = 0.05  # a smaller move is invisible


class Link(Struct, frozen=True):
    """A line between two different boxes, by their positions."""

    source: int
    target: int
    label: Size = (0, 0)


class Place(Struct):
    """A box, a label, or a point that a line passes. `x` and `y` are its middle."""

    width: float
    height: float
    x: float = 0
    y: float = 0

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2


class Run(Struct, frozen=True):
    """A vertical part of a line, from `start` to `end`."""

    x: float
    start: float
    end: float


class Route(Struct, frozen=True):
    """A line from its source to its target. Its label lies on the second run."""

    runs: tuple[Run, ...]
    label: Place


class Layout(Struct, frozen=True):
    width: float
    height: float
    boxes: Sequence[Place]
    routes: Sequence[Route]


def arrange(
    sizes: Sequence[Size],
    links: Sequence[Link],
    top_down: Sequence[int],
    per_row: int,
    width: float = inf,
) -> Layout:
    """Lay out the boxes. Of two that are linked, the earlier in `top_down` is the higher.

    A row holds up to `per_row` boxes, or fewer if that keeps the layout within `width`.
    """
    for most in range(per_row, 1, -1):
        graph = _Graph(sizes, links, _ranks(links, top_down, most))
        if graph.least_width() <= width and (layout := _arranged(graph)).width <= width:
            return layout
    return _arranged(_Graph(sizes, links, _ranks(links, top_down, 1)))


def _arranged(graph: "_Graph") -> Layout:
    graph.untangle()
    graph.balance()
    graph.straighten()
    graph.stretch()
    return graph.layout()


def _ranks(links: Sequence[Link], top_down: Sequence[int], per_row: int) -> dict[int, int]:
    """Each box's row: just below all that it must be below, or else just above the others."""
    linked = {frozenset((link.source, link.target)) for link in links}
    pairs = [pair for pair in combinations(top_down, 2) if frozenset(pair) in linked]
    ranks: dict[int, int] = {}

    def has_room(rank: int) -> bool:
        return list(ranks.values()).count(rank) < per_row

    for box in top_down:
        first = max((ranks[upper] + 1 for upper, lower in pairs if lower == box), default=0)
        ranks[box] = next(filter(has_room, range(first, len(top_down))))
    for box in reversed(top_down):
        below = [ranks[lower] for upper, lower in pairs if upper == box]
        if len(below) > sum(lower == box for _, lower in pairs):
            ranks[box] = max(filter(has_room, range(ranks[box], min(below))), default=ranks[box])
    used = sorted(set(ranks.values()))
    return {box: used.index(rank) for box, rank in ranks.items()}


class _Graph:
    """Nodes are the boxes, then the slots. Each link is a chain of nodes in adjacent rows."""

    def __init__(self, sizes: Sequence[Size], links: Sequence[Link], ranks: dict[int, int]) -> None:
        self.boxes = len(sizes)
        self.places = [Place(*size) for size in sizes]
        self.row_of = [2 * ranks[box] for box in range(self.boxes)]
        self.chains = [self._chain(link) for link in links]
        self.rows: list[list[int]] = [[] for _ in range(max(self.row_of) + 1)]
        for node, row in enumerate(self.row_of):
            self.rows[row].append(node)
        self.above: list[list[int]] = [[] for _ in self.places]
        self.below: list[list[int]] = [[] for _ in self.places]
        for chain in self.chains:
            for upper, lower in pairwise(sorted(chain, key=self.row_of.__getitem__)):
                self.below[upper].append(lower)
                self.above[lower].append(upper)
        for box, place in enumerate(self.places[: self.boxes]):
            for side in (self.above[box], self.below[box]):  # wide enough for straight lines
                slots = sum(self.places[slot].width + _APART for slot in side)
                place.width = max(place.width, min(slots, _WIDEST_FOR_LABELS), _PORT * len(side))

    def _chain(self, link: Link) -> list[int]:
        start, end = self.row_of[link.source], self.row_of[link.target]
        rows = range(start, end, 1 if start < end else -1)[1:]
        slots = range(len(self.places), len(self.places) + len(rows))
        self.row_of += rows
        self.places += [Place(*link.label), *(Place(_PORT - _APART, 0) for _ in rows[1:])]
        self.places[slots[0]].width = max(link.label[0], _PORT - _APART)
        return [link.source, *slots, link.target]

    def least_width(self) -> float:
        return max(sum(self.places[n].width + _APART for n in row) for row in self.rows) - _APART

    def untangle(self) -> None:
        """Sort each row by its neighbours, from several starts, and keep the fewest crossings."""
        random, rows, tried = Random(0), [list(row) for row in self.rows], []
        for _ in range(_TRIES):
            for _ in range(_SWEEPS):
                _sweep(rows[::-1], self.below)
                _sweep(rows, self.above)
                tried.append((_crossings(rows, self.below), [list(row) for row in rows]))
            if not tried[-1][0]:
                break
            for row in rows:
                row.sort(key=lambda _: random.random())
        self.rows = min(tried, key=lambda attempt: attempt[0])[1]

    def balance(self) -> None:
        """Move each node towards the middle of its neighbours, and each row towards the axis."""
        near = [above + below for above, below in zip(self.above, self.below, strict=True)]
        for _ in self._rounds():
            for row in self.rows:
                self._settle(row, [_PULL * self._middle(near[node]) for node in row])

    def straighten(self) -> None:
        """Let a line run straight from its less busy end, so that it bends once at most."""
        lines = [(slots, sorted((a, b), key=self._degree)) for a, *slots, b in self.chains]
        for pull in (_PULL, 1):
            for _ in self._rounds():
                wanted = [place.x for place in self.places]
                for slots, (calm, busy) in lines:
                    x = self._middle(slots[1::2] or slots)
                    if len(slots) == 1:
                        x = _within(self.places[calm], _within(self.places[busy], x, _REACH))
                    for slot in slots:
                        wanted[slot] = x
                for row in self.rows:
                    self._settle(row, [pull * wanted[node] for node in row])

    def stretch(self) -> None:
        """Widen a box towards a line that just misses it, which spares the line a kink."""
        for row in self.rows[::2]:
            for at, box in enumerate(row):
                place, slots = self.places[box], self.above[box] + self.below[box]
                xs = [self.places[slot].x for slot in slots if box < self.boxes]
                near = [x for x in xs if abs(x - _within(place, x)) <= _REACH + 1]
                left = min([place.left, *(x - _PORT / 2 for x in near)])
                right = max([place.right, *(x + _PORT / 2 for x in near)])
                left = max([left, *(self.places[node].right + _APART for node in row[:at])])
                right = min([right, *(self.places[node].left - _APART for node in row[at + 1 :])])
                place.x, place.width = (left + right) / 2, right - left

    def layout(self) -> Layout:
        left = min(place.left for place in self.places)
        for place in self.places:
            place.x -= left
        ports = self._ports()
        spans = self._spans(ports)
        for place, row in zip(self.places, self.row_of, strict=True):
            place.y = spans[row][0] + place.height / 2 if row % 2 == 0 else fmean(spans[row])
        routes = [self._route(chain, ports, spans) for chain in self.chains]
        width = max(place.right for place in self.places)
        height = max(place.top + place.height for place in self.places)
        return Layout(width, height, self.places[: self.boxes], routes)

    def _rounds(self) -> Iterator[None]:
        """They end early once nothing moves visibly."""
        for _ in range(_ROUNDS):
            before = [place.x for place in self.places]
            yield
            if all(abs(place.x - x) < _STILL for place, x in zip(self.places, before, strict=True)):
                return

    def _middle(self, nodes: Sequence[int]) -> float:
        return sum([self.places[node].x for node in nodes]) / max(len(nodes), 1)

    def _degree(self, box: int) -> int:
        return len(self.above[box]) + len(self.below[box])

    def _settle(self, row: list[int], wanted: list[float]) -> None:
        places = [self.places[node] for node in row]
        if len(row) > 1:
            wanted = _spread(
                wanted, [(a.width + b.width) / 2 + _APART for a, b in pairwise(places)]
            )
        for place, x in zip(places, wanted, strict=True):
            place.x = x

    def _ports(self) -> dict[tuple[int, int], float]:
        """For each box and slot next to it, where their line meets the box."""
        ports = {}
        for box, place in enumerate(self.places[: self.boxes]):
            for side in filter(None, (self.above[box], self.below[box])):
                slots = sorted(side, key=lambda slot: self.places[slot].x)
                wanted = [_within(place, self.places[slot].x) for slot in slots]
                for at, x in enumerate(_spread(wanted, [_PORT] * (len(slots) - 1))):
                    first = place.left + _PORT * (at + 0.5)
                    last = place.right - _PORT * (len(slots) - at - 0.5)
                    ports[box, slots[at]] = min(max(x, first), last)
        return ports

    def _spans(self, ports: dict[tuple[int, int], float]) -> list[tuple[float, float]]:
        """Each row's top and bottom. Lines that move far sideways get more room to bend in."""
        spans, top = [], 0.0
        for row in self.rows:
            bottom = top + max((self.places[node].height for node in row), default=0)
            spans.append((top, bottom))
            shifts = [
                abs(ports.get((a, b), self.places[a].x) - ports.get((b, a), self.places[b].x))
                for a in row
                for b in self.below[a]
            ]
            bend = min(_LEAST_BEND + max(shifts, default=0) / 4, _MOST_BEND)
            top = bottom + TIP + bend
        return spans

    def _route(
        self,
        chain: list[int],
        ports: dict[tuple[int, int], float],
        spans: list[tuple[float, float]],
    ) -> Route:
        upper, *slots, lower = sorted(chain, key=self.row_of.__getitem__)
        start = self.places[upper].top + self.places[upper].height
        runs = [Run(ports[upper, slots[0]], start, spans[self.row_of[upper]][1] + TIP)]
        runs += [Run(self.places[slot].x, *spans[self.row_of[slot]]) for slot in slots]
        end = self.places[lower].top
        runs.append(Run(ports[lower, slots[-1]], end - TIP, end))
        if chain[0] == lower:
            runs = [Run(run.x, run.end, run.start) for run in reversed(runs)]
        return Route(tuple(runs), self.places[chain[1]])


def _sweep(rows: list[list[int]], neighbours: list[list[int]]) -> None:
    """Sort each row by where its nodes' neighbours are in the row before."""
    for before, row in pairwise(rows):
        at = {node: (index + 0.5) / len(before) for index, node in enumerate(before)}
        pull = {
            node: fmean([at[other] for other in neighbours[node]] or [(index + 0.5) / len(row)])
            for index, node in enumerate(row)
        }
        row.sort(key=pull.__getitem__)


def _crossings(rows: list[list[int]], below: list[list[int]]) -> int:
    count = 0
    for upper, lower in pairwise(rows):
        ends = [end for node in upper for end in sorted(map(lower.index, below[node]))]
        count += sum(first > second for first, second in combinations(ends, 2))
    return count


def _within(box: Place, x: float, slack: float = 0) -> float:
    return min(max(x, box.left + _PORT / 2 - slack), box.right - _PORT / 2 + slack)


def _spread(wanted: Sequence[float], apart: Sequence[float]) -> list[float]:
    """The positions nearest to `wanted` that keep their order and are at least so far apart.

    >>> _spread([0, 0, 50], [10, 10])
    [-5.0, 5.0, 50]
    """
    offsets = [0, *accumulate(apart)]
    pools: list[tuple[float, int]] = []  # neighbours that press on each other move as one
    for x, offset in zip(wanted, offsets, strict=True):
        start, size = x - offset, 1
        while pools and pools[-1][0] > start:
            other, more = pools.pop()
            start, size = (other * more + start * size) / (more + size), more + size
        pools.append((start, size))
    starts = [start for start, size in pools for _ in range(size)]
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]
