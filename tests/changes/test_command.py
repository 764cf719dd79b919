"""`fcamine diff` on a small repository: each kind of change, and its absence."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from fcamine import LimitError, Project

CODECS = ["Bool", "Byte", "Date", "Long", "Text", "Time", "Uuid"]
ONE_LINE = "No design change in the Java code from HEAD~1 to HEAD.\n"
CORE, WEB = "core/src/main/java", "web/src/main/java"
SERVICES = "core/src/main/resources/META-INF/services/codec.Codec"


def codec(name, annotation="@Shared"):
    text = f"""package codec;
        {annotation} public class {name}Codec implements Codec {{
            {name}Format format;
            public String encode(int value) {{ return format.apply(value); }} }}"""
    helper = f'package codec; class {name}Format {{ String apply(Object o) {{ return ""; }} }}'
    return {f"{CORE}/codec/{name}Codec.java": text, f"{CORE}/codec/{name}Format.java": helper}


def registry(names):
    entries = "\n".join(f"add(new {name}Codec());" for name in names)
    text = f"package codec; class Codecs {{ void add(Codec c) {{}} Codecs() {{\n{entries} }} }}"
    return {f"{CORE}/codec/Codecs.java": text}


def services(names):
    return {SERVICES: "".join(f"codec.{name}Codec\n" for name in names)}


def store(members="", body=""):
    text = f"package store;\npublic class Store {{\n{members}\npublic void save() {{ {body} }} }}"
    return {f"{CORE}/store/Store.java": text}


PROJECT = {
    **{f"{folder}pom.xml": "<project/>" for folder in ("", "core/", "web/")},
    f"{CORE}/codec/Codec.java": "package codec; public interface Codec { String encode(int n); }",
    f"{CORE}/codec/Shared.java": "package codec; @interface Shared {}",
    **{path: text for name in CODECS for path, text in codec(name).items()},
    **registry(CODECS),
    **services(CODECS),
    **store(),
    f"{WEB}/web/Page.java": "package web; public class Page { store.Store store; void show() {} }",
}


@pytest.fixture
def review(repository, run):
    """Commit a change to the project, and return the command's output for it."""
    repository.commit(PROJECT)

    def commit(files, *options, status=0):
        if files is not None:
            repository.commit(files)
        result = run("diff", "HEAD~1", "HEAD", *options, status=status)
        return json.loads(result.stdout) if "json" in options else result.stdout

    return commit


def chapters(text):
    return re.findall(r"^(\w+)  \d", text, re.MULTILINE)


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({}, id="nothing"),
        pytest.param({"README.md": "Read me"}, id="no Java"),
        pytest.param(store(body="int count = 1;"), id="a body"),
        pytest.param(store("\n\n// lines\nint size; private void clear() {}"), id="hidden members"),
        pytest.param({"core/src/test/java/T.java": "class T { web.Page page; }"}, id="a test"),
    ],
)
def test_no_design_change_is_one_line(review, files):
    assert review(files, "--fail-on", "cycles,conventions") == ONE_LINE
    assert len(review(None, "--format", "markdown").splitlines()) == 1


def test_a_new_dependency_without_a_cycle(review):
    text = review(store(body="new codec.TextCodec();"), "--fail-on", "cycles")
    assert chapters(text) == ["Dependencies"]
    assert "+ package store → codec\n" in text
    assert f"TextCodec  {CORE}/store/Store.java:4\n" in text
    assert "- package store → codec\n" in review(store())


def test_a_new_cycle_fails_its_check_and_an_old_one_does_not(review):
    text = review(store("web.Page page;"), "--fail-on", "cycles", status=3)
    assert chapters(text)[:3] == ["Cycles", "Dependencies", "Relations"]
    assert "! modules core → web → core\n" in text
    assert "! packages store → web → store\n" in text
    review(None, "--fail-on", "conventions")
    changes = review(None, "--format", "json")
    assert [cycle["members"] for cycle in changes["cycles"]] == [["core", "web"], ["store", "web"]]
    place = {"file": f"{CORE}/store/Store.java", "line": 3}
    relation = {"relation": "has", "source": "store.Store", "target": "web.Page", **place}
    assert changes["relations"] == {"added": [relation], "removed": []}
    assert review(store("web.Page page;", "page.show();"), "--fail-on", "cycles") == ONE_LINE


