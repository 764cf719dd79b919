import pytest

import fcamine
from fcamine.java.javadoc import summaries


def names(project, **options):
    return [entry.name for entry in project.rank(by="key", **options).classes]


def scores(project):
    return {entry.name: entry.score for entry in project.rank(by="key").classes}


def test_the_core_of_the_example_comes_first(kiln):
    ranking = kiln.rank(by="key").classes
    assert {entry.name for entry in ranking[:2]} == {"kiln.core.Task", "kiln.core.Session"}
    assert sum(entry.score for entry in ranking) == pytest.approx(1)
    assert all(entry.reason for entry in ranking)


def test_equal_signals_give_equal_scores(facts_file):
    found = scores(fcamine.load(facts_file("A has M", "Z has M", "U has A", "U has Z")))
    assert found["A"] == found["Z"] > 0


def test_the_contract_behind_many_implementations_leads(facts_file):
    handlers = [f"H{number} specializes Contract" for number in range(200)]
    facts = facts_file(*handlers, "Bus has Contract", "App has Bus", Contract="interface")
    assert names(fcamine.load(facts))[0] == "Contract"


@pytest.mark.parametrize(
    "lure",
    [
        "public class Lure { public static int f() { return g(); } static int g() { return 1; } }",
        "public class Lure extends RuntimeException { public static void f() {} }",
        "public class Lure { int a; public int getA() { return a; } static void f() {} }",
        "public class Lure { void info() {} void warn() {} void error() {} static void f() {} }",
        "@javax.annotation.Generated(1) class Lure { void run() { f(); } static void f() {} }",
    ],
    ids=["utility", "exception", "data", "logger", "generated"],
)
def test_what_only_serves_others_does_not_lead(write_tree, lure):
    files = {f"C{n}.java": f"class C{n} {{ void run() {{ Lure.f(); }} }}" for n in range(30)}
    assert names(fcamine.load(write_tree(files | {"Lure.java": lure}))).index("Lure") >= 10


STATEFUL = "{ static int a, b; static void f() { a = b; } }"
ACCESSORS = "int a; int getA() { return a; } void setA(int b) { a = b; } int a() { return a; }"
FIELDS = "".join(f"int F{number} = 0;" for number in range(11))


@pytest.mark.parametrize(
    ("name", "source", "kind"),
    [
        ("EnvUtil", f"class EnvUtil {STATEFUL}", "utility"),
        ("Editor", f"class Editor {STATEFUL}", ""),
        ("Result", f"class Result {{ {ACCESSORS} boolean ok() {{ return a > 0; }} }}", "data"),
        ("Job", f"class Job {{ {ACCESSORS} void run(Other other) {{}} }}", ""),
        ("Keys", f"interface Keys {{ {FIELDS} default void f() {{}} }}", "constants"),
        ("Plugin", "interface Plugin { int VERSION = 1; void f(); }", ""),
    ],
)
def test_a_helper_is_told_from_a_class_that_looks_like_one(write_tree, name, source, kind):
    project = fcamine.load(write_tree({f"{name}.java": source, "Other.java": "class Other {}"}))
    reasons = {entry.name: entry.reason for entry in project.rank(by="key").classes}
    assert reasons[name].rpartition(";")[0] == kind


TWINS = {
    "src/main/java/p/A.java": "package p; public class A { void run() {} }",
    "src/main/java/p/Z.java": "package p; public class Z { void run() {} }",
}


@pytest.mark.parametrize(
    "more",
    [
        {"src/main/java/p/D.java": "package p; /** Prefer Z. */ class D { A a; Z z; }"},
        {"src/test/java/t/T.java": "package t; import static p.Z.*; class T {}"},
        {"src/main/java/p/Z.java": "package p; public class Z { public void run() {} }"},
    ],
    ids=["mentions", "tests", "methods"],
)
def test_each_signal_counts_and_is_never_stale(write_tree, more):
    before = scores(fcamine.load(write_tree(TWINS)))
    after = scores(fcamine.load(write_tree(more)))
    assert before["p.A"] == before["p.Z"]
    assert after["p.A"] < after["p.Z"]


def test_a_plain_word_in_javadoc_is_no_mention(write_tree):
    found = scores(fcamine.load(write_tree(TWINS | {"D.java": "/** Z it. */ class D {}"})))
    assert found["p.A"] == found["p.Z"]


def test_a_corner_keeps_its_neighbours(kiln):
    assert set(names(kiln, corners="Glob")) < set(names(kiln))
    assert "kiln.files.Glob" in names(kiln, corners="Glob")


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("/** One. Two. */ class A {}", "One."),
        ("/**\n * <p>Over two\n * lines\n *\n * More\n */\nclass A {}", "Over two lines"),
        ('/** Kept. */ @B({"x;", "class A"}) // note\npublic final class A {}', "Kept."),
        ("/** A licence. */ package p; class A {}", None),
        ("/** Of B. */ class B { class A {} }", None),
        ("/** @author someone */ class A {}", ""),
        ("/** Uses {@link p.B#run(int)} &amp; <b>more</b> */ enum A {}", "Uses B.run(int) & more"),
        ("/**\n * 商品管理。其他\n * Created by x on 2018.\n */ record A() {}", "商品管理。"),
        ("/// In Markdown.\n/// More.\ninterface A {}", "In Markdown."),
    ],
)
def test_the_first_sentence_of_javadoc(source, summary):
    assert {name: text for (name, _), text in summaries(source).items()}.get("A") == summary


def test_summaries_are_shown_but_stored_only_on_request(run, write_tree, tmp_path):
    source = "/** The [bold]secret[/] one. */\n@Deprecated\npublic\nclass A { B b; }\nclass B {}"
    folder = write_tree({"A.java": source})
    for command in (["rank", "--by", "key"], ["overview"]):
        assert "The [bold]secret[/] one." in run(*command, folder).stdout
    assert "secret" not in run("facts", folder, "--format", "json").stdout
    fcamine.save_facts(fcamine.load(folder).with_javadoc().facts, tmp_path / "facts.json")
    assert "secret" in fcamine.load(tmp_path / "facts.json").summaries("A")["A"]
