"""A revision is read like a checkout of it, and reading it changes and runs nothing."""

import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import fcamine
from fcamine import load_revision, load_versions
from fcamine.java import pool
from fcamine.sources import git_process
from fcamine.sources.git import blob_id, find_revision
from fcamine.sources.git_process import read_blob
from fcamine.sources.git_tree import list_revision

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, odd names or a shell")

FIRST = {"p/A.java": "package p; class A {}", "p/B.java": "package p; class B {}"}
SECOND = {"p/A.java": "package p; class A { B b; }"}
NAMES = [
    "a", "b c", "-x", "größe", "日本", 'q"uote', "tab\t", "new\nline", "back\\slash", "#1", "*",
    "src", "test", "build", "node_modules", ".hidden", os.fsdecode(b"caf\xe9"),
]  # fmt: skip


def whole(project):
    facts = project.facts
    return facts.types, facts.relations, dict(facts.members.packed), facts.coverage


def parsed_by(read):
    """How many files each reading has parsed or resolved."""
    counts = []

    def progress(step, done, total):
        if step == "Resolving" and done == total:
            counts.append(total)

    read(fcamine.Work(progress=progress))
    return counts


@pytest.fixture
def history(repository):
    repository.commit(FIRST)
    repository.commit(SECOND)
    return repository


@posix_only
@pytest.mark.parametrize("seed", range(15))
def test_odd_names_and_links_give_the_facts_of_a_checkout(repository, seed):
    rng = random.Random(seed)
    folders = [Path(*rng.choices(NAMES, k=rng.randint(0, 3))) for _ in range(8)]
    files = {
        folder / f"{rng.choice(NAMES)}{n}.java": f"class C{n} {{ C{rng.randrange(16)} c; }}"
        for n, folder in enumerate(folders * 2)
    }
    files[Path("Main.java")] = "class Main {}"
    repository.write(files)
    for n in range(4):
        link = rng.choice(folders) / f"link{n}{rng.choice(['', '.java'])}"
        link.symlink_to(os.path.relpath(rng.choice([*files, *folders]), link.parent))
    repository.commit()
    assert whole(load_revision("HEAD", cache=False)) == whole(fcamine.load(".", cache=False))
    for blob in (each for each in list_revision(find_revision("HEAD")) if not each.problem):
        data = read_blob(blob.repository, blob.id)
        assert (len(data), blob_id(data)) == (blob.size, blob.id)


@posix_only
def test_links_that_lead_nowhere_are_skipped(repository, tmp_path):
    (tmp_path / "Outside.java").write_text("class Outside {}")
    for name, target in {"Loop": "Loop.java", "Gone": "nothing", "Out": "../Outside.java"}.items():
        Path(f"{name}.java").symlink_to(target)
    repository.commit(FIRST)
    facts = load_revision("HEAD").facts
    assert list(facts.types) == ["p.A", "p.B"]
    assert [note.path for note in facts.coverage.skipped] == ["Gone.java", "Loop.java", "Out.java"]


def test_roots_modules_and_lombok_settings_are_those_of_the_revision(repository):
    repository.commit(
        {
            "lombok.config": "lombok.accessors.fluent = true",
            "all/pom.xml": "<project/>",
            "all/core/pom.xml": "<project/>",
            "all/core/src/main/java/p/A.java": "package p; @lombok.Getter class A { B b; }",
            "all/core/src/main/java/p/B.java": "package p; class B { void go() {} }",
            "all/core/src/main/java/p/C.java": "package p; class C { void m(A a) { a.b().go(); } }",
            "all/core/src/main/kotlin/K.kt": "class K",
            "all/core/src/test/java/p/ATest.java": "package p; class ATest {}",
        }
    )
    checkout = fcamine.load("all", cache=False)
    assert checkout.facts.fact("calls", "p.C", "p.B").target == "p.B"
    shutil.rmtree("all")
    repository.commit({"lombok.config": None, "all/X.java": "class X {}"})
    assert whole(load_revision("HEAD~1", "all")) == whole(checkout)
    assert load_revision("HEAD~1", "all").source_text("core/src/main/java/p/B.java")


def test_a_submodule_is_read_at_its_recorded_commit(repository, new_repository):
    library = new_repository("repository/lib")
    library.commit({"L.java": "class L {}"})
    repository.commit(FIRST)
    checkout = fcamine.load(".", cache=False)
    library.commit({"Later.java": "class Later {}"})
    assert "L" in checkout.facts.types
    assert whole(load_revision("HEAD")) == whole(checkout)
    (library.folder / ".git").rename(library.folder.parent.parent / "elsewhere")
    assert list(load_revision("HEAD").facts.types) == ["p.A", "p.B"]
    new_repository("repository/lib")
    with pytest.raises(fcamine.InputError, match="the submodule lib lacks the commit"):
        load_revision("HEAD")


def test_every_way_to_name_a_revision(history):
    history.git("tag", "--annotate", "--message", "One", "v1", "HEAD~1")
    history.git("branch", "feature/x", "HEAD~1")
    first = history.git("rev-parse", "HEAD~1")
    for name in ("v1", "feature/x", "HEAD^", "@~", first, first[:8], "main@{1}"):
        assert find_revision(name).commit == first


def test_a_bare_repository_and_a_linked_working_tree(history, tmp_path):
    history.git("clone", "--quiet", "--bare", ".", tmp_path / "bare")
    history.git("worktree", "add", "--quiet", "--detach", tmp_path / "linked")
    for folder in ("bare", "linked"):
        assert whole(load_revision("main", tmp_path / folder)) == whole(fcamine.load("."))


