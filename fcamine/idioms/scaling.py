"""Scale the relations of a family's members into attributes, as Relational Concept Analysis does.

An attribute is "produces a namesake in the family F", "has the class that it is named after", or
"is created by the class C". Each gives a member one partner, and may become a role of an idiom.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from math import log, sqrt
from typing import NamedTuple

from fcamine.facts.names import simple_name
from fcamine.families.traits import Trait
from fcamine.idioms.model import RoleLink
from fcamine.idioms.ties import BITS, WAYS, Ties, Way
from fcamine.model import stereotypes
from fcamine.model.words import split_name
from fcamine.runtime.memo import Memo

_NEARLY_ALL = 0.75
_VAGUE = 0.5
"""What is left of a link's strength if it is a mere use, or its partners may be any class."""
_SPECIALIZING = BITS["specializes", False] | BITS["specializes", True]
IMPL = Trait("suffix", "Impl")
"""This suffix says nothing of a class but that it has an interface."""
_SPECIALIZED = "specializes", True
_SPECIALIZES_NAMESAKE = RoleLink(1, "specializes", naming="namesake")
"""It says nothing new of the subtypes of one type."""
_OWN_KIND = ("aggregates", False), ("has", False)
_FIRM_WAYS = [
    way for way in WAYS if way[0] not in ("specializes", "uses") and way != ("calls", True)
]
_MAKING = "aggregates", "has", "produces", "creates", "instantiates"
_SINGLE_WAYS = [
    [(relation, True) for relation in (*_MAKING, "uses")],
    [(relation, False) for relation in (*_MAKING, "forwards", "calls", "uses")],
]
"""That one class calls most of a family does not make it their registry."""


class Link(NamedTuple):
    """One attribute, and the partner of each class that has it."""

    way: RoleLink
    trait: Trait | None
    """What the partners are. None if only their names tell them."""
    partners: dict[str, str]
    strength: float
    """From 0 to 1: how much it says of a class that has it."""

    @property
    def weight(self) -> float:
        """How much it says of its whole family."""
        return self.strength * len(self.partners)

    @property
    def is_single(self) -> bool:
        return self.trait is not None and self.trait.kind == "class"

    @property
    def is_to_subtype(self) -> bool:
        return (self.way.relation, self.way.reverse) == _SPECIALIZED

    @property
    def is_naming(self) -> bool:
        """Whether it only says that a name is known, as that `XImpl` specializes `X`."""
        return self.way.relation in ("specializes", "uses")


def is_most(count: int, total: int) -> bool:
    return count >= _majority(total)


def _majority(total: int) -> float:
    """More than half, by one, since in a small family a bare majority may be chance."""
    return min(total, total / 2 + 1)


