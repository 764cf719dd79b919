"""What counts as a registry, and which changes break one."""

from functools import partial

import pytest

import fcamine

JOBS = ("Add", "Copy", "Drop", "Find", "List", "Move")
SERVICES = "META-INF/services/h.Handler"


def handler(job, heading=""):
    text = f"package h; {heading} public class {job}Handler implements Handler {{}}"
    return {f"h/{job}Handler.java": text}


def each(line, jobs=JOBS):
    return "".join(line.format(f"{job}Handler") + "\n" for job in jobs)


def java(name, body):
    return {f"h/{name}.java": f"package h; class {name} {{\n{body}}}"}


def services(jobs=JOBS):
    return {SERVICES: each("h.{}", jobs)}


def table(jobs=JOBS, name="Table"):
    return java(name, f"Handler[] all = {{ {each('new {}(),', jobs)} }};")


def dispatch(jobs=JOBS):
    return java(
        "Dispatch", f"void on(Handler h) {{ {each('if (h instanceof {}) return;', jobs)} }}"
    )


def other_dispatch(jobs=JOBS, suffix="scala"):
    return {
        f"h/Dispatch.{suffix}": f"package h\nobject Dispatch {{\n{each('case _: {} =>', jobs)}}}"
    }


in_any_language = pytest.mark.parametrize(
    "dispatch",
    [dispatch, other_dispatch, partial(other_dispatch, suffix="kt")],
    ids=["Java", "Scala", "Kotlin"],
)

FAMILY = {"h/Handler.java": "package h; public interface Handler {}"} | {
    path: text for job in JOBS for path, text in handler(job).items()
}


@pytest.fixture
def broken(write_tree):
    """The classes that a change is blamed for. None removes a file."""

    def compare(before, change, base=FAMILY):
        after = {path: text for path, text in (base | before | change).items() if text is not None}
        versions = fcamine.load_versions(write_tree(base | before, "old"), write_tree(after, "new"))
        found = fcamine.diff(*versions, brief=True)
        assert found.cycles == ()
        return [
            each.member.rpartition(".")[2].removesuffix("Handler") for each in found.conventions
        ]

    return compare


@pytest.mark.parametrize(
    "registry",
    [
        services(),
        table(),
        dispatch(),
        other_dispatch(),
        java("Literals", f"Class<?>[] all = {{ {each('{}.class,')} }};"),
        java("Factory", each("Handler new{0}() {{ return new {0}(); }}")),
    ],
    ids=["service file", "table", "dispatch", "Scala", "class literals", "factory"],
)
def test_a_new_member_must_be_registered(broken, registry):
    assert broken(registry, handler("Undo")) == ["Undo"]


@pytest.mark.parametrize("registry", [services, table, other_dispatch])
@pytest.mark.parametrize("kept", [0, 2, 5])
def test_to_lose_any_part_of_a_registry_fails(broken, registry, kept):
    assert broken(registry(), registry(JOBS[:kept])) == list(JOBS[kept:])


def test_to_delete_a_registry_fails(broken):
    assert broken(services(), {SERVICES: None}) == list(JOBS)


def test_a_registry_may_give_way_to_another_or_to_an_annotation(broken):
    assert broken(services(), {SERVICES: None} | table()) == []
    annotated = {path: text for job in JOBS for path, text in handler(job, "@Bean").items()}
    assert broken(services(), {SERVICES: None} | annotated) == []


@in_any_language
def test_a_dispatch_may_go_while_the_members_are_still_created(broken, dispatch):
    assert broken(table() | dispatch(), dispatch(())) == []


def test_a_deprecated_member_may_leave(broken):
    assert broken(table(), table(JOBS[1:]) | handler("Add", "@Deprecated")) == []


@pytest.mark.parametrize(
    "change",
    [
        handler("Undo", "@Bean"),
        handler("Undo") | {"extra.xml": "<bean class='h.UndoHandler'/>"},
        handler("Undo") | java("User", "Handler own = new UndoHandler();"),
    ],
    ids=["annotation", "second registry", "created by its user"],
)
def test_a_member_may_come_in_by_another_way(broken, change):
    assert broken(services(), change) == []


