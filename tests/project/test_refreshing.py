"""A refreshed project is that of the files as they are now."""

import errno
import os
import shutil
import time
import weakref
import zipfile
from io import FileIO
from pathlib import Path

import pytest

import fcamine
from fcamine.errors import InputError
from fcamine.sources import files, stamps, watchlist

MAIN, TEST = "src/main/java/p", "src/test/java/p"
FILES = {
    "pom.xml": "<project/>",
    f"{MAIN}/Step.java": "package p; public interface Step { void run(); }",
    **{
        f"{MAIN}/{name}Step.java": f"package p; class {name}Step implements Step {{}}"
        for name in ("Cut", "Mix", "Dry")
    },
    f"{MAIN}/Line.java": "package p; class Line { CutStep step; }",
    f"{TEST}/LineTest.java": "package p; class LineTest { CutStep step; }",
    "src/main/resources/steps.properties": "a=p.CutStep\nb=p.MixStep\nc=p.DryStep\n",
}


@pytest.fixture(params=["change times", "no change times"])
def top(request, write_tree, monkeypatch):
    if request.param == "no change times":
        monkeypatch.setattr(stamps, "_HAS_CHANGE_TIMES", False)
        for module in (stamps, watchlist, files):
            monkeypatch.setattr(module, "times_of", lambda status: (status.st_size,))
    return write_tree(FILES)


