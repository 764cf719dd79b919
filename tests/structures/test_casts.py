"""Who plays a design, and what is said of it."""

import random
from itertools import permutations

import pytest

import fcamine
from fcamine.documents.labels import Labels
from fcamine.documents.phrases import plain
from fcamine.documents.shapes import difference
from fcamine.documents.structures import best_design
from fcamine.structures.designs import central_role

SOURCE = """
interface Sink { void put(String text); }
class Disk implements Sink { public void put(String text) { System.out.println(text); } }
class Trimming implements Sink {
    private final Sink inner;
    Trimming(Sink inner) { this.inner = inner; }
    public void put(String text) { inner.put(text.trim()); }
}
interface Node { int size(); }
class Leaf implements Node { public int size() { return 1; } }
class Orphan implements Node { Node formerParent; public int size() { return 0; } }
class Store {}
class OrderHandler { Store store; }
class UserHandler { Store store; }
class CartHandler { Store store; }
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "All.java").write_text(SOURCE)
    return fcamine.load(tmp_path)


def test_only_the_design_that_is_the_pattern_has_its_name(project):
    assert project.cast("3h12s1232", centre="Sink").patterns == ("Decorator",)
    assert project.cast("3h12s1232", centre="Node").patterns == ()
    assert project.structure("3h12s1232").centres == ("Sink",)
    assert project.structure("3h12s1232", corners="Leaf").patterns == ()
    assert [found.patterns for found in project.mine(corners="Leaf").structures] == [()]


def test_a_sentence_labels_the_players_that_share_a_trait(project):
    said = best_design(project.structure("2h12", corners="Store"), project, Labels(project.facts))
    assert plain(said) == "CartHandler and 2 more (*Handler) have Store"


def test_a_label_does_not_repeat_the_supertype_of_the_design(project):
    assert project.cast("2s12", centre="Sink").labels == ("", "")


def test_a_class_that_is_no_centre_is_refused(project):
    with pytest.raises(fcamine.UsageError, match="no design around Store"):
        project.cast("2s12", centre="Store")


@pytest.mark.parametrize("corners", [(), ("N0", "N1")])
@pytest.mark.parametrize("seed", range(3))
def test_the_players_are_those_of_all_tuples(facts_file, seed, corners):
    rng, names = random.Random(seed), [f"N{number}" for number in range(7)]
    facts = {(rng.choice(["has", "aggregates"]), *rng.sample(names, 2)) for _ in range(14)}
    project = fcamine.load(facts_file(*(f"{a} {relation} {b}" for relation, a, b in sorted(facts))))
    for found in project.mine(order=4, corners=corners, top=20).structures:
        cast = project.cast(found)
        tuples = [
            each
            for each in permutations(names, 4)
            if each[central_role(found.intent) - 1] == cast.centre
            and (not corners or set(corners) & set(each))
            and all(
                (relation, each[i - 1], each[j - 1]) in facts for relation, i, j in found.intent
            )
        ]
        assert list(map(set, cast.players)) == list(map(set, zip(*tuples, strict=True)))
        assert tuple(players[0] for players in cast.players) in tuples


def test_a_neighbour_is_told_in_the_own_role_numbers(kiln):
    own = kiln.structure("3h12s1232").intent
    assert difference(own, kiln.structure("3h12s32").intent) == "drops 1 specializes 2"
    assert difference(own, kiln.structure("3a12h32s1232").intent) == "adds 3 aggregates 2"


def test_a_sentence_does_not_relate_each_of_several_classes_to_all_of_several(facts_file):
    lines = ["A has C", "B has D", *(f"{name} specializes Base" for name in "ABCD")]
    project = fcamine.load(facts_file(*lines))
    said = best_design(project.structure("3h12s1323"), project, Labels(project.facts))
    assert plain(said) == "A and B have C or D, specialize Base; C and D specialize Base"


def test_a_pattern_names_only_a_design_whose_classes_play_the_same_roles(tmp_path):
    (tmp_path / "Tree.java").write_text("""
        abstract class Node { abstract int size(); }
        class Text extends Node { int size() { return 1; } }
        class Element extends Node {
            java.util.List<Node> children;
            void add(Node child) { children.add(child); }
            int size() { int sum = 0; for (Node each : children) sum += each.size(); return sum; }
        }
        class Page extends Element {}
        class Form extends Element { java.util.List<Element> linked; }""")
    project = fcamine.load(tmp_path)
    assert project.cast("3a12s1232", centre="Node").patterns == ("Composite",)
    assert project.cast("3a12s1232", centre="Element").patterns == ()