@in_any_language
def test_a_way_that_all_members_take_as_well_is_no_excuse(broken, dispatch):
    assert broken(table() | dispatch(), handler("Undo") | table([*JOBS, "Undo"])) == ["Undo"]


def test_members_that_come_in_by_another_way_do_not_weaken_a_convention(broken):
    beans = handler("Redo", "@Bean") | handler("Save", "@Bean") | handler("Sort", "@Bean")
    assert broken(services() | beans, handler("Undo")) == ["Undo"]


def test_a_file_that_fires_its_own_subtypes_is_no_registry(broken):
    firing = java("Source", "void fire(Handler h) {}" + each("void on{0}() {{ fire(new {0}()); }}"))
    assert broken(firing, handler("Undo")) == []


def test_a_file_that_throws_its_own_subtypes_is_no_registry(broken):
    base = {"h/Failure.java": "package h; class Failure extends Exception {}"}
    for job in JOBS:
        base[f"h/{job}Handler.java"] = f"package h; class {job}Handler extends Failure {{}}"
    check = java("Check", f"void run(int n) {{ {each('if (n-- == 0) throw new {}();')} }}")
    assert broken(check, {"h/Undo.java": "package h; class Undo extends Failure {}"}, base) == []


def test_only_its_service_file_speaks_for_a_supertype_of_the_jdk(broken):
    def task(job):
        return {f"h/{job}Handler.java": f"package h; class {job}Handler implements Runnable {{}}"}

    base = {path: text for job in JOBS for path, text in task(job).items()}
    assert broken(table(), task("Undo"), base) == []
    service = {"META-INF/services/java.lang.Runnable": each("h.{}")}
    assert broken(service, task("Undo"), base) == ["Undo"]


@in_any_language
def test_code_does_not_speak_for_a_module_of_which_it_names_nothing(broken, dispatch):
    core = {f"core/src/main/java/{path}": text for path, text in (FAMILY | dispatch()).items()}
    poms = dict.fromkeys(("pom.xml", "core/pom.xml", "extra/pom.xml"), "<project/>")
    [(path, text)] = handler("Undo").items()
    assert broken(poms, {f"extra/src/main/java/{path}": text}, core) == []


@pytest.mark.parametrize("damage", ["", "}}} ("], ids=["cut short", "garbled"])
def test_mending_a_syntax_error_fails_no_check(broken, damage):
    user = {"u/User.java": "package u; public class User { h.AddHandler handler; }"}
    start = "package h; public class UndoHandler "
    mended = {"h/UndoHandler.java": start + "implements Handler { u.User user; }"}
    assert broken(table() | user | {"h/UndoHandler.java": start + damage}, mended) == []


def test_a_facts_file_has_lost_no_service_file(write_tree, run, tmp_path):
    source = write_tree(FAMILY | services())
    run("facts", source, "-o", tmp_path / "facts.json")
    run("diff", source, tmp_path / "facts.json", "--fail-on", "conventions")
    grown = write_tree(FAMILY | services() | handler("Undo"), "grown")
    run("diff", tmp_path / "facts.json", grown, "--fail-on", "conventions", status=3)


def test_an_annotation_that_interfaces_bear_too_puts_no_class_to_work(broken):
    marked = {"h/Port.java": "package h; @Checked interface Port {}"}
    assert broken(services() | marked, handler("Undo", "@Checked")) == ["Undo"]


@in_any_language
def test_a_listener_need_not_hear_every_event(broken, dispatch):
    def event(job):
        return {f"h/{job}Handler.java": f"package h; class {job}Handler extends JobEvent {{}}"}

    base = {path: text for job in JOBS for path, text in event(job).items()}
    base["h/JobEvent.java"] = "package h; abstract class JobEvent {}"
    assert broken(dispatch(), event("Undo"), base) == []


