"""What a project was read from."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from fcamine.sources.git import Revision


class Source(Struct, frozen=True):
    """What a project was read from, and how: the arguments of `load`.

    >>> import fcamine
    >>> source = fcamine.load("docs/shop", hide="Main").source
    >>> source.tests, source.hidden
    (False, ('shop.Main',))
    """

    paths: tuple[Path, ...] = ()
    tests: bool = False
    exclude: tuple[str, ...] = ()
    encoding: str | None = None
    hidden: tuple[str, ...] = ()
    """The classes that were removed from the facts."""
    samples: bool = False
    revision: Revision | None = None
    """The git revision at which its one path was read, if not as it is on disk."""
    copies: tuple[str, ...] = ()
    """The folders of older versions that were read too, because a comparison needs them."""
