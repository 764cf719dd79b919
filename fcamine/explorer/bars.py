"""The lines around the panes: tabs, trail, command, progress and messages."""

from rich.text import Text

from fcamine.documents.questions import relations_word
from fcamine.explorer.cells import sides
from fcamine.explorer.details import Choice
from fcamine.explorer.history import TABS, History, TopicKind, View
from fcamine.explorer.keys import hints
from fcamine.explorer.pages.base import AnyPage
from fcamine.facts.model import MINED
from fcamine.render import terminal as ui
from fcamine.runtime.english import capitalized

_ARROW = " › "


def tabs(view: View) -> Text:
    """The tabs, which can be clicked. None is lit on a corner's lists or an answer."""
    is_apart = view.corner or (view.topic and view.topic.kind is TopicKind.ANSWER)
    lit = "" if is_apart else view.tab
    line = Text()
    for number, tab in enumerate(TABS):
        label = Text(f" {number} {tab} ", "bold reverse" if tab == lit else "")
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


def keys_now(
    history: History, page: AnyPage, row: Choice | None, width: int, *, zoomed: bool
) -> Text:
    """The keys that make sense here, the most useful first. `row` is the selected one."""
    view, name = page.view, row.name if row else ""
    label = Text(page.labels.name(name))
    label.truncate(width // 4, overflow="ellipsis")
    structures, idioms = view.lists_structures, view.lists_idioms and page.items
    is_narrowed = view.scope.corners and not view.topic and (structures or view.lists_idioms)
    traces = name and page.project.model.has_members
    offers = [
        (zoomed, "Esc", "unzoom"),
        *((page.items, *offer) for offer in page.offers),
        (name and name != view.corner, "c", f"corner {label.plain}"),
        (name in view.hidden, "h", "show"),
        (traces and row and row.traced, "t T", "trace"),
        (view.corner, "x", "explain"),
        (view.corner, "5", "idioms"),
        (view.corner, "1", "structures"),
        (name and not structures and not view.corner, "n", "recipe"),
        (structures, "+-", "order"),
        (structures and page.items, "r", "refine"),
        (is_narrowed, str(TABS.index(view.tab)), "no corner"),
        (structures and page.items, "<>", "lattice"),
        (history.at, "b", "back"),
        (True, "/", "search"),
        (traces and row and not row.traced, "t T", "trace"),
        (name and not view.corner, "x", "explain"),
        (name and (structures or view.corner), "n", "recipe"),
        (True, "Tab", "pane"),
        (name and name not in view.hidden, "h", "hide"),
        (structures, "a", "structural" if view.scope.relations == MINED else "all relations"),
        (name, "e", "edit"),
        (name and structures, "Space", "drop" if name in view.scope.corners else "add corner"),
        (history.at + 1 < len(history.steps), "f", "forward"),
        ((structures and page.items) or idioms or view.corner, "←→", "instance"),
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
