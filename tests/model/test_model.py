"""The model's indexes against plain searches of the facts."""

import pytest

import fcamine
from fcamine.model.partitions import Partition
from fcamine.model.words import keywords, split_name


def test_relations_by_either_end(kiln):
    facts, relations = kiln.facts.relations, kiln.model.relations
    for name in kiln.facts.types:
        assert sorted(relations.outgoing(name)) == [f for f in facts if f.source == name]
        assert sorted(relations.incoming(name)) == [f for f in facts if f.target == name]
    assert relations.named("calls", "has") == [f for f in facts if f.relation in ("calls", "has")]


def test_the_hierarchy_runs_through_the_jdk_and_star_imports(write_tree):
    files = {
        "A.java": "class A extends java.io.IOException {} class B extends A {}",
        "C.java": "import lib.*; class C extends Base {}",
        "D.java": "import lib.Base; class D extends Base {}",
    }
    hierarchy = fcamine.load(write_tree(files)).model.hierarchy
    assert hierarchy.descendants("java.lang.Exception") == ["A", "B"]
    assert hierarchy.ancestors("B") == ("A", "java.io.IOException")
    assert hierarchy.subtypes("lib.Base") == ("C", "D")


def test_a_three_column_file_gets_the_members_that_it_implies(facts_file):
    model = fcamine.load(facts_file("B specializes A", A="interface")).model
    assert (model.has_members, model.members["B"].supertypes) == (False, ("A",))
    assert model.is_abstract("A")


def test_a_partition_counts_each_pair_of_components_once(kiln):
    types = kiln.facts.types
    packages = Partition(kiln.model, {name: types[name].package for name in kiln.model.uses})
    pairs = {
        edge: len({(types[f.source].component, types[f.target].component) for f in facts})
        for edge, facts in packages.crossing.items()
    }
    assert packages.dependencies == pairs
    assert sum(pairs.values()) + packages.inner.total() == sum(map(len, kiln.model.uses.values()))


@pytest.mark.parametrize("name", ["HTTP2FrameCodec", "Log4jAppender", "Größe_2", "X"])
def test_keywords_come_from_the_one_way_to_split(name):
    assert "".join(split_name(name)) == name
    assert all(any(key in word for word in split_name(name)) for key in keywords(name))
