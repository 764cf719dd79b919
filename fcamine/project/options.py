"""Turn options as people give them into the exact values that the analyses take."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from msgspec.structs import replace

from fcamine.errors import UsageError
from fcamine.facts.model import MINED, STRUCTURAL, Facts
from fcamine.facts.names import resolve
from fcamine.structures.model import Scope

Words = str | Iterable[str]
"""One string, or several."""

_GROUPS = {"structural": STRUCTURAL, "all": MINED}


class MiningOptions(TypedDict, total=False):
    """The keyword arguments of every call that mines."""

    order: int
    """How many classes a structure has, from 2 to 6. The default is 3."""
    relations: Words
    """`structural` (the default), `all`, or names of relations."""
    corners: Words
    """If any are given, only the sets of classes that contain one of them count."""
    min_instances: int
    """Keep the structures with at least so many instances. The default is 1."""
    enums: bool
    """Let enums take part."""


def as_tuple(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def checked_scope(**options: Unpack[MiningOptions]) -> Scope:
    """The scope that `options` describe, with its corners still as they were typed."""
    if unknown := options.keys() - MiningOptions.__annotations__.keys():
        raise TypeError(f"unknown mining option {min(unknown)!r}")
    typed = ",".join(as_tuple(options.get("relations", "structural"))).lower().replace(",", " ")
    chosen = {relation for word in typed.split() for relation in _GROUPS.get(word, (word,))}
    return Scope(
        order=options.get("order", 3),
        relations=(*(name for name in MINED if name in chosen), *sorted(chosen - set(MINED))),
        corners=as_tuple(options.get("corners", ())),
        min_instances=options.get("min_instances", 1),
        enums=options.get("enums", False),
    )


def scope_in(facts: Facts, **options: Unpack[MiningOptions]) -> Scope:
    """The scope that `options` describe, with qualified corners."""
    scope = checked_scope(**options)
    corners = sorted({resolve(facts, name) for name in scope.corners})
    return replace(scope, corners=tuple(corners))


def check_choice(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{option} must be one of {', '.join(choices)}, not {value!r}")
