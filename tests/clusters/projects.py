"""Small projects as facts."""

import random

from fcamine.facts.model import Fact, Facts, Type


def project(uses, specializes=()):
    """Facts from {user: used names}. `p.A$B` is the member type `p.A.B`."""
    types = {}
    for written in sorted({*uses, *(name for used in uses.values() for name in used)}):
        name, component = written.replace("$", "."), written.partition("$")[0]
        package = component.rpartition(".")[0]
        types[component] = Type(component, "class", package, component)
        types[name] = Type(name, "class", package, component)
    relations = {("uses", user, name) for user, used in uses.items() for name in used}
    relations |= {("specializes", *pair) for pair in specializes}
    facts = (Fact(*(cell.replace("$", ".") for cell in row)) for row in relations)
    return Facts(dict(sorted(types.items())), tuple(sorted(facts)))


def planted(name_of, parts=4, size=25, seed=0):
    """Parts whose members use five of their own and now and then a stranger, and their names."""
    chance = random.Random(seed)
    names = [[name_of(part, number) for number in range(size)] for part in range(parts)]
    uses = {
        name: chance.sample(own, 5) + chance.sample(chance.choice(names), chance.random() < 0.3)
        for own in names
        for name in own
    }
    return uses, {frozenset(own) for own in names}
