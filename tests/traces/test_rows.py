"""What the rows of a trace tell a reader, and that each step that it offers leads somewhere."""

import shlex

import pytest

import fcamine
from fcamine.facts.design import design_after, design_of
from tests.patterns.java import facts_of

HANDLERS = {
    "src/main/java/A.java": """
class KeyCache { void submit(String key, java.util.List<String> values) {} }
interface Handler { void handle(); }
class DivideUpstreamDataHandler implements Handler {
    KeyCache cache;
    public void handle() {
        cache.submit("a", null);
        cache.submit("b", null);
        if (cache != null) cache.submit("c", null);
    }
}
class SocketUpstreamDataHandler implements Handler {
    KeyCache cache;
    public void handle() { cache.submit("d", null); }
}
interface Sync { void sync(); }
class One implements Sync { Handler handler; public void sync() { handler.handle(); } }
class Two implements Sync { Handler handler; public void sync() { handler.handle(); } }
class Client extends org.lib.Socket {
    @Override public void onMessage() { new One().sync(); }
    @Override public void onOpen() { new One().sync(); }
    void start() { onOpen(); }
    @Override public String toString() { new One().sync(); return ""; }
}
class Config { @org.lib.Bean void bean() { new Two().sync(); } }
""",
    "src/test/java/CacheTest.java": "class CacheTest {\n void t(KeyCache c) {\n c.submit(); } }",
    "src/test/java/OtherTest.java": "class OtherTest { KeyCache cache; }",
    "src/test/java/PoolTest.java": "class PoolTest { void t(Pool p) { p.submit(); } }",
}


@pytest.fixture
def lines(run):
    def traced(folder, *words):
        text = run("trace", folder, *words, COLUMNS="200").stdout
        return [" ".join(line.split()) for line in text.splitlines()]

    return traced


def has(lines, start):
    return any(line.startswith(start) for line in lines)


def test_each_direct_caller_has_a_row_with_all_its_lines(write_tree, lines):
    said = lines(write_tree(HANDLERS), "--to", "KeyCache#submit", "--depth", 1)
    assert said[2:5] == [
        "KeyCache#submit(String, List): void src/main/java/A.java:2",
        "← DivideUpstreamDataHandler#handle also at lines 8, 9 (+1) src/main/java/A.java:7",
        "← SocketUpstreamDataHandler#handle (+1) src/main/java/A.java:14",
    ]


def test_the_other_lines_follow_an_edit(write_tree):
    source = "class A { void t() {} void m() {\nt();\nt(); } }"
    for text, expected in (source, (3,)), (source.replace("();\nt", "();\n\nt"), (4,)):
        [root] = fcamine.load(write_tree({"A.java": text})).trace(target="A#t").tree
        assert root.branches[0].other_lines == expected


@pytest.mark.parametrize("option", [["--top", 40], ["--unfold"]])
def test_merged_rows_and_shortened_names_open(write_tree, lines, option):
    folder = write_tree(HANDLERS)
    assert has(lines(folder, "--to", "KeyCache#submit"), "← sync in One, Two")
    assert has(lines(folder, "--to", "KeyCache#submit", *option), "← Two#sync")
    short = lines(folder, "--from", "One#sync")
    assert has(short, "Handler#handle in Divide…, Socket…")
    assert any(line.endswith("all names in full.") for line in short)
    whole = "Handler#handle in DivideUpstreamDataHandler, SocketUpstreamDataHandler"
    assert has(lines(folder, "--from", "One#sync", *option), whole)


def test_what_only_a_library_calls_is_an_entry_point(write_tree, lines):
    folder = write_tree(HANDLERS)
    found = fcamine.load(folder).trace(target="KeyCache#submit").entry_points
    assert {(entry.method, entry.kind, entry.hops) for entry in found} == {
        ("Client#onMessage()", "callback", 3),
        ("Config#bean()", "callback", 3),
    }
    assert has(
        lines(folder, "--to", "KeyCache#submit"), "callback of Socket Client#onMessage 3 calls"
    )


def test_unread_tests_are_named(write_tree, lines):
    folder = write_tree(HANDLERS)
    said = lines(folder, "--to", "KeyCache#submit")
    at = said.index("Tests their calls are left out; these files name its class and method")
    assert said[at + 1 : at + 3] == ["src/test/java/CacheTest.java:3", ""]
    assert len(fcamine.load(folder).trace(target="KeyCache").naming_tests) == 2
    assert len(fcamine.load(folder).trace(target="KeyCache::submit").naming_tests) == 1
    assert has(lines(folder, "--to", "One#sync"), "Calls from tests are left out. No test file was")


