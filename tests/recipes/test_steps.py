"""What to copy, to write and to add beside it."""

import re

STEMS = ("Join", "Leave", "ListGroups", "Vote")


def requests():
    fields = " ".join(f"{stem}Reply of{stem};" for stem in STEMS)
    files = {
        "p/Request.java": "package p; abstract class Request { abstract void send(int a);"
        " abstract void send(long b); interface Maker {} }",
        "p/Reply.java": "package p; class Reply {}",
        "p/Key.java": "package p; enum Key { JOIN, LEAVE, LIST_GROUPS, VOTE }",
        "p/Replies.java": f"package p; class Replies {{ {fields} }}",
    }
    for stem in STEMS:
        files[f"p/{stem}Request.java"] = f"""package p;
            class {stem}Request extends Request implements Runnable {{
              void send(int a) {{}}
              void send(long b) {{}}
              @lib.Timed public void run() {{}}
              static void parse(String text) {{}}
              private void helper() {{}}
              void only{stem}() {{}}
              static class Builder implements Maker {{}}
            }}"""
        files[f"p/{stem}Reply.java"] = f"package p; class {stem}Reply extends Reply {{}}"
        files[f"messages/{stem}Request.json"] = "{}"
        files[f"src/test/java/p/{stem}RequestTest.java"] = "package p;"
    return files


def test_what_members_write(load):
    recipe = load(requests()).recipe("Request")
    assert [(m.name, m.overrides, m.overloads, m.annotations, m.line) for m in recipe.methods] == [
        ("run", True, 1, ("lib.Timed",), 5),
        ("send", True, 2, (), 3),
        ("parse", False, 1, (), 6),
    ]
    assert [habit.name for habit in recipe.supertypes] == ["java.lang.Runnable"]
    assert [(h.name, h.supertype, h.line) for h in recipe.nested] == [
        ("Builder", "p.Request.Maker", 9)
    ]
    assert (recipe.naming.name, recipe.package.name) == ("*Request", "p")


def test_companions_by_stem(load):
    found = {c.label: c for c in load(requests()).recipe("Request").companions}
    assert {label: (c.kind, c.members) for label, c in found.items()} == {
        "*Reply": ("class", 4),
        "*Request.json": ("file", 4),
        "*RequestTest.java": ("test", 4),
        "Key.*": ("constant", 4),
    }
    assert (found["*Reply"].supertype, found["*Reply"].site.type) == ("p.Reply", "p.Replies")


def test_a_companion_that_members_hold(load):
    files = {"Job.java": "interface Job { void run(); }"}
    for job, service in zip("ABCDEF", ("Mail", "Mail", "Pay", "Pay", "Ship", "Tax"), strict=True):
        files[f"{job}Job.java"] = (
            f"class {job}Job implements Job {{ {service}Service s; void run() {{ s.go(); }} }}"
        )
        files[f"{service}Service.java"] = f"class {service}Service {{ void go() {{}} }}"
    (found,) = load(files).recipe("Job").companions
    assert (found.label, found.kind, found.members) == ("*Service", "shared", 6)


def test_a_companion_has_a_supertype_and_registries_of_any_kind(write_tree, run):
    files = requests()
    files["p/Late.java"] = "package p; class Late extends Reply {}"
    for stem in STEMS[1:]:
        files[f"p/{stem}Reply.java"] = f"package p; @lib.Wire class {stem}Reply extends Late {{}}"
    names = "".join(f"p.{stem}Reply\n" for stem in STEMS)
    files |= {"META-INF/services/p.Reply": names, "META-INF/native-image/reflect.json": names}
    text = run("recipe", write_tree(files), "--class", "Request", COLUMNS="300").stdout
    in_order = (
        "4 of 4  *Reply, subtype of Reply",
        "3 of 4    with @Wire",
        "4 of 4    named in the service file p.Reply",
        "4 of 4    named in Replies",
        "For a native image",
        "reflect.json",
        "--class Reply",
    )
    places = [text.index(words) for words in in_order]
    assert places == sorted(places)


def test_a_namesake_without_the_suffix_is_shown_by_an_example(write_tree, run):
    source = "interface Maker {}" + "".join(
        f"class {stem} {{}} class {stem}Maker implements Maker {{}}" for stem in STEMS
    )
    text = run("recipe", write_tree({"All.java": source}), "--class", "Maker").stdout
    assert re.search(r"a class like (\w+) for \1Maker", text)


def test_the_example_is_small_current_and_conforming(load, family):
    files = family(registered=("Find", "List", "Move", "Open", "Save"))
    for stem, old, new in (
        ("Find", "public class", "@Deprecated public class"),
        ("List", "run() {}", "run() { int a; int b; int c; int d; }"),
        ("Open", "run() {}", "run() { int a; }"),
        ("Save", "run() {}", "run() { int a; int b; }"),
    ):
        files[f"app/tools/{stem}Tool.java"] = files[f"app/tools/{stem}Tool.java"].replace(old, new)
    assert load(files).recipe("Tool").example in ("app.tools.MoveTool", "app.tools.OpenTool")


def test_a_package_rule_may_be_a_last_part(load):
    files = {
        f"{p}/web/{p}Page.java": f"package {p}.web; class {p.upper()}Page extends lib.Page {{}}"
        for p in "abc"
    }
    assert load(files).recipe("Page").package.name == "*.web"


def test_the_bearers_of_an_annotation_are_told_what_to_extend(load):
    source = "@interface Page {} interface View {} abstract class Base implements View {}"
    for name in "ABC":
        source += f"class Kind{name} extends Base {{}} @Page class {name} extends Kind{name} {{}}"
    recipe = load({"All.java": source}).recipe("@Page")
    assert [(habit.name, habit.members) for habit in recipe.supertypes] == [("Base", 3)]


def test_copied_code_is_no_example(load):
    files = {"p/Tool.java": "package p; public interface Tool {}"}
    for folder, name in (("third_party/a", "A"), ("third_party/a", "B"), ("z", "C")):
        package = folder.rpartition("/")[2]
        files[f"{folder}/{name}.java"] = f"package {package}; class {name} implements p.Tool {{}}"
    assert load(files).recipe("Tool").example == "z.C"


def test_a_mock_is_no_example(load):
    source = "interface Tool {} class MockTool implements Tool {}"
    source += "".join(f"class {name}Tool implements Tool {{ int size; }}" for name in "AB")
    assert load({"All.java": source}).recipe("Tool").example == "ATool"


def test_a_package_above_counts_all_below_it_unless_the_whole_project_is(load):
    def classes(heading, *packages):
        return {f"{p}/C.java": f"package {p}; class C {heading} {{}}" for p in packages}

    pages = classes("extends lib.Page", "app.web.a", "app.web.b", "app.web.c", "app.web.d.e")
    pages |= classes("", "app.x")
    rule = load(pages).recipe("Page").package
    assert (rule.name, rule.members) == ("app.web.*", 4)
    others = classes("", "app.web", "app.web.x", "app.web.y")
    assert load(pages | others).recipe("Page").package is None
