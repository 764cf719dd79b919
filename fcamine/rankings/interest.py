"""Order structures by how much their designs tell about the project.

A quick estimate picks the *contenders*, which are counted again without incidental relations. A
design (`structures/designs.py`) is then worth more the further its structure exceeds chance, the
more designs repeat that structure, and the more its classes matter and belong together. It is worth
less for each stray role, and for whatever the designs above it have already shown. A structure
takes the place of its best design, within its tier (`tiers.py`).
"""

import heapq
import math
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from fcamine.facts.names import simple_name
from fcamine.model.relations import Relations
from fcamine.rankings.chance import Chance
from fcamine.rankings.tiers import Tier, strays, tier_of
from fcamine.runtime.work import Work
from fcamine.structures import mining, pipeline
from fcamine.structures.designs import CENTRES, Classes, DesignFinder, central_role
from fcamine.structures.mining import Rows
from fcamine.structures.model import Intent, Mining, Structure
from fcamine.structures.pipeline import Tallied

_DISCOUNT = 0.5
"""What is left of the worth for each stray role, distant class and class already shown."""
_SAME_PACKAGE = 0.7
"""What is left for each earlier pick whose centre lies in the same package."""
_CONTENDERS = 2000
_DESIGNS = 8
"""So many of a contender's largest designs are weighed."""
_PICKED = 30
"""This many are picked to differ from each other; further down, a reader does not read in order."""
_INCIDENTAL = "only through incidental relations"


class _Contender(NamedTuple):
    """A structure as it is without incidental relations."""

    row: int
    intent: Intent
    tier: Tier
    designs: int
    excess: float
    """How many times as frequent it is as by chance."""
    worths: dict[str, float]
    """By the centres of its largest designs, best first."""


class _Verdict(NamedTuple):
    interest: float
    reason: str
    centres: tuple[str, ...]


def ranked(finder: DesignFinder, part: Intent, sort: str, top: int | None, work: Work) -> Mining:
    """The first `top` of the structures that contain `part`, by `interest` or `frequency`.

    Either way, each has its `interest`, `reason` and `centres`.
    """
    tallied = pipeline.tally_structures(finder.facts, finder.scope, work)
    rows = mining.rows_containing(tallied, part)
    estimates = _estimates(tallied)
    rows = rows[np.argsort(-estimates[rows], kind="stable")]
    verdicts = _verdicts(_contenders(tallied, rows[:_CONTENDERS], finder, work), finder)
    judged = np.fromiter(verdicts, np.intp)
    rest = rows[~np.isin(rows, judged)]
    # The rest follow on from the last verdict, so that interest falls along the list.
    last = min((verdict.interest for verdict in verdicts.values()), default=1.0)
    estimates *= _DISCOUNT * last / estimates[rest].max(initial=1e-9)
    incidental = set(rows[:_CONTENDERS].tolist()) - verdicts.keys()

    def explained(found: Structure, row: int) -> Structure:
        if row in verdicts:
            interest, reason, centres = verdicts[row]
        else:
            interest, centres = estimates[row], ()
            reason = _INCIDENTAL if row in incidental else _plain_reason(found)
        return replace(found, interest=float(f"{interest:.6g}"), reason=reason, centres=centres)

    if sort == "interest":
        listed = np.concatenate([judged, rest])[:top]
    else:
        listed = mining.most_frequent(tallied, rows, top)
    structures = mining.structures_at(tallied, listed, finder.scope, work)
    explanations = list(map(explained, structures, listed.tolist()))
    return mining.mining_of(tallied, finder.scope, explanations, len(rows))


def _estimates(tallied: Tallied) -> NDArray[np.float64]:
    """A first guess for all structures at once: many relations, and many players in every role."""
    _, attributes, tally = tallied
    relations = np.bitwise_count(tally.intents).sum(axis=1, dtype=np.int64)
    estimates = np.log2(1.0 + tally.players.min(axis=1)) * np.sqrt(relations)
    for role in range(1, attributes.order + 1):
        at_role = attributes.bitset(tuple(name for name in attributes.names if role in name[1:]))
        estimates[np.bitwise_count(tally.intents & at_role).sum(axis=1) == 1] *= _DISCOUNT
    return np.asarray(estimates)