def test_a_subfolder_is_compared_with_itself(repository, monkeypatch):
    repository.commit({"core/A.java": "class A {}", "web/W.java": "class W {}"})
    assert [list(side.facts.types) for side in load_versions("HEAD", "core")] == [["A"], ["A"]]
    monkeypatch.chdir("web")
    for other in ("HEAD", "."):
        files = [side.facts.types["W"].file for side in load_versions("main", other)]
        assert files == ["W.java", "W.java"]


@pytest.mark.parametrize("cache", [False, True])
@pytest.mark.parametrize("new", ["HEAD", "."])
def test_unchanged_files_are_parsed_once(repository, new, cache):
    repository.commit({f"C{n}.java": f"class C{n} {{}}" for n in range(9)})
    repository.commit({"C0.java": "class C0 { int x; }"})
    assert parsed_by(lambda work: load_versions("HEAD~1", new, cache=cache, work=work)) == [9, 1]


def test_a_new_commit_starts_from_the_cached_one(history):
    load_revision("HEAD")
    history.commit({"p/C.java": "package p; class C {}"})
    assert parsed_by(lambda work: load_versions("HEAD~1", "HEAD", work=work)) == [1]
    assert parsed_by(lambda work: load_versions("HEAD~1", "HEAD", work=work)) == []


def test_threads_and_worker_processes_read_blobs(repository, monkeypatch):
    repository.commit({f"C{n}.java": f"class C{n} {{ C{n // 2} c; }}" for n in range(200)})
    blobs = list_revision(find_revision("HEAD"))
    with ThreadPoolExecutor(4) as threads:
        contents = list(threads.map(lambda blob: read_blob(blob.repository, blob.id), blobs))
    assert contents == [Path(blob.path).read_bytes() for blob in blobs]
    monkeypatch.setattr(pool, "BYTES_PER_PROCESS", 100)
    shared = load_revision("HEAD", cache=False, work=fcamine.Work(jobs=2))
    assert whole(shared) == whole(fcamine.load("."))


@posix_only
def test_nothing_is_changed_and_nothing_that_the_repository_configures_is_run(
    history, run, tmp_path, monkeypatch
):
    history.commit({".gitattributes": "* filter=own diff=own"})
    history.write({"p/B.java": "package p; class B { A a; }"})
    record = tmp_path / "ran"
    hooks = ("post-checkout", "post-index-change", "reference-transaction", "pre-auto-gc")
    for name in ("program", "git", *(f".git/hooks/{hook}" for hook in hooks)):
        history.write({name: f"#!/bin/sh\necho $0 >> '{record}'\n"})
        Path(name).chmod(0o755)
    for key in (
        "core.fsmonitor", "core.pager", "pager.ls-tree", "pager.cat-file", "pager.rev-parse",
        "filter.own.clean", "filter.own.smudge", "diff.own.textconv", "diff.external",
    ):  # fmt: skip
        history.git("config", key, history.folder / "program")

    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = contents()
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f".{os.pathsep}{os.environ['PATH']}")
        assert "A has B" in run("diff", "HEAD~2", "HEAD").stdout
        assert "B has A" in run("diff", "main", ".").stdout
        run("diff", ":p/A.java", ".", status=1)  # this name makes git read the index
    assert not record.exists()
    assert contents() == before
    history.git("status")
    assert record.exists()


@posix_only
@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
@pytest.mark.parametrize("old_git", [False, True])
def test_a_partial_clone_fetches_nothing(history, run, tmp_path, monkeypatch, left_out, old_git):
    if old_git:
        monkeypatch.delitem(git_process._SETTINGS, "GIT_NO_LAZY_FETCH")
    clone, record = tmp_path / "partial", tmp_path / "ran"
    history.git("config", "uploadpack.allowFilter", "true")
    history.git("clone", "--quiet", f"--filter={left_out}", history.folder.as_uri(), clone)
    history.git(
        "-C", clone, "config", "remote.origin.uploadpack", f"touch '{record}'; git-upload-pack"
    )
    monkeypatch.chdir(clone)
    assert "No design change" in run("diff", "HEAD", ".").stdout
    message = run("diff", "HEAD~1", "HEAD", status=1).stderr
    assert "in a partial clone, `git archive" in message
    assert not record.exists()
    history.git("-C", clone, "archive", "HEAD~1")
    assert record.exists()
    assert "A has B" in run("diff", "HEAD~1", "HEAD").stdout


@pytest.mark.parametrize("name", ["mian", "HEAD~9", "HEAD:p", "main..main", "^main", "--all"])
def test_an_unknown_revision(history, run, name):
    message = run("diff", "--", name, "HEAD", status=1).stderr
    assert f"{name} does not exist as a path, and the repository has no revision {name}" in message


def test_a_shallow_clone_and_a_branch_that_is_only_remote(history, run, tmp_path, monkeypatch):
    history.git("branch", "stable")
    history.git("clone", "--quiet", "--depth=1", history.folder.as_uri(), tmp_path / "shallow")
    history.git("clone", "--quiet", ".", tmp_path / "full")
    monkeypatch.chdir(tmp_path / "shallow")
    assert "git fetch --unshallow" in run("diff", "HEAD~1", "HEAD", status=1).stderr
    monkeypatch.chdir(tmp_path / "full")
    assert "try origin/stable" in run("diff", "stable", ".", status=1).stderr


def test_no_repository_and_no_git(history, run, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        assert "is not in a git repository" in run("diff", "HEAD", ".", status=1).stderr
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "git is not installed" in run("diff", "HEAD", ".", status=1).stderr
    run("diff", "p", "p")


def test_inside_a_git_hook(history, run, monkeypatch):
    monkeypatch.setenv("GIT_DIR", ".git")
    assert "A has B" in run("diff", "HEAD~1", "p").stdout
