"""What a diff says of removed types."""

import json

import pytest

GONE = {
    "old/Sink.java": "package old; public class Sink extends app.Base { class Part {} }",
    "dropped.xml": "<sink class='old.Sink'/>",
}
KEPT = {
    "app/Base.java": "package app; public class Base {}",
    "app/Kind.java": """package app;
        /** See old.Sink. */
        class Kind { String name = "old.Sink"; }""",
    "sinks.xml": "<!-- old.Sink -->\n<part class='old.Sink$Part'/>",
    "README.md": "old.Sink",
}


@pytest.fixture
def versions(write_tree):
    user = 'package app; class User {{ String name = "{}"; }}'.format
    old = write_tree(GONE | KEPT | {"app/User.java": user("old.Sink")}, "before")
    return old, write_tree(KEPT | {"app/User.java": user("very.old.Sink")}, "after")


def test_the_files_that_still_name_one(versions, run):
    assert json.loads(run("diff", *versions, "--format", "json").stdout)["still_named"] == [
        {"name": "old.Sink", "file": "app/Kind.java", "line": 3},
        {"name": "old.Sink.Part", "file": "sinks.xml", "line": 2},
    ]
    assert "! Sink was removed, but Kind.java still names it" in run("diff", *versions).stdout


def test_the_dependencies_of_a_removed_package_go_without_saying(versions, run):
    assert "Dependencies" not in run("diff", *versions).stdout
    removed = json.loads(run("diff", *versions, "--format", "json").stdout)["dependencies"][
        "removed"
    ]
    assert [(each["source"], each["target"]) for each in removed] == [("old", "app")]
