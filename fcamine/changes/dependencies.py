"""The dependencies between packages, or between modules, that only one version has."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property

from fcamine.changes.model import UnitDependency
from fcamine.changes.versions import Versions, located, looseness
from fcamine.facts.model import Fact, Type
from fcamine.model.index import Model
from fcamine.model.partitions import Edge, Partition


class Level:
    """Both versions as graphs of their modules or their packages, under the new version's names."""

    def __init__(self, versions: Versions, name: str) -> None:
        self.versions = versions
        self.name = name
        self.renamed = self._renamed()
        self.old_units = {
            type_.component: self.renamed.get(unit := self.unit(type_), unit)
            for type_ in versions.old.types.values()
        }
        self.new_units = {t.component: self.unit(t) for t in versions.new.types.values()}
        self.old_edges = Partition(versions.old, self.old_units).crossing
        self.new_edges = Partition(versions.new, self.new_units).crossing

    def unit_before(self, name: str) -> str:
        """The unit that a type of the new version was in."""
        return self.old_units[self.versions.old.types[self.versions.before(name)].component]

    def unit(self, type_: Type) -> str:
        return type_.module if self.name == "module" else type_.package

    @cached_property
    def added(self) -> list[UnitDependency]:
        """Those between units that both versions have come first."""
        fresh = self._only_in(self.new_edges, self.old_edges)
        return _ordered(map(self.dependency, fresh), self.old_units)

    @cached_property
    def removed(self) -> list[UnitDependency]:
        versions = self.versions
        ended = self._only_in(self.old_edges, self.new_edges)
        found = (
            self._describe(versions.old, self.old_edges[edge], self._removed_pairs.__contains__)
            for edge in ended
        )
        return _ordered(found, self.new_units)

    def dependency(self, edge: Edge) -> UnitDependency:
        """One of the new version."""
        is_fresh = edge not in self.old_edges
        return self._describe(
            self.versions.new,
            self.new_edges[edge],
            lambda pair: not is_fresh or pair in self._added_pairs,
        )

    def _only_in(self, ours: Mapping[Edge, list[Fact]], theirs: Container[Edge]) -> list[Edge]:
        """Without those that the other version may have in a language that is not read."""
        obscured = self.versions.obscured
        return [edge for edge in ours if edge not in theirs and obscured.isdisjoint(ours[edge])]

    def _describe(
        self, model: Model, behind: list[Fact], is_changed: Callable[[Edge], bool]
    ) -> UnitDependency:
        pairs = {(fact.source, fact.target) for fact in behind}
        changed = [fact for fact in behind if is_changed((fact.source, fact.target))]
        best = min(
            changed or behind, key=lambda fact: (looseness(fact.relation), -fact.count, fact)
        )
        source, target = (self.unit(model.types[name]) for name in (best.source, best.target))
        return UnitDependency(
            self.name, source, target, located(model, best), len(pairs), not changed
        )

    @cached_property
    def _added_pairs(self) -> set[Edge]:
        return {(fact.source, fact.target) for fact in self.versions.added_facts}

    @cached_property
    def _removed_pairs(self) -> set[Edge]:
        return {(fact.source, fact.target) for fact in self.versions.removed_facts}

    def _renamed(self) -> dict[str, str]:
        """A unit that is gone has been renamed if most of its types went to one that is new."""
        versions = self.versions
        before = {self.unit(type_) for type_ in versions.old.types.values()}
        after = {self.unit(type_) for type_ in versions.new.types.values()}
        destinations = defaultdict(list)
        for was, now in versions.kept:
            if self.unit(was) not in after:
                destinations[self.unit(was)].append(self.unit(now))
        return {
            unit: most
            for unit, places in destinations.items()
            if (most := sorted(places)[len(places) // 2]) not in before
            and 2 * places.count(most) > len(places)
        }


def levels(versions: Versions) -> list[Level]:
    """Modules, if both versions know them and there are several, and then packages."""
    if not (versions.added_facts or versions.removed_facts or versions.types.moved):
        return []
    old, new = ({t.module for t in side.types.values()} for side in (versions.old, versions.new))
    has_modules = "" not in old | new and len(old | new) > 1
    names = ("module", "package") if has_modules else ("package",)
    return [Level(versions, name) for name in names]


def _ordered(
    found: Iterable[UnitDependency], other_units: Mapping[str, str]
) -> list[UnitDependency]:
    in_both = set(other_units.values())

    def order(each: UnitDependency) -> tuple[bool, bool, bool, str, str]:
        ends = each.source, each.target
        return each.by_move, each.source not in in_both, each.target not in in_both, *ends

    return sorted(found, key=order)
