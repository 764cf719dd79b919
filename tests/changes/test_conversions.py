"""A class that changes its language is neither removed nor added, and nor is what rests on it."""

import pytest

import fcamine

CHECKS = "--fail-on", "cycles,conventions"
B = "src/main/java/b/B"
PROJECT = {
    "src/main/java/a/A.java": "package a; public class A { b.B b; void m() { b.c().d().run(); } }",
    "src/main/java/a/Sub.java": "package a; class Sub extends b.B {}",
    f"{B}.java": "package b; public class B { a.A a; public c.C c() {} static class Inner {} }",
    "src/main/java/b/Near.java": "package b; class Near extends B {}",
    "src/main/java/c/C.java": "package c; public class C { public d.D d() {} }",
    "src/main/java/d/D.java": "package d; public class D { public void run() {} }",
}
KOTLIN = {f"{B}.java": None, f"{B}.kt": "package b\nopen class B"}


def body(run, *sides):
    return run("diff", *sides, *CHECKS, "--relations", "all").stdout.splitlines()[2:]


@pytest.mark.parametrize(
    ("file", "text", "language"),
    [
        (f"{B}.kt", "package b\nopen class B", "Kotlin"),
        (f"{B}.kt", "package b\nfun c() {}", "Kotlin"),
        ("src/main/kotlin/All.kt", "package b\nclass Other\nenum class B", "Kotlin"),
        ("src/main/kotlin/Top.kt", '@file:JvmName("B")\npackage b\nfun c() {}', "Kotlin"),
        ("src/main/scala/b/B.scala", "package b\nobject B", "Scala"),
        ("src/main/groovy/b/B.groovy", "package b\nclass B {}", "Groovy"),
    ],
)
def test_a_conversion_is_the_only_change(repository, run, file, text, language):
    repository.commit(PROJECT)
    repository.commit({f"{B}.java": None, file: text})
    assert body(run, "HEAD~1", "HEAD") == [
        "Types  1 converted",
        f"  ~ B was in Java and is in {language} now  {file}",
    ]
    assert body(run, "HEAD", "HEAD~1") == [
        "Types  1 converted",
        f"  ~ B was in {language} and is in Java now  {B}.java:1",
    ]


def test_the_full_diff_of_a_conversion(repository):
    repository.commit(PROJECT)
    repository.write(KOTLIN)
    changes = fcamine.diff(*fcamine.load_versions("HEAD", "."))
    [conversion] = changes.types.converted
    assert (conversion.type.name, conversion.new_language) == ("b.B", "Kotlin")
    assert changes.classes_went == changes.prominence == changes.structures_went == ()
    assert changes.dependencies.removed == changes.relations.removed == ()


def test_the_last_java_class_is_converted(repository, run):
    repository.commit({f"{B}.java": "package b; class B {}"})
    repository.commit(KOTLIN)
    assert body(run, "HEAD~1", "HEAD")[0] == "Types  1 converted"


def test_other_changes_beside_a_conversion_still_show(repository, run):
    repository.commit(PROJECT)
    repository.commit(KOTLIN | {"src/main/java/d/New.java": "package d; class New { c.C c; }"})
    text = run("diff", "HEAD~1", "HEAD", *CHECKS, status=3).stdout
    assert "! packages d → c → d\n" in text
    assert "Types  1 added, 1 converted" in text
    assert "- class New has C" in run("diff", "HEAD", "HEAD~1", *CHECKS).stdout


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"K.kt": "package other\nclass B"}),
        ({}, {"K.kt": "package b\n// class B\nclass K"}),
        ({"K.kt": "package b\nclass K { class B }"}, {"K.kt": "package b\nclass K { class B }\n"}),
    ],
)
def test_a_namesake_is_no_conversion(repository, run, before, after):
    repository.commit(PROJECT | before)
    repository.commit({f"{B}.java": None} | after)
    text = run("diff", "HEAD~1", "HEAD").stdout
    assert "- class B " in text
    assert "converted" not in text
