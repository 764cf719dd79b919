"""The member-level facts, as `fcamine/facts/members.py` describes them."""

import pytest

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Call, Field, Write

PRELUDE = """import java.util.*;
interface L { void on(); void on(Object source); L next(); }
class Base { L inherited; L getInherited() { return inherited; } void hook() {} }
class Impl { static final Impl ONE = new Impl(); static void util() {} void go() {} }
"""
FIELDS = """L one; List<L> many; L[] array; Map<String, L> map; Vector raw; Optional<L> maybe;
    static A instance;
    L getOne() { return one; }
    Enumeration all() { return raw.elements(); }"""
ON = {"declarer": "L", "parameters": ("java.lang.Object",)}


@pytest.fixture
def method(facts_of):
    """The members of a method with the given body."""

    def run(body):
        source = f"{PRELUDE} class A extends Base {{ {FIELDS} Object m(L p) {{ {body} }} }}"
        return facts_of(source).members["A"].methods[-1]

    return run


@pytest.mark.parametrize(
    ("body", "receiver", "field", "in_loop"),
    [
        ("hook();", "this", "", False),
        ("this.hook();", "this", "", False),
        ("super.hook();", "super", "", False),
        ("Impl.util();", "static", "", False),
        ("new Impl().go();", "new", "", False),
        ("Impl.ONE.go();", "other", "", False),
        ("p.on();", "parameter", "", False),
        ("p.next().on();", "other", "", False),
        ("one.on();", "field", "one", False),
        ("this.inherited.on();", "field", "inherited", False),
        ("getOne().on();", "field", "one", False),
        ("getInherited().on();", "field", "inherited", False),
        ("Object o = one; ((L) o).on();", "field", "one", False),
        ("L l; l = one; l.on();", "field", "one", False),
        ("maybe.get().on();", "field", "maybe", False),
        ("maybe.ifPresent(l -> l.on());", "field", "maybe", False),
        ("while (true) one.on();", "field", "one", True),
        ("array[0].on();", "element", "array", False),
        ('map.get("").on();', "element", "map", False),
        ("for (L l : many) l.on();", "element", "many", True),
        ("for (L l : new ArrayList<>(many)) l.on();", "element", "many", True),
        ("for (var e : map.entrySet()) e.getValue().on();", "element", "map", True),
        ("for (var i = many.iterator(); i.hasNext();) i.next().on();", "element", "many", True),
        ("Enumeration e = all(); ((L) e.nextElement()).on();", "element", "raw", False),
        ("Vector v = (Vector) raw.clone(); ((L) v.elementAt(0)).on();", "element", "raw", False),
        ("many.forEach(L::on);", "element", "many", True),
        ("map.values().stream().sorted().forEach(l -> l.on());", "element", "map", True),
    ],
)
def test_receivers(method, body, receiver, field, in_loop):
    last = method(body).calls[-1]
    assert (last.receiver, last.field, last.in_loop) == (receiver, field, in_loop)


@pytest.mark.parametrize(
    ("body", "conditional"),
    [
        ("if (p == null) {} one.on();", False),
        ("if (p.next() == null) {}", False),
        ("Runnable r = () -> { return; }; return one.next();", False),
        ("if (p == null) {} else one.on();", True),
        ("switch (1) { case 1: one.on(); }", True),
        ("return p == null ? one.next() : p;", True),
        ("if (p == null) return null; one.on();", True),
    ],
)
def test_conditional_calls(method, body, conditional):
    assert method(body).calls[-1].conditional is conditional


def test_equal_calls_are_kept_once_at_their_first_line(method):
    calls = method("one.on(this);\n one.on(this); one.on(p); Runnable r = () -> hook();").calls
    assert calls == (
        Call("L", "on", 1, 8, "field", "one", passes_this=True, other_lines=(9,), **ON),
        Call("L", "on", 1, 9, "field", "one", passes_parameter=True, **ON),
        Call("Base", "hook", 0, 9, "this", deferred=True, declarer="Base"),
    )


def test_an_anonymous_class_counts_for_the_method_around_it(method):
    found = method("return new Impl() { L own; void go() { own = p; one.on(this); } };")
    assert found.calls == (Call("L", "on", 1, 8, "field", "one", deferred=True, **ON),)
    assert found.instantiates == found.produces == ("Impl",)
    assert (found.reads, found.writes) == (("one",), ())


@pytest.mark.parametrize(
    ("body", "write"),
    [
        ("one = p;", Write("one", "parameter")),
        ("this.one = Objects.requireNonNull(p);", Write("one", "parameter")),
        ("A.instance = this;", Write("instance", "this")),
        ("A a = new A(); instance = a;", Write("instance", "new", "A")),
        ("raw = new Vector(many);", Write("raw", "new", "java.util.Vector")),
        ("inherited = null;", Write("inherited", "null")),
        ("inherited = getOne();", Write("inherited", "call")),
        ("one = array[0];", Write("one", "other")),
    ],
)
def test_writes(method, body, write):
    found = method(body)
    assert found.writes == (write,)
    assert write.field not in found.reads


@pytest.mark.parametrize(
    ("body", "gives"),
    [
        ("return one;", ("one",)),
        ("return this;", ("this",)),
        ("return Impl.ONE;", ("Impl.ONE",)),
        ("A a = instance; if (a == null) instance = a = new A(); return a;", ("instance",)),
        ("return instance == null ? instance = new A() : instance;", ("instance",)),
        ("return p;", ()),
    ],
)
def test_gives(method, body, gives):
    assert method(body).gives == gives


@pytest.mark.parametrize(
    ("body", "count"),
    [("", 0), ("/* c */ return null;", 0), ("hook(); return p;", 2), ("if (true) { ; ; }", 1)],
)
def test_statements(method, body, count):
    assert method(body).statements == count


