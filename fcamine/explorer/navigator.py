"""The explorer without its screen: what is shown, what is wanted, and the work between the two."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from time import monotonic

from msgspec.structs import replace

from fcamine.errors import FcamineError
from fcamine.explorer.details import Detail, detail_of, extended
from fcamine.explorer.history import History, View
from fcamine.explorer.lane import Lane, Post
from fcamine.explorer.listing import Listing
from fcamine.explorer.pages import Item, Page, Pages
from fcamine.project.facade import Project
from fcamine.structures.model import Scope, Structure

_PAGES_KEPT = 12


class Navigator:
    """Keys change `wanted` at once. `shown` follows when its page is ready, or `wanted` falls back.

    All methods belong to the UI thread, and each change ends in a call of `changed`.
    """

    def __init__(
        self, project: Project, scope: Scope, post: Post, changed: Callable[[], None]
    ) -> None:
        self._mining, self._browsing = Lane(post), Lane(post)
        self._pages = Pages(project.using(replace(project.work, progress=self._mining.report)))
        self._kept: dict[View, Page] = {}
        self._cursors: dict[View, int] = {}
        self._changed = changed
        self._warm = False
        self.listing = lru_cache(64)(lambda file: _listing(project, file))
        self.shown = History.start(scope)
        self.wanted: History | None = None
        self._asked_at = 0.0
        self.page = self._pages.blank(self.shown.view)
        self.cursor = 0
        self.detail: Detail | None = None
        """Of the item at the cursor; None until it is ready."""
        self.problem = ""
        """Why the last step was refused. It stays until the next."""
        self.notice = ""
        """A passing remark on the last key."""
        self._extending = False
        self._typed: deque[tuple[Callable[[], None], Callable[[], bool]]] = deque()

    @property
    def history(self) -> History:
        """The one that the next step builds on."""
        return self.wanted or self.shown

    @property
    def item(self) -> Item | None:
        return self.page.items[self.cursor] if self.page.items else None

    @property
    def mined(self) -> bool:
        """False while there is only the blank page of the start."""
        return bool(self._kept)

    @property
    def detail_pending(self) -> bool:
        return self.item is not None and self.detail is None

    @property
    def progress(self) -> tuple[str, int, int]:
        return self._mining.progress

    @property
    def seconds_waited(self) -> float:
        return monotonic() - self._asked_at

    @property
    def working(self) -> bool:
        """Whether a thread still runs, even if only on a job that was cancelled."""
        return self._mining.busy or self._browsing.busy

    @property
    def settled(self) -> bool:
        """Whether what is shown has caught up with the keys."""
        return not (self.wanted or self.detail_pending or self._typed)

    def in_turn(self, action: Callable[[], None], ready: Callable[[], bool] = lambda: True) -> None:
        """Run actions in the order of their keys, each once its selection is `ready`."""
        self._typed.append((action, ready))
        self._run_typed()

    def travel(self, by: int) -> None:
        """Back or forward, at once."""
        self._typed.clear()
        moved = self.history.moved(by)
        if moved == self.history:
            self.notice = f"this is the {'first' if by < 0 else 'last'} step"
        else:
            self.go(moved)

    def go(self, history: History) -> None:
        self.wanted, self.problem, self._asked_at = history, "", monotonic()
        view, cursor = history.view, self._cursors.get(history.view)
        narrowed = set(view.scope.corners) > set(self.page.view.scope.corners)
        old_item = self.item if narrowed else None

        def opened(page: Page) -> tuple[Page, int, Detail | None]:
            at = _place_of(old_item, page) if cursor is None else cursor
            return page, at, self._prepared(page.items[at], page) if page.items else None

        if kept := self._kept.get(view):
            self._mining.cancel()
            self._arrive((kept, cursor or 0, None))
        else:
            self._mining.run(lambda: opened(self._pages.page(view)), self._arrive, self._fail)
            self._changed()

    def select(self, cursor: int) -> None:
        """Move to another item. Its detail follows."""
        self.cursor = self._cursors[self.page.view] = cursor
        self.detail, self._extending = None, False
        page = self.page
        self._browsing.run(lambda: self._prepared(page.items[cursor], page), self._show, self._fail)
        self._changed()

    def list_more_instances(self) -> None:
        detail, page = self.detail, self.page
        if detail and not detail.complete and not self._extending:
            self._extending = True
            self._browsing.run(lambda: extended(detail, page), self._show, self._fail)

    def give_up(self, problem: str = "") -> None:
        """Stay with what is shown, and forget the keys that were typed ahead."""
        self._typed.clear()
        self._mining.cancel()
        self.wanted, self.problem = None, problem
        self._changed()

    def close(self) -> None:
        self._mining.cancel()
        self._browsing.cancel()

    def _prepared(self, item: Item, page: Page) -> Detail:
        """An item's detail, with the slow first uses of names and files behind it."""
        detail = detail_of(item, page)
        if listing := self.listing(detail.rows[0].file):
            listing.line(1)
        return detail

    def _arrive(self, opened: tuple[Page, int, Detail | None]) -> None:
        self._browsing.cancel()
        self.shown, self.wanted = self.history, None
        self.page, self.cursor, detail = opened
        self._cursors[self.page.view] = self.cursor
        self._keep(self.page)
        if not self._warm:
            self._warm = True
            self._mining.run(self._pages.warm_up, lambda _: None, lambda _: None)
        if self.page.items and detail is None:
            self.select(self.cursor)
        else:
            self._show(detail)

    def _show(self, detail: Detail | None) -> None:
        self.detail, self._extending = detail, False
        self._changed()
        self._run_typed()

    def _run_typed(self) -> None:
        while self._typed and self._typed[0][1]():
            action, _ = self._typed.popleft()
            try:
                action()
            except FcamineError as error:
                self.notice = str(error)
                self._changed()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, MemoryError):
            return self.give_up("out of memory; try a corner, a lower order or fewer relations")
        if isinstance(error, FcamineError):
            return self.give_up(str(error))
        raise error

    def _keep(self, page: Page) -> None:
        self._kept.pop(page.view, None)
        self._kept[page.view] = page
        if len(self._kept) > _PAGES_KEPT:
            del self._kept[next(iter(self._kept))]


def _place_of(item: Item | None, page: Page) -> int:
    """The structure that a corner was taken from stays selected."""
    if isinstance(item, Structure):
        for place, other in enumerate(page.items):
            if isinstance(other, Structure) and other.id == item.id:
                return place
    return 0


def _listing(project: Project, file: str) -> Listing | None:
    text = project.source_text(file) if file else None
    return None if text is None else Listing(text)
