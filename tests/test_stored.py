"""What users stored with a release opens in every later one. Never regenerate these files."""

import json
from pathlib import Path

import pytest

import fcamine
from fcamine.facts.detail import Detail, require
from fcamine.facts.subsets import only, without

STORED = Path(__file__).parent / "stored"


def test_json_facts_of_version_1(tmp_path):
    project = fcamine.load(STORED / "facts-1.json")
    assert {found.pattern for found in project.patterns()} == {"Observer", "Singleton", "Composite"}
    [run] = [m for m in project.facts.members["kiln.core.TaskGroup"].methods if m.name == "run"]
    assert (run.name, run.calls[0].field, run.calls[0].in_loop) == ("run", "tasks", True)
    fcamine.save_facts(project.facts, tmp_path / "again.json")
    stored, again = (
        json.loads(path.read_bytes()) for path in (STORED / "facts-1.json", tmp_path / "again.json")
    )
    assert all(
        new.items() >= old.items() for new, old in zip(again["types"], stored["types"], strict=True)
    )
    assert again["relations"] == stored["relations"]
    assert again["coverage"] == stored["coverage"] | {"unread": [], "unread_share": 0}


def test_facts_of_version_1_say_what_they_lack_also_when_cut_and_saved(tmp_path):
    facts = fcamine.load(STORED / "facts-1.json").facts
    fcamine.save_facts(only(without(facts, {"kiln.core.Task"}), ()), tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes())["version"] == facts.version == 1
    require(facts, Detail.MEMBERS, "finding patterns")
    with pytest.raises(fcamine.InputError, match=r"^a recipe needs source: .* version 1"):
        require(facts, Detail.ANNOTATIONS, "a recipe")


def test_json_facts_of_version_2():
    facts = fcamine.load(STORED / "facts-2.json").facts
    till = facts.members["shop.Till"]
    log, listeners, _ = till.fields
    ring, name = (m for m in till.methods if m.name in ("ring", "getName"))
    assert (till.annotations, till.javadoc_mentions) == (("x.Service",), ("shop.Log",))
    assert [(each.name, each.line) for each in till.strings] == [("shop.Parser", 11)]
    assert (log.annotations, listeners.elements) == (("x.Inject",), ("java.lang.Runnable",))
    assert (ring.calls[0].declarer, ring.calls[0].parameters) == ("shop.Log", ("java.lang.String",))
    assert (name.modifiers, name.gives) == ("public generated", ("name",))
    assert facts.members["shop.Parser"].methods[0].answer == "parameter"
    assert facts.fact("calls", "shop.Till", "shop.Log").static
    assert (facts.types["shop.Parser"].generated, facts.types["shop.Till"].module) == (True, "app")


def test_json_facts_of_version_3():
    project = fcamine.load(STORED / "facts-3.json")
    calls = project.trace("POST /till/ring").calls
    assert {call.callee for call in calls} >= {"shop.Books#note(shop.Sale)"}
    [ring] = (m for m in project.facts.members["shop.Till"].methods if m.name == "ring")
    assert [call.target for call in ring.other_calls] == ["shop.Sale"]
    assert all(ring.annotation_hashes) and len(ring.annotation_hashes) == 1


def test_three_column_facts():
    assert fcamine.load(STORED / "facts.tsv").mine(order=2).structures[0].id == "2a12s12"


def test_a_catalogue_of_format_1():
    project = fcamine.load(STORED / "facts-1.json")
    found = project.patterns(names="Collection", catalogues=[STORED / "catalogue-1.patterns"])
    assert [(candidate.roles["element"], candidate.confidence) for candidate in found] == [
        (("kiln.core.BuildListener",), 0.8),
        (("kiln.core.Failure",), 0.5),
    ]


def test_a_catalogue_of_format_2():
    project, stored = fcamine.load(STORED / "facts-1.json"), STORED / "catalogue-2.patterns"
    found = project.patterns(names="Collection", min_confidence=0, catalogues=stored)
    assert [(candidate.roles, candidate.confidence) for candidate in found] == [
        ({"holder": ("kiln.core.Session",), "element": ("kiln.core.BuildListener",)}, 0.9),
        ({"holder": ("kiln.core.Session",), "element": ("kiln.core.Failure",)}, 0.4),
    ]


def test_a_survey_result_of_version_1():
    survey = fcamine.survey([STORED / "core-1.survey.json"], order=2)
    instances = {spread.id: spread.instances["core"] for spread in survey.common}
    assert instances == {"2a12": 3, "2h12": 1, "2a12s12": 1}
