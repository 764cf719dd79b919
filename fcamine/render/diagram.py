"""Draw a structure in the terminal: a box for each role, inheritance left, the rest right.

                      ┌───────────┐
    ╭────────────────▷│ 2 Test    │◀────────────────╮
    │                 └───────────┘                 │
    │                 ┌───────────┐                 │
    ╰── specializes ──┤ 1 Suite   │◆─ aggregates ───╯
                      └───────────┘

Every relation has a row of its own at its source, and all arrows into one role share a rail, so
any intent can be drawn without overlap. A name that is too long for its box goes on in the next
row, and is never cut.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import astuple
from rich.cells import cell_len, chop_cells
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from fcamine.documents.model import Caption, Diagram
from fcamine.facts.model import STRUCTURAL
from fcamine.render.terminal import FAINT, NAME
from fcamine.structures.model import Attribute, Intent

_NARROWEST_BOX = 14
_WIDEST_BOX = 44  # unless one name needs more
_MIRROR = str.maketrans("╮╯┤", "╭╰├")

_Cell = tuple[str, str]  # a character and its style


class Boxes(Struct, frozen=True):
    """A rich renderable that fits itself to the width that it is given."""

    diagram: Diagram

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        intent, captions, highlight = astuple(self.diagram)
        sides = (
            [attribute for attribute in intent if attribute[0] == "specializes"],
            [attribute for attribute in intent if attribute[0] != "specializes"],
        )
        roles = top_down(intent, len(captions))
        room, labelled = _room(sides, roles, options.max_width)
        contents = {role: _content(role, captions[role - 1], room) for role in roles}
        spans = _spans(sides, {role: len(lines) for role, lines in contents.items()})
        left = _side(sides[0], spans, highlight, labelled=labelled)
        right = _side(sides[1], spans, highlight, labelled=True)
        width = max(line.cell_len for lines in contents.values() for line in lines)
        for role, rows in spans.items():
            box = _box(contents[role], width, len(rows), dashed=captions[role - 1].optional)
            for row, middle in zip(rows, box, strict=True):
                before = Text.assemble(*((c.translate(_MIRROR), s) for c, s in left[row][::-1]))
                line = before + middle + Text.assemble(*right[row])
                line.rstrip()
                line.no_wrap, line.overflow = True, "crop"
                yield line


def is_behavioural(relation: str) -> bool:
    """Whether it shows in what methods do, and so is drawn lighter than a declaration."""
    return relation not in (*STRUCTURAL, "encloses")


def top_down(intent: Intent, order: int) -> tuple[int, ...]:
    """The roles with supertypes on top, related ones close, and users above what they use."""

    def cost(roles: Sequence[int]) -> tuple[int, int, int]:
        drops = [(r, roles.index(target) - roles.index(source)) for r, source, target in intent]
        return (
            sum(drop > 0 for relation, drop in drops if relation == "specializes"),
            sum(abs(drop) for _, drop in drops),
            sum(drop < 0 for _, drop in drops),
        )

    return min(permutations(range(1, order + 1)), key=cost)


def _room(
    sides: Sequence[Sequence[Attribute]], roles: Sequence[int], width: int
) -> tuple[int, bool]:
    """The width left for the text of a box, and whether `specializes` can be spelled out."""
    spans = _spans(sides, dict.fromkeys(roles, 1))
    width -= len(_side(sides[1], spans, (), labelled=True)[0]) + 4
    room = width - len(_side(sides[0], spans, (), labelled=True)[0])
    if room >= 2 * _NARROWEST_BOX:
        return room, True
    return max(width - len(_side(sides[0], spans, (), labelled=False)[0]), _NARROWEST_BOX), False


def _spans(sides: Sequence[Sequence[Attribute]], lines: Mapping[int, int]) -> dict[int, range]:
    """The rows of each role's box, borders included, given its lines of text from the top down."""
    spans, top = {}, 0
    for role, least in lines.items():
        height = max(least, *(len(list(_ports(side, role))) for side in sides)) + 2
        spans[role] = range(top, top + height)
        top += height
    return spans


