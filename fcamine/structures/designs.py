"""The separate designs that share one structure, and the instances that show them well.

A structure says nothing of who plays it, so the decorators of a cache and those of a parser's
nodes are instances of the same one. A *design* is the instances that have the same class in the
structure's central role. That class is its *centre*.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from operator import attrgetter

from fcamine.facts.model import Facts
from fcamine.model.relations import Relations
from fcamine.structures.incidental import without_incidental
from fcamine.structures.instances import Matcher, RelationIndex, instance_of
from fcamine.structures.model import Design, Intent, Role, Scope, Structure, degrees

Classes = tuple[str, ...]
"""An instance, as the class in each role."""

CENTRES = 3
"""A structure names so many of its designs."""
_CHOSEN = 8
"""Each of the first so many examples is chosen by a search of its own. The rest share one."""
_COMPARED = 1000
"""A larger design is kept even if it repeats others, as telling might take hours."""


def central_role(intent: Intent) -> int:
    """Of the roles with several relations: the topmost supertype, or else the most related.

    >>> central_role((("has", 1, 2), ("specializes", 1, 2), ("specializes", 3, 1)))
    2
    """
    ends = degrees(intent)
    inner = [(i, j) for relation, i, j in intent if relation == "specializes" and ends[j] > 1]
    topmost = {j for _, j in inner} - {i for i, _ in inner}
    targets = Counter(target for _, _, target in intent)
    return max(sorted(ends), key=lambda role: (role in topmost, ends[role], targets[role]))


def best_centre(structure: Structure) -> str:
    """That of the design that it was ranked or named for, or else of its largest one, if any."""
    players = structure.roles[central_role(structure.intent) - 1].top
    return next(chain(structure.centres, (player.name for player in players)), "")


def sizes_of(structure: Structure) -> dict[str, int] | None:
    """The instances around each centre, if the structure's own counts already tell."""
    role = structure.roles[central_role(structure.intent) - 1]
    if structure.tuples != structure.instances or len(role.top) < role.players:
        return None
    return {player.name: player.tuples for player in role.top}


def _centred(intent: Intent, centre: str | None) -> dict[int, str]:
    """The player that a design fixes, by its role. Without a centre, none."""
    return {central_role(intent): centre} if centre else {}


