"""What `explain` says of a class."""

import json

import pytest
from msgspec.structs import replace

import fcamine
from fcamine.corners import groups, neighbours
from fcamine.project.corners import explain_each

NAMES = "Mongo", "Oracle", "Derby", "Maria"
MAIN = "src/main/java/p/"


@pytest.fixture
def folder(write_tree):
    sources = {
        "Bus": """/** Hands events to the queue. */
            public class Bus implements Sink, AutoCloseable { public static final int LIMIT = 1;
                int size; public int getSize() { return size; } public void close() {}
                public void send(int n) { size += n; System.gc(); System.gc(); } }""",
        "Sink": "/** The sink interface. */ public interface Sink { void send(int n); }",
        "Pump": "class Pump { Sink sink; void pump() { sink.send(1); } }",
        "Task": "public interface Task { void start(); }",
        "Lonely": "public class Lonely { public static void check() {} }",
        "Main": "class Main { public static void main(String[] a) { new DerbyTask().start(); } }",
    }
    for name in NAMES:
        sources[f"{name}Task"] = f"""class {name}Task implements Task {{ public void start() {{
            Bus bus = new Bus(); {name}Factory f = new {name}Factory(bus);
            bus.send(bus.getSize()); }} }}"""
        sources[f"{name}Factory"] = f"class {name}Factory {{ Bus b; {name}Factory(Bus b) {{}} }}"
    sources |= {f"Other{n}": f"class Other{n} {{}}" for n in range(20)}
    files = {f"{MAIN}{name}.java": f"package p;\n{text}" for name, text in sources.items()}
    files["src/main/scala/p/Log.scala"] = "package p\nobject Log {\n  Lonely.check()\n}"
    files["src/test/java/p/ATest.java"] = "package p; class ATest { Bus bus; }"
    files["src/test/java/p/BusTest.java"] = "package p; class BusTest { Bus bus; }"
    files["src/test/resources/log.xml"] = '<logger name="p.Bus"/>'
    return write_tree(files)


def test_json_has_the_answer_and_no_more(run, folder):
    found = json.loads(run("explain", folder, "--class", "Bus", "--format", "json").stdout)
    assert (found["name"], found["file"], found["line"]) == ("p.Bus", f"{MAIN}Bus.java", 3)
    assert found["summary"] == "Hands events to the queue."
    assert found["supertypes"] == ["p.Sink", "java.lang.AutoCloseable"]
    assert {"name": "send", "line": 5, "callers": 5}.items() <= found["methods"][0].items()
    groups = {group["label"]: group for group in found["groups"]}
    assert groups["subtype of Task"]["intent"] == [["calls", 2, 1], ["creates", 2, 1]]
    assert set(groups["*Factory"]["members"]) == {f"p.{name}Factory" for name in NAMES}
    assert found["tests"] == ["src/test/java/p/BusTest.java", "src/test/java/p/ATest.java"]
    assert [entry["name"] for entry in found["entry_points"]] == ["p.Main"]
    assert "Other1" not in json.dumps(found)


def test_text_has_groups_and_who_calls_through_the_interface(run, folder):
    text = run("explain", folder, "--class", f"{MAIN}Bus.java").stdout
    assert "4 subtypes of Task create and call it" in text
    assert "all call send()" in text
    assert "Sink: send() by Pump" in text
    assert "1 constant: LIMIT" in text


def test_javadoc_that_repeats_the_name_is_left_out(folder):
    assert fcamine.load(folder).explain("Sink").summary == ""


def test_a_class_that_only_scala_uses_does_not_look_unused(run, folder):
    assert "src/main/scala/p/Log.scala:3" in run("explain", folder, "--class", "Lonely").stdout
    (folder / "src/main/scala/p/Log.scala").write_text("package p\nobject Log {}")
    assert "Log.scala" not in run("explain", folder, "--class", "Lonely").stdout


def test_typed_structures_find_the_design_around_a_corner(run, folder):
    [idiom] = (i for i in fcamine.load(folder).idioms(corners="Bus") if i.corner)
    assert (
        idiom.summary == "4 subtypes of Task each create Bus and a *Factory; the *Factory has Bus"
    )
    assert "DerbyFactory" in run("show", folder, "--id", idiom.id).stdout


