"""The values that pattern detection and queries give."""

from collections.abc import Callable

from msgspec import Struct

DEFAULT_CONFIDENCE = 0.5
"""Candidates below this have a pattern's shape, but too little sign of its intent."""


class Evidence(Struct, frozen=True, gc=False):
    """One thing in the code that supports a match."""

    text: str
    """A short phrase with simple names, such as `TestSuite aggregates Test`."""
    file: str = ""
    """As in `Type.file`; empty if unknown."""
    line: int = 0


class Candidate(Struct, frozen=True):
    """One design that looks like a pattern."""

    pattern: str
    confidence: float
    """From 0 to 1. It orders candidates by their evidence, and is not a probability."""
    roles: dict[str, tuple[str, ...]]
    """The qualified players of each role that has any, supertypes first. The anchor leads.

    A player may be a library type, which is not among the facts' types.
    """
    anchor: str
    """The role whose players identify the design."""
    summary: str
    """What the pattern is for, in one line."""
    evidence: tuple[Evidence, ...] = ()


class Matches(Struct, frozen=True):
    """The answer to a query."""

    roles: tuple[str, ...]
    """In the order in which the query first names them."""
    rows: tuple[tuple[str, ...], ...]
    """Sorted; one qualified name for each role. Members are `pkg.T#field`, `pkg.T#method(int)`."""
    evidence: Callable[[tuple[str, ...]], tuple[Evidence, ...]]
    """Gives the evidence for one of the rows."""
