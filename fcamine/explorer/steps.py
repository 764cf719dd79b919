"""The steps that depend on what is selected."""

from typing import Any

from fcamine.errors import UsageError
from fcamine.explorer import history
from fcamine.explorer.grid import PaneGrid
from fcamine.explorer.history import Step, Topic, TopicKind, View
from fcamine.explorer.navigator import Navigator
from fcamine.explorer.pages.idioms import IdiomsPage
from fcamine.explorer.pages.overview import OverviewPage
from fcamine.explorer.pages.structures import StructureList, thread_of


class SelectionSteps:
    """Each step builds on `view`. It raises UsageError if the selection does not allow it."""

    def __init__(self, navigator: Navigator, grid: PaneGrid) -> None:
        self._navigator, self._grid = navigator, grid

    def order(self, view: View, by: int) -> Step:
        page, item = self._navigator.page, self._navigator.item
        if view.lists_idioms and isinstance(page, IdiomsPage) and item:
            return page.with_roles(item, by)
        if by > 0 and view.lists_structures and isinstance(page, StructureList) and item:
            return history.change_order(view, by, thread_of(item, view.scope))
        return history.change_order(view, by)

    def corner(self, view: View) -> Step:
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
        """Into the selected row if that opens, and else into the selected class."""
        if inner := self._into_row():
            return inner
        name, label = self._class()
        return history.open_topic(view, label, Topic(TopicKind.CLASS, name))

    def on_enter(self) -> Step | None:
        """In a first list other than the overview, Enter leads to the second list instead."""
        is_overview = isinstance(self._navigator.page, OverviewPage)
        return self._into_row() if is_overview or self._grid.active is self._grid.parts else None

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
