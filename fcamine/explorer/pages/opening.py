"""Which page a view has, and what is worth computing before a key asks for it."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import lru_cache, partial

from msgspec.structs import replace

from fcamine.documents.phrases import warning
from fcamine.documents.recipes import has_no_family
from fcamine.errors import FcamineError, UsageError
from fcamine.explorer import history
from fcamine.explorer.history import Topic, TopicKind, View
from fcamine.explorer.pages.answers import AnswerPage
from fcamine.explorer.pages.base import Answers, AnyPage, Page
from fcamine.explorer.pages.classes import ClassesPage
from fcamine.explorer.pages.clusters import ClustersPage
from fcamine.explorer.pages.entry_points import EntryPointsPage
from fcamine.explorer.pages.groups import GroupsPage
from fcamine.explorer.pages.idioms import ExtensionsPage, IdiomsPage, IdiomVariantsPage
from fcamine.explorer.pages.overview import OverviewPage, module_classes
from fcamine.explorer.pages.patterns import PatternsPage
from fcamine.explorer.pages.recipes import RecipePage
from fcamine.explorer.pages.structures import NeighboursPage, StructuresPage, VariantsPage
from fcamine.explorer.pages.subsystems import SubsystemsPage
from fcamine.facts.model import Fact, Facts, Type
from fcamine.project.facade import Project
from fcamine.structures.model import Scope

_PREFETCH_SECONDS = 3
_PREFETCH_GIGABYTES = 0.5
"""What is forecast to need more than these waits until it is asked for."""


class Pages:
    """Makes the pages of one project."""

    def __init__(self, project: Project) -> None:
        self.size = 80, 24
        """That of the screen, which the overview is made to fit."""
        self.project = project
        self._without = lru_cache(4)(
            lambda hidden: Answers(project.without(*hidden) if hidden else project)
        )

    def blank(self, view: View) -> AnyPage:
        """What there is to show before anything is mined: enough to choose a corner."""
        return Page(view, self._without(view.hidden))

    def page(self, view: View) -> AnyPage:
        return self._page(view, self._without(view.hidden))

    def prefetch(self, view: View) -> bool:
        """Make a page and drop it, so that the project keeps its results for when it is wanted.

        Returns False if that is forecast to be slow, or fails. The step itself will say why.
        """
        answers = self._without(view.hidden)
        work, quick = answers.project.work, copy(answers)
        work.progress("", 0, 0)  # where a series of these ends, once it is cancelled
        seconds = min(work.max_seconds, _PREFETCH_SECONDS)
        gigabytes = min(work.max_gigabytes, _PREFETCH_GIGABYTES)
        limits = replace(work, max_seconds=seconds, max_gigabytes=gigabytes)
        quick.project = answers.project.using(limits)
        try:
            _first_detail(self._page(view, quick))
        except (FcamineError, MemoryError):
            return False
        return True

    def warm_up(self) -> None:
        """Load the compiled miner, prefetch the tabs, and have the project build its indexes."""
        project = self.project
        for name in list(project.facts.types)[:1]:  # all corners share the indexes behind groups
            self.prefetch(View(Scope(), topic=Topic(TopicKind.GROUPS, corner=name)))
        with suppress(FcamineError):
            Project(_composite(), work=project.work).mine(order=4, corners="A")
        if self.prefetch(structures := View(Scope())):
            _first_detail(self.page(structures))
        if self.prefetch(View(Scope(), tab=history.IDIOMS)):  # a recipe needs the idioms
            for family in project.families()[:1]:
                project.recipe(family.name)
        for tab in (history.PATTERNS, history.SUBSYSTEMS, history.CLUSTERS):
            self.prefetch(View(Scope(), tab=tab))

    def _page(self, view: View, answers: Answers) -> AnyPage:
        if view.topic:
            return self._of_topic(view, answers, view.topic)
        if view.tab == history.OVERVIEW:
            return OverviewPage(view, answers, self.size)
        tabs: dict[str, Callable[[View, Answers], AnyPage]] = {
            history.STRUCTURES: VariantsPage if view.refined else StructuresPage,
            history.PATTERNS: PatternsPage,
            history.CLUSTERS: ClustersPage,
            history.SUBSYSTEMS: SubsystemsPage,
            history.IDIOMS: IdiomsPage,
        }
        return tabs[view.tab](view, answers)

    def _of_topic(self, view: View, answers: Answers, topic: Topic) -> AnyPage:
        listing = partial(ClassesPage, view, answers)
        match topic.kind:
            case TopicKind.GENERAL | TopicKind.SPECIFIC:
                return NeighboursPage(view, answers, topic)
            case TopicKind.GROUPS:
                return GroupsPage(view, answers)
            case TopicKind.EXTENSIONS:
                return ExtensionsPage(view, answers, topic)
            case TopicKind.IDIOM_VARIANTS:
                return IdiomVariantsPage(view, answers, topic)
            case TopicKind.SUBSYSTEM:
                return SubsystemsPage(view, answers)
            case TopicKind.ROUTINE:
                return PatternsPage(view, answers)
            case TopicKind.MODULES:
                return OverviewPage(view, answers, self.size)
            case TopicKind.MODULE:
                names = module_classes(answers).get(topic.name, [])
                return listing(names, topic.name, "its classes, those to read first leading")
            case TopicKind.ENTRY_POINTS:
                return EntryPointsPage(view, answers, topic.name)
            case TopicKind.KEY_CLASSES:
                names = [entry.name for entry in answers.overview.key_classes.classes]
                return listing(names, "Key classes", "those to read first leading")
            case TopicKind.RECIPE:
                return _recipe_page(view, answers, topic.name)
            case TopicKind.ANSWER:
                assert topic.answer is not None
                answer, asked = topic.answer
                document = answer(answers.project, **dict(asked.settings))
                return AnswerPage(view, answers, document, asked)


def _first_detail(page: AnyPage) -> None:
    if page.items:
        page.detail(page.items[page.first])


def _recipe_page(view: View, answers: Answers, name: str) -> AnyPage:
    """For a class with no family, the classes that are most like it."""
    recipe, label = answers.project.recipe(name), answers.labels.name(name)
    if recipe.example is not None:
        return RecipePage(view, answers, recipe)
    problem = has_no_family(label)
    if not recipe.similar:
        raise UsageError(problem)
    page = ClassesPage(view, answers, recipe.similar, f"Most like {label}", "by what they use")
    page.notes.append(warning(f"{problem}."))
    return page


def _composite() -> Facts:
    """A toy project. Mining it takes every library that mining a real one does."""
    types = {name: Type(name, "class", "", name) for name in "ABCD"}
    leaves = (Fact("specializes", name, "A") for name in "BCD")
    return Facts(types, (Fact("aggregates", "B", "A"), *leaves))
