"""The components and what they use, as a sparse matrix."""

from collections.abc import Iterable, Sequence
from math import log
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from fcamine.clusters.model import MAX_DISTANCE, Shared
from fcamine.errors import InputError, Setting
from fcamine.facts.places import Address, address
from fcamine.model.index import Model

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]


class Components(msgspec.Struct, frozen=True):
    """A project as a table of who uses what."""

    names: tuple[str, ...]
    """The rows, in order of name."""
    packages: tuple[str, ...]
    modules: tuple[str, ...]
    """Empty unless the project has several."""
    addresses: tuple[Address, ...]
    used: tuple[str, ...]
    """The columns: the components in the same order, then any library types."""
    uses: csr_array
    users: Indices
    """How many components use each column."""

    def named(self, rows: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.names[row] for row in rows)

    def rarities(self) -> dict[str, float]:
        """For all that is used, the inverse document frequency: the fewer users, the higher."""
        users = zip(self.used, self.users.tolist(), strict=True)
        return {name: log(1 + len(self.names) / count) for name, count in users if count}

    def shared_by(self, rows: Indices) -> tuple[Shared, ...]:
        """What two or more of these use; among equals, what fewer others use comes first."""
        columns, counts = np.unique(self.uses[rows].indices, return_counts=True)
        order = np.lexsort((self.users[columns], -counts))[: np.count_nonzero(counts > 1)]
        return tuple(Shared(self.used[columns[i]], int(counts[i])) for i in order)


def components_of(model: Model, external: bool = False) -> Components:
    """Raises InputError if there is nothing to compare."""
    return model.derived(("components", external), lambda: _tabulate(model, external))


def _tabulate(model: Model, external: bool) -> Components:
    names = list(model.uses)
    if len(names) < 2:
        which = "only one top-level class" if names else "no Java class"
        raise InputError(f"there is {which}, so there is nothing to compare")
    columns = {name: number for number, name in enumerate(names)}
    use_sets = [{columns[other] for other in used} for used in model.uses.values()]
    if external:
        if not model.has_members:
            raise InputError(
                Setting("external"), " needs source: a three-column facts file has no library types"
            )
        for name, type_ in model.types.items():
            for library in filter(None, model.members[name].library):
                use_sets[columns[type_.component]].add(columns.setdefault(library, len(columns)))
    uses = incidence(use_sets, len(columns))
    if not uses.nnz:
        raise InputError("no class uses another one, so there is nothing to compare them by")
    types = [model.types[name] for name in names]
    packages = tuple(type_.package for type_ in types)
    several = len({type_.module for type_ in types}) > 1
    modules = tuple(type_.module if several else "" for type_ in types)
    users = np.bincount(uses.indices, minlength=len(columns))
    return Components(
        tuple(names), packages, modules, tuple(map(address, types)), tuple(columns), uses, users
    )


def incidence(rows: Sequence[Iterable[int]], width: int) -> csr_array:
    """A matrix with ones in the given columns of each row."""
    sorted_rows = [sorted(row) for row in rows]
    columns = np.array([column for row in sorted_rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, sorted_rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.int32), columns, starts), (len(rows), width))


def numbered(keys: Sequence[Any]) -> Indices:
    """For each key, its place among the distinct ones in order."""
    numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
    return np.array([numbers[key] for key in keys])


def membership(group: Indices) -> csr_array:
    """A row for each group, with ones in the columns of its members."""
    return csr_array((np.ones(len(group)), (group, np.arange(len(group)))))


def distances(rows: csr_array, others: csr_array) -> Floats:
    """The Jaccard distance, times ten, of each use set in `rows` to each in `others`."""
    common = (rows @ others.T).toarray()
    either = np.diff(rows.indptr)[:, None] + np.diff(others.indptr) - common
    result: Floats = MAX_DISTANCE * (1 - common / either)
    return result


def groups(labels: Indices) -> list[Indices]:
    """The positions of each label: the largest group first, then the one that starts first."""
    order = np.argsort(labels, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
    return sorted(parts, key=lambda part: (-len(part), part[0]))