@pytest.mark.parametrize(
    ("files", "line"),
    [
        (registry(CODECS[1:]), "! BoolCodec is no longer registered in Codecs.java"),
        (services(CODECS[1:]), "! BoolCodec is no longer registered in codec.Codec"),
        (codec("Bool", annotation=""), "! BoolCodec has lost @Shared"),
        (
            codec("Zone", "") | registry([*CODECS, "Zone"]) | services([*CODECS, "Zone"]),
            "! ZoneCodec lacks @Shared",
        ),
        (
            codec("Zone") | services([*CODECS, "Zone"]),
            "! ZoneCodec is not registered in Codecs.java",
        ),
    ],
)
def test_a_broken_convention_is_reported_once(review, files, line):
    text = review(files, "--fail-on", "conventions", status=3)
    assert [each.split("  ")[1] for each in text.splitlines() if each.startswith("  !")] == [line]
    assert len(review(None, "--format", "json")["conventions"]) == 1
    edit = {path: text + "\n" for path, text in codec("Long").items()}
    assert review(edit, "--fail-on", "conventions") == ONE_LINE


def test_a_rename_that_forgets_a_service_file(review):
    names = ["Flag", *CODECS[1:]]
    text = review(dict.fromkeys(codec("Bool")) | codec("Flag") | registry(names))
    assert chapters(text) == ["Conventions", "Types"]
    assert "! FlagCodec is no longer registered in codec.Codec" in text
    assert "~ BoolCodec was renamed to FlagCodec" in text


def test_a_member_that_is_lost_when_the_registry_moves(review):
    [(path, text)] = registry(CODECS[1:]).items()
    moved = {
        path: "package codec; class Codecs {}",
        path.replace("Codecs", "All"): text.replace("Codecs", "All"),
    }
    assert "! BoolCodec is not registered in All.java" in review(moved)


def test_an_old_exception_is_not_blamed_on_a_rename(review):
    review(registry(CODECS[1:]))
    files = dict.fromkeys(codec("Bool")) | codec("Flag") | services(["Flag", *CODECS[1:]])
    assert chapters(review(files, "--fail-on", "conventions")) == ["Types"]


def test_a_member_that_keeps_the_conventions_joins_an_idiom(review):
    names = [*CODECS, "Zone"]
    text = review(codec("Zone") | registry(names) | services(names), "--fail-on", "conventions")
    assert chapters(text)[:2] == ["Types", "Idioms"]
    assert (
        f"+ class ZoneCodec specializes Codec; has ZoneFormat  {CORE}/codec/ZoneCodec.java:2"
        in text
    )
    assert "+ ZoneCodec as " in text
    text = review(dict.fromkeys(codec("Zone")) | registry(CODECS) | services(CODECS))
    assert "- class ZoneFormat" in text
    assert "- ZoneCodec as " in text


def test_a_pattern_comes_and_goes(review):
    singleton = """private static final Store INSTANCE = new Store(); private Store() {}
        private int saved; public void count() { saved++; }
        public static Store getInstance() { return INSTANCE; }"""
    assert "+ Singleton around Store" in review(store(singleton))
    assert review(store(singleton + "int size;")) == ONE_LINE
    assert "- Singleton around Store" in review(store())


def test_a_routine_pattern_is_only_counted(review):
    text = review(store("public static final Store INSTANCE = new Store(); private Store() {}"))
    assert "Routine: 1 Singleton came" in text
    assert "Singleton around" not in text


def test_a_type_changes_its_kind_or_a_library_supertype(review):
    text = "package web; public record Page(store.Store store) implements Cloneable {}"
    text = review({f"{WEB}/web/Page.java": text})
    assert "~ Page was a class and is a record; now specializes Cloneable" in text


def test_a_move_to_another_module(review):
    [(path, text)] = store().items()
    text = review({path: None, path.replace(CORE, WEB): text})
    assert "~ Store moved from module core to web" in text
    assert "- module web → core" in text


def test_a_file_that_breaks_is_named(review):
    assert "Only one version could read all of" in review(store("int = ;) ("))


def test_a_part_that_is_too_large_is_left_out(review, monkeypatch):
    def refuse(*_, **__):
        raise LimitError("too large; use --method kmeans")

    monkeypatch.setattr(Project, "cluster", refuse)
    monkeypatch.setattr("fcamine.project.diff.mine_unnamed", refuse)
    monkeypatch.setattr("fcamine.changes.conventions.broken_conventions", refuse)
    text = review(store("web.Page page;") | registry(CODECS[1:]))
    assert "Store has Page" in text
    assert "too large for --max-seconds and --max-memory: conventions, structures and" in text
    assert "kmeans" not in text
    assert {"part": "clusters", "reason": "too large"} in review(None, "--format", "json")[
        "left_out"
    ]
    review(None, "--fail-on", "conventions", status=1)


