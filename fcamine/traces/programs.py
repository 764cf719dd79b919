"""Which classes may run in one process, as far as the uses among build modules show."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from fcamine.architecture.entry_points import entry_points
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.runtime.memo import Memo


def programs_of(model: Model) -> "Programs":
    return model.derived("programs", lambda: Programs(model))


class Programs:
    """A module holds itself, and those that its classes use at any distance."""

    def __init__(self, model: Model) -> None:
        self._model, self._types = model, model.types
        self._holders = Memo[str, set[str]](
            lambda module: {module, *reachable(module, lambda each: self._users.get(each, ()))}
        )

    def may_meet(self, first: str, second: str) -> bool:
        """Whether any module holds both classes."""
        one, other = self._types[first].module, self._types[second].module
        return one == other or not self._holders[one].isdisjoint(self._holders[other])

    def are_apart(self, first: Iterable[str], second: Iterable[str]) -> bool:
        """Whether some of the classes are in a program, and no entry point's holds both sides."""
        one, other = self._holding(first), self._holding(second)
        entered = [(self._types[e.name].module, e.kind) for e in entry_points(self._model)]
        holds_both = any(module in one and module in other for module, _ in entered)
        either = one | other
        return not holds_both and any(m in either and kind == "main" for m, kind in entered)

    def _holding(self, classes: Iterable[str]) -> set[str]:
        modules = {self._types[name].module for name in classes}
        return set[str]().union(*(self._holders[module] for module in modules))

    @cached_property
    def _users(self) -> dict[str, set[str]]:
        users, types = defaultdict(set), self._types
        for name, used in self._model.uses.items():
            for each in used:
                users[types[each].module].add(types[name].module)
        return users
