"""What `trace` answers: paths, trees, entry points, tests, and the reasons for no answer."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import fcamine

STORED = Path(__file__).parent.parent / "stored"

SHOP = {
    "src/main/java/Orders.java": """
import org.springframework.web.bind.annotation.*;
@RestController @RequestMapping("/orders")
public class Orders {
    Service service;
    @PostMapping public void place(Order order) { service.place(order); }
    @GetMapping("/{id}") public void show(int id) { service.find(id); }
    @GetMapping("/open") public void open() { service.find(0); }
}""",
    "src/main/java/Service.java": """
import org.springframework.context.ApplicationEventPublisher;
class Service {
    Store store; Log log; ApplicationEventPublisher events;
    void place(Order order) {
        log.info(TextUtils.trim(order.getName()));
        check(order);
        store.save(order);
        events.publishEvent(new Placed());
    }
    void check(Order order) { if (order == null) throw new Refused(); }
    void find(int id) { store.load(id); }
    void find(String name, int... ids) { find(1); }
}
class Order { String name; String getName() { return name; } }
class Refused extends RuntimeException {}
class Placed {}
interface Log { void info(String s); void warn(String s); void error(String s); }
class TextUtils { static String trim(String s) { return s.trim(); } }
class Mailer {
    @org.springframework.context.event.EventListener void on(Placed e) { send(); }
    void send() {}
}""",
    "src/main/java/Store.java": """
interface Store { void save(Order order); void load(int id); }
abstract class Base implements Store {
    public void save(Order order) { write(); }
    public void load(int id) {}
    abstract void write();
}
class Disk extends Base { Wire wire; void write() { wire.send(); sync(); } void sync() {} }
class Remote extends Base { Wire wire; void write() { wire.send(); } }
class Wire { void send() {} }
class Backup { void run(Remote remote) { remote.save(null); } }
""",
    "src/test/java/StoreTest.java": """
class StoreTest {
    @org.junit.Test void saves() { helper(); }
    void helper() { new Disk().save(null); }
    @org.junit.Test void other() {}
}
class Fake implements Store {
    public void save(Order order) { new Mailer().send(); } public void load(int id) {} }
