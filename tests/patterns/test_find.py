import pytest

from fcamine.errors import InputError, LimitError, UsageError
from fcamine.facts.model import Fact, Facts, Type
from fcamine.model.index import Model
from fcamine.patterns.find import find
from fcamine.patterns.model import Evidence
from fcamine.runtime.work import Work
from tests.patterns.java import facts_of

SHOP = """package shop;
interface Item { int weight(); }
class Nail implements Item, Runnable { public int weight() { return 7; } public void run() {} }
class Box implements Item {
    private final List<Item> items = new ArrayList<>();
    public int weight() {
        int sum = 0;
        for (Item item : items) sum += item.weight();
        return sum; } }
class Crate extends Box { Nail nail; enum Size { S, L } }
"""


def rows(query, facts=None):
    found = find(Model(facts or facts_of(SHOP)), query)
    return [" ".join(row).replace("shop.", "") for row in found.rows]


def three_columns():
    facts = facts_of(SHOP)
    return Facts(facts.types, facts.relations)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("B specializes A, B aggregates A", ["Box Item"]),
        ("B specializes A and B aggregates A  # a comment", ["Box Item"]),
        ("B specializes A\nB aggregates A,\n", ["Box Item"]),
        ("B specializes Item, C specializes Item", ["Box Nail", "Nail Box"]),
        ("sub specializes shop.Box", ["Crate"]),
        ('sub specializes "Box"', ["Crate"]),
        ("A specializes+ Item", ["Box", "Crate", "Nail"]),
        ("Crate specializes+ A", ["Box", "Item"]),
        ("A inherits Item, not A specializes Item", ["Crate"]),
        ("A is a Box", ["Box", "Crate"]),
        ("A implements Item", ["Box", "Nail"]),
        ("A has _ or A aggregates _, A is class", ["Box", "Crate"]),
        ("A is project, A is not class", ["Crate.Size", "Item"]),
        ("A is project, at least 2 B (B specializes A)", ["Item"]),
        ("A is project, most B (B inherits A) also (B uses Nail)", ["Box"]),
        ('A is named "?a*|Crate", A is project', ["Crate", "Nail"]),
        ("A talks to Item, not A calls Item", ["Box"]),
        ("A encloses B, B is in P", ["Crate Crate.Size *"]),
    ],
)
def test_queries_about_types_need_no_members(query, expected):
    assert rows(query) == rows(query, three_columns()) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("A is abstract", ["Item"]),
        ("_ declares m, m is abstract", ["Item#weight()"]),
        ("A inherits Runnable", ["Nail"]),
        ("m overrides n, m is empty, m is void", ["Nail#run() java.lang.Runnable#run/0"]),
        ("m invokes n on each f", ["Box#weight() Item#weight() Box#items"]),
        ("f holds many Item, f is final", ["Box#items"]),
        ("f holds Size", ["Crate.Size#L", "Crate.Size#S"]),
        ('Box offers m, m returns "int", m is named "w*"', ["Box#weight()"]),
    ],
)
def test_queries_about_members_and_libraries(query, expected):
    assert rows(query) == expected


def test_roles_come_in_the_order_of_the_query_and_local_ones_are_left_out():
    found = find(Model(facts_of(SHOP)), "not C specializes B, B specializes A")
    assert found.roles == ("B", "A")


def test_evidence_names_the_file_and_line_of_each_clause():
    found = find(Model(facts_of(SHOP)), "B aggregates A, B declares m, m forwards to f")
    assert found.evidence(found.rows[0]) == (
        Evidence("Box aggregates Item", "shop/Main.java", 5, "shop.Box"),
        Evidence("Box.weight() forwards to items", "shop/Main.java", 8, "shop.Box"),
    )


def test_members_need_source():
    with pytest.raises(InputError, match="needs source"):
        find(Model(three_columns()), "A has B, B is abstract")