def test_an_idiom_says_nothing_of_a_class_that_its_members_only_use(write_tree):
    sources = {
        "Job": "interface Job { void run(); }",
        "Clock": "class Clock { int ticks; void tick() { ticks++; System.gc(); System.gc(); } }",
    }
    job = "implements Job { Clock clock; public void run() { clock.tick(); System.gc(); } }"
    sources |= {f"Kind{n}Job": f"class Kind{n}Job {job}" for n in range(12)}
    sources |= {f"Other{n}": f"class Other{n} {{}}" for n in range(40)}
    project = fcamine.load(write_tree({f"{name}.java": text for name, text in sources.items()}))
    [idiom] = (each for each in project.idioms() if each.involves("Clock"))
    assert [each.id for each in project.explain("Kind1Job").idioms] == [idiom.id]
    assert project.explain("Clock").idioms == ()


def test_a_hub_fits_the_screen(run, facts_file):
    rows = [
        f"C{n}Kind{n % 40}x {r} Hub" for n in range(2000) for r in ("calls", "has")[: 1 + n % 2]
    ]
    rows += [f"Hub {r} D{r}" for r in ("has", "aggregates", "calls", "creates", "forwards")]
    rows += [f"Alone{n} uses Thing" for n in range(4000)]
    text = run("explain", facts_file(*rows), "--class", "Hub").stdout
    assert len(text.splitlines()) <= 60
    assert "more groups" in text


def test_what_passes_a_limit_is_named_and_not_cached(folder):
    project = fcamine.load(folder, cache=False)
    limited = project.using(fcamine.Work(max_seconds=1e-9)).explain("Bus")
    assert "idioms" in limited.refused
    assert limited.groups
    assert project.explain("Bus").refused == ()


@pytest.mark.parametrize(("name", "corner"), [("kafka", "TopicPartition"), ("debezium", "TableId")])
def test_real_hubs_fit_the_screen(run, corpus, name, corner):
    text = run("explain", corpus(name), "--class", corner, COLUMNS="80").stdout
    assert len(text.splitlines()) <= 60


@pytest.mark.parametrize("source", ["folder", "example"])
def test_all_classes_at_once_get_the_same_answers(request, source):
    path = request.getfixturevalue(source)
    together, apart = (fcamine.load(path, cache=False) for _ in range(2))
    expected = [replace(apart.explain(name), summary="") for name in apart.facts.types]
    assert list(explain_each(together)) == expected


def test_who_holds_a_class_is_said_even_of_its_subtypes(run, example):
    text = run("explain", example, "--class", "Task").stdout
    assert "Aggregated by TaskGroup" in text


def test_top_also_lengthens_the_lists_of_names(run, facts_file):
    file = facts_file(*(f"AVeryLongNameIndeed{n}x specializes Task" for n in range(9)))
    assert "Indeed8x" not in run("explain", file, "--class", "Task").stdout
    assert "Indeed8x" in run("explain", file, "--class", "Task", "--top", "9").stdout


def test_a_hub_has_its_calls_read_once(write_tree, monkeypatch):
    jobs = "".join(f"class {n}Job {{ void go() {{}} }} class {n} {{}}" for n in NAMES)
    hub = "".join(f"void run({n}Job job) {{ job.go(); }}" for n in NAMES)
    model = fcamine.load(write_tree({"Hub.java": f"class Hub {{ {hub} }} {jobs}"})).model
    read, original = [], groups._methods_called
    monkeypatch.setattr(groups, "_methods_called", lambda *a: read.append(a[1]) or original(*a))
    [group] = groups.groups(model, "Hub", lambda name: (name,))
    assert [(call.name, call.members) for call in group.calls] == [("go", len(NAMES))]
    assert read == ["Hub"]


def test_a_family_is_listed_once_for_all_corners(folder):
    model = fcamine.load(folder).model
    assert (
        neighbours.Neighbours(model, "p.Bus").having
        is neighbours.Neighbours(model, "p.Task").having
    )


def test_an_interface_names_who_makes_its_subtypes_and_where_its_constants_are(run, write_tree):
    files = {
        "Call.java": "interface Call {\n int RETRIES = 3;\n void go(); }",
        "Plain.java": "class Plain implements Call { public void go() { new Retry(); } }",
        "Retry.java": "class Retry implements Call { public void go() {} }",
        "Calls.java": "class Calls {\n private Call make() { return new Plain(); } }",
        "Demo.java": "class Demo { void show() { new Plain(); } }",
    }
    text = run("explain", write_tree(files), "--class", "Call").stdout
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "Subtypes are instantiated by Calls Calls.java:2" in lines
    assert "1 constant: RETRIES Call.java:2" in lines
    assert "Otherwise used by" not in text
