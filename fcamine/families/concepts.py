"""The families of several traits, which the concept miner finds. Classes go by their numbers."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from math import exp, inf, log, log1p
from typing import NamedTuple

import numpy as np

from fcamine.families.index import Families
from fcamine.families.traits import Trait
from fcamine.fca.context import Context, Sets
from fcamine.fca.miner import iter_intents
from fcamine.runtime import budget
from fcamine.runtime.work import Work

_Intent = tuple[int, ...]

ANY_CLASS = 0
"""The number of the family of all classes."""
_MOST_CONCEPTS = 200_000
"""So many arise only if traits are combined freely. Then each family is that of one trait."""


class Family(NamedTuple):
    """Some classes, and all the traits that they have in common."""

    traits: tuple[Trait, ...]
    members: frozenset[int]

    @property
    def is_named(self) -> bool:
        """Whether a naming rule holds for all members."""
        return any(trait.kind in ("suffix", "prefix") for trait in self.traits)


class FamilyConcepts:
    """Every family of at least `smallest` classes that is no chance overlap, larger ones first.

    The families of class c are `numbers[starts[c] : starts[c + 1]]`.
    """

    def __init__(self, families: Families, smallest: int, work: Work) -> None:
        names = list(families.model.types)
        numbers = {name: number for number, name in enumerate(names)}
        bearers = {
            trait: [numbers[name] for name in having]
            for trait in families.traits
            if len(having := families.having(trait)) >= smallest
        }
        self._traits = list(bearers)
        self._bearers = {trait: frozenset(classes) for trait, classes in bearers.items()}
        self._rows: list[set[int]] = [set() for _ in names]
        for attribute, classes in enumerate(bearers.values()):
            for number in classes:
                self._rows[number].add(attribute)
        self._everyone = frozenset(range(len(names)))
        context = Context(tuple(names), tuple(map(repr, bearers)), Sets.of(self._rows))
        concepts = self._concepts(context, smallest, work)
        cost = budget.FAMILY * len(concepts) + budget.FAMILY_MEMBER * sum(concepts.values())
        budget.check(f"mining idioms in {len(concepts):,} families of classes", cost, work)
        found = map(self._family, concepts)
        self.all = [self._family(()), *sorted(found, key=lambda f: (-len(f.members), f.traits))]
        self.sizes = np.array([len(family.members) for family in self.all])
        self.named = np.array([family.is_named for family in self.all])
        members = np.fromiter(chain.from_iterable(f.members for f in self.all), np.int64)
        by_class = np.argsort(members, kind="stable")
        self.numbers = np.repeat(np.arange(len(self.all)), self.sizes)[by_class]
        self.starts = np.searchsorted(members[by_class], np.arange(len(names) + 1))

    def having(self, trait: Trait) -> frozenset[int]:
        """The classes with a trait; none if they are too few for a family."""
        return self._bearers.get(trait, frozenset())

    def closure(self, classes: Collection[int]) -> Family:
        """The smallest family that holds these classes, of which there must be at least one."""
        return self._family(self._intent(classes))

    def traits_of(self, number: int) -> list[Trait]:
        return [self._traits[attribute] for attribute in sorted(self._rows[number])]

    def _concepts(self, context: Context, smallest: int, work: Work) -> dict[_Intent, int]:
        """The intents that are worth a family, each with its support."""
        found = list(islice(iter_intents(context, min_support=smallest, work=work), _MOST_CONCEPTS))
        if len(found) == _MOST_CONCEPTS:
            return {self._intent(classes): len(classes) for classes in self._bearers.values()}
        sizes = [len(classes) for classes in self._bearers.values()]
        return {
            tuple(intent): support
            for intent, support in found
            if _surprise([sizes[a] for a in intent], support, len(self._rows)) > log1p(len(found))
        }

    def _intent(self, classes: Iterable[int]) -> _Intent:
        return tuple(sorted(set.intersection(*(self._rows[number] for number in classes))))

    def _family(self, intent: Iterable[int]) -> Family:
        traits = tuple(self._traits[attribute] for attribute in intent)
        extents = sorted((self._bearers[trait] for trait in traits), key=len) or [self._everyone]
        return Family(traits, extents[0].intersection(*extents[1:]))


def _surprise(sizes: Sequence[int], support: int, classes: int) -> float:
    """Minus the logarithm of the chance that traits of these sizes meet in `support` classes.

    Independent traits meet in a Poisson number of classes, and this is Chernoff's bound for it. A
    family that one trait defines is never chance.
    """
    if support in sizes:
        return inf
    log_expected = log(classes) + sum(log(size / classes) for size in sizes)
    excess = log(support) - log_expected
    return support * (excess - 1) + exp(log_expected) if excess > 0 else 0
