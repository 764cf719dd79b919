"""The call graph: dispatch, constructors, initialisers and events."""

import pytest

import fcamine


@pytest.fixture
def callees(write_tree):
    """For some source, a function from `Class#method` to all that it may run, in source order."""

    def build(source, hide=()):
        project = fcamine.load(write_tree({"A.java": source}), hide=hide)
        assert not project.facts.coverage.partial
        graph = project.model.calls
        edges = [
            (site.caller, site.line, callee)
            for method in graph.methods
            for site in graph.sites[method]
            for callee in site.targets.methods
        ]
        backwards = {
            (site.caller, site.line, method)
            for method in graph.methods
            for site in graph.callers[method] + graph.callers_through_jdk[method]
        }
        assert set(edges) == backwards

        def name(method):
            is_overloaded = len(graph.overloads[method.owner][method.name]) > 1
            return f"{method.owner}#{method.signature if is_overloaded else method.name}"

        return lambda caller: " ".join(name(c) for m, _, c in edges if name(m) == caller)

    return build


SHAPES = """
interface Shape { void draw(); }
abstract class Round implements Shape { public void draw() {} void twice() { draw(); } }
class Circle extends Round { public void draw() { super.draw(); } }
class Oval extends Round {}
class Square implements Shape { public void draw() {} }
class Sketch { public void draw() {} }
class Doodle extends Sketch implements Shape {}
"""


@pytest.mark.parametrize(
    ("type_", "expected"),
    [
        ("Shape", "Circle#draw Sketch#draw Round#draw Shape#draw Square#draw"),
        ("Round", "Circle#draw Round#draw"),
        ("Oval", "Round#draw"),
    ],
)
def test_a_call_reaches_the_overrides_that_its_receiver_allows(callees, type_, expected):
    assert callees(f"{SHAPES} class A {{ void m({type_} s) {{ s.draw(); }} }}")("A#m") == expected


def test_calls_on_this_and_super(callees):
    of = callees(SHAPES + "class Egg extends Round { void m() { draw(); } }")
    assert of("Round#twice") == "Circle#draw Round#draw"
    assert of("Circle#draw") == of("Egg#m") == "Round#draw"


def test_an_inner_class_calls_the_object_around_it(callees):
    of = callees("""
        class A { void f() {} class In { void m() { f(); } } }
        class B extends A { void f() {} }""")
    assert of("A.In#m") == "A#f B#f"


def test_lambdas_references_and_anonymous_classes_belong_to_their_method(callees):
    of = callees(SHAPES + """
        class A {
            void m(Oval oval, Square square) {
                Runnable first = () -> oval.draw();
                Runnable second = square::draw;
                java.util.function.Supplier<Sketch> third = Sketch::new;
            }
            void n() { new Round() { public void draw() { super.draw(); } void x() { draw(); } }; }
            void o() { new Round() {}.draw(); class Local extends Sketch {} }
        }""")  # fmt: skip
    assert of("A#m") == "Round#draw Square#draw Sketch#<init>"
    assert of("A#n") == "Round#<init> Round#draw"
    assert of("A#o") == "Round#<init> Sketch#<init> Round#draw"


def test_an_override_of_a_generic_method_is_told_from_an_overload(callees):
    of = callees("""
        interface Store<T> { void put(T item); void put(int count); }
        class Names implements Store<String> {
            public void put(String s) {} public void put(int n) {} }
        class A { void m(Store<String> s) { s.put("x"); } }""")
    assert of("A#m") == "Names#put(java.lang.String) Store#put(java.lang.Object)"


def test_a_method_that_is_not_inherited_is_not_overridden(callees):
    of = callees("""
        class A { private void p() {} static void s() {} void m() { p(); s(); } }
        class B extends A { void p() {} static void s() {} }""")
    assert of("A#m") == "A#p A#s"


def test_a_call_on_a_librarys_type_reaches_the_projects_overrides_but_not_on_object(callees):
    of = callees("""
        import org.lib.Plugin;
        class Job extends Thread { public void run() {} public String toString() { return ""; } }
        class Mine implements Plugin { public void start() {} }
        class A { void m(Runnable r, Plugin p, Object o) { r.run(); p.start(); o.toString(); } }""")
    assert of("A#m") == "Job#run Mine#start"


def test_constructors_and_initialisers(callees):
    of = callees("""
        class Base { Base() {} Base(int n) {} }
        class U { static int a() { return 0; } static int b() { return 0; } static void c() {} }
        class A extends Base {
            static int x = U.a();
            int y = U.b();
            static { U.b(); }
            A() { U.c(); }
            A(int n) { this(); }
            A(String s) { super(1); }
            void m() { new A("x"); }
        }
        class B extends A {}
        enum E { ONE, TWO(2); E() {} E(int n) {} }""")
    assert of("A#<clinit>") == "U#a U#b"
    assert of("A#<init>()") == "Base#<init>() U#b U#c"
    assert of("A#<init>(int)") == of("B#<init>") == "A#<init>()"
    assert of("A#<init>(java.lang.String)") == "Base#<init>(int) U#b"
    assert of("A#m") == "A#<init>(java.lang.String)"
    assert of("E#<clinit>") == "E#<init>() E#<init>(int)"


