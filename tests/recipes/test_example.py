"""The steps and their places agree with the member that is to be copied."""

import pytest

from fcamine.documents.labels import Labels
from fcamine.documents.phrases import plain
from fcamine.documents.recipe_rows import steps

STEMS = ("Auth", "Cache", "Mock", "Retry", "Sign", "Trace")
NAMES = [stem.lower() for stem in STEMS]
JAVA = "src/main/java/p"


def lines(line, names=NAMES):
    return "".join(line.replace("*", name) + "\n" for name in names)


def plugins():
    """Each has a module in one of three groups, and a starter. `SignPlugin` is the example."""
    files = {f"api/{JAVA}/Plugin.java": "package p; public interface Plugin {}"}
    for at, (stem, name) in enumerate(zip(STEMS, NAMES, strict=True)):
        group, starter = f"group{at // 2}", f"starters/starter-{name}"
        mark = "" if stem == "Sign" else "@Deprecated"
        files |= {
            f"{group}/pom.xml": lines("<module>plugin-*</module>", NAMES[at // 2 * 2 :][:2]),
            f"{group}/plugin-{name}/pom.xml": "<project/>",
            f"{group}/plugin-{name}/{JAVA}/{stem}Plugin.java": (
                f"package p; {mark} public class {stem}Plugin implements Plugin {{}}"
            ),
            f"{starter}/pom.xml": "<project/>",
            f"{starter}/{JAVA}/{stem}Setup.java": f"package p; class {stem}Setup {{}}",
            f"{starter}/src/main/resources/app.factories": f"p.{stem}Setup",
        }
    return files | {"starters/pom.xml": lines("<module>starter-*</module>")}


def rows(project, heading):
    found = steps(project.recipe("Plugin"), Labels(project.facts))[heading]
    return [(plain(row.cells[1]).strip(), row.place.file, row.place.line) for row in found]


def test_each_module_comes_with_the_files_that_list_it(load):
    project = load(plugins() | {"app/pom.xml": lines("<artifactId>starter-*</artifactId>")})
    assert rows(project, "Add beside it") == [
        ("a build module, like plugin-sign", "group2/plugin-sign", 0),
        ("listed in the nearest of 3 files called pom.xml, like plugin-sign", "group2/pom.xml", 1),
        ("a build module for its *Setup, like starter-sign", "starters/starter-sign", 0),
        ("listed in pom.xml, like starter-sign", "starters/pom.xml", 5),
        ("listed in pom.xml, like starter-sign", "app/pom.xml", 5),
        ("*Setup", f"starters/starter-sign/{JAVA}/SignSetup.java", 1),
        (
            "named in the nearest of 6 files called app.factories",
            "starters/starter-sign/src/main/resources/app.factories",
            1,
        ),
    ]


def test_a_module_is_listed_in_gradle_settings(load):
    files = {path: text for path, text in plugins().items() if not path.endswith("pom.xml")}
    includes = [f"group{at // 2}:plugin-{name}" for at, name in enumerate(NAMES)]
    files["settings.gradle"] = "// 'plugin-sign'\n" + lines("include '*'", includes)
    listed = "listed in settings.gradle, like plugin-sign", "settings.gradle", 6
    assert rows(load(files), "Add beside it")[1] == listed


def test_the_test_of_the_example_is_the_nearest_of_its_name(load):
    files = plugins()
    for path in [path for path in files if path.endswith("Plugin.java")]:
        test = path.replace("main", "test").replace(".java", "Test.java")
        files[test] = files[f"e2e/{test}"] = ""
    (test,) = (c for c in load(files).recipe("Plugin").companions if c.kind == "test")
    assert test.file.startswith("group2/plugin-sign/")


@pytest.mark.parametrize("path", ["db/*-upgrade.sql", "db/*/upgrade.sql"])
def test_only_the_newest_of_a_series_is_advised(load, path):
    old, new = path.replace("*", "2.9.1"), path.replace("*", "2.10.0")
    table = lines("insert '*';")
    for newest, advised in (("", []), (table, [new])):
        register = load(plugins() | {old: table, new: newest}).recipe("Plugin").register
        assert [s.file for s in register if s.advised and s.file.endswith(".sql")] == advised
        assert register[-1].file == old


def test_each_place_that_names_the_example(load):
    text = lines("plugin '*';") + lines("menu '*';") + lines("may '*Add';\nmay '*Edit';")
    project = load(plugins() | {"init.sql": text + "other cache-size;\nunrelated sign-off;\n"})
    assert rows(project, "Register it in") == [
        ("init.sql, like sign, also at lines 11, 21", "init.sql", 5)
    ]


def test_the_steps_are_those_for_the_base_that_most_members_extend(load):
    files = {
        "Plugin.java": "interface Plugin { void run(); int order(); default void stop() {} }",
        "Base.java": """abstract class Base implements Plugin {
            public void run() {}
            public int order() { return 0; }
            abstract void work(); }""",
    }
    for stem in STEMS:
        body = "void work() {} public int order() { return 1; } public void stop() {}"
        files[f"{stem}.java"] = f"class {stem} extends Base {{ {body} }}"
    for stem in ("Raw", "Bare"):
        body = "public void run() {} public int order() { return 1; }"
        files[f"{stem}.java"] = f"class {stem} implements Plugin {{ {body} }}"
    project = load(files)
    recipe, written = project.recipe("Plugin"), rows(project, "Write")
    assert [text for text, _, _ in written] == [
        "subtype of Base",
        "override order()",
        "override stop()",
        "override abstract work()",
    ]
    assert {file for _, file, _ in written} == {f"{recipe.example}.java"}
    assert [(m.name, m.abstract) for m in recipe.methods] == [("order", True), ("run", True)]


def test_modules_need_not_be_named_alike(load):
    modules = {"Auth": "app-auth", "Cache": "app-ng-cache", "RetryLater": "app-retry-plugin"}
    files = {f"app-core/{JAVA}/Plugin.java": "package p; public interface Plugin {}"}
    for stem, module in (modules | {"AppLog": "app-core"}).items():
        source = f"package p; class {stem}Plugin implements Plugin {{}}"
        files |= {f"{module}/{JAVA}/{stem}Plugin.java": source, f"{module}/pom.xml": ""}
    files["pom.xml"] = lines("<module>*</module>", modules.values())
    files["bom/pom.xml"] = lines("<artifactId>*</artifactId>", modules.values())
    (found,) = load(files).recipe("Plugin").companions
    assert (found.kind, found.members) == ("module", 3)
    assert [(s.file, s.members) for s in found.register] == [("pom.xml", 3), ("bom/pom.xml", 3)]


def test_a_file_that_lacks_the_example_says_whose_line_is_shown(load):
    project = load(plugins() | {"all.xml": lines("<p.*Plugin/>", STEMS[:4])})
    assert rows(project, "Register it in") == [("all.xml, like AuthPlugin", "all.xml", 1)]


def test_a_constant_stands_for_the_member_that_it_names(load):
    constants = dict(zip(("AUTH", "CACHE", "MOCK", "AGAIN", "SEAL"), STEMS[:5], strict=True))
    kinds = ",\n".join(f'{name}("p.{stem}Plugin")' for name, stem in constants.items())
    files = {
        f"api/{JAVA}/Kind.java": f"package p; enum Kind {{ {kinds}; Kind(String name) {{}} }}",
        f"api/{JAVA}/Icon.java": f"package p; enum Icon {{ {', '.join(constants)} }}",
    }
    project = load(plugins() | files)
    assert [c.members for c in project.recipe("Plugin").companions if c.owner] == [5, 5]
    beside = [text for text, _, _ in rows(project, "Add beside it") if "constant" in text]
    assert beside == ["a constant in Icon, like SEAL"]
    assert rows(project, "Register it in") == [
        ("a constant in Kind, like SEAL", f"api/{JAVA}/Kind.java", 5)
    ]


def test_a_folder_that_a_tool_fills_is_no_step(load):
    files = plugins()
    for name in NAMES:
        files[f"docs/tags/{name}.html"] = "<!-- Do not edit. -->\n<html/>"
        files[f"docs/tags/{name}-summary.html"] = files[f"docs/guide/{name}.md"] = "Text"
    assert [c.label for c in load(files).recipe("Plugin").companions if c.kind == "doc"] == ["*.md"]


def test_a_method_of_another_supertype_comes_with_that_type(load):
    files = {"All.java": "interface Plugin {} interface Sized { int size(); }"}
    files["Base.java"] = "abstract class Base implements Plugin, Sized { public int size() {} }"
    for stem in STEMS[:2]:
        files[f"{stem}.java"] = (
            f"class {stem} implements Plugin, Sized {{ public int size() {{}} }}"
        )
    for stem in STEMS[2:4]:
        files[f"{stem}.java"] = f"class {stem} extends Base {{}}"
    files["Plain.java"] = "class Plain implements Plugin {}"
    assert [(m.name, m.supertype) for m in load(files).recipe("Plugin").methods] == [
        ("size", "Sized")
    ]
