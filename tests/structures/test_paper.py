"""The example of Heckmann and Speicher: their Figure 1, Table 4 and Table 5."""

import numpy as np

from fcamine.fca.context import Context
from fcamine.fca.miner import iter_concepts
from fcamine.structures.attributes import Attributes
from fcamine.structures.context import tuple_context
from fcamine.structures.mining import mine
from fcamine.structures.model import Scope
from fcamine.structures.postprocess import drop_disconnected, merge_isomorphic
from tests.structures.brute import make_facts

FIGURE_1 = make_facts(
    [("has", *pair) for pair in ("AD", "CA", "DA", "ED")]
    + [("specializes", *pair) for pair in ("BA", "CA", "ED")]
)
ABC, ABD, ACD, ADE = "(A, B, C)", "(A, B, D)", "(A, C, D)", "(A, D, E)"
TABLE_4 = {
    ABC: "has(3,1) specializes(2,1) specializes(3,1)",
    ABD: "has(1,3) has(3,1) specializes(2,1)",
    ACD: "has(1,3) has(2,1) has(3,1) specializes(2,1)",
    ADE: "has(1,2) has(2,1) has(3,2) specializes(3,2)",
}
TABLE_5 = {
    (ADE,): TABLE_4[ADE],
    (ACD,): TABLE_4[ACD],
    (ABC,): TABLE_4[ABC],
    (ABD, ACD): TABLE_4[ABD],
    (ACD, ADE): "has(2,1)",  # misprinted in the paper
    (ABC, ABD, ACD): "has(3,1) specializes(2,1)",
}


def table_4():
    attributes, rows = tuple_context(FIGURE_1, Scope())
    table = {name: [attributes[number] for number in numbers] for name, numbers in rows}
    assert len(attributes) == 8
    return table


def test_table_4():
    assert [(name, " ".join(row)) for name, row in table_4().items()] == list(TABLE_4.items())


def test_table_5():
    concepts = iter_concepts(Context.of(table_4()), min_support=1)
    assert {c.extent: " ".join(sorted(c.intent)) for c in concepts if c.intent} == TABLE_5


def test_c5_is_dropped_and_c2_is_merged_into_c1():
    attributes = Attributes(3, ["has", "specializes"])
    intents = [
        tuple((word[:-5], int(word[-4]), int(word[-2])) for word in words.split())
        for words in TABLE_5.values()
    ]
    diagrams = attributes.diagrams(np.vstack([attributes.bitset(intent) for intent in intents]))
    left = merge_isomorphic(drop_disconnected(diagrams))
    c1, _, c3, c4, _, c6 = intents
    assert attributes.intents(attributes.bitsets(left)) == [c1, c3, c4, c6]


def test_the_structures_of_figure_1():
    mining = mine(FIGURE_1, Scope())
    assert [(structure.id, structure.instances) for structure in mining.structures] == [
        ("3h12s32", 4),
        ("3h1221s31", 3),
        ("3h122131s31", 2),
        ("3h12s1232", 1),
    ]
    assert list(mining.prominence) == list("ADCBE")
