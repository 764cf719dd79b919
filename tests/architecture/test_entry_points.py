import json
from pathlib import Path

import pytest

import fcamine

SPRING = "org.springframework"
WEB = f"import {SPRING}.web.bind.annotation.*;"
MAIN = "public static void main(String[] words)"
SERVICES = "src/main/resources/META-INF/services"
STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (f"import {SPRING}.stereotype.Controller; @Controller class A {{}}", "controller"),
        (f"{WEB} @RestController class A {{}}", "controller"),
        (
            f"{WEB} @RestController @interface J {{}} @J @interface K {{}} @K class A {{}}",
            "controller",
        ),
        (f"{WEB} @RestController interface I {{}} class A implements I {{}}", "controller"),
        ("@K @interface J {} @J @interface K {} @K class A {}", None),
        ("import other.Controller; @Controller class A {}", None),
        ("import other.*; @RestController class A {}", None),
        ("import org.apache.struts2.ActionSupport; class A extends ActionSupport {}", "controller"),
        ("import jakarta.ws.rs.GET; class A { @GET void list() {} }", "resource"),
        ("import javax.ws.rs.GET; interface A { @GET void list(); }", None),
        (
            "import jakarta.ws.rs.*; interface I { @GET void l(); } class A implements I {}",
            "resource",
        ),
        ("abstract class B extends android.app.Activity {} class A extends B {}", "activity"),
        ("import javafx.application.*; class A extends Application {}", "application"),
        ("import javafx.concurrent.*; class A extends Task<String> {}", None),
        ("import javafx.concurrent.*; class A extends Service<String> {}", None),
        ("import jakarta.enterprise.event.*; class A { void on(@Observes int e) {} }", "listener"),
        (
            f"class A {{ @{SPRING}.modulith.events.ApplicationModuleListener void on() {{}} }}",
            "listener",
        ),
        (
            f"import {SPRING}.transaction.event.*;"
            f"class A {{ @TransactionalEventListener void on() {{}} }}",
            "listener",
        ),
        ("@io.micronaut.configuration.kafka.annotation.KafkaListener class A {}", "listener"),
        ("class A { @io.micronaut.scheduling.annotation.Scheduled void run() {} }", "job"),
        ("import shop.TillGrpc; class A extends TillGrpc.TillImplBase {}", "rpc"),
        ("class A implements jakarta.servlet.Filter {}", "filter"),
        (
            f"class A {{ @{SPRING}.context.annotation.Bean "
            f"{SPRING}.boot.CommandLineRunner r() {{}} }}",
            "command",
        ),
        (f"class A {{ {SPRING}.boot.CommandLineRunner r() {{}} }}", None),
    ],
)
def test_kinds(entries_of, source, kind):
    assert [(e.name, e.kind) for e in entries_of(source)] == ([("A", kind)] if kind else [])


@pytest.mark.parametrize(
    ("source", "method"),
    [
        ("class A { public static void main(String... w) {} }", "A#main(java.lang.String[])"),
        ("class A { void main() {} }", "A#main()"),
        ("class A { void main() {} void main(String[] w) {} }", "A#main(java.lang.String[])"),
        ("interface A { static void main() {} }", "A#main()"),
        ("abstract class B { void main() {} } class A extends B {}", "B#main()"),
        ("class A { static void main() {} } class B extends A {}", "A#main()"),
        ("class A { public static void premain(String w) {} }", "A#premain(java.lang.String)"),
        ("class A { static int main(int x) { return x; } }", None),
        ("class A { static void main(String[] left, String[] right) {} }", None),
        ("class A { private static void main() {} }", None),
        ("interface A { void main(); }", None),
        ("class A { A(int x) {} void main() {} }", None),
        ("class A { private A() {} void main() {} }", None),
        ("record A(int x) { void main() {} }", None),
        ("class B { class A { void main() {} } }", None),
    ],
)
def test_a_main_counts_if_it_can_be_launched(entries_of, source, method):
    found = [(entry.name, entry.methods) for entry in entries_of(source)]
    assert found == ([("A", (method,))] if method else [])


