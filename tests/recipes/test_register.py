"""Where members are registered, and which of them are not."""

import os
import random
import re
import zipfile

import pytest

import fcamine
from fcamine.recipes import other_files

STEMS = ("Copy", "Find", "List", "Move", "Open", "Save")
SERVICES = "META-INF/services/app.Tool"


def each(line, stems=STEMS):
    return "".join(line.format(f"{stem}Tool") + "\n" for stem in stems)


def sites(found):
    return [(site.file, site.line, site.members) for site in found]


def exceptions(found):
    return [(e.member.rpartition(".")[2], e.expected) for e in found]


def test_the_whole_ranking_is_kept_but_only_the_usual_files_are_advised(load, family):
    files = family() | {"app/Demo.java": "package app; class Demo { app.tools.CopyTool t; }"}
    register = load(files).recipe("Tool").register
    assert sites(register) == [("app/Toolbox.java", 7, 6), ("app/Demo.java", 1, 1)]
    assert [site.advised for site in register] == [True, False]


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        (SERVICES, "# tools\n" + each("app.tools.{}"), 2),
        ("plugin.xml", "<!-- app.tools.CopyTool\n-->\n" + each('<a class=".tools.{}"/>'), 3),
        ("tools.properties", each("key=app.tools.{0}"), 1),
        ("Tools.g4", "grammar T;\n" + each("x: {{ new {}(); }};"), 2),
        ("Box.scala", "package a\nimport app.tools.{\nCopyTool}\n" + each("new {}()"), 4),
        ("Box.kt", 'val glob = "/*"\n' + each("{}::class"), 2),
        ("Box.java", "class Box { String[] all = {\n" + each('"app.tools.{}",') + "};}", 2),
    ],
)
def test_files_of_any_kind_register(load, family, path, text, line):
    recipe = load(family(registered=()) | {path: text}).recipe("Tool")
    assert recipe.example == "app.tools.FindTool"  # the second in the list
    assert sites(recipe.register) == [(path, line + 1, 6)]


@pytest.mark.parametrize(
    ("line", "found"), [("object {0}", []), ("class {0} extends app.tools.{0}", ["Twins.scala"])]
)
def test_another_language_may_have_its_own_classes_of_those_names(load, family, line, found):
    recipe = load(family(registered=()) | {"Twins.scala": each(line)}).recipe("Tool")
    assert [site.file for site in recipe.register if site.advised] == found


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_registry_as_people_save_it(load, family, encoding, end):
    text = ("# Größe\n" + each("app.tools.{} ")).replace("\n", end)
    recipe = load(family(registered=()) | {SERVICES: text.encode(encoding)}).recipe("Tool")
    assert sites(recipe.register) == [(SERVICES, 3, 6)]


def test_what_only_looks_like_a_member_does_not_count(load, family):
    text = "other.CopyTool myFindTool ListTools MoveTool.java\n# app.tools.OpenTool\n"
    assert load(family(registered=()) | {"a.properties": text}).recipe("Tool").register == ()


def test_tests_and_docs_are_listed_apart(load, family):
    test = "package app;\nclass AllTest {\n" + each("app.tools.{0} a{0};") + "}"
    files = family() | {"src/test/java/app/AllTest.java": test}
    files |= {"CHANGES.txt": each("{}"), "docs/tools.xml": each("{}")}
    for tests in (False, True):
        recipe = load(files, tests=tests).recipe("Tool")
        assert [site.file for site in recipe.register] == ["app/Toolbox.java"]
        assert sites(recipe.tests) == [("src/test/java/app/AllTest.java", 4, 6)]
        assert [site.file for site in recipe.docs] == ["CHANGES.txt", "docs/tools.xml"]


def test_generated_source_is_never_a_registry(load, family):
    files = family()
    mark = '@javax.annotation.processing.Generated("tool") class'
    files["app/Toolbox.java"] = files["app/Toolbox.java"].replace("class", mark)
    assert load(files).recipe("Tool").register == ()


def test_files_of_one_name_are_one_registry(load, family):
    parts = {"app/": STEMS[:2], "b/": STEMS[2:4], "c/": STEMS[4:5]}
    files = {folder + SERVICES: each("app.tools.{}", stems) for folder, stems in parts.items()}
    recipe = load(family(registered=()) | files).recipe("Tool")
    assert [(site.parts, site.together) for site in recipe.register if site.advised] == [(3, 5)]
    assert exceptions(recipe.exceptions) == [("SaveTool", "app/" + SERVICES)]


def test_an_outer_class_registers_its_nested_members(load):
    inner = "".join(f"private class {stem} implements Step {{}}\n" for stem in STEMS)
    made = ", ".join(f"new {stem}()" for stem in STEMS[1:])
    text = f"class Plan {{ interface Step {{}}\n{inner} Step[] all = {{{made}}}; }}"
    recipe = load({"Plan.java": text}).recipe("Step")
    assert sites(recipe.register) == [("Plan.java", 8, 5)]
    assert exceptions(recipe.exceptions) == [("Copy", "Plan.java")]


def test_exceptions_need_nearly_all_others_to_conform(load, family):
    project = load(family(registered=STEMS[1:], annotated=STEMS[:5]))
    expected = [("CopyTool", "app/Toolbox.java"), ("SaveTool", "app.Named")]
    assert exceptions(project.recipe("Tool").exceptions) == expected
    assert exceptions(project.exceptions()) == expected
    assert load(family(registered=STEMS[2:], annotated=STEMS[:4])).recipe("Tool").exceptions == ()


def test_a_subclass_of_a_registered_member_is_no_exception(load, family):
    files = family() | {"Fast.java": "@app.Named class Fast extends app.tools.CopyTool {}"}
    recipe = load(files).recipe("Tool")
    assert (recipe.size, recipe.exceptions) == (7, ())