@in_any_language
def test_a_dispatch_that_passes_over_registered_members_binds_no_new_one(broken, dispatch):
    user = java("User", each("{0} a{0};", JOBS[4:]))
    change = handler("Undo") | table([*JOBS, "Undo"])
    assert broken(table() | dispatch(JOBS[:4]) | user, change) == []


def test_an_annotation_for_static_analysis_puts_no_class_to_work(broken):
    assert broken(services(), handler("Undo", "@org.jspecify.annotations.NullMarked")) == ["Undo"]


def test_overloads_that_create_a_member_each_are_a_dispatch(broken):
    visits = (f"void visit(q.{job} a) {{ next = new {job}Handler(); }}" for job in JOBS)
    assert broken(java("Visitor", "Handler next;" + "".join(visits)), handler("Undo")) == ["Undo"]


def elsewhere(job):
    return {f"o/{job}.java": f"package o; public class {job} implements h.Handler {{}}"}


OTHERS = {path: text for job in JOBS for path, text in elsewhere(job).items()}


def test_a_registry_may_speak_for_one_folder_of_a_family(broken):
    assert broken(table() | OTHERS, handler("Undo") | elsewhere("Redo")) == ["Undo"]


def test_to_drop_out_of_such_a_registry_fails(broken):
    assert broken(table() | OTHERS, table(JOBS[1:])) == ["Add"]


def test_a_user_of_one_folder_is_no_registry(broken):
    members = FAMILY | OTHERS
    beans = {
        path: text.replace("public class", "@Bean public class") for path, text in members.items()
    }
    assert broken(dispatch() | beans, handler("Undo", "@Bean") | dispatch(JOBS[1:])) == []


def user(name, line, jobs=JOBS):
    return java(name, f"void run() {{ {each(line, jobs)} }}")


USERS = user("Some", "new {}();", JOBS[:3]) | user("Rest", "new {}();", JOBS[3:])


def test_a_table_of_one_folder_counts_though_other_code_uses_its_members(broken):
    holders = java("Some", each("{0} a{0};", JOBS[:3])) | java("Rest", each("{0} a{0};", JOBS[3:]))
    assert broken(table() | holders | OTHERS, handler("Undo")) == ["Undo"]


def test_a_list_of_one_folder_counts_though_other_code_creates_its_members(broken):
    literals = java("Literals", f"Class<?>[] all = {{ {each('{}.class,')} }};")
    assert broken(literals | USERS | OTHERS, handler("Undo")) == ["Undo"]


def test_a_member_may_be_listed_by_an_interface_of_its_own(broken):
    def literals(jobs):
        return java("Literals", f"Class<?>[] all = {{ {each('{}.class,', jobs)} }};")

    change = {
        "h/UndoHandler.java": "package h; interface UndoHandler extends Handler {}",
        "h/UndoImpl.java": "package h; class UndoImpl implements UndoHandler {}",
    }
    assert broken(literals(JOBS), change) == ["UndoImpl"]
    assert broken(literals(JOBS), change | literals([*JOBS, "Undo"])) == []


def test_a_class_that_holds_the_members_of_one_folder_is_no_registry(broken):
    assert broken(java("Holder", each("{0} a{0};")) | USERS | OTHERS, handler("Undo")) == []


def test_a_table_that_reaches_into_other_modules_speaks_for_its_own(broken):
    def under(module, files):
        return {f"{module}/src/main/java/{path}": text for path, text in files.items()}

    base = under("core", FAMILY | table([*JOBS, "Far", "Near"]))
    base |= under(
        "extra", handler("Far") | handler("Near") | OTHERS | elsewhere("A") | elsewhere("B")
    )
    assert broken({}, under("core", handler("Undo")) | under("extra", elsewhere("Redo")), base) == [
        "Undo"
    ]


@pytest.mark.parametrize(("described", "blamed"), [(JOBS, ["Undo"]), ((), [])])
def test_a_file_of_its_own_is_no_excuse_if_all_members_have_one(broken, described, blamed):
    def schemas(jobs):
        return {f"s/{job}Handler.json": f'{{"class": "h.{job}Handler"}}' for job in jobs}

    assert broken(table() | schemas(described), handler("Undo") | schemas(["Undo"])) == blamed


