"""A project's questions about the instances of one structure."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fcamine import rankings, structures
from fcamine.errors import LimitError, UsageError
from fcamine.facts.model import MINED, STRUCTURAL
from fcamine.families.index import families_in
from fcamine.patterns.model import Candidate
from fcamine.project.options import Words, as_tuple, check_count
from fcamine.runtime.work import DEFAULT_WORK
from fcamine.structures import ids
from fcamine.structures.designs import DesignFinder, best_centre, sizes_of
from fcamine.structures.instances import instance_of
from fcamine.structures.model import Cast, Design, Instance, Intent, Scope, Structure

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def instances(
    project: Project,
    id: Structure | str,
    *,
    corners: Words | None = None,
    enums: bool | None = None,
    holding: str | None = None,
    centre: str | None = None,
) -> Iterator[Instance]:
    """List the instances of a structure, only as far as they are read.

    Args:
        id: An id, or a structure, whose corners and enums then apply unless others are given.
        corners: List only the instances that contain one of these classes.
        enums: Let enums take part.
        holding: Of those, list only the ones in which this class plays some role.
        centre: Of those, list only the design around this class.

    Returns:
        Each set of classes once, with its evidence, in a fixed order.

    Raises:
        UsageError: If the id or a class name is wrong.

    >>> import fcamine
    >>> project = fcamine.load("docs/example")
    >>> found = project.structure("3a12s1232", corners="Clean")
    >>> [instance.classes for instance in project.instances(found)]
    [('kiln.core.TaskGroup', 'kiln.core.Task', 'kiln.tasks.Clean')]
    """
    _, intent, scope = identified(project, id, corners, enums)
    found = finder_for(project, scope).every(
        intent, _resolved(project, centre), _resolved(project, holding)
    )
    return (instance_of(project.facts, intent, classes) for classes in found)


def examples(
    project: Project,
    structure: Structure,
    count: int = 3,
    *,
    corners: Words | None = None,
    enums: bool | None = None,
    holding: str | None = None,
    centres: Words | None = None,
) -> tuple[Instance, ...]:
    """Choose a few instances that show a structure well.

    Args:
        structure: Its corners and enums apply unless others are given.
        count: At most so many are chosen.
        corners: Choose among the instances that contain one of these classes.
        enums: Let enums take part.
        holding: Choose among those in which this class plays some role.
        centres: The designs to begin with. The default is the structure's own `centres`.

    Returns:
        One instance around each of the centres, and then those that repeat the
        fewest classes. Instances that need an incidental relation come last.

    Raises:
        UsageError: If a class name is wrong.

    >>> import fcamine
    >>> project = fcamine.load("docs/example")
    >>> project.examples(project.structure("3a12s1232"), holding="Clean")[0].classes
    ('kiln.core.TaskGroup', 'kiln.core.Task', 'kiln.tasks.Clean')
    """
    scope = identified(project, structure, corners, enums)[2]
    relations = with_relations(structure.scope.relations, structure.intent)
    finder = finder_for(project, replace(scope, relations=relations))
    if centres is not None:
        structure = replace(structure, centres=tuple(map(project.resolve, as_tuple(centres))))
    found = finder.examples(structure, count, _resolved(project, holding))
    return tuple(instance_of(project.facts, structure.intent, classes) for classes in found)


def designs(
    project: Project, structure: Structure | str, *, holding: str | None = None, examples: int = 1
) -> tuple[Design, ...]:
    """Group the instances of a structure by the class in its central role.

    Args:
        structure: A structure, whose corners and enums apply, or an id.
        holding: Group only the instances in which this class plays some role.
        examples: How many instances each design lists. `instances` gives all of them.

    Returns:
        The designs, by falling number of instances that need no incidental relation.

    Raises:
        UsageError: If the id or the class name is wrong.
        LimitError: If counting would pass a limit of `work`.

    >>> import fcamine
    >>> [design] = fcamine.load("docs/example").designs("3a12s1232", holding="Clean")
    >>> design.centre, design.instances, design.examples[0].classes[2]
    ('kiln.core.Task', 1, 'kiln.tasks.Clean')
    """
    check_count("examples", examples)
    (_, intent, scope), held = identified(project, structure), _resolved(project, holding)

    def compute() -> tuple[Design, ...]:
        finder = finder_for(project, scope)
        if not any(finder.every(intent, None, held)):
            return ()
        count = partial(structures.mining.count_by_centre, intent, scope, held, project.work)
        known = isinstance(structure, Structure) and held is None and sizes_of(structure)
        sizes = known or count(project.facts)
        essential = count(finder.essential_facts) if finder.has_incidental(intent) else sizes
        return finder.designs(intent, sizes, essential, held, examples)

    return project.remembered(
        ("designs", intent, scope, held, examples), tuple[Design, ...], compute
    )


def cast(project: Project, structure: Structure | str, *, centre: str | None = None) -> Cast:
    """Say who plays the roles of one design.

    Args:
        structure: A structure, whose corners and enums apply, or an id.
        centre: The class that the design is around. The default is the structure's best design.

    Returns:
        The players of each role, the traits that they share, and the patterns that they make up.

    Raises:
        UsageError: If the id or the class name is wrong, or there is no such design.
        LimitError: If counting the structure of an id would pass a limit of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/example").cast("3a12s1232", centre="Task").patterns
    ('Composite',)
    """
    found = structure if isinstance(structure, Structure) else project.structure(structure)
    around = _resolved(project, centre) or best_centre(found)
    intent = found.intent
    scope = replace(found.scope, relations=with_relations(found.scope.relations, intent))

    def compute() -> Cast:
        players = finder_for(project, scope).players(intent, around) if around else ()
        if not players:
            raise UsageError(f"{found.id} has no design around {around or 'any class'}")
        labels = rankings.naming.role_labels(families_in(project.model), intent, players)
        patterns = pattern_names_for(project, scope).of_design(intent, around)
        return Cast(around, players, labels, patterns)

    return project.remembered(("cast", intent, scope, around), Cast, compute)


def pattern_names_for(project: Project, scope: Scope) -> rankings.naming.PatternNames:
    """Limits that were lowered for mining do not apply, or a name would depend on them."""
    work = replace(
        project.work,
        max_seconds=max(project.work.max_seconds, DEFAULT_WORK.max_seconds),
        max_gigabytes=max(project.work.max_gigabytes, DEFAULT_WORK.max_gigabytes),
    )

    def detect(pattern: str) -> tuple[Candidate, ...]:
        try:
            names = () if project.background else (pattern,)  # that finds them all anyway
            found = project.using(work).detect_patterns(names=names).candidates
            return tuple(each for each in found if each.pattern == pattern)
        except LimitError:
            return ()

    has_methods = project.model.has_members
    return rankings.naming.PatternNames(finder_for(project, scope), detect if has_methods else None)


def identified(
    project: Project, what: Structure | str, corners: Words | None = None, enums: bool | None = None
) -> tuple[str, Intent, Scope]:
    """The id, its intent, and the scope in which it is counted."""
    id = id_of(what)
    order, intent = ids.decode(id)
    own = what.scope if isinstance(what, Structure) else Scope()
    scope = project.scope(
        order=order,
        relations=with_relations(STRUCTURAL, intent),
        corners=own.corners if corners is None else corners,
        enums=own.enums if enums is None else enums,
    )
    return id, intent, scope


def _resolved(project: Project, name: str | None) -> str | None:
    return name if name is None else project.resolve(name)


def finder_for(project: Project, scope: Scope) -> DesignFinder:
    """Its indexes serve all structures of a scope, so those of the last few scopes are kept."""
    finders = project.model.derived(
        "design finders", lambda: lru_cache(8)(partial(DesignFinder, project.model.facts))
    )
    return finders(scope)


def id_of(what: Structure | str) -> str:
    return what.id if isinstance(what, Structure) else what.strip()


def with_relations(relations: tuple[str, ...], intent: Intent) -> tuple[str, ...]:
    """These relations and those of the intent, in one order so that scopes compare equal."""
    wanted = {*relations, *(relation for relation, _, _ in intent)}
    return tuple(relation for relation in MINED if relation in wanted)
