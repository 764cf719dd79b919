"""Each relation as a verb. Its own name is the active form for one class."""

from typing import NamedTuple


class Verb(NamedTuple):
    plural: str
    passive: str


VERBS = {
    "specializes": Verb("specialize", "specialized by"),
    "has": Verb("have", "held by"),
    "aggregates": Verb("aggregate", "aggregated by"),
    "calls": Verb("call", "called by"),
    "forwards": Verb("forward to", "forwarded to by"),
    "creates": Verb("create", "created by"),
    "produces": Verb("produce", "produced by"),
    "instantiates": Verb("instantiate", "instantiated by"),
    "uses": Verb("use", "used by"),
    # Only idioms have these.
    "encloses": Verb("enclose", "enclosed by"),
    "inherits": Verb("inherit from", "inherited by"),
}


def singular_verb(relation: str) -> str:
    """
    >>> singular_verb("has"), singular_verb("forwards")
    ('has', 'forwards to')
    """
    return " ".join([relation, *VERBS[relation].plural.split()[1:]])


def plural_verb(relation: str, passive: bool = False) -> str:
    """
    >>> plural_verb("has"), plural_verb("creates", passive=True)
    ('have', 'are created by')
    """
    return f"are {VERBS[relation].passive}" if passive else VERBS[relation].plural


def verb_for(relation: str, passive: bool, subjects: int) -> str:
    if subjects > 1:
        return plural_verb(relation, passive)
    return f"is {VERBS[relation].passive}" if passive else singular_verb(relation)
