"""Which design patterns come first in the overview."""

from collections.abc import Iterable
from statistics import geometric_mean

from fcamine.patterns.model import Candidate
from fcamine.rankings.model import Ranking

_MAIN_ROLES = 2
"""A wrapper that nobody uses is not central just because the interface that it wraps is."""
_LEADERS = 10
"""Among so many key classes, the order says little."""


def central_first(candidates: Iterable[Candidate], key_classes: Ranking) -> tuple[Candidate, ...]:
    """By how high the best players of the main roles rank, weighed by the confidence."""
    places = {entry.name: place for place, entry in enumerate(key_classes.classes, _LEADERS)}
    last = _LEADERS + len(places)

    def distance(candidate: Candidate) -> tuple[bool, bool, float]:
        roles = list(candidate.roles.values())[:_MAIN_ROLES]
        best = (min(places.get(name, last) for name in players) for players in roles)
        place = geometric_mean(best) / candidate.confidence**4  # 74% sure is a third as central
        return candidate.routine, candidate.generated, place

    return tuple(sorted(candidates, key=distance))
