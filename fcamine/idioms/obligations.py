"""What a new subtype of a type must write, or what its subtypes usually do write."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from fcamine.facts.names import simple_name
from fcamine.families.traits import Trait
from fcamine.model.index import Model
from fcamine.model.stereotypes import OF_ANY_OBJECT
from fcamine.model.things import ProjectMethod

_LONG = 3
"""Statements. A method that only returns a name or a flag says less than one that does work."""


class Obligation(NamedTuple):
    methods: tuple[str, ...]
    """Their names, those with most work in them first."""
    members: int
    """How many members it is true of."""
    base: str | None = None
    """The abstract class that those extend, and which leaves them these methods."""
    is_required: bool = True
    """Whether the methods are abstract."""


def is_extension_point(model: Model, trait: Trait, members: Sequence[str]) -> bool:
    """Whether a trait is a supertype that asks something of its subtypes, and is not Java's own."""
    name = trait.value
    if trait.kind != "supertype" or (name not in model.types and name.startswith("java.")):
        return False
    if _unimplemented(model, name):
        return True
    return 2 * _most_overridden(model, members, name).members > len(members)


def adds_obligation(model: Model, supertype: str) -> bool:
    """Whether a type asks for a method that its own supertypes do not."""
    methods = model.members[supertype].methods if supertype in model.types else ()
    return any("abstract" in method.modifiers and not method.overrides for method in methods)


def skeleton_of(model: Model, name: str) -> str | None:
    """The interface that an abstract class such as `BaseExecutor` helps to implement."""
    if name not in model.types or not model.is_abstract(name):
        return None
    own = simple_name(name)
    stems = own.removeprefix("Abstract"), own.removeprefix("Base"), own.removesuffix("Base")
    above = (up for up in model.hierarchy.supertypes[name] if up in model.types)
    return next((up for up in above if simple_name(up) in stems), None)


def obligation(model: Model, supertype: str, members: Sequence[str]) -> Obligation:
    """What the members of an extension point write, given the base class that most extend."""
    ancestors = model.hierarchy.ancestors
    below = Counter(up for name in members for up in ancestors(name) if supertype in ancestors(up))
    bases = [up for up, n in below.items() if 2 * n > len(members) and model.is_abstract(up)]
    bases = [up for up in bases if model.types[up].kind == "class"]
    base = min(bases, key=lambda up: (len(_unimplemented(model, up)), -below[up], up), default=None)
    if base and (left := _unimplemented(model, base)):
        return Obligation(_most_work_first(model, left, members), below[base], base)
    required = _unimplemented(model, supertype)
    usual = _most_overridden(model, members, supertype)
    if 2 * usual.members < (other := _most_overridden(model, members, None)).members:
        usual = other  # most members extend it through subtypes that ask for something else
    if usual.methods and (base or not required):
        return usual
    return Obligation(_most_work_first(model, required, members), len(members))


def _most_work_first(model: Model, methods: set[str], members: Sequence[str]) -> tuple[str, ...]:
    work = Counter[str]()
    for member in members:
        for method in model.members[member].methods:
            if method.name in methods:
                work[method.name] += 1 + min(method.statements, _LONG)
    return tuple(sorted(methods, key=lambda name: (-work[name], name)))


def _most_overridden(model: Model, members: Sequence[str], supertype: str | None) -> Obligation:
    """The method that most of these override, of that type or, if none is given, of any."""
    above = {supertype, *model.hierarchy.ancestors(supertype)} if supertype else None

    def overridden(name: str) -> list[str]:
        methods = (m for m in model.members[name].methods if m.overrides)
        own = {m.name for m in methods if above is None or not above.isdisjoint(m.overrides)}
        return sorted(own - OF_ANY_OBJECT)

    best = Counter(chain.from_iterable(map(overridden, members))).most_common(1)
    return Obligation(tuple(name for name, _ in best), sum(n for _, n in best), is_required=False)


def _unimplemented(model: Model, supertype: str) -> set[str]:
    if supertype not in model.types or not model.is_abstract(supertype):
        return set()
    line = (
        name for name in (supertype, *model.hierarchy.ancestors(supertype)) if name in model.types
    )
    methods = [method for name in line for method in model.lookup.methods_of[name]]
    abstract = [
        m for m in methods if "abstract" in m.facts.modifiers and m.name not in OF_ANY_OBJECT
    ]
    written = defaultdict(list)
    for method in methods if abstract else ():
        if "abstract" not in method.facts.modifiers:
            written[method.name].append(method)
    return {m.name for m in abstract if not any(_implements(model, w, m) for w in written[m.name])}


def _implements(model: Model, method: ProjectMethod, abstract: ProjectMethod) -> bool:
    """A superclass's method also implements that of an interface which only a subclass names."""
    if method in model.lookup.overridden[abstract]:
        return False
    is_alike = method.facts.parameters == abstract.facts.parameters
    return is_alike or abstract in model.lookup.overridden[method]
