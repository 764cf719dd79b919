"""The `mcp` command."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fcamine.cli import options as with_
from fcamine.errors import InputError

if TYPE_CHECKING:
    from fcamine.runtime.work import Work


@click.command()
@click.argument("src", nargs=-1, required=True, type=with_.PATH)
@with_.reading
@with_.work
def mcp(src: Sequence[Path], reading: dict[str, Any], work: Work) -> None:
    """Serve editors and coding agents over standard input and output."""
    if not find_spec("mcp"):
        raise InputError("the server needs an extra; install it with: pip install 'fcamine[mcp]'")
    for path in src:
        if not path.exists():
            raise InputError(f"{path} does not exist")
    import asyncio

    from fcamine.project.loading import load
    from fcamine.server.protocol import serve
    from fcamine.server.session import Session

    session = Session(lambda own: load(src, **reading, work=own), work)
    try:
        asyncio.run(serve(session, ", ".join(str(path.absolute()) for path in src)))
    finally:
        session.close()
    os._exit(0)  # no one waits for an answer any more, and compiled code must not outlive Python
