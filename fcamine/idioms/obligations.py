"""What a new subtype of a type must write, or what its subtypes usually do write."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from fcamine.facts.members import Method
from fcamine.facts.names import simple_name
from fcamine.families.traits import LANGUAGE_MARKERS
from fcamine.model.dispatch import is_abstract
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.model.stereotypes import OF_ANY_OBJECT
from fcamine.model.things import ProjectMethod

_FEWEST_CALLS, _MOST_USERS = 2, 3


class Obligation(NamedTuple):
    methods: tuple[str, ...]
    """Their names, those with most work in them first."""
    members: int
    """How many members it is true of."""
    base: str | None = None
    """The abstract class that those extend, and which leaves them these methods."""
    is_required: bool = True
    """Whether the methods are abstract."""
    is_inherited: bool = False
    """Whether some of those members leave one of them to a superclass."""


class Use(NamedTuple):
    user: str
    relation: str | None
    """How it holds the supertype, if it does."""
    method: str


def is_extension_point(model: Model, name: str, members: Sequence[str]) -> bool:
    """Whether a supertype asks something of its subtypes, and is not Java's own."""
    if name not in model.types and name.startswith("java."):
        return False
    if _unimplemented(model, name):
        return True
    return 2 * _most_overridden(model, members, name).members > len(members)


def workers(model: Model, supertype: str, members: Sequence[str]) -> int:
    """How many do more than return a value in a method of the supertype, or of a base below it."""
    below = reachable(supertype, model.hierarchy.subtypes)
    declarers = {supertype, *model.hierarchy.ancestors(supertype)}
    declarers.update(name for name in below if model.types[name].kind == "class")

    def does_work(name: str) -> bool:
        own = (m for m in model.members[name].methods if not declarers.isdisjoint(m.overrides))
        return model.is_abstract(name) or any(map(_is_work, own))

    return sum(map(does_work, members))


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
    has_methods = any(method.name[0] != "<" for method in model.members[name].methods)
    is_empty = model.types[name].kind == "class" and not has_methods
    above = (up for up in model.hierarchy.supertypes[name] if up in model.types)
    return next((up for up in above if simple_name(up) in stems or is_empty), None)


def obligation(model: Model, supertype: str, members: Sequence[str]) -> Obligation:
    """What the members of an extension point write, given the base class that most extend."""
    base = _usual_base(model, supertype, members)
    usual = _most_overridden(model, members, supertype)
    if 2 * usual.members < (other := _most_overridden(model, members, None)).members:
        usual = other  # most members extend it through subtypes that ask for something else
    asker = base if base and _unimplemented(model, base) else supertype
    work = _work_in(model, _unimplemented(model, asker), members)
    usual_work = sum(_work_in(model, set(usual.methods), members).values())
    # The abstract methods tell little if the base has them all, or if they return a mere name.
    base_has_all = base is not None and asker != base
    are_slight = work.keys().isdisjoint(usual.methods) and usual_work > max([0, *work.values()])
    usual_tells_more = (base_has_all or are_slight) and 4 * usual.members >= len(members)
    if usual.methods and (not work or usual_tells_more):
        return usual
    if usual.members == len(members):  # such as `run()`, which a library's type asks for
        work |= dict.fromkeys(usual.methods, usual_work)
    methods = tuple(sorted(work, key=lambda name: (-work[name], name)))
    base = base if asker == base else None
    bound = [name for name in members if not base or base in model.hierarchy.ancestors(name)]
    written = ({method.name for method in model.members[name].methods} for name in bound)
    is_inherited = not all(own.issuperset(methods) for own in written)
    return Obligation(methods, len(bound), base, is_inherited=is_inherited)


def _usual_base(model: Model, supertype: str, members: Sequence[str]) -> str | None:
    """The abstract class that most members extend and that leaves them least."""
    below = reachable(supertype, model.hierarchy.subtypes)
    abstract = {n for n in below if model.types[n].kind == "class" and model.is_abstract(n)}
    above = map(model.hierarchy.ancestors, members if abstract else ())
    counts = Counter(chain.from_iterable(map(abstract.intersection, above)))
    bases = [name for name, count in counts.items() if 2 * count > len(members)]
    return min(bases, key=lambda n: (len(_unimplemented(model, n)), -counts[n], n), default=None)


