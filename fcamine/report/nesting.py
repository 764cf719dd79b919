"""The subsystems and the modules as the report walks them: each with what is in and around it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from fcamine.architecture.modules import Module
from fcamine.clusters.model import Dependency, Group, Subsystem, Subsystems
from fcamine.documents.model import Table
from fcamine.documents.subsystems import details
from fcamine.facts.model import Facts
from fcamine.facts.places import DEFAULT_PACKAGE

_Counts = Mapping[str, Counter[str]]
"""For the label of a subsystem, the dependencies by the label at their other end."""


class Partner(Struct, frozen=True):
    """A group at the other end of some dependencies."""

    group: Group
    count: int
    subsystems: Sequence[tuple[Group, int]]
    """How the count is divided among the subsystems in the group, the heaviest first."""


class PlacedGroup(Struct, frozen=True):
    """A group of the outline, in its surroundings."""

    group: Group
    above: tuple[Group, ...]
    """The groups that hold it, the outermost first."""
    subsystem: Subsystem | None
    """None if it opens into further groups."""
    uses: Sequence[Partner]
    """All its dependencies, by the groups beside it and beside those above it."""
    used_by: Sequence[Partner]

    def dependencies(self, shown: int) -> Table:
        uses, users = ([(p.group, p.count) for p in side] for side in (self.uses, self.used_by))
        return details((), uses, users, shown)


def placed_groups(subsystems: Subsystems) -> list[PlacedGroup]:
    """Every group of the outline, each before those in it."""
    by_id = {part.id: part for part in subsystems.clusters}
    uses: _Counts = defaultdict(Counter)
    users: _Counts = defaultdict(Counter)
    for each in subsystems.dependencies:
        uses[each.source][each.target] = users[each.target][each.source] = each.count

    def walk(
        groups: Sequence[Group], above: tuple[Group, ...], outside: Sequence[Group]
    ) -> Iterator[PlacedGroup]:
        for group in groups:
            around = [*(other for other in groups if other is not group), *outside]
            partners = (_partners(group, around, counts) for counts in (uses, users))
            yield PlacedGroup(group, above, None if group.groups else by_id[group.id], *partners)
            yield from walk(group.groups, (*above, group), around)

    return list(walk(subsystems.outline, (), ()))


def _partners(group: Group, around: Iterable[Group], counts: _Counts) -> list[Partner]:
    total: Counter[str] = Counter()
    for part in group.subsystems():
        total.update(counts[part.label])
    found = []
    for other in around:
        shares = [(part, total[part.label]) for part in other.subsystems() if total[part.label]]
        if shares:
            shares.sort(key=lambda share: -share[1])
            found.append(Partner(other, sum(count for _, count in shares), shares))
    return sorted(found, key=lambda partner: -partner.count)


def module_dependencies(modules: Sequence[Module]) -> list[Dependency]:
    """Those among these modules, by their labels, the heaviest first."""
    label = {module.name: module.label for module in modules}
    found = (
        Dependency(module.label, label[used.name], used.count)
        for module in modules
        for used in module.uses
        if used.name in label
    )
    return sorted(found, key=lambda dependency: -dependency.count)


def by_package(classes: Iterable[str], facts: Facts) -> list[tuple[str, list[str]]]:
    groups = defaultdict(list)
    for name in classes:
        groups[facts.types[name].package or DEFAULT_PACKAGE].append(name)
    return sorted(groups.items())
