"""The lines around the panes: tabs, trail, command, progress and messages."""

from rich.text import Text

from fcamine.explorer.captions import sides
from fcamine.explorer.history import STRUCTURES, TABS, History
from fcamine.explorer.keys import hints
from fcamine.explorer.pages import Page, plain_command
from fcamine.facts.model import MINED
from fcamine.render import terminal as ui
from fcamine.render.labels import relations_word

_ARROW = " › "


def tabs(page: Page, width: int) -> Text:
    """The tabs, which can be clicked, and what is being mined."""
    line = Text()
    for number, tab in enumerate(TABS):
        label = Text(f" {number + 1} {tab} ", "bold reverse" if tab == page.view.tab else "")
        label.apply_meta({"tab": number})
        line.append(label)
    scope = page.view.scope
    words = [
        f"order {scope.order}",
        "all" if page.view.refined else relations_word(scope.relations),
    ]
    words += [f"● {name}" for name in page.labels.names(scope.corners)]
    room = width - line.cell_len - 1
    while len(words) > 2 and len(" · ".join(words)) > room:
        words.pop()
    note = Text(" · ".join(words) if page.view.tab == STRUCTURES else "", ui.FAINT)
    note.truncate(max(room, 1), overflow="ellipsis")
    return sides(line, note, width)


def trail(history: History, width: int, *, waiting: bool) -> Text:
    """The steps so far, and faintly those that were undone. The current one always shows."""
    labels = [step.label for step in history.steps]
    before, now, after = labels[: history.at], labels[history.at], labels[history.at + 1 :]
    now += " …" * waiting
    while before and len(_ARROW.join([*before, now])) > width - 4 and before != ["…"]:
        before[: 2 if before[0] == "…" else 1] = ["…"]
    steps = [*map(Text, before), Text(now, "bold underline"), *(Text(s, ui.FAINT) for s in after)]
    return Text(_ARROW).join(steps)


def command(page: Page) -> Text:
    return Text.assemble(("$ ", ui.FAINT), (plain_command(page.view, page.labels), ui.COMMAND))


def keys_now(history: History, page: Page, name: str, width: int, *, zoomed: bool) -> Text:
    """The keys that make sense here, the most useful first. `name` is the selected class."""
    view, label = page.view, Text(page.labels.name(name))
    label.truncate(width // 4, overflow="ellipsis")
    mining = view.tab == STRUCTURES
    offers = [
        (zoomed, "Esc", "unzoom"),
        (name, "c", f"{'drop' if name in view.scope.corners else 'corner'} {label.plain}"),
        (name in view.hidden, "h", "show"),
        (mining, "+-", "order"),
        (mining and page.items, "r", "refine"),
        (history.at, "b", "back"),
        (True, "/", "search"),
        (True, "Tab", "pane"),
        (name and name not in view.hidden, "h", "hide"),
        (mining, "a", "structural" if view.scope.relations == MINED else "all relations"),
        (name, "e", "edit"),
        (history.at + 1 < len(history.steps), "f", "forward"),
        (mining and page.items, "←→", "instance"),
        (not zoomed, "z", "zoom"),
        (True, "?", "keys"),
        (True, "q", "quit"),
    ]
    return hints([(key, meaning) for useful, key, meaning in offers if useful], width)


def progress(step: str, done: int, total: int, seconds: float, width: int) -> Text:
    line = Text(f"{step or 'Working'} ", ui.NAME)
    if total:
        bar = ui.bar(min(done / total, 1), 16)
        line += Text.assemble(bar, ("·" * (16 - len(bar)), ui.FAINT), f" {done / total:.0%} ")
    line.append(f"{seconds:.1f} s", ui.FAINT)
    return sides(line, hints([("Esc", "cancel"), ("q", "quit")], width), width)


def search(query: str, width: int) -> Text:
    typed = Text.assemble(("Search: ", ui.NAME), query, (" ", "reverse"))
    return sides(typed, hints([("Enter", "choose"), ("Esc", "leave")], width), width)


def message(words: str) -> Text:
    """An error's own words, as a sentence."""
    return Text.assemble((" ! ", f"{ui.WARNING} reverse bold"), " ", words[:1].upper() + words[1:])
