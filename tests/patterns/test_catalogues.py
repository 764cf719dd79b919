import random
import re
from itertools import permutations
from pathlib import Path

import pytest

from fcamine.errors import FcamineError, InputError, UsageError
from fcamine.facts.model import Facts
from fcamine.model.index import Model
from fcamine.patterns import catalogue
from fcamine.patterns.clauses import is_slot
from fcamine.patterns.detect import detect
from fcamine.patterns.find import find
from fcamine.patterns.model import Evidence
from fcamine.patterns.vocabulary import PHRASES
from tests.patterns.java import changed, facts_of

DOCS = Path(__file__).parents[2] / "docs"
BANK = """
class Db { void save() { System.gc(); } }
class Accounts { final Db db;
    Accounts(Db db) { this.db = db; } void add() { db.save(); } }
class Loans { Db db; void add() { db.save(); } }
class Teller { Accounts accounts; }
"""
# Written for format 1. Every later release must read this text with this result.
FORMAT_1 = """\
format: 1

define A talks to B through F:  # a comment
    m invokes _ on F, A declares F
    F holds B

pattern: Data Gateway
    about: Is the only way
           to the database.
    roles: gateway, database, user
    per: gateway
    match 0.4:
        gateway talks to database through link
        database = Db or database = org.absent.Db
    maybe +0.3: link is final
    maybe -0.1: not _ has gateway
    with: user has gateway
    unless: singleton of Singleton
"""
FORMAT_2 = """format: 2
scale: 0.1, 0.6, 0.9
pattern: Holder
    roles: holder, held
    per: held
    match 1: holder has held, held = Db
    match 0: holder has held, not held = Db
    maybe +1: holder keeps field, field is final
    unless: teller of Staff
pattern: Staff
    roles: teller
    match 1: teller = Loans
"""


@pytest.fixture
def run(tmp_path):
    def run(text, encoding="utf-8", **options):
        path = tmp_path / "own.patterns"
        path.write_bytes(text.encode(encoding))
        return detect(Model(facts_of(BANK)), catalogues=[path], **options).candidates

    return run


def test_a_catalogue_in_format_1(run):
    (found,) = run(FORMAT_1)
    assert (found.pattern, found.confidence, found.anchor) == ("Data Gateway", 0.7, "gateway")
    assert found.roles == {"gateway": ("Accounts",), "database": ("Db",), "user": ("Teller",)}
    assert found.summary == "Is the only way to the database."
    assert found.evidence == (
        Evidence("Accounts talks to Db through db", "Main.java", 4, "Accounts"),
        Evidence("Accounts.db is final", "Main.java", 3, "Accounts"),
    )
    found = run(FORMAT_1, patterns=["data-gateway"], min_confidence=0)
    assert [(c.roles["gateway"], c.confidence) for c in found] == [
        (("Accounts",), 0.7),
        (("Loans",), 0.3),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_catalogue_saved_on_windows(run, encoding):
    assert run(FORMAT_1.replace("    ", "\t").replace("\n", "\r\n"), encoding) == run(FORMAT_1)


def test_own_patterns_and_phrases_replace_built_in_ones(run):
    text = """format: 1
    define A has B: B has A
    pattern: singleton
    roles: one
    match: one has Teller"""
    (found,) = run(text)
    assert (found.pattern, found.confidence, found.roles) == (
        "singleton",
        1,
        {"one": ("Accounts",)},
    )


def test_a_mistake_names_the_file_and_shows_the_place(run, tmp_path):
    with pytest.raises(InputError) as caught:
        run(changed(FORMAT_1, "gateway talks", "gateway talsk"))
    assert str(caught.value) == (
        f"{tmp_path / 'own.patterns'}:13: unknown word 'talsk'; did you mean 'talks'?\n"
        "          gateway talsk to database through link\n"
        "                  ^^^^^"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (FORMAT_1, "", "is empty"),
        (FORMAT_1, "format: 1", "has no pattern"),
        ("format: 1", "", ":3: a catalogue starts with 'format: 1'"),
        ("format: 1", "format: 3\nnovelty: yes", ":1: .* needs a later fcamine"),
        ("roles:", "role:", ":10: .* did you mean 'roles'"),
        ("per:", "per", ":11: .* needs a colon"),
        ("pattern: Data Gateway", "", ":8: 'about' belongs after"),
        ("pattern: Data Gateway", "pattern:", ":7: the pattern needs a name"),
        ("    roles: gateway, database, user\n", "", ":7: .* no 'roles' line"),
        ("database, user", "Database", ":10: expected a role"),
        ("database, user", "database, usr", ":10: .* did you mean 'user'"),
        ("database, user", "link", ":10: only types are reported"),
        ("per: gateway", "per: user", ":11: the match at line 13 must say what user is"),
        ("match 0.4", "match 40", ":12: expected a number from 0 to 1"),
        ("maybe +0.3", "maybe", ":15: expected a number from -1 to 1"),
        ("link is final", "link is interface", ":15: link is a field"),
        ("F holds B", "F holds C", ":3: B must be in the phrase once, and in its clauses"),
        ("F holds B", "A talks to B through F", ":5: "),
        ("of Singleton", "of Singelton", ":18: .* did you mean 'Singleton'"),
        ("singleton of", "single of", ":18: Singleton has no role"),
        ("with: user", "shape: A uses B\nwith: user", ":17: a shape has only mined relations"),
        (
            "    unless",
            "pattern: data-gateway\nroles: A\nmatch: A has _\nunless",
            ":18: .* already",
        ),
    ],
)
def test_mistakes(run, old, new, message):
    with pytest.raises(InputError, match=message):
        run(changed(FORMAT_1, old, new))


