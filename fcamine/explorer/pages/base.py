"""What all pages have in common."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from rich.text import Text

from fcamine.documents.coverage import unread_warning
from fcamine.documents.labels import Labels
from fcamine.documents.phrases import Phrase, warning
from fcamine.documents.questions import Question, ask
from fcamine.documents.trace_words import MethodLabels
from fcamine.errors import LimitError, UsageError
from fcamine.explorer.details import Card, Detail, Players
from fcamine.explorer.history import Step, View, change_order, open_corner
from fcamine.project.facade import Project
from fcamine.project.overview import Overview, overview
from fcamine.render.commands import Commands

Item = TypeVar("Item")


class Answers:
    """A project without the hidden classes, and the answers that several of its pages need."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.labels = Labels(project.facts)
        self.methods = MethodLabels(self.labels)
        self.commands = Commands(project.source, project.work)
        self.summary = cache(lambda name: project.summaries(name)[name])

    @cached_property
    def overview(self) -> Overview:
        return overview(self.project, structures=False)

    @cached_property
    def prominence(self) -> Mapping[str, float]:
        """That of a plain `rank`. It only orders the class list, so a refusal stops no page."""
        try:
            return {entry.name: entry.score for entry in self.project.rank().classes}
        except LimitError:
            return {}


class Page(Generic[Item]):
    """The first list of one view, and how to show each of its items.

    This one lists nothing. It is what shows until the first page is ready.
    """

    layout = "balanced"
    """Which panes get the most room; a class in `explorer.tcss`."""
    parts_title = "Classes in it"
    """The title of the second list."""
    if_empty = "Nothing is mined yet."
    follows_rows = False
    """Whether Enter opens an item, rather than going to its second list."""
    has_command = True
    """False if no plain command gives this list, so that `question` is only the nearest."""
    offers: Sequence[tuple[str, str]] = ()
    """The keys that are special to it, for the last line."""

    def __init__(self, view: View, answers: Answers) -> None:
        self.view, self.answers = view, answers
        self.project, self.labels = answers.project, answers.labels
        self.title: Phrase = view.tab
        self.items: Sequence[Item] = ()
        self.total: int | None = 0
        """If `items` is only the start of the list, its whole length, or None until it is known."""
        self.first = 0
        """The item to begin with."""
        self.prominence: Mapping[str, float] = {}
        unread = unread_warning(self.project.facts.coverage)
        self.notes: list[Phrase] = [warning(unread)] if unread else []
        """What to say above the panes."""

    @property
    def classes(self) -> Sequence[str]:
        """All of them: the hidden ones, the prominent ones, and then those that play no role."""
        rest = (name for name in self.project.facts.types if name not in self.prominence)
        return [*self.view.hidden, *self.prominence, *rest]

    def command(self, item: Item | None) -> str:
        """The plain command that gives this view, in which `item` is selected."""
        line = self.answers.commands.spell(self.question(item))
        return line if self.has_command else f"{line}  # the nearest command"

    def question(self, item: Item | None) -> Question:
        if self.view.lists_structures:
            return self.labels.ask_within("mine", self.view.scope)
        return ask("overview")

    def key(self, item: Item) -> str:
        """What `Step.select` knows an item by."""
        return ""

    def line(self, item: Item, width: int) -> Text:
        raise NotImplementedError

    def detail(self, item: Item) -> Detail:
        raise NotImplementedError

    def card(self, item: Item, players: Players) -> Card | None:
        """A diagram names the classes of `players` first."""
        return None

    def more_items(self) -> tuple[Sequence[Item], int]:
        """A longer start of the list, and the length of all of it."""
        return self.items, len(self.items)

    def opened(self, item: Item) -> Step | None:
        """The step into an item, if it opens."""
        return None

    def cornered(self, view: View, name: str) -> Step:
        """The step to the groups of a class, which may be hidden."""
        type_ = self.project.facts.types.get(name)
        return open_corner(view, name, self.labels.name(name), type_.kind if type_ else "")

    def widened(self, item: Item, by: int) -> Step:
        """The step of `+` or `-`. Raises UsageError if there is none."""
        return change_order(self.view, by)

    def refined(self, item: Item) -> Step:
        """The step to an item's variants. Raises UsageError if it can have none."""
        raise UsageError("only a group, a structure or an idiom can be refined")


AnyPage = Page[Any]
