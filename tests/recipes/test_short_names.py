"""Members that other files know by a part of their name."""

import pytest

from fcamine.recipes import other_files

STEMS = ("DataQuality", "Hive", "Shell", "Spark", "Zeppelin")


def tasks(modules=False):
    files = {"api/src/main/java/p/Task.java": "package p; public interface Task {}"}
    for stem in STEMS:
        folder = f"task-{stem.lower()}" if modules else "api"
        source = f"package p; public class {stem}Task implements Task {{}}"
        files[f"{folder}/src/main/java/p/{stem}Task.java"] = source
        files[f"{folder}/pom.xml"] = "<project/>"
    return files


def lines(line, names):
    return "".join(line.replace("*", name) + "\n" for name in names.split(","))


UPPER = "DATA_QUALITY,HIVE,SHELL,SPARK,ZEPPELIN"
LOWER = "dataquality,hive,shell,spark,zeppelin"


@pytest.mark.parametrize(
    ("path", "text", "spelling"),
    [
        ("types.yaml", lines("- '*'", UPPER), "*"),
        ("icons.scss", lines(".icon-* {}", "data-quality,hive,shell,spark,zeppelin"), "icon-*"),
        ("index.ts", lines("export { use* }", ",".join(STEMS)), "use*"),
        (
            "init.sql",
            lines("insert into t values ('*');", "Data Quality,hive,Shell,SPARK,zepPelin"),
            "*",
        ),
        (
            "a.properties",
            lines("task.*.on=1", "data.quality,hive,shell,spark,zeppelin"),
            "task.*.on",
        ),
    ],
)
def test_in_any_case_and_with_any_separators(load, path, text, spelling):
    (site,) = load(tasks() | {path: f"\n{text}"}).recipe("Task").register
    assert (site.file, site.line, site.members) == (path, 2, 5)
    assert (site.spelling, site.advised) == (spelling, True)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("parts.yaml", "- archive\n- shellfish\n- sparkle\n- zeppelins\n"),
        ("prose.txt", "Use the shell to ask hive or spark for the data quality of a table."),
        ("off.ts", lines("// '*',", UPPER)),
        ("bundle.js", lines("'*',", UPPER).replace("\n", " " * 300)),
        ("mixed.yaml", "hive-url: 1\nuseShell: 1\nSPARK_HOME: 1\n"),
        ("package-lock.json", lines('"*": 1,', LOWER)),
    ],
)
def test_what_is_no_list_of_members(load, path, text):
    recipe = load(tasks() | {path: text}).recipe("Task")
    assert recipe.register == recipe.docs == ()


def test_a_name_of_another_class_means_that_class(load):
    files = tasks() | {"forms.cfg": lines("p.*Form", ",".join(STEMS))}
    files |= {f"api/src/main/java/p/{s}Form.java": f"package p; class {s}Form {{}}" for s in STEMS}
    recipe = load(files).recipe("Task")
    assert recipe.register == ()
    assert [site.file for site in recipe.companions[0].register] == ["forms.cfg"]


def test_names_that_are_far_apart_are_not_advised(load):
    (site,) = load(tasks() | {"a.sql": lines("*" + "\n" * 99, UPPER)}).recipe("Task").register
    assert (site.members, site.advised) == (5, False)


def test_a_front_end_is_no_collection_of_data(load, monkeypatch):
    monkeypatch.setattr(other_files, "MAX_OF_UNKNOWN_KIND", 1)
    recipe = load(tasks() | {"a.ts": lines("'*',", UPPER), "b.ts": ""}).recipe("Task")
    assert ([site.file for site in recipe.register], recipe.unread) == (["a.ts"], ())


def test_a_short_name_makes_no_exception(load):
    project = load(tasks() | {"types.yaml": lines("- *", "HIVE,SHELL,SPARK,ZEPPELIN")})
    assert project.recipe("Task").register[0].advised
    assert project.recipe("Task").exceptions == project.exceptions() == ()


def test_a_module_for_each_member(load):
    files = tasks(modules=True) | {"pom.xml": lines("<module>task-*</module>", LOWER)}
    (module,) = load(files).recipe("Task").companions
    assert (module.kind, module.label, module.members) == ("module", "task-*", 5)
    assert [(site.file, site.like) for site in module.register] == [("pom.xml", module.example)]


def test_each_folder_with_a_file_for_each_member_is_a_step(load):
    paths = ("ui/tasks/use-*.ts", "ui/fields/use-*.ts", "ui/icons/*.png", "docs/*.md")
    files = {path.replace("*", name): "" for path in paths for name in LOWER.split(",")}
    found = load(tasks() | files).recipe("Task").companions
    assert [(c.kind, c.label, c.file.rpartition("/")[0]) for c in found] == [
        ("file", "*.png", "ui/icons"),
        ("file", "use-*.ts", "ui/fields"),
        ("file", "use-*.ts", "ui/tasks"),
        ("doc", "*.md", "docs"),
    ]


def test_the_place_is_the_dispatch_and_not_a_handler(load):
    handlers = lines("def on() = {\n  body[p.*Task]" + "\n" * 30 + "}", ",".join(STEMS))
    text = handlers + "key match {\n" + lines("case Keys.* => on()", UPPER)
    (site,) = load(tasks() | {"Apis.scala": text}).recipe("Task").register
    assert text.split("\n")[site.line - 1] == "case Keys.DATA_QUALITY => on()"


def test_the_place_of_a_constant_follows_an_edit_that_changes_no_fact(load):
    for blank in (1, 3):
        text = "package p; /** HIVE, SPARK, */ enum Key {" + "\n" * blank + lines("*,", UPPER) + "}"
        (constant,) = (
            load(tasks() | {"api/src/main/java/p/Key.java": text}).recipe("Task").companions
        )
        assert text.split("\n")[constant.line - 1] == f"{constant.example},"