def edit_unseen(path: Path, old: str, new: str) -> None:
    """Edit a file in place, and keep its size and its modification time."""
    before = path.stat()
    with path.open("r+") as file:
        text = file.read().replace(old, new)
        file.seek(0)
        file.write(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def held(project):
    return [fact.target for fact in project.facts.relations if fact.relation == "has"]


@pytest.mark.parametrize("cache", [True, False])
def test_an_edit_that_keeps_size_and_time_is_seen(top, cache):
    project = fcamine.load(top, cache=cache)
    assert project.refreshed() is project
    for old, new in [("Cut", "Mix"), ("Mix", "Dry"), ("Dry", "Cut")]:
        edit_unseen(top / MAIN / "Line.java", old, new)
        earlier, project = project, project.refreshed()
        assert (held(earlier), held(project)) == ([f"p.{old}Step"], [f"p.{new}Step"])
        assert held(fcamine.load(top, cache=cache)) == held(project)
        assert project.refreshed() is project


def test_other_files_are_followed(top):
    project = fcamine.load(top)
    before = project.recipe("Step")
    edit_unseen(top / "src/main/resources/steps.properties", "Step", "Stop")
    after = project.refreshed().recipe("Step")
    assert before != after == fcamine.load(top, cache=False).recipe("Step")


def test_new_folders_renames_and_build_files_are_followed(top):
    project = fcamine.load(top)
    (top / "oven/p").mkdir(parents=True)
    (top / "oven/p/Oven.java").write_text("package p; class Oven {}")
    project = project.refreshed()
    assert project.facts.types["p.Oven"].module == "."
    (top / "oven").rename(top / "kiln")
    (top / "kiln/pom.xml").write_text("<project/>")
    assert project.refreshed().facts.types["p.Oven"].module == "kiln"


def test_a_class_stays_hidden_even_if_it_goes_and_returns(top):
    project = fcamine.load(top, hide="Line")
    (top / MAIN / "Line.java").unlink()
    project = project.refreshed()
    (top / MAIN / "Line.java").write_text("package p; class Line {} class Belt {}")
    types = project.refreshed().facts.types
    assert "p.Belt" in types
    assert "p.Line" not in types


def test_a_project_outlives_the_loss_of_its_files(top):
    project = fcamine.load(top)
    shutil.rmtree(top / "src")
    with pytest.raises(InputError, match="no Java files"):
        project.refreshed()
    (top / "A.java").write_text("class A {}")
    assert list(project.refreshed().facts.types) == ["A"]


def test_a_facts_file_is_followed(top):
    whole = fcamine.load(top)
    fcamine.save_facts(whole.facts, top / "facts.json")
    project = fcamine.load(top / "facts.json")
    assert project.refreshed() is project
    fcamine.save_facts(whole.without("Line").facts, top / "facts.json")
    assert len(project.refreshed().facts.types) == len(whole.facts.types) - 1


def test_an_archive_is_followed(top):
    def pack(name):
        with zipfile.ZipFile(top / "source.zip", "w") as archive:
            archive.writestr("A.java", f"class {name} {{}}")
        return top / "source.zip"

    project = fcamine.load(pack("Old"))
    pack("New")
    assert list(project.refreshed().facts.types) == ["New"]
    assert list(fcamine.load(top / "source.zip").facts.types) == ["New"]


@pytest.mark.parametrize("cache", [True, False])
def test_a_passing_error_is_not_remembered(top, monkeypatch, cache):
    def fail_on_line(location):
        if location.endswith(b"Line.java"):
            raise OSError(errno.EIO, "Input/output error")
        return FileIO(location)

    with monkeypatch.context() as patch:
        patch.setattr(files, "FileIO", fail_on_line)
        project = fcamine.load(top, cache=cache)
    assert "p.Line" not in project.facts.types
    assert "p.Line" in project.refreshed().facts.types
    assert "p.Line" in fcamine.load(top, cache=cache).facts.types


def test_bare_facts_have_no_files_to_follow(top):
    project = fcamine.Project(fcamine.load(top).facts)
    assert project.refreshed() is project


def test_a_new_working_folder_changes_nothing(top, monkeypatch):
    monkeypatch.chdir(top)
    project = fcamine.load("src", exclude="src/main/java/p/DryStep.java")
    monkeypatch.chdir(top.parent)
    edit_unseen(top / MAIN / "Line.java", "Cut", "Mix")
    project = project.refreshed()
    assert held(project) == ["p.MixStep"]
    assert "p.DryStep" not in project.facts.types


def test_what_a_build_writes_changes_nothing(top):
    (classes := top / "target/classes").mkdir(parents=True)
    project = fcamine.load(top)
    project.recipe("Step")
    (classes / "Line.class").write_bytes(b"")
    assert project.refreshed() is project


def test_settings_above_the_source_and_links_are_followed(top):
    (top / MAIN / "Box.java").write_text("package p; @lombok.Getter class Box { int size; }")
    (link := top / MAIN / "Far.java").symlink_to(top / "Far.txt")
    project = fcamine.load(top / MAIN)
    (top / "lombok.config").write_text("lombok.accessors.fluent = true")
    for each in (project := project.refreshed(), fcamine.load(top / MAIN)):
        assert [method.name for method in each.facts.members["p.Box"].methods] == ["size"]
    link.resolve().write_text("package p; class Far {}")
    for each in (project.refreshed(), fcamine.load(top / MAIN)):
        assert "p.Far" in each.facts.types


def test_an_unchanged_project_is_not_listed_again(top, monkeypatch):
    project = fcamine.load(top)
    monkeypatch.delattr("fcamine.sources.finding.find_sources")
    assert project.refreshed() is project
    assert fcamine.load(top).facts == project.facts


@pytest.mark.parametrize("cache", [True, False])
def test_shifted_lines_leave_the_analyses_standing(example, tmp_path, monkeypatch, cache):
    top = shutil.copytree(example, tmp_path / "kiln")

    def analyses(project):
        placed = project.patterns(), project.trace("TaskGroup")
        return project.idioms(), project.rank(by="key"), project.mine(), *placed

    project = fcamine.load(top, cache=cache)
    before = analyses(project)
    for name in ("TaskGroup", "Task", "TaskGroup"):
        file = top / f"kiln/core/{name}.java"
        file.write_text(file.read_text().replace("{\n", "{\n// why\n"))
        project = project.refreshed()
    expected = analyses(fcamine.load(top, cache=False))
    assert expected[-1] != before[-1]
    assert expected[-2] != before[-2]
    for function in (
        "idioms.mining.mine_idioms",
        "patterns.detect.detect",
        "traces.tracing.Tracing",
        "rankings.key_classes.key_classes",
    ):
        monkeypatch.delattr(f"fcamine.{function}")
    assert analyses(project) == expected
    assert not cache or analyses(fcamine.load(top)) == expected


def test_memory_does_not_grow_with_edits(top):
    project, earlier = fcamine.load(top), []
    for _ in range(3):
        project.explain("Line")
        earlier.append(weakref.ref(project.model))
        (top / MAIN / "Line.java").write_text("\n" + (top / MAIN / "Line.java").read_text())
        project = project.refreshed()
    project.explain("Line")
    assert [model() for model in earlier] == [None] * 3


def test_a_stamp_is_given_only_once_its_tick_is_over(tmp_path):
    (file := tmp_path / "A.java").write_text("class A {}")
    stamps.stamp_at(bytes(file))
    assert time.time_ns() - file.stat().st_ctime_ns >= stamps._TICK_NS or os.name != "posix"


def test_where_memory_is_tight_the_indexes_make_room_for_the_first_edit(top):
    project = fcamine.load(top, work=fcamine.Work(max_gigabytes=1e-6))
    calls, before = weakref.ref(project.model.calls), project.trace("Line")
    assert project.refreshed() is project
    assert calls() is not None
    (top / MAIN / "Line.java").write_text("package p; class Line { MixStep step; }")
    assert project.refreshed().facts.fact("has", "p.Line", "p.MixStep")
    assert calls() is None
    assert project.trace("Line") == before
