"""The application: it turns keys into steps, and lays the panes out between the bars."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from fcamine.documents.phrases import joined
from fcamine.errors import InputError, UsageError
from fcamine.explorer import bars, history, keys
from fcamine.explorer.details import Card
from fcamine.explorer.editor import editor_command, run_editor
from fcamine.explorer.grid import PaneGrid
from fcamine.explorer.history import TABS, Step, TopicKind, View
from fcamine.explorer.navigator import Navigator
from fcamine.explorer.pages.overview import TALL
from fcamine.explorer.panes import Bar, CardPane, Pane
from fcamine.explorer.steps import SelectionSteps
from fcamine.project.facade import Project
from fcamine.render.shell import error_text
from fcamine.render.text import styled
from fcamine.structures.model import Scope

_TICK_SECONDS = 0.1
_QUIET_SECONDS = 0.2
"""A step that is quicker than this shows no progress."""
PAUSE_SECONDS = 0.4
"""After so long without a key, the next step is prefetched."""
_FAR = 1 << 40
_SEARCH_KEYS = ("up", "down", "pageup", "pagedown", "ctrl+c")


class Explorer(App[None]):
    TITLE = "fcamine explore"
    CSS_PATH = Path(__file__).with_name("explorer.tcss")
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]  # noqa: RUF012
    # With priority, a key has had its effect before the next is read, however fast they come.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(names, action, priority=True)
        for key in keys.KEYS
        for names, action in key.actions.items()
    ]

    def __init__(self, project: Project, scope: Scope | None = None) -> None:
        """It opens on the structures in `scope` or, with none, on the overview."""
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # the terminal's own colours, be they dark or light
        self.navigator = Navigator(project, scope, self.call_later, self._changed)
        self.grid = PaneGrid(self.navigator)
        self._steps = SelectionSteps(self.navigator, self.grid)
        self._help = CardPane("help").add_class("active")

    @property
    def command(self) -> str:
        """The plain command that gives the current view."""
        return self.navigator.page.command(self.navigator.item)

    def compose(self) -> ComposeResult:
        navigator = self.navigator
        yield Bar(lambda _: bars.tabs(navigator.page.view), "tabs")
        yield Bar(self._trail, "trail")
        yield Bar(lambda _: bars.command(self.command), "command")
        yield Bar(lambda _: styled(joined(navigator.page.notes, "\n")), "notes")
        yield self.grid
        yield self._help
        yield Bar(self._message, "message")
        yield Bar(self._last_line, "keys")

    def on_mount(self) -> None:
        self._help.show(Card("Keys", [keys.help_page()]))
        self._ticker = self.set_interval(_TICK_SECONDS, self._tick)
        self._pause = self.set_timer(PAUSE_SECONDS, self._prefetch)
        self.navigator.pages.size = self.size
        self.navigator.go(self.navigator.shown)

    def on_unmount(self) -> None:
        self.navigator.close()

    async def on_event(self, event: events.Event) -> None:
        """The search and the help page take keys before the bindings do."""
        if not isinstance(event, events.Key | events.Paste):
            return await super().on_event(event)
        self.navigator.notice = ""
        self._restart_pause()
        if isinstance(event, events.Paste):
            if self.grid.searching:
                self.grid.find(self.grid.search_text + event.text.strip())
        elif self.screen.has_class("helping") and event.key != "ctrl+c":
            self._read_help(event.key)
        elif self.grid.searching and event.key not in _SEARCH_KEYS:
            self.grid.type(event.key, (event.character or "") if event.is_printable else "")
        elif not event.is_forwarded:
            await super().on_event(event)
        return self._refresh_bars()

    def on_click(self, event: events.Click) -> None:
        if "tab" in event.style.meta:
            self.action_tab(event.style.meta["tab"])

    def on_pane_touched(self, event: Pane.Touched) -> None:
        if event.pane is self._help:
            return self._help.move(event.by)
        self.grid.activate(event.pane)
        self.grid.move(event.by)
        return self._refresh_bars()

    # Steps

    def action_order(self, by: int) -> None:
        def ready() -> bool:
            """It waits only briefly for the coming structure, since it may replace a slow step."""
            return self._arrived() or (self._slow and self.navigator.history.view.lists_structures)

        self._step_to_list(lambda view: self._steps.order(view, by), ready)

    def action_relation(self, relation: str) -> None:
        self._step_to_list(lambda view: history.toggle_relation(view, relation))

    def action_all_relations(self) -> None:
        self._step_to_list(history.toggle_all_relations)

    def action_corner(self) -> None:
        self._step_to_list(self._steps.corner, self._selection_ready())

    def action_narrow(self) -> None:
        self._step(self._steps.narrow, self._selection_ready())

    def action_explain(self) -> None:
        self._step_to_list(self._steps.explain, self._selection_ready())

    def action_trace(self, end: str) -> None:
        self._step_to_list(lambda view: self._steps.trace(view, end), self._selection_ready())

    def action_hide(self) -> None:
        self._step(self._steps.hide, self._selection_ready())

    def action_refine(self) -> None:
        self._step_to_list(self._steps.refine, self._arrived)

    def action_lattice(self, by: int) -> None:
        direction = TopicKind.GENERAL if by < 0 else TopicKind.SPECIFIC
        self._step_to_list(lambda view: self._steps.lattice(view, direction), self._arrived)

    def action_recipe(self) -> None:
        self._step_to_list(self._steps.recipe, self._selection_ready())

    def action_open(self) -> None:
        self._step_to_list(
            self._steps.open, lambda: self._arrived() and not self.navigator.detail_pending
        )

    def action_tab(self, number: int) -> None:
        def turn() -> None:
            self.navigator.go(self.navigator.history.on_tab(TABS[number]))
            self.grid.go_home()

        self.navigator.in_turn(turn)

    def action_travel(self, by: int) -> None:
        if self._slow:  # it leaves that step at once
            self.navigator.drop_typed()
        self.navigator.in_turn(lambda: self.navigator.travel(by))

    # Looking around

    def action_move(self, by: int) -> None:
        self.grid.move(by)

    def action_page(self, by: int) -> None:
        self.grid.move(by * max(self.grid.active.rows - 1, 1))

    def action_end(self, by: int) -> None:
        self.grid.move(by * _FAR)

    def action_sideways(self, by: int) -> None:
        self._in_detail(lambda: self.grid.sideways(by))

    def action_design(self, by: int) -> None:
        self._in_detail(lambda: self.grid.next_design(by))

    def action_pane(self, by: int) -> None:
        self.grid.next_pane(by)

    def action_closer(self) -> None:
        def closer() -> None:
            if step := self._steps.on_enter():
                self.navigator.take(step)
                self.grid.go_home()
            else:
                self.grid.step_in()

        self._in_detail(closer)

    def action_zoom(self) -> None:
        self.grid.zoom(not self.grid.zoomed)

    def action_diagram(self) -> None:
        if self.grid.zoomed and self.grid.active is self.grid.card:
            self.grid.step_out()
        else:
            self.grid.activate(self.grid.card)
            self.grid.zoom(True)

    def action_search(self) -> None:
        self.grid.activate(self.grid.class_list)
        self.grid.searching = True
        self.grid.find("")

    def action_help(self) -> None:
        self.screen.add_class("helping")

    def action_escape(self) -> None:
        if self.navigator.wanted:
            self.navigator.give_up()
            self.navigator.notice = "cancelled"
        elif self.navigator.problem:
            self.navigator.give_up()
        else:
            self.grid.step_out()

    def action_copy(self) -> None:
        self.copy_to_clipboard(self.command)
        self.navigator.notice = "the command is on the clipboard, if this terminal allows that"

    def action_edit(self) -> None:
        self.navigator.in_turn(self._edit, self._selection_ready())

    def action_leave(self, status: int) -> None:
        self.navigator.close()
        self.exit(return_code=status)

    def _prefetch(self) -> None:
        """While the user reads, compute the dearest of the likely steps from here."""
        view = self.navigator.page.view
        with suppress(UsageError):
            widens = view.lists_structures or view.corner
            step = self._steps.order(view, 1) if widens else self._steps.recipe(view)
            self.navigator.prefetch(step.view)

    def _step(self, step: Callable[[View], Step], ready: Callable[[], bool]) -> None:
        navigator = self.navigator
        navigator.in_turn(lambda: navigator.take(step(navigator.history.view)), ready)

    def _step_to_list(
        self, step: Callable[[View], Step], ready: Callable[[], bool] = lambda: True
    ) -> None:
        """A step after which the new first list is what matters."""
        self._step(step, ready)
        self.navigator.in_turn(self.grid.go_home)

    def _in_detail(self, action: Callable[[], None]) -> None:
        """Do something with the second list, once that has caught up or a slow step is shown."""
        navigator = self.navigator
        navigator.in_turn(
            action, lambda: not navigator.detail_pending and (self._arrived() or self._slow)
        )

    def _arrived(self) -> bool:
        return not self.navigator.wanted

    def _tick(self) -> None:
        self.navigator.run_typed()
        self._refresh_bars()

    def _changed(self) -> None:
        self.grid.follow()
        self._restart_pause()
        (self._ticker.resume if self.navigator.wanted else self._ticker.pause)()
        self._refresh_bars()

    def _restart_pause(self) -> None:
        self._pause.stop()
        self._pause = self.set_timer(PAUSE_SECONDS, self._prefetch)

    def _selection_ready(self) -> Callable[[], bool]:
        """A key typed ahead means the coming selection, but once progress shows, the old one."""
        navigator, ahead = self.navigator, not self._slow

        def ready() -> bool:
            coming = navigator.detail_pending or (ahead and navigator.wanted)
            return self.grid.on_class or not coming

        return ready

    @property
    def _slow(self) -> bool:
        return bool(self.navigator.wanted) and self.navigator.seconds_waited > _QUIET_SECONDS

    def _edit(self) -> None:
        row = self.grid.selection
        path = row and row.file and self.navigator.pages.project.source_path(row.file)
        if not row or not path:
            raise InputError("there is no file to edit; archives and facts files have none")
        command = editor_command(path, row.line, row.file)
        with self.suspend():
            try:
                run_editor(command)
            except InputError as error:  # Textual would not resume after an error
                self.navigator.notice = error_text(error)
        self.navigator.refresh()
        self.grid.show_source()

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
        navigator = self.navigator
        return bars.trail(navigator.history, navigator.page, width, waiting=not self._arrived())

    def _message(self, width: int) -> Text:
        words = self.navigator.notice or self.navigator.problem
        return bars.message(words) if words else Text()

    def _last_line(self, width: int) -> Text:
        navigator, row = self.navigator, self.grid.selection
        if self.screen.has_class("helping"):
            return keys.hints([("Any key", "closes this page")], width)
        if self.grid.searching:
            return bars.search(self.grid.search_text, width)
        if self._slow:
            return bars.progress(*navigator.progress, navigator.seconds_waited, width)
        zoomed = self.grid.zoomed
        return bars.keys_now(navigator.shown, navigator.page, row, width, zoomed=zoomed)
