"""The overview's answers. Every row leads on, and every heading to the whole answer."""

from collections.abc import Sequence
from itertools import cycle, islice
from textwrap import wrap

from msgspec.structs import replace

from fcamine.documents import idioms, modules, patterns
from fcamine.documents.coverage import NO_JAVA
from fcamine.documents.facts import class_card
from fcamine.documents.model import Document, Line, Row, Section, Table, present
from fcamine.documents.overview import headlines, sections
from fcamine.documents.phrases import Link, faint, plain
from fcamine.documents.questions import ask
from fcamine.explorer.details import Card, Choice, Detail, Players, card_of
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic
from fcamine.explorer.pages.base import Answers
from fcamine.explorer.pages.document import DocumentLine, DocumentPage
from fcamine.render.commands import spell_options
from fcamine.render.text import styled

_MOST_ROWS = 10
"""Of one answer, however tall the screen is."""
_TURNS = 2, 0, 3, 2, 1, 4, 2, 0, 3
"""The order in which the answers get one more row. The key classes get the most."""
_OTHER_LINES = 10
"""The four bars, the title and the five headings."""
TALL = 34
"""From this height on, the other panes show below the overview; `explorer.tcss` says how."""


class OverviewPage(DocumentPage):
    """All five answers, as far as the screen has room, or with a topic all the modules."""

    layout = "overview"
    follows_rows = True
    offers = (("Enter", "follow the row"),)
    if_empty = f"{NO_JAVA} The command above lists what is where."

    def __init__(self, view: View, answers: Answers, size: tuple[int, int]) -> None:
        found = self._overview = answers.overview
        head = headlines(found, answers.labels)
        lines = present(head.warning, head.title, *head.lead)
        notes = [line.phrase for line in lines if isinstance(line, Line)]
        document, asked = Document(Line(view.tab)), ask("overview")
        if not answers.project.facts.types:
            asked = ask("coverage")
        elif view.topic:
            whole = modules.section(found.modules)
            title = Line([modules.title(found.modules), faint("  ", whole.note)])
            document, asked = Document(title, whole.blocks), ask("overview", top=len(found.modules))
        else:
            above = [
                *(plain(note, spell_options) for note in notes),
                f"$ {answers.commands.spell(asked)}",
            ]
            document = replace(document, blocks=_sections(answers, _room(above, *size)))
        super().__init__(view, answers, document, asked)
        self.notes = notes
        self._members = module_classes(answers)
        self._candidates = patterns.by_pattern(patterns.notable(found.patterns or ()))
        self._idioms = {idiom.id: idiom for idiom in found.idioms}

    def detail(self, item: DocumentLine) -> Detail:
        if item.row.cells:
            return super().detail(item)
        return Detail([Choice(styled(faint("Enter lists all of them.")))])

    def classes_in(self, row: Row) -> Sequence[str]:
        match row.link:
            case Link("module", name):
                return self._members[name]
            case Link("idiom", id):
                return [name for name in self._idioms[id].instances[0] if name]
            case Link("pattern", pattern):
                return list(dict.fromkeys(each.name for each in self._candidates[pattern]))
        return super().classes_in(row)

    def card(self, item: DocumentLine, players: Players) -> Card | None:
        found, labels = self._overview, self.labels
        match item.row.link if item.row.cells else None:
            case Link("module", name):
                module = next(each for each in found.modules if each.name == name)
                return Card(module.label, rest=[modules.details(module, found.modules)])
            case Link("class", name):
                reason = next(e.reason for e in found.key_classes.classes if e.name == name)
                return card_of(class_card(name, self.answers.summary(name), labels, reason))
            case Link("idiom", id):
                idiom = self._idioms[id]
                return Card(idioms.headline(idiom), rest=[idioms.outline(idiom, labels)])
            case Link("pattern", pattern):
                return Card("Pattern", rest=[patterns.card(self._candidates[pattern][0], labels)])
        return None

    def opened(self, item: DocumentLine) -> Step | None:
        match item.row.link:
            case Link("module") if not item.row.cells:
                label = modules.title(self._overview.modules).lower()
                return open_topic(self.view, label, Topic(TopicKind.MODULES))
            case Link("class", name):
                return open_topic(self.view, "key classes", Topic(TopicKind.KEY_CLASSES), name)
            case Link("pattern", pattern) if pattern:
                return self.step_to(Link("candidate", self._candidates[pattern][0].id))
        return super().opened(item)


def module_classes(answers: Answers) -> dict[str, list[str]]:
    """The top-level classes of each module, those to read first leading."""
    ranked = (entry.name for entry in answers.overview.key_classes.classes)
    return modules.members(answers.project.facts, ranked)


def _room(above: Sequence[str], width: int, height: int) -> int:
    """The number of rows that fit on the first screen, below these lines."""
    room = height - _OTHER_LINES - sum(len(wrap(line, max(width, 1))) for line in above) + 1
    return room if height < TALL else room - height // 3


def _sections(answers: Answers, room: int) -> list[Section]:
    found, labels = answers.overview, answers.labels
    leaders = (entry.name for entry in found.key_classes.classes[:_MOST_ROWS])
    summaries = {name: answers.summary(name) for name in leaders}
    longest = sections(found, summaries, labels, [_MOST_ROWS] * 5)
    lengths = [len(b.rows) for section in longest for b in section.blocks if isinstance(b, Table)]
    return sections(found, summaries, labels, _shared_out(room, lengths))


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
