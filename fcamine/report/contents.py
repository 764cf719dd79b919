"""Ask a project everything that the report shows."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar, Unpack

from msgspec import Struct
from msgspec.structs import asdict, replace

from fcamine.clusters.model import Clustering, Subsystems
from fcamine.documents.coverage import what_was_read
from fcamine.documents.labels import Labels
from fcamine.documents.model import Document
from fcamine.errors import InputError, LimitError
from fcamine.idioms.model import Idiom, IdiomInstance
from fcamine.model.stereotypes import EXCEPTION
from fcamine.patterns.model import Candidate
from fcamine.project.background import is_tight
from fcamine.project.facade import Project
from fcamine.project.options import MiningOptions
from fcamine.project.overview import Overview, overview
from fcamine.project.recipes import main_recipes
from fcamine.rankings.model import Ranking, by_prominence
from fcamine.recipes.model import ClassFamily, Recipe
from fcamine.render.commands import Commands
from fcamine.render.shell import error_text
from fcamine.report.details import packed_calls, packed_explanations
from fcamine.report.markup import Html
from fcamine.report.privacy import shareable_commands, shareable_note, without_local_paths
from fcamine.structures.model import Cast, Instance, Mining, NeighbourIds, Scope, Structure

Value = TypeVar("Value")

GALLERY = 60
"""The page has so many of the most interesting structures, and as many of the most frequent."""
_EXAMPLES = 3
_PAST_A_LIMIT = "finding them would pass a limit; raise --max-seconds or --max-memory"


class Missing(Struct, frozen=True):
    """A part that cannot be computed."""

    reason: str
    refused: bool = True
    """Whether a limit is the cause, and not the input."""


class Exhibit(Struct, frozen=True):
    """A structure in the page."""

    structure: Structure
    examples: Sequence[Instance]
    neighbours: NeighbourIds
    cast: Cast


class Gallery(Struct, frozen=True):
    mining: Mining
    exhibits: Mapping[str, Exhibit]
    """By id, the most interesting first."""
    prominence: Ranking


class Cookbook(Struct, frozen=True):
    families: Sequence[ClassFamily]
    recipes: Mapping[str, Recipe]
    """Those of the largest families, by the family's name."""

    def nearest(self, name: str | None) -> Recipe | None:
        """That of the smallest family with this member."""
        own = (recipe for recipe in self.recipes.values() if name in recipe.members)
        return min(own, key=lambda recipe: recipe.size, default=None)


class Contents(Struct, frozen=True):
    title: str
    commands: Commands
    labels: Labels
    scope: Scope
    summaries: Mapping[str, str]
    """The first sentence of each class's Javadoc, if that was asked for."""
    overview: Overview
    idioms: Sequence[tuple[Idiom, IdiomInstance]] | Missing
    """Each with its most typical instance."""
    recipes: Cookbook | Missing
    patterns: Sequence[Candidate] | Missing
    structures: Gallery | Missing
    subsystems: Subsystems | Missing
    clusters: Clustering | Missing
    explanations: str | Missing
    calls: str | Missing
    """These two are packed for the script, by `details.py`."""
    answers: Mapping[str, Document]
    """The views that need no template of their own, by their address."""

    def refused(self) -> list[str]:
        """The parts and the single patterns that are left out for a limit."""
        parts = asdict(self).items()
        whole = (name for name, part in parts if isinstance(part, Missing) and part.refused)
        return list(dict.fromkeys([*self.overview.refused, *whole]))


def gather(project: Project, javadoc: bool = False, **options: Unpack[MiningOptions]) -> Contents:
    """Raises UsageError for a wrong option. A part that cannot be computed is `Missing`."""
    scope, labels = project.scope(**options), Labels(project.facts)
    commands = shareable_commands(project)
    html = Html(labels, commands.spell)

    def if_possible(compute: Callable[[], Value]) -> Value | Missing:
        try:
            return compute()
        except (InputError, LimitError) as error:
            reason = without_local_paths(error_text(error), project.source)
            return Missing(reason.rstrip("."), isinstance(error, LimitError))

    with project.in_background(*_for_second_process(project)) as asked:
        is_alone = is_tight(project.facts, project.work)
        found = overview(asked, structures=False) if is_alone else None
        calls = if_possible(lambda: packed_calls(asked, html))  # while patterns are being found
        found = found or overview(asked, structures=False)
        summaries = asked.summaries(asked.facts.types) if javadoc else {}
        structures = if_possible(lambda: _gallery(asked, options))
        explained = if_possible(lambda: packed_explanations(asked, html, summaries, found.refused))
        clusters, subsystems = if_possible(asked.cluster), if_possible(asked.subsystems)
        recipes = if_possible(lambda: _cookbook(asked))
    shareable = partial(shareable_note, source=project.source)
    return Contents(
        title=", ".join(path.resolve().name for path in project.source.paths) or "Java project",
        commands=commands,
        labels=labels,
        scope=scope,
        summaries=summaries,
        overview=found,
        idioms=_idioms(project, found),
        recipes=recipes,
        patterns=_patterns(found),
        structures=structures,
        subsystems=subsystems,
        clusters=clusters,
        explanations=explained,
        calls=calls,
        answers={"coverage": what_was_read(project, shareable)},
    )


def _for_second_process(project: Project) -> list[str]:
    """It finds these in this order, while this process takes the last ones back if it has time.

    Clusters take much memory for a moment. With half the limit in use, they come while both
    processes are still small.
    """
    needed_soon = ["patterns", "groups", *(["tests", "recipe"] if project.files.listing() else [])]
    half = replace(project.work, max_gigabytes=project.work.max_gigabytes / 2)
    if is_tight(project.facts, half):
        return ["cluster", *needed_soon, "subsystems"]
    return [*needed_soon, "subsystems", "cluster"]


def _idioms(project: Project, found: Overview) -> list[tuple[Idiom, IdiomInstance]] | Missing:
    if "idioms" in found.refused:
        return Missing(_PAST_A_LIMIT)
    return [(idiom, next(project.idiom_instances(idiom))) for idiom in found.idioms]


def _patterns(found: Overview) -> Sequence[Candidate] | Missing:
    if found.patterns is None:
        return Missing("finding patterns needs source, and this facts file has no members", False)
    return Missing(_PAST_A_LIMIT) if "patterns" in found.refused else found.patterns


def _cookbook(project: Project) -> Cookbook:
    """An exception is no one's first task, however many there are."""
    families, kinds = project.families(), project.model.stereotypes
    recipes = main_recipes(project)
    recipes.sort(key=lambda recipe: kinds.get(recipe.example or "") == EXCEPTION)
    return Cookbook(families, {recipe.asked: _shareable(recipe, project) for recipe in recipes})


def _shareable(recipe: Recipe, project: Project) -> Recipe:
    return replace(recipe, unread=tuple(shareable_note(n, project.source) for n in recipe.unread))


def _gallery(project: Project, options: MiningOptions) -> Gallery:
    """The frequent structures are dull, but many a class plays in no other."""
    mining = project.mine(top=2 * GALLERY, **options)
    chosen = {found.id: found for found in mining.structures}
    if mining.total > len(chosen):
        chosen = {found.id: found for found in mining.structures[:GALLERY]}
        for found in project.mine(sort="frequency", top=GALLERY, **options).structures:
            chosen.setdefault(found.id, found)
    shown = list(chosen.values())
    exhibits = {
        found.id: Exhibit(found, project.examples(found, _EXAMPLES), near, project.cast(found))
        for found, near in zip(shown, project.neighbour_ids(shown), strict=True)
    }
    return Gallery(mining, exhibits, by_prominence(mining.prominence))