def test_wrong_arguments(tmp_path):
    facts = facts_of(BANK)
    with pytest.raises(InputError, match="cannot read"):
        detect(Model(facts), catalogues=[tmp_path / "absent"])
    with pytest.raises(InputError, match="needs source"):
        detect(Model(Facts(facts.types, facts.relations)))
    with pytest.raises(UsageError, match="did you mean 'Composite'"):
        detect(Model(facts), patterns=["composit3"])
    with pytest.raises(UsageError, match="from 0 to 1"):
        detect(Model(facts), min_confidence=50)


def damaged(rng, text):
    pieces = re.findall(r"\w+|\W", text)
    junk = [*pieces, *'()"+_:#\0\x1b²é\r', "not", "or", "most", "at least", "!=", "9" * 5000]
    for _ in range(rng.randint(1, 4)):
        place = rng.randrange(len(pieces) + 1)
        pieces[place : place + rng.choice([0, 1, 1, 3])] = rng.choices(junk, k=rng.randint(0, 2))
    return "".join(pieces)


def outcomes(call, texts):
    """Any exception but fcamine's own fails the test."""
    for text in texts:
        try:
            call(text)
            yield "result"
        except FcamineError:
            yield "error"


def test_damaged_queries_give_a_result_or_a_clear_error():
    rng = random.Random(1)
    query = """A has+ B or (A calls B, A != B), not (A declares m, m is named "a*|[b")
               at least 1 f (f holds B), most C (C uses A) also (C is not enum), B = Db"""
    texts = (damaged(rng, query) for _ in range(3000))
    assert set(outcomes(lambda text: find(Model(facts_of(BANK)), text), texts)) == {
        "result",
        "error",
    }


@pytest.mark.parametrize(
    ("text", "name"), [(FORMAT_1, "data"), (FORMAT_2, "holder")], ids=["1", "2"]
)
def test_damaged_catalogues_give_a_result_or_a_clear_error(run, text, name):
    rng = random.Random(2)
    texts = (damaged(rng, text) for _ in range(600))
    assert set(outcomes(lambda text: run(text, patterns=[name]), texts)) == {"result", "error"}


def test_a_catalogue_in_format_2(run):
    found = run(FORMAT_2, patterns=["holder"], min_confidence=0)
    assert [(c.name, c.roles["holder"], c.confidence) for c in found] == [
        ("Db", ("Accounts",), 0.9),
        ("Accounts", ("Teller",), 0.1),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("scale: 0.1, 0.6, 0.9\n", "", ":2: format 2 goes on with"),
        ("0.6, 0.9", "0.9, 0.6", ":2: expected rising numbers"),
        ("0.1, 0.6, 0.9", "", ":2: expected rising numbers"),
        ("format: 2", "format: 1", ":2: 'scale' belongs right after"),
        ("+1", "+0.5", ":8: expected points"),
    ],
)
def test_mistakes_in_format_2(run, old, new, message):
    with pytest.raises(InputError, match=message):
        run(changed(FORMAT_2, old, new))


@pytest.mark.parametrize("name", ["Service", "org.web.Service"])
def test_an_annotation_counts_however_it_was_imported(tmp_path, name):
    facts = facts_of(
        "package a; import org.web.*; @Service class A {} package b; import org.web.Service;"
        "@Service class B { @Service int f; } class C { @Service void m() {} }"
    )
    (path := tmp_path / "own.patterns").write_text(
        f"format: 1\npattern: Bean\nroles: T\nmatch: T is annotated with {name}"
    )
    found = detect(Model(facts), patterns=["bean"], catalogues=[path]).candidates
    assert sorted(candidate.name for candidate in found) == ["a.A", "b.B"]


def test_no_phrase_takes_a_role_of_another_for_one_of_its_words():
    """`M invokes N on self` would change what a catalogue with the role `self` means."""
    released = {"this", "super"}
    for phrase, other in permutations(PHRASES, 2):
        if len(phrase.words) == len(other.words):
            pairs = list(zip(phrase.words, other.words, strict=True))
            if all(is_slot(theirs) or ours == theirs for ours, theirs in pairs):
                assert {w for w, slot in pairs if is_slot(slot) and not is_slot(w)} <= released


def test_the_docs_name_every_pattern_role_and_phrase():
    docs = "".join((DOCS / page).read_text("utf-8") for page in ("patterns.md", "queries.md"))
    assert len(catalogue.built_in()) == 24
    for pattern in catalogue.built_in():
        assert f"| {pattern.name} | {', '.join(pattern.roles)} |" in docs
    for phrase in PHRASES:
        is_adjective = len(phrase.words) == 3 and phrase.words[1] == "is"
        words = phrase.words[2:] if is_adjective else phrase.words[1:-1] or phrase.words[1:]
        assert re.search(rf"`([A-Z] (is )?)?{' '.join(words)}[` ]", docs), phrase.words


def test_the_catalogue_in_the_docs_is_valid():
    (text,) = re.findall(
        r"```\n(format: .*?)```", (DOCS / "queries.md").read_text("utf-8"), re.DOTALL
    )
    assert [pattern.name for pattern in catalogue.read(text, "docs")] == ["Repository"]
