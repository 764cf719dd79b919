"""Small contexts, and their concepts by definition."""

import numpy as np

from fcamine.fca.context import Context, Sets

BIRDS = Context.of(
    {
        "Ara": ["can fly", "monogamous"],
        "Bluejay": ["can fly", "sings", "monogamous"],
        "Kiwi": ["monogamous"],
        "Mallard": ["can fly", "can swim"],
        "Pelican": ["can fly", "can swim", "migratory"],
    }
)


def from_table(table, weights=None):
    objects, attributes = table.shape
    return Context(
        tuple(f"g{row}" for row in range(objects)),
        tuple(f"m{column}" for column in range(attributes)),
        Sets.of_table(table),
        weights,
    )


def random_table(seed, objects, attributes, density):
    return np.random.default_rng(seed).random((objects, attributes)) < density


def random_context(seed, objects, attributes, density):
    return from_table(random_table(seed, objects, attributes, density))


def contranominal(size):
    """Every set of attributes is an intent."""
    return from_table(~np.eye(size, dtype=bool))


def intents_by_intersection(rows, weights):
    """{intent: support} for all concepts with objects; rows and intents are integer bitsets."""
    intents = set()
    for row in rows:
        intents |= {row & intent for intent in intents} | {row}
    return {
        intent: sum(w for row, w in zip(rows, weights, strict=True) if row & intent == intent)
        for intent in intents
    }
