"""The lines around the panes: tabs, trail, command, progress and messages."""

from rich.text import Text

from fcamine.documents.questions import relations_word
from fcamine.explorer.cells import sides
from fcamine.explorer.history import OVERVIEW, SUBSYSTEMS, TABS, History, TopicKind, View
from fcamine.explorer.keys import hints
from fcamine.explorer.pages.base import AnyPage
from fcamine.facts.model import MINED
from fcamine.render import terminal as ui
from fcamine.runtime.english import capitalized

_ARROW = " › "


def tabs(view: View) -> Text:
    """The tabs, which can be clicked."""
    line = Text()
    for number, tab in enumerate(TABS):
        label = Text(f" {number} {tab} ", "bold reverse" if tab == view.tab else "")
        label.apply_meta({"tab": number})
        line.append(label)
    return line


def trail(history: History, page: AnyPage, width: int, *, waiting: bool) -> Text:
    """The steps so far, faintly those that were undone, and what is mined if there is room."""
    labels = [step.label for step in history.steps]
    before, now, after = labels[: history.at], labels[history.at], labels[history.at + 1 :]
    if waiting:
        now += " …"
    while before and len(_ARROW.join([*before, now])) > width - 4 and before != ["…"]:
        before[: 2 if before[0] == "…" else 1] = ["…"]
    steps = [*map(Text, before), Text(now, "bold underline"), *(Text(s, ui.FAINT) for s in after)]
    line, words = Text(_ARROW).join(steps), _scope_words(page)
    while words and line.cell_len + len(_ARROW.join(words)) + 4 > width:
        words.pop()
    return sides(line, Text(" · ".join(words), ui.FAINT), width) if words else line


def command(line: str) -> Text:
    return Text.assemble(("$ ", ui.FAINT), (line, ui.COMMAND))


def keys_now(history: History, page: AnyPage, name: str, width: int, *, zoomed: bool) -> Text:
    """The keys that make sense here, the most useful first. `name` is the selected class."""
    view, label = page.view, Text(page.labels.name(name))
    label.truncate(width // 4, overflow="ellipsis")
    topic = view.topic and view.topic.kind
    structures, idioms = view.lists_structures, view.lists_idioms and page.items
    offers = [
        (zoomed, "Esc", "unzoom"),
        (view.tab == OVERVIEW and topic in (None, TopicKind.MODULES), "Enter", "follow the row"),
        (view.tab == SUBSYSTEMS and topic in (None, TopicKind.SUBSYSTEM), "o", "open"),
        (name, "c", f"{'drop' if name in view.scope.corners else 'corner'} {label.plain}"),
        (name in view.hidden, "h", "show"),
        (name and not structures, "n", "recipe"),
        (structures, "+-", "order"),
        (idioms, "+-", "roles"),
        ((structures and page.items) or idioms, "r", "refine"),
        (structures and page.items, "<>", "lattice"),
        (history.at, "b", "back"),
        (True, "/", "search"),
        (name and structures, "n", "recipe"),
        (True, "Tab", "pane"),
        (name and name not in view.hidden, "h", "hide"),
        (structures, "a", "structural" if view.scope.relations == MINED else "all relations"),
        (name, "e", "edit"),
        (history.at + 1 < len(history.steps), "f", "forward"),
        ((structures and page.items) or idioms, "←→", "instance"),
        (structures and page.items, "[]", "design"),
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
    return Text.assemble((" ! ", f"{ui.WARNING} reverse bold"), " ", capitalized(words))


def _scope_words(page: AnyPage) -> list[str]:
    view, scope = page.view, page.view.scope
    corners = [f"● {name}" for name in page.labels.names(scope.corners)]
    if view.lists_structures:
        relations = "all" if view.refined else relations_word(scope.relations)
        return [f"order {scope.order}", relations, *corners]
    return corners if view.lists_idioms else []
