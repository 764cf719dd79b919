"""Beside a revision, the files on disk differ from it only where git says that they do."""

import os
import random
import shutil
from pathlib import Path

import pytest

from fcamine import load_revision, load_versions

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links and a shell")

A, B = "web/src/main/java/a/A.java", "core/src/main/java/b/B.java"
PROJECT = {
    A: "package a;\npublic class A { b.B b; }\n",
    B: "package b;\npublic class B {}\n",
    ".gitignore": "Scratch*.java\ntarget/\nworktrees/\nlombok.config\n",
}
CYCLIC = "package b; public class B { a.A a; }"
SCRATCH = "package b; class Scratch { a.A a; }"


def design(project):
    return project.facts.types, project.facts.relations, dict(project.facts.members.packed)


def add_submodule(repository, new_repository):
    origin = new_repository("origin")
    origin.commit({"l/L.java": "package l; class L {}"})
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", origin.folder, "lib")
    repository.commit()


def ignored_file(repository):
    repository.write({B.replace("B.", "Scratch."): SCRATCH})


def file_excluded_in_this_clone(repository):
    repository.write({".git/info/exclude": "Mine.java", B.replace("B.", "Mine."): SCRATCH})


def built_source(repository):
    repository.commit({A: "package a; public class A { gen.Parser parser; }"})
    parser = "package gen; public class Parser { a.A a; }"
    repository.write({"web/target/generated-sources/javacc/gen/Parser.java": parser})


def ignored_settings(repository):
    repository.commit({B: "package b; @lombok.Getter public class B { int size; }"})
    repository.write({"lombok.config": "lombok.accessors.fluent = true"})


def nested_working_tree(repository):
    repository.git("worktree", "add", "--quiet", "worktrees/topic")


def link_out_of_the_repository(repository):
    repository.write({"../outside/b/Scratch.java": SCRATCH})
    Path("relative").symlink_to("../outside")
    Path("Absolute.java").symlink_to(Path("../outside/b/Scratch.java").resolve())
    repository.commit()


def link_to_an_ignored_file(repository):
    repository.write({"target/b/Scratch.java": SCRATCH})
    Path("linked").symlink_to("target")
    repository.commit()


def links_checked_out_as_files(repository):
    repository.write({"text/C.txt": "class C {}"})
    Path("C.java").symlink_to("text/C.txt")
    repository.commit()
    repository.git("config", "core.symlinks", "false")
    Path("C.java").unlink()
    repository.write({"C.java": "text/C.txt"})


def sparse_checkout(repository):
    repository.git("sparse-checkout", "set", "web")


def sparse_index(repository):
    repository.git("sparse-checkout", "set", "--cone", "--sparse-index", "web")


def skip_worktree(repository):
    repository.git("update-index", "--skip-worktree", B)
    repository.write({B: CYCLIC})


def assume_unchanged(repository):
    repository.git("update-index", "--assume-unchanged", A, B)
    repository.write({A: None, B: CYCLIC})


def line_endings(repository):
    repository.commit({".gitattributes": "*.java text eol=crlf"})
    repository.write({A: None})
    repository.git("checkout", A)
    assert b"\r\n" in Path(A).read_bytes()


def another_encoding(repository):
    text = "package b; public class B { int 大小; }".encode("shift_jis")
    repository.commit({".gitattributes": "B.java working-tree-encoding=SHIFT-JIS", B: text})


def a_filter(repository):
    repository.git("config", "filter.own.clean", "sed 's/a.A a;//'")
    repository.commit({".gitattributes": "*.java filter=own", B: CYCLIC})


@pytest.mark.parametrize(
    "cause",
    [
        ignored_file, file_excluded_in_this_clone, built_source, ignored_settings,
        nested_working_tree, link_out_of_the_repository, link_to_an_ignored_file,
        links_checked_out_as_files, sparse_checkout, sparse_index, skip_worktree, assume_unchanged,
        line_endings, another_encoding, a_filter,
    ],
)  # fmt: skip
def test_a_clean_status_is_no_change(repository, run, cause):
    repository.commit(PROJECT)
    cause(repository)
    assert repository.git("status", "--porcelain") == ""
    for folder in (".", "core"):
        old, new = load_versions("HEAD", folder)
        assert "b.B" in new.facts.types
        assert design(old) == design(new)
    for sides in (["HEAD", "."], [".", "HEAD"]):
        text = run("diff", *sides, "--fail-on", "cycles,conventions").stdout
        assert text == "No design change in the Java code from {} to {}.\n".format(*sides)


def test_a_sparse_partial_clone(repository, run, tmp_path, monkeypatch):
    repository.commit(PROJECT | {"core/.gitignore": "*.tmp"})
    repository.git("config", "uploadpack.allowFilter", "true")
    clone = tmp_path / "partial"
    repository.git("clone", "--filter=blob:none", "--sparse", repository.folder.as_uri(), clone)
    repository.git("-C", clone, "sparse-checkout", "set", "web")
    monkeypatch.chdir(clone)
    result = run("diff", "HEAD", ".")
    assert result.stdout == "No design change in the Java code from HEAD to ..\n"
    assert "1 file read, 0 partly read, 1 skipped" in result.stderr
    Path("core/left-over").mkdir(parents=True)  # git then needs a .gitignore that it lacks
    assert "run `git status`" in run("diff", "HEAD", ".", status=1).stderr
    repository.git("-C", clone, "status")
    assert run("diff", "HEAD", ".").stdout == result.stdout


