"""The method by its definitions, sharing no code with the package, and graphs to try it on."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

from fcamine.facts.model import BEHAVIOURAL, STRUCTURAL, Fact, Facts, Type


def make_facts(triples, kinds=None):
    kinds = {name: "class" for _, *names in triples for name in names} | (kinds or {})
    types = {name: Type(name, kinds[name], "", name) for name in sorted(kinds)}
    return Facts(types, tuple(Fact(*triple) for triple in sorted(set(triples))))


def star(leaves, relation="specializes"):
    return [(relation, f"Leaf{leaf}", "Hub") for leaf in range(leaves)]


def random_facts(seed, size, relations=STRUCTURAL, strays=2.0):
    """A hub, a clique, mutual relations, self-facts and stray edges, in proportions that vary."""
    rng = random.Random(seed)
    names = [f"C{number}" for number in range(size)]
    usual = rng.choice(relations)
    hub = rng.choice(names)
    triples = [(usual, name, hub) for name in rng.sample(names, rng.randint(2, size))]
    clique = rng.sample(names, rng.randint(2, 4))
    triples += [(relations[0], *pair) for pair in combinations(clique, 2)]
    for _ in range(rng.randint(2, int(strays * size))):
        relation, a, b = rng.choice(relations), rng.choice(names), rng.choice(names)
        triples += [(relation, a, b), (relation, b, a)][: rng.choice((1, 1, 1, 2))]
    return make_facts(triples, dict.fromkeys(names, "class"))


def is_connected(order, intent):
    reached = {1}
    for _ in range(order):
        reached |= {k for _, i, j in intent if i in reached or j in reached for k in (i, j)}
    return len(reached) == order


def renumbered(intent, roles):
    return tuple(sorted((relation, roles[i - 1], roles[j - 1]) for relation, i, j in intent))


def smallest(order, intent):
    return min(renumbered(intent, roles) for roles in permutations(range(1, order + 1)))


def is_symmetric(order, intent):
    for size in range(1, order // 2 + 1):
        for chosen in permutations(range(1, order + 1), 2 * size):
            left, right = chosen[:size], chosen[size:]
            if list(left) != sorted(left) or any(
                (i in left and j in right) or (i in right and j in left) for _, i, j in intent
            ):
                continue
            swap = dict(zip(left + right, right + left, strict=True))
            roles = [swap.get(role, role) for role in range(1, order + 1)]
            if set(renumbered(intent, roles)) == set(intent):
                return True
    return False


def context(facts, order, relations, corners=()):
    """Every ordering of every connected set, with its attributes."""
    between = {}
    for fact in facts.relations:
        if fact.relation in relations:
            between.setdefault((fact.source, fact.target), []).append(fact.relation)

    def attributes(names):
        pairs = permutations(enumerate(names, 1), 2)
        return frozenset((r, i, j) for (i, a), (j, b) in pairs for r in between.get((a, b), ()))

    return {
        ordering: attributes(ordering)
        for names in combinations(facts.types, order)
        if is_connected(order, attributes(names)) and (not corners or set(corners) & set(names))
        for ordering in permutations(names)
    }


def intersections(rows, order):
    """The connected intents: those that some of the rows have in common."""
    closed, seen = set(), set()
    for row in set(rows):
        new = ({row} | {row & intent for intent in closed}) - seen
        seen |= new
        closed |= {intent for intent in new if is_connected(order, intent)}
    return closed


def extent(table, intent):
    intent = frozenset(intent)
    return [names for names, row in table.items() if intent <= row]


def structures(facts, scope):
    """The extent of each structure, by canonical intent."""
    table = context(facts, scope.order, scope.relations, scope.corners)
    intents, seen = [], set()
    for intent in intersections(table.values(), scope.order):
        if tuple(sorted(intent)) not in seen:
            orbit = {renumbered(intent, roles) for roles in permutations(range(1, scope.order + 1))}
            seen |= orbit
            intents.append(min(orbit))
    found = {i: extent(table, i) for i in intents if not is_symmetric(scope.order, i)}
    return {i: e for i, e in found.items() if len(set(map(frozenset, e))) >= scope.min_instances}


def variants(table, order, parent):
    table = {names: table[names] for names in extent(table, parent)}
    symmetries = [r for r in permutations(range(1, order + 1)) if renumbered(parent, r) == parent]
    intents = {
        min(renumbered(intent, roles) for roles in symmetries)
        for intent in intersections(table.values(), order)
        if any(relation in BEHAVIOURAL for relation, _, _ in intent - set(parent))
    }
    return {intent: extent(table, intent) for intent in intents}


def summary(tuples, order, top=5):
    """Instances, tuples, and for each role its number of players and the best of them."""
    counts = [Counter(names[role] for names in tuples) for role in range(order)]
    roles = [
        (len(c), sorted(c.items(), key=lambda item: (-item[1], item[0]))[:top]) for c in counts
    ]
    return len(set(map(frozenset, tuples))), len(tuples), roles


def summary_of(structure):
    roles = [(role.players, [(p.name, p.tuples) for p in role.top]) for role in structure.roles]
    return structure.instances, structure.tuples, roles


def prominence(extents):
    scores = Counter()
    for tuples in extents:
        for column in zip(*tuples, strict=True):
            for name, k in Counter(column).items():
                scores[name] += Fraction(k * len(tuples), max(len(tuples) - k, 1))
    total = sum(scores.values())
    return {name: float(score / total) for name, score in scores.items()}
