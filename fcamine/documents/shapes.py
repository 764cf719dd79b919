"""Roles and the relations among them in words, as structures and idioms both need."""

from collections.abc import Iterable, Sequence

from fcamine.documents.phrases import Phrase, Span, Style, faint, joined
from fcamine.structures.model import Attribute, Intent

ROLE_NUMBERS = "123456"


def sentence(intent: Intent, names: Sequence[str], patterns: Sequence[str] = ()) -> Phrase:
    """A structure in one line: `Group aggregates and specializes Task; Copy specializes Task`."""
    verbs: dict[int, dict[int, list[str]]] = {}
    for relation, source, target in intent:
        verbs.setdefault(source, {}).setdefault(target, []).append(relation)
    clauses = []
    for source, targets in verbs.items():
        objects = [(faint(f" {' and '.join(v)} "), names[to - 1]) for to, v in targets.items()]
        clauses.append((names[source - 1], joined(objects, ",")))
    return as_prefix(patterns), joined(clauses, "; ")


def as_prefix(patterns: Sequence[str]) -> Phrase:
    """The patterns that something is named after, to go before its description."""
    return Span(f"{', '.join(patterns)}: ", Style.PATTERN) if patterns else ""


def as_tags(patterns: Sequence[str]) -> Phrase:
    return Span(", ".join(patterns), Style.PATTERN) if patterns else ""


def additions(attributes: Iterable[Attribute]) -> str:
    """What a variant has beyond its parent."""
    return "adds " + ", ".join(f"{i} {relation} {j}" for relation, i, j in attributes)


def in_role(role: int | str, player: Phrase) -> Phrase:
    return faint(f"{role} "), player
