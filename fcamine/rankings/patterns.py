"""Which design patterns come first in the overview."""

from collections.abc import Iterable

from fcamine.patterns.model import Candidate
from fcamine.rankings.model import Ranking


def central_first(candidates: Iterable[Candidate], key_classes: Ranking) -> tuple[Candidate, ...]:
    """A sure pattern at the edge of the project matters less than one at its centre."""
    places = {entry.name: place for place, entry in enumerate(key_classes.classes, start=1)}

    def weight(candidate: Candidate) -> tuple[bool, bool, float]:
        anchors = candidate.roles[candidate.anchor]
        place = min(places.get(name, len(places)) for name in anchors)
        centrality = candidate.confidence**4 / (10 + place) ** 0.5
        return not candidate.routine, not candidate.generated, centrality

    return tuple(sorted(candidates, key=weight, reverse=True))
