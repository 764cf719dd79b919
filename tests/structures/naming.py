"""Ids straight from their definition, by trying every numbering of the roles."""

from itertools import permutations

from fcamine.structures.ids import spell


def canonical(order, intent):
    attributes = set(intent)
    return min(
        tuple(sorted((relation, roles[i - 1], roles[j - 1]) for relation, i, j in attributes))
        for roles in permutations(range(1, order + 1))
    )


def encode(order, intent):
    return f"{order}{spell(canonical(order, intent))}"
