import random
from collections import defaultdict
from math import comb

import msgspec
import pytest
from msgspec.structs import replace

from fcamine.errors import UsageError
from fcamine.facts.model import MINED, STRUCTURAL
from fcamine.project.facade import Project
from fcamine.structures.designs import central_role
from fcamine.structures.ids import decode
from tests.structures import brute


@pytest.mark.parametrize("seed", range(18))
def test_designs_are_the_instances_by_their_central_class(seed):
    order, chance = 2 + seed % 3, random.Random(seed)
    relations = MINED if seed % 2 else STRUCTURAL
    facts = brute.random_facts(seed, 9, relations)
    corners = chance.sample(list(facts.types), seed // 6)
    project, table = Project(facts), brute.context(facts, order, relations, corners)
    found = project.mine(order=order, relations=relations, corners=corners).structures
    assert found
    for structure in chance.sample(found, min(len(found), 4)):
        for holding in (None, chance.choice(list(facts.types))):
            expected = defaultdict(set)
            for classes in brute.extent(table, structure.intent):
                if holding in (None, *classes):
                    expected[classes[central_role(structure.intent) - 1]].add(frozenset(classes))
            seen = set()
            for design in project.designs(structure, holding=holding, examples=1000):
                listed = project.instances(structure, holding=holding, centre=design.centre)
                sets = {frozenset(instance.classes) for instance in design.examples}
                assert sets == expected[design.centre] == {frozenset(i.classes) for i in listed}
                assert design.instances == len(design.examples) == len(sets)
                assert sets - seen
                seen |= sets
            assert seen == set().union(*expected.values())
            examples = project.examples(structure, 1000, holding=holding)
            assert sorted(sorted(each.classes) for each in examples) == sorted(map(sorted, seen))


@pytest.mark.parametrize("seed", range(12))
def test_incidental_instances_are_those_that_need_a_static_field(seed):
    chance, plain = random.Random(seed), brute.random_facts(seed, 9)
    marked = [
        replace(fact, static=fact.relation != "specializes" and chance.random() < 0.3)
        for fact in plain.relations
    ]
    project = Project(replace(plain, relations=tuple(marked)))
    own = replace(plain, relations=tuple(fact for fact in marked if not fact.static))
    table = brute.context(own, 3, STRUCTURAL)
    for structure in project.mine().structures:
        role, tuples = central_role(structure.intent) - 1, brute.extent(table, structure.intent)
        for design in project.designs(structure):
            sets = {frozenset(classes) for classes in tuples if classes[role] == design.centre}
            assert design.instances - design.incidental == len(sets)
            assert any(fact.static for fact in design.examples[0].evidence) == (not sets)


def test_two_classes_that_have_each_other_are_one_design():
    project = Project(brute.make_facts([("has", "A", "B"), ("has", "B", "A")]))
    assert [(design.centre, design.instances) for design in project.designs("2h1221")] == [("A", 1)]


def test_designs_of_very_many_instances_are_counted_and_not_listed():
    holders = [("has", f"{hub}{n}", hub) for hub in "AB" for n in range(60)]
    project = Project(brute.make_facts([("has", "A", "B"), ("has", "B", "A"), *holders]))
    assert {design.instances for design in project.designs("6h122131415262")} == {comb(60, 2) ** 2}


@pytest.mark.parametrize(
    ("id", "role"),
    [("2h12", 2), ("3h12s1231", 2), ("3h12s1323", 3), ("3h12s23", 2), ("3a12h1321", 1)],
)
def test_the_central_role(id, role):
    assert central_role(decode(id)[1]) == role


def test_a_result_carries_its_scope(kiln):
    [found] = [s for s in kiln.mine(corners="Clean").structures if s.id == "3a12s1232"]
    assert found.instances == len(list(kiln.instances(found))) == len(kiln.examples(found)) == 1
    assert kiln.structure(found).instances == kiln.refine(found).structures[0].instances == 1
    assert kiln.refine(found).structures[0].scope.corners == ("kiln.tasks.Clean",)
    everywhere = kiln.structure(found, corners=()).instances
    assert everywhere == len(list(kiln.instances(found.id))) > 1


def test_results_convert_to_builtins(kiln):
    found = kiln.mine(top=1).structures[0]
    for result in (kiln.designs(found), kiln.neighbours(found), kiln.extensions(found)):
        assert msgspec.to_builtins(result)


def test_a_negative_count_is_refused(kiln):
    with pytest.raises(UsageError, match="top must be 0 or more"):
        kiln.mine(top=-1)


def test_show_groups_instances_by_design(run, facts_file):
    lines = [f"{name} specializes {base}" for base in "XY" for name in (f"Wrap{base}", f"{base}1")]
    lines += ["WrapX has X", "WrapY has Y", "Y2 specializes Y"]
    text = run("show", facts_file(*lines), "--id", "3h12s1232").stdout
    assert "Designs\n2 around Y  Decorator\n  WrapY has and specializes Y; Y1 and Y2 spec" in text
    assert "specialize Y\n1 around X  Decorator\n" in text
    assert "Around Y\n1 WrapY  2 Y  3 Y1\n1 WrapY  2 Y  3 Y2\nAround X\n" in text
