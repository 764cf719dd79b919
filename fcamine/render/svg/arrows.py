"""Draw a route as a line with UML's ends, broken where its label goes."""

from itertools import pairwise
from math import copysign

from fcamine.render.svg.column import Bracket
from fcamine.render.svg.figure import Figure
from fcamine.render.svg.layout import TIP, Route, Run

_TRIANGLE, _DIAMOND, _HEAD = TIP - 2, TIP, 7  # their lengths


def draw_arrow(
    figure: Figure,
    route: Route,
    *,
    triangle: bool = False,
    diamond: bool = False,
    dashed: bool = False,
    weight: float = 1.2,
) -> None:
    """A `diamond` is at the source. At the target is a `triangle`, or else an open head."""
    first, *middle, last = route.runs
    way = copysign(1, last.end - first.start)  # 1 is down
    # The shapes are hollow, so the line stops short of them.
    start = first.start + way * _DIAMOND if diamond else first.start
    end = last.end - way * _TRIANGLE if triangle else last.end
    runs = [Run(first.x, start, first.end), *middle, Run(last.x, last.start, end)]
    course = _course(runs, way * route.label.height)
    figure.path(*course, style="dashed" if dashed else "", weight=weight)
    if diamond:
        x, waist = first.x, (first.start + start) / 2
        figure.path("M", x, first.start, "L", x + 4.5, waist, x, start, x - 4.5, waist, "Z")
    if triangle:
        figure.path("M", last.x, last.end, "L", last.x + 7, end, last.x - 7, end, "Z")
    else:
        x, back = last.x, end - way * _HEAD
        figure.path("M", x - 4.5, back, "L", x, end, x + 4.5, back, weight=min(weight, 2))


def draw_bracket(figure: Figure, bracket: Bracket, weight: float) -> None:
    """Out of the source's side, along the rail, and back to an open head at the target."""
    side, label, end = bracket.side, bracket.label, bracket.end
    start = "M", side, label.y, "H", label.left - 2, "M", label.right + 2, label.y
    figure.path(*start, "H", bracket.rail, "V", end, "H", side, weight=weight)
    back = side + _HEAD
    figure.path("M", back, end - 4.5, "L", side, end, back, end + 4.5, weight=min(weight, 2))


def _course(runs: list[Run], gap: float) -> list[str | float]:
    """Join the runs by curves, and leave a gap in the middle of the second."""
    steps: list[str | float] = ["M", runs[0].x, runs[0].start, "V", runs[0].end]
    for before, run in pairwise(runs):
        bend = (before.end + run.start) / 2
        steps += ["C", before.x, bend, run.x, bend, run.x, run.start]
        if gap and before is runs[0]:
            middle = (run.start + run.end) / 2
            steps += ["V", middle - gap / 2, "M", run.x, middle + gap / 2]
        steps += ["V", run.end]
    return steps