def test_files_that_all_use_a_family_are_no_registries(load, family):
    fields = each("app.tools.{0} a{0};", STEMS[1:])
    users = {f"User{n}.java": f"class User{n} {{ {fields} }}" for n in range(6)}
    assert load(family(registered=()) | users).exceptions() == ()


def test_exceptions_of_some_classes_or_files(load, family):
    project = load(family(registered=STEMS[1:]))
    assert project.exceptions(members=["app.Toolbox", "gone.Class"]) == ()
    (found,) = project.exceptions(members=["app.tools.SaveTool"])
    assert project.exceptions(members=[], files=["app/Toolbox.java"]) == (found,)
    assert load(family(registered=STEMS[3:])).lacks(found)
    assert not load(family()).lacks(found)


def test_a_changed_class_is_judged_by_the_others(load, family):
    project = load(family(registered=STEMS[2:]))
    assert project.exceptions() == ()
    found = project.exceptions(members=["app.tools.FindTool"])
    assert ("FindTool", "app/Toolbox.java") in exceptions(found)


def test_an_edit_that_keeps_size_and_time_is_seen(write_tree, family):
    text = each("app.tools.{}")
    root = write_tree(family(registered=()) | {SERVICES: text, "README.md": text})
    for members in (6, 5):
        recipe = fcamine.load(root).recipe("Tool")
        assert (recipe.register[0].members, recipe.docs[0].members) == (members, members)
        for path in (root / SERVICES, root / "README.md"):
            status = path.stat()
            path.write_text(text.replace("Copy", "Kopy"))
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_only_a_recipe_reads_other_files(load, family, monkeypatch):
    monkeypatch.delattr(other_files, "select")
    assert load(family() | {SERVICES: each("app.tools.{}")}).families()[0].size == 6


def test_files_past_a_limit_are_named(load, family, monkeypatch):
    monkeypatch.setattr(other_files, "MAX_FILE_BYTES", 200)
    monkeypatch.setattr(other_files, "MAX_OF_UNKNOWN_KIND", 2)
    files = {f"data/{n}.csl": each("{}") for n in range(3)} | {"big.xml": each("{}") * 9}
    recipe = load(family(registered=()) | files).recipe("Tool")
    assert recipe.register == ()
    assert [(note.path, note.files) for note in recipe.unread] == [("*.csl", 3), ("big.xml", 1)]


def test_an_archive_gives_the_same_recipe(tmp_path, load, family):
    files = family() | {SERVICES: each("app.tools.{}")}
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    assert fcamine.load(tmp_path / "a.zip").recipe("Tool") == load(files).recipe("Tool")


@pytest.mark.parametrize("seed", range(5))
def test_names_are_found_in_any_noise(load, family, seed):
    dice = random.Random(seed)
    noise = ["<!--", "/*", "#", '"', "import {", "$", ".", "\\", "Größe", "Tool", "x" * 400, "\n"]
    files, expected = {}, {}
    for number in range(20):
        words = [*dice.choices(noise, k=60), *each("app.tools.{}", dice.sample(STEMS, 3)).split()]
        dice.shuffle(words)
        files[f"{number}.cfg"] = text = " ".join(words)
        expected[f"{number}.cfg"] = 3
        files[f"noise{number}.{dice.choice(['xml', 'kt', 'yml'])}"] = re.sub(
            "|".join(STEMS), "", text
        )
        files[f"bytes{number}.xml"] = dice.randbytes(200)
    register = load(family(registered=()) | files).recipe("Tool").register
    assert {site.file: site.members for site in register} == expected


def test_settings_in_bin_count_unless_they_are_a_copy(load, family):
    names = "".join(f"{stem}=app.tools.{stem}Tool\n" for stem in ("Copy", "Find", "List"))
    files = dict.fromkeys(("bin/aliases.properties", "bin/a.properties", "a.properties"), names)
    recipe = load(family(registered=()) | files).recipe("Tool")
    assert {site.file for site in recipe.register} == {"bin/aliases.properties", "a.properties"}


def test_without_a_registry_the_text_names_the_nearest_thing_to_one(write_tree, run, family):
    top = write_tree(family(registered=("Copy", "Find", "List")))
    assert "but Toolbox.java names 3 of the members" in run("recipe", top, "--class", "Tool").stdout


def test_a_member_that_is_registered_another_way_counts_against_a_convention(load, family):
    files = family(registered=STEMS[:4]) | {"more.xml": "<tool class='app.tools.OpenTool'/>"}
    assert load(files).recipe("Tool").exceptions == ()


def test_a_core_and_its_plugins_each_have_their_registry(write_tree, run):
    def module(name, stems, registry, named):
        tools = {
            f"{name}/src/main/java/{stem}Tool.java": f"class {stem}Tool implements Tool {{}}"
            for stem in stems
        }
        return tools | {f"{name}/pom.xml": "", f"{name}/{registry}": each("<tool {}/>", named)}

    files = {"core/src/main/java/Tool.java": "interface Tool {}"}
    files |= module("core", (*STEMS[:4], "Null"), "default.xml", STEMS[:4])
    files |= module("a", ("Open", "Save"), "plugin.xml", ("Open", "Save", "Copy", "Find"))
    files |= module("b", ("Zip",), "plugin.xml", ("Zip",))
    folder = write_tree(files)
    text = run("recipe", folder, "--class", "Tool").stdout
    assert "3 of 8  either the nearest of 2 files called plugin.xml" in text
    assert "4 of 8  or default.xml" in text
    assert "Exceptions" not in text
