"""Say who plays a design: the pattern that it is, and the trait that each role's players share."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from fcamine.families.index import MIN_MEMBERS, Families
from fcamine.families.traits import Trait, label
from fcamine.patterns.model import Candidate
from fcamine.patterns.shapes import Embedding, pattern_roles
from fcamine.runtime.memo import Memo
from fcamine.structures.designs import DesignFinder, central_role
from fcamine.structures.model import Intent, Structure

Detect = Callable[[str], Iterable[Candidate]]
"""The candidates for the pattern of that name."""
_Players = tuple[set[str], dict[str, set[str]]]
"""Those of one candidate: all of them, and by role."""

_OF_NAMES = ("prefix", "suffix")


class PatternNames:
    """Names a design after a pattern whose shape it has, if a candidate for that pattern agrees.

    A pattern is looked for only once some structure has its shape. Facts without methods have no
    `detect`, and then the shape decides alone.
    """

    def __init__(self, finder: DesignFinder, detect: Detect | None) -> None:
        self._finder, self._detect = finder, detect
        self._by_player = Memo(self._index)

    def named(self, structures: Iterable[Structure]) -> tuple[Structure, ...]:
        """Each with the `patterns` of its best design."""
        return tuple(map(self._named, structures))

    def of_design(self, intent: Intent, centre: str) -> tuple[str, ...]:
        shapes = pattern_roles(intent).items()
        return tuple(name for name, ways in shapes if self._agrees(name, ways, intent, centre))

    def _named(self, structure: Structure) -> Structure:
        """If it was not ranked, its best design is the largest that is a pattern."""
        intent = structure.intent
        if not pattern_roles(intent):
            return structure
        largest = (player.name for player in structure.roles[central_role(intent) - 1].top)
        for centre in structure.centres[:1] or largest:
            if names := self.of_design(intent, centre):
                return replace(structure, patterns=names, centres=structure.centres or (centre,))
        return structure

    def _agrees(self, pattern: str, ways: Iterable[Embedding], intent: Intent, centre: str) -> bool:
        """Whether some instance has the players of one candidate, each in its own role.

        A role that only the shape names may be played by any of them.
        """
        if self._detect is None:
            return self._finder.is_essential(intent, centre)
        return any(
            self._finder.occurs(
                intent, centre, {at: roles.get(name, players) for at, name in way.items()}
            )
            for players, roles in self._by_player[pattern].get(centre, ())
            for way in ways
        )

    def _index(self, pattern: str) -> Mapping[str, Sequence[_Players]]:
        """For each class, the players of each candidate that it is in."""
        found: dict[str, list[_Players]] = {}
        for candidate in self._detect(pattern) if self._detect else ():
            roles = {role: set(names) for role, names in candidate.roles.items()}
            players = set[str]().union(*roles.values())
            for name in () if candidate.routine else players:
                found.setdefault(name, []).append((players, roles))
        return found


def role_labels(
    families: Families, intent: Intent, players: Sequence[Sequence[str]]
) -> tuple[str, ...]:
    """For each role of several players, the rarest trait that they share, or else nothing.

    What they have from a supertype in the design is left out, since the design says that already.
    """

    def role_label(role: int, names: Sequence[str]) -> str:
        if len(names) < 2:
            return ""
        traits = set(families.shared_traits(names))
        for relation, source, target in intent:
            if (relation, source) == ("specializes", role):
                traits -= {Trait("supertype", name) for name in players[target - 1]}
                traits -= set(families.shared_traits(players[target - 1]))
        if len(names) < MIN_MEMBERS:  # so few are named in full
            traits = {trait for trait in traits if trait.kind not in _OF_NAMES}
        return label(families.model, sorted(traits, key=rarest_first)[:1])

    def rarest_first(trait: Trait) -> tuple[int, bool, int, Trait]:
        return len(families.having(trait)), trait.kind in _OF_NAMES, -len(trait.value), trait

    return tuple(role_label(role, names) for role, names in enumerate(players, start=1))
