"""The five panes together: what each shows of the navigator, and which class is selected."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from fcamine.explorer.class_list import class_line, search
from fcamine.explorer.details import Card, Choice, Detail, class_row
from fcamine.explorer.navigator import Navigator
from fcamine.explorer.pages.base import AnyPage
from fcamine.explorer.panes import CardPane, ListPane, Pane, SourcePane
from fcamine.facts.names import candidates
from fcamine.facts.paths import is_path
from fcamine.render.terminal import FAINT
from fcamine.render.text import styled

_GRACE_SECONDS = 0.1
"""The panes keep the last detail so long, which spares a flicker when the next one is quick."""
_COLUMNS_AT_ONCE = 8
_SPARE_ROWS = 2
"""Of the first list, for its title and for a row that wraps."""


class PaneGrid(Vertical):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self.items, self.parts = ListPane("items"), ListPane("parts")
        self.class_list = ListPane("classes").add_class("idle")
        self.card, self.source = CardPane("card"), SourcePane("source")
        self._lower = Horizontal(
            Vertical(self.parts, self.class_list, id="lists"),
            Vertical(self.card, self.source, id="views"),
            id="lower",
        )
        self.active: Pane = self.items.add_class("active")
        self.add_class("listing")
        self.searching = False
        """Whether keys are being typed into `search_text`."""
        self.search_text = ""
        self._navigator = navigator
        self._page: AnyPage | None = None
        self._detail: Detail | None = None
        self._item: object = None
        """The one whose detail that is."""
        self._all_classes: Sequence[str] = ()
        self._found: Sequence[str] = ()
        self._last_list = self.items
        """The list that is active, or was before the card or the source."""

    def compose(self) -> ComposeResult:
        yield self.items
        yield self._lower

    @property
    def selection(self) -> Choice | None:
        """The class that keys act on, and the place that the source pane shows."""
        if self.on_class and self._found:
            name = self._found[self.class_list.cursor]
            return replace(class_row(name, self._navigator.page.labels), name=name)
        return self._part if not self.on_class else None

    @property
    def zoomed(self) -> bool:
        return self.has_class("zoomed")

    @property
    def on_class(self) -> bool:
        return self._last_list is self.class_list

    @property
    def _part(self) -> Choice | None:
        return self._detail.rows[self.parts.cursor] if self._detail else None

    def follow(self) -> None:
        """Catch up with the navigator."""
        navigator = self._navigator
        turned = navigator.page is not self._page
        if turned:
            self._show_page(navigator.page)
        self._show_length()
        if navigator.detail is None and navigator.detail_pending and not turned:
            self.set_timer(_GRACE_SECONDS, self._drop_stale_detail)
        elif turned or navigator.detail is not self._detail:
            self._show_detail(navigator.detail)

    def activate(self, pane: Pane) -> None:
        if pane is not self.active:
            self.active.remove_class("active")
            self.active = pane.add_class("active")
            self.searching = False
        if isinstance(pane, ListPane):
            self._last_list = pane
            self.class_list.set_class(not self.on_class, "idle").refresh()
        self._arrange()
        self.show_source()

    def next_pane(self, by: int) -> None:
        panes = self._panes
        self.activate(panes[(panes.index(self.active) + by) % len(panes)])

    def zoom(self, zoomed: bool) -> None:
        self.set_class(zoomed, "zoomed")
        self._arrange()

    def go_home(self) -> None:
        """To the first list among all panes, unless that would turn a search into commands."""
        if not self.searching:
            self.zoom(False)
            self.activate(self.items)

    def step_in(self) -> None:
        """From an item to its parts, and from there or from a class to the source at full size."""
        part = self._part if self.active is self.parts else None
        if self.active is self.items:
            self.activate(self.parts)
        elif part and part.unfold:
            self._navigator.unfold(part)
        elif isinstance(self.active, ListPane):
            self.activate(self.source)
            self.zoom(True)
        else:
            self.zoom(not self.zoomed)

    def step_out(self) -> None:
        """Leave the zoom, or else the search, or else go to the first list."""
        if self.zoomed:
            self.zoom(False)
            self.activate(self._last_list)
        elif self.search_text:
            self.find("")
        else:
            self.go_home()

    def move(self, by: int) -> None:
        """Within the active pane."""
        self.active.move(by)
        if self.active is self.items:
            if self.items.cursor != self._navigator.cursor:
                self._navigator.select(self.items.cursor)
        elif self.active is self.parts:
            self._show_part()
        elif self.active is self.class_list:
            self.show_source()

    def sideways(self, by: int) -> None:
        if self.active is self.source:
            self.source.shift(by * _COLUMNS_AT_ONCE)
        elif self._detail:
            place = self._detail.beside(self.parts.cursor, by)
            if self._detail.rows[place].unfold:
                return self._navigator.unfold(self._detail.rows[place])
            self.parts.top = self._detail.start_of(place)
            self.parts.move(place - self.parts.cursor)
            self._show_part()
        return None

    def next_design(self, by: int) -> None:
        if self._detail and (heading := self._detail.folded(by)):
            self._navigator.unfold(heading)
        else:
            self._navigator.notice = f"there is no {'earlier' if by < 0 else 'further'} design"

    def find(self, text: str) -> None:
        """List only the classes that match, or with no text all, keeping the selected one."""
        page, pane = self._navigator.page, self.class_list
        selected = self._found[pane.cursor] if self._found and not text else None
        in_file = candidates(page.project.facts, text) if is_path(text) else []
        found = self._found = in_file or search(self._all_classes, text)
        self.search_text = text
        pane.heading = Text.assemble("Classes", f" /{text}" if text else (" by prominence", FAINT))
        pane.show(
            len(found),
            lambda index, width: class_line(found[index], page, width),
            found.index(selected) if selected and self.on_class and selected in found else 0,
            "No class has this in its name.",
        )
        self.show_source()

    def type(self, key: str, character: str) -> None:
        """One key of a search."""
        if key in ("enter", "tab", "escape"):
            self.searching = False
        if key in ("escape", "ctrl+u"):
            self.find("")
        elif key == "backspace":
            self.find(self.search_text[:-1])
        elif character:
            self.find(self.search_text + character)

    @property
    def _panes(self) -> list[Pane]:
        return [self.items, self.parts, self.class_list, self.card, self.source]

    def _arrange(self) -> None:
        """`explorer.tcss` shares out the room by these classes."""
        self.set_class(self.active is self.items, "listing")
        for pane in self._panes:
            pane.set_class(self.zoomed and pane is not self.active, "unzoomed")
        for part in (self._lower, *self._lower.children):
            part.set_class(self.zoomed and part not in self.active.ancestors, "unzoomed")

    def _show_page(self, page: AnyPage) -> None:
        if self._page:
            self.remove_class(self._page.layout)
        self.add_class(page.layout)
        self._page, self._detail, self._item, self._all_classes = page, None, None, page.classes
        self.items.heading, self.parts.heading = styled(page.title), Text(page.parts_title)
        self.items.show(
            len(page.items),
            lambda index, width: page.line(page.items[index], width),
            self._navigator.cursor,
            page.if_empty,
        )
        self.find(self.search_text if self.searching else "")

    def _show_length(self) -> None:
        """A page may list more items as the cursor goes down. A short list leaves its room."""
        page, pane = self._navigator.page, self.items
        pane.count, pane.total = len(page.items), page.total
        pane.styles.max_height = len(page.items) + _SPARE_ROWS
        pane.refresh()

    def _drop_stale_detail(self) -> None:
        if self._navigator.detail is None:
            self._show_detail(None)

    def _show_detail(self, detail: Detail | None) -> None:
        old, item = self._detail, self._navigator.item
        rows, cursor, top = (detail.rows, detail.cursor, detail.top) if detail else ((), 0, 0)
        if detail and old and item is self._item and detail.top == old.top:  # it has only grown
            cursor, top = self.parts.cursor, self.parts.top
            if cursor >= len(rows) or rows[cursor].position != old.rows[cursor].position:
                cursor += len(rows) - len(old.rows)
        else:
            self.card.top = 0
        self._detail, self._item = detail, item
        self.parts.show(len(rows), lambda index, _: rows[index].text, cursor)
        self.parts.top = top
        self._show_part()

    def _show_part(self) -> None:
        navigator, part = self._navigator, self._part
        self.parts.note = part.position if part else ""
        if self._detail and self._detail.wants_more(self.parts.cursor):
            navigator.list_more_instances()
        players = part.players if part else ()
        card = None if self._item is None else navigator.page.card(self._item, players)
        self.card.set_class(card is None, "empty")
        self.card.show(card or Card(""))
        self.show_source()

    def show_source(self) -> None:
        row = self.selection
        if row is None:
            return self.source.show("", 0, None)
        lines = self._navigator.source_lines(row.file)
        return self.source.show(row.file, row.line, lines, "There is no source to show for this.")
