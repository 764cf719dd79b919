"""Recover subsystems: nested parts with many dependencies inside each and few between them."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isqrt

import numpy as np

from fcamine.clusters.components import Components, components_of
from fcamine.clusters.model import Dependency, Group, Subsystem, Subsystems
from fcamine.clusters.part_labels import PartLabels
from fcamine.clusters.part_tree import WHOLE, PartTree, part_id
from fcamine.clusters.strays import strays
from fcamine.errors import Setting, UsageError
from fcamine.model.index import Model
from fcamine.model.partitions import Partition
from fcamine.runtime import budget
from fcamine.runtime.work import DEFAULT_WORK, Work

_KEY_CLASSES = 5
_MOST_GROUPS = 9
"""A group opens into at most so many."""
_ID = re.compile(r"s([0-9a-f]{1,200})")


def find_subsystems(
    model: Model,
    k: int | None = None,
    seed: int = 0,
    within: str | None = None,
    work: Work = DEFAULT_WORK,
) -> Subsystems:
    """Cut the project, or the part with the label or id `within`, into `k` subsystems."""
    if not 0 <= seed < 2**32:
        raise UsageError(f"the seed must be from 0 to {2**32 - 1}, not {seed}")
    components = components_of(model)
    cost = budget.SUBSYSTEM_FACT * len(model.facts.relations)
    cost += budget.SUBSYSTEM * min(k or 0, len(components.names))
    budget.check("finding subsystems", cost, work)
    tree = model.derived(("part tree", seed), lambda: PartTree(components, seed))
    parts = _Parts(model, components, tree, work)
    opened = WHOLE if within is None else parts.named(within)
    chosen = parts.cut(opened, k)
    around = [] if opened == WHOLE else parts.around(opened)
    clusters, dependencies = parts.describe([*chosen, *around])
    clusters = clusters[: len(chosen)]
    inside = {cluster.label for cluster in clusters}
    home = {name: cluster.label for cluster in clusters for name in cluster.members}
    astray = strays(components, [home.get(name, "") for name in components.names])
    itself, outside = parts.describe([opened, *around]) if around else ((), ())
    return Subsystems(
        k=len(clusters),
        automatic=k is None,
        seed=seed,
        quality=sum(cluster.quality for cluster in clusters) / len(clusters),
        clusters=clusters,
        dependencies=tuple(d for d in dependencies if {d.source, d.target} <= inside),
        strays=tuple(
            sorted((s for s in astray if s.subsystem), key=lambda s: s.links - s.expected_links)
        ),
        outline=parts.outline(opened, _above(chosen)),
        within=itself[0] if itself else None,
        outside=tuple(d for d in outside if itself[0].label in (d.source, d.target)),
    )


def _above(parts: Sequence[int]) -> set[int]:
    """The parts that were split to give these."""
    return {part >> up for part in parts for up in range(1, part.bit_length())}


class _Parts:
    """The nested parts of one project, as the user sees them."""

    def __init__(self, model: Model, components: Components, tree: PartTree, work: Work) -> None:
        self._model, self._components = model, components
        self._tree, self._work = tree, work
        degrees = components.users + np.diff(components.uses.indptr)
        does_work = np.array([name not in model.stereotypes for name in components.names])
        self._importance = degrees + degrees.max() * does_work
        self._labels = PartLabels(components)

    def cut(self, part: int, k: int | None) -> list[int]:
        size = self._size(part)
        if k is None and part == WHOLE:
            k = self._tree.best_k(self._work)
        elif k is None:
            k = min(max(isqrt(size // 2), 2), _MOST_GROUPS)
        elif not 1 <= k <= size:
            raise UsageError(f"k must be from 1 to the number of components, {size:,}, not {k}")
        return self._tree.parts(part, k, self._work)

    def around(self, part: int) -> list[int]:
        """The rest of the project, in its automatic subsystems or what remains of them."""
        split = _above([part, *self.cut(WHOLE, None)])
        halves = (2 * number + half for number in sorted(split) for half in (0, 1))
        return [h for h in halves if h not in split and part not in (h, *_above([h]))]

    def named(self, name: str) -> int:
        """The part with this id, or with this label among the automatic subsystems and groups."""
        automatic = self.cut(WHOLE, None)
        labelled = {self._label(part): part for part in sorted({*automatic, *_above(automatic)})}
        if name in labelled:
            return labelled[name]
        number = int(found[1], 16) if (found := _ID.fullmatch(name.strip())) else 0
        try:
            self._tree.rows(number)
        except KeyError:
            raise UsageError(
                f"no subsystem has the label or id {name!r}; leave out ",
                Setting("within"),
                " to list them",
            ) from None
        return number

    def describe(self, parts: list[int]) -> tuple[tuple[Subsystem, ...], tuple[Dependency, ...]]:
        """Parts that together hold all components, and the dependencies between them."""
        rows = {self._label(part): self._tree.rows(part) for part in parts}
        members = {label: self._components.named(own) for label, own in rows.items()}
        partition = Partition(self._model, {n: label for label in rows for n in members[label]})
        outgoing, incoming = Counter[str](), Counter[str]()
        for (source, target), count in partition.dependencies.items():
            outgoing[source] += count
            incoming[target] += count

        def subsystem(part: int, label: str) -> Subsystem:
            inner = partition.inner[label]
            return Subsystem(
                label=label,
                members=members[label],
                shared=self._components.shared_by(rows[label]),
                key_classes=self._key_classes(part),
                inner=inner,
                outgoing=outgoing[label],
                incoming=incoming[label],
                quality=2 * inner / max(2 * inner + outgoing[label] + incoming[label], 1),
                id=part_id(part),
            )

        place = {label: at for at, label in enumerate(rows)}
        between = (Dependency(*edge, count) for edge, count in partition.dependencies.items())
        heaviest_first = sorted(between, key=lambda d: (-d.count, place[d.source], place[d.target]))
        return tuple(map(subsystem, parts, rows)), tuple(heaviest_first)

    def outline(self, part: int, split: set[int]) -> tuple[Group, ...]:
        """A part in a few groups, and those again, down to the parts that are not `split`."""
        groups = [part]
        while len(groups) < _MOST_GROUPS and (divisible := [g for g in groups if g in split]):
            groups.remove(largest := max(divisible, key=self._size))
            groups += 2 * largest, 2 * largest + 1
        return tuple(
            Group(
                part_id(group),
                self._label(group),
                self._size(group),
                self._key_classes(group),
                self.outline(group, split) if group in split else (),
            )
            for group in sorted(groups, key=self._size, reverse=True)
        )

    def _size(self, part: int) -> int:
        return len(self._tree.rows(part))

    def _label(self, part: int) -> str:
        return self._labels.label(part, self._tree.rows(part), self._key_classes(part)[0])

    def _key_classes(self, part: int) -> tuple[str, ...]:
        rows = self._tree.rows(part)
        best = np.argsort(-self._importance[rows], kind="stable")[:_KEY_CLASSES]
        return self._components.named(rows[best])
