"""Turn designs into candidates, with their evidence, in the order in which to read them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import sha256

from fcamine.model.things import owner, written
from fcamine.patterns.designs import PatternDesign
from fcamine.patterns.evidence import explain, explain_player
from fcamine.patterns.index import FactIndex
from fcamine.patterns.model import Candidate, Evidence, PatternPlayer
from fcamine.patterns.rules import Pattern


def candidate_of(index: FactIndex, pattern: Pattern, design: PatternDesign) -> Candidate:
    def generality(player: str) -> tuple[int, str]:
        return len(index.lookup.ancestors.get(player, ())), player

    anchor, centre = pattern.roles[0], owner(design.key[0])
    roles = {
        role: tuple(sorted(design.roles[role], key=generality))
        for role in pattern.roles
        if role == anchor or (role in design.roles and not _repeats(role, design.roles))
    }
    players = [
        PatternPlayer(name, role, explain_player(index, design.roles[role][name], name))
        for role, names in roles.items()
        for name in names
    ]
    evidence = _evidence(index, design)
    where = next((index.facts.types[item.type] for item in evidence if item.type), None)
    return Candidate(
        pattern.name,
        design.best.confidence,
        roles,
        anchor,
        pattern.summary,
        evidence,
        id=_id(pattern, design),
        name=centre if any(centre == player.name for player in players) else roles[anchor][0],
        players=tuple(players),
        generated=where is not None and where.generated,
        routine=design.best.routine,
    )


def _repeats(role: str, players: Mapping[str, Mapping[str, object]]) -> bool:
    """Whether a role such as `concreteSubject` has just the players of `subject`."""
    return any(
        role == f"concrete{other[0].upper()}{other[1:]}"
        and players[role].keys() == players[other].keys()
        for other in players
    )


def _evidence(index: FactIndex, design: PatternDesign) -> tuple[Evidence, ...]:
    matched, *hinted = (explain(index, trail) for trail in design.best.trails)
    evidence: dict[tuple[str, int], Evidence] = {}
    for item in matched + [item for hint in hinted for item in hint[:1]]:
        evidence.setdefault((item.file, item.line), item)  # one sentence for a line is enough
    return tuple(evidence.values())


def _id(pattern: Pattern, design: PatternDesign) -> str:
    words = "".join(c if c.isascii() and c.isalnum() else " " for c in pattern.name.lower()).split()
    identity = repr([pattern.name, *map(written, design.key)])
    return "-".join([*words, sha256(identity.encode()).hexdigest()[:8]])


def ranked(index: FactIndex, candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """By confidence, then by how many types use the centre. Generated and routine come last."""
    users = Counter([fact.target for fact in index.relations.named("uses")])

    def rank(found: Candidate) -> tuple[bool, bool, float, int, int, str]:
        centre = found.name if found.name in index.facts.types else found.roles[found.anchor][0]
        size = -users[centre], -len(found.players)
        return found.routine, found.generated, -found.confidence, *size, found.id

    return tuple(sorted(candidates, key=rank))
