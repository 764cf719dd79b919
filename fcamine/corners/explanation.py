"""Gather what the facts say of one class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from fcamine.corners.groups import Importance, groups
from fcamine.corners.model import CalledMethod, Explanation, IndirectUse, Membership, NamingFile
from fcamine.corners.neighbours import Neighbours
from fcamine.families.traits import is_directive
from fcamine.idioms.model import Idiom
from fcamine.model.calls import Site
from fcamine.model.index import Model
from fcamine.model.stereotypes import field_names, is_accessor
from fcamine.model.things import UNIVERSAL, ProjectMethod
from fcamine.patterns.model import Candidate
from fcamine.rankings.model import Ranking
from fcamine.traces.entrances import nearest_entry_points
from fcamine.traces.model import Entrance
from fcamine.traces.reach import Steps

_ENTRY_POINTS = 3

Callers = Mapping[ProjectMethod, Sequence[Site]]


def explanation(
    model: Model,
    name: str,
    ranking: Ranking,
    idioms: Iterable[Idiom],
    candidates: Iterable[Candidate],
) -> Explanation:
    """Its `tests` and `named_in` have only what is among the files that were read."""
    type_, own, hierarchy = model.types[name], model.members[name], model.hierarchy
    around, importance = Neighbours(model, name), importance_by(model, ranking)
    callers = _callers(model, name) if model.has_members else {}
    users = {fact.source for fact in model.relations.incoming(name)} - {name}
    is_abstract_class = type_.kind == "class" and model.is_abstract(name)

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
        subtypes=in_order(hierarchy.descendants(name)),
        anonymous=in_order(n for n, each in model.members.items() if name in each.anonymous),
        groups=groups(around, importance),
        mentioned_by=in_order(users.difference(around.names)),
        through=tuple(_through(model, name, callers, importance)),
        entry_points=_entry_points(model, name) if model.has_members else (),
        idioms=tuple(_idioms(model, name, idioms)),
        patterns=tuple(_patterns(name, candidates)),
        tests=tuple(sorted({model.types[n].file for n in users & Steps(model).tests})),
        named_in=tuple(_strings(model, name)),
    )


def importance_by(model: Model, ranking: Ranking) -> Importance:
    """By the ranking of key classes, but those that only serve others, and tests, come last."""
    places = {entry.name: place for place, entry in enumerate(ranking.classes)}
    kinds, tests = model.stereotypes, Steps(model).tests

    def importance(name: str) -> tuple[object, ...]:
        outer = model.types[name].component
        return name in tests, name in kinds, name != outer, places.get(outer, 0), name

    return importance


def _callers(model: Model, name: str) -> Callers:
    """For each method that others can see, their calls that may run it."""
    graph, component = model.calls, model.types[name].component
    is_nested = name != component
    return {
        method: [
            site
            for site in graph.callers[method]
            if site.caller.owner != name and site.call and not site.is_through_jdk
        ]
        for method in graph.methods_of[name]
        if method.name[0] != "<" and method.name not in UNIVERSAL
        if is_nested or "private" not in method.facts.modifiers
    }


def _methods(model: Model, owner: str, callers: Callers) -> tuple[CalledMethod, ...]:
    overloads, fields = defaultdict(list), field_names(model.members[owner])
    for method in callers:
        overloads[method.name].append(method)
    found = (
        CalledMethod(
            name,
            max(methods, key=lambda method: len(callers[method])).facts.line,
            len({site.caller for method in methods for site in callers[method]}),
            any("abstract" in method.facts.modifiers for method in methods),
            all(is_accessor(method.facts, fields) for method in methods),
            next((t for m in methods for t in m.facts.overrides if t not in model.types), ""),
        )
        for name, methods in overloads.items()
    )
    return tuple(sorted(found, key=lambda method: (-method.callers, method.line)))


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
    for site in (site for sites in callers.values() for site in sites):
        if site.call and site.call.target in ancestors(name) and not site.on_this:
            by_supertype[site.call.target].append(site)
    for supertype, sites in sorted(by_supertype.items(), key=lambda each: -len(each[1])):
        first = {site.caller.owner: site for site in reversed(sites)}
        order = sorted(first, key=lambda n: (supertype in (n, *ancestors(n)), importance(n)))
        methods = Counter(site.targets.named.name for site in sites).most_common()
        place = model.types[order[0]].file, first[order[0]].line
        yield IndirectUse(supertype, tuple(order), tuple(method for method, _ in methods), *place)


def _entry_points(model: Model, name: str) -> tuple[Entrance, ...]:
    """Of the classes that inherit one method, the first stands for all."""
    starts = dict.fromkeys(model.calls.methods_of[name])
    nearest = nearest_entry_points(model, starts, 4 * _ENTRY_POINTS)
    firsts = {entry.method: entry for entry in reversed(nearest)}
    return tuple(entry for entry in nearest if firsts[entry.method] is entry)[:_ENTRY_POINTS]


def _idioms(model: Model, name: str, idioms: Iterable[Idiom]) -> Iterator[Membership]:
    for idiom in idioms:
        own = next((row for row in idiom.instances if name in row), None)
        if own or name in (
            idiom.family,
            *(role.traits[0].value for role in idiom.roles if role.traits),
        ):
            role = idiom.roles[own.index(name)].label if own else ""
            others = (each for each in own or idiom.instances[0] if each and each != name)
            where = model.types[next(others, name)]
            yield Membership(idiom.id, idiom.name, role, idiom.summary, where.file, where.line)


def _patterns(name: str, candidates: Iterable[Candidate]) -> Iterator[Membership]:
    for each in candidates:
        player = next((player for player in each.players if player.name == name), None)
        if player and not each.routine and player.role != "client":  # any user is that
            said = player.evidence
            yield Membership(each.id, each.pattern, player.role, said.text, said.file, said.line)


def _strings(model: Model, name: str) -> Iterator[NamingFile]:
    for other, own in model.members.items():
        for mention in own.strings:
            if mention.name == name:
                yield NamingFile(model.types[other].file, mention.line)
