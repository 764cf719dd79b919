"""How much each class counts towards an idiom's rank."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fcamine.facts.members import CONSTRUCTOR, Members
from fcamine.facts.model import Type
from fcamine.model import stereotypes
from fcamine.model.index import Model

_WEIGHTS = {
    stereotypes.GENERATED: 0.01,
    stereotypes.EXCEPTION: 0.1,
    stereotypes.LOGGER: 0.3,
    stereotypes.CONSTANTS: 0.3,
    stereotypes.DATA: 0.4,
    stereotypes.UTILITY: 0.45,
    stereotypes.VALUE: 0.45,
}
_WITHOUT_CODE = 0.3
_COPIED = 0.1
_FEWEST_COPIES, _FEWEST_COPIED_METHODS = 10, 8


def class_weights(model: Model, members: Mapping[str, Members]) -> NDArray[np.float64]:
    """1, unless a class has a stereotype, has no code, or is one of many copies."""
    kinds = model.stereotypes
    copied = _copies(members)

    def weight(type_: Type) -> float:
        return min(
            _WEIGHTS.get(kinds.get(type_.name, ""), 1),
            _COPIED if type_.component in copied else 1,
            _WITHOUT_CODE if _has_no_code(type_, members.get(type_.name)) else 1,
        )

    return np.array([weight(type_) for type_ in model.types.values()], np.float64)


def _has_no_code(type_: Type, own: Members | None) -> bool:
    """An annotation, or a class that is only a name for others to be nested in."""
    if type_.kind != "class" or own is None:
        return type_.kind == "annotation"
    return not own.supertypes and all(method.name == CONSTRUCTOR for method in own.methods)


def _copies(members: Mapping[str, Members]) -> set[str]:
    """The classes that a tool wrote without saying so: many have the same methods line for line."""
    alike: dict[object, list[str]] = defaultdict(list)
    for name, own in members.items():
        methods = [method for method in own.methods if "generated" not in method.modifiers]
        if len(methods) >= _FEWEST_COPIED_METHODS:
            alike[tuple((m.name, m.line - methods[0].line) for m in methods)].append(name)
    return {name for names in alike.values() if len(names) >= _FEWEST_COPIES for name in names}
