"""How a phrase is declared.

In its text, T and U are types, M and N methods, F and G fields, and P is a package. Its meaning is
a function that gives the true rows about some first players, or about all. Each row has its line in
the first player's file, where 0 stands for that player's own line.
"""

from collections.abc import Callable, Iterable

from fcamine.facts.detail import Detail
from fcamine.model.things import Row, Thing
from fcamine.patterns.clauses import Lines, Meaning, Phrase, is_slot

_SORTS = {"T": "type", "U": "type", "M": "method", "N": "method", "F": "field", "G": "field"}


class Phrases(list[Phrase]):
    """The phrases of one module."""

    def add(
        self,
        text: str,
        meaning: Meaning,
        *,
        needs: Detail = Detail.MEMBERS,
        quiet: bool = False,
        whole: bool = False,
    ) -> None:
        words = tuple(text.split())
        sorts = tuple(_SORTS.get(word, "package") for word in words if is_slot(word))
        self.append(Phrase(words, sorts, meaning, needs, quiet or len(sorts) == 1, whole))

    def define(
        self, text: str, *, needs: Detail = Detail.MEMBERS, quiet: bool = False, whole: bool = False
    ) -> Callable[[Meaning], Meaning]:
        """`add` as a decorator."""

        def add(meaning: Meaning) -> Meaning:
            self.add(text, meaning, needs=needs, quiet=quiet, whole=whole)
            return meaning

        return add


def each(things: Iterable[Thing]) -> Lines:
    """The rows of an adjective."""
    return dict.fromkeys(zip(things), 0)


def rows(true: Iterable[Row]) -> Lines:
    """Rows that stand at their first player's own line."""
    return dict.fromkeys(true, 0)
