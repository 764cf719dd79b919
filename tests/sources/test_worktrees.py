"""Checkouts inside a checkout."""

import subprocess

import pytest

from fcamine.errors import InputError
from fcamine.facts.model import Note
from fcamine.sources.finding import find_sources


def git(folder, *arguments):
    settings = "user.name=A", "user.email=a@example.org", "protocol.file.allow=always"
    options = [word for setting in settings for word in ("-c", setting)]
    subprocess.run(["git", *options, *arguments], cwd=folder, check=True, capture_output=True)


def found(*paths):
    return [file.path for file in find_sources(paths).files]


@pytest.fixture
def repository(write_tree):
    def make(name):
        top = write_tree({"src/A.java": "class A {}"}, f"all/{name}")
        git(top, "init")
        git(top, "add", ".")
        git(top, "commit", "-m", "Start")
        return top

    return make


def test_a_nested_worktree_is_read_only_if_it_is_named(repository):
    top = repository("app")
    git(top, "worktree", "add", "trees/topic")
    assert find_sources([top]).left_out == (Note("trees/topic", "another git worktree", files=0),)
    assert found(top) == found(top / "trees/topic") == ["src/A.java"]
    assert found(top.parent) == ["app/src/A.java"]
    assert found(top, top / "trees/topic") == ["src/A.java", "trees/topic/src/A.java"]
    with pytest.raises(InputError, match=r"topic \(another git worktree\); name that folder"):
        find_sources([top / "trees"])


def test_a_worktree_in_a_worktree(repository):
    top = repository("app")
    git(top, "worktree", "add", "../topic")
    git(top, "worktree", "add", "../topic/fix")
    assert found(top.parent / "topic") == ["src/A.java"]


def test_checkouts_of_other_repositories_are_read(repository):
    top, other = repository("app"), repository("other")
    git(top, "submodule", "add", other, "module")
    git(top, "clone", other, "clone")
    git(other, "worktree", "add", top / "tree")
    git(top / "module", "worktree", "add", "topic")
    assert found(top) == ["clone/src/A.java", "module/src/A.java", "src/A.java", "tree/src/A.java"]


def test_the_worktree_of_a_bare_repository_is_read(repository, tmp_path):
    git(tmp_path, "clone", "--bare", repository("app"), "bare/.git")
    git(tmp_path / "bare", "worktree", "add", "topic")
    assert found(tmp_path / "bare") == ["topic/src/A.java"]


@pytest.mark.parametrize("text", [b"", b"gitdir: gone", b"\xff\0\n", b"x" * 5000])
def test_a_damaged_git_file_hides_nothing(write_tree, text):
    assert found(write_tree({"lib/.git": text, "lib/A.java": ""})) == ["lib/A.java"]
