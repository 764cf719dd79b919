"""Library types that hold objects.

The cases `holders`, `guava`, `commons` and `reactor` in `benchmarks/oracle/` compare with javac.
"""

import pytest

from fcamine.java.symbols.holders import CONTAINERS, HELPERS, WRAPPERS, holder_table
from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.scopes import open_index
from fcamine.java.symbols.types import MISSING, Generic

STEP = "interface Step { void run(); }"


@pytest.mark.parametrize("wildcard", [False, True])
@pytest.mark.parametrize(
    ("type_", "use", "relation"),
    [
        ("android.util.SparseArray<Step>", "f.valueAt(0).run()", "aggregates"),
        ("com.badlogic.gdx.utils.Array<Step>", "for (var s : f) s.run()", "aggregates"),
        ("it.unimi.dsi.fastutil.ints.Int2ObjectMap<Step>", "f.get(1).run()", "aggregates"),
        (
            "com.github.benmanes.caffeine.cache.Cache<String, Step>",
            'f.get("", key -> null).run()',
            "aggregates",
        ),
        (
            "javafx.collections.ObservableList<Step>",
            "f.stream().forEach(s -> s.run())",
            "aggregates",
        ),
        (
            "org.springframework.util.MultiValueMap<String, Step>",
            'f.get("").get(0).run()',
            "aggregates",
        ),
        ("javafx.beans.property.ObjectProperty<Step>", "f.getValue().run()", "has"),
        ("androidx.lifecycle.LiveData<Step>", "f.observe(this, s -> s.run())", "has"),
        ("jakarta.inject.Provider<Step>", "f.get().run()", "has"),
        ("reactor.core.publisher.Mono<Step>", "f.subscribe(s -> s.run())", "has"),
        ("reactor.core.publisher.Flux<Step>", "f.doOnNext(s -> s.run())", "aggregates"),
        ("io.vavr.collection.List<Step>", "f.tail().head().run()", "aggregates"),
        ("org.agrona.collections.Long2ObjectHashMap<Step>", "f.get(1).run()", "aggregates"),
        (
            "org.eclipse.collections.api.map.primitive.MutableIntObjectMap<Step>",
            "f.forEachValue(s -> s.run())",
            "aggregates",
        ),
        ("dagger.Lazy<Step[]>", "f.get()[0].run()", "aggregates"),
    ],
)
def test_a_holder_holds_and_gives_out(facts_of, type_, use, relation, wildcard):
    qualified, _, arguments = type_.partition("<")
    package, _, name = qualified.rpartition(".")
    facts = facts_of(f"""import {package}.{"*" if wildcard else name}; {STEP}
        class A {{ {name}<{arguments} f; void m() {{ {use}; }} }}""")
    assert {fact.relation for fact in facts.relations} == {relation, "calls", "uses"}
    [call] = [call for call in facts.members["A"].methods[0].calls if call.name == "run"]
    assert (call.receiver, call.field) == ("field" if relation == "has" else "element", "f")


def test_only_the_listed_library_counts(targets):
    source = f"import my.Provider; {STEP} class A {{ Provider<Step> p; {{ p.get().run(); }} }}"
    assert targets(source, "has") == targets(source) == ""


def test_the_project_comes_before_a_holder_under_a_wildcard(targets):
    files = {
        "A.java": "import com.badlogic.gdx.utils.*; import q.*; class A { Array<A> a; }",
        "q/Array.java": "package q; public class Array<T> {}",
    }
    assert (targets(files, "has"), targets(files, "aggregates")) == ("q.Array", "")


def test_every_type_in_the_list_of_holders_resolves():
    index = open_index([], JdkTable.load())
    packages = {name for name in HELPERS if name.endswith(".*")}
    assert all(holder_table().has_package(name.removesuffix(".*")) for name in packages)
    for name in CONTAINERS | WRAPPERS | (HELPERS - packages):
        cls = index.canonical(name, None)
        assert cls is not None, f"{name} is not in the table: run tools/holder_table.py"
        if cls.source == MISSING:
            methods = [m for a in cls.lineage for each in a.overloads for m in a.methods(each)]
            pending = [*cls.supertypes, *(t for m in methods for t in (m.returns, *m.parameters))]
            while pending:
                type_ = pending.pop()
                assert not type_.cls.is_opaque, (name, type_.cls)
                if isinstance(type_, Generic):
                    assert len(type_.arguments) == len(type_.cls.variables), name
                    pending += type_.arguments


def test_overriding_is_known_for_the_methods_of_a_holder(facts_of):
    facts = facts_of(f"""{STEP}
        class A extends com.google.common.collect.AbstractIterator<Step> implements my.Cursor {{
            protected Step computeNext() {{ return null; }}
            @Override public void rewind() {{}}
        }}""")
    assert {method.name: method.overrides for method in facts.members["A"].methods} == {
        "computeNext": ("com.google.common.collect.AbstractIterator",),
        "rewind": ("my.Cursor",),
    }


@pytest.mark.parametrize(
    ("others", "expected"), [("", ("android.util.LruCache",)), ("implements my.Cursor", ())]
)
def test_a_method_that_a_stub_leaves_out_may_be_the_overridden_one(facts_of, others, expected):
    facts = facts_of(f"""class A extends android.util.LruCache<A, A> {others} {{
        @Override public void trimToSize(int size) {{}}
    }}""")
    assert [method.overrides for method in facts.members["A"].methods] == [expected]


@pytest.mark.parametrize(
    ("imported", "use"),
    [
        ("static com.google.common.base.Preconditions.checkNotNull", 'checkNotNull(s, "").run()'),
        ("static com.google.common.base.Preconditions.*", "checkNotNull(s).run()"),
        ("com.google.common.collect.Iterables", "Iterables.getOnlyElement(all).run()"),
        ("com.google.common.collect.*", "for (var each : Lists.reverse(all)) each.run()"),
        ("com.google.common.collect.*", "FluentIterable.from(all).first().get().run()"),
        ("com.google.common.collect.*", "Iterables.any(all, each -> { each.run(); })"),
    ],
)
def test_calls_flow_through_helpers(targets, imported, use):
    method = f"void m(Step s, java.util.List<Step> all) {{ {use}; }}"
    assert targets(f"import {imported}; {STEP} class A {{ {method} }}") == "Step"


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("FluentIterable.from(all).filter(Lib.typeOrTest())", ""),
        ("Iterables.filter(all, Lib.typeOrTest())", ""),
        ("FluentIterable.from(all).append(Lib.arrayOrIterable())", "Step"),
    ],
)
def test_elements_are_known_only_if_the_possible_overloads_agree(targets, call, expected):
    method = f"void m(java.util.List<Step> all) {{ for (var each : {call}) each.run(); }}"
    source = f"import com.google.common.collect.*; {STEP} class A {{ {method} }}"
    assert targets(source) == expected
