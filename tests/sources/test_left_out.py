"""What a project and the command line know of the files that were not read."""

import fcamine
from tests.sources.roots import CORE, TEST, java


def test_naming_a_class_that_was_left_out(write_tree, run):
    top = write_tree(CORE | java("examples/src", "q.Demo") | java("tests", "q.Check"))
    said = run("facts", top, "--class", "q.Demo", status=2).stderr
    assert "is in examples/src/q/Demo.java" in said and "--samples reads it" in said
    assert "--tests reads it" in run("mine", top, "--corner", "Check", status=2).stderr
    assert "no class is named" in run("facts", top, "--class", "r.Demo", status=2).stderr


def test_next_commands_keep_samples_and_raised_limits(write_tree, run):
    top = write_tree(CORE | java("examples/src", "q.Demo", body="p.Main main;"))
    options = "--samples", "--max-seconds", "900", "--max-memory", "2"
    said = run(top, *options, COLUMNS="400").stdout
    assert f"{top} --samples --max-seconds 900" in said and "--max-memory" not in said


def test_a_project_lists_its_files_once(write_tree, monkeypatch):
    others = {"core/src/main/resources/build/a.xml": "<a/>", "core/target/a.xml": "", ".idea/a": ""}
    top = write_tree(CORE | java("core/src/test/java", "p.MainTest") | others)
    project = fcamine.load(top).without("Main")
    monkeypatch.setattr("os.scandir", None)
    assert project.source_text("core/src/main/java/p/Main.java").startswith("package p;")
    assert project.source_text("core/src/main/resources/build/a.xml") == "<a/>"
    assert project.source_text("../project/core/target/a.xml") is None
    assert [file.name for file in project.files.left_out(TEST)] == ["MainTest.java"]
    assert [file.name for file in project.files.listing()] == [
        "Main.java",
        "a.xml",
        "MainTest.java",
    ]
