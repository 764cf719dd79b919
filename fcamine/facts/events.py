"""The frameworks that carry events. They are data, in `events.toml`."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct


class Framework(Struct, frozen=True, forbid_unknown_fields=True):
    publishers: frozenset[str]
    publish: frozenset[str]
    annotations: frozenset[str] = frozenset()
    parameters: frozenset[str] = frozenset()
    interfaces: frozenset[str] = frozenset()
    handler: str = ""


@cache
def frameworks() -> tuple[Framework, ...]:
    data = Path(__file__).with_suffix(".toml").read_bytes()
    return tuple(msgspec.toml.decode(data, type=dict[str, Framework]).values())


def spellings(names: frozenset[str]) -> frozenset[str]:
    """How the facts may write these types. What a `*` import brought has only its own name.

    >>> sorted(spellings(frozenset({"javax.x.Event"})))
    ['Event', 'jakarta.x.Event', 'javax.x.Event']
    """
    successors = (name.replace("javax.", "jakarta.") for name in names)
    return names.union(successors, (name.rpartition(".")[2] for name in names))
