import pytest

from fcamine.patterns.shapes import pattern_names


def intent(text):
    return tuple((name, int(i), int(j)) for name, i, j in map(str.split, text.split(", ")))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("aggregates 3 1, specializes 3 1, specializes 2 1", ("Composite",)),
        ("aggregates 1 2, specializes 1 2, specializes 3 2, has 4 3", ("Composite",)),
        ("aggregates 1 2, specializes 1 2, forwards 1 2", ("Composite",)),
        ("has 1 2, specializes 1 2, specializes 3 1", ("Decorator",)),
        ("has 1 2, specializes 1 2, specializes 3 2", ("Decorator",)),
        ("specializes 1 3, specializes 2 3, has 1 2, forwards 1 2", ("Proxy",)),
        ("aggregates 1 2, specializes 1 2", ()),  # the leaf cannot be the composite again
        ("aggregates 2 1, specializes 1 2, specializes 3 2", ()),
        ("has 1 2, specializes 3 2", ()),
    ],
)
def test_pattern_names(text, names):
    assert pattern_names(intent(text)) == names
