"""List the instances of one structure, lazily and without compiled code."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from functools import cached_property, partial

from fcamine.facts.model import Facts
from fcamine.model.relations import Relations
from fcamine.structures.model import Instance, Intent

Pair = tuple[str, str]
Preference = Callable[[int, str], tuple[int | str, ...]]
"""A sort key for the classes in a role. It must tell any two apart."""
_Partners = Mapping[str, Set[str]]
_Tie = frozenset[tuple[str, bool]]
"""The relations between two roles, each with whether it leaves the first of them."""
_Candidates = dict[int, Set[str]]
"""For each role, the classes that may play it."""

_NOBODY: Set[str] = frozenset()


def classes(facts: Facts, enums: bool) -> list[str]:
    """The names of the types that take part in structures, in order."""
    left_out = ("annotation",) if enums else ("annotation", "enum")
    return [name for name, type_ in facts.types.items() if type_.kind not in left_out]


def related(facts: Facts, relation: str, among: Collection[str]) -> list[Pair]:
    """The pairs of different classes that have this relation."""
    return [
        (fact.source, fact.target)
        for fact in Relations(facts).named(relation)
        if fact.source in among and fact.target in among and fact.source != fact.target
    ]


def instance_of(facts: Facts, intent: Intent, players: tuple[str, ...]) -> Instance:
    """The classes of one instance, with the fact behind each attribute."""
    evidence = (facts.fact(name, players[i - 1], players[j - 1]) for name, i, j in intent)
    return Instance(players, tuple(evidence))


def backbone(facts: Facts, intent: Intent, enums: bool) -> set[Pair]:
    """Few pairs of classes that connect every instance: those of a spanning tree of roles."""
    ties = Matcher(RelationIndex(facts, enums), intent).pairs()
    reached, pairs = {1}, set[Pair]()
    while crossing := [roles for roles in sorted(ties) if len(reached.intersection(roles)) == 1]:
        rarest = min(crossing, key=lambda roles: len(ties[roles]))
        reached.update(rarest)
        pairs.update(ties[rarest])
    return pairs


class RelationIndex:
    """Each class's partners in a relation. It is built as it is asked, and serves many intents."""

    def __init__(self, facts: Facts, enums: bool) -> None:
        self._facts = facts
        self._among = set(classes(facts, enums))
        self._tables: dict[_Tie, _Partners] = {}

    def partners(self, tie: _Tie) -> _Partners:
        if tie not in self._tables:
            self._tables[tie] = self._single(*min(tie)) if len(tie) == 1 else self._common(tie)
        return self._tables[tie]

    def _single(self, relation: str, outgoing: bool) -> _Partners:
        table: dict[str, set[str]] = {}
        for source, target in related(self._facts, relation, self._among):
            name, partner = (source, target) if outgoing else (target, source)
            table.setdefault(name, set()).add(partner)
        return table

    def _common(self, tie: _Tie) -> _Partners:
        last = max(tie)
        first, second = sorted(map(self.partners, (tie - {last}, frozenset([last]))), key=len)
        common = ((name, found & second[name]) for name, found in first.items() if name in second)
        return {name: found for name, found in common if found}


