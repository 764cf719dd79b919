"""The names that `import fcamine` offers. Those that need numba are in `fcamine.contexts`."""

from typing import Unpack

from fcamine import report
from fcamine.architecture.entry_points import EntryPoint
from fcamine.architecture.modules import Module
from fcamine.architecture.routes import Route
from fcamine.changes.model import Diff
from fcamine.clusters.model import Cluster, Clustering, Group, Neighbour, Subsystem, Subsystems
from fcamine.corners.model import Explanation, NeighbourGroup
from fcamine.errors import FcamineError, InputError, LimitError, UsageError
from fcamine.facts.model import Coverage, Fact, Facts, Type, Unread
from fcamine.idioms.model import Idiom, IdiomInstance, IdiomRole
from fcamine.patterns.model import Candidate, Detection, Evidence, Matches, PatternPlayer
from fcamine.project.diff import diff
from fcamine.project.facade import Project
from fcamine.project.graphs import to_networkx
from fcamine.project.loading import load, save_facts
from fcamine.project.options import MiningOptions
from fcamine.project.overview import Overview, overview
from fcamine.project.versions import load_revision, load_versions
from fcamine.rankings.model import Ranking
from fcamine.recipes.model import ClassFamily, Deviation, Recipe
from fcamine.runtime.work import Work
from fcamine.structures.model import (
    Cast,
    Design,
    Instance,
    Mining,
    NeighbourIds,
    Neighbours,
    Scope,
    Structure,
)
from fcamine.surveys.model import Survey
from fcamine.surveys.running import survey
from fcamine.traces.model import MethodCall, Trace

__all__ = [
    "Candidate", "Cast", "ClassFamily", "Cluster", "Clustering", "Coverage", "Design", "Detection",
    "Deviation", "Diff", "EntryPoint", "Evidence", "Explanation", "Fact", "Facts", "FcamineError",
    "Group", "Idiom", "IdiomInstance", "IdiomRole", "InputError", "Instance", "LimitError",
    "Matches", "MethodCall", "Mining", "Module", "Neighbour", "NeighbourGroup", "NeighbourIds",
    "Neighbours", "Overview", "PatternPlayer", "Project", "Ranking", "Recipe", "Route", "Scope",
    "Structure", "Subsystem", "Subsystems", "Survey", "Trace", "Type", "Unread", "UsageError",
    "Work", "diff", "load", "load_revision", "load_versions", "overview", "report_html",
    "save_facts", "survey", "to_networkx",
]  # fmt: skip


def report_html(
    project: Project, *, javadoc: bool = False, **options: Unpack[MiningOptions]
) -> str:
    """Make the self-contained page that `fcamine report` writes.

    Args:
        project: As `load` gives it.
        javadoc: Add the first sentence of each class's Javadoc. Without it, the page holds no
            source text.
        **options: As for `Project.mine`. They choose the structures and the prominence.

    Returns:
        The page, which is the same text for the same input. If a part cannot be computed, or would
        pass a limit of `project.work`, the page says so and has all the others.

    Raises:
        UsageError: An option or a corner is wrong.

    >>> import fcamine
    >>> "One step of a build." in fcamine.report_html(fcamine.load("docs/example"), javadoc=True)
    True
    """
    return report.page.report_html(project, javadoc=javadoc, **options)