def test_the_main_method_that_does_most_comes_first(entries_of):
    source = f"class A {{ {MAIN} {{}} }} class Z {{ {MAIN} {{ new B(); }} }} class B {{}}"
    assert [(e.name, e.title) for e in entries_of(source)] == [(n, "main methods") for n in "ZA"]


def test_tools_come_after_the_entries_of_a_framework(entries_of):
    found = entries_of(f"""
        class SchemaGenerator {{ {MAIN} {{ new Desk(); new Jetty(); new Shop(); }} }}
        class Main {{ {MAIN} {{}} }}
        class Boot {{ {MAIN} {{ {SPRING}.boot.SpringApplication.run(Boot.class); }} }}
        class Shop {{ {MAIN} {{ new Jetty(); }} }}
        class Jetty {{ Object served = Desk.class; }}
        class Desk extends javax.servlet.http.HttpServlet {{}}""")
    assert [entry.name for entry in found] == ["Shop", "Boot", "Desk", "Main", "SchemaGenerator"]
    assert (found[-1].kind, found[-1].title) == ("main", "other main methods")


def test_the_methods_that_a_framework_calls(entries_of):
    [entry] = entries_of(f"""
        abstract class B implements org.quartz.Job, AutoCloseable {{
            public void execute(Object context) {{}}
        }}
        class A extends B {{
            @{SPRING}.context.event.EventListener void on(int event) {{}}
            @Override public void close() {{}}
            @Override public String toString() {{ return ""; }}
            public void help() {{}}
        }}""")
    assert entry.methods == ("A#on(int)", "B#execute(java.lang.Object)")


PROVIDERS = {
    "src/main/java/p/A.java": "package p; class A { class B {} } class C {} interface Own {}",
    f"{SERVICES}/java.sql.Driver": "\ufeff# drivers\np.A$B # ours\n\nother.Driver\n",
    f"{SERVICES}/p.Own": "p.A",
    "src/test/resources/META-INF/services/java.sql.Driver": "p.C",
    "target/classes/META-INF/services/java.sql.Driver": "p.C",
}


def test_providers_of_a_library_s_service(entries_of):
    assert [(entry.name, entry.kind) for entry in entries_of(PROVIDERS)] == [("p.A.B", "provider")]
    assert entries_of(PROVIDERS, exclude="META-INF") == ()
    assert entries_of(PROVIDERS, hide="B") == ()


def test_an_edited_service_file_leaves_no_answer_stale(write_tree):
    for listed in "p.A", "p.C":
        folder = write_tree(PROVIDERS | {f"{SERVICES}/java.sql.Driver": listed})
        assert [each.name for each in fcamine.overview(fcamine.load(folder)).entry_points] == [
            listed
        ]


def test_saved_facts_keep_what_service_files_say(write_tree, tmp_path):
    project = fcamine.load(write_tree(PROVIDERS))
    fcamine.save_facts(project.facts, tmp_path / "facts.json")
    saved = fcamine.overview(fcamine.load(tmp_path / "facts.json"))
    assert [entry.name for entry in saved.entry_points] == ["p.A.B"]


def test_the_overview_counts_routes_and_names_the_kinds_left_out(run, write_tree):
    source = f"""{WEB} @RestController class A {{ @GetMapping({{"/a", "/b"}}) void all() {{}} }}
        class F implements javax.servlet.Filter {{}}"""
    text = run(write_tree({"A.java": source}), "--top", "1").stdout
    assert "web controllers  A; 2 routes" in text
    assert "also filters" in text
    assert "--from 'GET /a'" in text


def test_an_older_facts_file_says_what_it_lacks(run):
    assert "version 2 has no routes or service files" in run(STORED / "facts-2.json").stdout
    assert (
        "routes" in json.loads(run(STORED / "facts-2.json", "--format", "json").stdout)["lacking"]
    )