def _contenders(tallied: Tallied, rows: Rows, finder: DesignFinder, work: Work) -> list[_Contender]:
    """Those of the rows that have instances without incidental relations."""
    if not len(rows):
        return []
    facts, scope, bitsets = finder.essential_facts, finder.scope, tallied.tally.intents[rows]
    names, attributes, tally = pipeline.tally_intents(facts, scope, bitsets, _DESIGNS, work)
    chance = Chance(facts, scope)
    subtypes = Counter(fact.target for fact in Relations(finder.facts).named("specializes"))
    contenders = []
    occurring = np.flatnonzero(tally.tuples)
    for at, intent in zip(occurring.tolist(), attributes.intents(bitsets[occurring]), strict=True):
        role = central_role(intent) - 1
        designs = int(tally.players[at, role])
        # Adding 1 to both keeps a single instance from looking infinitely unlikely.
        excess = (int(tally.tuples[at]) + 1) / (chance.tuples(intent) + 1)
        surprise = 1 + math.log2(max(excess, 1))
        worth = surprise * math.sqrt(math.log2(1 + designs)) * _DISCOUNT ** len(strays(intent))
        centres, sizes = tally.top_classes[at, role].tolist(), tally.top_tuples[at, role].tolist()
        subroles = {i for relation, i, j in intent if (relation, j) == ("specializes", role + 1)}
        holders = {i for relation, i, j in intent if relation != "specializes" and j == role + 1}
        is_supertype = bool(subroles - holders)  # a wrapper needs no siblings
        worths = {}
        for centre, size in zip(centres, sizes, strict=True):
            if size:
                name = names[centre]
                worths[name] = worth * math.sqrt(math.log2(1 + size) * finder.weight(name))
                if is_supertype and subtypes[name] == 1:  # as any injected service is
                    worths[name] *= _DISCOUNT**2
        best = dict(sorted(worths.items(), key=lambda pair: -pair[1]))
        contenders.append(_Contender(int(rows[at]), intent, tier_of(intent), designs, excess, best))
    return contenders


def _verdicts(contenders: list[_Contender], finder: DesignFinder) -> dict[int, _Verdict]:
    """By row, best first. Pick the best design again and again, discounting what has been shown.

    Discounts only grow, so a stale value on the heap is an upper bound (lazy greedy selection).
    """
    heap = [
        (contender.tier, -worth, place, centre)
        for place, contender in enumerate(contenders)
        for centre, worth in contender.worths.items()
    ]
    heapq.heapify(heap)
    types = finder.facts.types
    shown: Counter[str] = Counter()
    packages: Counter[str] = Counter()
    verdicts: dict[int, _Verdict] = {}
    scales: dict[Tier, float] = {}
    interest = math.inf

    @cache
    def example(place: int, centre: str) -> tuple[Classes, float]:
        classes = next(finder.best(contenders[place].intent, centre))
        return classes, _cohesion(classes, centre, finder)

    def put_back_if_beaten(worth: float, place: int, centre: str) -> bool:
        entry = contenders[place].tier, -worth, place, centre
        if beaten := bool(heap) and entry > heap[0]:
            heapq.heappush(heap, entry)
        return beaten

    while heap:
        tier, stale, place, centre = heapq.heappop(heap)
        contender, worth = contenders[place], -stale
        if contender.row in verdicts:
            continue
        if len(verdicts) < _PICKED:
            worth = contender.worths[centre] * _DISCOUNT ** (2 * shown[centre])
            worth *= _SAME_PACKAGE ** packages[types[centre].package]
            if worth < -stale and put_back_if_beaten(worth, place, centre):
                continue  # which saves finding an example
            classes, cohesion = example(place, centre)
            worth *= cohesion * _DISCOUNT ** sum(shown[name] for name in classes if name != centre)
            if put_back_if_beaten(worth, place, centre):
                continue
            # A corner is in every instance, so it tells no design from another.
            shown.update(name for name in classes if name not in finder.scope.corners)
            packages[types[centre].package] += 1
        centres = tuple(dict.fromkeys([centre, *contender.worths]))[:CENTRES]
        # Each tier follows on from the one before, so that interest falls along the list.
        interest = worth * scales.setdefault(tier, min(1, _DISCOUNT * interest / worth))
        verdicts[contender.row] = _Verdict(interest, _reason(contender, centre), centres)
    return verdicts


def _cohesion(classes: Classes, centre: str, finder: DesignFinder) -> float:
    """At most 1. It falls for classes that matter less than the centre, or lie far from it."""
    others = [name for name in classes if name != centre]
    shares = [min(finder.weight(name) / finder.weight(centre), 1) for name in others]
    distant = sum(not finder.is_near(name, centre) for name in others)
    return float(math.prod(shares) ** (0.25 / len(others)) * _DISCOUNT**distant)


def _reason(contender: _Contender, centre: str) -> str:
    """A ratio needs several designs behind it to mean anything."""
    if contender.designs >= 3 and contender.excess >= 2:
        return f"{float(f'{contender.excess:.2g}'):,.0f} times as frequent as by chance"
    return _around(centre, contender.designs)


def _plain_reason(structure: Structure) -> str:
    """The reason for a structure that was no contender."""
    role = min(structure.roles, key=lambda role: role.players)
    return _around(role.top[0].name, role.players)


def _around(name: str, of: int) -> str:
    return f"around {simple_name(name)}{' and others' if of > 1 else ''}"
