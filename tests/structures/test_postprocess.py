import numpy as np
import pytest

from fcamine.facts.model import MINED, STRUCTURAL
from fcamine.fca.miner import closed_intents
from fcamine.runtime.work import Work
from fcamine.structures import pipeline, postprocess
from fcamine.structures.model import Scope
from fcamine.structures.postprocess import drop_disconnected, drop_symmetric, merge_isomorphic
from tests.structures import brute
from tests.structures.known_results import junit


def diagrams(order, *intents):
    """Each intent is words of three digits: from, to, and the mask of relations."""
    found = np.zeros((len(intents), order, order), np.uint8)
    for diagram, intent in zip(found, intents, strict=True):
        for i, j, mask in (map(int, word) for word in intent.split()):
            diagram[i - 1, j - 1] = mask
    return found


def test_connection_ignores_direction():
    chain, halves = "121 321 341 541", "121 341 451"
    assert np.array_equal(drop_disconnected(diagrams(5, halves, chain, "")), diagrams(5, chain))


@pytest.mark.parametrize(
    ("order", "intent", "kept"),
    [
        (3, "211 311", False),  # the star
        (2, "121 211", True),  # two classes that have each other
        (3, "213 311", True),  # Composite
        (3, "211 311 232 322", True),  # interchangeable, but related
        (5, "211 322 411 542", False),  # two equal arms
        (5, "211 322 411 542 352 532", True),
        (4, "121 231 341 411", True),  # a cycle only rotates
    ],
)
def test_symmetry(order, intent, kept):
    assert len(drop_symmetric(diagrams(order, intent))) == kept


def test_vf2_tells_apart_what_the_invariant_cannot():
    ring = "121 231 341 451 561 611"
    renumbered = "131 351 521 241 461 611"
    triangles = "121 231 311 451 561 641"
    merged = merge_isomorphic(diagrams(6, ring, triangles, renumbered))
    assert np.array_equal(merged, diagrams(6, ring, triangles))


@pytest.mark.parametrize(
    ("facts", "order", "relations"),
    [
        (junit(), 3, STRUCTURAL),
        (junit(), 4, STRUCTURAL),
        *((brute.random_facts(seed, 10, MINED), 3, MINED) for seed in range(4)),
    ],
)
def test_pruning_gives_what_vf2_merging_does(facts, order, relations, monkeypatch):
    """The paper's way is to mine every ordering, and to merge the isomorphic concepts after."""
    verdicts, compare = [], postprocess.are_isomorphic
    monkeypatch.setattr(
        postprocess, "are_isomorphic", lambda *pair: verdicts.append(compare(*pair)) or verdicts[-1]
    )
    scope = Scope(order=order, relations=relations)
    attributes, pruned = pipeline.find_structures(facts, scope, Work())
    assert not any(verdicts)

    shapes = np.vstack(
        [*map(attributes.bitset, pipeline.count_sets_by_shape(facts, scope, Work()))]
    )
    concepts, _ = closed_intents(np.vstack(attributes.orderings(shapes)), len(attributes.names))
    merged = merge_isomorphic(drop_symmetric(drop_disconnected(attributes.diagrams(concepts))))
    assert sum(verdicts) >= len(merged) > 0
    intents = attributes.intents(attributes.bitsets(merged))
    assert sorted(brute.smallest(order, i) for i in intents) == sorted(attributes.intents(pruned))
