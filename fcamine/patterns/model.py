"""The values that pattern detection and queries give."""

from collections.abc import Callable

from msgspec import Struct

DEFAULT_CONFIDENCE = 0.5
"""Candidates below this have a pattern's shape, but too little sign of its intent."""


class Evidence(Struct, frozen=True, gc=False):
    """One thing in the code that supports a match.

    >>> import fcamine
    >>> (composite,) = fcamine.load("docs/example").patterns(names="composite")
    >>> composite.evidence[0].text
    'TaskGroup keeps children of type Task in tasks'
    """

    text: str
    """A short sentence with simple names, such as `TestSuite aggregates Test`."""
    file: str = ""
    """As in `Type.file`; empty if unknown."""
    line: int = 0
    type: str = ""
    """The project type in whose code the line is; empty if unknown."""


class PatternPlayer(Struct, frozen=True, gc=False):
    """A type in one role of a design, and why it is there.

    >>> import fcamine
    >>> (composite,) = fcamine.load("docs/example").patterns(names="composite")
    >>> [player.name for player in composite.players if player.role == "composite"]
    ['kiln.core.TaskGroup']
    """

    name: str
    role: str
    evidence: Evidence
    """It is about this player, and is in the player's own code wherever that shows it."""


class Candidate(Struct, frozen=True):
    """One design that looks like a pattern, with all its players.

    >>> import fcamine
    >>> (composite,) = fcamine.load("docs/example").patterns(names="composite")
    >>> composite.name, composite.roles["composite"]
    ('kiln.core.Task', ('kiln.core.TaskGroup',))
    """

    pattern: str
    confidence: float
    """From 0 to 1. It ranks the evidence for the pattern, and is no probability."""
    roles: dict[str, tuple[str, ...]]
    """The qualified players of each role that has any, supertypes first. The anchor leads.

    A player may be a library type, which is not among the facts' types.
    """
    anchor: str
    """The role whose players identify the design."""
    summary: str
    """What the pattern is for, in one line."""
    evidence: tuple[Evidence, ...] = ()
    """Why the design as a whole is reported: its best match, and what raised its confidence."""
    id: str = ""
    """Such as `composite-1f2e3d4c`. It stays the same while players come and go."""
    name: str = ""
    """The player that the design is built around, such as the interface of a family of adapters."""
    players: tuple[PatternPlayer, ...] = ()
    """All who are in `roles`, in that order, each with its own evidence."""
    generated: bool = False
    """Whether its best match is in code that a tool wrote."""
    routine: bool = False
    """Whether it is only a habit of Java, such as a value's builder or a stateless `INSTANCE`."""

    def roles_of(self, name: str) -> tuple[str, ...]:
        """The roles that the class with this qualified name plays; none if it is no player.

        >>> import fcamine
        >>> (composite,) = fcamine.load("docs/example").patterns(names="composite")
        >>> composite.roles_of("kiln.core.TaskGroup")
        ('composite',)
        """
        return tuple(role for role, players in self.roles.items() if name in players)


class Detection(Struct, frozen=True):
    """The candidates for some patterns, and the patterns that could not be looked for.

    >>> import fcamine
    >>> found = fcamine.load("docs/example").detect_patterns(names="composite")
    >>> len(found.candidates), found.refused
    (1, ())
    """

    candidates: tuple[Candidate, ...]
    """The most certain come first, then the most used. Generated and routine code comes last."""
    refused: tuple[str, ...] = ()
    """The names of the patterns that would have passed the time or memory limit."""


class Matches(Struct, frozen=True, dict=True):
    """The answer to a query.

    >>> import fcamine
    >>> found = fcamine.load("docs/example").find("B specializes A, B aggregates A")
    >>> found.roles, found.rows
    (('B', 'A'), (('kiln.core.TaskGroup', 'kiln.core.Task'),))
    >>> [evidence.text for evidence in found.evidence(found.rows[0])]
    ['TaskGroup specializes Task', 'TaskGroup aggregates Task']
    """

    roles: tuple[str, ...]
    """In the order in which the query first names them."""
    rows: tuple[tuple[str, ...], ...]
    """Sorted; one qualified name for each role. Members are `pkg.T#field`, `pkg.T#method(int)`."""
    members: dict[str, tuple[str, str]] = {}
    """For each method and field in the rows: its type, and its own part of the name."""

    def evidence(self, row: tuple[str, ...]) -> tuple[Evidence, ...]:
        """The evidence for one of the rows. Raises KeyError for any other row.

        A query may have a million rows, so this is worked out on request and is not a field.

        >>> import fcamine
        >>> found = fcamine.load("docs/example").find("B specializes A, B aggregates A")
        >>> found.evidence(found.rows[0])[0].file
        'kiln/core/TaskGroup.java'
        """
        explain: Callable[[tuple[str, ...]], tuple[Evidence, ...]] = vars(self)["explain"]
        return explain(row)

    def explained_by(self, explain: Callable[[tuple[str, ...]], tuple[Evidence, ...]]) -> "Matches":
        """Give these matches the function behind `evidence`, and return them. `find` does so."""
        vars(self)["explain"] = explain
        return self
