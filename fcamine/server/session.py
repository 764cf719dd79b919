"""One project that follows its files, and the one thread that asks it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from msgspec.structs import replace

from fcamine.project.facade import Project
from fcamine.runtime.work import Work

Value = TypeVar("Value")


class Session:
    """Answers one question after another, each of the files as they are when its turn comes.

    Attributes:
        status: What the thread is working on, in words.
    """

    def __init__(self, load: Callable[[Work], Project], work: Work) -> None:
        self._load, self._work = load, replace(work, progress=self._hear)
        self._project: Project | None = None
        self._thread = ThreadPoolExecutor(1)
        self._cancelled, self._closed = Event(), Event()
        self.status = ""

    def ask(self, question: Callable[[Project], Value], cancelled: Event) -> Future[Value]:
        """Setting `cancelled` stops it at its next step."""

        def answer() -> Value:
            self._cancelled = cancelled
            self._hear("Reading the files", 0, 0)
            # If reading fails, the next question tries again: the files may be back by then.
            self._project = self._project.refreshed() if self._project else self._load(self._work)
            self._hear("Answering", 0, 0)
            return question(self._project)

        return self._thread.submit(answer)

    def close(self) -> None:
        self._closed.set()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _hear(self, step: str, done: int, total: int) -> None:
        if self._cancelled.is_set() or self._closed.is_set():
            raise CancelledError
        self.status = f"{step}: {done:,} of {total:,}" if total else step
