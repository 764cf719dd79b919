"""Match a catalogue of patterns, and report one candidate for each design."""

import time
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from fcamine.errors import LimitError, Setting, UsageError
from fcamine.facts.detail import Detail, require
from fcamine.facts.names import simple_name
from fcamine.model.index import Model
from fcamine.model.things import Thing
from fcamine.patterns.candidates import candidate_of, ranked
from fcamine.patterns.catalogue import key, load
from fcamine.patterns.designs import PatternDesign, PatternMatch, designs_of, matches_of
from fcamine.patterns.engine import Engine
from fcamine.patterns.index import FactIndex
from fcamine.patterns.model import DEFAULT_CONFIDENCE, Detection
from fcamine.patterns.needs import require_facts
from fcamine.patterns.rules import Pattern
from fcamine.patterns.tokens import suggestion
from fcamine.runtime.garbage import gc_paused
from fcamine.runtime.work import DEFAULT_WORK, Work

_TIME_SHARE = 0.5
"""One pattern gets so much of the time that is left, so that it cannot starve the rest."""


@gc_paused()
def detect(
    model: Model,
    *,
    patterns: Sequence[str] = (),
    min_confidence: float = DEFAULT_CONFIDENCE,
    catalogues: Sequence[Path] = (),
    work: Work = DEFAULT_WORK,
) -> Detection:
    """The candidates for the named patterns, or for all, best first.

    `catalogues` add patterns to the built-in ones. `patterns` and `min_confidence` only choose
    among the candidates: they never change one. Raises UsageError for an unknown pattern,
    InputError for a faulty catalogue or facts that cannot answer it, and LimitError if every
    pattern passes a limit of `work`.
    """
    if not 0 <= min_confidence <= 1:
        raise UsageError(f"the confidence must be from 0 to 1, not {min_confidence}")
    catalogue = load(catalogues)
    chosen = dict.fromkeys(_choose(name, catalogue) for name in patterns) or catalogue
    require(model.facts, Detail.MEMBERS, "finding patterns")
    # The built-in patterns ask of version 2 only what they can do without.
    own = (catalogue[name] for name in chosen if not catalogue[name].built_in)
    require_facts(model.facts, (group for pattern in own for group in pattern.groups()))
    search = PatternSearch(model, catalogue, min(min_confidence, DEFAULT_CONFIDENCE), work)
    candidates = []
    for done, name in enumerate(chosen):
        work.progress("Matching patterns", done, len(chosen))
        candidates += [
            candidate_of(search.index, catalogue[name], design)
            for design in search.designs(name, is_last=done == len(chosen) - 1)
            if design.best.confidence >= min_confidence
        ]
    refused = [catalogue[name] for name in chosen if name in search.refusals]
    if len(refused) == len(chosen):
        raise _refusal(refused[0], search.refusals[key(refused[0].name)])
    return Detection(ranked(search.index, candidates), tuple(each.name for each in refused))


class PatternSearch:
    """Finds designs on request, and matches each pattern at most once."""

    def __init__(self, model: Model, catalogue: Mapping[str, Pattern], least: float, work: Work):
        """Matches below the confidence `least` are not wanted."""
        self.index = index = FactIndex(model)
        self.refusals: dict[str, LimitError] = {}
        classes = cache(lambda name: dict.fromkeys(_types_called(index, name)))
        self._engine = Engine(index, lambda term: classes(term.text.strip('"')), work)
        self._deadline = self._engine.deadline
        self._catalogue = catalogue
        self._least = least
        self._matches: dict[str, list[PatternMatch]] = {}
        self._unopposed: dict[str, list[PatternDesign]] = {}

    def designs(self, name: str, is_last: bool) -> list[PatternDesign]:
        """Those of a pattern, without what its rivals have a better claim to."""
        pattern = self._catalogue[name]
        claims = self._claims(pattern)
        matches = self._matches_of(name, share=1 if is_last else _TIME_SHARE)

        def stands(match: PatternMatch) -> bool:
            return claims.get(match.players[pattern.roles[0]], -1) < match.bar

        if pattern.scale and claims:  # format 2 drops single matches, and format 1 whole designs
            return designs_of(pattern, filter(stands, matches))
        return [design for design in self._designs_of(name) if stands(design.best)]

    def _claims(self, pattern: Pattern) -> dict[Thing, float]:
        """The highest confidence with which each class plays one of the rival roles."""
        claims: dict[Thing, float] = {}
        for rival in pattern.rivals:
            for design in self._designs_of(key(rival.pattern)):
                for player in design.roles.get(rival.role.text, ()):
                    claims[player] = max(claims.get(player, 0), design.best.confidence)
        return claims

    def _designs_of(self, name: str) -> list[PatternDesign]:
        if name not in self._unopposed:
            self._unopposed[name] = designs_of(self._catalogue[name], self._matches_of(name))
        return self._unopposed[name]

    def _matches_of(self, name: str, share: float = _TIME_SHARE) -> list[PatternMatch]:
        if name not in self._matches:
            now = time.monotonic()
            self._engine.deadline = now + share * (self._deadline - now)
            try:
                self._matches[name] = matches_of(self._engine, self._catalogue[name], self._least)
            except LimitError as error:
                self._matches[name], self.refusals[name] = [], error
        return self._matches[name]


def _types_called(index: FactIndex, name: str) -> list[str]:
    """A name that fits nothing may still be a primitive type's."""
    is_unresolved = simple_name(name) in index.library
    unqualified = index.annotations_called(name) if is_unresolved else []
    return [*index.types_called(name), *unqualified] or [name]


def _refusal(pattern: Pattern, error: LimitError) -> LimitError:
    """The clause at fault is shown only to the one who wrote it."""
    if not pattern.built_in:
        return error
    limits = Setting("max_seconds"), " or ", Setting("max_gigabytes")
    return LimitError(
        "the project is too large to find patterns within the limits; raise ", *limits
    )


def _choose(name: str, catalogue: Mapping[str, Pattern]) -> str:
    """The pattern that `name` is, or is the only one to start with, as `chain` or `template`."""
    wanted = key(name)
    starting = [other for other in catalogue if other.startswith(wanted)]
    if wanted in catalogue or len(starting) == 1:
        return wanted if wanted in catalogue else starting[0]
    names = sorted(pattern.name for pattern in catalogue.values())
    raise UsageError(
        f"no pattern is named {name!r}{suggestion(name, names)}\n"
        f"The patterns are: {', '.join(names)}"
    )
