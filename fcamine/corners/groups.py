"""A corner's neighbours, as concepts of their relations to it and their traits.

The context has at most fourteen relations, so its concepts are found here by intersecting rows.
That takes less time than loading the compiled miner.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set

from fcamine.corners.model import Groups, NeighbourGroup, SharedCall
from fcamine.corners.neighbours import Neighbours
from fcamine.facts.model import HOLDING, TELLING
from fcamine.families.traits import Trait, is_ability, label
from fcamine.model.index import Model
from fcamine.model.things import UNIVERSAL
from fcamine.structures.model import Attribute

Relations = frozenset[Attribute]
Importance = Callable[[str], tuple[object, ...]]
"""A key that sorts the most important class first."""

_ATTRIBUTES = [(relation, *ends) for relation in TELLING for ends in ((1, 2), (2, 1))]
_BY_CHANCE = 2
"""So many neighbours may share a trait for no reason."""
_MOST_CALLS = 3


def groups(model: Model, corner: str, importance: Importance) -> Groups:
    """First the concepts with a trait, and then those of one relation, until all are covered."""
    around = Neighbours(model, corner)
    rows = {
        name: frozenset(
            [(relation, 2, 1) for relation in around.between(name, corner)]
            + [(relation, 1, 2) for relation in around.between(corner, name)]
        )
        for name in around.names
    }
    uncovered, found = set(rows), []

    def add(
        trait: Trait | None,
        extent: Collection[str],
        news: Set[str],
        reason: Attribute | None = None,
    ) -> None:
        members = sorted(extent, key=lambda name: (name not in news, importance(name)))
        intent = frozenset.intersection(*(rows[name] for name in members))
        words = label(model, [trait]) if trait else ""
        calls = _shared_calls(model, corner, intent, members) if trait else ()
        new = len(news & set(members))
        found.append(
            NeighbourGroup(words, tuple(sorted(intent)), tuple(members), new, trait, calls, reason)
        )
        uncovered.difference_update(members)

    for trait, extent in _best_first(around, dict(_concepts(around, rows)), uncovered):
        add(trait, extent, extent)
    for attribute in _ATTRIBUTES:
        having = [name for name in rows if attribute in rows[name]]
        # Who holds or makes a class is news even if a group has it for another relation.
        news = set(having) if attribute[0] in HOLDING else uncovered.intersection(having)
        if news and not any(news.issubset(g.members) and attribute in g.intent for g in found):
            add(None, having, news, attribute)
    return tuple(found)


def _concepts(
    around: Neighbours, rows: dict[str, Relations]
) -> Iterator[tuple[frozenset[str], Trait]]:
    """The extent of each trait with any relations, and the rarest trait that the extent shares.

    That the corner's subtypes have it and its supertypes as theirs says nothing.
    """
    inherited = {t for t in around.traits[around.corner] if t.kind == "supertype"}
    having = defaultdict(list)
    for name in rows:
        for trait in around.traits[name]:
            having[trait].append(name)
    having.pop(Trait("supertype", around.corner), None)
    labels = defaultdict(list)
    for trait, names in having.items():
        # Neither `Default` nor `Callable` says what a class is for.
        if len(names) > _BY_CHANCE and trait.kind != "prefix" and not is_ability(trait.value):
            for intent in _intersections(rows[name] for name in names):
                labels[frozenset(name for name in names if intent <= rows[name])].append(trait)
    below = set(around.model.hierarchy.descendants(around.corner))
    for extent, traits in labels.items():
        if own := [t for t in traits if t not in inherited or not extent <= below]:
            yield extent, around.rarest(own)


def _intersections(rows: Iterable[Relations]) -> set[Relations]:
    found: set[Relations] = set()
    for row in set(rows):
        found |= {row, *(row & other for other in found)}
    return found - {frozenset()}


def _best_first(
    around: Neighbours, concepts: dict[frozenset[str], Trait], uncovered: set[str]
) -> Iterator[tuple[Trait, frozenset[str]]]:
    """By how many it newly covers beyond chance, times the rarity of its trait.

    The caller keeps `uncovered` up to date. The corner's own member types do not count.
    Counting relations here would let "105 classes have it" win, which teaches nothing.
    """
    types = around.model.types
    own = {name for name in around.names if types[name].component == around.corner}

    def entry(extent: frozenset[str]) -> tuple[float, int, list[str]]:
        trait = concepts[extent]
        size = around.size(trait)
        others = (len(around.names) - len(extent)) / max(1, len(types) - size)
        chance = _BY_CHANCE + size * min(others, 1 / 2)
        worth = (len(extent & uncovered - own) - chance) * around.rarity(trait)
        return -worth, len(extent), sorted(extent)

    queue = sorted(map(entry, concepts))
    while queue and queue[0][0] < 0:
        extent = frozenset(queue[0][2])
        if (renewed := entry(extent)) == queue[0]:
            heapq.heappop(queue)
            yield concepts[extent], extent
        else:
            heapq.heapreplace(queue, renewed)


def _shared_calls(
    model: Model, corner: str, intent: Relations, members: Sequence[str]
) -> tuple[SharedCall, ...]:
    directions = {(i, j) for relation, i, j in intent if relation in ("calls", "forwards")}
    if not directions:
        return ()
    sources, targets = (members, [corner]) if (2, 1) in directions else ([corner], members)
    counts, places = Counter[str](), dict[str, tuple[str, int]]()
    for source in sources:
        for called in _methods_called(model, source, targets):
            for name, line in called.items():
                counts[name] += 1
                places.setdefault(name, (model.types[source].file, line))
    shared = (each for each in counts.most_common(_MOST_CALLS) if each[1] > 1)
    return tuple(SharedCall(name, count, *places[name]) for name, count in shared)


def _methods_called(model: Model, source: str, targets: Sequence[str]) -> Iterable[dict[str, int]]:
    """For each target, the names of the methods that a class calls on it, each with a line."""
    found: dict[str, dict[str, int]] = {target: {} for target in targets}
    for method in model.members[source].methods:
        for call in method.calls:
            if call.target in found and call.name not in UNIVERSAL:
                found[call.target].setdefault(call.name, call.line)
    return found.values()
