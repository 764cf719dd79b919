"""The steps that depend on what is selected."""

from typing import Any

from fcamine.documents.explain import explain_document
from fcamine.documents.questions import ask
from fcamine.errors import UsageError
from fcamine.explorer import history
from fcamine.explorer.grid import PaneGrid
from fcamine.explorer.history import Step, Topic, TopicKind, View
from fcamine.explorer.navigator import Navigator
from fcamine.explorer.pages.structures import id_to_contain


class SelectionSteps:
    """Each step builds on `view`. It raises UsageError if the selection does not allow it."""

    def __init__(self, navigator: Navigator, grid: PaneGrid) -> None:
        self._navigator, self._grid = navigator, grid

    def order(self, view: View, by: int) -> Step:
        page, item = self._navigator.page, self._navigator.item
        if item is not None and view == page.view and not view.lists_structures:
            return page.widened(item, by)
        if by > 0 and view.lists_structures and page.view.lists_structures and item:
            return history.change_order(view, by, id_to_contain(item, view.scope))
        return history.change_order(view, by)

    def corner(self, view: View) -> Step:
        name, _ = self._class()
        if view.topic == Topic(TopicKind.GROUPS, corner=name):
            raise UsageError("this is the corner already; select one of its neighbours")
        return self._navigator.page.cornered(view, name)

    def explain(self, view: View) -> Step:
        """Of the corner, unless a class was chosen from the list of all."""
        is_corner = view.corner and not self._grid.on_class
        label = self._navigator.page.labels.name(view.corner) if is_corner else self._class()[1]
        asked = ask("explain", name=label)
        return history.open_answer(view, f"explain {label}", explain_document, asked)

    def trace(self, view: View, end: str) -> Step:
        """A class from the list of all completes a trace that has only its other end."""
        _, label = self._class()
        row, ends = self._grid.selection, dict[str, str]()
        if self._grid.on_class and view.topic and view.topic.answer:
            asked = dict(view.topic.answer[1].settings)
            ends = {each: str(asked[each]) for each in ("source", "target") if each in asked}
        ends = (ends if end not in ends else {}) | {end: (row and row.traced) or label}
        return history.open_trace(view, ends.get("source", ""), ends.get("target", ""))

    def narrow(self, view: View) -> Step:
        name, label = self._class()
        type_ = self._navigator.pages.project.facts.types.get(name)
        is_enum = type_ is not None and type_.kind == "enum"
        return history.toggle_corner(view, name, label, is_enum=is_enum)

    def hide(self, view: View) -> Step:
        return history.toggle_hidden(view, *self._class())

    def refine(self, view: View) -> Step:
        return self._navigator.page.refined(self._item())

    def lattice(self, view: View, direction: TopicKind) -> Step:
        if not view.lists_structures:
            raise UsageError("only structures form a lattice; select one in tab 1")
        return history.walk_lattice(view, direction, self._item().id)

    def recipe(self, view: View) -> Step:
        name, label = self._class()
        return history.open_topic(view, f"recipe {label}", Topic(TopicKind.RECIPE, name))

    def open(self, view: View) -> Step:
        if inner := self._into_row():
            return inner
        raise UsageError("this row does not open; c lists the groups around a class")

    def on_enter(self) -> Step | None:
        """In most first lists, Enter leads to the second list instead."""
        follows = self._navigator.page.follows_rows or self._grid.active is self._grid.parts
        return self._into_row() if follows else None

    def _into_row(self) -> Step | None:
        navigator, grid = self._navigator, self._grid
        if grid.active is grid.items and navigator.item is not None:
            return navigator.page.opened(navigator.item)
        return grid.selection.step if grid.active is grid.parts and grid.selection else None

    def _item(self) -> Any:
        if self._navigator.item is None:
            raise UsageError("nothing is selected, since the list is empty")
        return self._navigator.item

    def _class(self) -> tuple[str, str]:
        """Its qualified name, and its short one."""
        row = self._grid.selection
        if row is None or not row.name:
            raise UsageError("no class of the project is selected; press / to search for one")
        return row.name, self._navigator.page.labels.name(row.name)
