"""A project's questions about its recurring structures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import asdict, replace

from fcamine import rankings, structures
from fcamine.errors import LimitError, Setting, UsageError
from fcamine.facts.model import MINED
from fcamine.project.answers import Basis
from fcamine.project.instances import (
    finder_for,
    id_of,
    identified,
    pattern_names_for,
    with_relations,
)
from fcamine.project.options import MiningOptions, Words, check_choice, check_count
from fcamine.structures import ids
from fcamine.structures.model import (
    ORDERS,
    Intent,
    Mining,
    NeighbourIds,
    Neighbours,
    Scope,
    Structure,
)

if TYPE_CHECKING:
    from fcamine.project.facade import Project


_LEAST_KEPT = 100
_QUICK_SECONDS = 1.0


def mine(
    project: Project,
    *,
    sort: str = "interest",
    top: int | None = None,
    containing: Structure | str | None = None,
    **options: Unpack[MiningOptions],
) -> Mining:
    """Find the recurring structures.

    Args:
        sort: `interest` puts the most telling designs first, `frequency` the most instances.
        top: Return only so many. This saves much time and memory where there are very many.
        containing: Keep only the structures that have all relations of this structure or id
            among some of their roles. Its relations are mined along with the chosen ones.
        **options: `order`, `relations`, `corners`, `min_instances` and `enums`.

    Returns:
        The structures, each with the five main players of its roles, and their scope.

    Raises:
        UsageError: If an option, a corner or the id is wrong.
        LimitError: If mining would pass a limit of `work`.

    >>> import fcamine
    >>> mining = fcamine.load("docs/example").mine(corners="TaskGroup", top=1)
    >>> [(found.id, found.patterns) for found in mining.structures]
    [('3a12s1232', ('Composite',))]
    """
    check_choice("sort", sort, ("interest", "frequency"))
    check_count("top", top)
    scope = project.scope(**options)
    part: Intent = ()
    if containing is not None:
        order, part = ids.decode(id_of(containing))
        if order > scope.order:
            problem = f"no structure of order {scope.order} contains {id_of(containing)}"
            raise UsageError(f"{problem}; try ", Setting("order", min(order + 1, ORDERS[-1])))
        scope = replace(scope, relations=with_relations(scope.relations, part))
    kept = _kept(top)

    def compute() -> Mining:
        mining = rankings.interest.ranked(
            finder_for(project, scope), part, sort, kept, project.work
        )
        return replace(
            mining, structures=pattern_names_for(project, scope).named(mining.structures)
        )

    mining = project.remembered(("mine", scope, part, sort, kept), Mining, compute, Basis.DESIGN)
    return replace(mining, structures=mining.structures[:top])


def mine_unnamed(project: Project, scope: Scope) -> Mining:
    """All structures, but without the names of patterns, which take longest to find."""

    def compute() -> Mining:
        finder = finder_for(project, scope)
        return rankings.interest.ranked(finder, (), "interest", None, project.work)

    return project.remembered(("mine unnamed", scope), Mining, compute, Basis.DESIGN)


def structure(
    project: Project,
    id: Structure | str,
    *,
    corners: Words | None = None,
    enums: bool | None = None,
) -> Structure:
    """Count one structure or variant, and find all its players.

    Args:
        id: An id, or a structure, whose corners and enums then apply unless others are given.
        corners: Count only the instances that contain one of these classes.
        enums: Let enums take part.

    Returns:
        The structure. It has no instances if it does not occur.

    Raises:
        UsageError: If the id or a corner is wrong.
        LimitError: If counting would pass a limit of `work`.

    >>> import fcamine
    >>> found = fcamine.load("docs/example").structure("3a12s1232", corners="Clean")
    >>> found.instances, found.patterns
    (1, ('Composite',))
    """
    id, _, scope = identified(project, id, corners, enums)

    def compute() -> Structure:
        found = structures.mining.describe(project.facts, id, scope, project.work)
        return pattern_names_for(project, scope).named([found])[0]

    return project.remembered(("structure", id, scope), Structure, compute, Basis.DESIGN)


def refine(
    project: Project,
    id: Structure | str,
    *,
    corners: Words | None = None,
    enums: bool | None = None,
    top: int | None = None,
) -> Mining:
    """Find the variants of a structure: the calls and creations that its instances add to it.

    Args:
        id: An id, or a structure, whose corners and enums then apply unless others are given.
        corners: Refine only the instances that contain one of these classes.
        enums: Let enums take part.
        top: Return only so many.

    Returns:
        The variants, most frequent first, but last those that only add calls along a `has`. They
        keep the role numbers of the structure.

    Raises:
        UsageError: If the id, a corner or `top` is wrong.
        LimitError: If mining would pass a limit of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/example").refine("3a12s1232").structures[0].id
    '3a12s1232.f12'
    """
    check_count("top", top)
    id, _, scope = identified(project, id, corners, enums)
    scope, kept = replace(scope, relations=MINED), _kept(top)

    def compute() -> Mining:
        mining = structures.mining.refine(project.facts, id, scope, project.work, kept)
        variants = pattern_names_for(project, scope).named(mining.structures)
        return replace(mining, structures=variants)

    mining = project.remembered(("refine", id, scope, kept), Mining, compute, Basis.DESIGN)
    return replace(mining, structures=mining.structures[:top])


def neighbours(project: Project, structure: Structure | str) -> Neighbours:
    """Find the nearest more general and more specific structures of the same order.

    They are mined with the structural relations and any other that the structure has.

    Args:
        structure: A structure, whose corners and enums apply, or an id.

    Returns:
        Both lists, most frequent first. Each neighbour carries the same scope.

    Raises:
        UsageError: If the id is wrong.
        LimitError: If mining that order would pass a limit of `work`.

    >>> import fcamine
    >>> near = fcamine.load("docs/example").neighbours("2a12")
    >>> near.general, [found.id for found in near.specific]
    ((), ['2a12s12'])
    """
    _, intent, scope = identified(project, structure)

    def compute() -> Neighbours:
        near = structures.neighbours.neighbours(project.facts, intent, scope, project.work)
        named = pattern_names_for(project, scope).named
        return Neighbours(named(near.general), named(near.specific))

    return project.remembered(("neighbours", intent, scope), Neighbours, compute, Basis.DESIGN)


def neighbour_ids(project: Project, found: Sequence[Structure]) -> list[NeighbourIds]:
    """Name the neighbours of many structures for the price of one mining.

    Args:
        found: Structures that `mine` gave with the same options, which also apply here.

    Returns:
        For each, the ids of the nearest more general and more specific structures.

    Raises:
        LimitError: If mining would pass a limit of `work`.

    >>> import fcamine
    >>> project = fcamine.load("docs/example")
    >>> project.neighbour_ids(project.mine(order=2, containing="2a12s12").structures)
    [NeighbourIds(general=('2a12', '2s12'), specific=())]
    """
    if not found:
        return []
    intents, scope = [structure.intent for structure in found], found[0].scope

    def compute() -> list[NeighbourIds]:
        return structures.neighbours.neighbour_ids(project.facts, intents, scope, project.work)

    return project.remembered(
        ("neighbour ids", intents, scope), list[NeighbourIds], compute, Basis.DESIGN
    )


def quick_neighbours(project: Project, structure: Structure | str) -> Neighbours | None:
    """Find the `neighbours` of a structure only if that takes no time to speak of.

    Args:
        structure: A structure, whose corners and enums apply, or an id.

    Returns:
        The neighbours, or None if mining them on one core is forecast to take over a second
        or would pass a limit of `work`.

    Raises:
        UsageError: If the id is wrong.

    >>> import fcamine
    >>> fcamine.load("docs/example").quick_neighbours("2a12").specific[0].id
    '2a12s12'
    """
    _, intent, scope = identified(project, structure)
    work = replace(project.work, jobs=1, max_seconds=min(project.work.max_seconds, _QUICK_SECONDS))

    def compute() -> list[Neighbours]:  # empty for a refusal, which is worth caching too
        try:
            return [project.using(work).neighbours(structure)]
        except LimitError:
            return []

    key = "quick neighbours", intent, scope, work.max_seconds, work.max_gigabytes
    return next(iter(project.remembered(key, list[Neighbours], compute, Basis.DESIGN)), None)


def extensions(project: Project, structure: Structure | str, *, top: int | None = None) -> Mining:
    """Find the structures of the next order that contain this one.

    This is `mine` with `containing`, in the scope in which `neighbours` looks.

    Args:
        structure: A structure, whose corners and enums apply, or an id.
        top: Return only so many.

    Returns:
        Those structures, most interesting first.

    Raises:
        UsageError: If the id is wrong, or of the highest order.
        LimitError: If mining would pass a limit of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/example").extensions("2a12s12").structures[0].id
    '3a12s1232'
    """
    scope = identified(project, structure)[2]
    options = asdict(replace(scope, order=scope.order + 1))
    return project.mine(containing=structure, top=top, **options)


def _kept(top: int | None) -> int | None:
    """How many structures to make and cache: enough to serve a somewhat larger `top` next time."""
    return top if top is None else max(top, _LEAST_KEPT)
