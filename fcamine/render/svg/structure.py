"""Draw a structure as a UML class diagram, with a box for each role and supertypes on top."""

import re
from collections.abc import Sequence
from math import inf

from msgspec import Struct

from fcamine.documents.model import Caption
from fcamine.documents.phrases import plain
from fcamine.documents.shapes import sentence
from fcamine.render.diagram import is_behavioural, top_down
from fcamine.render.svg.arrows import draw_arrow
from fcamine.render.svg.figure import CELL, LINE, MARGIN, Figure, anchor, text_width
from fcamine.render.svg.layout import Layout, Link, Place, Route, Size, arrange
from fcamine.structures.model import Intent

_NARROWEST_BOX = 110
_OTHER_LINES = 2
_PER_ROW = 3
_PADDING = 9
_INDENT = _PADDING + 2 * CELL  # the role's number comes first
_HEAD = LINE + 10
_BESIDE_A_NAME = 90  # the margins, the rest of its box, and a line that passes
_AFTER_DOT = re.compile(r"(?<=\.)")
_BLANK_BOX = (_INDENT + 32 * CELL, 2.5 * LINE)


class _Arrow(Struct, frozen=True):
    """The relations of one kind from one role to another."""

    source: int
    target: int
    colour: str
    relations: tuple[str, ...]

    @property
    def words(self) -> tuple[str, ...]:
        """A triangle needs no label."""
        return tuple(relation for relation in self.relations if relation != "specializes")


class _BoxText(Struct, frozen=True):
    """The lines of a box: the main player's name, other players, and a count of the rest."""

    caption: Caption
    main: Sequence[str]
    others: Sequence[str]
    rest: str

    @property
    def head_height(self) -> float:
        return _HEAD + LINE * (len(self.main[1:]) + bool(self.caption.note))

    @property
    def size(self) -> Size:
        widest = max(map(text_width, (*self.main, self.caption.note, *self.others, self.rest)))
        lines = len(self.others) + bool(self.rest)
        height = self.head_height + (LINE * lines + 8 if lines else 0)
        return max(_INDENT + widest + _PADDING, _NARROWEST_BOX), height


def structure_svg(intent: Intent, captions: Sequence[Caption], highlight: Intent = ()) -> str:
    """An SVG document of a structure. The relations in `highlight` stand out."""
    return structure_figure(intent, captions, highlight).document()


def structure_figure(
    intent: Intent,
    captions: Sequence[Caption],
    highlight: Intent = (),
    *,
    width: float = inf,
    more: str = "",
) -> Figure:
    """Boxes go one below the other if they would pass `width`. `+5 more` links to `more`."""
    texts = [_box_text(caption, (width - _BESIDE_A_NAME) / CELL) for caption in captions]
    layout = _layout(intent, [text.size for text in texts], width)
    mains = [_main(role, caption) for role, caption in enumerate(captions, start=1)]
    figure = Figure(plain(sentence(intent, mains)), layout.width, layout.height)
    for role, (text, box) in enumerate(zip(texts, layout.boxes, strict=True), start=1):
        _draw_box(figure, box, role, text, more)
    _draw_arrows(figure, intent, layout, highlight)
    return figure


def blank_figure(intent: Intent, order: int) -> Figure:
    """A structure with room in each box for any one name, which a page's script fills in."""
    layout = _layout(intent, [_BLANK_BOX] * order, 0)
    numbers = [str(role) for role in range(1, order + 1)]
    figure = Figure(plain(sentence(intent, numbers)), layout.width, layout.height)
    for number, box in zip(numbers, layout.boxes, strict=True):
        figure.rect(box.left, box.top, box.width, box.height, "box")
        figure.text(box.left + _PADDING, box.y, number, "faint")
        figure.blank(box.left + _INDENT, box.top, box.width - _INDENT - 4, box.height)
    _draw_arrows(figure, intent, layout, ())
    return figure


def _layout(intent: Intent, sizes: Sequence[Size], width: float) -> Layout:
    links = [Link(a.source - 1, a.target - 1, _label_size(a)) for a in _arrows(intent)]
    roles = [role - 1 for role in top_down(intent, len(sizes))]
    return arrange(sizes, links, roles, _PER_ROW, width - 2 * MARGIN)


def _arrows(intent: Intent) -> list[_Arrow]:
    kinds: dict[tuple[int, int, str], list[str]] = {}
    for relation, source, target in intent:
        colour = "amber" if is_behavioural(relation) else "green"
        colour = "blue" if relation == "specializes" else colour
        kinds.setdefault((source, target, colour), []).append(relation)
    return [_Arrow(*kind, tuple(relations)) for kind, relations in kinds.items()]


def _label_size(arrow: _Arrow) -> Size:
    return max(map(text_width, arrow.words), default=0), LINE * len(arrow.words)


def _main(role: int, caption: Caption) -> str:
    """A structure that does not occur has no players."""
    return caption.names[0] if caption.names else f"role {role}"


def _box_text(caption: Caption, cells: float) -> _BoxText:
    """No name is cut. Past `cells`, the main one breaks at a dot, and any other is only counted."""
    main: list[str] = []
    for part in _AFTER_DOT.split(caption.names[0]) if caption.names else ():
        if main and len(main[-1] + part) <= cells:
            main[-1] += part
        else:
            main.append(part)
    others = [name for name in caption.names[1:] if len(name) <= cells]
    if caption.players <= 1 + min(len(others), _OTHER_LINES):
        return _BoxText(caption, main, others, "")
    others = others[: _OTHER_LINES - 1]
    return _BoxText(caption, main, others, f"+{caption.players - 1 - len(others):,} more")


def _draw_box(figure: Figure, box: Place, role: int, text: _BoxText, more: str) -> None:
    caption = text.caption
    style = "box dashed" if caption.optional else "box"
    figure.rect(box.left, box.top, box.width, box.height, style)
    x, y = box.left + _INDENT, box.top + _HEAD / 2
    figure.text(box.left + _PADDING, y, str(role), "faint")
    for line, part in enumerate(text.main):
        figure.text(x, y + line * LINE, part, "strong", link=anchor("class", caption.names[0]))
    if caption.note:
        figure.text(x, y + len(text.main) * LINE, caption.note, "faint")
    rule = box.top + text.head_height
    if text.others or text.rest:
        figure.path("M", box.left, rule, "h", box.width, style="rule", weight=1)
    y = rule + 4 + LINE / 2
    for line, name in enumerate(text.others):
        figure.text(x, y + line * LINE, name, link=anchor("class", name))
    if text.rest:
        figure.text(x, y + len(text.others) * LINE, text.rest, "faint", link=more)


def _draw_arrows(figure: Figure, intent: Intent, layout: Layout, highlight: Intent) -> None:
    for arrow, route in zip(_arrows(intent), layout.routes, strict=True):
        tooltip = f"{arrow.source} {' and '.join(arrow.relations)} {arrow.target}"
        with figure.group(arrow.colour, tooltip):
            _draw_relations(figure, route, arrow, highlight)


def _draw_relations(figure: Figure, route: Route, arrow: _Arrow, highlight: Intent) -> None:
    marked = [name for name in arrow.relations if (name, arrow.source, arrow.target) in highlight]
    draw_arrow(
        figure,
        route,
        triangle="specializes" in arrow.relations,
        diamond="aggregates" in arrow.relations,
        dashed=is_behavioural(arrow.relations[0]),
        weight=2 if marked else 1.2,
    )
    for line, word in enumerate(arrow.words):
        style = "middle strong" if word in marked else "middle"
        figure.text(route.label.x, route.label.top + (line + 0.5) * LINE, word, style)