class Scaling:
    """Finds the attributes that at least `smallest` classes, and enough of their family, have."""

    def __init__(self, ties: Ties, smallest: int) -> None:
        self.ties, self.smallest = ties, smallest
        self._model = ties.model
        self.traits = [t for t in ties.families.traits if len(ties.having[t]) >= smallest]
        self._numbers: dict[str, list[int]] = {name: [] for name in ties.model.types}
        for number, trait in enumerate(self.traits):
            for name in ties.having[trait]:
                self._numbers[name].append(number)
        self._near = Memo(self._families_near)
        self._tied = Memo(self._neighbours_by)  # every family asks about the same few hubs

    def links(self, classes: Sequence[str], supertype: str | None = None) -> list[Link]:
        """The strongest first. No two lead to much the same partners."""
        found = [
            *self._paired_links(classes, with_stems=supertype is None),
            *self._singles(classes, supertype),
        ]
        if supertype:
            found = [link for link in found if link.way != _SPECIALIZES_NAMESAKE]
            found += self._own_kind(classes, supertype)
        return sorted(found, key=lambda link: -link.weight)

    def _paired_links(self, classes: Sequence[str], with_stems: bool) -> list[Link]:
        least = self._some(classes)
        counts = Counter(chain.from_iterable(map(self._near.__getitem__, classes)))
        common = [(self.traits[n], count) for n, count in counts.items() if count >= least]
        # Of families with the same partners, that which holds fewest others says most of them.
        common.sort(key=lambda each: (-each[1] * self._rarity(each[0]), each[0]))
        chosen, taken = [], set(classes)
        traits: list[Trait | None] = [t for t, count in common if is_most(count, len(classes))]
        if with_stems:
            traits.append(None)
        traits += [t for t, count in common if not is_most(count, len(classes))]
        for trait in traits:
            if link := self._paired(classes, trait, taken):
                chosen.append(link)
                taken.update(self._with_kin(link.partners.values()))
        return chosen

    def _most(self, classes: Sequence[str]) -> float:
        """What fewer of them have says nothing of the family as a whole."""
        return max(self.smallest, _majority(len(classes)))

    def _some(self, classes: Sequence[str]) -> float:
        """What fewer of them have makes no role, not even an optional one."""
        return max(self.smallest, len(classes) / 3)

    def _paired(self, classes: Sequence[str], trait: Trait | None, taken: set[str]) -> Link | None:
        """The link to namesakes in one family, unless they mostly play another role already."""
        ties = self.ties
        family: Collection[str] = ties.having[trait] if trait else self._model.types
        if trait:
            near = [[o for o in ties.namesakes[name] if o in family] for name in classes]
        else:
            near = [ties.names.stems_among(name, ties.namesakes[name]) for name in classes]
        if not self._are_new(set(chain.from_iterable(near)), taken):
            return None
        masks = Counter(self._joint_ways(*each) for each in zip(classes, near, strict=True))
        way = _most_telling(masks, WAYS, self._most(classes))
        if trait:  # what only some have must be more than a mention
            way = way or _most_telling(masks, _FIRM_WAYS, self._some(classes))
        if way is None:
            return None
        is_variant = trait is not None and (trait == IMPL or trait.kind == "prefix")
        if (is_variant and way[0] != "specializes") or (not trait and way == _SPECIALIZED):
            return None
        link = RoleLink(1, *way, "namesake" if trait else "stem")
        partners = {n: other for n in classes if (other := ties.partner(n, link, family))}
        distinct = set(partners.values())
        if not self._do_match(partners, way) or not self._are_new(distinct, taken):
            return None
        if trait and not self._describes(trait, distinct):
            return None
        # It says less if members share their partners, or if those are few of their own family.
        strength = sqrt(len(distinct) / len(partners)) * (_VAGUE if way[0] == "uses" else 1)
        strength *= sqrt(sqrt(len(distinct) / len(family))) if trait else _VAGUE
        return Link(link, trait, partners, strength)

    def _do_match(self, partners: dict[str, str], way: Way) -> bool:
        """Whether the pairs belong together, and do not just share a word of their family's.

        A call or a mention is so common that it takes twice as many pairs to be no coincidence.
        """
        if 3 * (max(Counter(partners.values()).values()) - 1) > len(partners):
            return False  # a class that so many share matches none of them
        specific = self.ties.names.specific(partners)
        least = self.smallest * (2 if way[0] in ("calls", "uses") else 1)
        return len(specific) >= _NEARLY_ALL * len(partners) and len(set(specific)) >= least

    def _are_new(self, partners: set[str], taken: set[str]) -> bool:
        kinds = self._model.stereotypes
        new = sum(kinds.get(name) not in stereotypes.HELPERS for name in partners - taken)
        return new >= max(self.smallest, len(partners) / 2)

    def _with_kin(self, partners: Iterable[str]) -> Iterator[str]:
        """An interface and its one implementation are one partner."""
        hierarchy = self._model.hierarchy
        for name in partners:
            yield name
            yield from (up for up in hierarchy.supertypes[name] if len(hierarchy.subtypes(up)) == 1)
            if len(below := hierarchy.subtypes(name)) == 1:
                yield from below

    def _describes(self, trait: Trait, partners: Collection[str]) -> bool:
        """A supertype that all sorts of classes have, such as `Auditable`, names no role."""
        if trait.kind not in ("supertype", "annotation"):
            return True
        ending = split_name(trait.value)[-1]
        named_so = sum(simple_name(name).endswith(ending) for name in partners)
        return 2 * named_so >= len(partners) or 2 * len(partners) > len(self.ties.having[trait])

    def _singles(self, classes: Sequence[str], supertype: str | None) -> Iterable[Link]:
        """The class that lists most of these, and the one that serves nearly all and few others."""
        ties, inside, least = self.ties, set(classes), self._most(classes)
        counts = Counter(chain.from_iterable(map(ties.of.__getitem__, classes)))
        found = []
        for other in sorted(name for name, count in counts.items() if count >= least):
            below = ties.having[Trait("supertype", other)]
            if other in inside or other == supertype or not below.isdisjoint(inside):
                continue
            masks = Counter(ties.of[name][other] for name in inside & ties.of[other].keys())
            for ways in _SINGLE_WAYS:
                way = _most_telling(masks, ways, least)
                if way and (link := self._single(inside, supertype, other, way)):
                    found.append(link)
                    break
        found.sort(key=lambda link: link.weight)
        return {link.way.reverse: link for link in found}.values()  # the last of each direction

    def _single(
        self, classes: set[str], supertype: str | None, other: str, way: Way
    ) -> Link | None:
        ties, (relation, reverse) = self.ties, way
        tied = self._tied[other, (relation, not reverse)]
        partners = dict.fromkeys(sorted(classes & tied), other)
        if 2 * len(partners) <= len(tied):
            return None
        if reverse and relation == "uses":
            called = sum(ties.holds("calls", other, name) for name in partners)
            if 2 * called > len(partners):
                return None  # any caller uses them
        if not reverse:  # it does not list them, so it must serve them
            # It is obvious that they work with a utility, or with what their supertype names.
            is_obvious = other in self._model.stereotypes or other in ties.of.get(
                supertype or "", ()
            )
            least = max(_NEARLY_ALL * len(classes), 3 * self.smallest)
            if relation == "uses" or is_obvious or len(partners) < least:
                return None
        strength = sqrt(len(partners)) / len(tied)
        return Link(RoleLink(1, *way), Trait("class", other), partners, strength)

    def _own_kind(self, classes: Sequence[str], supertype: str) -> Iterator[Link]:
        """Most members may hold another of their kind, or several."""
        ties = self.ties
        holders = {
            way: [name for name in classes if ties.of[name].get(supertype, 0) & BITS[way]]
            for way in _OWN_KIND
        }
        way = max(holders, key=lambda way: len(holders[way]))
        if len(holders[way]) >= self._most(classes):
            partners = dict.fromkeys(holders[way], supertype)
            yield Link(RoleLink(1, *way), Trait("class", supertype), partners, 1)

    def _joint_ways(self, name: str, others: Sequence[str]) -> int:
        """A class works with its supertypes and subtypes anyway.

        So only specializing counts, where one is named after the other, as `XImpl` is after `X`.
        """
        ways, joint = self.ties.of[name], 0
        ancestors, stems_among = self._model.hierarchy.ancestors, self.ties.names.stems_among
        for other in others:
            if other not in ancestors(name) and name not in ancestors(other):
                joint |= ways[other]
            elif stems_among(name, [other]) or stems_among(other, [name]):
                joint |= ways[other] & _SPECIALIZING
        return joint

    def _families_near(self, name: str) -> set[int]:
        return set(chain.from_iterable(map(self._numbers.__getitem__, self.ties.namesakes[name])))

    def _neighbours_by(self, start: tuple[str, Way]) -> set[str]:
        name, way = start
        return {other for other, mask in self.ties.of[name].items() if mask & BITS[way]}

    def _rarity(self, trait: Trait) -> float:
        return log(1 + len(self._model.types) / len(self.ties.having[trait]))


def _most_telling(masks: Counter[int], ways: Sequence[Way], least: float) -> Way | None:
    """The first of the ways that nearly as many classes have as any vaguer one."""
    counts = {way: sum(n for mask, n in masks.items() if mask & BITS[way]) for way in ways}
    enough = max(least, _NEARLY_ALL * max(counts.values()))
    return next((way for way in ways if counts[way] >= enough), None)
