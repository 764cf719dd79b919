"""The options that commands share. Each decorator hands its command one ready value.

Commands import what they need only when they run, so that `--help` stays instant.
"""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import fcamine.project
from fcamine import facts, runtime
from fcamine.cli.output import Output
from fcamine.cli.progress import ProgressBar
from fcamine.errors import InputError, UsageError

if TYPE_CHECKING:
    from fcamine.runtime.work import Work

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


class _Path(click.Path):
    """Whoever reads a path says what is wrong with it. An empty one would pass for `.`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        if value == "":
            self.fail("the path is empty", param, ctx)
        return Path(os.path.expanduser(value))  # noqa: PTH111 (never raises)


PATH = _Path()
POSITIVE = click.IntRange(min=1)
TABLES = ("text", "json", "csv", "tsv")

_ALL_FORMATS = (
    "json",
    "csv",
    "tsv",
    "dot",
    "mermaid",
    "graphml",
    "svg",
    "html",
    "cxt",
    "dat",
    "markdown",
)
_FORMAT_OF_SUFFIX = {"txt": "text", "gv": "dot", "mmd": "mermaid", "md": "markdown"}


def _bundle(name: str, build: Callable[..., object], **options: Decorator) -> Decorator:
    """Add `options` to a command, and pass it only what `build` makes of them, as `name`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**values: Any) -> None:
            built = build(**{key: values.pop(key) for key in options})
            command(**values, **{name: built})

        wrapped: Command = run
        for option in reversed(options.values()):
            wrapped = option(wrapped)
        return wrapped

    return decorate


def work_of(jobs: int | None, max_seconds: float | None, max_memory: float | None) -> Work:
    bar = ProgressBar.current()
    seconds = max_seconds or runtime.work.DEFAULT_WORK.max_seconds
    gigabytes = max_memory or runtime.work.DEFAULT_WORK.max_gigabytes
    return runtime.work.Work(jobs=jobs, max_seconds=seconds, max_gigabytes=gigabytes, progress=bar)


_LIMIT = click.FloatRange(min=0, min_open=True)
work = _bundle(
    "work",
    work_of,
    jobs=click.option(
        "-j", "--jobs", type=POSITIVE, metavar="N", help="Cores to use.  [default: all]"
    ),
    max_seconds=click.option(
        "--max-seconds", type=_LIMIT, metavar="S", help="Refuse longer work.  [default: 300]"
    ),
    max_memory=click.option(
        "--max-memory", type=_LIMIT, metavar="GB", help="Refuse larger work.  [default: 4]"
    ),
)

encoding = click.option(
    "--encoding", metavar="E", help="Encoding of the files.  [default: found for each]"
)

reading = _bundle(
    "reading",
    dict,
    tests=click.option("--tests", is_flag=True, help="Read tests and benchmarks too."),
    samples=click.option("--samples", is_flag=True, help="Read samples too."),
    exclude=click.option(
        "--exclude", multiple=True, metavar="GLOB", help="Leave out these files; repeatable."
    ),
    hide=click.option(
        "--hide", multiple=True, metavar="NAME", help="Remove this class first; repeatable."
    ),
    encoding=encoding,
    cache=click.option(
        "--no-cache",
        "cache",
        flag_value=False,
        default=True,
        help="Neither read nor write the cache.",
    ),
)

_CORNER = click.option(
    "--corner",
    "corners",
    multiple=True,
    metavar="NAME",
    help="Only sets that contain this class; repeatable.",
)
_ENUMS = click.option("--enums", is_flag=True, help="Let enums take part.")


def _relations_starting(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in ("structural", "all", *facts.model.MINED) if name.startswith(typed)]


def _mining(**options: Any) -> dict[str, Any]:
    """They are checked before the source is read, which may take a while."""
    fcamine.project.options.checked_scope(**options)
    return options


mining = _bundle(
    "options",
    _mining,
    order=click.option(
        "-n",
        "--order",
        default=3,
        metavar="N",
        show_default=True,
        help="Classes in a structure, 2 to 6.",
    ),
    relations=click.option(
        "--relations",
        multiple=True,
        default=["structural"],
        metavar="R",
        shell_complete=_relations_starting,
        show_default=True,
        help="structural, all, or a list such as has,calls.",
    ),
    corners=_CORNER,
    min_instances=click.option(
        "--min-instances", default=1, metavar="K", help="Only structures that occur so often."
    ),
    enums=_ENUMS,
)

structure_id = click.option(
    "--id", required=True, metavar="ID", help="As `mine`, `refine` or `idioms` print it."
)
around = _bundle("options", dict, corners=_CORNER, enums=_ENUMS)


def output(*formats: str, top: bool = True) -> Decorator:
    """`--format`, `-o` and `--top`, as `out`. The first format is the default."""

    def build(format: str | None, path: Path | None, top: int | None = None) -> Output:
        top = top and min(top, sys.maxsize)
        if path is None or path == Path("-"):
            return Output(format or formats[0], None, top)
        _check_target(path)
        suffix = path.suffix.lower().removeprefix(".")
        implied = _FORMAT_OF_SUFFIX.get(suffix, suffix)
        if not format and implied in _ALL_FORMATS and implied not in formats:
            raise UsageError(f"this command writes {', '.join(formats)}, but not {implied}")
        return Output(format or (implied if implied in formats else formats[0]), path, top)

    choice = click.Choice(formats, case_sensitive=False)
    options: dict[str, Decorator] = {
        "format": click.option(
            "--format", type=choice, help=f"[default: by the suffix of -o, else {formats[0]}]"
        ),
        "path": click.option(
            "-o", "--output", "path", type=PATH, metavar="FILE", help="Write to this file."
        ),
    }
    if top:
        options["top"] = click.option("--top", type=POSITIVE, metavar="K", help="Only the first K.")
    return _bundle("out", build, **options)


def _check_target(path: Path) -> None:
    """Refuse at once what would fail after the work, or would overwrite the input."""
    given = click.get_current_context().params
    inputs = [
        value
        for key, values in given.items()
        for value in (values if isinstance(values, tuple) else [values])
        if key != "path" and isinstance(value, Path)
    ]
    try:
        if path.suffix == ".java" or path.resolve() in [source.resolve() for source in inputs]:
            raise UsageError(f"-o {path} would overwrite input; choose another file")
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    except (OSError, RuntimeError) as error:  # RuntimeError is a loop of links
        raise InputError(f"cannot write {path}: {error}") from error
