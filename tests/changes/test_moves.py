"""A type that moved or was renamed is one change."""

import random

import pytest

import fcamine

ENGINE = """package {package}; public class {name} {{
    parts.Piston piston; int speed;
    public void start() {{ piston.push(); }}
    public static class Builder {{ {name} build() {{ return new {name}(); }} }} }}"""


def garage(package="parts", name="Engine", module="."):
    return {
        f"{module}/{package}/{name}.java": ENGINE.format(package=package, name=name),
        "parts/Piston.java": "package parts; public class Piston { public void push() {} }",
        "car/Car.java": f"package car; class Car {{ {package}.{name} engine; }}",
    }


@pytest.fixture
def compare(write_tree):
    def diff(old, new, brief=True):
        versions = (fcamine.load(write_tree(*side)) for side in ((old, "old"), (new, "new")))
        return fcamine.diff(*versions, brief=brief)

    return diff


def moves(changes):
    return [(move.old.name, move.new.name) for move in changes.types.moved]


@pytest.mark.parametrize(
    ("package", "name"), [("parts", "Motor"), ("drive", "Engine"), ("drive", "Motor")]
)
@pytest.mark.parametrize("brief", [True, False])
def test_member_types_and_relations_follow(compare, package, name, brief):
    changes = compare(garage(), garage(package, name), brief)
    assert moves(changes) == [("parts.Engine", f"{package}.{name}")]
    assert changes.types.added == changes.types.removed == ()
    assert changes.relations.added == changes.relations.removed == ()
    assert changes.prominence == changes.patterns == changes.cycles == ()
    assert all(dependency.by_move for dependency in changes.dependencies.added)
    assert changes.classes_came == changes.classes_went == changes.clusters == ()
    assert changes.patterns_came == changes.patterns_went == ()


def test_a_renamed_class_keeps_its_prominence_patterns_and_cluster(kiln, example, write_tree):
    files = {
        str(path.relative_to(example)).replace("TaskGroup", "Batch"): (
            path.read_text(encoding="utf-8").replace("TaskGroup", "Batch")
        )
        for path in example.rglob("*.java")
    }
    changes = fcamine.diff(kiln, fcamine.load(write_tree(files)))
    assert moves(changes) == [("kiln.core.TaskGroup", "kiln.core.Batch")]
    assert changes.prominence == changes.clusters == ()
    assert changes.patterns_came == changes.patterns_went == ()


def test_an_edit_of_a_renamed_type_still_shows(compare):
    new = garage(name="Motor")
    new["./parts/Motor.java"] = new["./parts/Motor.java"].replace(
        "int speed;", "int speed; Motor spare;"
    )
    changes = compare(garage(), new)
    assert moves(changes) == [("parts.Engine", "parts.Motor")]
    assert [(r.relation, r.target) for r in changes.relations.added] == [("has", "parts.Motor")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"Old.java": "class Old {}"}, {"New.java": "class New {}"}),
        (
            {"a/Util.java": "package a; class Util { void trim() {} void pad() {} }"},
            {"b/Util.java": "package b; class Util { void copy() {} void delete() {} }"},
        ),
        (
            {"A.java": "class A { int a, b, c; static class Builder { int x; void build() {} } }"},
            {"B.java": "class B { int d, e, f; static class Builder { int x; void build() {} } }"},
        ),
    ],
)
def test_unrelated_types_are_not_matched(compare, old, new):
    changes = compare(old, new)
    assert moves(changes) == []
    assert changes.types.added
    assert changes.types.removed


def test_a_member_type_that_gets_a_file_of_its_own(compare):
    old = {"A.java": "class A { Key key; static class Key { int id; } }"}
    new = {"A.java": "class A { Key key; }", "Key.java": "class Key { int id; }"}
    assert moves(compare(old, new)) == [("A.Key", "Key")]


def test_a_renamed_package_keeps_its_dependencies_and_cycles(compare):
    def version(name):
        return {
            f"{name}/A.java": f"package {name}; public class A {{ b.B b; }}",
            "b/B.java": f"package b; public class B {{ {name}.A a; }}",
        }

    changes = compare(version("a"), version("z"))
    assert moves(changes) == [("a.A", "z.A")]
    assert changes.cycles == changes.dependencies.added == changes.dependencies.removed == ()


@pytest.mark.parametrize("seed", range(5))
def test_many_renamings_at_once_are_all_found(compare, seed):
    rng = random.Random(seed)
    count = 30
    targets = [rng.sample(range(count), 2) for _ in range(count)]

    def version(names):
        return {
            f"{name}.java": f"class {name} {{ {names[a]} x{n}; {names[b]} y{n}; int size;"
            f" void run{n}() {{ x{n}.toString(); }} void close() {{ y{n}.notify(); }} }}"
            for n, (name, (a, b)) in enumerate(zip(names, targets, strict=True))
        }

    old = [f"Old{n}" for n in range(count)]
    new = [rng.choice([name, f"New{rng.getrandbits(40)}"]) for name in old]
    changes = compare(version(old), version(new))
    assert dict(moves(changes)) == {a: b for a, b in zip(old, new, strict=True) if a != b}
    assert changes.relations.added == changes.relations.removed == ()
