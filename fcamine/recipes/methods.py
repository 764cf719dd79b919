"""The methods that most direct subtypes of a family write."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from statistics import median_low

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Method
from fcamine.families.index import Families
from fcamine.model.dispatch import is_abstract
from fcamine.model.hierarchy import OBJECT
from fcamine.model.things import ProjectMethod
from fcamine.recipes.contents import advisable, usual
from fcamine.recipes.model import Habit, UsualMethod, is_usual

_Overloads = dict[tuple[str, ...], Method]
"""A class's methods of one name, by the parameters that they have where they are first declared."""


class FamilyMethods:
    """Each count is of the classes that have all that the entry says.

    Attributes:
        writers: For each name, the direct subtypes that declare it.
    """

    def __init__(self, families: Families, family: str) -> None:
        self._model, self._family = families.model, family
        self._members, self._direct = set(families.members(family)), families.direct(family)
        self._declared = cache(self._read)
        self.writers = usual(self._direct, self._declared)

    def usual_methods(self, example: str) -> tuple[UsualMethod, ...]:
        found = (self._method(name, example) for name in self.writers)
        return tuple(
            sorted(filter(None, found), key=lambda m: (not m.overrides, -m.direct, m.name))
        )

    def _method(self, name: str, example: str) -> UsualMethod | None:
        classes = sorted({*self._members, *self._direct}, key=lambda each: (each != example, each))
        written = {each: self._declared(each).get(name, {}) for each in classes}
        written, overrides = self._as_most(written, lambda method: method.is_overriding)
        written, static = self._as_most(written, lambda method: "static" in method.modifiers)
        writers = [each for each in self._direct if each in written]
        if not is_usual(len(writers), len(self._direct)):
            return None
        overloads = median_low(len(written[writer]) for writer in writers)
        written = {each: own for each, own in written.items() if len(own) >= overloads}
        signatures = usual(self._direct, lambda each: written.get(each, ()))
        parameters = next(iter(signatures), None) if overloads == 1 else None
        if parameters is not None:
            written = {
                c: {parameters: own[parameters]} for c, own in written.items() if parameters in own
            }
        shown = next(iter(written))
        signature, method = next(iter(written[shown].items()))
        annotated = self._annotations(written)
        return UsualMethod(
            name,
            overrides,
            members=len(self._members.intersection(written)),
            direct=sum(each in written for each in self._direct),
            overloads=overloads,
            parameters=signature,
            static=static,
            annotations=tuple(habit.name for habit in annotated),
            file=self._model.types[shown].file,
            line=method.line,
            parameters_vary=parameters is None,
            annotated=annotated,
            abstract=all(self._is_abstract(shown, each) for each in written[shown].values()),
            supertype=self._other_supertype(name, written),
        )

    def _other_supertype(self, name: str, written: Mapping[str, _Overloads]) -> str | None:
        """The highest type that declares a method for all these classes, unless the family does."""
        lookup, ancestors = self._model.lookup, self._model.hierarchy.ancestors
        owners = [
            {
                above.owner
                for method in lookup.overloads[each][name]
                if method.facts in own.values()
                for above in lookup.overridden[method]
            }
            for each, own in written.items()
        ]
        shared = set.intersection(*owners)
        if shared & {self._family, OBJECT, *ancestors(self._family)}:
            return None
        return min((each for each in shared if shared.isdisjoint(ancestors(each))), default=None)

    def _is_abstract(self, owner: str, facts: Method) -> bool:
        """Whether a direct subtype of the family would inherit no body for this method."""
        lookup = self._model.lookup
        method = next(each for each in lookup.methods_of[owner] if each.facts is facts)
        above = {self._family, *self._model.hierarchy.ancestors(self._family)}
        inherited = [each for each in lookup.overridden[method] if each.owner in above]
        own = [each for each in inherited if isinstance(each, ProjectMethod)]
        hidden = {other for each in own for other in lookup.overridden[each]}
        nearest = [each for each in inherited if each not in hidden]
        return bool(nearest) and set(nearest) <= set(filter(is_abstract, own))

    def _as_most(
        self, written: Mapping[str, _Overloads], test: Callable[[Method], bool]
    ) -> tuple[dict[str, _Overloads], bool]:
        """The methods that agree with most direct subtypes on a test, and its result for them."""
        results = [any(map(test, written[c].values())) for c in self._direct if written.get(c)]
        result = 2 * sum(results) >= len(results)
        agreeing = {
            each: {key: method for key, method in own.items() if test(method) == result}
            for each, own in written.items()
        }
        return {each: own for each, own in agreeing.items() if own}, result

    def _annotations(self, written: Mapping[str, _Overloads]) -> tuple[Habit, ...]:
        lines = {
            each: {a: method.line for method in own.values() for a in advisable(method.annotations)}
            for each, own in written.items()
        }
        found = []
        for name in usual(self._direct, lambda each: lines.get(each, ())):
            bearers = [each for each in lines if name in lines[each]]
            place = self._model.types[bearers[0]].file, lines[bearers[0]][name]
            direct = len(set(bearers).intersection(self._direct))
            found.append(Habit(name, len(self._members.intersection(bearers)), *place, direct))
        return tuple(found)

    def _read(self, name: str) -> Mapping[str, _Overloads]:
        declared: dict[str, _Overloads] = defaultdict(dict)
        for method in self._model.lookup.methods_of[name]:
            if is_written(method.facts):
                declared[method.name].setdefault(self._parameters(method), method.facts)
        return declared

    def _parameters(self, method: ProjectMethod) -> tuple[str, ...]:
        """A generic method has other ones in each subtype, so those of the supertype count."""
        overridden: Sequence[object] = self._model.lookup.overridden[method]
        above = [each for each in overridden if isinstance(each, ProjectMethod)]
        # The family's own declaration is the one that a new subtype sees.
        nearest = [each for each in above if each.owner == self._family] or [
            each for each in above if not self._model.lookup.overridden[each]
        ]
        # Several are left where the facts do not tell which generic overload is meant.
        is_clear = len({each.facts.parameters for each in nearest}) == 1
        return (nearest[0] if is_clear else method).facts.parameters


def is_written(method: Method) -> bool:
    """Whether it is a method that someone wrote for other classes to call."""
    is_hidden = "private" in method.modifiers or "generated" in method.modifiers
    return not is_hidden and method.name not in (CONSTRUCTOR, INITIALIZER)
