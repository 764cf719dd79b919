"""The overview's answers. Every row leads on, and every heading to the whole answer."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from textwrap import wrap
from typing import NamedTuple, cast

from msgspec.structs import replace
from rich.console import Group
from rich.text import Text

from fcamine.architecture.modules import module_of
from fcamine.explorer.cells import headed_rows, heading
from fcamine.explorer.details import Card, Detail, Players, Row, class_row
from fcamine.explorer.history import (
    IDIOMS,
    PATTERNS,
    Step,
    Topic,
    TopicKind,
    View,
    open_topic,
    to_tab,
)
from fcamine.explorer.pages.base import Answers, Page
from fcamine.explorer.pages.classes import class_card
from fcamine.render import idioms
from fcamine.render import terminal as ui
from fcamine.render.diagram import Boxes
from fcamine.render.overview import Part, entry_points_by_kind, headlines, made_of, parts
from fcamine.render.patterns import by_pattern, candidate_text

_MOST_ROWS = 10
"""Of one answer, however tall the screen is."""
_TURNS = 2, 0, 3, 2, 1, 4, 2, 0, 3
"""The order in which the answers get one more row. The key classes get the most."""
_OTHER_LINES = 10
"""The four bars, the title and the five headings."""
TALL = 34
"""From this height on, the other panes show below the overview; `explorer.tcss` says how."""


class OverviewRow(NamedTuple):
    step: Step
    """Where it leads."""
    classes: Sequence[str] = ()
    card: Card | None = None
    text: Text = Text()


class OverviewPage(Page[OverviewRow]):
    layout = "overview"
    if_empty = "There is no Java class to explore. The command above lists what is where."

    def __init__(self, view: View, answers: Answers, size: tuple[int, int]) -> None:
        super().__init__(view, answers)
        self._overview = found = answers.overview
        self.notes = [Text(line, style) for line, style in headlines(found, self.labels)]
        if not self.project.facts.types:
            return
        self.prominence = answers.prominence
        leaders = (entry.name for entry in found.key_classes.classes[:_MOST_ROWS])
        summaries = {name: answers.summary(name) for name in leaders}
        whole = parts(found, summaries, self.labels, _MOST_ROWS)
        if view.topic:
            self.title = Text.assemble(whole[0].title, (f"  {whole[0].note}", ui.FAINT))
            self.items = _with_text(self._modules(), whole[0], len(whole[0].rows), "")
        else:
            self.items = list(self._rows(whole, self._room(*size)))
            self.first = 1

    def command(self, item: OverviewRow | None) -> str:
        if not self.project.facts.types:
            return self.labels.command("coverage")
        top = ("--top", str(len(self.items))) if self.view.topic else ()
        return self.labels.command("overview", *top)

    def line(self, item: OverviewRow, width: int) -> Text:
        return item.text

    def detail(self, item: OverviewRow) -> Detail:
        rows = [class_row(name, self.labels) for name in item.classes]
        return Detail(rows or [Row(Text("Enter lists all of them.", ui.FAINT))])

    def card(self, item: OverviewRow, players: Players) -> Card | None:
        return item.card

    def opened(self, item: OverviewRow) -> Step:
        return item.step

    def _room(self, width: int, height: int) -> int:
        """The number of rows that fit on the first screen."""
        above = [*(note.plain for note in self.notes), f"$ {self.command(None)}"]
        room = height - _OTHER_LINES - sum(len(wrap(line, max(width, 1))) for line in above) + 1
        return room if height < TALL else room - height // 3

    def _rows(self, answers: Sequence[Part], room: int) -> Iterator[OverviewRow]:
        view = self.view
        everywhere = replace(view, scope=replace(view.scope, corners=()))
        sections = (
            (open_topic(view, answers[0].title.lower(), Topic(TopicKind.MODULES)), self._modules()),
            (open_topic(view, "entry points", Topic(TopicKind.ENTRY_POINTS)), self._entry_points()),
            (self._to_key_classes(), self._key_classes()),
            (to_tab(everywhere, IDIOMS), self._idioms(everywhere)),
            (to_tab(view, PATTERNS), self._patterns()),
        )
        counts = _shared_out(room, [min(len(part.rows), _MOST_ROWS) for part in answers])
        for part, (step, rows), count in zip(answers, sections, counts, strict=True):
            yield OverviewRow(step, text=heading(part.title, part.note))
            yield from _with_text(rows, part, count, "  ")

    def _modules(self) -> Iterator[OverviewRow]:
        modules, members = self._overview.modules, module_classes(self.answers)
        label = {module.name: module.label for module in modules}
        for module in modules:
            uses = "; ".join(f"{label[used.name]} ({used.count:,})" for used in module.uses)
            rows = [(module.kind, module.name), ("classes", made_of(module)), ("uses", uses)]
            step = open_topic(self.view, module.label, Topic(TopicKind.MODULE, module.name))
            card = Card(Text(module.label), rest=headed_rows(rows))
            yield OverviewRow(step, members[module.name], card)

    def _entry_points(self) -> Iterator[OverviewRow]:
        for title, names in entry_points_by_kind(self._overview.entry_points or ()).items():
            step = open_topic(self.view, title, Topic(TopicKind.ENTRY_POINTS, title))
            yield OverviewRow(step, names)

    def _key_classes(self) -> Iterator[OverviewRow]:
        for entry in self._overview.key_classes.classes:
            card = class_card(entry.name, self.answers, entry.reason)
            yield OverviewRow(self._to_key_classes(entry.name), [entry.name], card)

    def _to_key_classes(self, select: str = "") -> Step:
        return open_topic(self.view, "key classes", Topic(TopicKind.KEY_CLASSES), select)

    def _idioms(self, view: View) -> Iterator[OverviewRow]:
        for idiom in self._overview.idioms:
            card = Card(idioms.headline(idiom), rest=Boxes(idioms.outline(idiom, self.labels)))
            classes = [name for name in idiom.instances[0] if name]
            yield OverviewRow(to_tab(view, IDIOMS, idiom.id), classes, card)

    def _patterns(self) -> Iterator[OverviewRow]:
        for best, *others in by_pattern(self._overview.patterns or ()).values():
            card = Card(Text("Pattern"), rest=candidate_text(best, self.labels))
            names = dict.fromkeys(candidate.name for candidate in (best, *others))
            yield OverviewRow(to_tab(self.view, PATTERNS, best.id), list(names), card)


def module_classes(answers: Answers) -> dict[str, list[str]]:
    """The top-level classes of each module, those to read first leading."""
    _, modules = module_of(answers.project.facts)
    ranked = (entry.name for entry in answers.overview.key_classes.classes)
    members: dict[str, list[str]] = {}
    for name in dict.fromkeys([*ranked, *modules]):
        if name in modules:
            members.setdefault(modules[name], []).append(name)
    return members


def _with_text(
    rows: Iterator[OverviewRow], part: Part, count: int, indent: str
) -> list[OverviewRow]:
    """The first rows of an answer, in the words that `fcamine SRC` has for them."""
    table = ui.one_line_rows(part.rows[:count])
    lines = [line for line in cast(Group, table).renderables if isinstance(line, Text)]
    return [
        row._replace(text=Text.assemble(indent, line))
        for line, row in zip(lines, rows, strict=False)
    ]


def _shared_out(room: int, lengths: Sequence[int]) -> list[int]:
    """How many rows each answer gets: at least one, and together as many as there is room for.

    >>> _shared_out(11, [10, 0, 10, 10, 10]), _shared_out(0, [1, 0, 9, 9, 9])
    ([3, 0, 4, 2, 2], [1, 0, 1, 1, 1])
    """
    counts = [min(length, 1) for length in lengths]
    for turn in islice(cycle(_TURNS), len(_TURNS) * _MOST_ROWS):
        if sum(counts) < room and counts[turn] < lengths[turn]:
            counts[turn] += 1
    return counts
