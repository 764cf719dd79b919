"""`fcamine recipe`."""

import json
import subprocess
import sys

import msgspec

import fcamine


def test_json_has_the_documented_fields(run, shop_folder):
    found = json.loads(run("recipe", shop_folder, "--class", "Handler", "--format", "json").stdout)
    assert (found["family"], found["size"]) == ("shop.core.Handler", 6)
    assert found["example"] in found["members"]
    assert {site["file"]: site["members"] for site in found["register"]} == {
        "shop/Router.java": 5,
        "META-INF/services/shop.core.Handler": 5,
    }
    assert [(m["name"], m["overrides"]) for m in found["methods"]] == [
        ("handle", True),
        ("parse", True),
    ]
    assert [(a["name"], a["members"]) for a in found["annotations"]] == [("shop.core.Route", 6)]
    assert [c["label"] for c in found["companions"]] == ["*Receipt", "*Request"]
    recipe = fcamine.load(shop_folder).recipe("Handler")
    assert found == json.loads(json.dumps(msgspec.to_builtins(recipe)))


def test_tables_hold_the_families_or_the_register(run, shop_folder):
    families = run("recipe", shop_folder, "--format", "csv", "--top", 1).stdout
    assert families == "name,kind,size,naming\nshop.core.Handler,supertype,6,*Handler\n"
    register = run("recipe", shop_folder, "--class", "Handler", "--format", "csv").stdout
    assert "shop/Router.java,24,5" in register.splitlines()


def test_with_no_family_the_lists_are_empty(run, shop_folder):
    found = json.loads(run("recipe", shop_folder, "--class", "Main", "--format", "json").stdout)
    assert found["family"] is None
    assert [found[key] for key in ("register", "methods", "annotations", "companions")] == [[]] * 4
    assert "Main has no family" in run("recipe", shop_folder, "--class", "Main").stdout


def test_the_text_leaves_out_what_few_members_do(run, write_tree):
    files = {f"{name}.java": f"class {name} extends Base {{}}" for name in ("Ant", "Bee", "Cat")}
    files |= {"Base.java": "class Base {}", "Zoo.java": "class Zoo { Ant ant; }"}
    text = run("recipe", write_tree(files), "--class", "Base").stdout
    assert "has no convention" in text
    assert "Zoo" not in text


def test_a_recipe_from_cached_facts_loads_nothing_heavy(shop_folder):
    fcamine.load(shop_folder).idioms()
    code = (
        "import fcamine, sys; fcamine.load(sys.argv[1]).recipe('CancelHandler');"
        "print(*{'numba', 'numpy', 'networkx', 'tree_sitter'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code, shop_folder]).split() == []


def test_an_unknown_name_is_a_usage_error(run, shop_folder):
    assert "shop.core.Handler" in run("recipe", shop_folder, "--class", "Handlr", status=2).stderr


def test_facts_files_give_what_they_can(run, shop_folder, tmp_path):
    for name, lacks in (("f.json", "file: other files."), ("f.tsv", "file: methods, ")):
        run("facts", shop_folder, "-o", tmp_path / name)
        text = run("recipe", tmp_path / name, "--class", "Handler", COLUMNS="200").stdout
        assert "RefundHandler is not in Router" in text
        assert "6 of 6  *Request" in text
        assert lacks in text


def test_a_version_1_file_says_that_annotations_need_source(example):
    project = fcamine.load(example.parent.parent / "tests" / "stored" / "facts-1.json")
    recipe = project.recipe(next(iter(project.facts.types)))
    assert recipe.needs_source == ("annotations", "names in strings", "other files")
