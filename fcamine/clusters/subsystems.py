"""Recover subsystems: a partition with many dependencies inside each part and few between them."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import coo_array, csr_array

from fcamine.clusters.components import Components, Indices, components_of, groups
from fcamine.clusters.model import Dependency, Stray, Subsystem, Subsystems
from fcamine.clusters.naming import Labeller
from fcamine.clusters.partition import partition
from fcamine.errors import UsageError
from fcamine.facts.model import Facts

_KEY_CLASSES = 5


def find_subsystems(facts: Facts, k: int | None = None, seed: int = 0) -> Subsystems:
    """Put every component into one of `k` subsystems; by default k is chosen from the data."""
    components = components_of(facts)
    count = len(components.names)
    if k is not None and not 1 <= k <= count:
        raise UsageError(f"k must be from 1 to the number of components, {count:,}, not {k}")
    if not 0 <= seed < 2**32:
        raise UsageError(f"the seed must be from 0 to {2**32 - 1}, not {seed}")
    parts = groups(partition(components, k, seed))
    part_of = np.empty(count, np.intp)
    for number, rows in enumerate(parts):
        part_of[rows] = number
    traffic = _traffic(components, part_of)
    clusters = tuple(_describe(components, parts, traffic))
    labels = [cluster.label for cluster in clusters]
    strays = _strays(components, [labels[number] for number in part_of])
    return Subsystems(
        k=len(clusters),
        automatic=k is None,
        seed=seed,
        quality=sum(cluster.quality for cluster in clusters) / len(clusters),
        clusters=clusters,
        dependencies=_dependencies(traffic, labels),
        strays=tuple(sorted(strays, key=lambda stray: stray.links - stray.expected_links)),
    )


def _traffic(components: Components, part_of: Indices) -> csr_array:
    """The number of dependencies from each subsystem to each."""
    uses, k = components.uses.tocoo(), part_of.max() + 1
    return coo_array((uses.data, (part_of[uses.row], part_of[uses.col])), (k, k)).tocsr()


def _describe(
    components: Components, parts: list[Indices], traffic: csr_array
) -> Iterator[Subsystem]:
    labeller = Labeller(components)
    scores = components.users + np.diff(components.uses.indptr)
    totals = zip(traffic.diagonal(), traffic.sum(axis=1), traffic.sum(axis=0), strict=True)
    for rows, (inner, sent, received) in zip(parts, totals, strict=True):
        best = rows[np.argsort(-scores[rows], kind="stable")]
        key_classes = components.named(best[:_KEY_CLASSES])
        yield Subsystem(
            label=labeller.subsystem(rows, key_classes[0]),
            members=components.named(rows),
            shared=components.shared_by(rows),
            key_classes=key_classes,
            inner=int(inner),
            outgoing=int(sent - inner),
            incoming=int(received - inner),
            quality=float(2 * inner / max(sent + received, 1)),
        )


def _dependencies(traffic: csr_array, labels: Sequence[str]) -> tuple[Dependency, ...]:
    cells = traffic.tocoo()
    between = (
        Dependency(labels[source], labels[target], int(count))
        for source, target, count in zip(cells.row, cells.col, cells.data, strict=True)
        if source != target
    )
    return tuple(sorted(between, key=lambda dependency: -dependency.count))


def _strays(components: Components, subsystems: Sequence[str]) -> Iterator[Stray]:
    """Those with most of their dependencies in one package, of another subsystem than theirs."""
    packages = components.packages
    shares = Counter(zip(packages, subsystems, strict=True))
    home = {package: label for (package, label), _ in reversed(shares.most_common())}
    used, users = _packages_of(components.uses, packages), _packages_of(components.uses.T, packages)
    for name, package, subsystem, sent, received in zip(
        components.names, packages, subsystems, used, users, strict=True
    ):
        links = sent + received
        expected = max(links, key=links.__getitem__, default=package)
        if home[expected] == home[package] or 2 * links[expected] <= max(links.total(), 4):
            continue
        # Any plug-in mostly uses its framework, so that alone proves nothing.
        is_mutual = sent[expected] and received[expected]
        serves_only_it = list(received) == [expected] and not links[package]
        if is_mutual or serves_only_it or subsystem == home[expected]:
            yield Stray(name, subsystem, package, links[package], expected, links[expected])


def _packages_of(matrix: csr_array, packages: Sequence[str]) -> Iterator[Counter[str]]:
    """For each row, how many of its columns are in each package."""
    return (Counter(packages[column] for column in row) for row in matrix.tolil().rows)
