"""The `diff` command."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import fcamine.project
from fcamine import documents, render
from fcamine.cli import options as with_
from fcamine.cli.loading import gc_frozen, labels_of
from fcamine.cli.output import CHECK_FAILED, Output
from fcamine.cli.progress import remark
from fcamine.errors import InputError

if TYPE_CHECKING:
    from fcamine.changes.model import Diff
    from fcamine.runtime.work import Work

_CHECKS = ("cycles", "conventions")
_NESTED_LISTS = ("dependencies", "types", "relations")


def _checks(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
    choice = click.Choice(_CHECKS, case_sensitive=False)
    words = [word for value in values for word in value.replace(",", " ").split() or [""]]
    return list(dict.fromkeys(choice.convert(word, param, ctx) for word in words))


class _Version(click.Path):
    """Kept as it is spelt, since `./main` is a path while `main` may be a branch."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        with_.PATH.convert(value, param, ctx)  # for its errors
        return os.path.expanduser(str(value))  # noqa: PTH111


@click.command()
@click.argument("old", type=_Version())
@click.argument("new", type=_Version(), required=False)
@click.option(
    "--fail-on",
    "checks",
    multiple=True,
    metavar="CHECKS",
    callback=_checks,
    help="Exit with status 3 for new cycles, broken conventions, or both: cycles,conventions.",
)
@with_.mining
@with_.output("text", "markdown", "json")
@with_.reading
@with_.work
def diff(
    old: str,
    new: str | None,
    checks: list[str],
    options: dict[str, Any],
    out: Output,
    reading: dict[str, Any],
    work: Work,
) -> None:
    """Show what changed in the design between two versions.

    OLD and NEW are each a path or a revision of the git repository in the current folder, as in
    `fcamine diff HEAD~1 HEAD`, or `fcamine diff main .` for the files as they are. OLD alone
    is a range: `fcamine diff main...HEAD` shows what has changed since the branch left `main`.
    """
    with gc_frozen():
        before, after = fcamine.project.versions.load_versions(old, new, **reading, work=work)
    names = [old, new] if new else [str(side.source.revision) for side in (before, after)]
    if after.facts.coverage:
        remark(f"{names[1]}: {documents.coverage.coverage_line(after.facts.coverage)}")
    changes = fcamine.project.diff.diff(before, after, brief=out.format != "json", **options)
    if out.format == "json":
        nested = {name: out.fields(getattr(changes, name)) for name in _NESTED_LISTS}
        out.json(out.fields(changes) | nested)
    else:
        labels = labels_of(before), labels_of(after)
        top = out.shown(documents.diff.ROWS_SHOWN)
        review = partial(documents.diff.diff_document, changes, names, *labels, top)
        if out.format == "text":
            out.document(review())
        else:
            out.lines(render.markdown.as_comment(review, top))
    _check(changes, checks)


def _check(changes: Diff, checks: list[str]) -> None:
    """A check that could not be made does not pass."""
    if failed := [check for check in checks if getattr(changes, check)]:
        remark(documents.diff.failure_line(changes, failed), alarm=True)
        click.get_current_context().exit(CHECK_FAILED)
    for omission in changes.left_out:
        if omission.part in checks:
            raise InputError(f"the check of {omission.part} was not made: {omission.reason}")