@pytest.mark.parametrize("seed", range(12))
def test_the_working_tree_is_what_git_would_commit(repository, seed):
    rng = random.Random(seed)
    folders = ["a", "a/b", "c d", "target", "é"]

    def change():
        files = sorted(path for path in Path().glob("[!.]*/**/*.java") if not path.is_symlink())
        folder, number = Path(rng.choice(folders)), rng.randrange(10, 30)
        match rng.choice(["write"] * 5 + ["edit", "edit", "delete", "link", "replace", "stage"]):
            case "write" if not Path("a").is_symlink():
                repository.write({folder / f"C{number}.java": f"class C{number} {{ C10 c; }}"})
            case "edit" if files:  # keeps the size
                file = rng.choice(files)
                file.write_text(f"class {file.stem} {{ C{number} c; }}")
            case "delete" if files:
                rng.choice(files).unlink()
            case "link" if not os.path.lexists(f"link{number}"):
                Path(f"link{number}").symlink_to(folder)
            case "replace" if Path("a").is_dir() and not Path("a").is_symlink():
                Path("a").rename("z").with_name("a").symlink_to("z")
            case "stage":
                repository.git("add", "--all", *rng.choice([[], ["--intent-to-add"]]))

    repository.commit({".gitignore": "target/", "Main.java": "class Main {}"})
    for _ in range(3):
        for _ in range(8):
            change()
        _, on_disk = load_versions("HEAD", ".")
        repository.commit()
        assert design(on_disk) == design(load_revision("HEAD"))


def test_a_new_file_counts_also_in_a_sparse_checkout(repository, run):
    repository.commit(PROJECT)
    sparse_checkout(repository)
    repository.write({"web/src/main/java/b/New.java": "package b; class New { a.A a; }"})
    text = run("diff", "HEAD", ".", "--fail-on", "cycles", status=3).stdout
    assert "+ class New has A" in text
    assert "removed" not in text
    _, new = load_versions("HEAD", ".")
    assert (new.source_path(A), new.source_path(B)) == (Path(A).resolve(), None)


def test_a_file_in_conflict_is_read_from_disk(repository):
    repository.commit(PROJECT)
    blob = repository.git("rev-parse", f"HEAD:{B}")
    stages = f"0 {'0' * 40}\t{B}\n" + "".join(f"100644 {blob} {n}\t{B}\n" for n in (1, 2, 3))
    repository.git("update-index", "--index-info", stdin=stages)
    repository.write({B: CYCLIC})
    assert load_versions("HEAD", ".")[1].facts.fact("has", "b.B", "a.A")


def test_a_new_clone_inside_counts_and_another_working_tree_does_not(repository, new_repository):
    repository.commit(PROJECT)
    repository.git("worktree", "add", "--quiet", "topic")
    new_repository("repository/lib").commit({"L.java": "class L {}"})
    assert list(load_versions("HEAD", ".")[1].facts.types) == ["L", "a.A", "b.B"]


def test_another_working_tree_is_compared_as_a_whole(repository):
    repository.commit(PROJECT)
    nested_working_tree(repository)
    repository.write({f"worktrees/topic/{B.replace('B.', 'Scratch.')}": SCRATCH})
    old, new = load_versions("HEAD", "worktrees/topic")
    assert design(old) == design(new)


@pytest.mark.parametrize("where", [["--file", ".gitmodules"], []])
@pytest.mark.parametrize(
    ("ignore", "seen"),
    [
        ("none", ["Committed", "Edited", "L", "New"]),
        ("untracked", ["Committed", "Edited", "L"]),
        ("dirty", ["Committed", "L"]),
        ("all", ["L"]),
    ],
)
def test_changes_in_a_submodule_count_as_for_git(repository, new_repository, ignore, seen, where):
    add_submodule(repository, new_repository)
    repository.git("config", *where, "submodule.lib.ignore", ignore)
    library = new_repository("repository/lib")
    library.commit({"l/Committed.java": "package l; class Committed {}"})
    library.write({"l/L.java": "package l; class L {} class Edited {}"})
    library.write({"l/New.java": "package l; class New {}"})
    for folder in (".", "lib", "lib/l"):
        old, new = load_versions("HEAD", folder)
        assert list(old.facts.types) == ["l.L"]
        assert list(new.facts.types) == [f"l.{name}" for name in seen]


def test_a_submodule_that_is_not_checked_out(repository, new_repository):
    repository.commit(PROJECT)
    add_submodule(repository, new_repository)
    repository.git("submodule", "deinit", "lib")
    repository.write({"lib/Stray.java": "class Stray {}"})
    assert repository.git("status", "--porcelain") == ""
    assert [list(side.facts.types) for side in load_versions("HEAD", ".")] == [["a.A", "b.B"]] * 2


def test_nothing_that_a_submodule_or_its_parent_configures_is_run(
    repository, new_repository, run, tmp_path
):
    add_submodule(repository, new_repository)
    library = new_repository("repository/lib")
    library.write({".gitattributes": "* filter=own", "l/L.java": "package l; class M {}"})
    for each in (repository, library):
        for key in ("core.fsmonitor", "filter.own.clean", "filter.own.process"):
            each.git("config", key, f"touch '{tmp_path}/ran'; false")
    for folder in (".", "lib"):
        assert "+ class M" in run("diff", "HEAD", folder).stdout
    assert not (tmp_path / "ran").exists()
    repository.git("ls-files")
    assert (tmp_path / "ran").exists()


def test_a_deleted_folder_is_empty(repository, run):
    repository.commit(PROJECT)
    shutil.rmtree("core")
    assert "(1 → 0 types)" in run("diff", "HEAD", "core").stdout
    assert "does not exist as a path" in run("diff", "HEAD", "cor", status=1).stderr
