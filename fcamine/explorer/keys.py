"""The keys: what each does, the help page, and the hints on the last line."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from fcamine.documents.model import NUMBERS, Row, Table
from fcamine.documents.phrases import Span, Style
from fcamine.explorer.history import TABS
from fcamine.facts.model import MINED
from fcamine.render import terminal as ui
from fcamine.structures import ids


class Key(NamedTuple):
    shown: str
    meaning: str
    actions: dict[str, str]
    """By Textual's names of keys."""


def _letter(relation: str) -> str:
    """The capital of a relation's letter in ids."""
    return ids.spell([(relation, 1, 2)])[0].upper()


KEYS = (
    Key("c", "Make the selected class the corner, and list its groups", {"c": "corner"}),
    Key(
        "+ - r",
        "One role more or less in a group, structure or idiom; refine it",
        {"plus,equals_sign": "order(1)", "minus": "order(-1)", "r": "refine"},
    ),
    Key("x", "Explain the corner, or else the selected class", {"x": "explain"}),
    Key(
        "t T",
        "Trace the calls from, or to, the selected class, method or route",
        {"t": "trace('source')", "T": "trace('target')"},
    ),
    Key("Space", "Add or drop a corner of the structures or idioms", {"space": "narrow"}),
    Key(
        "< >",
        "The nearest more general, or more specific, structures",
        {"less_than_sign,comma": "lattice(-1)", "greater_than_sign,full_stop": "lattice(1)"},
    ),
    Key("n", "The recipe for a new class like the selected one", {"n": "recipe"}),
    Key("h", "Hide the selected class, such as a hub, or show it again", {"h": "hide"}),
    Key("a", "Toggle all relations; or with a capital, one of them:", {"a": "all_relations"}),
    Key(
        " ".join(map(_letter, MINED)),
        ", ".join(MINED),
        {_letter(name): f"relation('{name}')" for name in MINED},
    ),
    Key("b f", "Back and forward along the trail", {"b,backspace": "travel(-1)", "f": "travel(1)"}),
    Key("/", "Search for a class", {"slash": "search"}),
    Key(
        f"0 to {len(TABS) - 1}",
        ", ".join(TABS).capitalize(),
        {str(number): f"tab({number})" for number in range(len(TABS))},
    ),
    Key(
        "↑ ↓ j k",
        "Move; also PgUp, PgDn, Home, End and the mouse",
        {
            "up,k": "move(-1)",
            "down,j": "move(1)",
            "pageup": "page(-1)",
            "pagedown": "page(1)",
            "home,g": "end(-1)",
            "end,G": "end(1)",
        },
    ),
    Key(
        "← → [ ]",
        "Previous or next instance, or design; in the source, scroll",
        {
            "left": "sideways(-1)",
            "right": "sideways(1)",
            "left_square_bracket": "design(-1)",
            "right_square_bracket": "design(1)",
        },
    ),
    Key(
        "Tab",
        "Next pane; with Shift, the previous one",
        {"tab": "pane(1)", "shift+tab": "pane(-1)"},
    ),
    Key(
        "Enter o",
        "Follow a row, or go to its parts and its source; open a subsystem",
        {"enter": "closer", "o": "open"},
    ),
    Key("z d", "Give the whole screen to this pane, or the diagram", {"z": "zoom", "d": "diagram"}),
    Key("e y", "Edit at the marked line; copy the plain command", {"e": "edit", "y": "copy"}),
    Key(
        "Esc ? q",
        "Cancel mining, a search or the zoom; this page; quit",
        {
            "escape": "escape",
            "question_mark,f1": "help",
            "q": "leave(0)",
            "ctrl+c": "leave(130)",
        },
    ),
)


def help_page() -> Table:
    return Table([Row([Span(key.shown, Style.ID), key.meaning]) for key in KEYS], columns=[NUMBERS])


def hints(pairs: Sequence[tuple[str, str]], width: int) -> Text:
    """As many of the keys as fit, with what they do. The last two always show."""
    texts = [Text.assemble((key, ui.ID), f" {meaning}") for key, meaning in pairs]
    while len(texts) > 2 and sum(text.cell_len + 2 for text in texts) - 2 > width:
        del texts[-3]
    return Text("  ").join(texts)
