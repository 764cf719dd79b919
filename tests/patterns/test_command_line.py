import json

import pytest

TIMED = "kiln.wrappers.Timed"


@pytest.fixture
def run(run, example):
    return lambda command, *options, status=0: run(command, example, *options, status=status)


@pytest.mark.parametrize(
    ("query", "options", "status"),
    [
        ("A aggregates Task", ["--fail-on-match"], 3),
        ("A aggregates Task", [], 0),
        ("Task aggregates A", ["--fail-on-match"], 0),
        ("A aggregates Tsak", ["--fail-on-match"], 2),
    ],
)
def test_a_match_fails_the_check_and_is_still_printed(run, query, options, status):
    result = run("find", "--query", query, *options, status=status)
    assert ("TaskGroup" in result.stdout) == (query == "A aggregates Task")


def test_a_member_is_shown_with_its_short_class_name(run):
    assert "f TaskGroup#tasks" in run("find", "--query", "f holds many Task").stdout


def test_one_candidate_by_its_id(run):
    listed = json.loads(run("patterns", "--format", "json").stdout)["patterns"][-1]
    chosen = run("patterns", "--id", listed["id"], "--format", "json")
    assert json.loads(chosen.stdout) == {"patterns": [listed], "refused": []}
    text = run("patterns", "--id", listed["id"]).stdout
    assert all(player["evidence"]["text"] in text for player in listed["players"])
    assert "no candidate has" in run("patterns", "--id", "absent", status=2).stderr


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_a_refused_pattern_is_named_in_every_format(run, tmp_path, format):
    (path := tmp_path / "own.patterns").write_text(
        "format: 1\npattern: Crossed\nroles: A\nper: A, B, C, D, E, F\n"
        "match: A uses B, C uses D, E uses F"
    )
    result = run("patterns", "--catalogue", path, "--max-memory", "0.01", "--format", format)
    assert "Crossed" in result.output
    assert "Composite" in result.stdout


def test_routine_is_counted_on_screen_and_kept_in_json(run):
    listed = json.loads(run("patterns", "--format", "json").stdout)["patterns"]
    assert [each["pattern"] for each in listed if each["routine"]] == ["Singleton"]
    text = run("patterns").stdout
    assert "Routine: 1 Singleton" in text
    assert listed[-1]["id"] not in text
    assert f"{listed[-1]['id']}  routine" in run("patterns", "--pattern", "singleton").stdout
    overview = run("overview", "--top", "20").stdout
    assert "besides 1 routine" in overview
    assert "Singleton" not in overview


def test_the_patterns_of_one_class(run):
    every = json.loads(run("patterns", "--format", "json").stdout)["patterns"]
    own = json.loads(run("patterns", "--class", "Timed", "--format", "json").stdout)["patterns"]
    players = [{player["name"] for player in each["players"]} for each in every]
    assert own == [c for c, names in zip(every, players, strict=True) if TIMED in names] != []
    text = run("patterns", "--class", "Timed").stdout
    assert "concreteDecorator  Timed, Retry" in text
    assert "Timed is a TaskWrapper" in text
    assert "Timed" in run("patterns", "--class", "Timde", status=2).stderr
