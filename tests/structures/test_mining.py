import random
import subprocess
import sys
from itertools import islice
from math import comb, factorial

import pytest

from fcamine.errors import UsageError
from fcamine.facts.model import MINED
from fcamine.project.facade import Project
from fcamine.runtime.work import Work
from fcamine.structures import counting
from fcamine.structures.context import tuple_context
from fcamine.structures.mining import describe, mine, refine
from fcamine.structures.model import ORDERS, Scope
from tests.structures import brute


def counts(mining):
    return [
        (s.id, s.instances, s.tuples, [[p.tuples for p in role.top] for role in s.roles])
        for s in mining.structures
    ]


def test_renaming_classes_changes_nothing():
    facts = brute.random_facts(1, 60)
    new = dict(zip(facts.types, random.Random(1).sample(list(facts.types), 60), strict=True))
    triples = [(fact.relation, new[fact.source], new[fact.target]) for fact in facts.relations]
    before, after = mine(facts, Scope(order=4)), mine(brute.make_facts(triples), Scope(order=4))
    assert counts(before) == counts(after) != []
    assert {new[name]: score for name, score in before.prominence.items()} == after.prominence


def test_neither_jobs_nor_table_sizes_change_anything(monkeypatch):
    facts, scope = brute.random_facts(5, 60, MINED, strays=6), Scope(order=4, relations=MINED)
    alone = mine(facts, scope, Work(jobs=1))
    assert len(alone.structures) > 1024  # so that players are counted in several parts
    monkeypatch.setattr(counting, "_STEPS_FOR_ONE_CORE", 0)
    monkeypatch.setattr(counting, "_TABLE_ROWS", 4)
    assert mine(facts, scope, Work(jobs=3)) == alone


def test_order_of_results():
    mining = mine(brute.random_facts(1, 60), Scope())
    keys = [(-structure.instances, structure.id) for structure in mining.structures]
    ranks = [(-score, name) for name, score in mining.prominence.items()]
    assert keys == sorted(keys)
    assert ranks == sorted(ranks)


def test_counts_past_32_bits_and_products_past_64():
    leaves = 3000
    facts = brute.make_facts(brute.star(leaves))
    star = describe(facts, "4s123242")
    assert star.instances == comb(leaves, 3) > 2**32
    assert star.tuples == star.instances * factorial(3)
    assert [role.players for role in star.roles] == [leaves, 1, leaves, leaves]
    assert {player.tuples for player in star.roles[0].top} == {star.tuples // leaves}

    kinds = ("has", "aggregates", "specializes")
    facts = brute.make_facts([(r, f"{r}{n}", "Hub") for r in kinds for n in range(1700)])
    mining = mine(facts, Scope(order=4))
    (structure,), tuples = mining.structures, 1700**3
    assert structure.tuples == tuples
    assert tuples**2 > 2**64
    leaf = 1700**2 * tuples / (tuples - 1700**2)
    assert mining.prominence["has0"] == pytest.approx(leaf / (tuples**2 + 5100 * leaf), rel=1e-12)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("triples", [[], [("has", "A", "A")], [("calls", "A", "B")]])
def test_nothing_to_mine(order, triples):
    facts, scope = brute.make_facts(triples), Scope(order=order)
    mining = mine(facts, scope)
    assert (mining.classes, mining.structures, mining.prominence) == (len(facts.types), (), {})
    id = f"{order}h" + "".join(f"1{role}" for role in range(2, order + 1))
    absent = describe(facts, id)
    assert (absent.instances, absent.tuples, len(absent.roles)) == (0, 0, order)
    assert refine(facts, id).structures == ()
    assert list(Project(facts).instances(absent)) == []
    attributes, rows = tuple_context(facts, scope)
    assert (attributes, list(rows)) == ((), [])


def test_enums_join_on_request_and_annotations_never():
    kinds = {"Colour": "enum", "Marker": "annotation"}
    facts = brute.make_facts([("has", "Pen", name) for name in ("Ink", *kinds)], kinds)
    for enums, held in ((False, ["Ink"]), (True, ["Colour", "Ink"])):
        (structure,) = mine(facts, Scope(order=2, enums=enums)).structures
        assert [player.name for player in structure.roles[1].top] == held
        assert describe(facts, structure.id, structure.scope) == structure
        assert [each.classes[1] for each in Project(facts).instances(structure)] == held
    for corner, cause in (("Colour", "enums"), ("Marker", "annotation"), ("Nib", "not a class")):
        with pytest.raises(UsageError, match=cause):
            mine(facts, Scope(corners=(corner,)))


def test_a_variant_can_be_refined_again():
    triples = [(r, a, "B") for r in ("has", "calls") for a in "AC"] + [("creates", "C", "B")]
    facts = brute.make_facts(triples)
    assert [v.id for v in refine(facts, "2h12").structures] == ["2h12.c12n12", "2h12.c12"]
    assert [v.id for v in refine(facts, "2h12.c12").structures] == ["2h12.c12.n12"]


def test_the_first_of_very_many_instances():
    facts = brute.make_facts(brute.star(5000))
    first = [each.classes for each in islice(Project(facts).instances("6s1232425262"), 3)]
    assert len(set(map(frozenset, first))) == 3


@pytest.mark.parametrize(("order", "corners"), [(2, ()), (4, ()), (4, ("C3", "C7"))])
def test_the_exported_context(order, corners):
    facts = brute.random_facts(3, 12, MINED)
    table = brute.context(facts, order, MINED, corners)
    expected = [
        (f"({', '.join(names)})", ["{}({},{})".format(*attribute) for attribute in sorted(row)])
        for names, row in sorted(table.items())
        if list(names) == sorted(names)
    ]
    scope = Scope(order=order, relations=MINED, corners=corners)
    attributes, rows = tuple_context(facts, scope)
    assert [(name, [attributes[n] for n in numbers]) for name, numbers in rows] == expected


def test_ids_and_instances_load_no_numeric_library():
    code = "import sys, fcamine.structures.ids, fcamine.structures.designs; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "numba"} & set(loaded)
