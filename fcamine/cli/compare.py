"""The commands about several projects."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcamine.cli import options as with_
from fcamine.cli.output import Output

if TYPE_CHECKING:
    from fcamine.work import Work


@click.command()
@click.argument("old", type=with_.PATH)
@click.argument("new", type=with_.PATH)
@with_.mining
@with_.output("text", "json")
@with_.reading
@with_.work
def diff(
    old: Path, new: Path, options: dict[str, Any], out: Output, reading: dict[str, Any], work: Work
) -> None:
    """Show what changed in the design between two versions."""
    from msgspec.structs import asdict

    from fcamine.project.diff import diff as compare
    from fcamine.project.diff import hide_in_either
    from fcamine.render.diff import diff_text
    from fcamine.render.labels import Labels

    versions = [with_.opened([path], reading | {"hide": ()}, work) for path in (old, new)]
    before, after = hide_in_either(versions, reading["hide"])
    changes = compare(before, after, **options)
    if out.format == "text":
        scope = after.scope(**options)
        out.text(diff_text(changes, scope, out.shown(6), Labels(before), Labels(after)))
    else:
        fields = asdict(changes).items()
        out.json({key: out.first(v) if isinstance(v, tuple) else v for key, v in fields})


@click.command()
def survey() -> None:
    """Compare the structures of many projects."""
