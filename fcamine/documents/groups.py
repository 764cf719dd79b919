"""A group of a corner's neighbours, as a sentence."""

from collections.abc import Sequence

from fcamine.corners.model import NeighbourGroup, SharedCall
from fcamine.documents.labels import Labels
from fcamine.documents.model import Place, Row
from fcamine.documents.phrases import Link, Phrase, Span, Style, faint, joined, strong
from fcamine.facts.model import TELLING
from fcamine.facts.verbs import VERBS, singular_verb
from fcamine.families.traits import plural_label
from fcamine.runtime.english import capitalized, listed

_CALLS = 2
NARROW, WIDE = 36, 64
"""The characters for names beside a sentence, and beside a word or two."""


def group_row(corner: str, group: NeighbourGroup, labels: Labels, top: int | None = None) -> Row:
    """A group without a trait names only the members that are news."""
    first = group.members[0]
    relation, source, _ = group.reason or _most_telling(group)
    ends = (corner, first) if source == 1 else (first, corner)
    place, link = labels.place(labels.facts.fact(relation, *ends)), Link("class", first)
    if group.trait is None:
        verb = singular_verb(relation) if source == 1 else VERBS[relation].passive
        names = labels.fitting(group.members[: group.new], WIDE, top)
        return Row([(faint(f"{capitalized(verb)} "), names)], place, link)
    said = strong(_sentence(group)), faint(": "), labels.fitting(group.members, NARROW, top)
    return Row([said], place, link, rows=_calls(group))


def _sentence(group: NeighbourGroup) -> str:
    """As in `8 subtypes of SignalAction have and call it`."""
    who = f"{len(group.members):,} {plural_label(group.label)}"
    towards, away = (_relations(group, source) for source in (2, 1))
    if not towards:
        return f"It {listed(map(singular_verb, away))} {who}"
    said = f"{who} {listed(VERBS[relation].plural for relation in towards)} it"
    return f"{said}, and it {listed(map(singular_verb, away))} them" if away else said


def _relations(group: NeighbourGroup, source: int) -> Sequence[str]:
    return [relation for relation in TELLING if (relation, source, 3 - source) in group.intent]


def _most_telling(group: NeighbourGroup) -> tuple[str, int, int]:
    return min(group.intent, key=lambda each: (TELLING.index(each[0]), -each[1]))


def _calls(group: NeighbourGroup) -> list[Row]:
    """As in `all call start(), 3 call stop()`."""
    is_towards = not {"calls", "forwards"}.isdisjoint(_relations(group, 2))

    def said(call: SharedCall) -> Phrase:
        share = "all" if call.members == len(group.members) else f"{call.members:,}"
        method = Span(f"{call.name}()", Style.CODE)
        return (faint(f"{share} call "), method) if is_towards else (method, faint(f" on {share}"))

    cell = "" if is_towards else faint("it calls "), joined(map(said, group.calls[:_CALLS]))
    return [Row([cell], Place(call.file, call.line)) for call in group.calls[:1]]