def test_declarations(facts_of):
    members = facts_of("""import java.util.*;
        interface I<T> { int N = 1; void put(T item); class Nested {} }
        enum E { ONE, TWO; E() {} }
        record R(E kind, E... more) { R { new Thread(() -> {}); } }
        abstract class A extends AbstractList<E> implements I<E>, lib.Missing {
            @Override public void put(E item) {}
            public int size() { return 0; }
            private <T extends E> T[] make(Unknown u) { return (T[]) new Object(); }
        }""").members
    assert members["I"].fields == (Field("N", "int", "public static final", 2),)
    assert [(m.name, m.modifiers) for m in members["I"].methods] == [
        (INITIALIZER, ""),
        ("put", "public abstract"),
    ]
    assert members["I.Nested"].modifiers == "public static"
    assert (members["E"].constants, members["E"].fields) == (("ONE", "TWO"), ())
    assert [(m.name, m.modifiers) for m in members["E"].methods] == [(CONSTRUCTOR, "private")]
    assert members["R"].fields == (
        Field("kind", "E", "private final", 4, has=("E",)),
        Field("more", "E[]", "private final", 4, aggregates=("E",)),
    )
    assert members["R"].methods[0].parameters == ("E", "E[]")
    assert members["R"].anonymous == ("java.lang.Runnable",)
    assert members["R"].library == ("java.lang.Thread",)
    assert members["A"].supertypes == ("java.util.AbstractList", "I", "lib.Missing")
    put, size, make = members["A"].methods
    assert (put.modifiers, put.overrides) == ("public override", ("I",))
    assert {"java.util.AbstractCollection", "java.util.List"} <= set(size.overrides)
    assert (make.parameters, make.returns) == (("Unknown",), "E[]")
    assert make.produces == ("java.lang.Object",)


def test_a_member_class_reaches_enclosing_fields(facts_of):
    source = "class A { L one; class B implements L { public void on() { A.this.one.on(); } } }"
    (method,) = facts_of(PRELUDE + source).members["A.B"].methods
    assert method.calls == (Call("L", "on", 0, 5, "field", "one", forwards=True, declarer="L"),)


@pytest.mark.parametrize(
    ("call", "declarer", "parameters"),
    [
        ("s.put(1)", "Sink", ("int",)),
        ('s.put("")', "Top", ("java.lang.Object",)),
        ("s.put(1, 2, 3)", "Sink", ("int", "int[]")),
        ("s.put(Library.unknown())", "", ()),
        ('"".indexOf(1)', "java.lang.String", ("int",)),
        ("Library.unknown()", "", ()),
    ],
)
def test_a_call_names_its_overload(facts_of, call, declarer, parameters):
    facts = facts_of(f"""class Top<T> {{ void put(T t) {{}} }}
        class Sink extends Top<String> {{ void put(int i) {{}} void put(int i, int... r) {{}} }}
        class A {{ void m(Sink s) {{ {call}; }} }}""")
    last = facts.members["A"].methods[0].calls[-1]
    assert (last.declarer, last.parameters) == (declarer, parameters)


def test_library_elements(facts_of):
    facts = facts_of("""import java.util.*; import x.Listener; class B {}
        class A<T> { Map<String, List<Listener>> a; Runnable[] b;
            List<B> c; List<T> d; int[] e; }""")
    assert [field.elements for field in facts.members["A"].fields] == [
        ("java.lang.String", "x.Listener"),
        ("java.lang.Runnable",),
        *[()] * 3,
    ]


def test_relations_that_come_only_from_static_fields(facts_of):
    facts = facts_of("""class Log { void say() {} } class Both { void go() {} }
        class Item { void go() {} } enum Color { RED; void mix() {} }
        class A { static Log log; static Both shared; Both own; static Item[] items;
            void m() { log.say(); shared.go(); own.go(); items[0].go(); Color.RED.mix(); } }""")
    assert {(fact.relation, fact.target) for fact in facts.relations if fact.static} == {
        *[(relation, "Log") for relation in ("has", "calls", "uses")],
        *[(relation, "Item") for relation in ("aggregates", "calls", "uses")],
        ("calls", "Color"),
    }


def test_overriding_of_library_methods(facts_of):
    members = facts_of("""import x.*; import x.Activity;
        class Base extends Activity implements Listener {}
        class A extends Base implements Runnable {
            public void run() {}
            void onCreate(Object state) { super.onCreate(state); }
            void show(String text) { super.show(text.length()); }
            @Override public void either() {} }
        class B extends Activity { @Override void onStop() {} void own() {} }""").members
    assert {m.name: m.overrides for name in "AB" for m in members[name].methods if m.overrides} == {
        "run": ("java.lang.Runnable",),
        "onCreate": ("x.Activity",),
        "onStop": ("x.Activity",),
    }


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("return p;", "parameter"),
        ("/* none */ return null;", "nothing"),
        ("return 0L;", "nothing"),
        ("return true;", "literal"),
        ("throw new Error();", "throws"),
        ("return one;", ""),
        ("hook(); return null;", ""),
    ],
)
def test_trivial_answers(method, body, answer):
    assert method(body).answer == answer


@pytest.mark.parametrize("receiver", ["{} this", "@Raw {} this"])
def test_a_receiver_is_no_parameter(facts_of, receiver):
    source = f"""interface I {{ void f({receiver.format("I")}, int n); }}
        class A implements I {{ public void f({receiver.format("A")}, int n) {{}} }}"""
    [method] = (m for m in facts_of(source).members["A"].methods if m.name == "f")
    assert (method.parameters, method.overrides) == (("int",), ("I",))
