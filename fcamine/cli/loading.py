"""Load the project that a command works on, and say how much of its source was used."""

from __future__ import annotations

import functools
import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import fcamine.project
from fcamine import documents, render
from fcamine.cli import options as with_
from fcamine.cli.progress import remark
from fcamine.runtime.garbage import gc_paused

if TYPE_CHECKING:
    from fcamine.documents.labels import Labels
    from fcamine.project.facade import Project
    from fcamine.runtime.work import Work


@contextmanager
def gc_frozen() -> Iterator[None]:
    """For work whose results stay until the process ends, so that the collector can skip them."""
    with gc_paused():
        yield
        gc.freeze()


def labels_of(project: Project) -> Labels:
    return documents.labels.Labels(project.facts)


def tell_coverage(project: Project) -> None:
    if coverage := project.facts.coverage:
        line = documents.coverage.coverage_line(coverage)
        if coverage.partial or coverage.skipped:
            commands = render.commands.Commands(project.source, project.work)
            line += f"; `{commands.spell(documents.questions.ask('coverage'))}` lists them"
        remark(line)


def with_project(command: with_.Command, *, quiet: bool = False) -> with_.Command:
    """SRC and the options for reading it, as `project`."""

    @click.argument("src", nargs=-1, required=True, type=with_.PATH)
    @with_.reading
    @with_.work
    @functools.wraps(command)
    def run(src: Sequence[Path], reading: dict[str, Any], work: Work, **values: Any) -> None:
        with gc_frozen():
            project = fcamine.project.loading.load(src, **reading, work=work)
        if not quiet:
            tell_coverage(project)
        command(project, **values)

    return run
