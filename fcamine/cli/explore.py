"""The `explore` command."""

from __future__ import annotations

import functools
import os
import sys
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import fcamine.explorer
import fcamine.project
from fcamine import documents, render
from fcamine.cli import options as with_
from fcamine.cli.loading import with_project
from fcamine.cli.progress import ProgressBar, remark
from fcamine.errors import UsageError

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def _in_a_terminal(command: with_.Command) -> with_.Command:
    """With no terminal, name the plain command, before the source is read."""

    @functools.wraps(command)
    def run(**values: Any) -> None:
        streams = sys.stdin, sys.stdout, sys.stderr
        if os.environ.get("TERM") == "dumb" or not all(s and s.isatty() for s in streams):
            raise UsageError(f"explore needs a terminal; without one, use: {_plain(**values)}")
        if not sys.stdout.encoding.lower().startswith("utf"):
            raise UsageError(
                f"explore needs a UTF-8 terminal; in this one, use: {_plain(**values)}"
            )
        command(**values)

    return run


def _plain(options: dict[str, Any], **given: Any) -> str:
    source = fcamine.project.model.Source(
        *(given[key] for key in ("src", "tests", "exclude", "encoding", "hide", "samples"))
    )
    work = with_.work_of(None, given["max_seconds"], given["max_memory"])
    question = documents.questions.ask("overview")
    if _any_given(options):
        scope = fcamine.project.options.checked_scope(**options)
        question = documents.questions.ask("mine", **documents.questions.mining_settings(scope))
    return render.commands.Commands(source, work).spell(question)


def _any_given(options: dict[str, Any]) -> bool:
    """Whether a mining option was typed, even if with its default value."""
    source_of = click.get_current_context().get_parameter_source
    return any(source_of(name) is not ParameterSource.DEFAULT for name in options)


@click.command()
@with_.mining
@_in_a_terminal
@with_project
def explore(project: Project, options: dict[str, Any]) -> None:
    """Explore step by step in a full-screen terminal application."""
    scope = project.scope(**options) if _any_given(options) else None
    explorer = fcamine.explorer.app.Explorer(project, scope)
    ProgressBar.current().retire()
    explorer.run()
    remark(f"The last view: {explorer.command}")
    status = explorer.return_code or 0
    if explorer.navigator.working:  # compiled code must not outlive the interpreter
        os._exit(status)
    click.get_current_context().exit(status)
