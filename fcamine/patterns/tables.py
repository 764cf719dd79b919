"""Rows in memory, and the few operations of relational algebra that the engine needs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import compress, groupby, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from fcamine.model.things import Row, Thing
from fcamine.patterns.clauses import Roles, Sentence


class RowTable:
    """Distinct rows, each with its origin: a line for a fact, a Trail for a derived row."""

    def __init__(self, rows: dict[Row, Any]) -> None:
        self.rows = rows
        self._indexes: dict[tuple[int, ...], dict[Any, list[Row]]] = {}

    def extend(self, rows: Mapping[Row, Any]) -> None:
        """Add rows that it does not have yet."""
        self.rows.update(rows)
        for columns, index in self._indexes.items():
            _enter(rows, columns, index)

    def index(self, columns: tuple[int, ...]) -> Mapping[Any, list[Row]]:
        """The rows by their `itemgetter(*columns)`."""
        if columns not in self._indexes:
            self._indexes[columns] = defaultdict(list)
            _enter(self.rows, columns, self._indexes[columns])
        return self._indexes[columns]

    def matches(self, columns: Sequence[str], found: "Bindings") -> list[Collection[Row]]:
        """For each row of `found`, the rows that agree with it; `columns` names their roles."""
        known = tuple(place for place, role in enumerate(columns) if role in found.roles)
        places = [found.roles.index(columns[place]) for place in known]
        rows = self.rows
        if not known:
            return [rows] * len(found.rows)
        if len(known) == len(columns):
            return [(key,) if key in rows else () for key in map(picker(places), found.rows)]
        return list(map(self.index(known).get, map(itemgetter(*places), found.rows), repeat(())))

    def agrees(self, columns: Sequence[str], found: "Bindings") -> Iterable[object]:
        """For each row of `found`, whether `matches` has any for it."""
        if all(role in found.roles for role in columns):
            return map(self.rows.__contains__, map(found.picker(columns), found.rows))
        return self.matches(columns, found)

    def reach(self, starts: Iterable[Thing], column: int) -> Iterator[dict[Row, Any]]:
        """For each start, the rows of the transitive closure that have it in `column`.

        A row's origin is that of the first step on its path.
        """
        steps, far = self.index((column,)), 1 - column
        for start in starts:
            found: dict[Thing, Row] = {}
            queue = [start]
            for near in queue:
                for step in steps.get(near, ()):
                    if step[far] not in found:
                        found[step[far]] = step if column or near == start else found[near]
                        queue.append(step[far])
            yield {
                ((end, start) if column else (start, end)): self.rows[step]
                for end, step in found.items()
            }


def _enter(rows: Collection[Row], columns: tuple[int, ...], index: dict[Any, list[Row]]) -> None:
    if columns == (0,):  # rows mostly come subject by subject, and so can be entered in runs
        for key, run in groupby(rows, itemgetter(0)):
            index[key] += run
    else:
        for key, row in zip(map(itemgetter(*columns), rows), rows, strict=True):
            index[key].append(row)


Trail = tuple["Trail", Sentence | None, RowTable, Row] | None
"""How a row came about: the trail so far, then a row of a sentence's table or of a sub-query's."""


class Bindings(NamedTuple):
    """Players for some roles: the ways in which the clauses matched so far hold."""

    roles: tuple[str, ...]
    rows: dict[Row, Trail]

    def picker(self, roles: Iterable[str]) -> Callable[[Row], Row]:
        return picker([self.roles.index(role) for role in roles])

    def narrowed(self, roles: Roles) -> "Bindings":
        """The distinct players of those of `roles` that are bound, to start a sub-query from."""
        kept = tuple(role for role in self.roles if role in roles)
        return Bindings(kept, dict.fromkeys(map(self.picker(kept), self.rows)))

    def where(self, passes: Iterable[object], keep: Roles) -> "Bindings":
        """The rows that pass a test, with only the roles to `keep`."""
        roles = tuple(role for role in self.roles if role in keep)
        if roles == self.roles:
            return Bindings(roles, dict(compress(self.rows.items(), passes)))
        pick = self.picker(roles)
        return Bindings(roles, {pick(r): trail for r, trail in compress(self.rows.items(), passes)})

    def arranged(self, roles: tuple[str, ...]) -> "Bindings":
        """These rows and their trails, with the given columns."""
        if roles == self.roles:
            return self
        rows = map(self.picker(roles), self.rows)
        return Bindings(roles, dict(zip(rows, self.rows.values(), strict=True)))


START = Bindings((), {(): None})
"""Nothing is bound, and that holds in exactly one way."""


def picker(columns: Sequence[int]) -> Callable[[Row], Row]:
    """A function that gives those columns of a row, as a row."""
    if len(columns) > 1:
        return itemgetter(*columns)
    return itemgetter(slice(columns[0], columns[0] + 1) if columns else slice(0))
