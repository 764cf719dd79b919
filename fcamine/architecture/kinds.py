"""The kinds of entry points. The frameworks' marks are data, in `entry_points.toml`."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class EntryKind(Struct, frozen=True, forbid_unknown_fields=True):
    """The data's first lines say what each value is for."""

    title: str
    annotations: frozenset[str] = frozenset()
    supertypes: frozenset[str] = frozenset()
    returns: frozenset[str] = frozenset()
    starters: frozenset[str] = frozenset()
    callbacks: frozenset[str] = frozenset()
    exposes: bool = False
    leading: tuple[str, ...] = ()
    tool_words: tuple[str, ...] = ()


@cache
def kinds() -> dict[str, EntryKind]:
    data = files(__package__).joinpath("entry_points.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[str, EntryKind])
