"""The supertypes and annotations of a class as a framework sees them at run time."""

from collections.abc import Collection, Iterable

from fcamine.facts.detail import Detail, detail_of
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod
from fcamine.runtime.memo import Memo


def as_javax(name: str) -> str:
    return name.replace("jakarta.", "javax.", 1)


class Marks:
    """Each name is given in all that it may stand for, and `jakarta.` is written `javax.`."""

    def __init__(self, model: Model, known: Collection[str]) -> None:
        """Older facts lack the `*` imports. There a bare name is taken for any `known` namesake."""
        self._model = model
        is_old = detail_of(model.facts) < Detail.ROUTES
        self._anywhere = {name.rpartition(".")[0] for name in known} if is_old else set()
        self._meanings = Memo(self._meanings_of)
        self._meta = Memo(self._meta_of)
        self.declarations = Memo(self._declarations_of)
        """For each method that a class has, the one that runs and then those that it overrides."""

    def lineage(self, name: str) -> list[str]:
        """The class and its supertypes in the project, the nearest first."""
        types = self._model.types
        return [name, *(each for each in self._model.hierarchy.ancestors(name) if each in types)]

    def supertypes(self, name: str) -> set[str]:
        """The direct ones."""
        return self._spelled(self._model.members[name].supertypes, name)

    def annotations(self, written: Iterable[str], owner: str) -> set[str]:
        """With those that the project's own annotations among them bear."""
        found = self._spelled(written, owner)
        return found.union(*(self._meta[each] for each in found if each in self._model.types))

    def composed(self, annotation: str) -> list[str]:
        """One of the project's annotations, and those of the project that it bears in turn."""
        members = self._model.members

        def borne(name: str) -> list[str]:
            return [each for each in members[name].annotations if each in members]

        return [annotation, *reachable(annotation, borne)] if annotation in members else []

    def _meta_of(self, annotation: str) -> set[str]:
        members = self._model.members
        spelled = (self._spelled(members[a].annotations, a) for a in self.composed(annotation))
        return set[str]().union(*spelled)

    def _spelled(self, written: Iterable[str], owner: str) -> set[str]:
        wildcards = self._model.members[owner].wildcards
        return set[str]().union(*(self._meanings[name, wildcards] for name in written))

    def _meanings_of(self, key: tuple[str, tuple[str, ...]]) -> set[str]:
        name, wildcards = key
        if name in self._model.types:
            return {name}
        packages = (wildcards or self._anywhere) if name[:1].isupper() else ()
        names = name, *(f"{package}.{name}" for package in packages)
        return set(map(as_javax, names))

    def _declarations_of(self, name: str) -> list[list[ProjectMethod]]:
        lookup, types = self._model.lookup, self._model.types
        # A superclass's method wins over an interface's, however near that is.
        owners = sorted(self.lineage(name), key=lambda owner: types[owner].kind == "interface")
        chains: dict[ProjectMethod, list[ProjectMethod]] = {}
        by_signature: dict[str, list[ProjectMethod]] = {}
        for method in (each for owner in owners for each in lookup.methods_of[owner]):
            is_hidden = method.owner != name and "static" in method.facts.modifiers
            if method.is_ordinary and not is_hidden:
                chain = chains.get(method) or by_signature.setdefault(method.signature, [])
                chain.append(method)
                if method.facts.overrides:
                    for other in lookup.overridden[method]:
                        if isinstance(other, ProjectMethod):
                            chains.setdefault(other, chain)
        return list(by_signature.values())
