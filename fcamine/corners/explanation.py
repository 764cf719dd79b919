"""Gather what the facts say of one class."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from fcamine.corners.groups import Importance, groups
from fcamine.corners.model import (
    CalledMethod,
    Explanation,
    Groups,
    IndirectUse,
    Membership,
    NamingFile,
)
from fcamine.facts.members import Method
from fcamine.facts.model import Fact
from fcamine.families.traits import is_directive
from fcamine.idioms.model import Idiom
from fcamine.model.calls import Site
from fcamine.model.index import Model
from fcamine.model.stereotypes import field_names, is_accessor
from fcamine.model.things import UNIVERSAL, ProjectMethod, by_name
from fcamine.patterns.model import Candidate
from fcamine.rankings.model import Ranking
from fcamine.runtime.memo import Memo
from fcamine.traces.entrances import nearest_entry_points, nearest_to_each_class
from fcamine.traces.model import Entrance
from fcamine.traces.reach import types_in_tests

_ENTRY_POINTS = 3

Callers = Mapping[ProjectMethod, Sequence[Site]]


class Explainer:
    """In its answers, `tests` and `named_in` have only what is among the files that were read."""

    def __init__(
        self,
        model: Model,
        ranking: Ranking,
        idioms: Iterable[Idiom],
        candidates: Iterable[Candidate],
    ) -> None:
        self._model, self._importance = model, importance_by(model, ranking)
        self._idioms, self._patterns = _idioms(model, idioms), _patterns(candidates)
        self._anonymous: dict[str, set[str]] = defaultdict(set)
        self._strings: dict[str, list[NamingFile]] = defaultdict(list)
        for name, own in model.members.items():
            for implemented in own.anonymous:
                self._anonymous[implemented].add(name)
            for mention in own.strings:
                self._strings[mention.name].append(NamingFile(model.types[name].file, mention.line))

    def one(self, name: str) -> Explanation:
        model, neighbours = self._model, groups(self._model, name, self._importance)
        if not model.has_members:
            return self._explanation(name, neighbours, ())
        methods = dict.fromkeys(model.calls.methods_of[name])
        nearest = nearest_entry_points(model, methods, _ENTRY_POINTS)
        return self._explanation(name, neighbours, nearest)

    def each(self, neighbours: Mapping[str, Groups]) -> Iterator[Explanation]:
        """The same for all classes, with one search for all their entry points."""
        model = self._model
        nearest = nearest_to_each_class(model, _ENTRY_POINTS) if model.has_members else {}
        return (self._explanation(n, neighbours[n], nearest.get(n, ())) for n in model.types)

    def _explanation(
        self, name: str, neighbours: Groups, entry_points: tuple[Entrance, ...]
    ) -> Explanation:
        model, importance = self._model, self._importance
        type_, own, hierarchy = model.types[name], model.members[name], model.hierarchy
        callers = _callers(model, name) if model.has_members else {}
        users = {fact.source for fact in model.relations.incoming(name)} - {name}
        is_abstract_class = type_.kind == "class" and model.is_abstract(name)
        subtypes = hierarchy.descendants(name)
        made = _subtypes_made(model, subtypes, users) if model.is_abstract(name) else {}

        def in_order(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(sorted(names, key=importance))

        return Explanation(
            name=name,
            file=type_.file,
            line=type_.line,
            kind="abstract class" if is_abstract_class else type_.kind,
            supertypes=hierarchy.supertypes[name],
            annotations=tuple(a for a in hierarchy.annotations[name] if not is_directive(a)),
            methods=_methods(model, name, callers),
            constants=own.constants or _constants(model, name),
            subtypes=in_order(subtypes),
            anonymous=in_order(self._anonymous[name]),
            groups=neighbours,
            mentioned_by=in_order(users.difference(*(group.members for group in neighbours))),
            instantiated_by=in_order(
                {f.source for f in model.relations.incoming(name, "instantiates")} - {name}
            ),
            through=tuple(_through(model, name, callers, importance)),
            entry_points=entry_points,
            idioms=tuple(self._idioms[name]),
            patterns=tuple(self._patterns[name]),
            tests=tuple(sorted({model.types[n].file for n in users & types_in_tests(model)})),
            named_in=tuple(self._strings[name]),
            subtypes_made=tuple(made[maker] for maker in in_order(made)),
        )


def _subtypes_made(model: Model, subtypes: Sequence[str], users: set[str]) -> dict[str, Fact]:
    """By the class that makes one. A subtype that makes another is no way to get the first."""
    outsiders = users.difference(subtypes)
    facts = (f for each in subtypes[::-1] for f in model.relations.incoming(each, "instantiates"))
    return {fact.source: fact for fact in facts if fact.source in outsiders}


def importance_by(model: Model, ranking: Ranking) -> Importance:
    """By the ranking of key classes, but those that only serve others, and tests, come last."""
    places = {entry.name: place for place, entry in enumerate(ranking.classes)}
    kinds, tests = model.stereotypes, types_in_tests(model)

    def importance(name: str) -> tuple[object, ...]:
        outer = model.types[name].component
        return name in tests, name in kinds, name != outer, places.get(outer, 0), name

    return Memo(importance).__getitem__


def _callers(model: Model, name: str) -> Callers:
    """For each method that others can see, their calls that may run it."""
    graph, component = model.calls, model.types[name].component
    is_nested = name != component
    return {
        method: [site for site in graph.callers[method] if site.caller.owner != name and site.call]
        for method in graph.methods_of[name]
        if method.name[0] != "<" and method.name not in UNIVERSAL
        if is_nested or "private" not in method.facts.modifiers
    }


def _methods(model: Model, owner: str, callers: Callers) -> tuple[CalledMethod, ...]:
    fields = field_names(model.members[owner])

    def called(methods: Sequence[ProjectMethod]) -> CalledMethod:
        usual = max(methods, key=lambda method: len(callers[method]))
        each = [method.facts for method in methods]
        return CalledMethod(
            usual.name,
            usual.facts.line,
            callers=len({site.caller for method in methods for site in callers[method]}),
            is_abstract=any("abstract" in method.modifiers for method in each),
            is_accessor=all(is_accessor(m, fields) or _is_getter(m) for m in each),
            overrides=next((t for m in each for t in m.overrides if t not in model.types), ""),
            parameters=usual.facts.parameters,
            overloads=len(each),
            is_offered=any(map(_is_offered, each)),
            calls=max(len(method.calls) for method in each),
        )

    found = map(called, by_name(callers).values())
    return tuple(sorted(found, key=lambda method: (-method.callers, method.line)))


def _is_offered(method: Method) -> bool:
    is_visible = "public" in method.modifiers or "abstract" in method.modifiers
    is_refused = method.answer == "throws" or "java.lang.Deprecated" in method.annotations
    return is_visible and not is_refused


def _is_getter(method: Method) -> bool:
    """It may be abstract, or ask another object."""
    is_named_so = re.match("(get|is|has)[A-Z]", method.name) is not None
    return is_named_so and not method.parameters and len(method.calls) <= 2


def _constants(model: Model, name: str) -> tuple[str, ...]:
    return tuple(
        field.name
        for field in model.members[name].fields
        if {"static", "final"} <= set(field.modifiers.split())
        and "private" not in field.modifiers
        and field.name.isupper()
    )


def _through(
    model: Model, name: str, callers: Callers, importance: Importance
) -> Iterator[IndirectUse]:
    """The most used supertype first. Its other subtypes come last, since they mostly delegate."""
    ancestors, by_supertype = model.hierarchy.ancestors, defaultdict(list)
    above = set(ancestors(name))
    for site in chain.from_iterable(callers.values()):
        call = site.call
        if call and call.target in above and call.receiver != "new" and not site.on_this:
            by_supertype[call.target].append(site)
    for supertype, sites in sorted(by_supertype.items(), key=lambda each: -len(each[1])):
        first = {site.caller.owner: site for site in reversed(sites)}
        order = sorted(first, key=lambda n: (supertype in (n, *ancestors(n)), importance(n)))
        methods = Counter(site.targets.named.name for site in sites).most_common()
        place = model.types[order[0]].file, first[order[0]].line
        yield IndirectUse(supertype, tuple(order), tuple(method for method, _ in methods), *place)


def _idioms(model: Model, idioms: Iterable[Idiom]) -> dict[str, list[Membership]]:
    """By class. One that only defines a role is shown with the most typical instance."""
    found = defaultdict(list)
    for idiom in idioms:
        defining = idiom.family, *(role.traits[0].value for role in idiom.roles if role.traits)
        rows = dict.fromkeys(defining, idiom.instances[0])
        rows |= {name: row for row in reversed(idiom.instances) for name in row}
        only_used = _only_used(idiom)
        for name, row in rows.items():
            if name and name in model.types and name not in only_used:
                role = idiom.roles[row.index(name)].label if name in row else ""
                where = model.types[next((each for each in row if each and each != name), name)]
                said = role, idiom.summary, where.file, where.line
                found[name].append(Membership(idiom.id, idiom.name, *said))
    return found


def _only_used(idiom: Idiom) -> set[str]:
    """That all of a family call one class says nothing of what that class is for."""
    shared = (role for role in idiom.roles if role.single and role.link and not role.link.reverse)
    return {role.traits[0].value for role in shared} - {idiom.family}


def _patterns(candidates: Iterable[Candidate]) -> dict[str, list[Membership]]:
    """By class, each with the first role that it plays."""
    found = defaultdict(list)
    for each in (each for each in candidates if not each.routine):
        for name, player in {player.name: player for player in reversed(each.players)}.items():
            if player.role != "client":  # any user is that
                said = player.role, player.evidence.text, player.evidence.file, player.evidence.line
                found[name].append(Membership(each.id, each.pattern, *said))
    return found
