"""The design patterns that came, went, or have other players."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from fcamine.changes.model import DesignChange, RolePlayer
from fcamine.changes.versions import Versions
from fcamine.facts.model import Facts
from fcamine.patterns.model import DEFAULT_CONFIDENCE, Candidate, PatternPlayer
from fcamine.runtime import budget

SURE = 0.7
"""The confidence that it takes to say that a pattern came or went."""
_CLIENT = "client"
"""A design is the same whoever uses it."""

Design = tuple[str, str]
"""A pattern, and the class that it is built around."""
Players = dict[tuple[str, str], PatternPlayer]
"""By role, and by name in the new version."""


def unmatched(
    ours: Sequence[Candidate], theirs: Sequence[Candidate], rename: Callable[[str], str]
) -> tuple[Candidate, ...]:
    """A design stays while its pattern and a class of its anchor role do, at any confidence."""
    known = {(each.pattern, name) for each in theirs for name in each.roles[each.anchor]}
    return tuple(
        each
        for each in ours
        if each.confidence >= DEFAULT_CONFIDENCE
        and known.isdisjoint((each.pattern, rename(name)) for name in each.roles[each.anchor])
    )


def pattern_changes(
    versions: Versions, old: Sequence[Candidate], new: Sequence[Candidate]
) -> tuple[DesignChange, ...]:
    """Compare candidates of any confidence. A player counts only if its own code has changed.

    The others come and go as a candidate passes a threshold, which tells a reviewer nothing.
    """
    before, after = _players(old, versions.now), _players(new, str)
    came = _sure(unmatched(new, old, versions.before), str)
    went = _sure(unmatched(old, new, versions.now), versions.now)
    # Where one pattern replaces another around a class, it is mostly the same design, read anew.
    reread = {name for _, name in came} & {name for _, name in went}
    turnover = {design for design in came | went if design[1] not in reread}
    subjects: dict[Design, str] = {}
    notable: set[Design] = set()
    for candidates, rename in (new, str), (old, versions.now):
        for each in candidates:
            if each.confidence >= DEFAULT_CONFIDENCE:
                subjects.setdefault((each.pattern, rename(each.name)), each.name)
                if not each.routine:
                    notable.add((each.pattern, rename(each.name)))

    def only_in(ours: Players, theirs: Players) -> tuple[RolePlayer, ...]:
        return tuple(
            RolePlayer(role, player.name, player.evidence.file, player.evidence.line)
            for (role, name), player in ours.items()
            if (role, name) not in theirs and name in versions.touched
        )

    changes = []
    for design, subject in subjects.items():
        was, now = before[design], after[design]
        change = "changed" if was and now else "came" if now else "went"
        gained, lost = only_in(now, was), only_in(was, now)
        if (gained or lost) and (change == "changed" or design in turnover):
            routine = design not in notable
            changes.append(DesignChange(change, design[0], subject, gained, lost, routine))
    return tuple(sorted(changes, key=lambda each: (each.routine, each.change == "changed")))


def search_cost(*versions: Facts) -> budget.Cost:
    """Of finding the patterns of these versions. The engine only bounds each single match."""
    tables = (facts.members.packed.values() for facts in versions if facts.members)
    size = sum(len(packed) for table in tables for packed in table)
    return budget.PATTERN_MEMBER_BYTE * size


def _sure(candidates: Sequence[Candidate], rename: Callable[[str], str]) -> set[Design]:
    return {(each.pattern, rename(each.name)) for each in candidates if each.confidence >= SURE}


def _players(
    candidates: Sequence[Candidate], rename: Callable[[str], str]
) -> dict[Design, Players]:
    players: dict[Design, Players] = defaultdict(dict)
    for each in candidates:
        inside = (player for player in each.players if player.role != _CLIENT)
        roles = {(player.role, rename(player.name)): player for player in inside}
        players[each.pattern, rename(each.name)] |= roles
    return players
