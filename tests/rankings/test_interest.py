import random

import pytest

import fcamine
from fcamine.facts.model import Fact, Facts, Type
from fcamine.rankings.chance import Chance
from fcamine.structures.ids import decode


def test_composite_and_decorator_lead_in_junit(shared):
    top = fcamine.load(shared / "facts" / "junit4.7.tsv").mine().structures[:5]
    assert {"3a12s1232", "3h12s1232"} <= {structure.id for structure in top}


def test_a_planted_design_beats_frequent_noise(facts_file):
    rng = random.Random(0)
    noise = [f"N{rng.randrange(80)} has N{rng.randrange(80)}" for _ in range(120)]
    noise += [f"N{i} specializes N{rng.randrange(i)}" for i in range(40, 80)]
    design = ["Group aggregates Part", "Group specializes Part"]
    design += [f"Leaf{i} specializes Part" for i in range(4)]
    project = fcamine.load(facts_file(*noise, *design))
    assert project.mine().structures[0].patterns == ("Composite",)
    assert project.mine(sort="frequency").structures[0].instances > 50


def test_interest_falls_along_the_list_and_each_has_a_reason(kiln):
    structures = kiln.mine(order=4, relations="all").structures
    interests = [structure.interest for structure in structures]
    assert len(structures) > 100
    assert interests == sorted(interests, reverse=True)
    assert all(structure.reason for structure in structures)


def test_near_duplicates_do_not_crowd_the_top(kiln):
    top = kiln.mine(order=4).structures[:5]
    assert sum(structure.patterns == ("Composite",) for structure in top) <= 2


def test_degrees_alone_explain_a_path(kiln):
    def expected(*corners):
        return Chance(kiln.facts, kiln.scope(corners=corners)).tuples(decode("3s1223")[1])

    assert expected() == pytest.approx(kiln.structure("3s1223").tuples)
    assert 0 == expected("Main") < expected("Task") < expected()
    assert expected(*kiln.facts.types) == pytest.approx(expected())


def test_examples_are_distinct_real_instances(kiln):
    for structure in kiln.mine(corners="Task").structures:
        real = {frozenset(found.classes) for found in kiln.instances(structure.id, corners="Task")}
        examples = kiln.examples(structure, 100, corners="Task")
        assert {frozenset(found.classes) for found in examples} == real
        assert len(examples) == structure.instances


def project_of(*lines, generated=()):
    """Facts such as `p.A has q.B` or `p.A has q.B static`, with `uses` added."""
    rows = [line.split() for line in lines]
    names = sorted({row[end] for row in rows for end in (0, 2)})
    types = {
        name: Type(name, "class", name.rpartition(".")[0], name, generated=name in generated)
        for name in names
    }
    facts = {Fact(relation, a, b, static=bool(static)) for a, relation, b, *static in rows}
    facts |= {Fact("uses", row[0], row[2]) for row in rows}
    return fcamine.Project(Facts(types, tuple(sorted(facts))))


WRAPPER = ["Wrapper has Part", "Wrapper specializes Part", "Leaf specializes Part"]
CONSTANTS = [
    f"Codec{n} {relation}"
    for n in range(9)
    for relation in ("has Codec static", "specializes Codec")
]


def triangles(packages, mark=""):
    """Forty pairs of classes that share one hub."""
    pairs = [(f"p{n % packages}.A{n}", f"p{n % packages}.B{n}") for n in range(40)]
    lines = [f"{name} has p0.Hub {mark}" for pair in pairs for name in pair]
    return [*lines, *(f"{a} aggregates {b}" for a, b in pairs), "p0.Real specializes p0.Hub"]


@pytest.mark.parametrize("noise", [triangles(1, "static"), triangles(20)], ids=["static", "helper"])
def test_triangles_around_a_logger_or_helper_do_not_lead(noise):
    found = project_of(*noise, *WRAPPER).mine().structures
    assert found[0].id == "3h12s1232"
    [triangle] = [structure for structure in found if structure.id == "3a12h1323"]
    assert (triangle.instances, triangle.reason) == (40, "only through incidental relations")


def test_the_same_triangles_lead_where_they_are_the_design():
    assert project_of(*triangles(1), *WRAPPER).mine().structures[0].id != "3h12s1232"


def test_generated_classes_do_not_lead():
    noise = triangles(1)
    project = project_of(*noise, *WRAPPER, generated={line.split()[0] for line in noise})
    assert project.mine().structures[0].id == "3h12s1232"


def test_an_instance_constant_earns_no_name():
    project = project_of(*CONSTANTS, "Plain specializes Codec")
    assert project.structure("3h12s1232").instances == 45
    assert project.structure("3h12s1232").patterns == ()
    assert [found.patterns for found in project.mine().structures] == [()]


def test_one_real_design_keeps_the_name_and_is_shown_first():
    project = project_of(*CONSTANTS, *WRAPPER)
    [found] = [found for found in project.mine().structures if found.id == "3h12s1232"]
    assert (found.instances, found.patterns, found.centres) == (37, ("Decorator",), ("Part",))
    assert project.examples(found, 1)[0].classes == ("Wrapper", "Part", "Leaf")
    designs = [(each.centre, each.instances, each.incidental) for each in project.designs(found)]
    assert designs == [("Part", 1, 0), ("Codec", 36, 36)]


def test_nothing_is_said_of_chance_on_one_design():
    reasons = [found.reason for found in project_of(*WRAPPER).mine().structures]
    assert reasons == ["around Part"]


def test_the_top_structures_show_different_designs():
    lines = [
        line.replace("Part", f"Part{n}").replace("Wrapper", f"W{n}")
        for n in (1, 2)
        for line in WRAPPER
    ]
    lines += [f"Client{n} has Part{n}" for n in (1, 2)]
    first, second = project_of(*lines).mine(top=2).structures
    assert first.centres[0] != second.centres[0]


@pytest.mark.parametrize("sort", ["interest", "frequency"])
@pytest.mark.parametrize("top", [0, 3, 120])
def test_top_is_the_start_of_the_whole_list(kiln, sort, top):
    whole = kiln.mine(order=4, relations="all", sort=sort)
    part = kiln.mine(order=4, relations="all", sort=sort, top=top)
    assert part.structures == whole.structures[:top]
    assert part.total == whole.total == len(whole.structures) > 120
    assert part.prominence == whole.prominence


def test_wiring_comes_last_and_stray_roles_before_it():
    wiring = [f"C{n} has S{n % 3}" for n in range(12)] + [f"S{n} has Store" for n in range(3)]
    found = project_of(*wiring, *WRAPPER, "Client has Part", "Client has Store").mine().structures
    ids = [structure.id for structure in found]
    assert ids[-1] == "3h1223"
    assert ids.index("3h12s1232") < ids.index("3h12s32") < ids.index("3h1232s12")
    assert found[-1].instances == max(structure.instances for structure in found)


def test_a_supertype_with_one_subtype_is_not_the_best_design():
    service = [f"C{n} has Service" for n in range(6)] + ["Impl specializes Service"]
    rules = ["Engine has Rule", "A specializes Rule", "B specializes Rule"]
    [found] = project_of(*service, *rules).mine().structures
    assert found.centres == ("Rule", "Service")
