"""The keys: what each does, the help page, and the hints on the last line."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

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
    Key("c", "Add or drop the selected class as a corner to mine around", {"c": "corner"}),
    Key(
        "+ -",
        "Raise or lower the order, the number of classes in a structure",
        {"plus,equals_sign": "order(1)", "minus": "order(-1)"},
    ),
    Key("r", "Refine the selected structure by how its classes behave", {"r": "refine"}),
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
        "1 2 3 4",
        "Structures, patterns, clusters, subsystems",
        {str(n + 1): f"tab({n})" for n in range(4)},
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
        "← →",
        "Previous or next instance; in the source, scroll",
        {"left": "sideways(-1)", "right": "sideways(1)"},
    ),
    Key(
        "Tab",
        "Next pane; with Shift, the previous one",
        {"tab": "pane(1)", "shift+tab": "pane(-1)"},
    ),
    Key("Enter", "Look closer: the instances, and then the source", {"enter": "closer"}),
    Key("z d", "Give the whole screen to this pane, or the diagram", {"z": "zoom", "d": "diagram"}),
    Key("e", "Open $VISUAL or $EDITOR at the marked line", {"e": "edit"}),
    Key("y", "Copy the plain command of this view", {"y": "copy"}),
    Key("Esc", "Cancel mining, a search or the zoom", {"escape": "escape"}),
    Key("?", "This page", {"question_mark,f1": "help"}),
    Key("q", "Quit", {"q": "leave(0)", "ctrl+c": "leave(130)"}),
)


def help_page() -> RenderableType:
    return ui.grid([">", ""], ((Text(key.shown, ui.ID), key.meaning) for key in KEYS))


def hints(pairs: Sequence[tuple[str, str]], width: int) -> Text:
    """As many of the keys as fit, with what they do. The last two always show."""
    texts = [Text.assemble((key, ui.ID), f" {meaning}") for key, meaning in pairs]
    while len(texts) > 2 and sum(text.cell_len + 2 for text in texts) - 2 > width:
        del texts[-3]
    return Text("  ").join(texts)
