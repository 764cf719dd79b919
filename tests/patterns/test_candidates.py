"""What a candidate says, in which order they come, and what happens at a limit."""

import msgspec
import pytest
from msgspec.structs import replace

import fcamine
from fcamine.errors import InputError, LimitError
from fcamine.model.index import Model
from fcamine.patterns.detect import detect
from fcamine.patterns.find import find
from fcamine.patterns.model import Evidence
from fcamine.runtime.work import Work
from tests.patterns.java import changed, facts_of

CACHES = """package store;
interface Cache { void put(String key); }
class Heap implements Cache { public void put(String key) { System.gc(); } }
class Logged implements Cache { Cache delegate;
    public void put(String key) { delegate.put(key); } }
class Late implements Cache { Cache delegate;
    public void put(String key) { flush(key); }
    private void flush(String key) { delegate.put(key); } }
"""
CROSSED = """format: 1
pattern: Crossed
    roles: A
    match: A uses B, C uses D, E uses F, A != D, B != F, C != E
"""


def decorators(source):
    return detect(Model(facts_of(source)), patterns=["decorator"]).candidates


def test_every_player_has_its_own_evidence():
    (found,) = decorators(CACHES)
    said = [(p.role, p.evidence.text, p.evidence.line) for p in found.players]
    assert said == [
        ("component", "Late wraps a Cache in delegate", 8),
        ("decorator", "Late wraps a Cache in delegate", 8),
        ("decorator", "Logged wraps a Cache in delegate", 5),
        ("concreteComponent", "Heap is a concrete Cache", 3),
    ]
    assert [p.name for p in found.players] == [n for names in found.roles.values() for n in names]


def test_a_library_type_has_its_evidence_where_the_project_uses_it():
    source = "class Loud extends FilterReader {\n public int read() { return 0; } }"
    (found,) = decorators(source)
    assert found.players[0].evidence == Evidence("Loud inherits Reader", "Main.java", 1, "Loud")


def test_the_anchor_role_stays_where_it_repeats_another():
    source = "class LineIterator { int at; int next() { return at++; } }"
    (found,) = detect(Model(facts_of(source))).candidates
    assert found.roles[found.anchor] == ("LineIterator",)


def test_a_design_is_named_after_one_of_its_players():
    source = "interface Clock {} enum Wall implements Clock { INSTANCE }"
    assert [(c.pattern, c.name) for c in detect(Model(facts_of(source))).candidates] == [
        ("Singleton", "Wall")
    ]


def test_a_listener_is_registered_at_the_line_of_the_method():
    source = """interface Listener { void rang(); } class Bell { List<Listener> all;
        void add(Listener one) { all.add(one); }
        void remove(Listener one) { all.remove(one); }
        void ring() { for (Listener one : all) one.rang(); } }"""
    (found,) = detect(Model(facts_of(source))).candidates
    assert [(item.text, item.line) for item in found.evidence[:2]] == [
        ("Bell.add() registers a Listener in all", 2),
        ("Bell.ring() invokes Listener.rang()", 4),
    ]


def test_an_id_stays_while_players_come_and_go():
    (both,), (one,) = decorators(CACHES), decorators(CACHES[: CACHES.index("class Late")])
    assert (one.id, one.name) == (both.id, "store.Cache")
    assert decorators(changed(CACHES, "Cache", "Store"))[0].id != both.id


def test_wrappers_of_a_library_type_are_separate_designs():
    wrapper = """class %s extends InputStream { InputStream in;
        public int read() throws IOException { return in.read(); } }"""
    assert {found.name for found in decorators(wrapper % "A" + wrapper % "B")} == {"A", "B"}


def test_generated_code_comes_last_and_the_most_used_first():
    one = "class {0} {{ static final {0} INSTANCE = new {0}(); private {0}() {{}} }}"
    source = "@javax.annotation.Generated " + " ".join(map(one.format, ["Made", "Rare", "Used"]))
    source += "class A { Used used; Made made; } class B { Made made; }"
    found = detect(Model(facts_of(source))).candidates
    assert [(c.name, c.generated) for c in found] == [
        ("Used", False),
        ("Rare", False),
        ("Made", True),
    ]


