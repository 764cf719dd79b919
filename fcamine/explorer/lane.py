"""Work off the UI thread, where only the newest request counts."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

Value = TypeVar("Value")
Outcome = TypeVar("Outcome")
Post = Callable[[Callable[[], None]], object]
"""Has the UI thread make a call. Any thread may use it."""


class Lane:
    """Runs one job at a time. A new job cancels the one before, whose result is never delivered.

    Its threads are daemons, unlike those of Textual's workers, so that quitting waits for nothing.
    """

    def __init__(self, post: Post) -> None:
        self.progress = ("", 0, 0)
        self._post = post
        self._turn = threading.Lock()
        self._newest = self._running = 0

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    def run(
        self,
        compute: Callable[[], Value],
        done: Callable[[Value], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """Call `compute` on another thread, and then `done` or `failed` on this one."""
        self.cancel()
        job = self._newest

        def deliver(call: Callable[[Outcome], None], outcome: Outcome) -> None:
            if job == self._newest:  # and again on arrival, as a key may come in between
                self._post(lambda: call(outcome) if job == self._newest else None)

        def work() -> None:
            with self._turn:
                self._running = job
                try:
                    self.report("", 0, 0)
                    deliver(done, compute())
                except Exception as error:
                    deliver(failed, error)

        threading.Thread(target=work, daemon=True).start()

    def cancel(self) -> None:
        self._newest += 1
        self.progress = ("", 0, 0)

    def report(self, step: str, done: int, total: int) -> None:
        """The `Work.progress` of the jobs, which is where a cancelled one ends."""
        if self._running != self._newest:
            raise CancelledError
        self.progress = (step, done, total)