def _ports(side: Sequence[Attribute], role: int) -> Iterator[Attribute | int]:
    """What meets a box on one side: the role's own rail, then each relation that leaves it."""
    if any(target == role for _, _, target in side):
        yield role
    yield from (attribute for attribute in side if attribute[1] == role)


def _side(
    side: Sequence[Attribute], spans: dict[int, range], highlight: Intent, *, labelled: bool
) -> list[list[_Cell]]:
    """The cells of one side for each row, read from the boxes outwards."""
    rails: dict[int, dict[int, Attribute | int]] = {}  # target role -> row -> port
    for role, rows in spans.items():
        for row, port in enumerate(_ports(side, role), start=rows.start + 1):
            rails.setdefault(port if isinstance(port, int) else port[2], {})[row] = port
    inherits = bool(side) and side[0][0] == "specializes"
    inner = max((len(r) + 5 if labelled else 3 for r, _, _ in side), default=0)
    height = sum(map(len, spans.values()))
    cells = [[(" ", "")] * (inner + max(2 * len(rails) - 1, 0)) for _ in range(height)]
    # Short rails go inside, so that few lines cross; a line that must cross passes under.
    by_length = sorted(rails.values(), key=lambda ports: max(ports) - min(ports))
    for column, ports in reversed(list(enumerate(by_length))):
        x, first, last = inner + 2 * column, min(ports), max(ports)
        for row in range(first, last + 1):
            joint = "╮" if row == first else "╯" if row == last else "┤"
            cells[row][x] = (joint if row in ports else "│", FAINT)
        for row, port in ports.items():
            stub = _stub(port, highlight, inherits=inherits, labelled=labelled)
            cells[row][:x] = stub + [("─", FAINT)] * (x - len(stub))
    return cells


def _stub(
    port: Attribute | int, highlight: Intent, *, inherits: bool, labelled: bool
) -> list[_Cell]:
    """The end of a line that touches a box."""
    if isinstance(port, int):
        return [("▷" if inherits else "◀", "")]
    relation = port[0]
    end = [("◆", "") if relation == "aggregates" else ("─", FAINT), ("─", FAINT)]
    if not labelled:
        return end
    style = "blue" if inherits else "yellow" if is_behavioural(relation) else "green"
    word = relation[::-1] if inherits else relation  # the left side is laid out mirrored
    if port in highlight:
        style += " bold"
    return end + [(letter, style) for letter in f" {word} "]


def _content(role: int, caption: Caption, room: int) -> list[Text]:
    """The main player in bold, as many others as fit, and the note."""
    room -= 2  # for the role's number
    lines = [Text(part, NAME) for name in caption.names[:1] for part in chop_cells(name, room)]
    if lines:
        others = _others(caption, min(room, _WIDEST_BOX - 2) - lines[-1].cell_len)
        if lines[-1].cell_len + cell_len(others) <= room:
            lines[-1] = Text.assemble(lines[-1], others)
        else:
            lines.append(Text(others.strip()))
    lines += [Text(part, FAINT) for part in chop_cells(caption.note, room) if part]
    first, *rest = lines or [Text()]
    return [Text.assemble((f"{role} ", FAINT), first), *(Text("  ") + line for line in rest)]


def _others(caption: Caption, room: int) -> str:
    """What follows the main player. How many are left out is said even if there is no room."""
    for shown in range(len(caption.names), 0, -1):
        more = f" +{caption.players - shown:,}" if caption.players > shown else ""
        text = "".join(f", {name}" for name in caption.names[1:shown]) + more
        if cell_len(text) <= room:
            break
    return text


def _box(lines: Sequence[Text], width: int, height: int, *, dashed: bool) -> Iterator[Text]:
    across, down = "·┊" if dashed else "─│"
    yield Text("┌" + across * (width + 2) + "┐")
    for line in [*lines, *[Text()] * (height - 2 - len(lines))]:
        yield Text.assemble(f"{down} ", line, " " * (width - line.cell_len), f" {down}")
    yield Text("└" + across * (width + 2) + "┘")
