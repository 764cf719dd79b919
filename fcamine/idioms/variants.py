"""The variants of an idiom: the relations that only some of its instances add to it."""

from itertools import permutations

from msgspec.structs import replace

from fcamine.facts.model import MINED, Facts
from fcamine.fca.context import Sets, unnamed_context
from fcamine.fca.miner import all_intents
from fcamine.idioms.model import Idiom
from fcamine.model.relations import Relations
from fcamine.runtime.work import Work
from fcamine.structures.model import Attribute

_MOST = 200


def variants(facts: Facts, idiom: Idiom, work: Work) -> list[Idiom]:
    """The most frequent concepts of its instances and their further relations.

    Each is the idiom with fewer instances, and with those relations after its own in the intent.
    """
    pairs = permutations(range(1, len(idiom.roles) + 1), 2)
    inherited = {("specializes", i, j) for r, i, j in idiom.intent if r == "inherits"}
    known = {*idiom.intent, *inherited}
    attributes = [(r, i, j) for i, j in pairs for r in MINED if (r, i, j) not in known]
    relations = Relations(facts)
    rows = [
        {number for number, each in enumerate(attributes) if _holds(relations, each, classes)}
        for classes in idiom.instances
    ]
    context = unnamed_context(Sets.of(rows), len(attributes))
    concepts = all_intents(context, min_support=1, work=work)
    ranked = sorted(zip(-concepts.supports, concepts.sets, strict=True))
    found = []
    for numbers in [numbers for _, numbers in ranked if numbers][:_MOST]:
        having = zip(idiom.instances, rows, strict=True)
        instances = tuple(classes for classes, row in having if row.issuperset(numbers))
        intent = (*idiom.intent, *(attributes[number] for number in numbers))
        found.append(replace(idiom, intent=intent, instances=instances))
    return found


def _holds(relations: Relations, attribute: Attribute, classes: tuple[str | None, ...]) -> bool:
    relation, source, target = attribute
    return relations.holds(relation, classes[source - 1] or "", classes[target - 1] or "")
