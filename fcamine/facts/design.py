"""The design is all that the facts say apart from their line numbers.

Most edits leave it as it was, and only shift some lines. Two versions have the same design if
renumbering the lines of each file, in their order, turns the facts of one into those of the other.
Hashing all facts without their lines would take a tenth of an extraction. So a design is named by
the digest of the first version that had it, and each later one is compared where it differs.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from hashlib import sha256
from itertools import pairwise
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from fcamine.facts.model import Facts

Value = TypeVar("Value")

Shifts = dict[str, dict[int, int]]
"""For each file in which a line has moved, the new number of every line that the facts hold."""


class Design(Struct, frozen=True):
    digest: bytes
    """That of the facts of its first version."""
    shifts: Shifts = {}
    """Since that version."""

    @property
    def with_lines(self) -> bytes:
        """A digest of the facts as they are now."""
        return _digest(self) if self.shifts else self.digest

    def without(self, hidden: Collection[str]) -> "Design":
        return Design(_digest((self.digest, sorted(hidden))), self.shifts) if hidden else self

    def at_present_lines(self, value: Value) -> Value:
        """A value of the first version, with each `line` beside a `file` where it is now."""
        return cast(Value, _shifted(value, self.shifts)) if self.shifts else value

    def at_first_lines(self, value: Value) -> Value:
        back = {file: {b: a for a, b in lines.items()} for file, lines in self.shifts.items()}
        return Design(self.digest, back).at_present_lines(value)


def design_of(facts: Facts) -> Design:
    """Take some facts for the first version of their design."""
    packed = facts.members.packed if facts.members else {}
    whole = *_outline(facts), list(facts.types.values()), facts.relations, list(packed)
    digest = sha256(msgspec.msgpack.encode(whole))
    for members in packed.values():
        digest.update(members)
    return Design(digest.digest())


def design_after(design: Design, old: Facts, new: Facts) -> Design:
    """The design of the `new` facts, given that of the `old` ones."""
    try:
        latest = _shifts(old, new)
    except _Differs:
        return design_of(new)
    shifts = dict(design.shifts)
    for file, lines in latest.items():
        earlier = shifts.pop(file, None)
        since_first = {first: lines[line] for first, line in earlier.items()} if earlier else lines
        if any(first != line for first, line in since_first.items()):
            shifts[file] = since_first
    return Design(design.digest, shifts)


class _Differs(Exception):
    """More than lines have changed."""


def _shifts(old: Facts, new: Facts) -> Shifts:
    if old.members is None or new.members is None or _outline(old) != _outline(new):
        raise _Differs
    types, before, after = old.types, old.members, new.members
    files = {
        type_.file
        for name, type_ in types.items()
        if type_ != new.types[name] or before.packed[name] != after.packed[name]
    }
    relations = old.relations, new.relations
    files.update(types[a.source].file for a, b in zip(*relations, strict=True) if a != b)
    touched = {name: type_.file for name, type_ in types.items() if type_.file in files}
    pairs: dict[str, set[tuple[int, int]]] = defaultdict(lambda: {(0, 0)})  # 0 is no line
    for name, file in touched.items():
        pairs[file].update(_line_pairs(types[name], new.types[name]))
        pairs[file].update(_line_pairs(before.unpack(name), after.unpack(name)))
    for fact, later in zip(*relations, strict=True) if touched else ():
        if fact.source in touched:
            pairs[touched[fact.source]].update(_line_pairs(fact, later))
    ordered = {file: sorted(lines) for file, lines in pairs.items()}
    for lines in ordered.values():
        if not all(a < c and b < d for (a, b), (c, d) in pairwise(lines)):
            raise _Differs  # lines were joined, split or swapped
    return {file: dict(lines) for file, lines in ordered.items()}


def _outline(facts: Facts) -> tuple[object, ...]:
    return list(facts.types), len(facts.relations), facts.version, facts.descriptors


def _line_pairs(old: Any, new: Any) -> Iterator[tuple[int, int]]:
    """The lines in the same fields of two values. Raises _Differs if anything else is unequal."""
    if isinstance(old, Struct):
        for field, a, b in zip(old.__struct_fields__, astuple(old), astuple(new), strict=True):
            if field == "line":
                yield a, b
            elif field == "other_lines" and len(a) == len(b):
                yield from zip(a, b, strict=True)
            elif isinstance(a, tuple):
                yield from _line_pairs(a, b)
            elif a != b:
                raise _Differs
    elif isinstance(old, tuple) and len(old) == len(new):
        for a, b in zip(old, new, strict=True):
            yield from _line_pairs(a, b)
    elif old != new:
        raise _Differs


def _shifted(value: object, shifts: Mapping[str, Mapping[int, int]]) -> object:
    if isinstance(value, tuple):
        return tuple([_shifted(each, shifts) for each in value])
    if not isinstance(value, Struct):
        return value
    fields = {name: _shifted(getattr(value, name), shifts) for name in value.__struct_fields__}
    if lines := shifts.get(cast(str, fields.get("file"))):
        fields["line"] = lines[cast(int, fields["line"])]
    return type(value)(**fields)


def _digest(value: object) -> bytes:
    return sha256(msgspec.msgpack.encode(value)).digest()
