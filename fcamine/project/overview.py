"""What to know first about a project."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from fcamine.architecture.entry_points import EntryPoint, entry_points
from fcamine.architecture.modules import Module, modules, with_unread
from fcamine.errors import LimitError
from fcamine.facts.detail import Detail, lacking
from fcamine.facts.model import STRUCTURAL
from fcamine.idioms.model import Idiom
from fcamine.model.index import Model
from fcamine.patterns.model import Candidate, Detection
from fcamine.project.background import is_tight
from fcamine.project.facade import Project
from fcamine.rankings.model import Ranking
from fcamine.rankings.patterns import central_first
from fcamine.structures.model import Mining

Value = TypeVar("Value")

_CORNERS = 3


class Architecture(Struct, frozen=True):
    """The answers that only the overview gives, as the cache keeps them."""

    modules: tuple[Module, ...]
    entry_points: tuple[EntryPoint, ...]
    corners: tuple[str, ...]


class Overview(Struct, frozen=True):
    """What to know first about a project. `fcamine.overview` makes one.

    >>> import fcamine
    >>> found = fcamine.overview(fcamine.load("docs/shop"))
    >>> [module.label for module in found.modules][:3], found.idioms[0].support
    (['orders', 'payments', 'stock'], 6)
    """

    modules: tuple[Module, ...]
    """Its build modules, or else its top-level packages, the largest first."""
    entry_points: tuple[EntryPoint, ...] | None
    """None if the facts have no members."""
    key_classes: Ranking
    idioms: tuple[Idiom, ...]
    patterns: tuple[Candidate, ...] | None
    """The most certain around key classes first. None if the facts have no members."""
    corners: tuple[str, ...]
    """Key classes that narrow a search for structures well."""
    mining: Mining
    """The structures of order 3; empty if they were not asked for."""
    refused: tuple[str, ...] = ()
    """What is left out because it would pass a limit: a part, or single patterns."""
    lacking: tuple[str, ...] = ()
    """What an older facts file does not hold, such as `routes`."""


def overview(project: Project, *, structures: bool = True) -> Overview:
    """Answer a newcomer's first questions.

    Args:
        project: As `load` gives it.
        structures: Also mine the structures of order 3.

    Returns:
        Its modules, entry points, key classes, idioms and patterns. A part that would pass the
        limits of `project.work` is empty, and named in `refused`; no error is raised for it.

    >>> import fcamine
    >>> found = fcamine.overview(fcamine.load("docs/example"))
    >>> found.entry_points[0].name, found.key_classes.classes[0].name
    ('kiln.Main', 'kiln.core.Session')
    """
    with project.in_background("patterns") as asked:
        return _overview(asked, structures)


def _overview(project: Project, structures: bool) -> Overview:
    facts, model, refused = project.facts, project.model, []

    def unless_refused(name: str, compute: Callable[[], Value], empty: Value) -> Value:
        try:
            return compute()
        except LimitError:
            refused.append(name)
            return empty

    def detect() -> Detection:
        return unless_refused("patterns", project.detect_patterns, Detection(()))

    has_members = model.has_members
    detection = detect() if has_members and is_tight(facts, project.work) else None
    key_classes = project.rank(by="key")
    leaders = [entry.name for entry in key_classes.classes[:50]]
    architecture = project.remembered(
        ("architecture", leaders),
        Architecture,
        lambda: Architecture(modules(model), entry_points(model), _corners(model, leaders)),
    )
    idioms = unless_refused("idioms", project.idioms, tuple[Idiom, ...]())
    patterns = None
    if has_members:
        detection = detection or detect()
        patterns = central_first(detection.candidates, key_classes)
        refused += detection.refused
    mining = Mining(3, 0, ())
    if structures:
        mining = unless_refused("structures", project.mine, mining)
    entries = architecture.entry_points if has_members else None
    return Overview(
        with_unread(architecture.modules, facts.coverage),
        entries,
        key_classes,
        idioms,
        patterns,
        architecture.corners,
        mining,
        tuple(refused),
        lacking(facts, Detail.ROUTES),
    )


def _corners(model: Model, leaders: list[str]) -> tuple[str, ...]:
    """The first key classes that do work, and are held or extended by others."""
    held = {f.target for f in model.relations.named(*STRUCTURAL) if not f.static}
    fit = (name for name in leaders if name in held and name not in model.stereotypes)
    return tuple(fit)[:_CORNERS]
