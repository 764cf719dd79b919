"""The builder steps for a `@Singular` collection: add one, add many, and clear."""

import re
from collections.abc import Iterator

from fcamine.java.lombok.target import split_type

_ENDINGS = {
    **{f"{end}s": end for end in ("", "axe", "movie", "shoe", "zombie")},
    **{f"{end}es": end for end in ("o", "x", "ch", "sh", "ss", "alias", "bus", "status")},
    **{f"{end}es": f"{end}is" for end in ("analys", "diagnos", "prognos", "synops", "thes")},
    "ies": "y",
    "lves": "lf",
    "rves": "rf",
    "quizzes": "quiz",
    "children": "child",
    "indices": "index",
    "vertices": "vertex",
    "matrices": "matrix",
    "minutiae": "minutia",
    "octopodes": "octopus",
}
_WHOLE_WORDS = {
    "men": "man",
    "women": "woman",
    "mice": "mouse",
    "lice": "louse",
    "leaves": "leaf",
    "crises": "crisis",
    "testes": "testis",
}
_OBJECT = "java.lang.Object"


def singular(plural: str) -> str:
    """The name that Lombok chooses, be it English or not. The longest known ending decides.

    >>> [singular(name) for name in ("subChildren", "entries", "taxes", "statuses")]
    ['subChild', 'entry', 'taxe', 'status']
    """
    for start, letter in enumerate(plural):
        known = _ENDINGS | _WHOLE_WORDS if letter.isupper() or not start else _ENDINGS
        if (end := known.get(plural[start:].lower())) is not None:
            return plural[:start] + (end.capitalize() if letter.isupper() else end)
    return plural


def element_types(collection: str) -> tuple[tuple[str, ...], str]:
    """The parameters of the step that adds one element, and that of the step that adds many."""
    name, arguments = split_type(collection)
    count = 3 if name.endswith("Table") else 2 if name.endswith("Map") else 1
    elements = tuple([*_bounds(arguments), *[_OBJECT] * count][:count])
    is_guava = name.rpartition(".")[2].startswith("Immutable")
    many = "java.lang.Iterable" if is_guava else "java.util.Collection"
    many = {2: "java.util.Map", 3: "com.google.common.collect.Table"}.get(count, many)
    return elements, f"{many}<{','.join(elements)}>"


def _bounds(arguments: list[str]) -> Iterator[str]:
    for argument in arguments:
        bounded = re.fullmatch(r"\?\s*extends\b(.*)", argument, re.DOTALL)
        yield bounded[1].strip() if bounded else _OBJECT if argument[:1] == "?" else argument
