"""Draw a structure as a UML class diagram, with a box for each role and supertypes on top."""

from collections.abc import Sequence

from msgspec import Struct

from fcamine.facts.model import BEHAVIOURAL
from fcamine.render.diagram import Caption, top_down
from fcamine.render.structures import sentence
from fcamine.render.svg.arrows import draw_arrow
from fcamine.render.svg.layout import Link, Place, Route, Size, arrange
from fcamine.render.svg.sheet import CELL, LINE, Sheet, anchor, text_width
from fcamine.structures.model import Intent

_WIDEST_NAME = 24
_NARROWEST_BOX = 110
_OTHER_LINES = 2
_PER_ROW = 3
_PADDING = 9
_INDENT = _PADDING + 2 * CELL  # the role's number comes first
_HEAD = LINE + 10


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


def structure_svg(intent: Intent, captions: Sequence[Caption], highlight: Intent = ()) -> str:
    """An SVG document of a structure. The relations in `highlight` stand out."""
    return structure_sheet(intent, captions, highlight).document()


def structure_sheet(intent: Intent, captions: Sequence[Caption], highlight: Intent = ()) -> Sheet:
    arrows = _arrows(intent)
    links = [Link(arrow.source - 1, arrow.target - 1, _label_size(arrow)) for arrow in arrows]
    roles = [role - 1 for role in top_down(intent, len(captions))]
    layout = arrange([_box_size(caption) for caption in captions], links, roles, _PER_ROW)
    mains = [_main(role, caption) for role, caption in enumerate(captions, start=1)]
    sheet = Sheet(sentence(intent, mains).plain, layout.width, layout.height)
    for role, (caption, box) in enumerate(zip(captions, layout.boxes, strict=True), start=1):
        with sheet.group(f"role-{role}"):
            _draw_box(sheet, box, role, caption)
    for arrow, route in zip(arrows, layout.routes, strict=True):
        tooltip = f"{arrow.source} {' and '.join(arrow.relations)} {arrow.target}"
        with sheet.group(arrow.colour, tooltip):
            _draw_relations(sheet, route, arrow, highlight)
    return sheet


def _arrows(intent: Intent) -> list[_Arrow]:
    kinds: dict[tuple[int, int, str], list[str]] = {}
    for relation, source, target in intent:
        colour = {"specializes": "blue"}.get(
            relation, "amber" if relation in BEHAVIOURAL else "green"
        )
        kinds.setdefault((source, target, colour), []).append(relation)
    return [_Arrow(*kind, tuple(relations)) for kind, relations in kinds.items()]


def _label_size(arrow: _Arrow) -> Size:
    return max(map(text_width, arrow.words), default=0), LINE * len(arrow.words)


def _main(role: int, caption: Caption) -> str:
    """A structure that does not occur has no players."""
    return caption.names[0] if caption.names else f"role {role}"


def _others(caption: Caption) -> tuple[Sequence[str], str]:
    """The players to name below the main one, and a line about the rest."""
    if caption.players <= min(len(caption.names), 1 + _OTHER_LINES):
        return caption.names[1:], ""
    named = caption.names[1:_OTHER_LINES]
    return named, f"+{caption.players - 1 - len(named):,} more"


def _box_size(caption: Caption) -> Size:
    named, rest = _others(caption)
    widest = max(text_width(line, _WIDEST_NAME) for line in (*caption.names[:1], *named, rest))
    lines = len(named) + bool(rest)
    return max(_INDENT + widest + _PADDING, _NARROWEST_BOX), _HEAD + (LINE * lines + 8) * (
        lines > 0
    )


def _draw_box(sheet: Sheet, box: Place, role: int, caption: Caption) -> None:
    sheet.rect(box.left, box.top, box.width, box.height, "box")
    x, y = box.left + _INDENT, box.top + _HEAD / 2
    sheet.text(box.left + _PADDING, y, str(role), "faint")
    for name in caption.names[:1]:
        sheet.text(x, y, name, "strong", cells=_WIDEST_NAME, link=anchor("class", name))
    named, rest = _others(caption)
    if named or rest:
        sheet.path("M", box.left, box.top + _HEAD, "h", box.width, style="rule", weight=1)
    y = box.top + _HEAD + 4 + LINE / 2
    for line, name in enumerate(named):
        sheet.text(x, y + line * LINE, name, cells=_WIDEST_NAME, link=anchor("class", name))
    if rest:
        sheet.text(x, y + len(named) * LINE, rest, "faint")


def _draw_relations(sheet: Sheet, route: Route, arrow: _Arrow, highlight: Intent) -> None:
    marked = [name for name in arrow.relations if (name, arrow.source, arrow.target) in highlight]
    draw_arrow(
        sheet,
        route,
        triangle="specializes" in arrow.relations,
        diamond="aggregates" in arrow.relations,
        dashed=arrow.relations[0] in BEHAVIOURAL,
        weight=2 if marked else 1.2,
    )
    for line, word in enumerate(arrow.words):
        style = "middle strong" if word in marked else "middle"
        sheet.text(route.label.x, route.label.top + (line + 0.5) * LINE, word, style)
