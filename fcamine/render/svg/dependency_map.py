"""Draw parts of a project as a map: those that use others on top, the foundations at the bottom."""

from collections.abc import Iterable, Sequence
from math import sqrt
from textwrap import wrap

from msgspec import Struct
from msgspec.structs import replace

from fcamine.clusters.model import Dependency
from fcamine.render.svg.arrows import draw_arrow, draw_bracket
from fcamine.render.svg.column import Bracket, stack
from fcamine.render.svg.figure import CELL, LINE, Figure, anchor, text_width, wrapped
from fcamine.render.svg.layout import Link, Place, Route, Size, arrange
from fcamine.runtime.english import count

_EXTRA_ARROWS = 4  # beyond one for each box
_PER_ROW = 4
_CELLS = 22  # the characters in a line of a box
_HEADING_LINES = 3
_PADDING = 9
_BAR = 12  # the room for the bar that shows a region's size


class Region(Struct, frozen=True):
    """What a box of the map stands for: a subsystem, several of them, or a module."""

    label: str
    """Dependencies name it by this."""
    size: int
    """Its number of components."""
    link: str
    classes: Sequence[str] = ()
    """The short names of those that its box shows."""
    notes: tuple[str, ...] = ()


def map_figure(
    title: str, regions: Sequence[Region], dependencies: Sequence[Dependency], narrow: bool = False
) -> Figure:
    """The regions and the heaviest of their `dependencies`, which come heaviest first.

    A note below says what is left out. A `narrow` map has its boxes in one column.
    """
    number = {region.label: index for index, region in enumerate(regions)}
    drawn = _heaviest(dependencies, len(regions) + _EXTRA_ARROWS)
    regions = [_with_undrawn(region, dependencies, drawn) for region in regions]
    links = [
        Link(number[d.source], number[d.target], (text_width(f"{d.count:,}"), LINE)) for d in drawn
    ]
    sizes = [_box_size(region) for region in regions]
    top_down = [number[label] for label in _users_first(number, dependencies)]
    layout = stack(sizes, links, top_down) if narrow else arrange(sizes, links, top_down, _PER_ROW)
    cells = max(int(layout.width / CELL), 2 * _CELLS)
    notes = [line for note in _notes(dependencies, len(drawn)) for line in wrap(note, cells)]
    width = max(layout.width, *map(text_width, notes))
    figure = Figure(title, width, layout.height + LINE * (len(notes) + 1))
    largest = max(region.size for region in regions)
    for region, box in zip(regions, layout.boxes, strict=True):
        _draw_box(figure, box, region, region.size / largest)
    routes: Sequence[Route | Bracket] = layout.routes
    for dependency, link, route in zip(drawn, links, routes, strict=True):
        upward = layout.boxes[link.source].y > layout.boxes[link.target].y
        weight = 0.8 + 2.4 * sqrt(dependency.count / drawn[0].count)
        tooltip = f"{dependency.source} uses {dependency.target}"
        with figure.group("amber" if upward else "faint", tooltip):
            if isinstance(route, Bracket):
                draw_bracket(figure, route, weight)
            else:
                draw_arrow(figure, route, weight=weight)
            figure.text(route.label.x, route.label.y, f"{dependency.count:,}", "middle")
    for line, note in enumerate(notes):
        figure.text(0, layout.height + (line + 1.5) * LINE, note, "faint")
    return figure


def _heaviest(dependencies: Sequence[Dependency], most: int) -> Sequence[Dependency]:
    """Equal ones are drawn or left out together, unless that would leave none."""
    if len(dependencies) <= most:
        return dependencies
    return [d for d in dependencies if d.count > dependencies[most].count] or dependencies[:most]


def _with_undrawn(
    region: Region, dependencies: Sequence[Dependency], drawn: Sequence[Dependency]
) -> Region:
    """A box whose arrows are all left out would look independent, so it says what they are."""
    users = sum(d.target == region.label for d in dependencies)
    used = sum(d.source == region.label for d in dependencies)
    if not (users or used) or any(region.label in (d.source, d.target) for d in drawn):
        return region
    return replace(
        region, notes=(*region.notes, "arrows not drawn:", f"used by {users}, uses {used}")
    )


def _users_first(labels: Iterable[str], dependencies: Sequence[Dependency]) -> list[str]:
    """An order in which little weight points back: next is what the rest uses least."""
    rest, order = list(labels), []

    def share_used(label: str) -> float:
        used = sum(d.count for d in dependencies if d.target == label and d.source in rest)
        uses = sum(d.count for d in dependencies if d.source == label and d.target in rest)
        return used / (used + uses + 1)

    while rest:
        order.append(min(rest, key=share_used))
        rest.remove(order[-1])
    return order


def _notes(dependencies: Sequence[Dependency], drawn: int) -> list[str]:
    if not dependencies:
        return ["None of these uses another."]
    notes = ["An arrow counts the dependencies of one box on another. Any that leads up is amber."]
    if drawn < len(dependencies):
        notes.append(
            f"The {drawn} heaviest of {len(dependencies):,} arrows are drawn. "
            f"None of the others counts more than {dependencies[drawn].count:,}."
        )
    return notes


def _heading(region: Region) -> list[str]:
    return wrapped(region.label, _CELLS, _HEADING_LINES)


def _note_lines(region: Region) -> list[str]:
    return [line for note in region.notes for line in wrap(note, _CELLS)]


def _box_size(region: Region) -> Size:
    lines = [*_heading(region), count(region.size, "component"), *region.classes]
    lines += _note_lines(region)
    width = max(_CELLS * CELL, *map(text_width, lines))
    return width + 2 * _PADDING, LINE * len(lines) + _BAR + 2 * _PADDING - 4


def _draw_box(figure: Figure, box: Place, region: Region, share: float) -> None:
    figure.rect(box.left, box.top, box.width, box.height, "box")
    x, y = box.left + _PADDING, box.top + _PADDING + LINE / 2 - 2
    for line in _heading(region):
        figure.text(x, y, line, "strong blue", link=region.link)
        y += LINE
    figure.text(x, y, count(region.size, "component"), "faint")
    figure.rect(x, y + LINE / 2 + 2, max(share * _CELLS * CELL, 3), 3, "solid blue")
    y += _BAR
    for name in region.classes:
        y += LINE
        figure.text(x, y, name, link=anchor("class", name))
    for line in _note_lines(region):
        y += LINE
        figure.text(x, y, line, "faint")
