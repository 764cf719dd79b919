"""A parsed query: a tree of clauses.

Each clause knows the roles that it `mentions`, and those that it `binds`, that is, finds players
for. A role that no clause of an enclosing group binds is local to the clause that mentions it.
"""

from collections.abc import Callable, Iterator

from msgspec import Struct

from fcamine.facts.detail import Detail
from fcamine.model.things import Row
from fcamine.patterns.index import Among, FactIndex
from fcamine.patterns.tokens import Token

Lines = dict[Row, int]
Meaning = Callable[[FactIndex, Among], Lines]
Roles = frozenset[str]
ANYTHING = "_"


class Phrase(Struct, frozen=True, eq=False):
    """A form of sentence, such as `M invokes N on F`, and what makes it true."""

    words: tuple[str, ...]
    """A capital letter is a slot."""
    sorts: tuple[str, ...]
    """What each slot takes: a `type`, `method`, `field` or `package`."""
    meaning: "Meaning | Conjunction"
    """Gives the true rows, with their lines in the first player's file; or is a definition."""
    needs: Detail = Detail.MEMBERS
    """The least that the facts must hold to tell."""
    quiet: bool = False
    """Too plain to show as evidence, unless there is no other."""
    whole: bool = False
    """Whether all its rows are made at once, since they are few and often needed."""

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(filter(is_slot, self.words))


class Sentence(Struct, frozen=True, eq=False):
    """A phrase with a role or class name in each slot."""

    start: Token
    mentions: Roles
    binds: Roles
    terms: tuple[Token, ...]
    readings: list[Phrase]
    """The phrases with these words. Checking leaves the one whose sorts fit."""
    transitive: bool = False

    @property
    def phrase(self) -> Phrase:
        return self.readings[0]


class Differ(Struct, frozen=True, eq=False):
    """`A != B`."""

    start: Token
    mentions: Roles
    binds: Roles
    terms: tuple[Token, ...]


class Conjunction(Struct, frozen=True, eq=False):
    """Clauses that must all hold."""

    start: Token
    mentions: Roles
    binds: Roles
    parts: tuple["Clause", ...]
    ordered: bool = False
    """Whether they are matched as they are written, and not in an order that the engine picks."""


class Either(Struct, frozen=True, eq=False):
    """`… or …`."""

    start: Token
    mentions: Roles
    binds: Roles
    parts: tuple[Conjunction, ...]


class Not(Struct, frozen=True, eq=False):
    """`not …`."""

    start: Token
    mentions: Roles
    binds: Roles
    parts: tuple[Conjunction]


class Count(Struct, frozen=True, eq=False):
    """`at least 2 role (…)` with one part, or `most role (…) also (…)` with two."""

    start: Token
    mentions: Roles
    binds: Roles
    parts: tuple[Conjunction, ...]
    counted: Token
    least: int


Clause = Sentence | Differ | Either | Not | Count


def is_slot(word: str) -> bool:
    return len(word) == 1 and word.isupper()


def leaves(clause: Clause | Conjunction) -> Iterator[Sentence | Differ]:
    """The clauses that have terms, in the order of the text."""
    if isinstance(clause, Sentence | Differ):
        yield clause
    else:
        for part in clause.parts:
            yield from leaves(part)


def missing(clause: Clause, visible: Roles, bound: Roles) -> Roles:
    """The roles that other clauses must bind before this one can be matched."""
    shared = clause.mentions if isinstance(clause, Differ) else clause.mentions & visible
    return shared - clause.binds - bound
