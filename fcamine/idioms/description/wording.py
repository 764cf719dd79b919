"""An idiom's name, and the sentence that sums it up.

Both start with the role that uses the others, so that they read in the order of a call: "a
Controller has a Service, whose ServiceImpl has a Mapper".
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from fcamine.facts.verbs import VERBS
from fcamine.idioms.model import IdiomRole, RoleLink
from fcamine.runtime.english import listed

_KINDS = {"inherits": "subtypes", "has": "wrappers", "aggregates": "groups"}
_SUBTYPING = ("specializes", "implements")
_NEARLY_ALL = 0.8
_MOST_NOUNS = 4
_VOWEL_SOUND = re.compile(r"@?([AEIO]|U[mnp](?!i)|X(?![a-z]))")


class Wording:
    """Puts roles in words. `links` are those of the roles after the first, as they are told."""

    def __init__(self, roles: Sequence[IdiomRole], links: Sequence[RoleLink]) -> None:
        self._roles = dict(enumerate(roles, start=1))
        self._links = dict(enumerate(links, start=2))
        self._nouns = {n: role.noun or "X" for n, role in self._roles.items()}
        self._told = [1]
        """The roles in the name: the first few that many classes play, and that have a noun."""
        for number, link in enumerate(links[: _MOST_NOUNS - 1], start=2):
            role, lead = self._roles[number], roles[0].noun
            if link.role in self._told and not role.single and (role.noun or link.role == 1):
                self._told.append(number)
                if not role.noun:  # a stem of role 1 is told by its name, as in `DefaultX, X`
                    self._nouns[1] = lead.replace("*", "X") if "*" in lead else f"X{lead}"
        self._has_base = roles[1].single and not links[0].reverse
        """Whether role 2 is the supertype that role 1 is built around."""

    def name(self) -> str:
        nouns = dict(self._nouns)
        if self._has_base:
            nouns[1] = f"{nouns[2]} {_KINDS[self._links[2].relation]}"
        registry = [2] if self._roles[2].single and not self._has_base else []
        return ", ".join(nouns[number] for number in self._users_first() + registry)

    def summary(self, methods: Sequence[str]) -> str:
        """`methods` are those that the subtypes of a single role 2 override most."""
        singles = [n for n, role in self._roles.items() if role.single and n > 1 + self._has_base]
        if self._has_base:
            others = self._neighbours(1) + singles
            is_usual = not any(self._is_often(1, other) for other in others)
            each = "each" if is_usual else _article(self._nouns[2])
            rest = f"; {each} {self._clauses(1, others)}" if others else ""
            return self._about_base(methods) + rest
        first = self._first()
        role, noun = self._roles[first], self._nouns[first]
        subject = f"each {noun}" if role.players >= _NEARLY_ALL * role.family else _article(noun)
        others = self._neighbours(first)
        if first == 1 and all(self._neighbours(other) == [1] for other in others):
            return f"{subject} {self._clauses(1, others + singles)}"
        shared = f"; the {self._nouns[1]} {self._clauses(1, singles)}" if singles else ""
        return f"{subject} {self._clauses(first, others)}{shared}"

    def _about_base(self, methods: Sequence[str]) -> str:
        base, relation = self._nouns[2], self._links[2].relation
        if relation == "has":
            return f"{base} subtypes wrap another {base}"
        if relation == "aggregates":
            return f"{base} subtypes hold a collection of {base} objects"
        if methods:
            return f"{base} subtypes override {listed([f'{method}()' for method in methods])}"
        return f"{base} has {self._roles[1].players:,} subtypes"

    def _users_first(self) -> list[int]:
        """The told roles. An interface comes before its implementation."""
        order = [1]
        for number in self._told[1:]:
            link = self._links[number]
            is_before = link.reverse != (link.relation in _SUBTYPING)
            order.insert(order.index(link.role) if is_before else len(order), number)
        return order

    def _first(self) -> int:
        """The first in the name, unless it is an interface that no role uses."""
        first = self._users_first()[0]
        for other in self._neighbours(first):
            link = self._link(first, other)
            if link.relation in _SUBTYPING and link.reverse:
                return other
        return first

    def _neighbours(self, role: int) -> list[int]:
        earlier = [self._links[role].role] if role > 1 else []
        return earlier + [other for other in self._told[1:] if self._links[other].role == role]

    def _link(self, subject: int, other: int) -> RoleLink:
        """The link of two neighbours, as seen from the first."""
        link = self._links[max(subject, other)]
        return link if subject < other else replace(link, reverse=not link.reverse)

    def _clauses(self, subject: int, others: Sequence[int]) -> str:
        """What a role does with these. Those of which there is more to tell come last."""
        objects: dict[str, list[str]] = defaultdict(list)  # by verb
        longer = []
        for other in others:
            verb, noun = self._verb(subject, other), self._object(subject, other)
            if rest := self._rest(other, subject):
                longer.append(f"{verb} {noun}{rest}")
            else:
                objects[verb].append(noun)
        return listed([f"{verb} {listed(nouns)}" for verb, nouns in objects.items()] + longer)

    def _rest(self, role: int, came_from: int) -> str:
        """A relative clause about the roles beyond this one, if there are any."""
        others = [other for other in self._neighbours(role) if other != came_from]
        if len(others) == 1:
            link = self._link(role, others[0])
            beyond = [other for other in self._neighbours(others[0]) if other != role]
            if link.relation in _SUBTYPING and link.reverse and beyond:
                return f", whose {self._nouns[others[0]]} {self._clauses(others[0], beyond)}"
        return f", which {self._clauses(role, others)}" if others else ""

    def _is_often(self, subject: int, other: int) -> bool:
        """Whether some players of a role lack the other one."""
        return self._roles[other].filled < _NEARLY_ALL * self._roles[subject].filled

    def _verb(self, subject: int, other: int) -> str:
        link, theirs = self._link(subject, other), self._roles[other]
        often = "often " * self._is_often(subject, other)
        if link.reverse and theirs.single and link.relation in ("calls", "uses"):
            return f"is {often}listed in"
        if link.reverse:
            return f"is {often}{VERBS[link.relation].everyday_passive}"
        return often + VERBS[link.relation].everyday

    def _object(self, subject: int, other: int) -> str:
        link, noun = self._link(subject, other), self._nouns[other]
        if self._roles[other].single:
            return noun
        return (
            f"a nested {noun}"
            if link.relation == "encloses" and not link.reverse
            else _article(noun)
        )


def _article(noun: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"
