"""Key classes: the ones to read first.

A class's score is the product of four counts, each plus one and raised to a weight. So doing well
in all of them beats standing out in one, and a count that a project lacks, as when it has no
tests, changes nothing. The fifth signal is its stereotype, which holds back the classes that only
serve others. `benchmarks/key_classes.py` fits the weights.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest
from math import fsum, prod, sqrt
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fcamine.facts.members import Method
from fcamine.facts.names import simple_name
from fcamine.model.hierarchy import Names, inverse
from fcamine.model.index import Model
from fcamine.model.stereotypes import DATA, UTILITY, accessor_share
from fcamine.model.words import keywords
from fcamine.rankings.model import Ranked, Ranking


class Signals(NamedTuple):
    """The counts of one top-level class, with its member types folded in. Or their weights."""

    ties: float
    """The classes that use it and that it uses. Those of one package count by their square root."""
    mentions: float
    """The classes whose Javadoc names it."""
    methods: float
    """Its public and protected methods."""
    tests: float
    """The test and sample files that import it."""


WEIGHTS = Signals(ties=1, mentions=0.85, methods=0.15, tests=0.57)
_LEADERS = 10
"""No class that only serves others ranks above so many that do not."""
_ANNOTATION = "annotation"


class Profile(Struct, frozen=True, gc=False):
    """All that the ranking knows of one top-level class."""

    signals: Signals
    users: int
    used: int
    stereotype: str


def key_classes(model: Model, imports: Mapping[str, int]) -> Ranking:
    """All types, best first. `imports` counts the tests and samples that import each."""
    found = profiles(model, imports)
    if not found:
        return Ranking("key", ())
    scored = scores(found, WEIGHTS)
    total = fsum(scored.values())
    best = Signals(*map(max, zip(*(p.signals for p in found.values()), strict=True)))
    ranked = [
        Ranked(name, scored[name] / total, _reason(found[name], best))
        for name in sorted(scored, key=lambda name: -scored[name])
    ]
    nested = (
        Ranked(name, 0.0, f"part of {simple_name(type_.component)}")
        for name, type_ in model.types.items()
        if name not in found
    )
    return Ranking("key", (*ranked, *nested))


def scores_by_code(model: Model) -> dict[str, float]:
    """The score of each top-level class by the facts alone, which know of no tests."""
    return model.derived("scores by code", lambda: scores(profiles(model, {}), WEIGHTS))


def around(ranking: Ranking, model: Model, corners: Collection[str]) -> Ranking:
    """Only the corners and the classes related to them, or all if there is no corner."""
    if not corners:
        return ranking
    related = (fact for corner in corners for fact in model.relations.touching(corner))
    near = {name for fact in related for name in (fact.source, fact.target)}
    near = {model.types[name].component for name in (*near, *corners)}
    kept = [entry for entry in ranking.classes if entry.name in near]
    total = fsum(entry.score for entry in kept)
    return Ranking("key", tuple(replace(entry, score=entry.score / total) for entry in kept))


def scores(found: Mapping[str, Profile], weights: Sequence[float]) -> dict[str, float]:
    raw = {
        name: prod(
            (1 + count) ** weight for count, weight in zip(profile.signals, weights, strict=True)
        )
        for name, profile in found.items()
    }
    leaders = nlargest(_LEADERS, (raw[name] for name in raw if not found[name].stereotype))
    if not leaders:
        return raw
    # This stays below both the score and the last leader's, and keeps the order among such classes.
    return {
        name: 1 / (1 / score + 1 / leaders[-1]) if found[name].stereotype else score
        for name, score in raw.items()
    }


def profiles(model: Model, imports: Mapping[str, int]) -> dict[str, Profile]:
    used, users = model.uses, dict.fromkeys(model.uses, Names()) | inverse(model.uses)
    kinds, mentions = model.stereotypes, _mentions(model)
    package = {name: model.types[name].package for name in used}
    helpers = _helper_packages(package.values())

    def spread(classes: Collection[str]) -> float:
        return fsum(map(sqrt, Counter(map(package.__getitem__, classes)).values()))

    def stereotype(name: str) -> str:
        if model.types[name].kind == _ANNOTATION:
            return _ANNOTATION
        if name in kinds:
            return kinds[name]
        if package[name] in helpers:
            return UTILITY
        # A holder that knows nothing of the project stays one with a few methods of convenience.
        return DATA if not used[name] and accessor_share(model.members[name]) >= 0.75 else ""

    def profile(name: str) -> Profile:
        signals = Signals(
            ties=spread(users[name]) + spread(used[name]),
            mentions=mentions[name],
            methods=sum(map(_is_offered, model.members[name].methods)),
            tests=imports.get(name.partition("@")[0], 0),
        )
        return Profile(signals, len(users[name]), len(used[name]), stereotype(name))

    return {name: profile(name) for name in package}


def _helper_packages(packages: Collection[str]) -> set[str]:
    """Those that their authors call `util`, unless they are a good part of the project."""
    sizes = Counter(p for p in packages if p.rpartition(".")[2] in ("util", "utils"))
    return {package for package, size in sizes.items() if 10 * size < len(packages)}


def _is_offered(method: Method) -> bool:
    words = method.modifiers
    is_written = method.name[0] != "<" and "generated" not in words
    return is_written and ("public" in words or "protected" in words)


def _mentions(model: Model) -> Counter[str]:
    """A name of one word, such as `Get`, may be plain English, so it needs a relation too."""
    component, uses = {name: type_.component for name, type_ in model.types.items()}, model.uses
    pairs = {
        (component[name], component[other])
        for name, members in model.members.items()
        for other in members.javadoc_mentions
        if other in component and component[other] != component[name]
    }
    return Counter(
        target
        for source, target in pairs
        if target in uses[source] or source in uses[target] or len(keywords(target)) > 1
    )


def _reason(profile: Profile, best: Signals) -> str:
    """Its relations, and the two other counts in which it comes nearest to the project's best."""
    own = profile.signals
    if not profile.users + profile.used:
        ties = "related to no other class"
    elif profile.users >= profile.used:
        ties = f"used by {profile.users:,}"
    else:
        ties = f"uses {profile.used:,}"
    others = [
        (own.mentions, best.mentions, f"in {own.mentions:,} Javadocs"),
        (own.methods, best.methods, f"{own.methods:,} methods"),
        (own.tests, best.tests, f"in {own.tests:,} tests"),
    ]
    nearness = {phrase: count / most for count, most, phrase in others if count > 1}
    shown = nlargest(2, nearness, key=nearness.__getitem__)
    return (f"{profile.stereotype}; " if profile.stereotype else "") + ", ".join([ties, *shown])
