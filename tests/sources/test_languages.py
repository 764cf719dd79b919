"""Kotlin, Scala and Groovy are not read, but never vanish."""

import json

import pytest

import fcamine
from fcamine.errors import InputError, UsageError
from fcamine.facts.model import Unread

MIXED = {
    "src/main/java/p/A.java": "package p; class A { K k; }",
    "src/main/kotlin/p/K.kt": "package p\nclass K",
}
KOTLIN = """// class Ghost
package p.model

data class Point(val x: Int) { companion object Origin }
enum class Colour { RED }
fun helper() = "class Quoted"
"""


def test_unread_files_are_counted(write_tree, run):
    top = write_tree(MIXED)
    assert run("facts", top).stderr.startswith(
        "1 file read, 0 partly read, 0 skipped; not read: 1 Kotlin file"
    )
    assert "not read  src/main/kotlin  Kotlin" in run("coverage", top).stdout
    assert json.loads(run("coverage", top, "--format", "json").stdout)["unread"] == [
        {"path": "src/main/kotlin", "language": "Kotlin", "files": 1, "reason": ""}
    ]


def test_tests_and_build_scripts_are_not_production_code(write_tree, run):
    large = "package p\n" + "class X\n" * 100
    names = ["src/test/groovy/p/S.groovy", "src/commonTest/kotlin/T.kt", "project/p/Deps.scala"]
    names += ["buildSrc/src/main/kotlin/B.kt", "build.gradle.kts", "x.gradle", "build.sbt"]
    top = write_tree(MIXED | dict.fromkeys(names, large) | {"ci/release.groovy": "println 1" * 99})
    for tests in (False, True):
        coverage = fcamine.load(top, tests=tests).facts.coverage
        assert coverage.unread_files() == {"Kotlin": 1} and not coverage.mostly_unread
        assert coverage.unread_files(production=False) == {"Kotlin": 2, "Scala": 1, "Groovy": 1}
    said = run("facts", top, COLUMNS="400").stderr
    assert "3 Kotlin files (1 in production code), 1 Groovy file (none in production code)" in said


def test_it_is_said_first_if_most_code_is_not_java(write_tree, run, tmp_path):
    top = write_tree(MIXED | {"core/src/main/scala/p/S.scala": "class S\n" * 100})
    first = "Most of the production code is Kotlin and Scala (96% by size)"
    assert run("facts", top).stderr.startswith(first)
    fcamine.save_facts(fcamine.load(top).facts, tmp_path / "facts.json")
    assert fcamine.load(tmp_path / "facts.json").facts.coverage.mostly_unread
    assert fcamine.load(top, exclude="core").facts.coverage.unread == (
        Unread("src/main/kotlin", "Kotlin", 1),
    )


@pytest.mark.parametrize(
    "name", ["Point", "model.Point", "p.model.Point.Origin", "Point$Origin", "Colour", "ShapesKt"]
)
def test_naming_an_unread_class_says_where_it_is(write_tree, name):
    project = fcamine.load(write_tree(MIXED | {"src/main/kotlin/Shapes.kt": KOTLIN}))
    with pytest.raises(UsageError, match=r"a Kotlin class, in src/main/kotlin/Shapes\.kt"):
        project.resolve(name)


@pytest.mark.parametrize("name", ["Ghost", "Quoted", "helper", "other.Point", "", ".", "\udcff"])
def test_other_names_are_just_unknown(write_tree, name):
    project = fcamine.load(write_tree(MIXED | {"src/main/kotlin/Shapes.kt": KOTLIN}))
    with pytest.raises(UsageError, match="no class is named"):
        project.resolve(name)


@pytest.mark.parametrize("words", ["facts --class", "mine --corner", "facts --hide"])
def test_every_option_that_takes_a_class_says_so(write_tree, run, words):
    command, option = words.split()
    said = run(command, write_tree(MIXED), option, "K", status=2).stderr
    assert "'K' is a Kotlin class, in src/main/kotlin/p/K.kt" in said


def test_a_project_without_java(write_tree, run):
    top = write_tree({"src/main/kotlin/p/K.kt": "class K"})
    with pytest.raises(InputError, match=r"no Java files in .*, but 1 Kotlin file; .* only Java"):
        fcamine.load(top)
    write_tree({"samples/src/main/java/p/A.java": "package p; class A { K k; }"})
    said = run("facts", top, status=1, COLUMNS="400").stderr
    assert "no Java production code" in said and "--samples reads its Java samples" in said
    assert list(fcamine.load(top, samples=True).facts.types) == ["p.A"]


def test_three_other_languages_are_listed_with_commas(write_tree):
    files = {f"p/{name}": "package p\nclass X" for name in ("A.kt", "B.scala", "C.groovy")}
    with pytest.raises(InputError, match=r"but 1 \w+, 1 \w+ and 1 \w+ files"):
        fcamine.load(write_tree(files))