def test_a_source_root_may_have_a_hash_in_its_name(tmp_path):
    for root in ("Lab #1", "Lab #2"):
        (tmp_path / root / "store").mkdir(parents=True)
        (tmp_path / root / "store" / "Cache.java").write_text(CACHES)
    project = fcamine.load(tmp_path, cache=False)
    found = project.patterns(names="decorator")
    assert sorted(c.name for c in found) == ["store.Cache@Lab #1", "store.Cache@Lab #2"]
    assert {player.evidence.file[:6] for player in found[0].players} == {found[0].name[-6:]}
    assert ("store.Late@Lab #1", "delegate") in project.find("_ delegates to f").members.values()


def services(count):
    """Many that share three parts, each with one client."""
    parts = "".join(f"class P{n} {{ P{(n + 1) % 3} p; void go() {{ p.go(); }} }}" for n in range(3))
    service = "class S# { P0 a; P1 b; P2 c; void run() { a.go(); b.go(); c.go(); } }"
    client = "class C# { S# s; void handle() { s.run(); } }"
    return facts_of(parts + "".join((service + client).replace("#", str(n)) for n in range(count)))


def test_no_built_in_pattern_pairs_up_the_users_of_a_class():
    room_for_5000_rows = Work(max_gigabytes=0.0025)
    assert detect(Model(services(300)), min_confidence=0, work=room_for_5000_rows).refused == ()


def test_no_built_in_pattern_pairs_up_the_makers_and_keepers_of_a_class():
    state = "class State { int n; }"
    saver = """class Saver { int n;
        State save() { State s = new State(); s.n = n; return s; }
        void restore(State s) { n = s.n; } }"""
    keeper = "class K# { State s; K#() { s = new State(); } public void go() { s.toString(); } }"
    client = "class C# { void run(K# k) { k.go(); } }"
    users = "".join((keeper + client).replace("#", str(n)) for n in range(300))
    found = detect(
        Model(facts_of(state + saver + users)), min_confidence=0, work=Work(max_gigabytes=0.0025)
    )
    assert found.refused == ()
    assert "Memento" in [candidate.pattern for candidate in found.candidates]


def test_patterns_that_a_limit_cuts_short_are_sought_once_and_again_with_higher_limits():
    steps = []
    project = fcamine.Project(services(30))
    tight = project.using(Work(max_gigabytes=0.00002, progress=lambda *step: steps.append(step)))
    first = tight.detect_patterns()
    assert first.refused
    steps.clear()
    assert (tight.detect_patterns(), steps) == (first, [])
    assert project.detect_patterns().refused == ()


def test_a_refused_pattern_does_not_take_the_others_with_it(tmp_path):
    (path := tmp_path / "own.patterns").write_text(CROSSED)
    project = fcamine.Project(facts_of(CACHES + "class A { Heap h; Late l; Logged m; }"))
    project = project.using(Work(max_gigabytes=0.00002))
    found = project.detect_patterns(names=["crossed", "decorator"], catalogues=[path])
    assert (found.refused, [c.pattern for c in found.candidates]) == (("Crossed",), ["Decorator"])
    with pytest.warns(RuntimeWarning, match="Crossed"):
        assert project.patterns(names=["crossed", "decorator"], catalogues=[path])
    with pytest.raises(LimitError, match=r"own\.patterns:4"):
        project.patterns(names="crossed", catalogues=[path])


def test_a_refusal_does_not_show_the_built_in_catalogue():
    with pytest.raises(LimitError) as caught:
        detect(Model(facts_of(CACHES)), work=Work(max_seconds=1e-9))
    assert str(caught.value) == (
        "the project is too large to find patterns within the limits; "
        "raise max_seconds or max_gigabytes"
    )


def test_results_are_plain_data():
    facts = facts_of(CACHES)
    assert (
        msgspec.to_builtins(detect(Model(facts)))["candidates"][0]["players"][0]["role"]
        == "component"
    )
    assert msgspec.to_builtins(find(Model(facts), "Late keeps f")) == {
        "roles": ("f",),
        "rows": (("store.Late#delegate",),),
        "members": {"store.Late#delegate": ("store.Late", "delegate")},
    }


def test_facts_of_version_1_give_patterns_but_no_annotations(tmp_path):
    old = replace(facts_of(CACHES), version=1)
    assert [found.pattern for found in detect(Model(old)).candidates] == ["Decorator"]
    with pytest.raises(InputError, match="needs source"):
        find(Model(old), "A is annotated with _")
    (path := tmp_path / "own.patterns").write_text(
        "format: 1\ndefine A is marked: A is annotated with _\n"
        "pattern: Marked\nroles: A\nmatch: A is marked"
    )
    with pytest.raises(InputError, match=r"own\.patterns:2: this clause needs source"):
        detect(Model(old), catalogues=[path])