class Matcher:
    """Finds the classes that can play the roles of one connected intent together."""

    def __init__(self, index: RelationIndex, intent: Intent, corners: Sequence[str] = ()) -> None:
        ties: dict[tuple[int, int], set[tuple[str, bool]]] = {}
        for relation, i, j in intent:
            ties.setdefault((i, j), set()).add((relation, True))
            ties.setdefault((j, i), set()).add((relation, False))
        self._partners = {roles: index.partners(frozenset(tie)) for roles, tie in ties.items()}
        self._corners = corners
        self._roles = sorted({role for role, _ in ties})

    def pairs(self) -> dict[tuple[int, int], list[Pair]]:
        """For related roles i < j, the pairs of classes that may play them."""
        candidates = self._anywhere
        return {
            (i, j): [(a, b) for a in candidates[i] for b in table[a] & candidates[j]]
            for (i, j), table in self._partners.items()
            if i < j
        }

    def instances(
        self,
        fixed: Mapping[int, str] | None = None,
        holding: str | None = None,
        preference: Preference | None = None,
    ) -> Iterator[tuple[str, ...]]:
        """One tuple for each set of classes, with preferred players first or else by name.

        Only those count that have the `fixed` players of some roles, and `holding` in any role.
        """
        seen: set[frozenset[str]] = set()
        for candidates in self._searches(fixed or {}, holding):
            for found in self._completed({}, candidates, preference):
                if (members := frozenset(found)) not in seen:
                    seen.add(members)
                    yield found

    def players(self, fixed: Mapping[int, str]) -> list[set[str]]:
        """Who plays each role along with the `fixed` players. One tuple proves each of them."""
        players = [set[str]() for _ in self._roles]
        for candidates in self._searches(fixed, None):
            for role, names in candidates.items():
                for name in names - players[role - 1]:
                    found = next(self._completed({role: name}, candidates, None), ())
                    for known, player in zip(players, found, strict=False):
                        known.add(player)
        return players

    def occurs(self, fixed: Mapping[int, str], among: Mapping[int, Set[str]]) -> bool:
        """Whether a tuple has the `fixed` players, and in some roles one from `among` others."""
        narrowed = (
            {role: names & among.get(role, names) for role, names in candidates.items()}
            for candidates in self._searches(fixed, None)
        )
        return any(any(self._completed({}, candidates, None)) for candidates in narrowed)

    def fits(self, members: Set[str], role: int, name: str) -> bool:
        """Whether these classes are an instance with the one of this name in this role."""
        return any(self._completed({}, dict.fromkeys(self._roles, members) | {role: {name}}, None))

    def _searches(self, fixed: Mapping[int, str], holding: str | None) -> Iterator[_Candidates]:
        """The candidates for each way to give a role to `holding` and to one of the corners."""
        searches = [dict(fixed)]
        for required in filter(None, ([holding] if holding else [], self._corners)):
            searches = [
                pinned | {role: name}
                for pinned in searches
                for name in required
                for role in self._roles
                if pinned.get(role, name) == name
            ]
        return (self._around(pinned) if pinned else self._anywhere for pinned in searches)

    @cached_property
    def _anywhere(self) -> _Candidates:
        candidates: _Candidates = {}
        for (role, _), table in sorted(self._partners.items(), key=lambda item: len(item[1])):
            candidates[role] = table.keys() & candidates.get(role, table)
        return self._narrowed(candidates)

    def _around(self, pinned: Mapping[int, str]) -> _Candidates:
        """Spread out from the players that are given, so as to look at no distant class."""
        candidates: _Candidates = {role: {name} for role, name in pinned.items()}
        while len(candidates) < len(self._roles):
            crossing = (r for r in self._partners if r[0] in candidates and r[1] not in candidates)
            known, role = min(crossing, key=lambda roles: len(candidates[roles[0]]))
            table = self._partners[known, role]
            candidates[role] = set().union(*(table.get(name, ()) for name in candidates[known]))
        return self._narrowed(candidates)

    def _narrowed(self, candidates: _Candidates) -> _Candidates:
        """Drop the candidates without a partner in some related role (arc consistency)."""
        for _ in self._roles[1:]:  # enough rounds if the roles form a tree
            before = sum(map(len, candidates.values()))
            for (role, other), table in self._partners.items():
                others, names = candidates[other], table.keys() & candidates[role]
                candidates[role] = {name for name in names if not others.isdisjoint(table[name])}
            if sum(map(len, candidates.values())) == before:
                break
        return candidates

    def _completed(
        self, filled: dict[int, str], candidates: _Candidates, preference: Preference | None
    ) -> Iterator[tuple[str, ...]]:
        """Fill the role with the fewest choices first, so that dead ends show early."""
        if len(filled) == len(candidates):
            yield tuple(filled[role] for role in sorted(filled))
            return
        choices = {
            role: names
            for role, names in sorted(candidates.items())
            if role not in filled and (len(names) <= 1 or not filled)
        }
        for (known, role), table in self._partners.items():
            if known in filled and role not in filled:
                partners = table.get(filled[known], _NOBODY)
                choices[role] = choices.get(role, candidates[role]) & partners
        role = min(choices, key=lambda role: len(choices[role]))
        key = partial(preference, role) if preference else None
        for name in sorted(choices[role] - set(filled.values()), key=key):
            yield from self._completed(filled | {role: name}, candidates, preference)
