"""A project's questions about its idioms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING

import fcamine.corners
import fcamine.idioms
from fcamine.errors import LimitError, Setting, UsageError
from fcamine.facts.names import matching
from fcamine.idioms import ID_PREFIX, MIN_INSTANCES, id_prefix
from fcamine.idioms.evidence import with_evidence
from fcamine.idioms.model import Idiom, IdiomInstance
from fcamine.model.copies import copied_classes
from fcamine.project.answers import Basis, Incomplete
from fcamine.project.options import Words, as_tuple

if TYPE_CHECKING:
    from fcamine.project.facade import Project


Idioms = tuple[Idiom, ...]


def idioms(project: Project, *, corners: Words = (), min_instances: int = MIN_INSTANCES) -> Idioms:
    """The designs that this project repeats, the most central first.

    Args:
        corners: If any are given, keep the idioms in which one of these classes plays a role,
            or is a role's supertype or annotation, which may be a library's. The typed
            structures around each follow them.
        min_instances: Keep the idioms with at least this support. Below 3, the designs that
            occur only twice follow the others.

    Returns:
        The idioms, each with its roles and all its instances.

    Raises:
        UsageError: A corner names no class or several, or `min_instances` is below 1.
        LimitError: Mining passed a limit of `work`.

    >>> import fcamine
    >>> [idiom.name for idiom in fcamine.load("docs/shop").idioms(corners="PayHandler")]
    ['Handler, Receipt, Request']
    """
    if min_instances < 1:
        raise UsageError(Setting("min_instances"), f" must be 1 or more, not {min_instances}")
    found = _usual_idioms(project)
    if min_instances < MIN_INSTANCES:
        found += _rare_idioms(project)
    if names := dict.fromkeys(_resolve_corner(project, name, found) for name in as_tuple(corners)):
        found = tuple(idiom for idiom in found if any(map(idiom.involves, names)))
        for name in (name for name in names if name in project.facts.types):
            found += _typed_structures(project, name, min_instances)
    return tuple(idiom for idiom in found if idiom.support >= min_instances)


def idiom(project: Project, id: str) -> Idiom:
    """The idiom with this id, as `idioms` gives it.

    Args:
        id: As in `Idiom.id`.

    Raises:
        UsageError: The project has no such idiom.

    >>> import fcamine
    >>> shop = fcamine.load("docs/shop")
    >>> shop.idiom(shop.idioms()[0].id).support
    6
    """
    by_id: dict[str, Idiom] = {}
    wanted = id.strip().lower()
    for found in _lists_with(project, wanted):
        by_id |= {idiom.id: idiom for idiom in found}
        if wanted in by_id:
            return by_id[wanted]
    near = "".join(f"; the nearest is {o}" for o in get_close_matches(wanted, by_id, 1, 0.8))
    raise UsageError(f"no idiom of this project has the id {id!r}{near}")


def idiom_instances(
    project: Project, idiom: Idiom, *, corners: Words = ()
) -> Iterator[IdiomInstance]:
    """The instances of one of this project's idioms, in its order, with their evidence.

    Args:
        idiom: As `idioms` or `idiom` gave it.
        corners: If any are given, keep the instances that hold one of these classes. A role's
            supertype or annotation keeps them all.

    Returns:
        The instances, listed as they are asked for.

    Raises:
        UsageError: A corner names no class, or several.

    >>> import fcamine
    >>> shop = fcamine.load("docs/shop")
    >>> next(shop.idiom_instances(shop.idioms()[0])).classes[0]
    'shop.orders.CancelHandler'
    """
    names = {_resolve_corner(project, name, (idiom,)) for name in as_tuple(corners)}
    every = not names or not names.isdisjoint(idiom.types)
    kept = (row for row in idiom.instances if every or not names.isdisjoint(row))
    return (with_evidence(project.model, idiom.intent, classes) for classes in kept)


def mined_idioms(project: Project) -> Idioms:
    """As `idioms` gives them by default, but not yet named after patterns."""

    def compute() -> Idioms:
        return fcamine.idioms.mining.mine_idioms(project.model, MIN_INSTANCES, project.work)

    return _remembered(project, "mined idioms", compute)


def _usual_idioms(project: Project) -> Idioms:
    def compute() -> Idioms:
        with project.in_background("patterns") as asked:
            return _with_patterns(asked, mined_idioms(asked))

    return _remembered(project, "idioms", compute)


def _rare_idioms(project: Project) -> Idioms:
    def compute() -> Idioms:
        usual = {idiom.id for idiom in mined_idioms(project)}
        found = fcamine.idioms.mining.mine_idioms(project.model, MIN_INSTANCES - 1, project.work)
        return tuple(i for i in found if i.support < MIN_INSTANCES and i.id not in usual)

    return _remembered(project, "rare idioms", compute)


def _typed_structures(project: Project, corner: str, min_instances: int) -> Idioms:
    """They do not depend on a higher `min_instances`, so that an id finds its structure again."""
    least = max(MIN_INSTANCES - 1, min(min_instances, MIN_INSTANCES))

    def compute() -> Idioms:
        return fcamine.corners.structures.typed_structures(
            project.model, corner, least, project.work
        )

    return _remembered(project, ("typed structures", corner, least), compute)


def _lists_with(project: Project, id: str) -> Iterator[Idioms]:
    """Those that may hold the idiom with this id, the cheapest first."""
    if "-" not in id.removeprefix(ID_PREFIX):
        yield _usual_idioms(project)
        yield _rare_idioms(project)
        return
    for corner in project.facts.types:
        if id.startswith(id_prefix(corner)):
            yield _typed_structures(project, corner, MIN_INSTANCES)
            yield _typed_structures(project, corner, MIN_INSTANCES - 1)


def _with_patterns(project: Project, found: Idioms) -> Idioms:
    if not (found and project.model.has_members):
        return found
    try:
        detection = project.detect_patterns()
    except LimitError as error:
        raise Incomplete(found) from error
    named = fcamine.idioms.patterns.named(found, detection.candidates)
    if detection.refused:
        raise Incomplete(named)
    return named


def _remembered(project: Project, key: object, compute: Callable[[], Idioms]) -> Idioms:
    """Line numbers bear on idioms only in that they show which classes are copies."""
    copies = project.answers.remembered(
        "copies", list[str], lambda: copied_classes(project.model.members), Basis.FACTS
    )
    return project.remembered((key, copies), Idioms, compute, Basis.DESIGN)


def _resolve_corner(project: Project, name: str, found: Idioms) -> str:
    """A class of the project, or else a library type that a role is defined by."""
    if not matching(project.facts.types, name):
        types = {type_ for idiom in found for type_ in idiom.types}
        if len(library := matching(types, name.removeprefix("@"))) == 1:
            return library[0]
    return project.resolve(name.removeprefix("@"))