def test_new_members_are_no_precedent_for_each_other(broken):
    change = handler("Undo") | user("Editor", "new {}();", ["Undo"])
    change |= handler("Redo") | user("Player", "new {}();", ["Redo"])
    assert broken(dispatch() | USERS, change) == ["Redo", "Undo"]


def plain(name, heading=""):
    return {f"h/{name}.java": f"package h; {heading} public class {name} implements Handler {{}}"}


PLAIN = {path: text for job in (*JOBS, "Save") for path, text in plain(job).items()}


def test_a_registry_may_speak_for_the_members_whose_names_end_alike(broken, write_tree, run):
    assert broken(table() | PLAIN, handler("Undo") | plain("Redo")) == ["Undo"]
    old = FAMILY | table() | PLAIN
    text = run("diff", write_tree(old, "a"), write_tree(old | handler("Undo"), "b")).stdout
    assert "it names 6 of the 7 members of Handler that match *Handler" in text


def test_a_registry_may_speak_for_the_members_with_an_annotation(broken):
    marked = {path: text for job in JOBS for path, text in handler(job, "@Job").items()}
    tasks = {f"h/{job}Task.java": f"package h; @Job class {job}Task {{}}" for job in JOBS}
    assert broken(table() | PLAIN | marked | tasks, plain("Undo", "@Job")) == ["Undo"]


def test_creation_is_no_excuse_in_a_subfamily_that_is_all_created_and_registered(broken):
    created = java("Plain", "".join(f"Object a{job} = new {job}();" for job in JOBS[:3]))
    before = {"handlers.properties": each("h.{}")} | USERS | created
    before |= {path: text for job in JOBS[:3] for path, text in plain(job).items()}
    change = handler("Undo") | plain("Redo")
    change |= java("New", "Object a = new UndoHandler(), b = new Redo();")
    assert broken(before, change) == ["Undo"]


@pytest.mark.parametrize(
    ("folder", "blamed"), [("META-INF/native-image/h", []), ("conf", ["Undo"])]
)
def test_a_list_for_the_native_image_is_no_registry(broken, folder, blamed):
    listed = {f"{folder}/reflect-config.json": each('{{"name": "h.{}"}},')}
    assert broken(listed, handler("Undo")) == blamed


@pytest.mark.parametrize("file", ["messages.properties", "messages_pt_BR.properties"])
def test_a_bundle_of_messages_is_no_registry(broken, file):
    assert broken({file: each("h.{}=A text")}, handler("Undo")) == []


def test_the_count_of_such_a_registry_names_its_folder(write_tree, run):
    old = FAMILY | table() | OTHERS
    new = write_tree(old | handler("Undo"), "new")
    text = run("diff", write_tree(old, "old"), new).stdout
    assert "it names 6 of the 7 members of Handler under h/" in text


def test_a_copy_of_a_registered_class_is_registered(broken):
    def under(root, files):
        return {f"src/main/{root}/{path}": text for path, text in files.items()}

    change = under("java", handler("Undo") | table([*JOBS, "Undo"]))
    base = under("java", FAMILY | table())
    assert broken({}, change | under("java21", handler("Undo")), base) == []


@pytest.mark.parametrize(("method", "blamed"), [("@GetMapping", []), ("", ["Undo"])])
def test_a_controller_may_map_its_methods_alone(broken, method, blamed):
    def controller(job, heading, body=""):
        text = "package h;"
        names = "RestController", "RequestMapping", "GetMapping"
        text += "".join(f"import org.springframework.web.bind.annotation.{n};" for n in names)
        return {f"h/{job}.java": f"{text} @RestController {heading} class {job} {{ {body} }}"}

    base = {p: text for job in JOBS for p, text in controller(job, "@RequestMapping").items()}
    assert broken({}, controller("Undo", "", f"{method} void get() {{}}"), base) == blamed
