"""What the names of two versions stand for: ranges, folders, submodules and empty sides."""

import json
import shutil
from pathlib import Path

import pytest

from fcamine import InputError, load_revision, load_versions

CHECKS = "--fail-on", "cycles,conventions"
TWO = {
    "app/a/A.java": "package a; public class A { b.B b; }",
    "app/b/B.java": "package b; public class B {}",
}
CYCLIC = {"app/b/B.java": "package b; public class B { a.A a; }"}


def types(run, *words):
    """The names of the types that were added and removed."""
    changes = json.loads(run("diff", *words, *CHECKS, "--format", "json").stdout)["types"]
    return [[each["name"] for each in changes[part]] for part in ("added", "removed")]


@pytest.mark.parametrize("first", [{"README": ""}, {"app/README": ""}, {"app/K.kt": "class K"}])
@pytest.mark.parametrize("new", ["HEAD", ".", "app"])
def test_a_side_with_no_java_is_empty(repository, run, first, new):
    repository.commit(first)
    repository.commit(TWO)
    assert types(run, "HEAD~1", new) == [["a.A", "b.B"], []]
    assert types(run, new, "HEAD~1") == [[], ["a.A", "b.B"]]
    assert "(0 → 2 types)" in run("diff", "HEAD~1", new, *CHECKS).stdout
    assert "(2 → 0 types)" in run("diff", new, "HEAD~1", *CHECKS).stdout


def test_an_empty_folder_is_a_version_and_an_empty_archive_is_not(run, write_tree, tmp_path):
    empty, full = write_tree({"README": ""}, "empty"), write_tree(TWO)
    assert types(run, empty, full) == [["a.A", "b.B"], []]
    archive = shutil.make_archive(tmp_path / "empty", "zip", empty)
    assert "no Java files in" in run("diff", archive, full, status=1).stderr


def test_no_java_on_either_side(repository, run):
    repository.commit({".gitignore": "app/"} | TWO)
    message = run("diff", "HEAD", "HEAD", status=1).stderr
    assert "neither version has Java to compare: no Java files in HEAD" in message
    assert "that git ignores" in run("diff", "HEAD", "app", status=1).stderr


def test_one_revision_alone_needs_its_folder_and_java(repository):
    repository.commit({"README": ""})
    repository.commit(TWO)
    with pytest.raises(InputError, match="HEAD~1 has no folder app"):
        load_revision("HEAD~1", "app")
    with pytest.raises(InputError, match="no Java files in HEAD~1"):
        load_revision("HEAD~1")


def test_a_name_that_is_both_a_path_and_a_revision(repository, run):
    repository.commit({f"main/{path}": text for path, text in TWO.items()})
    repository.git("checkout", "--quiet", "-b", "topic")
    repository.commit({f"main/{path}": text for path, text in CYCLIC.items()})
    for sides in (["main", "."], ["HEAD", "main"]):
        message = run("diff", *sides, status=2).stderr
        assert "./main for the path, or refs/heads/main for the revision" in message
    run("diff", "refs/heads/main", ".", *CHECKS, status=3)
    run("diff", "main..topic", *CHECKS, status=3)
    for path in ("./main", "main/", Path("main")):
        assert [side.source.revision for side in load_versions(path, ".")] == [None, None]
    repository.git("tag", "main", "HEAD")
    assert "main~0 for the revision" in run("diff", "main", ".", status=2).stderr


def test_head_is_a_revision_in_a_bare_repository(repository, run, tmp_path, monkeypatch):
    repository.commit(TWO)
    repository.commit(CYCLIC)
    repository.git("clone", "--quiet", "--bare", ".", tmp_path / "bare")
    monkeypatch.chdir(tmp_path / "bare")
    assert "B has A" in run("diff", "HEAD~1", "HEAD").stdout


@pytest.fixture
def forked(repository):
    """`main` has gained M, and `topic`, which is checked out, has gained T."""
    fork = repository.commit(TWO)
    repository.commit({"M.java": "class M {}"})
    repository.git("checkout", "--quiet", "-b", "topic", fork)
    repository.commit({"T.java": "class T {}"})
    return repository


@pytest.mark.parametrize(
    ("name", "added", "removed"),
    [
        ("main..topic", ["T"], ["M"]),
        ("main..", ["T"], ["M"]),
        ("..main", ["M"], ["T"]),
        ("main...topic", ["T"], []),
        ("main...", ["T"], []),
        ("...main", ["M"], []),
    ],
)
def test_a_range_means_what_it_does_to_git(forked, run, name, added, removed):
    assert types(run, name) == [added, removed]
    files = [f"A\t{each}.java" for each in added] + [f"D\t{each}.java" for each in removed]
    assert sorted(forked.git("diff", "--name-status", "--no-renames", name).splitlines()) == files


def test_a_range_is_named_by_its_ends(forked, run):
    assert "from main to topic" in run("diff", "main..topic").stdout
    assert "from the merge base of main and HEAD to HEAD" in run("diff", "main...").stdout


def test_what_is_no_range(forked, run, tmp_path, monkeypatch):
    for name in ("main", "app", "..", "../repository"):
        assert "give a second version" in run("diff", name, status=2).stderr
    assert "has no revision mian" in run("diff", "mian...topic", status=1).stderr
    forked.git("checkout", "--quiet", "--orphan", "apart")
    forked.commit()
    assert "has no merge base of main and apart" in run("diff", "main...apart", status=1).stderr
    shallow = tmp_path / "shallow"
    forked.git("clone", "--depth=1", "--no-single-branch", forked.folder.as_uri(), shallow)
    monkeypatch.chdir(shallow)
    assert "--unshallow" in run("diff", "origin/main...origin/topic", status=1).stderr


@pytest.fixture
def with_library(repository, new_repository):
    """Has a submodule `lib`, in which there is a cycle."""
    origin = new_repository("origin")
    origin.commit(TWO | CYCLIC)
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", origin.folder, "lib")
    repository.commit({"c/C.java": "package c; class C { a.A a; }"})
    return repository


@pytest.mark.parametrize("keeps_name", [True, False])
def test_a_moved_submodule_is_a_move(with_library, run, keeps_name):
    with_library.git("mv", "lib", "vendor")
    if not keeps_name:
        sections = "submodule.lib", "submodule.vendor"
        with_library.git("config", "--file", ".gitmodules", "--rename-section", *sections)
    assert types(run, "HEAD", ".") == [[], []]
    with_library.commit()
    for sides in (["HEAD~1", "HEAD"], ["HEAD", "vendor"], ["HEAD~1", "vendor"]):
        assert types(run, *sides) == [[], []]
    assert list(load_versions("HEAD~1", "vendor")[0].facts.types) == ["a.A", "b.B"]


def test_a_moved_submodule_that_lacks_the_old_commit(with_library, new_repository, run):
    with_library.git("mv", "lib", "vendor")
    Path("vendor/.git").unlink()
    new_repository("repository/vendor").commit({"README": ""})
    with_library.commit()
    message = run("diff", "HEAD~1", "HEAD", status=1).stderr
    assert "the submodule lib lacks the commit" in message


def test_a_refusal_shows_what_works(forked, run):
    assert '"HEAD~1 HEAD"' in run("diff", "HEAD~1", status=2).stderr
    forked.git("update-ref", "refs/remotes/origin/trunk", "HEAD")
    forked.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk")
    assert "default branch is origin/trunk" in run("diff", "master...HEAD", status=1).stderr
