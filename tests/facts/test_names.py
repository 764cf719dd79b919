import pytest

import fcamine
from fcamine.facts.names import short_names

NAMES = ["a.Suite", "a.ActiveSuite", "a.Test", "b.Test", "b.Test.In", "x.Dup@one", "x.Dup@two"]


@pytest.fixture
def project(facts_file):
    return fcamine.load(facts_file(**dict.fromkeys([*NAMES, "Solo", "a.Solo"], "class")))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Suite", "a.Suite"),
        ("b.Test", "b.Test"),
        ("Solo", "Solo"),
        ("Test$In", "b.Test.In"),
        ("Suite.java", "a.Suite"),
        ("Dup@two", "x.Dup@two"),
    ],
)
def test_the_last_parts_name_a_class(project, typed, name):
    assert project.resolve(typed) == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Test", "ambiguous.*\n  a.Test\n  b.Test$"),
        ("x.Dup", "ambiguous.*\n  x.Dup@one\n  x.Dup@two$"),
        ("suit", "the nearest are:\n  a.Suite\n  a.ActiveSuite"),
        ("", "no class is named"),
    ],
)
def test_a_wrong_name_lists_the_candidates(project, typed, message):
    with pytest.raises(fcamine.UsageError, match=message):
        project.resolve(typed)


def test_short_names_resolve_to_their_class(project):
    short = short_names(project.facts)
    assert (short["a.Suite"], short["a.Test"], short["b.Test.In"]) == ("Suite", "a.Test", "Test.In")
    assert [project.resolve(short[name]) for name in project.facts.types] == [*project.facts.types]
