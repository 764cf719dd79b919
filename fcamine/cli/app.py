"""The `fcamine` command: its list of commands, and how errors end it."""

import gc
import os
import sys
from typing import Any

import click
from click.shell_completion import get_completion_class

from fcamine.cli import classes, compare, contexts, explore, overview, report, structures
from fcamine.cli.progress import remark
from fcamine.errors import FcamineError, UsageError
from fcamine.version import __version__

_SECTIONS = {
    "Start here": [overview.overview, explore.explore, report.report],
    "Structures": [
        structures.mine,
        structures.show,
        structures.refine,
        structures.patterns,
        structures.find,
    ],
    "Classes": [classes.rank, classes.cluster, classes.similar, classes.facts, classes.coverage],
    "Several projects": [compare.diff, compare.survey],
    "Formal contexts": [contexts.context, contexts.concepts],
}


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`fcamine SRC` is short for `fcamine overview SRC`. A mistyped command is not a SRC."""
        if args and args[0] not in (*self.commands, "--version", *ctx.help_option_names):
            from difflib import get_close_matches

            if os.path.lexists(args[0]) or not get_close_matches(
                args[0], self.commands, cutoff=0.7
            ):
                args = ["overview", *args]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in (_SECTIONS | {"Set-up": [completion]}).items():
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:10}", c.get_short_help_str(66)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FcamineError as error:
            remark(f"Error: {error}", alarm=True)
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except MemoryError:
            remark("Error: out of memory; try a corner, a lower order or fewer files", alarm=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            remark("Interrupted.")
            ctx.exit(130)
        except BrokenPipeError:  # the reader, such as `head`, has all that it wants
            ctx.exit(0)


@click.group(
    cls=_Commands,
    commands=[command for commands in _SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="[COMMAND] SRC...",
)
@click.version_option(__version__, prog_name="fcamine", message="%(prog)s %(version)s")
def app() -> None:
    """Find your way into a Java code base, with no build, JVM or configuration.

    SRC is one or more folders, .java files or source archives, or a facts file. With no command,
    fcamine shows an overview and what to try next.
    """


@app.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that completes commands and options.

    In your shell's start-up file, put: eval "$(fcamine completion bash)"
    """
    script = get_completion_class(shell)
    assert script is not None
    click.echo(script(app, {}, "fcamine", "_FCAMINE_COMPLETE").source())


def main() -> None:
    gc.set_threshold(200_000)  # results are many small values without cycles
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
    try:
        app(prog_name="fcamine")
    finally:
        _drop_unwritten_output()
        gc.freeze()  # or Python would search all of them once more, on its way out


def _drop_unwritten_output() -> None:
    """After a closed pipe or a full disk, Python would try again at exit, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
