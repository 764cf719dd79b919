"""The application: it turns keys into steps, and lays the board out between the bars."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from fcamine.errors import InputError, UsageError
from fcamine.explorer import bars, history, keys
from fcamine.explorer.board import Board
from fcamine.explorer.captions import Card
from fcamine.explorer.editor import editor_command, run_editor
from fcamine.explorer.history import TABS, Step, View
from fcamine.explorer.navigator import Navigator
from fcamine.explorer.pages import plain_command
from fcamine.explorer.panes import Bar, CardPane, Pane
from fcamine.project.facade import Project
from fcamine.structures.model import Scope, Structure

_TICK_SECONDS = 0.1
_QUIET_SECONDS = 0.2
"""A step that is quicker than this shows no progress."""
_FAR = 1 << 40
_SEARCH_KEYS = ("up", "down", "pageup", "pagedown", "ctrl+c")


class Explorer(App[None]):
    TITLE = "fcamine explore"
    CSS_PATH = Path(__file__).with_name("explorer.tcss")
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    # With priority, a key has had its effect before the next is read, however fast they come.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(names, action, priority=True)
        for key in keys.KEYS
        for names, action in key.actions.items()
    ]

    def __init__(self, project: Project, scope: Scope) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # the terminal's own colours, be they dark or light
        self.navigator = Navigator(project, scope, self.call_later, self._changed)
        self.board = Board(self.navigator)
        self._project = project
        self._help = CardPane("help").add_class("active")

    @property
    def command(self) -> str:
        """The plain command that gives the current view."""
        return plain_command(self.navigator.page.view, self.navigator.page.labels)

    def compose(self) -> ComposeResult:
        navigator = self.navigator
        yield Bar(lambda width: bars.tabs(navigator.page, width), "tabs")
        yield Bar(self._trail, "trail")
        yield Bar(lambda _: bars.command(navigator.page), "command")
        yield self.board
        yield self._help
        yield Bar(self._message, "message")
        yield Bar(self._last_line, "keys")

    def on_mount(self) -> None:
        self._help.show(Card(Text("Keys"), keys.help_page()))
        self._ticker = self.set_interval(_TICK_SECONDS, self._refresh_bars)
        self.navigator.go(self.navigator.shown)

    def on_unmount(self) -> None:
        self.navigator.close()

    async def on_event(self, event: events.Event) -> None:
        """The search and the help page take keys before the bindings do."""
        if not isinstance(event, events.Key | events.Paste):
            return await super().on_event(event)
        self.navigator.notice = ""
        if isinstance(event, events.Paste):
            if self.board.searching:
                self.board.find(self.board.search_text + event.text.strip())
        elif self.screen.has_class("helping") and event.key != "ctrl+c":
            self._read_help(event.key)
        elif self.board.searching and event.key not in _SEARCH_KEYS:
            self.board.type(event.key, (event.character or "") * event.is_printable)
        elif not event.is_forwarded:
            await super().on_event(event)
        return self._refresh_bars()

    def on_click(self, event: events.Click) -> None:
        if "tab" in event.style.meta:
            self.action_tab(event.style.meta["tab"])

    def on_pane_touched(self, event: Pane.Touched) -> None:
        if event.pane is self._help:
            return self._help.move(event.by)
        self.board.activate(event.pane)
        self.board.move(event.by)
        return self._refresh_bars()

    # Steps

    def action_order(self, by: int) -> None:
        self._mine(lambda view: history.change_order(view, by))

    def action_relation(self, relation: str) -> None:
        self._mine(lambda view: history.toggle_relation(view, relation))

    def action_all_relations(self) -> None:
        self._mine(history.toggle_all_relations)

    def action_corner(self) -> None:
        def step(view: View) -> Step:
            name, label = self._selected_class()
            is_enum = self._project.facts.types[name].kind == "enum"
            return history.toggle_corner(view, name, label, is_enum=is_enum)

        self._step(step, self._selection_ready())

    def action_hide(self) -> None:
        self._step(
            lambda view: history.toggle_hidden(view, *self._selected_class()),
            self._selection_ready(),
        )

    def action_refine(self) -> None:
        def step(view: View) -> Step:
            item = self.navigator.item
            if not isinstance(item, Structure):
                raise UsageError("only a structure can be refined; select one in tab 1")
            name = ", ".join(item.patterns) if not view.refined else ""
            return history.refine(view, item.id, name or item.id)

        self._mine(step, lambda: not self.navigator.wanted)

    def action_tab(self, number: int) -> None:
        def turn() -> None:
            self.navigator.go(self.navigator.history.on_tab(TABS[number]))
            self.board.go_home()

        self.navigator.in_turn(turn)

    def action_travel(self, by: int) -> None:
        self.navigator.travel(by)

    # Looking around

    def action_move(self, by: int) -> None:
        self.board.move(by)

    def action_page(self, by: int) -> None:
        self.board.move(by * max(self.board.active.rows - 1, 1))

    def action_end(self, by: int) -> None:
        self.board.move(by * _FAR)

    def action_sideways(self, by: int) -> None:
        self.board.sideways(by)

    def action_pane(self, by: int) -> None:
        self.board.next_pane(by)

    def action_closer(self) -> None:
        self.board.step_in()

    def action_zoom(self) -> None:
        self.board.zoom(not self.board.zoomed)

    def action_diagram(self) -> None:
        if self.board.zoomed and self.board.active is self.board.card:
            self.board.step_out()
        else:
            self.board.activate(self.board.card)
            self.board.zoom(True)

    def action_search(self) -> None:
        self.board.activate(self.board.class_list)
        self.board.searching = True
        self.board.find("")

    def action_help(self) -> None:
        self.screen.add_class("helping")

    def action_escape(self) -> None:
        if self.navigator.wanted:
            self.navigator.give_up()
            self.navigator.notice = "cancelled"
        elif self.navigator.problem:
            self.navigator.give_up()
        else:
            self.board.step_out()

    def action_copy(self) -> None:
        self.copy_to_clipboard(self.command)
        self.navigator.notice = "the command is on the clipboard, if this terminal allows that"

    def action_edit(self) -> None:
        self.navigator.in_turn(self._edit, self._selection_ready())

    def action_leave(self, status: int) -> None:
        self.navigator.close()
        self.exit(return_code=status)

    def _step(self, step: Callable[[View], Step], ready: Callable[[], bool]) -> None:
        def take() -> None:
            so_far = self.navigator.history
            self.navigator.go(so_far.take(step(so_far.view)))

        self.navigator.in_turn(take, ready)

    def _mine(self, step: Callable[[View], Step], ready: Callable[[], bool] = lambda: True) -> None:
        """A step that is not about a class, after which the new structures are what matters."""
        self._step(step, ready)
        self.navigator.in_turn(self.board.go_home)

    def _changed(self) -> None:
        self.board.follow()
        (self._ticker.resume if self.navigator.wanted else self._ticker.pause)()
        self._refresh_bars()

    def _selection_ready(self) -> Callable[[], bool]:
        """A key typed ahead means the coming selection, but once progress shows, the old one."""
        navigator, ahead = self.navigator, not self._slow

        def ready() -> bool:
            coming = navigator.detail_pending or (ahead and navigator.wanted)
            return self.board.on_class or not coming

        return ready

    @property
    def _slow(self) -> bool:
        return bool(self.navigator.wanted) and self.navigator.seconds_waited > _QUIET_SECONDS

    def _selected_class(self) -> tuple[str, str]:
        """Its qualified name, and its short one."""
        row = self.board.selection
        if row is None or not row.name:
            raise UsageError("no class of the project is selected; press / to search for one")
        return row.name, self.navigator.page.labels.name(row.name)

    def _edit(self) -> None:
        row = self.board.selection
        path = row and row.file and self._project.source_path(row.file)
        if not row or not path:
            raise InputError("there is no file to edit; archives and facts files have none")
        command = editor_command(path, row.line)
        with self.suspend():
            try:
                run_editor(command)
            except InputError as error:  # Textual would not resume after an error
                self.navigator.notice = str(error)
        self.navigator.listing.cache_clear()
        self.board.show_source()

    def _read_help(self, key: str) -> None:
        if key in ("up", "down"):
            self._help.move(1 if key == "down" else -1)
        else:
            self.screen.remove_class("helping")

    # The bars

    def _refresh_bars(self) -> None:
        for bar in self.query(Bar):
            bar.update()

    def _trail(self, width: int) -> Text:
        return bars.trail(self.navigator.history, width, waiting=bool(self.navigator.wanted))

    def _message(self, width: int) -> Text:
        words = self.navigator.notice or self.navigator.problem
        return bars.message(words) if words else Text()

    def _last_line(self, width: int) -> Text:
        navigator, row = self.navigator, self.board.selection
        if self.screen.has_class("helping"):
            return keys.hints([("Any key", "closes this page")], width)
        if self.board.searching:
            return bars.search(self.board.search_text, width)
        if self._slow:
            return bars.progress(*navigator.progress, navigator.seconds_waited, width)
        name = row.name if row else ""
        zoomed = self.board.zoomed
        return bars.keys_now(navigator.shown, navigator.page, name, width, zoomed=zoomed)
