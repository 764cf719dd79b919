"""Mine the structures of a project, describe one of them, or refine it by behaviour.

The method is that of Heckmann and Speicher, "Assisted Software Exploration using Formal Concept
Analysis" (SKY 2012). `pipeline.py` computes it in arrays, and this module makes values of those
rows that are asked for. Each call raises LimitError if it would pass a limit of its `work`.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from fcamine.errors import Setting
from fcamine.facts.model import Facts
from fcamine.runtime import budget
from fcamine.runtime.work import DEFAULT_WORK, Work
from fcamine.structures import ids, pipeline
from fcamine.structures.designs import central_role
from fcamine.structures.model import (
    DEFAULT_SCOPE,
    Intent,
    Mining,
    Player,
    Role,
    Scope,
    Structure,
    expected_calls,
)
from fcamine.structures.pipeline import Tallied

Rows = NDArray[np.intp]
"""Positions in a tally."""

_BLOCK = 1 << 14


def mine(facts: Facts, scope: Scope, work: Work = DEFAULT_WORK) -> Mining:
    """The structures in scope, by falling number of instances, and the prominence of classes."""
    tallied = pipeline.tally_structures(facts, scope, work)
    rows = most_frequent(tallied, np.arange(len(tallied.tally.intents)), None)
    return mining_of(tallied, scope, structures_at(tallied, rows, scope, work), len(rows))


def prominence(facts: Facts, scope: Scope, work: Work = DEFAULT_WORK) -> dict[str, float]:
    """The paper's index for each class that plays a role, highest first."""
    return _prominence(pipeline.tally_structures(facts, scope, work))


def count_shapes(facts: Facts, scope: Scope, work: Work = DEFAULT_WORK) -> dict[str, int]:
    """For the id of each shape, how many connected sets have exactly its relations."""
    counts = pipeline.count_sets_by_shape(facts, scope, work)
    return dict(sorted((ids.encode(shape), sets) for shape, sets in counts.items()))


def describe(
    facts: Facts, id: str, scope: Scope = DEFAULT_SCOPE, work: Work = DEFAULT_WORK
) -> Structure:
    """The structure or variant with this id and all its players. It may have no instances.

    The id gives the order and the relations, so only the corners and enums of `scope` count.
    """
    tallied = pipeline.tally_intent(facts, scope, ids.decode(id)[1], work)
    return structures_at(tallied, np.arange(1), scope, work, lambda _: id)[0]


def refine(
    facts: Facts,
    id: str,
    scope: Scope = DEFAULT_SCOPE,
    work: Work = DEFAULT_WORK,
    top: int | None = None,
) -> Mining:
    """The variants of a structure: the concepts of its tuples that add behaviour to it.

    The variants that only add `expected_calls` come last.
    """
    _, parent = ids.decode(id)

    def name(intent: Intent) -> str:
        return f"{id}.{ids.spell([added for added in intent if added not in parent])}"

    tallied = pipeline.tally_variants(facts, scope, parent, work)
    expected = tallied.attributes.bitset(parent + expected_calls(parent))
    says_more = (tallied.tally.intents & ~expected).any(axis=1)
    parts = np.flatnonzero(says_more), np.flatnonzero(~says_more)
    rows = np.concatenate([most_frequent(tallied, part, top, name) for part in parts])[:top]
    return mining_of(
        tallied, scope, structures_at(tallied, rows, scope, work, name), says_more.size
    )


def count_by_centre(
    intent: Intent, scope: Scope, holding: str | None, work: Work, facts: Facts
) -> dict[str, int]:
    """For each class, the instances that have it in the central role, and `holding` in any."""

    def count(*corners: str) -> Counter[str]:
        around = replace(scope, corners=tuple(sorted(set(corners))))
        names, _, tally = pipeline.tally_intent(facts, around, intent, work, by_instance=True)
        central = 0, central_role(intent) - 1
        top = zip(tally.top_classes[central], tally.top_tuples[central].tolist(), strict=True)
        return Counter({names[player]: instances for player, instances in top if instances})

    if holding is None:
        return count(*scope.corners)
    if not scope.corners:
        return count(holding)
    # Several corners mean any of them, so both conditions take inclusion and exclusion.
    return count(holding) + count(*scope.corners) - count(holding, *scope.corners)


def rows_containing(tallied: Tallied, intent: Intent) -> Rows:
    """The structures that have these relations among some of their roles."""
    return np.flatnonzero(tallied.attributes.containing(tallied.tally.intents, intent))


def most_frequent(
    tallied: Tallied, rows: Rows, top: int | None, name: Callable[[Intent], str] = ids.encode
) -> Rows:
    """The first `top` of these rows by falling number of instances, and then by id."""
    instances = tallied.tally.instances[rows]
    if top is not None and 0 < top < len(rows):
        reaching = instances >= np.partition(instances, -top)[-top]
        rows, instances = rows[reaching], instances[reaching]
    names = map(name, tallied.attributes.intents(tallied.tally.intents[rows]))
    keys = list(zip((-instances).tolist(), names, strict=True))
    return rows[sorted(range(len(rows)), key=keys.__getitem__)[:top]]


def mining_of(tallied: Tallied, scope: Scope, found: Sequence[Structure], total: int) -> Mining:
    classes = len(tallied.names)
    return Mining(
        tallied.attributes.order, classes, tuple(found), _prominence(tallied), total, scope
    )


def structures_at(
    tallied: Tallied,
    rows: Rows,
    scope: Scope,
    work: Work,
    name: Callable[[Intent], str] = ids.encode,
) -> list[Structure]:
    """These rows as values, which take many times the memory of the arrays."""
    roles = tallied.attributes.order * len(rows)
    tally = budget.Cost(bytes=sum(part.nbytes for part in tallied.tally))
    cost = budget.PROGRAM + tally + budget.LISTED_ROLE * roles
    budget.check(f"listing {len(rows):,} structures", cost, work, ", or try ", Setting("top", 100))
    structures: list[Structure] = []
    for done in range(0, len(rows), _BLOCK):
        if done:
            work.progress("Collecting structures", done, len(rows))
        structures += _structures(tallied, rows[done : done + _BLOCK], scope, name)
    return structures


def _structures(
    tallied: Tallied, rows: Rows, scope: Scope, name: Callable[[Intent], str]
) -> list[Structure]:
    classes, attributes, tally = tallied
    top_classes, top_tuples = tally.top_classes[rows], tally.top_tuples[rows]
    playing = top_tuples > 0
    names = map(classes.__getitem__, top_classes[playing].tolist())
    players = map(Player, names, top_tuples[playing].tolist())
    tops = (tuple(islice(players, length)) for length in playing.sum(axis=2).ravel().tolist())
    roles = map(Role, tally.players[rows].ravel().tolist(), tops)
    intents, order = attributes.intents(tally.intents[rows]), attributes.order
    counts = zip(intents, tally.instances[rows].tolist(), tally.tuples[rows].tolist(), strict=True)
    return [
        Structure(name(intent), intent, instances, tuples, tuple(islice(roles, order)), scope=scope)
        for intent, instances, tuples in counts
    ]


def _prominence(tallied: Tallied) -> dict[str, float]:
    scores = tallied.tally.prominence
    total = math.fsum(scores)
    ranked = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    return {tallied.names[number]: float(scores[number]) / total for number in ranked.tolist()}
