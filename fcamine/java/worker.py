"""A worker process: the handle that the pool has on it, and the loop that it runs."""

from collections import deque
from threading import Event

import msgspec

from fcamine.java.reader import Reader, deep_recursion
from fcamine.java.syntax.declarations import PackedUnit
from fcamine.runtime.processes import Child, Parent
from fcamine.sources.files import SourceFile


class WorkerTask(msgspec.Struct, array_like=True):
    files: list[SourceFile]
    keep_bytes: int
    listings: list[PackedUnit] | None = None
    """All declarations, sent with the first batch of the second step."""


class WorkerProcess(Child):
    """It answers each task with a list of entries. Its first list is empty: it is ready."""

    def __init__(self, encoding: str | None, has_news: Event) -> None:
        """The event is set whenever there is something to receive."""
        super().__init__(__name__, encoding or "", notify=has_news.set)
        self.is_ready = False
        self.has_listings = False
        self.sent: deque[list[SourceFile]] = deque()
        self.parsed: deque[list[SourceFile]] = deque()


def serve(parent: Parent, encoding: str) -> None:
    reader = Reader(encoding or None)
    parent.send([])
    with deep_recursion():
        for task in parent.messages(WorkerTask):
            if task.listings is not None:
                reader.know(task.listings)
            parent.send(reader.read(task.files, task.keep_bytes))