class DesignFinder:
    """Finds the instances of structures in one scope, those without incidental relations first."""

    def __init__(self, facts: Facts, scope: Scope) -> None:
        self.facts, self.scope = facts, scope
        self._whole_index = RelationIndex(facts, scope.enums)
        self._matcher = lru_cache(256)(partial(Matcher, corners=scope.corners))

    @cached_property
    def essential_facts(self) -> Facts:
        """The facts without the incidental relations."""
        return without_incidental(self.facts, self.scope.relations, self.scope.corners)

    @cached_property
    def _essential_index(self) -> RelationIndex:
        return RelationIndex(self.essential_facts, self.scope.enums)

    @cached_property
    def _uses(self) -> Counter[str]:
        found = Relations(self.facts).named("uses")
        return Counter(chain.from_iterable(map(attrgetter("source", "target"), found)))

    def weight(self, name: str) -> int:
        """How much a class matters: 1, and 1 for each class that it uses or that uses it."""
        return 1 + self._uses[name]

    def is_near(self, name: str, other: str) -> bool:
        """Whether one's package is the other's, or lies directly in it."""
        outer, inner = sorted(self.facts.types[each].package for each in (name, other))
        return outer in (inner, inner.rpartition(".")[0])

    def has_incidental(self, intent: Intent) -> bool:
        """Whether some instance might need an incidental relation."""
        indexes = self._whole_index, self._essential_index
        whole, essential = (self._matcher(index, intent).pairs() for index in indexes)
        return any(len(whole[roles]) > len(essential[roles]) for roles in whole)

    def is_essential(self, intent: Intent, centre: str) -> bool:
        """Whether some instance of a design needs no incidental relation."""
        return self._matcher(self._essential_index, intent).occurs(_centred(intent, centre), {})

    def occurs(self, intent: Intent, centre: str, among: Mapping[int, Set[str]]) -> bool:
        """Whether some instance of a design has, in each of some roles, one of certain classes."""
        return self._matcher(self._whole_index, intent).occurs(_centred(intent, centre), among)

    def players(self, intent: Intent, centre: str) -> tuple[Classes, ...]:
        """Who plays each role of a design, beginning with its best instance.

        Incidental instances count only if it has no others.
        """
        index = self._essential_index if self.is_essential(intent, centre) else self._whole_index
        players = self._matcher(index, intent).players(_centred(intent, centre))
        return tuple(
            (first, *sorted(names - {first}, key=lambda name: (-self.weight(name), name)))
            for first, names in zip(next(self.best(intent, centre), ()), players, strict=False)
        )

    def every(self, intent: Intent, centre: str | None, holding: str | None) -> Iterator[Classes]:
        """The instances in a fixed order."""
        return self._matcher(self._whole_index, intent).instances(_centred(intent, centre), holding)

    def best(
        self,
        intent: Intent,
        centre: str | None = None,
        holding: str | None = None,
        shown: Mapping[str, int] | None = None,
        roles: Sequence[Role] = (),
    ) -> Iterator[Classes]:
        """The instances, first those without incidental relations.

        Among those, classes come first that have not been `shown`, lie near, and matter most:
        by their tuples if the `roles` are given, and otherwise by their weight.
        """
        times, home = dict(shown or {}), holding or centre
        tuples = [{player.name: player.tuples for player in role.top} for role in roles]

        def preference(role: int, name: str) -> tuple[int, bool, int, str]:
            far = home is not None and not self.is_near(name, home)
            matters = tuples[role - 1].get(name, 0) if tuples else self.weight(name)
            return times.get(name, 0), far, -matters, name

        fixed = _centred(intent, centre)
        seen: set[frozenset[str]] = set()
        for index in (self._essential_index, self._whole_index):
            for found in self._matcher(index, intent).instances(fixed, holding, preference):
                if frozenset(found) not in seen:
                    seen.add(frozenset(found))
                    yield found

    def examples(self, structure: Structure, count: int, holding: str | None) -> list[Classes]:
        """An instance of each of its leading designs, then those that repeat the fewest classes."""
        centres: list[str | None] = [*structure.centres, None]
        chosen: dict[frozenset[str], Classes] = {}
        shown: Counter[str] = Counter()
        roles = () if structure.interest else structure.roles  # show what it was ranked for
        while len(chosen) < min(count, structure.instances):
            centre = centres.pop(0) if centres else None
            listing = self.best(structure.intent, centre, holding, shown, roles)
            fresh = (found for found in listing if frozenset(found) not in chosen)
            wanted = 1 if centre or len(chosen) < _CHOSEN else count - len(chosen)
            taken = list(islice(fresh, wanted))
            if not taken and not centre:
                break
            chosen.update((frozenset(found), found) for found in taken)
            shown.update(chain.from_iterable(taken))
        return list(chosen.values())

    def designs(
        self,
        intent: Intent,
        sizes: Mapping[str, int],
        essential: Mapping[str, int],
        holding: str | None,
        examples: int,
    ) -> tuple[Design, ...]:
        """The designs, from each centre's instances: of all, and without incidental relations."""
        centres = sorted(sizes, key=lambda name: (-essential.get(name, 0), -sizes[name], name))
        designs = []
        for centre in self._distinct(intent, centres, holding):
            found = islice(self.best(intent, centre, holding), examples)
            listed = tuple(instance_of(self.facts, intent, classes) for classes in found)
            incidental = sizes[centre] - essential.get(centre, 0)
            designs.append(Design(centre, sizes[centre], incidental, listed))
        return tuple(designs)

    def _distinct(self, intent: Intent, centres: Sequence[str], holding: str | None) -> list[str]:
        """Drop the centres whose every instance is also in an earlier design.

        Of two classes that have each other, either can be the centre, but they are one design.
        """
        role, matcher = central_role(intent), self._matcher(self._whole_index, intent)
        kept: dict[str, None] = {}

        def is_new(classes: Classes) -> bool:
            members = set(classes)
            return not any(matcher.fits(members, role, name) for name in members & kept.keys())

        for centre in centres:
            listing = self.every(intent, centre, holding)
            if any(map(is_new, islice(listing, _COMPARED))) or any(listing):
                kept[centre] = None
        return list(kept)
