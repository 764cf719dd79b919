"""A brief diff keeps the noticeable changes, and does not compute what cannot have changed."""

import subprocess
import sys

import fcamine


def test_small_shifts_and_lone_structures_are_only_in_the_full_diff(facts_file):
    base = [f"C{n} has D{n // 3}" for n in range(90)]
    base += [f"D{n} specializes E{n}" for n in range(30)]
    old = fcamine.load(facts_file(*base, name="old.tsv"))
    new = fcamine.load(facts_file(*base, "X has D0", name="new.tsv"))
    assert len(fcamine.diff(old, new).prominence) > 100
    assert fcamine.diff(old, new, brief=True).prominence == ()

    hub = fcamine.load(facts_file(*base, *(f"C{n} specializes Hub" for n in range(60))))
    changes = fcamine.diff(old, hub, brief=True)
    assert changes.prominence[0].name == "Hub"
    assert changes.structures_came

    lone = fcamine.load(facts_file(*base, "C0 aggregates C1", name="lone.tsv"))
    assert fcamine.diff(old, lone).structures_came
    assert fcamine.diff(old, lone, brief=True).structures_came == ()


def test_clusters_are_only_in_the_full_diff(run, facts_file):
    def version(name, **users):
        facts = [f"{user} calls {used}" for used, group in users.items() for user in group]
        return facts_file(*facts, name=name)

    old = version("old.tsv", U1="AB", U2="CDEF", U3="GH")
    new = version("new.tsv", U1="ABX", U2="CD", V2="EF", U3="GH")
    assert "Clusters" not in run("diff", old, new).stdout
    assert '"split"' in run("diff", old, new, "--format", "json").stdout


def test_a_pattern_is_found_from_its_surroundings_in_a_large_project(write_tree):
    files = {f"Other{n}.java": f"class Other{n} {{}}" for n in range(40)} | {
        "Shape.java": "interface Shape { void draw(); }",
        "Dot.java": "class Dot implements Shape { public void draw() {} }",
        "Group.java": """class Group implements Shape { java.util.List<Shape> parts;
            void add(Shape part) { parts.add(part); }
            public void draw() { for (Shape part : parts) part.draw(); } }""",
    }
    line = {"Line.java": "class Line implements Shape { public void draw() {} }"}
    old, new = fcamine.load_versions(write_tree(files, "old"), write_tree(files | line, "new"))
    changes = fcamine.diff(old, new, brief=True).patterns
    assert changes == fcamine.diff(old, new).patterns
    [composite] = [change for change in changes if change.name == "Composite"]
    assert [(player.role, player.name) for player in composite.gained] == [("leaf", "Line")]


def test_an_edited_body_loads_no_numerical_library(write_tree):
    old = write_tree({"A.java": "class A { A next; void m() {} }"}, "old")
    new = write_tree({"A.java": "class A { A next; void m() { m(); } }"}, "new")
    script = f"""
import sys
from fcamine.cli.app import app
app(["diff", {str(old)!r}, {str(new)!r}], standalone_mode=False)
print(*sorted({{"networkx", "numba", "numpy"}} & set(sys.modules)))
"""
    first, loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert first.startswith("No design change")
    assert loaded == ""
