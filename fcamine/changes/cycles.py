"""The cycles that tangle two packages, or two modules, for the first time."""

import networkx as nx

from fcamine.changes.conversions import obscured
from fcamine.changes.dependencies import Level
from fcamine.changes.model import Cycle, UnitDependency
from fcamine.model.partitions import Edge


def new_cycles(level: Level) -> list[Cycle]:
    """The shortest cycle through each new dependency whose ends were on no cycle together.

    Of the cycles that share such a dependency, the first counts.
    """
    before = nx.DiGraph(sorted({*level.old_edges, *_unseen_before(level)}))
    after = nx.DiGraph(sorted(level.new_edges))
    old_tangles, new_tangles = _tangles(before), _tangles(after)

    def was_tangled(source: str, target: str) -> bool:
        return source != target and old_tangles.get(source, -1) == old_tangles.get(target)

    def is_inherited(dependency: UnitDependency) -> bool:
        """Whether moved types only took their place in an old cycle with them."""
        return dependency.by_move and all(
            was_tangled(*map(level.unit_before, pair))
            for pair in {(f.source, f.target) for f in level.new_edges[_edge(dependency)]}
        )

    closing = [
        _edge(dependency)
        for dependency in level.added
        if new_tangles[dependency.source] == new_tangles[dependency.target]
        and not was_tangled(*_edge(dependency))
        and not is_inherited(dependency)
    ]
    paths = [(source, *nx.shortest_path(after, target, source)[:-1]) for source, target in closing]
    cycles: list[Cycle] = []
    unexplained = set(closing)
    fresh = frozenset(closing)
    for members in sorted(paths, key=len):
        edges = list(zip(members, (*members[1:], members[0]), strict=True))
        if unexplained >= fresh.intersection(edges):
            unexplained.difference_update(edges)
            steps = tuple(map(level.dependency, edges))
            cycles.append(Cycle(level.name, members, steps))
    return cycles


def _unseen_before(level: Level) -> list[Edge]:
    """The new dependencies that a syntax error in the old version may have hidden."""
    versions = level.versions
    if not versions.doubtful:
        return []
    hidden = obscured(versions.new, versions.added_facts, versions.doubtful)
    return [
        edge for edge in map(_edge, level.added) if not hidden.isdisjoint(level.new_edges[edge])
    ]


def _edge(dependency: UnitDependency) -> Edge:
    return dependency.source, dependency.target


def _tangles(graph: "nx.DiGraph[str]") -> dict[str, int]:
    """The number of each unit's strongly connected component."""
    components = nx.strongly_connected_components(graph)
    return {unit: number for number, units in enumerate(components) for unit in units}
