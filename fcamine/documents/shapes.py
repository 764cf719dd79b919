"""Roles and the relations among them in words, as structures and idioms both need."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from fcamine.documents.labels import Labels
from fcamine.documents.model import Diagram
from fcamine.documents.phrases import Few, Phrase, Span, Style, faint, joined, plain
from fcamine.facts.verbs import plural_verb
from fcamine.runtime.english import listed
from fcamine.structures.model import Attribute, Cast, Intent, order_of

ROLE_NUMBERS = "123456"


def sentence(intent: Intent, names: Sequence[str], patterns: Sequence[str] = ()) -> Phrase:
    """A structure in one line: `Group aggregates and specializes Task; Copy specializes Task`."""
    clauses = []
    for source, targets in _verbs(intent).items():
        objects = [(faint(f" {listed(v)} "), names[to - 1]) for to, v in targets.items()]
        clauses.append((names[source - 1], joined(objects, ",")))
    return as_prefix(patterns), joined(clauses, "; ")


def design_sentence(intent: Intent, cast: Cast, labels: Labels) -> Phrase:
    """Who does what: `Retry and 2 more (*Wrapper) have Task; Copy specializes Task`."""
    unmentioned = dict(enumerate(cast.labels, start=1))

    def mention(role: int, conjunction: str) -> Phrase:
        players, label = cast.players[role - 1], unmentioned.pop(role, "")
        names: list[Phrase] = [*labels.spans(players[:2])]
        if len(players) > 2:
            names[1] = f"{'one of ' if conjunction == 'or' else ''}{len(players) - 1:,} more"
        return joined(names, f" {conjunction} "), f" ({label})" if label else ""

    clauses = []
    for source, targets in _verbs(intent).items():
        subject, objects = mention(source, "and"), []
        is_plural = len(cast.players[source - 1]) > 1
        for target, verbs in targets.items():
            words = map(plural_verb, verbs) if is_plural else verbs
            # Several subjects need not each be related to all the objects.
            players = mention(target, "or" if is_plural else "and")
            objects.append((faint(f" {listed(words)} "), players))
        clauses.append((subject, joined(objects, ",")))
    return joined(clauses, "; ")


def _verbs(intent: Intent) -> dict[int, dict[int, list[str]]]:
    """The relations by their source and target."""
    verbs: dict[int, dict[int, list[str]]] = {}
    for relation, source, target in intent:
        verbs.setdefault(source, {}).setdefault(target, []).append(relation)
    return verbs


def diagram_sentence(diagram: Diagram) -> Phrase:
    """For where it cannot be drawn."""
    names = [plain(Few(role.names, 1, role.players)) for role in diagram.captions]
    return sentence(diagram.intent, names)


def as_prefix(patterns: Sequence[str]) -> Phrase:
    """The patterns that something is named after, to go before its description."""
    return Span(f"{', '.join(patterns)}: ", Style.PATTERN) if patterns else ""


def as_tags(patterns: Sequence[str]) -> Phrase:
    return Span(", ".join(patterns), Style.PATTERN) if patterns else ""


def additions(attributes: Iterable[Attribute]) -> str:
    """What a variant has beyond its parent."""
    return f"adds {_spelt(attributes)}"


def difference(own: Intent, neighbour: Intent) -> str:
    """What a more specific structure adds, or a more general one drops, in the own role numbers.

    >>> difference((("has", 1, 2), ("has", 2, 3)), (("has", 1, 2), ("has", 2, 1), ("has", 3, 1)))
    'adds 3 has 2'
    """
    renumbered = (
        {(relation, roles[i - 1], roles[j - 1]) for relation, i, j in neighbour}
        for roles in permutations(range(1, order_of(own) + 1))
    )
    changes = (sorted(each.symmetric_difference(own)) for each in renumbered)
    least = min(changes, key=lambda change: (len(change), change))
    return f"{'adds' if len(neighbour) > len(own) else 'drops'} {_spelt(least)}"


def _spelt(attributes: Iterable[Attribute]) -> str:
    return ", ".join(f"{i} {relation} {j}" for relation, i, j in attributes)


def in_role(role: int | str, player: Phrase) -> Phrase:
    return faint(f"{role} "), player
