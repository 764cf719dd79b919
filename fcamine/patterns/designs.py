"""Match one pattern, and gather its matches into designs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fcamine.model.things import Row, Thing, owner
from fcamine.patterns.engine import Engine
from fcamine.patterns.model import DEFAULT_CONFIDENCE
from fcamine.patterns.rules import Pattern, Variant
from fcamine.patterns.tables import Bindings, Trail

_Further = list[tuple[str, Thing, Trail]]
"""The players that one `with` finds: (role, player, how)."""


class PatternMatch(NamedTuple):
    """One way in which a variant of a pattern holds."""

    confidence: float
    players: dict[str, Thing]
    trails: list[Trail]
    """That of the variant, then those of the hints that raised its confidence."""
    further: list[_Further]
    routine: bool

    @property
    def bar(self) -> float:
        """How confident another match must be to add players to this one, or to overrule it."""
        return min(self.confidence, DEFAULT_CONFIDENCE)


class PatternDesign(NamedTuple):
    """The matches that agree on a pattern's `per` roles."""

    key: Row
    best: PatternMatch
    roles: dict[str, dict[str, Trail]]
    """The players of all matches that count, each with the trail of its best one."""


def matches_of(engine: Engine, pattern: Pattern, least: float) -> list[PatternMatch]:
    """Those with at least that confidence, the most confident first."""
    matches = []
    for variant in pattern.variants:
        found = _variant_matches(engine, pattern, variant, least)
        _add_further_players(engine, pattern, found)
        matches += found
    return sorted(matches, key=lambda match: -match.confidence)


def designs_of(pattern: Pattern, matches: Iterable[PatternMatch]) -> list[PatternDesign]:
    """`matches` come with the most confident first."""
    groups: dict[Row, list[PatternMatch]] = defaultdict(list)
    for match in matches:
        groups[tuple([match.players[role] for role in pattern.per])].append(match)
    return [_design(pattern, key, group) for key, group in groups.items()]


def _design(pattern: Pattern, key: Row, matches: Sequence[PatternMatch]) -> PatternDesign:
    counted = [match for match in matches if match.confidence >= matches[0].bar]
    best = _best(pattern, counted)
    roles: dict[str, dict[str, Trail]] = defaultdict(dict)
    for match in counted:
        for role in pattern.roles:
            if role in match.players:
                roles[role].setdefault(owner(match.players[role]), match.trails[0])
    # Many matches share a list, and going through it for each would be quadratic.
    for further in {id(each): each for match in counted for each in match.further}.values():
        for role, player, trail in further:
            roles[role].setdefault(owner(player), trail)
    return PatternDesign(key, best, roles)


def _best(pattern: Pattern, matches: Sequence[PatternMatch]) -> PatternMatch:
    """It is routine only if most anchors have no other match."""
    anchor = pattern.roles[0]
    anchors = {match.players[anchor] for match in matches}
    notable = {match.players[anchor] for match in matches if not match.routine}
    is_routine = 2 * len(notable) < len(anchors)
    return next(match for match in matches if match.routine == is_routine)


def _variant_matches(
    engine: Engine, pattern: Pattern, variant: Variant, least: float
) -> list[PatternMatch]:
    optional = (*(hint.clauses for hint in variant.hints), *pattern.extras)
    wanted = frozenset((*pattern.roles, *pattern.per)).union(*(g.mentions for g in optional))
    found = engine.solve(variant.clauses, wanted & variant.clauses.binds)
    weights = dict.fromkeys(found.rows, variant.weight)
    support: dict[Row, list[Trail]] = defaultdict(list)
    routine: set[Row] = set()
    for done, hint in enumerate(variant.hints, start=1):
        given = found.narrowed(hint.clauses.mentions)
        holding = engine.solve(hint.clauses, frozenset(given.roles), given)
        for row, shared in zip(
            found.rows, map(found.picker(holding.roles), found.rows), strict=True
        ):
            if shared in holding.rows and hint.marks_routine:
                routine.add(row)
            elif shared in holding.rows:
                weights[row] += hint.weight
                if hint.weight > 0:
                    support[row].append(holding.rows[shared])
        # The later hints are not asked about what even all of them could not lift high enough.
        to_come = sum(max(later.weight, 0) for later in variant.hints[done:])
        hopeful = {w for w in set(weights.values()) if pattern.confidence(w + to_come) >= least}
        found = found.where([weights[row] in hopeful for row in found.rows], wanted)
    return [
        PatternMatch(
            confidence,
            dict(zip(found.roles, row, strict=True)),
            [trail, *support[row]],
            [],
            row in routine,
        )
        for row, trail in found.rows.items()
        if (confidence := pattern.confidence(weights[row])) >= least
    ]


def _add_further_players(engine: Engine, pattern: Pattern, matches: list[PatternMatch]) -> None:
    """Apply the pattern's `with` clauses to the matches of one variant."""
    for clauses in pattern.extras if matches else ():
        bound = matches[0].players.keys()
        shared = tuple(sorted(clauses.mentions & bound))
        new = tuple(role for role in pattern.roles if role in clauses.binds and role not in bound)
        if not new:
            continue
        further: dict[Row, _Further] = defaultdict(list)
        for match in matches:
            match.further.append(further[tuple([match.players[role] for role in shared])])
        given = Bindings(shared, dict.fromkeys(further))
        found = engine.solve(clauses, frozenset(shared + new), given).arranged(shared + new)
        for row, trail in found.rows.items():
            players = zip(new, row[len(shared) :], strict=True)
            further[row[: len(shared)]] += [(role, player, trail) for role, player in players]
