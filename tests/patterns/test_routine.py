from fcamine.model.index import Model
from fcamine.patterns.detect import detect
from fcamine.patterns.model import Candidate
from fcamine.rankings.model import Ranked, Ranking
from fcamine.rankings.patterns import central_first
from tests.patterns.java import designs, facts_of


def candidates(source, pattern, **options):
    return detect(Model(facts_of(source)), patterns=[pattern], **options).candidates


def codec(name, state=""):
    instance = f"static final {name} INSTANCE = new {name}(); private {name}() {{}}"
    return f"class {name} implements Codec {{ {instance} {state} }}"


def test_a_family_is_routine_if_most_of_it_is():
    family = "interface Codec {}" + codec("Plain") + codec("Counting", "int count;")
    assert [each.routine for each in candidates(family, "Singleton")] == [False]
    assert [each.routine for each in candidates(family + codec("Raw"), "Singleton")] == [True]


def test_a_catalogue_marks_routine_and_may_still_call_a_role_so(tmp_path):
    (path := tmp_path / "own.patterns").write_text(
        "format: 1\npattern: Holder\nroles: routine\n"
        "match:\n routine has _\nroutine: routine is final"
    )
    source = "class Part {} final class Box { Part part; } class Shelf { Part part; }"
    found = candidates(source, "Holder", catalogues=[path])
    assert [(each.name, each.routine) for each in found] == [("Shelf", False), ("Box", True)]


def test_those_who_make_a_lombok_product_are_not_its_builders():
    source = "@lombok.Builder class Mail {} class Sender { Mail create() { return null; } }"
    assert designs(source, "Builder") == [{"builder": "Mail", "product": "Mail"}]


def test_listeners_are_registered_in_the_field_that_collects_them():
    source = """
    interface DoneListener { void done(); }
    class Future {
        final Queue<DoneListener> listeners = new LinkedList<>();
        final java.util.concurrent.atomic.AtomicReference<Object> result = null;
        void addListener(DoneListener l) { listeners.add(l); if (result.get() != null) fire(); }
        void fire() { for (DoneListener l : listeners) l.done(); } }"""
    (found,) = candidates(source, "Observer")
    assert found.evidence[0].text == "Future.addListener() registers a DoneListener in listeners"


def test_a_design_is_as_central_as_its_own_main_players():
    def design(name, wrapper, routine=False):
        roles = {"component": (name,), "decorator": (wrapper,)}
        return Candidate("Decorator", 0.9, roles, "component", "", routine=routine)

    names = ["Core", "Task", "Retry", *map(str, range(90)), "Unused", "Core.Step", "Core.Twice"]
    ranking = Ranking("key", tuple(Ranked(name, 0) for name in names))
    expected = (
        design("Task", "Retry"),
        design("Core", "Unused"),
        design("Core.Step", "Core.Twice"),
        design("Core", "Task", routine=True),
    )
    assert central_first(reversed(expected), ranking) == expected
