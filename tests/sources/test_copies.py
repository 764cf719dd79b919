"""Of the copies that a project keeps for each version of a library, the newest is read."""

import random

import pytest

import fcamine
from fcamine.facts.model import Note
from fcamine.runtime.cache import Cache
from fcamine.sources.finding import find_sources
from fcamine.sources.numbering import version_series

OLDER = "older version"
MAIN = "src/main/java"
CORE = {f"core/{MAIN}/p/Sink.java": "package p; public interface Sink {}"}


def engine(folder, fields=range(10), name="Engine", package="e", root=MAIN):
    lines = [f"package {package};", f"public class {name} implements p.Sink {{"]
    lines += [f"    int field{number};" for number in fields]
    return {f"{folder}/{root}/{package}/{name}.java": "\n".join([*lines, "}"])}


def read(top, *below, **options):
    """The top folders of the files that are read."""
    files = find_sources([top, *(top / each for each in below)], **options).files
    return sorted({file.path.partition("/")[0] for file in files})


@pytest.mark.parametrize(
    "series",
    [
        "v1.9 v1.10 v2.0",
        "orm-4 orm-5 orm-52 orm-53 orm-6 orm-7 orm-72",
        "orm-5 orm-53 orm-6",
        "server8 server85 server9 server10 server101 server11",
        "data-16 data-20 data-27 data-41",
        "java8 java11 java17 java21",
        "java1.8 java11",
        "v1 v2 v10 v11",
        " ".join(f"v{number}" for number in range(1, 30)),
        "a-9.0-plugin a-9.x-plugin a-12.x-15.x-plugin",
        "v1_8_R3 v1_16_R1 v1_16_R2",
    ],
)
def test_the_order_of_versions(series):
    names = series.split()
    assert version_series(random.Random(0).sample(names, len(names))) == [names]


@pytest.mark.parametrize(
    "names", ["day1 day2", "Chapter-01 Chapter-02", "s3 h2", "a/v1 b/v2", "a a2"]
)
def test_numbers_that_are_no_versions_of_one_thing(names):
    assert version_series(names.split()) == []


def test_the_newest_copy_is_read_and_the_others_are_counted(write_tree):
    files = CORE | engine("engine/v1.9") | engine("engine/v1.10") | engine("engine/v2.0", range(12))
    facts = fcamine.load(write_tree(files)).facts
    assert {name: type_.module for name, type_ in facts.types.items()} == {
        "e.Engine": "engine/v2.0",
        "p.Sink": "core",
    }
    assert facts.coverage.left_out == (
        Note(f"engine/v1.10/{MAIN}", OLDER),
        Note(f"engine/v1.9/{MAIN}", OLDER),
    )


def test_an_older_copy_is_read_if_it_is_named_or_the_newer_are_excluded(write_tree):
    top = write_tree(engine("v1") | engine("v2") | engine("v3"))
    assert read(top, "v1") == read(top, f"v1/{MAIN}") == ["v1", "v3"]
    assert read(top, exclude=["v3"]) == ["v2"]


@pytest.mark.parametrize(
    ("newer", "kept"),
    [
        (engine("v2", range(2, 40)), ["v2"]),
        (engine("v2", package="e2"), ["v2"]),
        (engine("v2/moved"), ["v2"]),
        (engine("v2", range(100, 110)) | engine("v3"), ["v2", "v3"]),
        (engine("v2", range(1)), ["v1", "v2"]),
        (engine("v2", name="Other"), ["v1", "v2"]),
        (engine("v2", root="src/test/java"), ["v1"]),
    ],
)
def test_a_copy_has_most_of_its_text_in_a_newer_version(write_tree, newer, kept):
    assert read(write_tree(engine("v1") | newer)) == kept


def test_versions_that_drift_apart_step_by_step(write_tree):
    files = {}
    for version in range(5):
        files |= engine(f"v{version}", range(3 * version, 3 * version + 10))
    assert read(write_tree(files)) == ["v4"]


def test_programs_that_share_only_a_name_and_a_frame(write_tree):
    frame = """/* Copyright of the author, who grants everybody the right to use this file. */
        import java.util.concurrent.atomic.AtomicInteger;
        class Main {
            public static void main(String[] args) {
                System.out.println(%s);
            }
        }"""
    files = {f"0{number}/Main.java": frame % number for number in (1, 2, 3)}
    assert read(write_tree(files)) == ["01", "02", "03"]


def test_a_module_that_only_the_older_version_has_is_read(write_tree):
    top = write_tree(engine("v1/a") | engine("v1/b", name="Legacy") | engine("v2/a"))
    assert find_sources([top]).left_out == (Note(f"v1/a/{MAIN}", OLDER),)


def test_tests_resources_and_other_languages_go_with_their_version(write_tree):
    files = {}
    for version in ("v1", "v2"):
        files |= engine(version) | engine(version, name=f"Test{version}", root="src/test/java")
        files[f"{version}/src/main/scala/e/Rule.scala"] = "package e\nclass Rule"
        files[f"{version}/src/main/resources/engines.txt"] = "e.Engine"
    top = write_tree(files)
    assert read(top, tests=True) == ["v2"]
    project = fcamine.load(top)
    assert project.facts.coverage.unread_files() == {"Scala": 1}
    assert [file.path[:2] for file in project.files.listing()] == ["v2"] * 4


@pytest.mark.parametrize(("root", "resources"), [(MAIN, "src/main/resources"), ("src", "src")])
def test_the_service_files_of_an_older_version_do_not_count(write_tree, root, resources):
    service = f"{resources}/META-INF/services/java.sql.Driver"
    files = engine("v1", root=root) | engine("v2", root=root) | {"src/notes.txt": ""}
    project = fcamine.load(write_tree(files | {f"v{n}/{service}": "e.Engine" for n in (1, 2)}))
    assert [each.file for each in project.facts.descriptors] == [f"v2/{service}"]
    others = [file.path for file in project.files.listing() if file.stem != "Engine"]
    assert others == ["src/notes.txt", f"v2/{service}"]


def test_an_older_version_that_read_code_uses_is_read_with_its_tests(write_tree):
    files = engine("v1", package="e1") | engine("v2", package="e2")
    files |= engine("v1", name="EngineTest", root="src/test/java")
    files[f"app/{MAIN}/a/Choice.java"] = "package a; class Choice { e1.Engine a; e2.Engine b; }"
    top = write_tree(files)
    assert find_sources([top]).left_out == (Note("v1/src/test/java", "test source"),)
    assert find_sources([top], tests=True).left_out == ()


def test_the_cached_choice_follows_an_edit_to_either_copy(write_tree, tmp_path):
    top, cache = write_tree(engine("v1") | engine("v2")), Cache(tmp_path)
    assert read(top, cache=cache) == ["v2"]
    write_tree(engine("v1", range(50)))
    assert read(top, cache=cache) == ["v1", "v2"]
    write_tree(engine("v2", range(50)))
    assert read(top, cache=cache) == ["v2"]


def test_naming_a_class_of_an_older_version(write_tree, run):
    top = write_tree(engine("v1") | engine("v1", (), name="Gone") | engine("v2"))
    said = run("facts", top, "--class", "Gone", status=2, COLUMNS="400").stderr
    assert "was left out (older version); name its folder to read it" in said
