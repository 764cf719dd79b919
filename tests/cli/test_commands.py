import csv
import io
import json
import shlex
from xml.etree import ElementTree

import concepts
import networkx as nx
import pytest

from fcamine.cli.app import app

ARGUMENTS = {
    "overview": [],
    "facts": [],
    "coverage": [],
    "mine": [],
    "show": ["--id", "3a12s1232"],
    "refine": ["--id", "3a12s1232"],
    "rank": ["--by", "key"],
    "patterns": [],
    "find": ["--query", "B specializes A, B aggregates A"],
    "explain": ["--class", "Task"],
    "trace": ["--to", "Workspace"],
    "cluster": [],
    "similar": ["--class", "Clean"],
    "context": [],
}
FORMATS = [
    (name, format)
    for name in ARGUMENTS
    for option in app.commands[name].params
    if option.name == "format"
    for format in option.type.choices
]


@pytest.mark.parametrize(("command", "format"), FORMATS)
def test_every_format_is_well_formed_and_the_same_for_any_jobs(run, example, command, format):
    words = command, example, *ARGUMENTS[command], "--format", format
    text = run(*words).stdout
    assert text.strip()
    assert text == run(*words, "--no-cache", "-j", 1).stdout
    if format == "json":
        assert isinstance(json.loads(text), dict)
    elif format in ("csv", "tsv"):
        rows = csv.reader(io.StringIO(text), delimiter="," if format == "csv" else "\t")
        assert len({len(row) for row in rows}) == 1
    elif format == "svg":
        assert ElementTree.fromstring(text).tag.endswith("}svg")
    elif format == "graphml":
        assert nx.parse_graphml(text).number_of_edges() >= 3


@pytest.mark.parametrize("command", [name for name in ARGUMENTS if name != "context"])
def test_json_facts_stand_in_for_the_source(run, example, tmp_path, command):
    javadoc = ["--javadoc"] if command == "explain" else []
    run("facts", example, *javadoc, "-o", tmp_path / "facts.json")
    words = *ARGUMENTS[command], "--format", "json"
    assert (
        run(command, tmp_path / "facts.json", *words).stdout == run(command, example, *words).stdout
    )


def test_the_json_of_mine_has_the_fixed_fields(run, example):
    result = json.loads(run("mine", example, "--corner", "TaskGroup", "--format", "json").stdout)
    composite = result["structures"][0]
    assert (result["order"], result["classes"]) == (3, 23)
    assert composite["intent"] == [
        ["aggregates", 1, 2],
        ["specializes", 1, 2],
        ["specializes", 3, 2],
    ]
    assert (composite["instances"], composite["tuples"], composite["patterns"]) == (
        4,
        4,
        ["Composite"],
    )
    assert composite["roles"][0] == {
        "players": 1,
        "top": [{"name": "kiln.core.TaskGroup", "tuples": 4}],
    }


def test_text_shows_the_top_and_other_formats_everything(run, example):
    assert (
        "… and 21 more; --top 23 shows all"
        in run("rank", example, "--by", "key", "--top", 2).stdout
    )
    words = "rank", example, "--by", "key", "--format", "json"
    assert len(json.loads(run(*words).stdout)["classes"]) == 23
    assert len(json.loads(run(*words, "--top", 2).stdout)["classes"]) == 2


