"""Turn the trail of a match into sentences with a file and a line."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from operator import attrgetter
from typing import Any, NamedTuple

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER
from fcamine.facts.names import simple_name
from fcamine.model.things import LibraryMethod, Member, ProjectMethod, Row, Thing, owner
from fcamine.patterns.clauses import Sentence, is_slot
from fcamine.patterns.index import FactIndex
from fcamine.patterns.model import Evidence
from fcamine.patterns.tables import Trail

_BEFORE_A_VOWEL = re.compile(r" a (?=[AEIO])")
_POSITION = attrgetter("sentence.start.line", "sentence.start.column")


class _Step(NamedTuple):
    """One step of a trail: a sentence, the row that made it true, and that row's line or trail."""

    sentence: Sentence
    row: Row
    origin: Any


def explain(index: FactIndex, trail: Trail) -> list[Evidence]:
    """One piece of evidence for each telling sentence that was matched, in the query's order."""
    return [_evidence(index, step) for step in _telling(_steps(trail))]


def explain_player(index: FactIndex, trail: Trail, player: str) -> Evidence:
    """What the player itself does in a match; or else what another does with it."""
    steps, types = _steps(trail), index.facts.types
    if player not in types:  # what is said of libraries alone has no line
        steps = [step for step in steps if any(owner(t) in types for t in step.row)] or steps
    for some in (_telling(steps), steps):
        for step in some:
            if owner(step.row[0]) == player:
                return _evidence(index, step)
        for step in some:
            if player in map(owner, step.row):
                return _evidence(index, step)
    return _evidence(index, steps[0])


def _steps(trail: Trail) -> list[_Step]:
    """In the order of the text."""
    steps = []
    while trail:
        trail, sentence, table, row = trail
        steps += [_Step(sentence, row, table.rows[row])] if sentence else _steps(table.rows[row])
    return sorted(steps, key=_POSITION) if len(steps) > 1 else steps


def _telling(steps: Sequence[_Step]) -> Sequence[_Step]:
    return [step for step in steps if not step.sentence.phrase.quiet] or steps


def _evidence(index: FactIndex, step: _Step) -> Evidence:
    subject, line = _place(step, owner(step.row[0]))
    if owner(subject) not in index.facts.types:  # a library has no lines, but its user may
        subject = next((t for t in step.row if owner(t) in index.facts.types), subject)
    type_ = index.facts.types.get(owner(subject))
    if type_ is None:
        return Evidence(_text(step))
    return Evidence(_text(step), type_.file, line or index.line(subject) or type_.line, type_.name)


def _place(step: _Step, subject: str) -> tuple[Thing, int]:
    """A defined phrase is at the first telling sentence of its definition.

    In an ordered definition, the order is chosen for speed, so one about its subject is preferred:
    about that very member if it is one, or else about anything of its type.
    """
    while not isinstance(step.origin, int):
        inside = _telling(_steps(step.origin))
        if getattr(step.sentence.phrase.meaning, "ordered", False):
            inside = [s for s in inside if owner(s.row[0]) == subject] or inside
            inside = [s for s in inside if s.row[0] == step.row[0] != subject] or inside
        if not inside:
            return step.row[0], 0
        step = inside[0]
    return step.row[0], step.origin


def _text(step: _Step) -> str:
    words, (first, *others) = step.sentence.phrase.words, step.row
    labels = [_label(first, ""), *(_label(thing, owner(first)) for thing in others)]
    if words == ("M", "invokes", "N", "of", "T") and isinstance(callee := others[0], Member):
        return f"{labels[0]} invokes {labels[2]}.{callee.name}()"
    if words[-1].startswith('"'):  # only the part of the glob that fits
        name = simple_name(first) if isinstance(first, str) else first.name
        globs = words[3].strip('"').split("|")
        fitting = [glob for glob in globs if fnmatchcase(name, glob.strip())][:1] or globs
        return f'{labels[0]} is named "{"|".join(fitting)}"'
    remaining = iter(labels)
    text = " ".join(next(remaining) if is_slot(word) else word for word in words)
    text = _BEFORE_A_VOWEL.sub(" an ", text)
    return f"{text} (transitively)" if step.sentence.transitive else text


def _label(thing: Thing, subject: str) -> str:
    """A member of the sentence's subject goes without its type."""
    if isinstance(thing, str):
        return thing if thing.endswith("*") else simple_name(thing)
    if thing.name == CONSTRUCTOR:
        return f"{simple_name(thing.owner)}()"
    if thing.name == INITIALIZER:
        return f"{simple_name(thing.owner)}'s initializer"
    qualifier = "" if thing.owner in (subject, "") else f"{simple_name(thing.owner)}."
    brackets = "()" if isinstance(thing, ProjectMethod | LibraryMethod) else ""
    return qualifier + thing.name + brackets