def user_of(
    model: Model, supertype: str, members: Sequence[str], scores: Mapping[str, float]
) -> Use | None:
    """Who calls the abstract method that members do most work in, if just a few classes do."""
    relations, family = model.relations, {supertype, *model.hierarchy.descendants(supertype)}
    work = _work_in(model, _unimplemented(model, supertype), members)
    if not any(work.values()):
        return None
    method = min(work, key=lambda name: (-work[name], name))
    holding = {f.source: f.relation for f in relations.incoming(supertype, "has", "aggregates")}

    def calls_it(name: str) -> bool:
        calls = (call for own in model.members[name].methods for call in own.calls)
        return any(call.name == method and call.target == supertype for call in calls)

    def merit(name: str) -> tuple[object, ...]:
        score = scores.get(model.types[name].component, 0)
        return name in holding, score, name

    callers = {fact.source for fact in relations.incoming(supertype, "calls", "forwards")} - family
    users = list(filter(calls_it, callers))
    if not 0 < len(users) <= _MOST_USERS or len(callers) > _MOST_USERS**2:
        return None
    user = max(users, key=merit)
    return Use(user, holding.get(user), method)


def _work_in(model: Model, names: set[str], members: Sequence[str]) -> dict[str, int]:
    """For each name, the members that do work in such a method."""
    own = ({m.name for m in model.members[name].methods if _is_work(m)} for name in members)
    counts = Counter(chain.from_iterable(map(names.intersection, own)))
    return {name: counts[name] for name in names}


def _is_work(method: Method) -> bool:
    """A method that only returns a name or a flag says nothing of what its class is for."""
    steps = len(method.calls) + len(method.instantiates)
    return steps >= _FEWEST_CALLS and not _is_of_any_class(method)


def _is_of_any_class(method: Method) -> bool:
    """Whether Java asks it of classes of any design, as with `equals()` and `close()`."""
    return method.name in OF_ANY_OBJECT or not LANGUAGE_MARKERS.isdisjoint(method.overrides)


def _most_overridden(model: Model, members: Sequence[str], supertype: str | None) -> Obligation:
    """The method that most of these override and work in: of that type, or else of any.

    One member is enough to show that a method is that type's. For the others the facts may name
    another declarer or none, if they have several supertypes from a missing library.
    """
    above = {supertype, *model.hierarchy.ancestors(supertype)} if supertype else None
    overriding = [[m for m in model.members[name].methods if m.is_overriding] for name in members]
    names = {
        method.name
        for method in chain.from_iterable(overriding)
        if not _is_of_any_class(method) and (above is None or above.intersection(method.overrides))
    }
    if not names:
        return Obligation((), 0, is_required=False)
    counts = Counter(name for own in overriding for name in sorted(names & {m.name for m in own}))
    work = _work_in(model, names, members)
    best = max(counts, key=lambda name: counts[name] + work[name])
    return Obligation((best,), counts[best], is_required=False)


def _unimplemented(model: Model, supertype: str) -> set[str]:
    """The names of the abstract methods that a type leaves to its subtypes."""
    return model.derived(
        ("unimplemented", supertype), lambda: _find_unimplemented(model, supertype)
    )


def _find_unimplemented(model: Model, supertype: str) -> set[str]:
    if supertype not in model.types or not model.is_abstract(supertype):
        return set()
    abstract, written = [], defaultdict(list)
    for name in (supertype, *model.hierarchy.ancestors(supertype)):
        for method in model.lookup.methods_of[name] if name in model.types else ():
            if not is_abstract(method):
                written[method.name].append(method)
            elif method.name not in OF_ANY_OBJECT:
                abstract.append(method)
    return {m.name for m in abstract if not any(_implements(model, w, m) for w in written[m.name])}


def _implements(model: Model, method: ProjectMethod, abstract: ProjectMethod) -> bool:
    """A superclass's method also implements that of an interface which only a subclass names."""
    if method in model.lookup.overridden[abstract]:
        return False
    is_alike = method.facts.parameters == abstract.facts.parameters
    return is_alike or abstract in model.lookup.overridden[method]
