import pytest

from fcamine.facts.document import to_json
from fcamine.facts.subsets import without


@pytest.fixture
def hashes(facts_of):
    """Those of the same annotations on a type, a field and a method."""

    def find(written, body=""):
        source = f"{written} class A {{ {written} int x; {written} void m() {{ {body} }} }}"
        own = facts_of(source).members["A"]
        assert own.annotation_hashes == own.fields[0].annotation_hashes
        assert own.annotation_hashes == own.methods[0].annotation_hashes
        return own.annotation_hashes

    return find


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("@B", "@B()"),
        ('@B("x")', '@B(value = {"x",})'),
        ("@B(a = 1, b = C.D)", "@B(b=C . D, /* why */\n a=1)"),
        ("@B(@C(a = 1, b = 2))", "@B(@C(b = 2, a = 1))"),
        ('@B("a long text")', '@B("a long "\n + "text")'),
        ('@B("""\n  text\n  """)', '@B("""\n      text\n      """)'),
    ],
)
def test_the_same_arguments(hashes, one, other):
    assert hashes(one) == hashes(other)


def test_other_arguments(hashes):
    written = "@B", '@B("a b")', '@B("ab")', "@B(a = 1)", "@B(b = 1)", "@B({1, 2})", "@B({2, 1})"
    written += "@B({})", "@B(1) @B(2)", "@B(1) @B(3)", "@B(@C)", "@B(@D)", "@B(' ')", "@B('_')"
    assert len(set(map(hashes, written))) == len(written)


def test_a_syntax_error_changes_no_hash(hashes):
    written = '@B(a = "x y", b = "z!", c = \',\')'
    assert hashes(written, "int y = ;") == hashes(written)


def test_only_paths_are_kept_as_text(facts_of):
    facts = facts_of("""import org.springframework.web.bind.annotation.*;
        @Key("hidden one") class A {
            static final String KEY = "hidden two";
            @GetMapping(path = "/shown", headers = KEY) void m(@Key("hidden three") int x) {}
        }""")
    assert b"/shown" in to_json(facts)
    assert b"hidden" not in to_json(facts)


def test_a_hidden_annotation_takes_its_hash_with_it(facts_of):
    facts = facts_of("@interface B {} @B(1) @C @D(2) class A {}")
    assert (
        without(facts, {"B"}).members["A"].annotation_hashes
        == facts.members["A"].annotation_hashes[1:]
    )