SERVICE = {
    "A.java": """
import org.springframework.web.bind.annotation.*;
@RestController class Web {
    Service service;
    @PostMapping("/a") @org.lib.RequiresPermissions("a") @io.swagger.annotations.ApiOperation("")
    public String post(int id) { service.save(); return ""; }
}
interface Service { default void save() { create(); } void create(); }
class Impl implements Service {
    Mapper mapper;
    @Override @org.lib.Transactional public void save() { Service.super.save(); }
    public void create() { mapper.insert(1); }
}
interface Mapper { int insert(long id); }
interface Listener { default void changed() {} }
class Pusher implements Listener { Mapper m; public void changed() { m.insert(1); } }
class Poller implements Listener { Mapper m; public void changed() { m.insert(2); } }
class Events { Listener listener; void fire() { listener.changed(); } void idle() {} }
"""
}


def test_a_default_method_leads_into_its_implementation(write_tree, lines):
    said = lines(write_tree(SERVICE), "--from", "POST /a")
    assert said[2:7] == [
        "Web#post(int): String @RequiresPermissions A.java:6",
        "Impl#save via Service @Transactional A.java:6",
        "Service#save A.java:11",
        "Impl#create via Service A.java:8",
        "Mapper#insert A.java:12",
    ]


def test_an_inherited_method_is_opened_for_each_class_that_changes_it(write_tree, lines):
    source = """
        abstract class Base { void run() { step(); } void step() { hook(); } abstract void hook(); }
        class X extends Base { void hook() {} } class Y extends Base { void hook() {} }
        class A { void m() { x(); y(); } void x() { new X().run(); }
                  void y() { new Y().run(); } }"""
    said = lines(write_tree({"A.java": source}), "--from", "A#m")
    assert has(said, "X#hook")
    assert has(said, "Y#hook")


def test_a_path_has_the_signatures_of_its_ends(write_tree, lines):
    said = lines(write_tree(SERVICE), "--from", "POST /a", "--to", "Mapper#insert")
    assert "Web#post(int): String @RequiresPermissions" in said
    assert has(said, "→ Impl#save via Service @Transactional")
    assert has(said, "→ Mapper#insert(long): int")


def test_an_offered_step_is_no_dead_end(write_tree, lines):
    folder = write_tree(SERVICE)
    said = lines(folder, "--from", "Events#fire", "--top", 2)
    [step] = [line for line in said if line.endswith("# open one row")]
    assert shlex.split(step)[3:5] == ["--from", "Listener#changed"]
    opened = lines(folder, "--from", "Listener#changed")
    assert has(opened, "Pusher#changed")
    assert has(opened, "Poller#changed")
    assert "Next" not in lines(folder, "--from", "Events#idle")
    assert "Next" not in lines(folder, "--from", "Events#idle", "--to", "Events#fire")


def modules(**sources):
    files = {f"{name}/src/main/java/{name}/A.java": text for name, text in sources.items()}
    return files | {f"{name}/pom.xml": "<project/>" for name in sources}


PROGRAMS = modules(
    common="""package common;
        public class A implements Runnable { public void run() { own(); } public void own() {} }""",
    admin="""package admin;
        class A { public static void main(String[] a) { check(null); new common.A().own(); }
                  static void check(Runnable r) { r.run(); } }""",
    gateway="""package gateway;
        class A implements Runnable { public void run() { new common.A().own(); }
                  public static void main(String[] a) { new A().run(); } }""",
)


def test_a_call_on_the_jdk_is_a_guess_within_one_program(write_tree, lines):
    folder = write_tree(PROGRAMS)
    said = lines(folder, "--from", "admin.A#check", "--unfold")
    assert has(said, "any Runnable#run, perhaps that of common.A admin/")
    assert not any("own" in line or "gateway" in line or "Next" in line for line in said)
    path = lines(folder, "--from", "admin.A#check", "--to", "common.A#run")
    assert has(path, "→ any Runnable#run, perhaps")
    callers = lines(folder, "--to", "common.A#run")
    assert has(callers, "← perhaps admin.A#check, which calls any Runnable")
    assert not has(callers, "← admin.A#main")


def test_no_path_between_two_programs_says_so(write_tree, lines):
    folder = write_tree(PROGRAMS)
    apart = "The two may run in separate processes"
    assert has(lines(folder, "--from", "admin.A#main", "--to", "gateway.A#run"), apart)
    assert not has(lines(folder, "--from", "common.A#own", "--to", "gateway.A#run"), apart)