""",
}


@pytest.fixture
def folder(write_tree):
    return write_tree(SHOP)


@pytest.fixture
def shop(folder):
    return fcamine.load(folder)


def short(method):
    return method.partition("(")[0]


def hops(path):
    return " ".join(short(call.callee) for call in path)


def rows(branches, indent=""):
    lines = []
    for branch in branches:
        more = f" +{branch.more}" if branch.more else ""
        lines.append(indent + "|".join(map(short, branch.methods)) + more)
        lines += rows(branch.branches, indent + " ")
    return lines


def test_implementations_are_one_hop_of_one_path(shop):
    [path] = shop.trace("POST /orders", "Wire#send").paths
    assert hops(path) == "Service#place Base#save Remote#write Wire#send"
    assert [short(call.callee) for call in path[2].alternatives] == ["Disk#write"]
    assert [short(call.caller) for call in path[3].alternatives] == ["Disk#write"]
    assert path[1] == fcamine.MethodCall(
        "Service#place(Order)",
        "Base#save(Order)",
        "Store#save(Order)",
        "src/main/java/Service.java",
        8,
    )


def test_an_inherited_method_does_not_lead_into_the_overrides_of_another_class(shop):
    assert not shop.trace("Backup#run", "Disk#sync").paths
    assert not shop.trace("Remote#save", "Disk#sync").paths
    assert shop.trace("Disk#save", "Disk#sync").paths
    assert "Backup#run(Remote)" not in {
        call.caller for call in shop.trace(target="Disk#sync").calls
    }


def test_the_paths_differ_and_the_shortest_is_first(write_tree):
    source = """class A {
        void s() { a(); b(); t(); } void a() { t(); } void b() { c(); s(); } void c() { t(); }
        void t() {} }"""
    project = fcamine.load(write_tree({"A.java": source}))
    assert list(map(hops, project.trace("A#s", "A#t").paths)) == ["A#t", "A#a A#t", "A#b A#c A#t"]
    assert len(project.trace("A#s", "A#t", top=1).paths) == 1
    assert hops(project.trace("A#s", "A#s").paths[0]) == "A#b A#s"


def test_a_detour_gives_way_to_a_different_path(write_tree):
    source = """class A {
        void s() { a(); x(); } void a() { t(); b(); } void b() { t(); }
        void x() { y(); } void y() { z(); } void z() { t(); } void t() {} }"""
    paths = fcamine.load(write_tree({"A.java": source})).trace("A#s", "A#t", top=2).paths
    assert list(map(hops, paths)) == ["A#a A#t", "A#x A#y A#z A#t"]


def test_an_outline_shows_a_query_and_looks_through_overloads_and_delegates(write_tree):
    source = """
        interface Dao { void insert(); }
        class Wrapper implements Dao { @lombok.experimental.Delegate Dao dao; }
        class A {
            void m() { m(1); }
            void m(int n) { one(); two(); new Wrapper().insert(); }
            void one() {} void two() {}
        }"""
    found = fcamine.load(write_tree({"A.java": source})).trace("A#m()", top=2)
    assert rows(found.tree) == ["A#m +2", " Dao#insert"]


def test_a_call_on_a_type_of_the_jdk_is_the_last_resort(write_tree):
    source = """
        class Job implements Runnable { public void run() {} }
        class A { void any(Runnable r) { r.run(); } void own(Job job) { job.run(); }
                  void both() { any(null); far(); } void far() { own(null); } }"""
    project = fcamine.load(write_tree({"A.java": source}))
    assert list(map(hops, project.trace("A#both", "Job#run").paths)) == ["A#far A#own Job#run"]
    assert project.trace("A#any", "Job#run").paths[0][0].via == "java.lang.Runnable#run/0"


def test_an_outline_is_in_source_order_and_folds_the_plumbing(shop):
    found = shop.trace("Service#place")
    assert rows(found.tree) == [
        "Service#place",
        " Service#check",
        " Base#save",
        "  Disk#write|Remote#write",
        "   Disk#write",
        "    Wire#send",
        "    Disk#sync",
        "   Remote#write",
        "    Wire#send",
        " Mailer#on",
        "  Mailer#send",
    ]
    assert {each.kind for each in found.folded} == {"accessor", "logging", "utility", "creation"}
    assert " Order#getName" in rows(shop.trace("Service#place", unfold=True).tree)
    assert "Order#getName()" in {call.callee for call in found.calls}


def test_a_tree_says_what_it_leaves_out(shop):
    near = ["Service#place", " Service#check", " Base#save +1", " Mailer#on +1"]
    assert rows(shop.trace("Service#place", top=4).tree) == near
    assert rows(shop.trace("Service#place", depth=1).tree) == near
    assert {c.caller for c in shop.trace("Service#place", depth=1).calls} == {
        "Service#place(Order)"
    }


def test_a_long_chain_and_a_wide_method_keep_to_a_screenful(write_tree, run):
    chain = " ".join(f"void m{n}() {{ m{n + 1}(); }}" for n in range(3000))
    calls = " ".join(f"m{n}();" for n in range(200))
    folder = write_tree(
        {"A.java": f"class A {{ {chain} void m3000() {{}} void wide() {{ {calls} }} }}"}
    )
    for option, end in (
        ("--from", "A#m0"),
        ("--from", "A#wide"),
        ("--to", "A#m3000"),
        ("--from", "A"),
    ):
        assert len(run("trace", folder, option, end).stdout.splitlines()) < 40
    assert "m100 " in run("trace", folder, "--from", "A#m0", "--depth", 5000).stdout
    assert len(fcamine.load(folder).trace("A#m0", "A#m3000").paths[0]) == 3000


def test_callers_and_their_entry_points(shop):
    found = shop.trace(target="Wire#send")
    assert rows(found.tree) == [
        "Wire#send",
        " Disk#write",
        "  Base#save",
        "   Service#place",
        "    Orders#place",
        " Remote#write",
        "  Base#save",
        "   Backup#run",
        "   Service#place",
    ]
    [entry] = found.entry_points
    assert (entry.method, entry.hops, entry.routes[0].path) == ("Orders#place(Order)", 4, "/orders")


def test_tests_are_listed_apart_and_their_stand_ins_lead_nowhere(folder):
    project = fcamine.load(folder, tests=True)
    found = project.trace(target="Disk#sync")
    assert [(test.method, test.hops) for test in found.tests] == [("StoreTest#saves()", 4)]
    assert not any("StoreTest" in row for row in rows(found.tree))
    assert all("Fake" not in hops(path) for path in project.trace("Orders", "Mailer#send").paths)


def test_an_event_has_publishers_and_listeners(shop):
    found = shop.trace("Placed")
    assert rows(found.publishers) == ["Service#place"]
    assert rows(found.listeners) == ["Mailer#on"]
    assert [(short(c.callee), c.event) for c in found.calls] == [
        ("Mailer#on", "Placed"),
        ("Mailer#send", None),
    ]
    assert hops(shop.trace("Placed", "Mailer#send").paths[0]) == "Mailer#send"


@pytest.mark.parametrize(
    ("end", "methods"),
    [
        ("Service#find", ["Service#find(int)", "Service#find(java.lang.String,int[])"]),
        ("Service#find(String, int...)", ["Service#find(java.lang.String,int[])"]),
        (
            "Service#find(java.lang.String name, int[] ids)",
            ["Service#find(java.lang.String,int[])"],
        ),
        ("Disk#load", ["Base#load(int)"]),
        ("Store#load", ["Store#load(int)", "Base#load(int)"]),
        ("Wire#new", ["Wire#<init>()"]),
        ("Wire#<init>()", ["Wire#<init>()"]),
        ("/orders", ["Orders#place(Order)"]),
        ("get /orders/{key}", ["Orders#show(int)"]),
        ("GET /orders/7?full=1", ["Orders#show(int)"]),
        ("/orders/open/", ["Orders#open()"]),
    ],
)
def test_how_an_end_is_written(shop, end, methods):
    assert sorted(shop.trace(end).sources) == sorted(methods)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--from", "Service#plaice"], "no method 'plaice'; the nearest are:\n  place"),
        (["--to", "Service#find(long)"], "it has:\n  find(int)"),
        (["--to", "Service#"], "is no method"),
        (["--to", "Servise"], "no class is named"),
        (["--from", "DELETE /orders"], "the nearest are:\n  POST /orders"),
        (["--depth", "2"], "--depth is for a tree, so give either --from or --to"),
    ],
)
def test_a_wrong_question_is_refused(run, folder, words, message):
    assert message in run("trace", folder, *words, status=2).stderr


UNSEEN = {
    "A.java": """
