"""Compare with two independent readers of Java: javac and javalang."""

from pathlib import Path

import javalang
import pytest

from fcamine.facts.names import simple_name
from fcamine.facts.tsv import tsv_lines
from fcamine.java.extract import extract

CASES = Path(__file__).parents[2] / "benchmarks" / "oracle" / "cases"
KINDS = {
    javalang.tree.ClassDeclaration: "class",
    javalang.tree.InterfaceDeclaration: "interface",
    javalang.tree.EnumDeclaration: "enum",
    javalang.tree.AnnotationDeclaration: "annotation",
}
JAVA_8 = {
    "zoo/Animal.java": """package zoo;
        public interface Animal extends Comparable<Animal> {
            interface Keeper {}
            @interface Tag {}
        }""",
    "zoo/cats/Cat.java": """package zoo.cats;
        import zoo.*;
        public abstract class Cat<T> extends Base implements Animal, java.io.Serializable {
            static class Vet implements Animal.Keeper { enum Shift implements Keeper { DAY {} } }
            void purr() { class Local extends Base {} Runnable r = () -> new Base() {}; }
        }
        class Base {}
        class Lion extends zoo.cats.Cat<String> {}""",
}


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir()))
def test_case_matches_javac(case):
    expected = (CASES / case / "expected.tsv").read_text().splitlines()
    assert list(tsv_lines(extract([CASES / case]))) == expected


@pytest.mark.parametrize("name", ["junit4.7", "jlgui3"])
def test_real_project_matches_javac(name, corpus, shared):
    expected = (shared / "facts" / f"{name}.tsv").read_text().splitlines()
    assert list(tsv_lines(extract([corpus(name)]))) == expected


def test_types_and_supertypes_match_javalang(write_tree):
    assert_matches_javalang(write_tree(JAVA_8))


def test_junit_matches_javalang(corpus):
    assert_matches_javalang(corpus("junit4.7"))


def assert_matches_javalang(folder):
    kinds, supertypes = {}, {}
    for path in folder.rglob("*.java"):
        unit = javalang.parse.parse(path.read_text(encoding="latin-1"))
        for name, node in declarations(unit.types, unit.package.name):
            kinds[name], supertypes[name] = KINDS[type(node)], written_supertypes(node)
    facts = extract([folder])
    assert {name: type_.kind for name, type_ in facts.types.items()} == kinds
    # javalang resolves nothing, so supertypes are compared by their simple names.
    for name, written in supertypes.items():
        resolved = facts.members[name].supertypes
        assert [simple_name(each) for each in resolved] == written
        specialized = {
            f.target for f in facts.relations if (f.relation, f.source) == ("specializes", name)
        }
        assert specialized == set(resolved) & set(kinds)
    assert any(fact.relation == "specializes" for fact in facts.relations)


def declarations(nodes, prefix):
    for node in nodes:
        if type(node) in KINDS:
            yield f"{prefix}.{node.name}", node
            body = node.body.declarations if KINDS[type(node)] == "enum" else node.body
            yield from declarations(body, f"{prefix}.{node.name}")


def written_supertypes(node):
    extends = getattr(node, "extends", None) or []
    implements = getattr(node, "implements", None) or []
    written = (extends if isinstance(extends, list) else [extends]) + implements
    return [last_name(each) for each in written]


def last_name(reference):
    return last_name(reference.sub_type) if reference.sub_type else reference.name
