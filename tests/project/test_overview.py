import json

import pytest

import fcamine
from fcamine.project import background


def test_build_modules_and_their_dependencies(run, write_tree):
    files = {f"{module}/pom.xml": "<project/>" for module in ("core", "web")}
    files["core/src/main/java/p/A.java"] = "package p; class A {} class B {}"
    files["web/src/main/java/p/W.java"] = "package p; class W { A a; B b; }"
    folder = write_tree(files)
    core, web = json.loads(run(folder, "--format", "json").stdout)["modules"]
    assert (core["name"], core["classes"], core["uses"]) == ("core", 2, [])
    assert (web["name"], web["uses"]) == ("web", [{"name": "core", "count": 2}])
    assert "uses core" in run(folder).stdout


def test_one_module_is_shown_by_its_top_packages(facts_file):
    small = (f"org.x.p{n}.E has org.x.db.B" for n in range(6))
    facts = facts_file("org.x.ui.a.A has org.x.db.B", "org.x.ui.b.C has org.x.db.D", *small)
    project = fcamine.load(facts)
    parts = {part.name: part for part in fcamine.overview(project).modules}
    assert set(parts) == {"org.x.ui", "org.x.db", *(f"org.x.p{n}" for n in range(6))}
    assert parts["org.x.ui"].uses[0].count == 2


def test_it_fits_a_small_terminal_and_answers_in_order(run, example):
    text = run(example.with_name("shop"), COLUMNS="80", LINES="24", FORCE_COLOR="1").stdout
    assert len(text.splitlines()) < 24
    titles = ["Packages", "Entry points", "Read first", "Idioms", "Patterns", "Next"]
    assert sorted(titles, key=text.index) == titles


def test_a_refused_part_takes_no_other_with_it(kiln):
    found = fcamine.overview(fcamine.Project(kiln.facts, work=fcamine.Work(max_gigabytes=1e-9)))
    assert "structures" in found.refused
    assert found.modules
    assert found.key_classes.classes


def test_a_mostly_kotlin_project_says_so_first(run, write_tree):
    files = {"src/main/java/A.java": "class A {}", "src/main/kotlin/K.kt": "class K\n" * 50}
    text = run(write_tree(files)).stdout
    assert text.startswith("Most of the production code is Kotlin")
    assert "Read first" not in text


def test_no_logger_or_value_is_suggested_as_a_corner(write_tree):
    files = {f"C{n}.java": f"class C{n} {{ Log log; Id id; Engine engine; }}" for n in range(5)}
    files["Log.java"] = "interface Log { void info(); void warn(); void error(); }"
    files["Id.java"] = "record Id(long value) {}"
    files["Engine.java"] = "interface Engine { void run(); }"
    assert fcamine.overview(fcamine.load(write_tree(files))).corners == ("Engine",)


@pytest.mark.parametrize("command", [None, ["false"], ["/no/such/python"]])
def test_a_second_process_changes_no_result(kiln, monkeypatch, command):
    alone = fcamine.overview(fcamine.Project(kiln.facts))
    monkeypatch.setattr(background, "_LEAST_TYPES", 0)
    if command:
        monkeypatch.setattr("fcamine.runtime.processes._python_command", lambda module: command)
    else:
        monkeypatch.setattr("fcamine.patterns.detect.detect", None)  # so it cannot run here
    assert fcamine.overview(fcamine.Project(kiln.facts, work=fcamine.Work(jobs=2))) == alone


def test_the_last_question_is_taken_back_from_a_second_process_that_is_behind(kiln, monkeypatch):
    alone = kiln.cluster(), kiln.detect_patterns()
    monkeypatch.setattr(background, "_LEAST_TYPES", 0)
    monkeypatch.setattr("fcamine.patterns.detect.detect", None)  # so it cannot run here
    steps = []
    work = fcamine.Work(jobs=2, progress=lambda step, done, total: steps.append(step))
    with fcamine.Project(kiln.facts, work=work).in_background("patterns", "cluster") as asked:
        assert (asked.cluster(), asked.detect_patterns()) == alone
        assert asked.background._child.process.wait(timeout=60)  # it was ended
    assert "Finding cluster" not in steps


def test_a_small_main_method_does_not_make_a_library_an_application(run, write_tree):
    source = "class Version { public static void main(String[] words) {} }"
    assert "a library" not in run(write_tree({"Version.java": source})).stdout
    others = "".join(f"class C{number} {{}}" for number in range(200))
    assert "probably a library" in run(write_tree({"C.java": others})).stdout
