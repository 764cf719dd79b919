"""The explorer without its screen: what is shown, what is wanted, and the work between the two."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from time import monotonic
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from fcamine.errors import FcamineError
from fcamine.explorer.details import Choice, Detail
from fcamine.explorer.history import OVERVIEW, History, Step, View, to_tab
from fcamine.explorer.pages.base import AnyPage
from fcamine.explorer.pages.opening import Pages
from fcamine.explorer.source_lines import SourceLines
from fcamine.explorer.worker import Post, Worker, report
from fcamine.project.facade import Project
from fcamine.render.shell import error_text
from fcamine.render.terminal import WARNING
from fcamine.runtime.garbage import extend_freeze
from fcamine.structures.model import Scope

_ITEMS_AHEAD = 50
"""A list grows when no more than so many of its items are left below the cursor."""
_PAGES_KEPT = 12


class Navigator:
    """Keys change `wanted` at once. `shown` follows when its page is ready, or `wanted` falls back.

    All methods belong to the UI thread, and each change ends in a call of `changed`.
    """

    def __init__(
        self, project: Project, scope: Scope | None, post: Post, changed: Callable[[], None]
    ) -> None:
        self._stepping, self._browsing = Worker(post), Worker(post)
        self._listing, self._warming, self._prefetching = Worker(post), Worker(post), Worker(post)
        self._has_warmed = False
        self._refreshing, self._is_refreshing = Worker(post), False
        self.pages = Pages(project.using(replace(project.work, progress=report)))
        self._kept: dict[View, AnyPage] = {}
        self._cursors: dict[View, int] = {}
        self._changed = changed
        self.source_lines = lru_cache(64)(lambda file: _source_lines(self.pages.project, file))
        self.shown = History.start(scope)
        self.wanted: History | None = None
        self._asked_at = 0.0
        self.page = self.pages.blank(self.shown.view)
        self.cursor = 0
        self.detail: Detail | None = None
        """Of the item at the cursor; None until it is ready."""
        self.problem = ""
        """Why the last step was refused. It stays until the next."""
        self.notice = ""
        """A passing remark on the last key."""
        self._growing_detail = self._growing_list = self._unfolding = False
        self._typed: deque[tuple[Callable[[], None], Callable[[], bool]]] = deque()

    @property
    def history(self) -> History:
        """The one that the next step builds on."""
        return self.wanted or self.shown

    @property
    def item(self) -> Any:
        """The one at the cursor, of the page's own type; None if the page is empty."""
        return self.page.items[self.cursor] if self.page.items else None

    @property
    def detail_pending(self) -> bool:
        return self._unfolding or (self.item is not None and self.detail is None)

    @property
    def progress(self) -> tuple[str, int, int]:
        return self._stepping.progress

    @property
    def seconds_waited(self) -> float:
        return monotonic() - self._asked_at

    @property
    def working(self) -> bool:
        """Whether a thread still runs, even if only on a job that was cancelled."""
        return any(worker.busy for worker in self._workers)

    @property
    def settled(self) -> bool:
        """Whether what is shown has caught up with the keys."""
        is_loading = self.detail_pending or self._growing_list or self._is_refreshing
        return not (self.wanted or self._typed or is_loading)

    def in_turn(self, action: Callable[[], None], ready: Callable[[], bool] = lambda: True) -> None:
        """Run actions in the order of their keys, each once its selection is `ready`."""
        self._typed.append((action, ready))
        self.run_typed()

    def drop_typed(self) -> None:
        """Forget the actions that still wait."""
        self._typed.clear()

    def travel(self, by: int) -> None:
        """Back or forward."""
        moved = self.history.moved(by)
        if moved == self.history:
            self.notice = f"this is the {'first' if by < 0 else 'last'} step"
            self._changed()
        else:
            self.go(moved)

    def take(self, step: Step) -> None:
        self.go(self.history.take(step), step.select)

    def go(self, history: History, select: str = "") -> None:
        """Arrive at the item with the key `select`, or else where the view was last left."""
        self.wanted, self.problem, self._asked_at = history, "", monotonic()
        self._prefetching.cancel()
        view, last = history.view, self._cursors.get(history.view)
        narrowed = set(view.scope.corners) > set(self.page.view.scope.corners)
        if narrowed and last is None and self.item is not None:
            select = self.page.key(self.item)  # what a corner was taken from stays selected

        def place(page: AnyPage) -> int:
            keys = [page.key(item) for item in page.items] if select else []
            if select in keys:
                return keys.index(select)
            return last if last is not None and last < len(page.items) else page.first

        def open_page() -> tuple[AnyPage, int, Detail | None]:
            page = self.pages.page(view)
            at = place(page)
            return page, at, self._prepared(page, at) if page.items else None

        if kept := self._kept.get(view):
            self._stepping.cancel()
            self._arrive((kept, place(kept), None))
        else:
            self._stepping.run(open_page, self._arrive, self._fail)
            self._changed()

    def refresh(self) -> None:
        """Follow the files, and show the same view of them if there still is one."""
        self.source_lines.cache_clear()
        self._is_refreshing, project = True, self.pages.project

        def follow(fresh: Project) -> None:
            self._is_refreshing = False
            if fresh is not project:
                size, self.pages = self.pages.size, Pages(fresh)
                self.pages.size = size
                self._kept.clear()
                self.source_lines.cache_clear()
                stays = self.item is not None and not self.wanted
                self.go(self.history, self.page.key(self.item) if stays else "")

        def fail(error: Exception) -> None:
            self._is_refreshing = False
            self.give_up(_problem(error))

        self._refreshing.run(project.refreshed, follow, fail)

    def select(self, cursor: int) -> None:
        """Move to another item. Its detail follows."""
        self.cursor = self._cursors[self.page.view] = cursor
        self.detail, self._unfolding = None, False
        page = self.page
        self._browsing.run(lambda: self._prepared(page, cursor), self._show, self._fail)
        self._list_more_items()
        self._changed()

    def prefetch(self, view: View) -> None:
        """Compute what a likely next step needs, if there is nothing else to do."""
        if self.settled and not self.working and view not in self._kept:
            self._prefetching.run(lambda: self.pages.prefetch(view), _ignore, _ignore)

    def list_more_instances(self) -> None:
        if self.detail and self.detail.more and not (self._growing_detail or self._unfolding):
            self._growing_detail = True
            self._browsing.run(self.detail.more, self._show, self._fail)

    def unfold(self, heading: Choice) -> None:
        """Open another design of the selected structure."""
        if heading.unfold:
            self._unfolding = True
            self._browsing.run(heading.unfold, self._show, self._fail)

    def give_up(self, problem: str = "") -> None:
        """Stay with what is shown, and forget the keys that were typed ahead."""
        self.drop_typed()
        self._stepping.cancel()
        self.wanted, self.problem = None, problem
        self._changed()

    def close(self) -> None:
        for worker in self._workers:
            worker.cancel()

    def run_typed(self) -> None:
        """Run the waiting actions whose selection is ready by now."""
        while self._typed and self._typed[0][1]():
            action, _ = self._typed.popleft()
            try:
                action()
            except FcamineError as error:
                self.notice = error_text(error)
                self._changed()

    @property
    def _workers(self) -> tuple[Worker, ...]:
        ahead = self._warming, self._prefetching
        return self._stepping, self._browsing, self._listing, self._refreshing, *ahead

    def _prepared(self, page: AnyPage, cursor: int) -> Detail:
        """An item's detail, with the slow first uses of names and files behind it."""
        try:
            detail = page.detail(page.items[cursor])
        except (FcamineError, MemoryError) as error:  # the other items may still have theirs
            return Detail([Choice(Text(_problem(error), WARNING))])
        if lines := self.source_lines(detail.rows[detail.cursor].file):
            lines.line(1)
        return detail

    def _warmed(self, _: None) -> None:
        """Searching the new indexes for garbage would stall a later step for a fifth of a second.

        Only the first ones are spared, or memory would grow with each refresh.
        """
        if not self._has_warmed:
            extend_freeze()
        self._has_warmed = True

    def _arrive(self, opened: tuple[AnyPage, int, Detail | None]) -> None:
        self._browsing.cancel()
        self._listing.cancel()
        self._growing_list = False
        if not self._kept:
            self._warming.run(self.pages.warm_up, self._warmed, _ignore)
        self.shown, self.wanted = self.history, None
        self.page, self.cursor, detail = opened
        self._cursors[self.page.view] = self.cursor
        self._keep(self.page)
        if self.page.items and detail is None:
            self.select(self.cursor)
        else:
            self._list_more_items()
            self._show(detail)

    def _show(self, detail: Detail | None) -> None:
        self.detail, self._growing_detail, self._unfolding = detail, False, False
        self._changed()
        self.run_typed()

    def _list_more_items(self) -> None:
        page, listed = self.page, len(self.page.items)
        wanted = page.total is None or page.total > listed <= self.cursor + _ITEMS_AHEAD

        def grown(longer: tuple[Sequence[Any], int]) -> None:
            (page.items, page.total), self._growing_list = longer, False
            self._changed()

        def refused(error: Exception) -> None:
            self.notice = _problem(error)
            grown((page.items, listed))

        if wanted and not self._growing_list:
            self._growing_list = True
            self._listing.run(page.more_items, grown, refused)

    def _fail(self, error: Exception) -> None:
        self._growing_detail = self._unfolding = False
        start = self.history.take(to_tab(View(Scope()), OVERVIEW))
        is_outdated = self.page.project.files is not self.pages.project.files
        if is_outdated and self.history.view != start.view:  # an edit has removed what it showed
            self.go(start)
            self.notice = _problem(error)
        else:
            self.give_up(_problem(error))

    def _keep(self, page: AnyPage) -> None:
        self._kept.pop(page.view, None)
        self._kept[page.view] = page
        if len(self._kept) > _PAGES_KEPT:
            del self._kept[next(iter(self._kept))]


def _ignore(_: object) -> None:
    """Work done in advance has nothing to deliver."""


def _problem(error: Exception) -> str:
    """What to tell the user. An error that is no refusal is a fault, and is raised again."""
    if isinstance(error, MemoryError):
        return "out of memory; try a corner, a lower order or fewer relations"
    if isinstance(error, FcamineError):
        return error_text(error)
    raise error


def _source_lines(project: Project, file: str) -> SourceLines | None:
    text = project.source_text(file) if file else None
    return None if text is None else SourceLines(text)
