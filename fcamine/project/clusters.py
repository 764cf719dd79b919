"""A project's questions about which components belong together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fcamine import clusters
from fcamine.clusters.model import Clustering, Neighbour, Subsystems
from fcamine.project.answers import Basis

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def cluster(
    project: Project,
    *,
    method: str = "average",
    height: float | None = None,
    external: bool = False,
) -> Clustering:
    """Group the components (top-level types) that use the same things.

    Args:
        method: The linkage: `average`, `single` or `complete`.
        height: Where to cut the dendrogram, from 0 to 10. By default the data decide.
        external: Also count the library types that components use.

    Returns:
        The clusters, the most informative first, and the dendrogram.

    Raises:
        InputError: Fewer than two components use anything.
        LimitError: The distances would pass the limits of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/example").cluster(height=5).clusters[0].members[:2]
    ('kiln.core.BuildListener', 'kiln.core.Session')
    """

    def compute() -> Clustering:
        return clusters.by_use.cluster_by_use(project.model, method, height, external, project.work)

    return project.remembered(
        ("cluster", method, height, external), Clustering, compute, Basis.DESIGN
    )


def subsystems(
    project: Project, *, k: int | None = None, seed: int = 0, within: str | None = None
) -> Subsystems:
    """Cut the project into parts that depend little on each other.

    Args:
        k: The number of parts. A larger k refines a smaller one. By default it is chosen from
            the data.
        seed: Starts the search for a split among more than 400 siblings.
        within: The label or id of one part to open, in place of the whole project.

    Returns:
        The subsystems, largest first, their dependencies, and an outline that nests them.

    Raises:
        InputError: No component uses another one.
        UsageError: `k` is out of range, or `within` names no part.

    >>> import fcamine
    >>> [part.label for part in fcamine.load("docs/example").subsystems(k=2).clusters]
    ['core, tasks and files', 'wrappers, report and kiln']
    """

    def compute() -> Subsystems:
        return clusters.subsystems.find_subsystems(project.model, k, seed, within, project.work)

    return project.remembered(("subsystems", k, seed, within), Subsystems, compute, Basis.DESIGN)


def similar(project: Project, name: str, *, external: bool = False) -> tuple[Neighbour, ...]:
    """Find the components that use some of what one class uses.

    Args:
        name: A class. A member type stands for its top-level type.
        external: Also count the library types that components use.

    Returns:
        The components, the nearest first.

    Raises:
        InputError: The class uses nothing.

    >>> import fcamine
    >>> fcamine.load("docs/example").similar("Retry")[0].name
    'kiln.wrappers.Timed'
    """
    return clusters.similar.similar(project.model, project.resolve(name), external=external)
