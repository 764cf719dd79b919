"""Which family a name means, and which families are listed."""

import pytest

import fcamine
from fcamine.errors import InputError, UsageError


def classes(header, *names, package="p", imports=""):
    return {
        f"{package}/{name}.java": f"package {package}; {imports} {header.format(name)} {{}}"
        for name in names
    }


def test_a_member_stands_for_its_most_telling_family(load, family):
    files = family()
    files["app/tools/CopyTool.java"] = files["app/tools/CopyTool.java"].replace(
        "implements", "implements Runnable, java.io.Serializable,"
    )
    files |= classes("class {} implements Runnable, java.io.Serializable", "Door", "Lid")
    recipe = load(files).recipe("CopyTool")
    assert (recipe.asked, recipe.family, recipe.size) == ("app.tools.CopyTool", "app.Tool", 6)
    assert [other.name for other in recipe.other_families] == [
        "app.Named",
        "java.lang.Runnable",
    ]


def test_members_are_the_concrete_subtypes_at_any_distance(load):
    files = classes("interface {}", "Rule") | classes("abstract class {} implements Rule", "Base")
    files |= classes("class {} extends Base", "A", "B", "C")
    files |= classes("class {} implements Rule", "D", "E", "F", "G")
    recipe = load(files).recipe("Rule")
    assert recipe.members == tuple(f"p.{name}" for name in "ABCDEFG")
    assert [(sub.name, sub.size) for sub in recipe.subfamilies] == [("p.Base", 3)]


def test_interfaces_that_a_framework_implements_are_members(load):
    header = "interface {} extends Repository<String>"
    files = classes(header, "Owners", "Pets", imports="import lib.Repository;")
    files |= classes(header, "Vets", imports="import lib.*;")
    recipe = load(files).recipe("Repository")
    assert (recipe.family, recipe.size) == ("lib.Repository", 3)


def test_an_at_sign_asks_for_the_annotation(load):
    files = classes("@jpa.Entity class {}", "A", "B", "C") | classes("class {}", "Entity")
    project = load(files)
    assert project.recipe("@Entity").kind == "annotation"
    with pytest.raises(UsageError, match=r"ambiguous(.|\n)*jpa\.Entity"):
        project.recipe("Entity")


def test_an_annotation_on_methods_has_a_family(load):
    files = {f"{n}.java": f"class {n} {{\n @lib.Listen void on() {{}} }}" for n in "ABC"}
    found = load(files).recipe("Listen").inner_annotation
    assert (found.name, found.members, found.line) == ("lib.Listen", 3, 2)


def test_a_class_without_a_family_gets_similar_classes(load):
    files = {f"{name}.java": f"class {name} {{ Db db; }}" for name in ("A", "B")}
    project = load(files | {"Db.java": "class Db {}"})
    recipe = project.recipe("A")
    assert (recipe.family, recipe.size, recipe.register, recipe.similar) == (None, 0, (), ("B",))
    assert project.recipe("Db").similar == ()


def test_markers_are_not_listed(load, family):
    marked = "@Deprecated class {} implements java.io.Serializable, Runnable"
    files = family() | classes(marked, "Door", "Lid", "Hinge", "Knob", "Lock", "Key", "Bolt")
    (found,) = load(files).families()
    assert (found.name, found.naming, found.site.type) == ("app.Tool", "*Tool", "app.Toolbox")


def test_inheritance_in_a_circle_ends(load):
    project = load({"A.java": "class A extends B {}", "B.java": "class B extends A {}"})
    assert project.recipe("A").size <= 1
    assert project.families() == ()


def test_a_hidden_class_is_no_member(load, family):
    recipe = load(family(), hide=["CopyTool", "Toolbox"]).recipe("Tool")
    assert (recipe.size, recipe.register) == (5, ())


def test_a_family_reaches_through_the_types_of_the_jdk(load):
    project = load(
        {
            "p/Errors.java": """package p; class A extends Exception {}
                class B extends java.io.IOException {} class C extends IllegalStateException {}
                class D extends C {}"""
        }
    )
    assert project.recipe("Exception").members == ("p.A", "p.B", "p.C", "p.D")
    assert project.recipe("RuntimeException").members == ("p.C", "p.D")


def test_an_annotation_cannot_be_found_in_three_columns(tmp_path):
    (tmp_path / "facts.tsv").write_text("type\tp.A\tclass\n")
    with pytest.raises(InputError, match="needs source"):
        fcamine.load(tmp_path / "facts.tsv").recipe("@Entity")


def chain(depth):
    return {
        "C.java": "class C0 {}" + "".join(f"class C{n + 1} extends C{n} {{}}" for n in range(depth))
    }


def test_a_class_of_a_deep_hierarchy_is_judged_by_its_nearest_supertypes(load):
    recipe = load(chain(300)).recipe("C300")
    assert 1 < len(recipe.other_families) < 64


def test_listing_the_families_keeps_to_the_time_limit(load):
    project = load(chain(10)).using(fcamine.Work(max_seconds=1e-9))
    with pytest.raises(fcamine.LimitError, match=r"listing the families .* max_seconds"):
        project.families()


def test_an_idiom_and_a_recipe_give_a_family_one_size(load, family):
    files = family()
    files["app/Base.java"] = "package app; abstract class Base implements Tool {}"
    files["app/Sharp.java"] = "package app; interface Sharp extends Tool {}"
    project = load(files)
    [role] = {idiom.roles[0] for idiom in project.idioms(corners="app.Tool")}
    assert role.players == role.family == project.recipe("app.Tool").size == 6


def test_abilities_and_options_are_no_families_to_add_to(load, family):
    files = family() | classes("interface {}", "Stoppable")
    for name in ("Door", "Clock", "Pump"):
        files |= classes("class {} implements p.Stoppable", name, package=name.lower())
    files |= classes("class {} extends java.util.HashMap<String, String>", "AMap", "BMap", "CMap")
    files |= classes("@lib.Conditional class {}", "AConfig", "BConfig", "CConfig")
    files |= classes("class {}", "DConfig", "EConfig", "FConfig", "GConfig")
    project = load(files)
    assert [found.name for found in project.families()] == ["app.Tool"]
    assert project.recipe("AMap").family is None
    assert project.recipe("HashMap").size == 3


def test_annotations_that_only_document_do_not_make_each_other_a_family(load):
    kinds = {"Ant": "class", "Bee": "class", "Cat": "interface", "Dog": "interface"}
    source = "".join(f"@lib.Public @lib.Stable {kind} {name} {{}}" for name, kind in kinds.items())
    source += "".join(f"@lib.Mapper interface {name}Mapper {{}}" for name in kinds)
    assert [family.name for family in load({"All.java": source}).families()] == ["lib.Mapper"]


def test_a_subtype_with_all_the_members_is_no_subfamily(load):
    source = "interface Tool {} abstract class Base implements Tool {}"
    source += "".join(f"class {name} extends Base {{}}" for name in "ABC")
    recipe = load({"All.java": source}).recipe("Tool")
    assert (recipe.base.name, recipe.subfamilies) == ("Base", ())
