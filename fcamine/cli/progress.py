"""Progress and remarks on standard error."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from fcamine import documents, render, runtime

if TYPE_CHECKING:
    from rich.progress import Progress

    from fcamine.documents.phrases import Phrase

_QUIET_SECONDS = 0.4


class ProgressBar:
    """A `Work.progress` callback. It shows on a terminal, and only once a step proves slow."""

    def __init__(self) -> None:
        self._quiet_until = time.monotonic() + _QUIET_SECONDS
        self._bar: Progress | None = None
        self._step = ""
        self._told_of_compiling = False
        self._enabled = sys.stderr.isatty()

    @staticmethod
    def current() -> ProgressBar:
        """The one bar of the running command. It leaves the screen when the command ends."""
        context = click.get_current_context().find_root()
        if context.obj is None:
            context.obj = ProgressBar()
            context.call_on_close(context.obj.clear)
        return context.ensure_object(ProgressBar)

    def __call__(self, step: str, done: int, total: int) -> None:
        if step == runtime.work.COMPILING and not self._told_of_compiling:
            self._told_of_compiling = True
            remark("Compiling, which takes some seconds. Later runs reuse it, if it can be cached.")
        if not self._enabled or time.monotonic() < self._quiet_until:
            return
        bar = self._bar or self._start()
        if step != self._step:
            self._step = step
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(step, total=total or None)
        bar.update(bar.task_ids[0], completed=done, total=total or None)

    def clear(self) -> None:
        """Take the bar off the screen, until a step reports again."""
        if self._bar is not None:
            self._bar.stop()
            self._bar, self._step = None, ""

    def retire(self) -> None:
        """Leave the screen to the result for good."""
        self.clear()
        self._enabled = False

    def _start(self) -> Progress:
        self._bar = render.progress.progress_bar()
        self._bar.start()
        return self._bar


def remark(message: Phrase, *, alarm: bool = False) -> None:
    """Say something beside the result."""
    if not isinstance(message, str):
        message = documents.phrases.plain(message, render.commands.spell_options)
    ProgressBar.current().clear()
    with suppress(OSError):  # no one is left to tell
        click.secho(
            render.escaping.without_controls(message),
            err=True,
            color=False if os.environ.get("NO_COLOR") else None,
            dim=not alarm,
            fg="red" if alarm else None,
        )
