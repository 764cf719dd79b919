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


class _Deed(NamedTuple):
    """A sentence, the row that made it true, and that row's line or trail."""

    sentence: Sentence
    row: Row
    origin: Any


def explain(index: FactIndex, trail: Trail) -> list[Evidence]:
    """One piece of evidence for each telling sentence that was matched, in the query's order."""
    return [_evidence(index, deed) for deed in _telling(_deeds(trail))]


def explain_player(index: FactIndex, trail: Trail, player: str) -> Evidence:
    """What the player itself does in a match; or else what another does with it."""
    deeds, types = _deeds(trail), index.facts.types
    if player not in types:  # what is said of libraries alone has no line
        deeds = [deed for deed in deeds if any(owner(t) in types for t in deed.row)] or deeds
    for some in (_telling(deeds), deeds):
        for deed in some:
            if owner(deed.row[0]) == player:
                return _evidence(index, deed)
        for deed in some:
            if player in map(owner, deed.row):
                return _evidence(index, deed)
    return _evidence(index, deeds[0])


def _deeds(trail: Trail) -> list[_Deed]:
    """In the order of the text."""
    deeds = []
    while trail:
        trail, sentence, table, row = trail
        deeds += [_Deed(sentence, row, table.rows[row])] if sentence else _deeds(table.rows[row])
    return sorted(deeds, key=_POSITION) if len(deeds) > 1 else deeds


def _telling(deeds: Sequence[_Deed]) -> Sequence[_Deed]:
    return [deed for deed in deeds if not deed.sentence.phrase.quiet] or deeds


def _evidence(index: FactIndex, deed: _Deed) -> Evidence:
    subject, line = _place(deed, owner(deed.row[0]))
    if owner(subject) not in index.facts.types:  # a library has no lines, but its user may
        subject = next((t for t in deed.row if owner(t) in index.facts.types), subject)
    type_ = index.facts.types.get(owner(subject))
    if type_ is None:
        return Evidence(_text(deed))
    return Evidence(_text(deed), type_.file, line or index.line(subject) or type_.line, type_.name)


def _place(deed: _Deed, subject: str) -> tuple[Thing, int]:
    """A defined phrase is at the first telling sentence of its definition.

    In an ordered definition, the order is chosen for speed, so one about its subject is preferred:
    about that very member if it is one, or else about anything of its type.
    """
    while not isinstance(deed.origin, int):
        inside = _telling(_deeds(deed.origin))
        if getattr(deed.sentence.phrase.meaning, "ordered", False):
            inside = [d for d in inside if owner(d.row[0]) == subject] or inside
            inside = [d for d in inside if d.row[0] == deed.row[0] != subject] or inside
        if not inside:
            return deed.row[0], 0
        deed = inside[0]
    return deed.row[0], deed.origin


def _text(deed: _Deed) -> str:
    words, (first, *others) = deed.sentence.phrase.words, deed.row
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
    return f"{text} (transitively)" if deed.sentence.transitive else text


def _label(thing: Thing, subject: str) -> str:
    """A member of the sentence's subject goes without its type."""
    if isinstance(thing, str):
        return thing if thing.endswith("*") else simple_name(thing)
    if thing.name == CONSTRUCTOR:
        return f"{simple_name(thing.owner)}()"
    if thing.name == INITIALIZER:
        return f"{simple_name(thing.owner)}'s initializer"
    qualifier = "" if thing.owner in (subject, "") else f"{simple_name(thing.owner)}."
    return qualifier + thing.name + "()" * isinstance(thing, ProjectMethod | LibraryMethod)
