"""Each relation as a verb. Its own name is the exact active form."""

from typing import NamedTuple


class Verb(NamedTuple):
    passive: str
    """Tells it from every other relation, as a list of a class's relations must."""
    everyday: str
    """For a sentence that is read without the glossary. Some relations share one."""
    everyday_passive: str


VERBS = {
    "specializes": Verb("specialized by", "extends", "extended by"),
    "has": Verb("held by", "has", "held by"),
    "aggregates": Verb("aggregated by", "collects", "collected by"),
    "calls": Verb("called by", "calls", "called by"),
    "forwards": Verb("forwarded to by", "calls", "called by"),
    "creates": Verb("created by", "creates", "created by"),
    "produces": Verb("produced by", "produces", "produced by"),
    "instantiates": Verb("instantiated by", "creates", "created by"),
    "uses": Verb("used by", "uses", "used by"),
    # Only idioms have these.
    "encloses": Verb("enclosed by", "has", "nested in"),
    "implements": Verb("implemented by", "implements", "implemented by"),
    "inherits": Verb("inherited by", "inherits", "inherited by"),
}
