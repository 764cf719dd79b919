"""The `fcamine` command: its list of commands, and how errors end it."""

import os
from difflib import get_close_matches
from typing import Any

import click
from click.shell_completion import CompletionItem, get_completion_class

from fcamine.cli import (
    clusters,
    contexts,
    diff,
    explain,
    explore,
    facts,
    idioms,
    overview,
    patterns,
    rankings,
    recipes,
    report,
    serve,
    structures,
    surveys,
    traces,
)
from fcamine.cli.progress import remark
from fcamine.errors import FcamineError, UsageError
from fcamine.render.shell import error_text
from fcamine.runtime.version import __version__

_SECTIONS = {
    "Start here": [
        overview.overview,
        explain.explain,
        idioms.idioms,
        traces.trace,
        recipes.recipe,
        explore.explore,
        report.report,
        serve.mcp,
    ],
    "Structures and patterns": [
        structures.mine,
        structures.show,
        structures.refine,
        patterns.patterns,
        patterns.find,
    ],
    "Classes": [rankings.rank, clusters.cluster, clusters.similar, facts.facts, facts.coverage],
    "Several versions or projects": [diff.diff, surveys.survey],
    "Formal contexts": [contexts.context, contexts.concepts],
}


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"] and not os.path.lexists("help"):
            args = [*args[1:], "--help"]
        if args and args[0] not in (*self.commands, "--version", *ctx.help_option_names):
            args = self._command_first(args)
        return super().parse_args(ctx, args)

    def _command_first(self, args: list[str]) -> list[str]:
        """Move a late command to the front. With none, `fcamine SRC` is `fcamine overview SRC`."""
        params = (param for command in self.commands.values() for param in command.params)
        options = (param for param in params if isinstance(param, click.Option))
        take_values = {name for option in options if not option.is_flag for name in option.opts}
        for at, word in enumerate(args[1:], start=1):
            is_value = args[at - 1] in take_values
            if word in self.commands and not is_value and not os.path.lexists(word):
                return [word, *args[:at], *args[at + 1 :]]
        is_typo = get_close_matches(args[0], self.commands, cutoff=0.7)
        return args if is_typo and not os.path.lexists(args[0]) else ["overview", *args]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in (_SECTIONS | {"Set-up": [completion]}).items():
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:10}", c.get_short_help_str(66)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FcamineError as error:
            remark(f"Error: {error_text(error)}", alarm=True)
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
