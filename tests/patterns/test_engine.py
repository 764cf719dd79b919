"""The engine against a brute force that tries every player in every role."""

import random
from itertools import product

import pytest

from fcamine.errors import UsageError
from fcamine.facts.model import Fact, Facts, Type
from fcamine.model.index import Model
from fcamine.patterns.find import find

NAMES = ["Ant", "Bee", "Cod", "Doe"]
VERBS = ["has", "calls", "specializes"]


def random_clause(rng, depth, counts):
    """A tuple (kind, ...); the parts of a compound clause are lists of clauses."""
    kind = rng.choice(["fact"] * 4 + ["differ"] + ["or", "not", "least", "most"] * (depth < 2))
    if kind == "differ":
        return (kind, *rng.sample("ABC", 2))
    if kind == "fact":
        terms = rng.choices([*"AABBCD_", rng.choice(NAMES)], k=2)
        return (kind, terms[0], rng.choice(VERBS) + rng.choice(["", "", "+"]), terms[1])
    parts = [
        random_group(rng, depth + 1, counts) for _ in range(2 if kind in ("or", "most") else 1)
    ]
    if kind in ("least", "most"):
        counted = f"N{next(counts)}"
        for part in parts:
            part.append(("fact", counted, rng.choice(VERBS), rng.choice("ABC")))
        return (kind, parts, counted)
    return (kind, parts)


def random_group(rng, depth, counts):
    return [random_clause(rng, depth, counts) for _ in range(rng.randint(1, 3 - depth // 2))]


def text(group):
    def one(kind, *rest):
        if kind in ("fact", "differ"):
            return " ".join(rest) if kind == "fact" else " != ".join(rest)
        parts = [f"({text(part)})" for part in rest[0]]
        if kind in ("or", "not"):
            return " or ".join(parts) if kind == "or" else f"not {parts[0]}"
        return f"{'most' if kind == 'most' else 'at least 2'} {rest[1]} {' also '.join(parts)}"

    return ", ".join(one(*clause) for clause in group)


def binds(group):
    roles = set()
    for kind, *rest in group:
        if kind == "fact":
            roles |= {rest[0], rest[2]} - {"_", *NAMES}
        elif kind == "or":
            roles |= binds(rest[0][0]) & binds(rest[0][1])
    return roles


def solutions(group, players, pairs):
    free = sorted(binds(group) - players.keys())
    for names in product(NAMES, repeat=len(free)):
        more = players | dict(zip(free, names, strict=True))
        if all(holds(clause, more, pairs) for clause in group):
            yield more


def holds(clause, players, pairs):
    kind, *rest = clause
    if kind == "differ":
        return players[rest[0]] != players[rest[1]]
    if kind == "fact":
        ends = [NAMES if term == "_" else [players.get(term, term)] for term in rest[::2]]
        return not pairs[rest[1]].isdisjoint(product(*ends))

    def possible(part, given):
        return next(solutions(part, given, pairs), None) is not None

    if kind in ("or", "not"):
        return any(possible(part, players) for part in rest[0]) == (kind == "or")
    parts, counted = rest
    among = [name for name in NAMES if possible(parts[0], players | {counted: name})]
    if kind == "least":
        return len(among) >= 2
    return 2 * sum(possible(parts[1], players | {counted: name}) for name in among) > len(among)


def random_pairs(rng):
    pairs = {}
    for verb in VERBS:
        reach = pairs[verb] = {pair for pair in product(NAMES, NAMES) if rng.random() < 0.4}
        for _ in NAMES:
            reach = reach | {(a, d) for a, b in reach for c, d in reach if b == c}
        pairs[verb + "+"] = reach
    return pairs


@pytest.mark.parametrize("seed", range(10))
def test_random_queries(seed):
    rng, answered = random.Random(seed), 0
    types = {name: Type(name, "class", "", name) for name in NAMES}
    for _ in range(150):
        pairs, group = random_pairs(rng), random_group(rng, 0, iter(range(999)))
        facts = Facts(types, tuple(sorted(Fact(v, *pair) for v in VERBS for pair in pairs[v])))
        try:
            found = find(Model(facts), text(group))
        except UsageError as error:
            assert "no other clause says" in str(error) or "no role" in str(error)
            continue
        rows = {tuple(s[role] for role in found.roles) for s in solutions(group, {}, pairs)}
        assert set(found.roles) == binds(group)
        assert list(found.rows) == sorted(r for r in rows if len(set(r)) == len(r)), text(group)
        assert all(found.evidence(row) for row in found.rows)
        answered += bool(found.rows)
    assert answered >= 20
