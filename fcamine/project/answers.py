"""The answers that a project has given, in memory and in the cache."""

from collections.abc import Callable
from functools import cached_property
from hashlib import sha256
from threading import Lock
from typing import Any, TypeVar

import msgspec

from fcamine.facts.model import Facts
from fcamine.model.index import Model
from fcamine.runtime.cache import NO_CACHE, Cache
from fcamine.runtime.garbage import gc_paused

Value = TypeVar("Value")

_IN_MEMORY = 32
"""So many of the last answers need no decoding, and are kept even where there is no cache."""


class Answers:
    """All that has been worked out from one set of facts. Those never change, so none is stale.

    Attributes:
        recent: The last answers, by the `repr` of their keys.
    """

    def __init__(self, facts: Facts, cache: Cache = NO_CACHE) -> None:
        self.model, self.cache = Model(facts), cache
        self.recent: dict[str, Any] = {}
        self._lock = Lock()  # the explorer asks from several threads

    @gc_paused()
    def remembered(self, key: object, kind: type[Value], compute: Callable[[], Value]) -> Value:
        """The answer to the question `key`, whose `repr` must say all that the answer rests on."""
        name, stored = repr(key), self.cache.results
        value: Value | None = self.recent.get(name)
        if value is None and stored.folder:
            value = stored.get((self.digest, name), kind)
        if value is None:
            value = compute()
            if stored.folder:
                stored.put((self.digest, name), value)
        if not stored.is_too_long(value):
            self._keep(name, value)
        return value

    def _keep(self, name: str, value: object) -> None:
        with self._lock:
            self.recent.pop(name, None)
            self.recent[name] = value
            if len(self.recent) > _IN_MEMORY:
                del self.recent[next(iter(self.recent))]

    @cached_property
    def digest(self) -> bytes:
        facts = self.model.facts
        members = None if facts.members is None else dict(facts.members.packed)
        whole = (
            list(facts.types.values()),
            facts.relations,
            members,
            facts.version,
            facts.descriptors,
        )
        return sha256(msgspec.msgpack.encode(whole)).digest()
