import pytest

import fcamine
from fcamine.model.index import Model

COMPARED = "public boolean equals(Object o) { return f(); } public int hashCode() { return g(); }"


@pytest.mark.parametrize(
    ("source", "stereotype"),
    [
        ("class B extends Exception {} class A extends B {}", "exception"),
        ("interface A { void debug(); void info(); void error(); }", "logger"),
        ("class A { static void f() {} }", "utility"),
        ("class A { static Object one, other; static void start() {} }", None),
        ("class A { static final int N = 1; }", "constants"),
        ("enum A { X }", "constants"),
        ("record A(int x) {}", "data"),
        ("class A { int x; int getX() { return x; } void run() {} }", None),
        (f"class A {{ int x; void run() {{}} {COMPARED} }}", "value"),
        (f"class B {{}} class A {{ B b; void run() {{}} {COMPARED} }}", None),
    ],
)
def test_stereotypes(write_tree, source, stereotype):
    facts = fcamine.load(write_tree({"A.java": source})).facts
    assert Model(facts).stereotypes.get("A") == stereotype


def test_a_three_column_file_shows_them_by_names_and_relations(facts_file):
    facts = fcamine.load(facts_file("A calls U", "A creates BadException", "A has B")).facts
    assert Model(facts).stereotypes == {"U": "utility", "BadException": "exception"}
