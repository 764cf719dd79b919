"""The members, annotations and routes that a change brings or takes."""

import json

import pytest

import fcamine

WEB = "import org.springframework.web.bind.annotation.*;"


def store(body, heading="public"):
    return {"a/Store.java": f"package a;\n{heading} class Store {{\n{body}\n}}"}


def controller(body, path="/orders", name="Orders"):
    text = f'package a; {WEB} @RestController @RequestMapping("{path}") class {name} {{\n{body} }}'
    return {f"a/{name}.java": text}


@pytest.fixture
def folders(write_tree):
    return lambda old, new: (write_tree(old, "old"), write_tree(new, "new"))


@pytest.fixture
def compare(folders):
    return lambda old, new: fcamine.diff(*fcamine.load_versions(*folders(old, new)), brief=True)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("public void purge() {}", "", "- Store#purge()"),
        ("", "protected int size;", "+ Store#size"),
        ("public void purge() {}", "void purge() {}", "- Store#purge()"),
        (
            "public void put(int n) {}",
            "public void put(String s, int n) {}",
            "~ Store#put(String, int) was public void put(int) and is public void put(String, int)",
        ),
        (
            "public int size;",
            "public static long size;",
            "~ Store#size was public int size and is public static long size",
        ),
        ("public void save() {}", "@Safe public void save() {}", "~ Store#save() has gained @Safe"),
        ("@Bean void make() {}", "void make() {}", "~ Store#make() has lost @Bean"),
        (
            "@Link private Store next;",
            "@Link(lazy = true) private Store next;",
            "~ Store#next has other arguments in @Link",
        ),
    ],
)
def test_a_changed_member_is_one_line(run, folders, old, new, line):
    text = run("diff", *folders(store(old), store(new))).stdout
    assert text.splitlines()[3:] == [f"  {line}  a/Store.java:3"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("private void tidy() {}", ""),
        ("private void tidy() {}", "@Safe private int tidy() { return 1; }"),
        ("", "@Column private int size; void help() {}"),
        ("public void save() {}", '\n@SuppressWarnings("all") public synchronized void save() {}'),
        ("@Link(a = 1, b = 2) int size;", "@Link(b=2,\na=1) int size;"),
        ("@jakarta.persistence.Id int id;", "@Id int id;"),
        ("private class In { public void a() {} }", "private class In { public void b() {} }"),
    ],
)
def test_what_no_other_class_can_see_is_silent(compare, old, new):
    assert compare(store(old), store(new)).members == ()


def test_the_heading_of_a_type_and_the_constants_of_an_enum(compare):
    old = store("enum Kind { A, B }")
    new = store("enum Kind { A, C }", "@Entity public final")
    removed, changed, added = compare(old, new).members
    assert (removed.name, added.name) == ("a.Store.Kind#B", "a.Store.Kind#C")
    assert (changed.name, changed.old, changed.new) == ("a.Store", "public", "public final")
    assert changed.annotations_added == ("Entity",)


def test_a_signature_follows_a_type_that_has_moved(compare):
    def version(package):
        key = {f"{package}/Key.java": f"package {package}; public class Key {{ int a, b; }}"}
        return key | store(f"public {package}.Key find({package}.Key[] keys) {{ return null; }}")

    changes = compare(version("b"), version("c"))
    assert (len(changes.types.moved), changes.members) == (1, ())


def test_routes_come_go_and_change_hands(run, folders):
    old = '@GetMapping void all() {}\n@DeleteMapping("{id}") void drop() {}'
    new = "@GetMapping void list() {}\n@PostMapping void add() {}"
    versions = folders(controller(old), controller(new))
    assert run("diff", *versions).stdout.splitlines()[2:] == [
        "Routes  1 removed, 1 changed, 1 added",
        "  - DELETE /orders/{id} was served by Orders#drop()  a/Orders.java:3",
        "  ~ GET /orders is now served by Orders#list()  a/Orders.java:2",
        "  + POST /orders is served by Orders#add()  a/Orders.java:3",
    ]
    assert len(json.loads(run("diff", *versions, "--format", "json").stdout)["routes"]) == 3


def test_a_route_changes_with_a_constant_elsewhere_or_a_new_controller(compare):
    def version(path):
        paths = {"a/Paths.java": f'package a; interface Paths {{ String ALL = "{path}"; }}'}
        return paths | controller("@GetMapping(Paths.ALL) void all() {}")

    new = version("/every") | controller("@PutMapping void put() {}", "/stock", "Stock")
    assert [(route.change, route.path) for route in compare(version("/all"), new).routes] == [
        ("removed", "/orders/all"),
        ("added", "/orders/every"),
        ("added", "/stock"),
    ]


def test_a_facts_file_of_version_2_is_compared_as_far_as_it_can_tell(run, folders, tmp_path):
    kept = "@Link(lazy = true) Store next;"
    old, new = folders(store(kept + "public void a() {}"), store(kept + "@Safe public void a() {}"))
    path = tmp_path / "old.json"
    run("facts", old, "-o", path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 2}))
    text = run("diff", path, new, "--fail-on", "conventions").stdout
    assert "Members  1 changed\n  ~ Store#a() has gained @Safe" in text
    assert "need the source of both versions: routes, arguments of annotations." in text
