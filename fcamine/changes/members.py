"""The methods, fields and annotations that came, went or changed in the types that were kept."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from fcamine.changes.model import MemberChange
from fcamine.changes.versions import Versions
from fcamine.facts.detail import Detail
from fcamine.facts.members import INITIALIZER, Field, Members, Method
from fcamine.facts.model import Type
from fcamine.facts.names import simple_name
from fcamine.model.index import Model

_CONTRACT = ("public", "protected", "private", "static", "abstract", "final")
"""The modifiers that matter to other classes."""
_REMARKS = ("Override", "SafeVarargs", "SuppressWarnings", "SuppressFBWarnings")
"""These only speak to a compiler or a linter."""
_ORDER = ("removed", "changed", "added")


class _Declaration(NamedTuple):
    """A field, a method, or the heading of a type, which has no name."""

    name: str
    parameters: tuple[str, ...] | None
    type: str
    modifiers: tuple[str, ...]
    annotations: Mapping[str, list[str]]
    """The hashes of each one's arguments. An annotation may be repeated."""
    line: int

    @property
    def is_exposed(self) -> bool:
        return "public" in self.modifiers or "protected" in self.modifiers

    @property
    def signature(self) -> str:
        return self.name if self.parameters is None else f"{self.name}({','.join(self.parameters)})"

    def __str__(self) -> str:
        return " ".join(filter(None, (*self.modifiers, self.type, self.signature)))


Pair = tuple[_Declaration | None, _Declaration | None]


def member_changes(versions: Versions) -> tuple[MemberChange, ...]:
    """What went comes first, since that is what breaks other code."""
    changes = [
        change
        for was, now, before, after in versions.edited
        if now.name not in versions.doubtful and not (now.generated and was.generated)
        for change in _TypeComparison(versions, was, now).changes(before, after)
    ]
    return tuple(sorted(changes, key=lambda c: (_ORDER.index(c.change), c.file, c.line, c.name)))


class _TypeComparison:
    def __init__(self, versions: Versions, was: Type, now: Type) -> None:
        self.versions, self.was, self.now = versions, was, now

    def changes(self, before: Members, after: Members) -> Iterator[MemberChange]:
        if _is_private(self.versions.old, self.was) and _is_private(self.versions.new, self.now):
            return
        old, new = self._declarations(self.was, before), self._declarations(self.now, after)
        for name in {**old, **new}:
            for pair in self._paired(old.get(name, []), new.get(name, [])):
                if change := self._change(*pair):
                    yield change

    def _declarations(self, type_: Type, members: Members) -> dict[object, list[_Declaration]]:
        """The overloads of a method are together, and apart from a field of their name."""

        def declared(
            name: str, parameters: tuple[str, ...] | None, of: str, own: Members | Method | Field
        ) -> _Declaration:
            line = type_.line if isinstance(own, Members) else own.line
            modifiers = tuple(word for word in _CONTRACT if word in own.modifiers.split())
            return _Declaration(name, parameters, of, modifiers, self._annotations(own), line)

        def constant(name: str) -> _Declaration:
            return _Declaration(name, None, type_.name, ("public",), {}, type_.line)

        found = defaultdict[object, list[_Declaration]](list)
        for each in (
            declared("", None, "", members),
            *map(constant, members.constants),
            *(declared(field.name, None, field.type, field) for field in members.fields),
            *(declared(m.name, m.parameters, m.returns, m) for m in members.methods),
        ):
            if each.name != INITIALIZER:
                found[each.name, each.parameters is None].append(each)
        return found

    def _annotations(self, own: Members | Method | Field) -> dict[str, list[str]]:
        """As far as both versions know them."""
        found = defaultdict(list)
        names = own.annotations if self.versions.detail >= Detail.ANNOTATIONS else ()
        hashes = own.annotation_hashes if self.versions.detail >= Detail.ROUTES else ()
        for name, arguments in zip_longest(names, hashes, fillvalue=""):
            if simple_name(name) not in _REMARKS:
                found[name].append(arguments)
        return found

    def _paired(self, old: Sequence[_Declaration], new: Sequence[_Declaration]) -> Iterator[Pair]:
        """By their parameters. If one overload went and one came, that one has changed."""
        came, went = list(new), []
        for was in old:
            same = (now for now in came if self._are_same(was.parameters, now.parameters))
            if now := next(same, None):
                came.remove(now)
                yield was, now
            else:
                went.append(was)
        if len(went) == len(came) == 1:
            yield went[0], came[0]
        else:
            yield from ((was, None) for was in went)
            yield from ((None, now) for now in came)

    def _change(self, was: _Declaration | None, now: _Declaration | None) -> MemberChange | None:
        if was and now and (was.is_exposed == now.is_exposed or not now.name):
            return self._alteration(was, now)
        if was and was.is_exposed:
            return MemberChange(_written(self.was, was), "removed", self.was.file, was.line)
        if now and now.is_exposed:
            return MemberChange(_written(self.now, now), "added", self.now.file, now.line)
        return None

    def _alteration(self, was: _Declaration, now: _Declaration) -> MemberChange | None:
        """Frameworks read the annotations of private fields too, so those count."""
        if now.name and now.parameters is not None and "private" in now.modifiers:
            return None
        is_redeclared = (was.is_exposed or now.is_exposed) and not self._is_declared_alike(was, now)
        old = {self.versions.now(name): hashes for name, hashes in was.annotations.items()}
        new = now.annotations
        kept = {name: own for name in new for own in old if _is_same_type(own, name)}
        added = tuple(name for name in new if name not in kept)
        removed = tuple(name for name in old if name not in kept.values())
        changed = tuple(name for name, own in kept.items() if sorted(old[own]) != sorted(new[name]))
        if not (is_redeclared or added or removed or changed):
            return None
        declarations = (str(was), str(now)) if is_redeclared else ("", "")
        place = self.now.file, now.line
        name = _written(self.now, now)
        return MemberChange(name, "changed", *place, *declarations, added, removed, changed)

    def _is_declared_alike(self, was: _Declaration, now: _Declaration) -> bool:
        if not now.name and self.was.kind != self.now.kind:  # its modifiers follow from that
            return True
        old, new = ((each.type, *(each.parameters or ())) for each in (was, now))
        return was.modifiers == now.modifiers and self._are_same(old, new)

    def _are_same(self, old: Sequence[str] | None, new: Sequence[str] | None) -> bool:
        """Whether two lists of types are the same, but for types that have moved."""
        if old == new or old is None or new is None:
            return old == new
        moved = (_with_element(name, self.versions.now) for name in old)
        return len(old) == len(new) and all(map(_is_same_type, moved, new))


def _is_same_type(first: str, second: str) -> bool:
    """Under a `*` import, a library's type is known only by its own name.

    >>> _is_same_type("jakarta.persistence.Id", "Id"), _is_same_type("java.sql.Date", "a.Date")
    (True, False)
    """
    return f".{first}".endswith(f".{second}") or second.endswith(f".{first}")


def _with_element(type_: str, rename: Callable[[str], str]) -> str:
    element, bracket, rest = type_.partition("[")
    return rename(element) + bracket + rest


def _is_private(model: Model, type_: Type) -> bool:
    name: str | None = type_.name
    while name and "private" not in model.members[name].modifiers:
        name = model.outers.get(name)
    return name is not None


def _written(type_: Type, declaration: _Declaration) -> str:
    return f"{type_.name}#{declaration.signature}" if declaration.name else type_.name
