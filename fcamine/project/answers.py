"""The answers that a project has given, in memory and in the cache."""

from __future__ import annotations

import gc
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from hashlib import sha256
from threading import Lock
from typing import Any, NamedTuple, TypeVar

import msgspec

from fcamine import runtime
from fcamine.facts.design import Design, design_of
from fcamine.facts.model import Facts
from fcamine.model.index import Model
from fcamine.runtime.cache import NO_CACHE, Cache
from fcamine.runtime.garbage import gc_paused, skip_young_collections

Value = TypeVar("Value")

_IN_MEMORY = 32
"""So many of the last answers on each basis need no decoding, and are kept even with no cache."""


class Basis(Enum):
    """How much of the facts an answer rests on. It outlives any edit that changes only the rest."""

    NAMES = auto()
    """The names, packages and components of the types."""
    DESIGN = auto()
    """All but line numbers, of which it holds none. It may rest on their order within a file."""
    PLACES = auto()
    """The same, but it holds lines of the facts, each beside its `file`. They move with an edit."""
    FACTS = auto()


class Known(NamedTuple):
    basis: Basis
    value: Any


class Incomplete(Exception):
    """Carries an answer past the cache, because a limit has cut it short."""

    def __init__(self, value: object) -> None:
        self.value = value


class Answers:
    """All that has been worked out from one set of facts. Those never change, so none is stale.

    Attributes:
        recent: The last answers, by the `repr` of their keys.
        incomplete: Those that were cut short, by that and the limits.
    """

    def __init__(self, facts: Facts, cache: Cache = NO_CACHE, design: Design | None = None) -> None:
        self.model, self.cache, self._design = Model(facts), cache, design
        self.recent: dict[str, Known] = {}
        self.incomplete: dict[tuple[str, float, float], Any] = {}
        self._lock = Lock()  # the explorer asks from several threads
        self._placed: dict[str, Any] = {}
        self._has_garbage = False

    @cached_property
    def design(self) -> Design:
        return self._design or design_of(self.model.facts)

    def without(self, facts: Facts, hidden: list[str]) -> Answers:
        return Answers(facts, self.cache, self._design and self._design.without(hidden))

    def after_edit(self, facts: Facts, design: Design | None) -> Answers:
        """Those for a later version, which take over all that still holds."""
        self._free_garbage()
        later = Answers(facts, self.cache, design)
        later._has_garbage = True
        holding = [basis for basis in Basis if later._digest(basis) == self._digest(basis)]
        if facts.members and self.model.facts.members:
            facts.members.take_unpacked(self.model.facts.members)
        with self._lock:
            later.recent = {name: k for name, k in self.recent.items() if k.basis in holding}
        return later

    def free_indexes(self) -> None:
        """Make room. They are built again if they are needed."""
        self.model, self._has_garbage = Model(self.model.facts), True
        self._free_garbage()

    @gc_paused()
    def remembered(
        self, key: object, kind: type[Value], compute: Callable[[], Value], basis: Basis
    ) -> Value:
        """The answer to the question `key`, whose `repr` must say all else that it rests on."""
        is_first_after_edit, name = self._has_garbage, repr(key)
        self._free_garbage()
        if basis is Basis.PLACES and self._design and self._design.shifts:
            value = self._placed_now(name, kind, compute, self._design)
        else:
            value = self._remembered(name, kind, compute, basis)
        if is_first_after_edit:
            skip_young_collections()  # the next edit collects all
        return value

    def revised(
        self, key: object, kind: type[Value], revise: Callable[[Value], Value], basis: Basis
    ) -> Value:
        """The last answer to a question, or an empty one, as `revise` brings it up to date."""
        name = repr(key)
        known = self.recent.get(name)
        last = known.value if known else self.cache.results.get((self._digest(basis), name), kind)
        value = revise(kind() if last is None else last)
        if value != last:
            self.cache.results.put((self._digest(basis), name), value)
        self._keep(name, Known(basis, value))
        return value

    def _placed_now(
        self, name: str, kind: type[Value], compute: Callable[[], Value], design: Design
    ) -> Value:
        """It is kept with the lines of the design's first version."""
        first = self._remembered(name, kind, lambda: design.at_first_lines(compute()), Basis.PLACES)
        value: Value = self._placed.get(name) or design.at_present_lines(first)
        self._placed = {
            key: each for key, each in self._placed.copy().items() if key in self.recent
        }
        self._placed[name] = value
        return value

    def _remembered(
        self, name: str, kind: type[Value], compute: Callable[[], Value], basis: Basis
    ) -> Value:
        stored, known = self.cache.results, self.recent.get(name)
        value: Value | None = known.value if known else None
        if value is None and stored.folder:
            value = stored.get((self._digest(basis), name), kind)
        if value is None:
            value = compute()
            if stored.folder:
                stored.put((self._digest(basis), name), value)
        if not stored.is_too_long(value):
            self._keep(name, Known(basis, value))
        return value

    def _free_garbage(self) -> None:
        """An earlier version's indexes hold cycles, which Python would keep through many edits.

        At the first question, the caller has let go of them and their successors are not yet built.
        """
        if self._has_garbage:
            self._has_garbage = False
            gc.collect()
            runtime.heap.release_freed_memory()

    def _keep(self, name: str, known: Known) -> None:
        with self._lock:
            self.recent.pop(name, None)
            self.recent[name] = known
            alike = [name for name, each in self.recent.items() if each.basis is known.basis]
            if len(alike) > _IN_MEMORY:
                del self.recent[alike[0]]

    def _digest(self, basis: Basis) -> bytes:
        if basis is Basis.NAMES:
            return self._names_digest
        return self.design.with_lines if basis is Basis.FACTS else self.design.digest

    @cached_property
    def _names_digest(self) -> bytes:
        names = [(each.name, each.package, each.component) for each in self.model.types.values()]
        return sha256(msgspec.msgpack.encode(names)).digest()
