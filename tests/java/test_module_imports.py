"""`import module` of the project's own modules. Each result is that of javac 25."""

import pytest

PUBLIC = {
    "base": "b.open.Open b.friend.Friend b.other.Other b.hidden.Hidden",
    "core": "c.Book c.Record c.List c.Near",
    "plain": "pl.Plain",
    "desk": "d.Near d.api.Api d.lent.Lent d.inner.Inner",
}
PROJECT = {
    "base/module-info.java": """module base {
        exports b.open; exports b.friend to plain, desk; exports b.other to core; }""",
    "core/module-info.java": """module core {
        requires static transitive base; requires plain; requires transitive java.sql;
        exports c; }""",
    "plain/module-info.java": "module plain { exports pl; }",
    "desk/module-info.java": """open module desk {
        requires core; requires plain; exports d.api; exports d.lent to core; }""",
    "core/c/Shy.java": "package c; class Shy {}",
} | {
    f"{module}/{name.replace('.', '/')}.java": f"package {package}; public class {simple} {{}}"
    for module, names in PUBLIC.items()
    for name in names.split()
    for package, _, simple in [name.rpartition(".")]
}


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        pytest.param("Book", "c.Book", id="exported"),
        pytest.param("Open", "b.open.Open", id="transitive"),
        pytest.param("Connection", "java.sql.Connection", id="transitive, of the JDK"),
        pytest.param("Friend", "b.friend.Friend", id="exported to this module"),
        pytest.param("Api", "d.api.Api", id="of its own module"),
        pytest.param("Near", "d.Near", id="shadowed by the package"),
        pytest.param("List", "java.util.List", id="shadowed by a * import"),
        pytest.param("Record", "java.lang.Record", id="shadowed by java.lang"),
        pytest.param("Other", "Other", id="exported to another module"),
        pytest.param("Lent", "Lent", id="exported by its own module to another"),
        pytest.param("Hidden", "Hidden", id="not exported"),
        pytest.param("Inner", "Inner", id="not exported by its own module"),
        pytest.param("Plain", "Plain", id="not transitive"),
        pytest.param("Shy", "Shy", id="not public"),
    ],
)
def test_what_a_name_means(facts_of, name, meant):
    imports = "import module core; import module desk; import java.util.*;"
    facts = facts_of(PROJECT | {"desk/d/A.java": f"package d; {imports} class A {{ {name} f; }}"})
    assert facts.members["d.A"].fields[0].type == meant


def test_the_relations_to_an_imported_class(facts_of):
    facts = facts_of(
        {
            "lib.core/module-info.java": "module lib.core { exports shelf; }",
            "lib.core/shelf/Book.java": "package shelf; public interface Book { void lend(); }",
            "app/Desk.java": "import module lib.core; class Desk { Book b; { b.lend(); } }",
        }
    )
    assert [(fact.relation, fact.target) for fact in facts.relations] == [
        (relation, "shelf.Book") for relation in ("calls", "has", "uses")
    ]


def test_a_module_that_is_declared_in_another_source_set(targets):
    files = {
        "lib/src/main/java9/module-info.java": "module lib { exports l to app; }",
        "lib/src/main/java/l/Book.java": "package l; public class Book {}",
        "app/src/main/java9/module-info.java": "module app { requires lib; }",
        "app/src/main/java/a/A.java": "package a; import module lib; class A { Book b; }",
        "app/old/src/main/java/l/Book.java": "package l; public class Book {}",
    }
    assert targets(files, "has", "a.A") == "l.Book@lib/src/main/java"


def test_modules_that_require_each_other(targets):
    files = {
        "a/module-info.java": "module a { requires transitive b; }",
        "b/module-info.java": "module b { requires transitive a; exports p; }",
        "b/p/B.java": "package p; public class B {}",
        "A.java": "import module a; class A { B b; }",
    }
    assert targets(files, "has") == "p.B"
