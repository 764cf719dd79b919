"""Turn the trail of a match into phrases with a file and a line."""

import re
from collections.abc import Iterator
from typing import Any

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER
from fcamine.facts.names import simple_name
from fcamine.patterns.clauses import Row, Sentence, is_slot
from fcamine.patterns.model import Evidence
from fcamine.patterns.program import Program, own_name, owner
from fcamine.patterns.tables import Trail

_Step = tuple[Sentence, Row, Any]
"""A sentence, the row that made it true, and that row's origin."""


def explain(program: Program, trail: Trail) -> list[Evidence]:
    """One phrase for each telling sentence that was matched, in the order of the query."""
    return [Evidence(_text(step[0], step[1]), *_place(program, step)) for step in _telling(trail)]


def _telling(trail: Trail) -> list[_Step]:
    steps = sorted(_steps(trail), key=lambda step: (step[0].start.line, step[0].start.column))
    return [step for step in steps if not step[0].phrase.quiet] or steps


def _steps(trail: Trail) -> Iterator[_Step]:
    while trail:
        trail, sentence, table, row = trail
        if sentence:
            yield sentence, row, table.rows[row]
        else:
            yield from _steps(table.rows[row])


def _place(program: Program, step: _Step) -> tuple[str, int]:
    """A defined phrase is where the first telling sentence of its definition is."""
    _, row, origin = step
    while not isinstance(origin, int):
        inside = _telling(origin)
        _, row, origin = inside[0] if inside else (None, row, 0)
    type_ = program.facts.types.get(owner(row[0]))
    return (type_.file, origin or program.line(row[0]) or type_.line) if type_ else ("", 0)


def _text(sentence: Sentence, row: Row) -> str:
    words = sentence.phrase.words
    if words == ("M", "invokes", "N", "of", "T"):  # T.n() says both
        words, row = words[:3], (row[0], f"{row[2]}#{row[1].partition('#')[2]}")
    labels = iter([_label(row[0], ""), *(_label(thing, owner(row[0])) for thing in row[1:])])
    text = " ".join(next(labels) if is_slot(word) else word for word in words)
    text = re.sub(r" a (?=[AEIO])", " an ", text)
    return f"{text} (transitively)" if sentence.transitive else text


def _label(thing: str, subject: str) -> str:
    """A member of the sentence's subject goes without its type."""
    type_, _, member = thing.partition("#")
    if not member:
        return thing if thing.endswith("*") else simple_name(thing)
    name = own_name(thing)
    if name == CONSTRUCTOR:
        return f"{simple_name(type_)}()"
    if name == INITIALIZER:
        return f"{simple_name(type_)}'s initializer"
    qualifier = "" if type_ in (subject, "") else f"{simple_name(type_)}."
    return qualifier + name + ("" if name == member else "()")
