"""Match clauses against the facts by hash joins, all rows at a time.

At each step the engine takes the clause that a sample of the rows says will leave the fewest, or
the next one of an ordered group, and then forgets the roles that nothing asks for any more. A
phrase is worked out only for the players that it is asked about, unless it is made whole.
"""

import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, compress, filterfalse
from operator import itemgetter, not_

from fcamine.errors import LimitError
from fcamine.model.things import Row, Thing
from fcamine.patterns.clauses import (
    ANYTHING,
    Clause,
    Conjunction,
    Count,
    Differ,
    Either,
    Meaning,
    Not,
    Phrase,
    Roles,
    Sentence,
    missing,
)
from fcamine.patterns.index import Among, FactIndex
from fcamine.patterns.tables import START, Bindings, RowTable, Trail, picker
from fcamine.patterns.tokens import Token
from fcamine.runtime import budget
from fcamine.runtime.work import Work

_SAMPLE = 32
_CLOSURE_GROWTH = 4
"""A guess at how many more rows `verb+` gives than `verb`."""


class Engine:
    """Answers queries about one project, and shares tables among them."""

    def __init__(self, index: FactIndex, classes: Callable[[Token], Collection[str]], work: Work):
        """`classes` gives the types that a class name in a query stands for."""
        self.deadline = time.monotonic() + work.max_seconds
        self._index = index
        self._classes = classes
        self._work = work
        self._sentences: dict[Sentence, RowTable] = {}
        self._phrases: dict[Phrase, RowTable] = {}
        self._definitions: dict[tuple[Phrase, tuple[int, ...]], tuple[RowTable, set[Row]]] = {}

    def solve(self, group: Conjunction, wanted: Roles, given: Bindings = START) -> Bindings:
        """Extend `given` in every way that satisfies `group`; the columns are `wanted`, sorted."""
        visible = group.binds.union(given.roles)
        waiting, found = list(group.parts), given
        while waiting:
            if not found.rows:
                return Bindings(tuple(sorted(wanted)), {})
            clause = self._next(waiting, visible, found, group.ordered)
            waiting.remove(clause)
            keep = wanted.union(*(other.mentions for other in waiting)) & visible
            found = self._apply(clause, found, keep, group.ordered)
        return found.arranged(tuple(sorted(wanted)))

    # Planning

    def _next(
        self, waiting: Sequence[Clause], visible: Roles, found: Bindings, ordered: bool
    ) -> Clause:
        bound = frozenset(found.roles)
        ready = [clause for clause in waiting if not missing(clause, visible, bound)]
        # A clause that shares no role multiplies the rows, however small it looks.
        ready = [clause for clause in ready if clause.mentions & bound] or ready
        if ordered:
            return ready[0]
        tests = [c for c in ready if c.mentions <= bound and type(c) in (Sentence, Differ)]
        ready = tests or ready  # they need no index, and can only remove rows
        if len(ready) == 1:
            return ready[0]
        rows = list(found.rows)[:: len(found.rows) // _SAMPLE + 1]
        sample = Bindings(found.roles, dict.fromkeys(rows))
        return min(ready, key=lambda clause: self._growth(clause, sample))

    def _growth(self, clause: Clause, sample: Bindings) -> float:
        """The expected number of rows after this clause, for each row before it."""
        if isinstance(clause, Differ):
            return 0
        if isinstance(clause, Sentence):
            is_open = _is_open_closure(clause)
            table = self._meaning(clause.phrase) if is_open else self._table(clause, sample)
            matches = table.matches(_columns(clause), sample)
            growth = sum(map(len, matches)) / len(matches)
            return growth * _CLOSURE_GROWTH if is_open else growth
        if clause.binds <= set(sample.roles):
            return 1
        return 1 + sum(self._worst_growth(branch, sample) for branch in clause.parts)

    def _worst_growth(self, group: Conjunction, sample: Bindings) -> float:
        """Pessimistic, as a branch is matched to its end before other clauses can cut it down."""
        bound = frozenset(sample.roles)
        binding = [part for part in group.parts if not part.binds <= bound]
        connected = [part for part in binding if part.mentions & bound] or binding
        return max((self._growth(part, sample) for part in connected), default=1)

    # Matching

    def _apply(self, clause: Clause, found: Bindings, keep: Roles, ordered: bool) -> Bindings:
        self._allow(0, clause)
        if isinstance(clause, Sentence):
            table, columns = self._table(clause, found), _columns(clause)
            # An ordered group keeps a quiet sentence as evidence only if it may bring in a type.
            is_quiet = ordered and clause.phrase.quiet
            if is_quiet and (clause.binds & keep) <= set(found.roles):
                return found.where(table.agrees(columns, found), keep)
            to_member = columns[0] in found.roles and "type" not in clause.phrase.sorts[1:]
            return self._join(found, table, columns, keep, clause, is_quiet and to_member)
        if isinstance(clause, Not) and (sentence := _only_sentence(clause.parts[0])):
            agreeing = self._table(sentence, found).agrees(_columns(sentence), found)
            return found.where(map(not_, agreeing), keep)
        if ordered and isinstance(clause, Count) and (sentence := _counted_alone(clause, found)):
            matches = self._table(sentence, found).matches(_columns(sentence), found)
            return found.where([len(rows) >= clause.least for rows in matches], keep)
        if isinstance(clause, Differ):
            first, second = (found.roles.index(term.text) for term in clause.terms)
            return found.where((row[first] != row[second] for row in found.rows), keep)
        given = found.narrowed(clause.mentions)
        if isinstance(clause, Not):
            holding = self.solve(clause.parts[0], frozenset(given.roles), given)
            keys, excluded = map(found.picker(holding.roles), found.rows), holding.rows
            return found.where([key not in excluded for key in keys], keep)
        if isinstance(clause, Either):
            holding = self._either(clause, given, clause.binds & keep)
        else:
            holding = self._count(clause, given)
        return self._join(found, RowTable(holding.rows), holding.roles, keep, clause)

    def _either(self, clause: Either, given: Bindings, new: Roles) -> Bindings:
        wanted = new.union(given.roles)
        roles = tuple(sorted(wanted))
        rows: dict[Row, Trail] = {}
        for branch in clause.parts:
            rows = self.solve(branch, wanted, given).rows | rows  # the first evidence stays
            if len(roles) == len(given.roles):  # only a test, which one branch is enough to pass
                keys = map(given.picker(roles), given.rows)
                given = given.where([key not in rows for key in keys], wanted)
        return Bindings(roles, rows)

    def _count(self, clause: Count, given: Bindings) -> Bindings:
        wanted = frozenset((*given.roles, clause.counted.text))
        among = self.solve(clause.parts[0], wanted, given)
        if len(clause.parts) == 1:
            fitting, totals = among, Counter[Row]()
        else:
            fitting = self.solve(clause.parts[1], wanted, among.narrowed(wanted))
            totals = Counter(map(among.picker(given.roles), among.rows))
        counts = Counter(map(fitting.picker(given.roles), fitting.rows))
        rows = {
            row: trail
            for row, trail in fitting.arranged(given.roles).rows.items()
            if counts[row] >= clause.least and 2 * counts[row] > totals.get(row, 0)
        }
        return Bindings(given.roles, rows)

    def _join(
        self,
        found: Bindings,
        table: RowTable,
        columns: tuple[str, ...],
        keep: Roles,
        clause: Clause,
        is_silent: bool = False,
    ) -> Bindings:
        matches = table.matches(columns, found)
        both = found.roles + columns
        roles = tuple(role for role in dict.fromkeys(both) if role in keep)
        pick = picker([both.index(role) for role in roles])
        sentence = clause if isinstance(clause, Sentence) else None
        paired = zip(compress(found.rows.items(), matches), filter(None, matches), strict=True)
        rows: dict[Row, Trail]
        if set(roles) <= set(found.roles):  # only a test, which one match passes
            rows = {
                pick(row): (trail, sentence, table, next(iter(bucket)))
                for (row, trail), bucket in paired
            }
        else:
            self._allow(sum(map(len, matches)), clause)
            rows = {
                pick(row + match): trail if is_silent else (trail, sentence, table, match)
                for (row, trail), bucket in paired
                for match in bucket
            }
        return Bindings(roles, rows)

    def _allow(self, rows: int, clause: Clause) -> None:
        """Stop if making so many rows would pass a limit."""
        self._work.progress("Matching", 0, 0)
        if rows * budget.QUERY_ROW.bytes > self._work.max_bytes:
            problem = f"has too many matches (about {rows:,}) for {self._work.max_gigabytes:g} GB"
        elif time.monotonic() + rows * budget.QUERY_ROW.seconds > self.deadline:
            problem = f"cannot be matched within {self._work.max_seconds:g} s"
        else:
            return
        advice = "Tie its roles to the others, name a class, or raise the limit."
        raise LimitError(str(clause.start.mistake(f"this clause {problem}\n{advice}")))

    # The tables of sentences

    def _table(self, sentence: Sentence, found: Bindings) -> RowTable:
        """All the rows of a sentence that can join `found`, and perhaps more."""
        phrase, columns = sentence.phrase, _columns(sentence)
        if _is_open_closure(sentence):
            return self._closure(sentence, found)
        known = () if sentence.transitive else _known_slots(sentence, found.roles)
        if not known:
            return self._whole(sentence)
        if isinstance(phrase.meaning, Conjunction):
            keys = map(found.picker(columns[place] for place in known), found.rows)
            table = self._derived(phrase, phrase.meaning, known, keys)
        else:
            subjects = map(itemgetter(found.roles.index(columns[0])), found.rows)
            table = self._stated(phrase, phrase.meaning, dict.fromkeys(subjects))
        if len(sentence.binds) + columns.count(ANYTHING) == len(columns):  # all are distinct roles
            return table
        joining = chain.from_iterable(table.matches(columns, found))
        return self._select(sentence, RowTable({row: table.rows[row] for row in joining}))

    def _whole(self, sentence: Sentence) -> RowTable:
        if sentence not in self._sentences:
            self._sentences[sentence] = (
                self._closure(sentence, START)
                if sentence.transitive
                else self._select(sentence, self._meaning(sentence.phrase))
            )
        return self._sentences[sentence]

    def _meaning(self, phrase: Phrase) -> RowTable:
        if isinstance(phrase.meaning, Conjunction):
            return self._derived(phrase, phrase.meaning, (), [()])
        if phrase not in self._phrases:
            self._phrases[phrase] = self._stated(phrase, phrase.meaning, None)
        return self._phrases[phrase]

    def _stated(self, phrase: Phrase, meaning: Meaning, among: Among) -> RowTable:
        """The rows of a built-in phrase. An unknown or hidden type plays no role."""
        rows = meaning(self._index, among)
        places = [place for place, sort in enumerate(phrase.sorts) if place and sort == "type"]
        if any("" in map(itemgetter(place), rows) for place in places):
            rows = {row: line for row, line in rows.items() if all(row)}
        return RowTable(rows)

    def _derived(
        self, phrase: Phrase, clauses: Conjunction, known: tuple[int, ...], keys: Iterable[Row]
    ) -> RowTable:
        """A table that has all rows of a definition with one of `keys` in the `known` slots."""
        table, asked = self._definitions.setdefault((phrase, known), (RowTable({}), set()))
        if new := dict.fromkeys(filterfalse(asked.__contains__, keys)):
            given = Bindings(tuple(phrase.slots[place] for place in known), new)
            found = self.solve(clauses, frozenset(phrase.slots), given)
            table.extend(found.arranged(phrase.slots).rows)
            asked.update(new)
        return table

    def _select(self, sentence: Sentence, table: RowTable) -> RowTable:
        """Keep the rows that have the sentence's classes, and one player for a repeated role."""
        columns = _columns(sentence)
        for place, term in enumerate(sentence.terms):
            if not term.is_role:
                names = self._classes(term)
                having = table.index((place,))
                table = RowTable({r: table.rows[r] for name in names for r in having.get(name, ())})
            elif (first := columns.index(term.text)) != place and term.text in sentence.binds:
                table = RowTable(
                    {r: origin for r, origin in table.rows.items() if r[place] == r[first]}
                )
        return table

    def _closure(self, sentence: Sentence, found: Bindings) -> RowTable:
        """The part of a transitive closure that can join `found`."""
        steps = self._meaning(sentence.phrase)
        starts: list[Thing]
        column, starts = 0, list(steps.index((0,)))
        for place, term in enumerate(sentence.terms):
            if not term.is_role:
                column, starts = place, list(self._classes(term))
            elif term.text in found.roles:
                column, starts = place, [r[0] for r in found.narrowed(frozenset({term.text})).rows]
        rows: dict[Row, object] = {}
        for done, reached in enumerate(steps.reach(starts, column), start=1):
            rows.update(self._select(sentence, RowTable(reached)).rows)
            # A tenth of the starts is enough to tell how many rows all will give.
            self._allow(len(rows) * len(starts) // max(done, len(starts) // 10), sentence)
        return RowTable(rows)


def _is_open_closure(sentence: Sentence) -> bool:
    """Such a closure is made only as far as it is needed."""
    return sentence.transitive and all(term.is_role for term in sentence.terms)


def _known_slots(sentence: Sentence, bound: Collection[str]) -> tuple[int, ...]:
    """The slots for whose players alone a phrase is worked out; none if it is made whole.

    A built-in phrase starts from its first slot, and a definition from its first clause.
    """
    phrase = sentence.phrase
    known = tuple(place for place, term in enumerate(sentence.terms) if term.text in bound)
    if not isinstance(phrase.meaning, Conjunction):
        return (0,) if 0 in known and not phrase.whole else ()
    is_start = not _starts(phrase.meaning).isdisjoint(phrase.slots[place] for place in known)
    return known if phrase.meaning.ordered and is_start else ()


def _starts(group: Conjunction) -> Roles:
    """The roles that its first clause has, in every alternative."""
    first = group.parts[0]
    if isinstance(first, Either):
        return frozenset.intersection(*map(_starts, first.parts))
    return first.mentions


def _only_sentence(group: Conjunction) -> Sentence | None:
    return (
        group.parts[0] if len(group.parts) == 1 and isinstance(group.parts[0], Sentence) else None
    )


def _counted_alone(count: Count, found: Bindings) -> Sentence | None:
    """The sentence of a count that has just one, each of whose rows is another player."""
    sentence = _only_sentence(count.parts[0]) if len(count.parts) == 1 else None
    if sentence is None or not sentence.phrase.quiet:  # a telling one is wanted as evidence
        return None
    return sentence if set(_columns(sentence)) <= {count.counted.text, *found.roles} else None


def _columns(sentence: Sentence) -> tuple[str, ...]:
    return tuple(term.text for term in sentence.terms)
