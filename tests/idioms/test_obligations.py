"""What an idiom says that its members write, and who calls that."""

from tests.idioms.java import WORK


def test_an_extension_point_says_what_its_usual_base_leaves_to_write(project):
    [idiom] = project(
        "interface Task { void run(); String name(); }",
        """abstract class BaseTask implements Task {
            public void run() { work(); } public String name() { return ""; }
            abstract void work(); }""",
        "class $Task extends BaseTask { void work() {} }",
    ).idioms()
    assert (idiom.family, idiom.methods) == ("p.Task", ("work",))
    assert idiom.summary == "all 8 concrete subtypes of Task extend BaseTask and implement work()"


def test_an_extension_point_names_the_class_that_runs_it(project):
    [idiom] = project(
        "interface Hook { void fire(); }",
        f"class $Hook implements Hook {{ public void fire() {WORK} }}",
        "class Engine { Hook[] hooks; void run() { for (Hook hook : hooks) hook.fire(); } }",
    ).idioms()
    assert idiom.details == ("Engine aggregates Hook and calls its fire()",)


def test_a_library_method_is_counted_whichever_supertypes_a_member_has(project):
    draw = f"@Override void draw() {WORK}"
    [idiom] = project(
        f"class $View extends lib.View {{ {draw} }}",
        f"class OddView extends lib.View implements lib.Listener {{ {draw} }}",
        "class RareView extends lib.Pane implements Own { void draw() { super.draw(); } }",
        "interface Own extends lib.View {}",
    ).idioms()
    assert idiom.summary == "all 10 concrete subtypes of View override draw()"


def test_what_java_asks_of_any_resource_is_no_convention(project):
    [idiom] = project(
        "interface Meter extends AutoCloseable { default void add() {} default void close() {} }",
        f"class $Meter implements Meter {{ public void add() {{}} public void close() {WORK} }}",
    ).idioms()
    assert idiom.summary == "all 8 subtypes of Meter override add()"


def test_members_that_inherit_what_the_others_write_are_not_said_to_lack_it(project):
    work = "{ public void drain() { Transaction t = null; t.begin(); t.commit(); } }"
    [idiom] = project(
        "interface Transaction { void begin(); void commit(); }",
        "interface Sink { void drain(); }",
        f"class $Sink implements Sink {work}",
        f"class NullSink implements Sink {work}",
        f"abstract class RemoteSink implements Sink {work}",
        "class AvroSink extends RemoteSink {}",
        "class ThriftSink extends RemoteSink {}",
    ).idioms()
    assert idiom.summary == (
        "9 of the 11 concrete subtypes of Sink call Transaction,"
        " and the other 2 do so in a superclass"
    )
    assert idiom.details[0] == "all 11 implement or inherit drain()"
