"""Comparing a project that keeps a copy of some code for each version of a library."""

import shutil

import pytest

import fcamine

MAIN = "src/main/java"
CORE = {f"core/{MAIN}/p/Sink.java": "package p; public interface Sink {}"}


def copy(version, in_pipe=""):
    """Its packages `a` and `b` are in a cycle, and `c` is in none."""
    root = f"engine/{version}/{MAIN}"
    fields = "".join(f"    int field{number};\n" for number in range(10))
    return {
        f"{root}/a/Pump.java": "package a; public class Pump implements p.Sink { b.Valve valve; }",
        f"{root}/b/Valve.java": "package b; public class Valve { a.Pump pump; c.Pipe pipe; }",
        f"{root}/c/Pipe.java": f"package c;\npublic class Pipe {{\n{fields}{in_pipe}\n}}",
    }


def summary(old="HEAD", new="."):
    """Cycles, the versions of the relations that came and went, and those of the types."""
    changes = fcamine.diff(*fcamine.load_versions(old, new), brief=True)
    types, relations = changes.types, changes.relations
    parts = {
        "cycles": [cycle.steps[0].evidence for cycle in changes.cycles],
        "relations added": relations.added,
        "relations removed": relations.removed,
        "types added": types.added,
        "types removed": types.removed,
        "types moved": [move.new for move in types.moved],
        "dependencies added": [each.evidence for each in changes.dependencies.added],
        "dependencies removed": [each.evidence for each in changes.dependencies.removed],
    }
    return {
        name: " ".join(sorted({each.file.split("/")[1] for each in part}))
        for name, part in parts.items()
        if part
    }


def everything(change, version):
    return {f"{part} {change}": version for part in ("relations", "types", "dependencies")}


def new_cycle(version):
    return dict.fromkeys(["cycles", "relations added", "dependencies added"], version)


@pytest.fixture
def project(repository):
    repository.commit(CORE | copy("v7") | copy("v8") | copy("v9"))
    return repository


def test_untouched_copies_are_not_read(project):
    project.write({"engine/v7/src/test/java/a/PumpTest.java": "package a; class PumpTest {}"})
    for side in fcamine.load_versions("HEAD", "."):
        assert sorted(side.facts.types) == ["a.Pump", "b.Valve", "c.Pipe", "p.Sink"]


@pytest.mark.parametrize("version", ["v7", "v8", "v9"])
def test_a_change_to_any_copy_is_reported(project, tmp_path, version):
    shutil.copytree(project.folder, tmp_path / "before")
    project.write(copy(version, "b.Valve valve;"))
    assert summary() == summary(tmp_path / "before", ".") == new_cycle(version)
    project.commit()
    assert summary("HEAD~1", "HEAD") == new_cycle(version)
    assert summary() == {}


def test_a_changed_resource_has_its_copy_read(project):
    project.write({"engine/v7/src/main/resources/sinks.txt": "a.Pump"})
    for side in fcamine.load_versions("HEAD", "."):
        assert {type_.module for type_ in side.facts.types.values()} == {
            "core",
            "engine/v7",
            "engine/v9",
        }


def test_a_class_that_is_ported_to_an_older_copy(project):
    tap = "package c; class Tap {}"
    project.commit({f"engine/v9/{MAIN}/c/Tap.java": tap})
    project.write({f"engine/v7/{MAIN}/c/Tap.java": tap})
    assert summary() == {"types added": "v7"}


def test_a_new_version_is_compared_with_the_one_before(project):
    project.write(copy("v10"))
    assert summary() == {}
    project.write(copy("v10", "b.Valve valve;"))
    assert summary() == new_cycle("v10")


def test_a_new_version_and_a_change_to_the_oldest(project):
    project.write(copy("v10") | copy("v7", "b.Valve valve;"))
    assert summary() == new_cycle("v7")


def test_a_new_version_and_a_change_to_the_one_before(project):
    project.write(copy("v10") | copy("v9", "int more;"))
    assert summary() == everything("added", "v10")


def test_dropping_the_oldest_version_changes_nothing(project):
    project.write(dict.fromkeys(copy("v7")))
    assert summary() == {}
    project.write(copy("v10"))
    assert summary() == {}


def test_dropping_the_newest_version_brings_no_old_cycle_to_light(project):
    project.commit(copy("v8", "b.Valve valve;"))
    project.write(dict.fromkeys(copy("v9")))
    assert summary() == everything("removed", "v9")


def test_a_copy_that_ceases_to_be_one_is_not_added(project):
    project.commit(dict.fromkeys(copy("v7")))
    project.write({f"engine/v9/{MAIN}/c/Pipe.java": "package c; public class Pipe {}"})
    assert len(fcamine.load(".").facts.types) == 7
    assert summary() == {}
    project.commit()
    assert summary("HEAD", "HEAD~1") == {}
