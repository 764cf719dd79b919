"""The `explore` command."""

import click


@click.command()
def explore() -> None:
    """Explore step by step in a full-screen terminal application."""