def test_repeated_calls_that_only_move_keep_the_design():
    old = facts_of("package p;\nclass A { void m() {\nm();\nm(); } }")
    new = facts_of("package p;\nclass A { void m() {\nm();\n\nm(); } }")
    first = design_of(old)
    after = design_after(first, old, new)
    assert after.digest == first.digest
    assert after.with_lines != first.with_lines


def test_a_test_that_names_only_the_class_is_better_than_none(write_tree, lines):
    test = {"src/test/java/OneTest.java": "class OneTest {\n DivideUpstreamDataHandler own; }"}
    said = lines(write_tree(HANDLERS | test), "--to", "DivideUpstreamDataHandler#handle")
    at = said.index("Tests their calls are left out; these files name its class")
    assert said[at + 1] == "src/test/java/OneTest.java:2"


def test_tests_that_use_the_class_come_before_nearer_ones(write_tree):
    sources = {
        "src/main/java/A.java": """
            interface Result { void run(); }
            class Page implements Result { public void run() {} }
            class Form extends Page {}
            class Chain implements Result { public void run() {} }""",
        "src/test/java/T.java": """
            class ChainTest { public void testIt() { Result r = new Chain(); r.run(); } }
            class FormTest { public void testIt() { go(); } void go() { new Form().run(); } }""",
    }
    tests = fcamine.load(write_tree(sources), tests=True).trace(target="Page#run").tests
    assert [(test.name, test.hops) for test in tests] == [("FormTest", 2), ("ChainTest", 1)]


NAMED = {
    "Sink.java": "package org.app;\npublic class Sink { void start() {} }",
    "pom.xml": "<project><groupId>org.app</groupId><name>HDFS Sink</name><X-Sink/></project>",
    "run.ps1": "# Sink the ship\n$class='org.app.Main'",
    "a/beans.xml": "<a package='org.app'>\n<b init='start'/>\n<b class='Sink'/></a>",
    "b/beans.xml": "<a init='start'>\nSee org.app.Sink for more</a>",
}


def test_a_file_names_a_class_at_the_line_of_its_name_and_not_in_prose(write_tree, lines):
    folder = write_tree(NAMED)
    named = fcamine.load(folder).explain("Sink").named_in
    assert [(each.file, each.line) for each in named] == [("a/beans.xml", 3), ("b/beans.xml", 2)]
    said = lines(folder, "--to", "Sink#start")
    assert "Sink is named in a/beans.xml, b/beans.xml a/beans.xml:3" in said


def test_a_further_path_does_without_a_conditional_call(write_tree, lines):
    source = """class A {
        void s() { a(); x(); } void x() { a(); }
        void a() { b(); y(); } void y() { b(); }
        void b() { if (this == null) t(); else other(); } void other() { t(); } void t() {} }"""
    folder = write_tree({"A.java": source})
    paths = fcamine.load(folder).trace("A#s", "A#t", top=2).paths
    assert [path[-1].caller for path in paths] == ["A#b()", "A#other()"]
    head = "3 different paths from A#s to A#t possible by static types alone"
    assert head in lines(folder, "--from", "A#s", "--to", "A#t")


def test_no_path_names_the_type_through_which_objects_may_be_handed_over(write_tree, lines):
    source = """
        class Event {}
        interface Channel { void put(Event e); Event take(); }
        class Box { Event e; void fill(Event e) { this.e = e; } Event getEvent() { return e; } }
        class Source { Channel c; Box b; void append(Event e) { b.fill(e); c.put(e); } }
        class Sink { Channel c; void process() { Event e = c.take(); } }
        class Viewer { Box b; void show() { Event e = b.getEvent(); } }"""
    folder = write_tree({"A.java": source})
    assert has(
        lines(folder, "--from", "Source#append", "--to", "Sink#process"),
        "The start may pass Event objects to Channel#put, and Sink#process may get them from "
        "Channel#take",
    )
    assert not fcamine.load(folder).trace("Source#append", "Viewer#show").reasons


def test_work_that_a_few_entry_points_share_is_opened_before_a_smaller_own_step(write_tree):
    def calls(count):
        return " ".join(f"org.lib.Lib.step{at}();" for at in range(count))

    others = " ".join(f"class {n} {{ void s(Core c) {{ c.serve(); }} }}" for n in "BCD")
    source = f"""{others}
        class A {{ void s(Core c) {{ own(); c.serve(); }}
                   void own() {{ small(); }} void small() {{ {calls(10)} }} }}
        class Core {{ void serve() {{ large(); }} void large() {{ {calls(35)} }} }}"""
    [root] = fcamine.load(write_tree({"A.java": source})).trace("A#s", top=4).tree
    assert [row.methods for each in root.branches for row in each.branches] == [("Core#large()",)]
