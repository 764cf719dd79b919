"""A class that Immutables generates stands for the type that it comes from."""

import pytest

IMPORTS = "import java.util.*; import org.immutables.value.Value;"
LOAN = "@Value.Immutable interface Loan { X x(); }"
X = "class X { void x() {} }"


def relations(facts, source):
    return [(f.relation, f.target, f.count) for f in facts.relations if f.source == source]


def test_fields_and_calls(facts_of):
    facts = facts_of(
        {
            "lib/Loan.java": f"package lib; {IMPORTS} {LOAN} {X}",
            "app/Desk.java": """package app; import lib.ImmutableLoan; class Desk {
                ImmutableLoan last; lib.Loan first; void audit() { last.x().x(); } }""",
            "app/Shelf.java": """package app; import lib.*;
                class Shelf { static java.util.List<ImmutableLoan> all; }""",
        }
    )
    assert list(facts.types) == ["app.Desk", "app.Shelf", "lib.Loan", "lib.X"]
    assert relations(facts, "app.Desk") == [
        *[("calls", "lib.Loan", 1), ("calls", "lib.X", 1), ("has", "lib.Loan", 2)],
        *[("uses", "lib.Loan", 3), ("uses", "lib.X", 1)],
    ]
    assert facts.members["app.Desk"].fields[0].type == "lib.Loan"
    assert [(f.relation, f.static) for f in facts.relations if f.source == "app.Shelf"] == [
        ("aggregates", True),
        ("uses", True),
    ]


@pytest.mark.parametrize(
    ("declared", "loan", "called"),
    [
        (LOAN, "ImmutableLoan.builder().from(null).x(null).addAllTags(null).build()", "Loan"),
        (LOAN, "ImmutableLoan.of(null, 1).withX(null)", "Loan"),
        (LOAN, "ImmutableLoan.copyOf(null)", "Loan"),
        (
            "@Value.Immutable abstract class AbstractLoan { abstract X x(); }",
            "ImmutableLoan.of()",
            "AbstractLoan",
        ),
        (
            "interface Base { X x(); } @Value.Immutable interface Loan extends Base {}",
            "ImmutableLoan.builder().x(null).build()",
            "Loan",
        ),
        (
            "@Value.Immutable interface Loan<T> { T x(); }",
            "ImmutableLoan.<X>builder().x(null).build()",
            "Loan",
        ),
        (f"class Bank {{ {LOAN} }}", "ImmutableLoan.of()", "Bank.Loan"),
        (
            f"@Value.Enclosing class Bank {{ {LOAN} }}",
            "ImmutableBank.Loan.builder().build().withX(null)",
            "Bank.Loan",
        ),
        (
            f"@Value.Enclosing @Value.Immutable interface Bank {{ Loan loan(); {LOAN} }}",
            "ImmutableBank.builder().loan(ImmutableBank.Loan.of()).build().loan()",
            "Bank Bank.Loan",
        ),
        (
            "interface Loan { X x(); } @Value.Include({Loan.class}) class Models {}",
            "ImmutableLoan.of()",
            "Loan",
        ),
        (
            "@Value.Immutable interface Loan { X x(); class Builder extends ImmutableLoan.Builder "
            "{ Builder due() { return this; } } }",
            "new Loan.Builder().x(null).due().build()",
            "Loan Loan.Builder",
        ),
        (
            '@Value.Style(typeAbstract = {"Base*", "*Def"}, typeImmutable = "*", build = "done", '
            'with = "but*") class Bank { @Value.Immutable interface LoanDef { X x(); } }',
            "Loan.builder().done().butX(null)",
            "Bank.LoanDef",
        ),
        (
            f"@Value.Modifiable {LOAN}",
            "ModifiableLoan.create().setX(null).addTags(null).toImmutable()",
            "Loan",
        ),
    ],
)
def test_ways_to_a_value(targets, declared, loan, called):
    files = {
        "Model.java": f"{IMPORTS} {declared} {X}",
        "A.java": f"class A {{ void m() {{ {loan}.x().x(); }} }}",
    }
    assert targets(files) == f"{called} X"


@pytest.mark.parametrize(
    ("imports", "annotation", "held"),
    [
        ("import org.immutables.value.*;", "Value.Immutable", "Loan"),
        ("import org.immutables.value.Value.Immutable;", "Immutable", "Loan"),
        ("import static org.immutables.value.Value.*;", "Immutable", "Loan"),
        ("", "org.immutables.value.Value.Immutable", "Loan"),
        (f"{IMPORTS} import net.jcip.annotations.Immutable;", "Immutable", ""),
        (IMPORTS, "Value.Style", ""),
    ],
)
def test_only_its_own_annotation_counts(targets, imports, annotation, held):
    source = f"{imports} @{annotation} interface Loan {{}} class A {{ ImmutableLoan loan; }}"
    assert targets(source, "has") == held


def test_generated_source_that_is_read_is_a_type_of_its_own(targets):
    files = {
        "A.java": f"{IMPORTS} {LOAN} {X} class A {{ ImmutableLoan loan; }}",
        "ImmutableLoan.java": "abstract class ImmutableLoan implements Loan {}",
    }
    assert targets(files, "has") == "ImmutableLoan"


def test_a_type_s_own_factory_is_no_relation(facts_of):
    own = "static Loan of() { return ImmutableLoan.builder().build(); }"
    facts = facts_of(f"{IMPORTS} @Value.Immutable interface Loan {{ {own} }}")
    assert not facts.relations
    assert facts.coverage.resolved_calls == facts.coverage.calls == 2
