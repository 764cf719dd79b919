"""The five panes together: what each shows of the navigator, and which class is selected."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from fcamine.explorer import captions
from fcamine.explorer.details import FIRST_INSTANCES, Detail, Row, class_row
from fcamine.explorer.navigator import Navigator
from fcamine.explorer.pages import Page, search
from fcamine.explorer.panes import CardPane, ListPane, Pane, SourcePane
from fcamine.render.terminal import FAINT
from fcamine.structures.model import Structure

_GRACE_SECONDS = 0.1
"""The panes keep the last detail so long, which spares a flicker when the next one is quick."""
_COLUMNS_AT_ONCE = 8
_FEWEST_ROWS = 4


class Board(Horizontal):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self.items, self.parts = ListPane("items"), ListPane("parts")
        self.class_list = ListPane("classes").add_class("idle")
        self.card, self.source = CardPane("card"), SourcePane("source")
        self.active: Pane = self.items.add_class("active")
        self.searching = False
        """Whether keys are being typed into `search_text`."""
        self.search_text = ""
        self._navigator = navigator
        self._page: Page | None = None
        self._detail: Detail | None = None
        self._found: Sequence[str] = ()
        self._last_list = self.items
        """The list that is active, or was before the card or the source."""

    def compose(self) -> ComposeResult:
        yield Vertical(self.items, self.parts, self.class_list, id="lists")
        yield Vertical(self.card, self.source, id="views")

    @property
    def selection(self) -> Row | None:
        """The class that keys act on, and the place that the source pane shows."""
        if self.on_class and self._found:
            name = self._found[self.class_list.cursor]
            return replace(class_row(name, Text(), self._navigator.page.labels), name=name)
        return self._part if not self.on_class else None

    @property
    def zoomed(self) -> bool:
        return self.has_class("zoomed")

    @property
    def on_class(self) -> bool:
        return self._last_list is self.class_list

    @property
    def _part(self) -> Row | None:
        return self._detail.rows[self.parts.cursor] if self._detail else None

    def follow(self) -> None:
        """Catch up with the navigator."""
        navigator = self._navigator
        turned = navigator.page is not self._page
        if turned:
            self._show_page(navigator.page)
        if navigator.detail_pending and not turned:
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
        if self.active is self.items:
            self.activate(self.parts)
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
        elif self._detail and (part := self._part) and self._detail.instances:
            group = min(max(part.group + by, 0), len(self._detail.instances) - 1)
            size = len(self._detail.rows) // len(self._detail.instances)
            self.parts.top = group * size
            self.parts.move((group - part.group) * size)
            self._show_part()

    def find(self, text: str) -> None:
        """List only the classes that match, or with no text all, keeping the selected one."""
        page, pane = self._navigator.page, self.class_list
        selected = self._found[pane.cursor] if self._found and not text else None
        found = self._found = search(page.classes, text)
        self.search_text = text
        pane.heading = Text.assemble("Classes", f" /{text}" if text else (" by prominence", FAINT))
        pane.show(
            len(found),
            lambda index, width: captions.class_line(found[index], page, width),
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
        for pane in self._panes:
            pane.display = pane is self.active or not self.zoomed
        for column in self.children:
            column.display = self.active in column.children or not self.zoomed

    def _show_page(self, page: Page) -> None:
        self._page, self._detail = page, None
        self.items.heading = captions.list_title(page)
        self.parts.heading = Text(captions.PARTS[page.view.tab])
        self.items.styles.max_height = 1 + max(len(page.items), _FEWEST_ROWS)
        self.items.show(
            len(page.items),
            lambda index, width: captions.item_line(page.items[index], page, width),
            self._navigator.cursor,
            captions.nothing_listed(page) if self._navigator.mined else "Nothing is mined yet.",
        )
        self.find(self.search_text if self.searching else "")

    def _drop_stale_detail(self) -> None:
        if self._navigator.detail_pending:
            self._show_detail(None)

    def _show_detail(self, detail: Detail | None) -> None:
        rows = detail.rows if detail else ()
        if detail and self._detail and detail.item is self._detail.item:  # it has only grown
            cursor, top = min(self.parts.cursor, len(rows) - 1), self.parts.top
        else:
            cursor, top = next((at for at, row in enumerate(rows) if row.lead), 0), 0
            self.card.top = 0
        self._detail = detail
        self.parts.show(len(rows), lambda index, _: rows[index].text, cursor)
        self.parts.top = top
        self._show_part()

    def _show_part(self) -> None:
        detail, part, instance = self._detail, self._part, None
        item = detail.item if detail else self._navigator.item
        self.parts.note = ""
        if detail and part and isinstance(item, Structure):
            instance = detail.instances[part.group]
            self.parts.note = f"{part.group + 1:,}/{item.instances:,}"
            if part.group + FIRST_INSTANCES // 2 >= len(detail.instances):
                self._navigator.list_more_instances()
        page = self._navigator.page
        self.card.show(captions.card(item, instance, page) if item else captions.Card(Text()))
        self.show_source()

    def show_source(self) -> None:
        row = self.selection
        if row is None:
            return self.source.show("", 0, None)
        listing = self._navigator.listing(row.file)
        return self.source.show(row.file, row.line, listing, "There is no source to show for this.")
