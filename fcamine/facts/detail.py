"""How much some facts hold. Those from source hold everything, and those of an older file less."""

from enum import IntEnum

from fcamine.errors import InputError
from fcamine.facts.model import Facts


class Detail(IntEnum):
    """Each level holds all that those below it do. From 1 on, it is the version of a JSON file."""

    RELATIONS = 0
    """A three-column file."""
    MEMBERS = 1
    """Adds fields, methods and calls, library types, and every file and line."""
    ANNOTATIONS = 2
    """Adds annotations, the overload of each call, library elements, class names in strings and
    Javadoc, modules, and the static and generated marks."""
    ROUTES = 3
    """Adds routes, calls of constructors, the events that methods publish, hashes of annotations'
    arguments, annotations of parameters, `*` imports, the lines of repeated calls, and what service
    files and `web.xml` list."""


_ADDS = {
    Detail.MEMBERS: ("methods", "library supertypes"),
    Detail.ANNOTATIONS: ("annotations", "names in strings"),
    Detail.ROUTES: (
        "routes",
        "calls of constructors",
        "events",
        "arguments of annotations",
        "service files",
    ),
}


def detail_of(facts: Facts) -> Detail:
    return Detail.RELATIONS if facts.members is None else Detail(facts.version)


def lacking(facts: Facts, needed: Detail) -> tuple[str, ...]:
    """What the facts cannot tell of a question that needs so much, in the user's words.

    >>> lacking(Facts({}, ()), Detail.MEMBERS)
    ('methods', 'library supertypes')
    """
    absent = (level for level in _ADDS if detail_of(facts) < level <= needed)
    return tuple(word for level in absent for word in _ADDS[level])


def require(facts: Facts, needed: Detail, question: str) -> None:
    """Raise InputError unless the facts hold that much.

    >>> require(Facts({}, ()), Detail.MEMBERS, "a recipe")
    Traceback (most recent call last):
    fcamine.errors.InputError: a recipe needs source: a three-column facts file has no members
    """
    held = detail_of(facts)
    if held >= needed:
        return
    if held is Detail.RELATIONS:
        raise InputError(f"{question} needs source: a three-column facts file has no members")
    raise InputError(
        f"{question} needs source: a facts file of version {held.value} does not hold enough"
    )
