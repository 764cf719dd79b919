"""A project's classes as numbers, and all that joins two of them as one bit mask."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fcamine.facts.model import MINED
from fcamine.facts.names import simple_name
from fcamine.families.index import families_in
from fcamine.idioms.model import RoleLink
from fcamine.idioms.namesakes import Namesakes, stems
from fcamine.model.index import Model
from fcamine.model.words import split_name

RELATIONS = ("encloses", *MINED, "instantiates", "inherits", "uses")
"""The most telling first. A class `inherits` from its supertypes at any distance."""
FORWARD = {relation: 1 << place for place, relation in enumerate(RELATIONS)}
REVERSE = {relation: bit << len(RELATIONS) for relation, bit in FORWARD.items()}
KINDS = 2 * len(RELATIONS)
"""A kind of link is a relation in one direction, and is numbered like its bit."""
NAMESAKE = 1 << KINDS
STEM = NAMESAKE << 1
"""The neighbour's name is a stem of the class's own."""


def link_mask(link: RoleLink) -> int:
    """The bits that the edge from the earlier role's player must have."""
    naming = {"any": 0, "namesake": NAMESAKE, "stem": STEM}[link.naming]
    return (REVERSE if link.reverse else FORWARD)[link.relation] | naming


def relation_of(kind: int) -> tuple[str, bool]:
    """The relation of a kind of link, and whether it is reversed."""
    return RELATIONS[kind % len(RELATIONS)], kind >= len(RELATIONS)


class ClassGraph:
    """The edges of class c are `starts[c] : starts[c + 1]` of `targets` and `masks`.

    Each related pair has an edge both ways. What comes only from static fields is left out, since
    loggers and constants are no part of a design.
    """

    def __init__(self, model: Model) -> None:
        self.names = list(model.types)
        self.numbers = numbers = {name: number for number, name in enumerate(self.names)}
        outers = model.outers
        self.outers = [numbers[outers[name]] if name in outers else None for name in self.names]
        self.prefixes = families_in(model).prefixes
        self.namesakes = Namesakes(self.names, self.outers)
        pairs = self._related_pairs(model)
        first, second = np.divmod(np.fromiter(pairs, np.int64, len(pairs)), len(self.names) or 1)
        forward = np.fromiter(pairs.values(), np.int64, len(pairs))
        in_code = forward & ~(FORWARD["encloses"] | FORWARD["inherits"]) != 0
        forward[in_code] |= FORWARD["uses"]  # a three-column file need not say so
        there, back = self._naming(first.tolist(), second.tolist())
        keys = np.concatenate([first * len(numbers) + second, second * len(numbers) + first])
        edges, places = np.unique(keys, return_inverse=True)
        self.masks = np.zeros(len(edges), np.int64)
        self.masks[places[: len(pairs)]] = forward | there
        self.masks[places[len(pairs) :]] |= forward << len(RELATIONS) | back
        sources, self.targets = np.divmod(edges, len(numbers) or 1)
        self.starts = np.searchsorted(sources, np.arange(len(numbers) + 1))
        self._edges: dict[int, dict[int, int]] = {}

    def edges(self, source: int) -> dict[int, int]:
        """The mask of the edge to each neighbour."""
        if source not in self._edges:
            span = slice(self.starts[source], self.starts[source + 1])
            ends = self.targets[span].tolist(), self.masks[span].tolist()
            self._edges[source] = dict(zip(*ends, strict=True))
        return self._edges[source]

    def linked(self, source: int, wanted: int) -> list[int]:
        """The neighbours whose edges have all the wanted bits, in the order of their numbers."""
        return [other for other, mask in self.edges(source).items() if mask & wanted == wanted]

    def degree(self, source: int, bit: int) -> int:
        """How many edges of a class have that bit."""
        masks = self.masks[self.starts[source] : self.starts[source + 1]]
        return int(np.count_nonzero(masks & bit))

    def masks_of(self, pairs: Iterable[tuple[int, int]]) -> list[int]:
        return [self.edges(source).get(target, 0) for source, target in pairs]

    def named(self, classes: Iterable[int | None]) -> tuple[str | None, ...]:
        return tuple(None if number is None else self.names[number] for number in classes)

    def _related_pairs(self, model: Model) -> dict[int, int]:
        """The relations of each pair, under the key `source * classes + target`."""
        numbers, size = self.numbers, len(self.names)
        pairs: dict[int, int] = defaultdict(int)
        for fact in model.facts.relations:
            if not fact.static and fact.source != fact.target:
                pairs[numbers[fact.source] * size + numbers[fact.target]] |= FORWARD[fact.relation]
        for inner, outer in enumerate(self.outers):
            if outer is not None:
                pairs[outer * size + inner] |= FORWARD["encloses"]
        for name in numbers:
            for supertype in numbers.keys() & model.hierarchy.ancestors(name):
                pairs[numbers[name] * size + numbers[supertype]] |= FORWARD["inherits"]
        return pairs

    def _naming(self, first: list[int], second: list[int]) -> list[NDArray[np.int64]]:
        """The naming bits of each pair's edge, and of the edge back."""
        own = [simple_name(name) for name in self.names]
        shorter = [stems(split_name(name), self.prefixes) for name in self.names]
        for number, outer in enumerate(self.outers):
            if outer is not None and len(split_name(own[number])) == 1:
                shorter[number] = {own[outer]}  # `Cache.Builder` is named like `CacheBuilder`
        alike = NAMESAKE * np.fromiter(map(self.namesakes.are_namesakes, first, second), np.int64)
        return [
            alike | STEM * np.fromiter((own[b] in shorter[a] for a, b in ends), np.int64)
            for ends in (zip(first, second, strict=True), zip(second, first, strict=True))
        ]