def test_the_limits_leave_out_parts_and_never_the_cycles(review):
    options = "--no-cache", "--max-memory", "1e-9", "--format", "json", "--fail-on", "cycles"
    changes = review(store("web.Page page;"), *options, status=3)
    assert {"patterns", "structures", "clusters"} <= {each["part"] for each in changes["left_out"]}
    assert changes["patterns_came"] is None


def test_top_cuts_every_list(review):
    files = {f"{WEB}/web/N{n}.java": f"package web; class N{n} {{ Page p; }}" for n in range(5)}
    assert "… and 3 more added; --top 5 shows all" in review(files, "--top", "2")
    changes = review(None, "--top", "2", "--format", "json")
    assert len(changes["types"]["added"]) == len(changes["relations"]["added"]) == 2


def test_markdown_fits_a_github_comment_and_says_what_it_cut(run, facts_file):
    old = facts_file("A has B", "A has Gone", name="old.tsv")
    new = facts_file("A has B", *(f"Größe{n:060} has B" for n in range(900)), name="new.tsv")
    options = "--format", "markdown", "--order", "2", "--top"
    text = run("diff", old, new, *options, "5000").stdout
    assert 64_000 < len(text.encode()) <= 65_536
    shown = text.count("**Added** class")
    assert f"\n- … and {900 - shown} more added\n- **Removed** class `Gone`" in text
    assert f"To fit a GitHub comment, each list stops after {shown}." in text
    assert "--top" not in text
    assert "GitHub" not in run("diff", old, new, *options, "100").stdout


@pytest.mark.parametrize(
    ("package", "status"),
    [("domain", 3), ("domain.a", 3), ("a.domain", 3), ("a.domain.b", 3), ("subdomain", 0)],
)
def test_the_manuals_rule_finds_a_domain_at_any_depth(run, write_tree, example, package, status):
    manual = (example.parent / "queries.md").read_text(encoding="utf-8")
    [query] = re.findall(r"'(\s*D is in p.*?)'", manual, re.DOTALL)
    files = {
        "D.java": f"package {package}; class D {{ web.AController c; }}",
        "AController.java": "package web; @RestController public class AController {}",
    }
    run("find", write_tree(files), "--fail-on-match", "--query", query, status=status)


def test_an_unknown_check(review):
    review({}, "--fail-on", "cycles,typo", status=2)
    review(None, "--fail-on", "", status=2)


@pytest.mark.parametrize(
    "name", ["a_b_.C__d__", "<b>x</b>", "`a`", "[a](http://b)", "@user", "a|b #1 *c*", "\\`` x"]
)
def test_names_stay_text_in_markdown(run, facts_file, tmp_path, name):
    old = facts_file("A has B", name="old.tsv")
    new = facts_file("A has B", ("A", "has", name), name="new_*x*.tsv")
    run("diff", old, new, "-o", tmp_path / "review.md")
    tokens = MarkdownIt().parse((tmp_path / "review.md").read_text(encoding="utf-8"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {
        "text",
        "code_inline",
        "strong_open",
        "strong_close",
    }
    short = name.rpartition(".")[2]
    assert short in [child.content for child in inline if child.type == "code_inline"]
    assert not any(short in child.content for child in inline if child.type == "text")


def test_a_hidden_class_need_only_be_in_one_version(run, facts_file):
    old, new = facts_file("A has B", name="old.tsv"), facts_file("A has B", "A has C")
    assert "+ class C" in run("diff", old, new).stdout
    assert run("diff", old, new, "--hide", "C").stdout.startswith("No design change")
    run("diff", old, new, "--hide", "D", status=2)


def test_a_check_that_a_facts_file_cannot_answer_does_not_pass(review, run):
    run("facts", ".", "-o", "old.tsv")
    run("facts", ".", "-o", "old.json")
    result = run("diff", "old.tsv", "HEAD", "--fail-on", "conventions", status=1)
    parts = "conventions, routes, members, idioms, patterns"
    assert f"need the source of both versions: {parts}" in " ".join(result.stdout.split())
    review(registry(CODECS[1:]))
    run("diff", "old.json", "HEAD", "--fail-on", "conventions", status=3)