def test_a_mistake_is_shown_in_place():
    with pytest.raises(UsageError) as caught:
        find(Model(facts_of(SHOP)), "B specializes A, B agregates A")
    assert str(caught.value) == (
        "in the query: unknown word 'agregates'; did you mean 'aggregates'?\n"
        "  B specializes A, B agregates A\n"
        "                     ^^^^^^^^^"
    )


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("→", "expected a clause"),
        ("A →", "expected a verb"),
        ("A →owns B", "The verbs are"),
        ("A has→", "a role or class name"),
        ("A has B →C has D", "expected a comma"),
        ("A has B→)", "expected a comma"),
        ("A has B→; C has D", "expected a comma"),
        ("→(A has B", "never closed"),
        ("A is →abstrct", "did you mean 'abstract'"),
        ("m invokes n on →ech f", "did you mean 'each'"),
        ("A is named →Box", "in quotes"),
        ("A has →Itme", "shop.Item"),
        ("→Sub specializes Base", "starts in lower case"),
        ("A specializes →Runnable", "project types only"),
        ("A has B, →B reads f", "B is a type, but a method is needed"),
        ("m overrides →Box", "Box is a type, but a method is needed"),
        ("base has B, B != →bsae", "did you mean 'base'"),
        ("A has B, B != →Box", "compares two roles"),
        ("A →declares+ m", "between two types"),
        ("A has B, at least →two C (C has A)", "expected a number"),
        ("A has B, at least 2 →D (C has A)", "a role of the clauses"),
        ("A has B, at least 2 →B (B has A)", "also used outside"),
        ("A has B, most C (C has A)→", "expected 'also'"),
        ("→not A has B", "no role"),
        ("(" * 21 + "→(A has B", "nested more than"),
    ],
)
def test_mistakes(marked, message):
    with pytest.raises(UsageError, match=message) as caught:
        find(Model(facts_of(SHOP)), marked.replace("→", ""))
    caret = str(caught.value).split("\n")[2].index("^") - 2
    assert caret == len(marked[: marked.index("→")].rstrip(" " if marked[-1] == "→" else ""))


def test_a_method_after_its_class_is_not_taken_for_a_comment():
    with pytest.raises(UsageError, match="cannot name a member with '#'") as caught:
        rows("m calls Item#weight")
    assert rows(str(caught.value).rpartition("write: ")[2]) == ["Box#weight() Item#weight()"]
    assert rows("B specializes Box #weight") == ["Crate"]


def ring(size):
    names = [f"Link{number:04}" for number in range(size)]
    uses = (Fact("uses", name, names[place - 1]) for place, name in enumerate(names))
    return Facts({name: Type(name, "class", "", name) for name in names}, tuple(uses))


def test_a_query_that_would_explode_is_refused():
    with pytest.raises(LimitError, match=r"too many matches \(about 25,000,000\)"):
        find(Model(ring(5000)), "A uses B, C uses D")


def test_a_closure_stops_at_the_limit_but_not_when_it_is_anchored():
    work = Work(max_gigabytes=0.01)
    with pytest.raises(LimitError, match="too many matches"):
        find(Model(ring(5000)), "A uses+ B", work)
    assert len(find(Model(ring(5000)), "Link0007 uses+ B", work).rows) == 5000


def test_the_time_limit_and_cancelling():
    with pytest.raises(LimitError, match="cannot be matched within"):
        find(Model(ring(5)), "A uses B", Work(max_seconds=1e-9))

    def cancel(step, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find(Model(ring(5)), "A uses B", Work(progress=cancel))


def test_the_order_of_clauses_does_not_make_a_query_explode():
    query = "A uses B, C uses D, E uses F, B uses C, D uses E"
    assert len(find(Model(ring(5000)), query, Work(max_gigabytes=0.01)).rows) == 5000


WEB = """package shop.domain; import shop.web.*; import org.tx.Transactional;
class Order { Till till; @Deprecated int old; @Transactional void pay() {} void log(int n) {}
    void log(String s) {} void go() { log(1); } }
package shop.web; import org.web.*;
@RestController public class Till { Till next; void put(int n) { next.put("" + n); }
    void put(String s) { next.put(s); } }
"""


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("A is annotated with RestController", ["web.Till"]),
        ("A is annotated with org.web.RestController", ["web.Till"]),
        ("_ declares m, m is method, m is annotated with tx.Transactional", ["domain.Order#pay()"]),
        ("f is field, f is annotated with Deprecated", ["domain.Order#old"]),
        ("x is annotated with Transactional", ["domain.Order#pay()"]),
        ("x is annotated with Deprecated", ["domain.Order#old"]),
        ("Order declares m, _ invokes m", ["domain.Order#log(int)"]),
        ("m forwards to _", ["web.Till#put(int)", "web.Till#put(java.lang.String)"]),
        ("m delegates to _", ["web.Till#put(java.lang.String)"]),
        (
            'D is in p, p is named "*.domain", D uses C, C is annotated with RestController',
            ["domain.Order domain.* web.Till"],
        ),
    ],
)
def test_annotations_and_overloads(query, expected):
    assert rows(query, facts_of(WEB)) == expected


def test_a_misspelt_annotation_is_no_pass():
    with pytest.raises(UsageError, match="did you mean 'RestController'"):
        find(Model(facts_of(WEB)), "A is annotated with RestControler")
