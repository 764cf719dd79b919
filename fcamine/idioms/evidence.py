"""The facts that show one instance of an idiom."""

from fcamine.facts.model import Fact
from fcamine.idioms.model import IdiomInstance
from fcamine.model.index import Model
from fcamine.structures.model import Intent


def with_evidence(model: Model, intent: Intent, classes: tuple[str | None, ...]) -> IdiomInstance:
    ends = ((relation, classes[i - 1], classes[j - 1]) for relation, i, j in intent)
    evidence = (_fact(model, relation, a, b) for relation, a, b in ends if a and b)
    return IdiomInstance(classes, tuple(evidence))


def _fact(model: Model, relation: str, source: str, target: str) -> Fact:
    if relation in ("encloses", "inherits"):  # each shows where a class is declared
        declared = model.types[target if relation == "encloses" else source]
        return Fact(relation, source, target, declared.line)
    return model.facts.fact(relation, source, target)
