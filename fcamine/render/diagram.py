"""Draw a structure in the terminal: a box for each role, inheritance left, the rest right.

                      ┌───────────┐
    ╭────────────────▷│ 2 Test    │◀────────────────╮
    │                 └───────────┘                 │
    │                 ┌───────────┐                 │
    ╰── specializes ──┤ 1 Suite   │◆─ aggregates ───╯
                      └───────────┘

Every relation has a row of its own at its source, and all arrows into one role share a rail, so
any intent can be drawn without overlap.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from msgspec import Struct
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from fcamine.facts.model import BEHAVIOURAL
from fcamine.render.terminal import FAINT, NAME
from fcamine.structures.model import Attribute, Intent

_NARROWEST_BOX = 14
_WIDEST_BOX = 44
_MIRROR = str.maketrans("╮╯┤", "╭╰├")

_Cell = tuple[str, str]  # a character and its style


class Caption(Struct, frozen=True):
    """What a role's box says: its main players, and how many there are in all."""

    names: tuple[str, ...]
    players: int


class Diagram(Struct, frozen=True):
    """A rich renderable that fits itself to the width that it is given."""

    intent: Intent
    captions: tuple[Caption, ...]
    highlight: Intent = ()
    """The relations that set this structure apart, such as those that a variant adds."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        sides = (
            [attribute for attribute in self.intent if attribute[0] == "specializes"],
            [attribute for attribute in self.intent if attribute[0] != "specializes"],
        )
        spans = _spans(sides, top_down(self.intent, len(self.captions)))
        right = _side(sides[1], spans, self.highlight, labelled=True)
        for labelled in (True, False):  # a triangle needs no label where room is short
            left = _side(sides[0], spans, self.highlight, labelled=labelled)
            room = options.max_width - len(left[0]) - len(right[0]) - 4
            if room >= 2 * _NARROWEST_BOX:
                break
        room = max(_NARROWEST_BOX, min(_WIDEST_BOX, room))
        captions = {role: _caption(role, self.captions[role - 1], room) for role in spans}
        width = max(caption.cell_len for caption in captions.values())
        for role, rows in spans.items():
            for row in rows:
                before = Text.assemble(*((c.translate(_MIRROR), s) for c, s in left[row][::-1]))
                after = Text.assemble(*right[row])
                line = before + _box_line(captions[role], width, row, rows) + after
                line.rstrip()
                line.no_wrap, line.overflow = True, "crop"
                yield line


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


def _spans(sides: Sequence[Sequence[Attribute]], roles: Sequence[int]) -> dict[int, range]:
    """The rows of each role's box, borders included, from the top down."""
    spans, top = {}, 0
    for role in roles:
        height = max(1, *(len(list(_ports(side, role))) for side in sides)) + 2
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
    style = "blue" if inherits else "yellow" if relation in BEHAVIOURAL else "green"
    word = relation[::-1] if inherits else relation  # the left side is laid out mirrored
    style += " bold" * (port in highlight)
    return end + [(letter, style) for letter in f" {word} "]


def _caption(role: int, caption: Caption, room: int) -> Text:
    """As many players as fit, the main one in bold."""
    for shown in range(len(caption.names), 0, -1):
        more = f" +{caption.players - shown:,}" if caption.players > shown else ""
        main, *others = caption.names[:shown]
        rest = "".join(f", {name}" for name in others) + more
        excess = len(f"{role} {main}{rest}") - room
        if excess <= 0 or shown == 1:
            main = "…" + main[excess + 1 :] if excess > 0 else main  # a name's end says most
            return Text.assemble((f"{role} ", FAINT), (main, NAME), rest)
    return Text(str(role), FAINT)


def _box_line(caption: Text, width: int, row: int, rows: range) -> Text:
    if row in (rows[0], rows[-1]):
        left, right = "┌┐" if row == rows[0] else "└┘"
        return Text(left + "─" * (width + 2) + right)
    content = caption if row == rows[1] else Text()
    return Text.assemble("│ ", content, " " * (width - content.cell_len), " │")