def test_a_record_has_its_constructor_and_accessors(callees):
    of = callees("""
        interface Named { String name(); }
        record R(String name) implements Named {}
        class A { void m(Named n) { new R("x"); n.name(); } }""")
    assert of("A#m") == "R#<init> Named#name R#name"


def test_loops_and_resources_imply_calls(callees):
    of = callees("""
        class It implements java.util.Iterator<String> {
            public boolean hasNext() { return false; } public String next() { return ""; } }
        class Rows implements Iterable<String>, AutoCloseable {
            public It iterator() { return null; } public void close() {} }
        class A { void m(Rows rows) { for (String s : rows) {} } void n(Rows r) { try (r) {} } }""")
    assert of("A#m") == "Rows#iterator It#hasNext It#next"
    assert of("A#n") == "Rows#close"


def test_a_hidden_class_is_not_called(callees):
    source = "class B {} class C {} class A { Object b = new B(), c = new C(); }"
    assert callees(source, hide="B")("A#<init>") == "C#<init>"


SPRING = """
import org.springframework.context.*;
import org.springframework.context.event.EventListener;
class Event extends ApplicationEvent {} class Paid extends Event {} class Sent extends Event {}
@EventListener @interface Hears {}
class L {
    @EventListener void any(Event e) {}
    @EventListener(Paid.class) void paid(Event e) {}
    @EventListener(classes = {Sent.class}) void sent() {}
    @Hears void meta(Paid e) {}
    void none(Paid e) {}
    @com.google.common.eventbus.Subscribe void other(Paid e) {}
}
class M implements ApplicationListener<Sent> { public void onApplicationEvent(Sent e) {} }
"""


def test_an_event_reaches_the_listeners_of_its_type_and_supertypes(callees):
    of = callees(SPRING + """
        class Own { void publishEvent(Object e) {} }
        class A {
            void pay(ApplicationEventPublisher p) { Event e = new Paid(); p.publishEvent(e); }
            void send(ApplicationContext c, Sent sent) { c.publishEvent(sent); }
            void own(Own own, Paid paid) { own.publishEvent(paid); }
        }""")  # fmt: skip
    assert of("A#pay") == "Paid#<init> L#paid L#meta L#any"
    assert of("A#send") == "L#sent M#onApplicationEvent L#any"
    assert of("A#own") == "Own#publishEvent"


def test_an_event_that_is_passed_on_counts_where_it_is_made(callees):
    of = callees(SPRING + """
        class A {
            java.util.List<Event> events;
            void add() { events.add(new Sent()); }
            void flush(ApplicationEventPublisher p) { events.forEach(p::publishEvent); }
        }
        class Bus { static ApplicationContext c; static void emit(Object e) { c.publishEvent(e); } }
        class B { void m() { Bus.emit(new Paid()); } void n() { new Paid(); } }""")  # fmt: skip
    assert of("A#add") == "Sent#<init> L#sent M#onApplicationEvent L#any"
    assert of("A#flush") == "L#any"
    assert of("B#m") == "Paid#<init> Bus#emit L#paid L#meta L#any"
    assert of("B#n") == "Paid#<init>"


@pytest.mark.parametrize(
    ("publisher", "publish", "listener"),
    [
        (
            "jakarta.enterprise.event.Event<E>",
            "fire",
            "void on(int n, @jakarta.enterprise.event.Observes E e)",
        ),
        (
            "com.google.common.eventbus.EventBus",
            "post",
            "@com.google.common.eventbus.Subscribe void on(E e)",
        ),
        (
            "org.greenrobot.eventbus.EventBus",
            "postSticky",
            "@org.greenrobot.eventbus.Subscribe void on(E e)",
        ),
        (
            "io.micronaut.context.BeanContext",
            "publishEvent",
            "@io.micronaut.runtime.event.annotation.EventListener void on(E e)",
        ),
    ],
)
def test_other_frameworks(callees, publisher, publish, listener):
    method = f"void m({publisher} p, E e) {{ p.{publish}(e); }}"
    assert callees(f"class E {{}} class A {{ {method} {listener} {{}} }}")("A#m") == "A#on"


def test_a_changed_constructor_reaches_the_cached_facts_of_its_callers(write_tree):
    files = {"A.java": "class A { void m() { new B(1); } }", "B.java": "class B { B(long n) {} }"}
    fcamine.load(write_tree(files))
    folder = write_tree({"B.java": "class B { B(long n) {} B(int n) {} }"})
    [method] = fcamine.load(folder).facts.members["A"].methods
    assert [call.parameters for call in method.other_calls] == [("int",)]