def test_the_suggested_commands_run(run, example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    overview = run(example.with_name("shop"), "--hide", "Main", "--top", 3).stdout
    lines = overview.split("Next\n")[1].splitlines()
    commands = [shlex.split(line, comments=True)[1:] for line in lines if " explore " not in line]
    assert len(commands) >= 4
    for words in commands:
        assert "shop.Main" in words
        run(*words)


def test_the_concepts_package_reads_the_context(run, example, tmp_path):
    for format, name in (("cxt", "cxt"), ("csv", "csv")):
        path = tmp_path / f"kiln.{format}"
        run("context", example, "-o", path)
        lattice = concepts.Context.fromfile(str(path), frmat=name, encoding="utf-8").lattice
        assert run("concepts", path, "--count").stdout == f"{len(lattice)}\n"


def test_concepts_in_each_format(run, tmp_path):
    path = tmp_path / "birds.csv"
    path.write_text(",flies,swims\nduck,X,X\nowl,X,\npenguin,,X\n")
    listed = json.loads(run("concepts", path, "--format", "json", "--min-support", 2).stdout)
    assert [concept["intent"] for concept in listed["concepts"]] == [[], ["flies"], ["swims"]]
    assert run("concepts", path, "--format", "dot").stdout.count(" -- ") == 4
    assert run("concepts", path, "--format", "csv").stdout.endswith('2,swims\n1,"flies, swims"\n')
    assert run("concepts", path).stdout.split("\n\n")[1].splitlines()[:4] == [
        "●    3",
        "├─●  2  flies · owl",
        "● │  2  swims · penguin",
        "●─╯  1  duck",
    ]


def test_a_partly_read_file_is_used_and_reported(run, write_tree):
    source = write_tree(
        {"A.java": "class A extends B { void f() { int x = ; } }", "B.java": "class B {}"}
    )
    result = run("facts", source, "--format", "tsv")
    assert "specializes\tA\tB" in result.stdout
    assert "1 file read, 1 partly read" in result.stderr
    assert "A.java:1" in run("coverage", source).stdout


@pytest.mark.parametrize("command", ["overview", "facts", "mine", "rank", "context", "report"])
def test_a_project_without_relations_is_no_error(run, write_tree, tmp_path, command):
    for text in ("class A {}", "@interface A {}"):
        run(command, write_tree({"A.java": text}), "-o", tmp_path / "out")
        assert (tmp_path / "out").exists()


def test_version_and_completion(run):
    assert run("--version").stdout.startswith("fcamine 0.")
    assert "_FCAMINE_COMPLETE" in run("completion", "zsh").stdout
    typed = {"_FCAMINE_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    assert run(COMP_WORDS="fcamine mine --cor", **typed).stdout == "plain,--corner\n"
    assert "plain,refine" in run(COMP_WORDS="fcamine re", **typed | {"COMP_CWORD": "1"}).stdout


def test_the_first_experiment_of_the_paper(run, corpus):
    junit = corpus("junit4.7")
    assert run("mine", junit, "-n", 2).stdout.startswith("5 structures of order 2")
    first = run("mine", junit, "--corner", "TestSuite", "--top", 1).stdout
    for word in (
        "Composite",
        "TestCase",
        "TestDecorator",
        "JUnit4TestAdapter",
        "JUnit4TestCaseFacade",
    ):
        assert word in first
    refined = run("refine", junit, "--id", "3a12s1232", "--corner", "TestSuite", "--top", 1).stdout
    assert "4 instances  adds 1 forwards 2" in refined
    assert "  Decorator  " in run("mine", junit, "--corner", "TestDecorator", "--top", 3).stdout


def test_the_step_to_rarer_idioms_keeps_the_corner(run, example):
    text = run("idioms", example, "--corner", "Failure").stdout
    assert "--corner Failure --min-instances 2  # also rarer ones" in text


def test_the_command_may_come_late_or_not_at_all(run, example):
    expected = run("rank", example).stdout
    assert (
        run("-j", 1, "--no-cache", "rank", example).stdout
        == run(example, "rank").stdout
        == expected
    )
    assert run(example, "--exclude", "rank").stdout.startswith("23 types")
    assert run("help", "rank").stdout.startswith("Usage: fcamine rank")
    assert "the path is empty" in run("mine", "", status=2).stderr


@pytest.mark.parametrize(
    ("option", "command"), [("--calls", "coverage"), ("--external", "cluster"), ("--top=2", "rank")]
)
def test_the_command_may_follow_any_option_that_is_one_word(run, example, option, command):
    assert run(option, command, example).stdout == run(command, option, example).stdout


@pytest.mark.parametrize("lines", [24, 30, 50])
def test_the_overview_fits_the_terminal(run, example, lines):
    screen = run(example, FORCE_COLOR="1", COLUMNS="80", LINES=str(lines)).stdout.splitlines()
    assert 20 < len(screen) < lines
