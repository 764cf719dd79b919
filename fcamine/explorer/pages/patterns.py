"""The candidates for design patterns."""

from typing import NamedTuple

from rich.text import Text

from fcamine.documents import patterns
from fcamine.documents.model import Row, Section, Table
from fcamine.documents.phrases import faint, number
from fcamine.documents.questions import Question, ask
from fcamine.documents.shapes import as_prefix
from fcamine.explorer.details import Card, Choice, Detail, Players, class_row
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic
from fcamine.explorer.pages.base import Answers, Page
from fcamine.patterns.model import Candidate, Evidence
from fcamine.render import terminal as ui
from fcamine.render.text import styled


class Routine(NamedTuple):
    """The routine candidates of one pattern, as one item that opens into them."""

    pattern: str
    candidates: list[Candidate]


class PatternsPage(Page[Candidate | Routine]):
    parts_title = "Roles and evidence"
    if_empty = "No patterns were found."

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        detection = self.project.detect_patterns()
        routine = patterns.by_pattern([each for each in detection.candidates if each.routine])
        self.prominence = answers.prominence
        if view.topic:
            self.items = routine.get(view.topic.name, [])
            self.title = f"Routine {view.topic.name}"
        else:
            designs = patterns.interleaved(patterns.notable(detection.candidates))
            self.items = [*designs, *(Routine(*group) for group in routine.items())]
            self.title = "Patterns", faint(" with their confidence")
        if left_out := patterns.refusal(detection.refused):
            self.notes.append(left_out.phrase)

    def question(self, item: Candidate | Routine | None) -> Question:
        return ask("patterns", names=self.view.topic and self.view.topic.name)

    def key(self, item: Candidate | Routine) -> str:
        return item.pattern if isinstance(item, Routine) else item.id

    def line(self, item: Candidate | Routine, width: int) -> Text:
        if isinstance(item, Routine):
            return styled(faint(f"{len(item.candidates):>5,} routine {item.pattern}"))
        sure = number(f"{item.confidence:>5.0%} ")
        anchors = self.labels.few(item.roles[item.anchor], 2)
        return styled([sure, as_prefix([item.pattern]), anchors, patterns.remarks(item)])

    def detail(self, item: Candidate | Routine) -> Detail:
        """Each player with the line that shows its role, and then why the whole is reported."""
        if isinstance(item, Routine):
            return Detail([Choice(Text("List them"), step=self.opened(item))])
        rows: list[Choice] = []
        for player in item.players:
            name = (self.labels.name(player.name), ui.NAME)
            text = Text.assemble(name, (f" {player.role}", ui.FAINT))
            rows += class_row(player.name, self.labels, text), _row("  ", player.evidence)
        own = {player.evidence for player in item.players}
        return Detail(rows + [_row("· ", found) for found in item.evidence if found not in own])

    def card(self, item: Candidate | Routine, players: Players) -> Card | None:
        if isinstance(item, Routine):
            return None
        evidence = Section("Evidence", [Table([Row(["·", found.text]) for found in item.evidence])])
        return Card("Pattern", [patterns.card(item, self.labels)], [evidence])

    def opened(self, item: Candidate | Routine) -> Step | None:
        if not isinstance(item, Routine):
            return None
        topic = Topic(TopicKind.ROUTINE, item.pattern)
        return open_topic(self.view, f"routine {item.pattern}", topic)


def _row(start: str, evidence: Evidence) -> Choice:
    return Choice(Text(start + evidence.text), evidence.type, evidence.file, evidence.line)
