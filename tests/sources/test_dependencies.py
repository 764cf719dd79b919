"""A root that would be left out is read if the rest of the code uses it."""

import pytest

import fcamine
from fcamine.runtime.cache import Cache
from fcamine.sources import references, selection
from fcamine.sources.finding import find_sources
from tests.sources.roots import CORE, java


@pytest.mark.parametrize("root", ["build/src", "samples/src/main/java", "src-gen", "tests/src"])
@pytest.mark.parametrize(
    ("name", "imports", "body"),
    [
        ("q.B", "", "q.B b;"),
        ("q.B", "import q.B;", ""),
        ("q.B", "import q.*;", "B b;"),
        ("q.B", "import static q.B.*;", ""),
        ("q.B", "import q.B.Inner;", ""),
        ("p.B", "", "B b;"),
    ],
)
def test_a_root_that_read_code_depends_on_is_read(read, root, name, imports, body):
    files = java("core/src", "p.A", imports, body) | java(root, name, body="r.C c;")
    files |= java("out/src", "r.C") | java("dist/src", "s.Unused")
    assert read(files) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("imports", "body"),
    [
        ("", "/** See {@link q.B} and B. */ int i; // q.B\n"),
        ("", 'char c = \'"\'; String s = "q.B B";'),
        ("import other.q.B;", "B b;"),
        ("import q.Big;", "Big b; int aB;"),
        ("", "class B {} B b;"),
    ],
)
def test_a_mention_is_no_dependency(read, imports, body):
    files = java("core/src", "p.A", imports, body) | java("build/src", "q.B")
    assert read(files | java("examples/src", "p.B")) == ["A"]


def test_a_stale_copy_and_an_excluded_user_bring_nothing_in(read):
    files = java("src", "p.A", body="Gone gone; B b;") | java("src", "p.B")
    for name in ("A", "B", "Gone"):
        files |= java("target/checkout/src", f"p.{name}")
    files |= java("src", "old.C", body="q.D d;") | java("build/src", "q.D")
    assert read(files, exclude=["old"]) == ["A", "B"]


def test_a_kit_does_not_bring_in_the_tests_that_it_uses(read):
    files = CORE | java("acme-test/src/main/java", "q.Kit", body="t.Util u; s.Util v;")
    files |= java("core/src/test/java", "t.Util") | java("tests/src", "s.Util")
    assert read(files) == ["Kit", "Main"]


def test_a_generated_root_that_is_needed_is_read_and_marked(write_tree):
    files = java("src/main/java", "p.A", body="Parser parser;")
    project = fcamine.load(write_tree(files | java("target/generated-sources/antlr", "p.Parser")))
    assert project.facts.fact("has", "p.A", "p.Parser").line == 3
    assert [name for name, type_ in project.facts.types.items() if type_.generated] == ["p.Parser"]


def test_the_choice_is_cached_until_a_file_changes(write_tree, tmp_path, monkeypatch):
    top, cache = write_tree(java("core/src", "p.A") | java("build/src", "q.B")), Cache(tmp_path)
    first = find_sources([top], cache=cache)
    with monkeypatch.context() as patch:
        patch.setattr(selection, "judge", None)
        assert find_sources([top], cache=cache) == first
    write_tree(java("core/src", "p.A", body="q.B b;"))
    assert (len(first.files), len(find_sources([top], cache=cache).files)) == (1, 2)


def test_only_changed_files_are_searched_again_unless_a_class_is_new(
    write_tree, tmp_path, monkeypatch
):
    files = java("core/src", "p.A", body="q.C c;") | java("core/src", "p.Edited")
    top, cache = write_tree(files | java("build/src", "q.B")), Cache(tmp_path)
    find_sources([top], cache=cache)
    write_tree(java("core/src", "p.Edited", body="int i;"))
    searched = []
    with monkeypatch.context() as patch:
        patch.setattr(references, "read_ascii", lambda file: searched.append(file.stem) or b"")
        find_sources([top], cache=cache)
    assert searched == ["Edited"]
    write_tree(java("build/src", "q.C"))
    assert len(find_sources([top], cache=cache).files) == 4


def test_one_helper_does_not_bring_in_a_whole_suite(read):
    files = java("src/tools", "b.Build", "import t.Helper;") | java("src/test", "t.Helper")
    for number in range(60):
        files |= java("src/test", f"t.Test{number}")
    assert read(files) == ["Build", "Helper"]


def test_the_input_of_tests_is_never_a_dependency(read):
    files = java("src/main/java", "p.A", body="Lexer generated;")
    assert read(files | java("src/test/old_sources/v1", "p.Lexer")) == ["A"]