import org.lib.*;
class Job implements Runnable { public void run() {} }
class Plugged extends org.lib.Plugin { @Override void start() {} }
class Timed { @org.lib.Every void tick() {} @Deprecated void dead() {} }
class FarAway { void reach(int n) {} }
class Mapped { void query() {} }
interface Step { void take(); }
class A {
    public static void main(String[] words) { org.lib.Box.get().reach(1); }
    void walk(Step step) { step.take(); }
    Step make(FarAway far) { return () -> new Mapped(); }
}""",
    "Use.scala": "object Use {\n  new FarAway().reach(2)\n}",
}


@pytest.mark.parametrize(
    ("ends", "said"),
    [
        (["--to", "Job#run"], "Job#run overrides a method of Runnable"),
        (["--to", "Plugged#start"], "Plugged#start overrides a method of Plugin"),
        (["--to", "Timed#tick"], "A framework may call Timed#tick, for its @Every"),
        (["--to", "Timed#dead"], "No library, framework, unresolved call or other file"),
        (["--to", "FarAway#reach"], "1 unresolved call of that name may mean FarAway#reach"),
        (["--to", "FarAway#reach"], "FarAway is named in Use.scala"),
        (["--to", "A#main"], "A#main is an entry point: main"),
        (["--from", "Step#take"], "Lambdas or anonymous classes in A implement Step#take"),
        (["--from", "A#walk", "--to", "Mapped#new"], "in A implement Step#take"),
        (["--from", "Mapped#new", "--to", "A#make"], "A path leads the other way"),
    ],
)
def test_an_empty_answer_says_why(run, write_tree, ends, said):
    assert said in run("trace", write_tree(UNSEEN), *ends).stdout


def test_the_text_names_the_implementations_and_each_place(run, folder):
    text = run("trace", folder, "--from", "POST /orders", "--to", "Wire#send").stdout
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "→ Base#save via Store src/main/java/Service.java:8" in lines
    assert "→ Base#write in Disk, Remote src/main/java/Store.java:4" in lines
    narrow = run(
        "trace", folder, "--from", "POST /orders", "--to", "Wire#send", COLUMNS="50"
    ).stdout
    assert " Service.java:8" in narrow


def test_json_without_an_end_has_all_calls(run, folder):
    found = json.loads(run("trace", folder, "--format", "json").stdout)
    assert found["paths"] == []
    call = {"caller": "Disk#write()", "callee": "Disk#sync()", "via": None}
    assert call | {"file": "src/main/java/Store.java", "line": 8} in found["calls"]


def test_older_facts_trace_what_they_can(run):
    found = fcamine.load(STORED / "facts-1.json").trace(target="BuildListener#taskFailed")
    assert [short(call.caller) for call in found.calls] == ["kiln.core.Session#fail"]
    assert "calls of constructors" in found.lacking
    assert "too old to hold routes" in run("trace", STORED / "facts-2.json").stdout
    assert "needs source" in run("trace", STORED / "facts-2.json", "--from", "/a", status=1).stderr
    assert "needs source" in run("trace", STORED / "facts.tsv", status=1).stderr


def test_a_query_follows_dispatch_with_triggers_and_not_with_invokes(shop):
    def callers(verb):
        query = f'M {verb}+ N, Disk declares N, N is named "sync", Orders declares M'
        return [row[0] for row in shop.find(query).rows]

    assert (callers("triggers"), callers("invokes")) == (["Orders#place(Order)"], [])


def test_the_tree_is_the_same_without_the_list_of_calls(shop):
    whole, brief = (shop.trace(target="Wire#send", list_calls=each) for each in (True, False))
    assert whole.calls
    assert brief == replace(whole, calls=())


def test_too_many_calls_to_list_are_refused_but_their_tree_is_shown(run, folder):
    tight = "--no-cache", "--max-memory", "0.000002"
    refused = run("trace", folder, "--to", "Wire#send", "--format", "json", *tight, status=1)
    assert "calls to list; raise --max-memory" in refused.stderr
    assert "calls to list" in run("trace", folder, *tight, status=1).stderr
    assert "Callers of Wire#send" in run("trace", folder, "--to", "Wire#send", *tight).stdout
