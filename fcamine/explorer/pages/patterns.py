"""The candidates for design patterns."""

from rich.text import Text

from fcamine.documents import patterns
from fcamine.documents.model import Row, Section, Table
from fcamine.documents.phrases import faint, number
from fcamine.documents.questions import Question, ask
from fcamine.documents.shapes import as_prefix
from fcamine.explorer.details import Card, Choice, Detail, Players, class_row
from fcamine.explorer.history import View
from fcamine.explorer.pages.base import Answers, Page
from fcamine.patterns.model import Candidate, Evidence
from fcamine.render import terminal as ui
from fcamine.render.text import styled


class PatternsPage(Page[Candidate]):
    parts_title = "Roles and evidence"
    if_empty = "No patterns were found."

    def __init__(self, view: View, answers: Answers) -> None:
        super().__init__(view, answers)
        detection = self.project.detect_patterns()
        self.items = patterns.interleaved(detection.candidates)
        self.prominence = answers.prominence
        self.title = "Patterns", faint(" with their confidence")
        if left_out := patterns.refusal(detection.refused):
            self.notes.append(left_out.phrase)

    def question(self, item: Candidate | None) -> Question:
        return ask("patterns")

    def key(self, item: Candidate) -> str:
        return item.id

    def line(self, item: Candidate, width: int) -> Text:
        sure, anchors = (
            number(f"{item.confidence:>5.0%} "),
            self.labels.few(item.roles[item.anchor], 2),
        )
        return styled([sure, as_prefix([item.pattern]), anchors, patterns.if_generated(item)])

    def detail(self, item: Candidate) -> Detail:
        """Each player with the line that shows its role, and then why the whole is reported."""
        rows: list[Choice] = []
        for player in item.players:
            name = (self.labels.name(player.name), ui.NAME)
            text = Text.assemble(name, (f" {player.role}", ui.FAINT))
            rows += class_row(player.name, self.labels, text), _row("  ", player.evidence)
        own = {player.evidence for player in item.players}
        return Detail(rows + [_row("· ", found) for found in item.evidence if found not in own])

    def card(self, item: Candidate, players: Players) -> Card:
        evidence = Section("Evidence", [Table([Row(["·", found.text]) for found in item.evidence])])
        return Card("Pattern", [patterns.card(item, self.labels)], [evidence])


def _row(start: str, evidence: Evidence) -> Choice:
    return Choice(Text(start + evidence.text), evidence.type, evidence.file, evidence.line)
