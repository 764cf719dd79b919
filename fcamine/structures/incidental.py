"""Tell the relations that make up a design from those that any class might have.

A relation is *incidental* if it comes only from static fields, if a tool wrote the class that has
it, or if it leads to a shared helper, such as a clock, an id or the base class of all entities.
Mining counts all relations. Only what is shown first depends on this.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from fcamine.facts.model import BEHAVIOURAL, Fact, Facts
from fcamine.facts.names import simple_name
from fcamine.model.relations import Relations

_FIELDS = ("has", "aggregates")
_HELPER_PACKAGES = 6
"""A class is a helper if classes of so many other packages hold it, call it, or specialize it."""
_VALUE_HOLDERS = 12
"""So is a plain value that so many hold: one without subtypes, which holds one class at most."""


def without_incidental(facts: Facts, relations: Collection[str], corners: Sequence[str]) -> Facts:
    """The facts of these relations that are not incidental. A corner is never a helper."""
    named = Relations(facts).named
    fields, bases = named(*_FIELDS), named("specializes")
    holding = {(fact.source, fact.target) for fact in fields if not fact.static}
    specializing = {(fact.source, fact.target) for fact in bases}
    helpers = dict.fromkeys(_FIELDS, _widespread(facts, fields) | _values(fields, bases))
    helpers["specializes"] = _widespread(facts, bases)
    if not set(relations).isdisjoint(BEHAVIOURAL):
        called = _widespread(facts, named("calls")) | helpers["has"]
        helpers |= dict.fromkeys(BEHAVIOURAL, called)
    generated = {name for name, type_ in facts.types.items() if type_.generated} - set(corners)

    def is_essential(fact: Fact) -> bool:
        """A relation to a helper counts if the helper holds the class, or the class wraps it."""
        pair = source, target = fact.source, fact.target
        if fact.static or source in generated:
            return False
        if target not in helpers[fact.relation] or target in corners or pair[::-1] in holding:
            return True
        if fact.relation != "specializes":
            return pair in specializing
        return pair in holding or facts.types[source].package == facts.types[target].package

    return Facts(facts.types, tuple(filter(is_essential, named(*sorted(relations)))))


def _widespread(facts: Facts, found: Sequence[Fact]) -> set[str]:
    users = {(fact.target, facts.types[fact.source].package) for fact in found}
    others = Counter(name for name, package in users if package != facts.types[name].package)
    return {name for name, packages in others.items() if packages >= _HELPER_PACKAGES}


def _values(fields: Sequence[Fact], bases: Sequence[Fact]) -> set[str]:
    """The plain values and the exceptions that are held."""
    parts = Counter(fact.source for fact in fields if fact.source != fact.target)
    extended = {fact.target for fact in bases}
    return {
        name
        for name, holders in Counter(fact.target for fact in fields).items()
        if (holders >= _VALUE_HOLDERS and parts[name] <= 1 and name not in extended)
        or simple_name(name).endswith("Exception")
    }
