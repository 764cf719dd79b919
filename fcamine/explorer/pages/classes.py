"""Some classes, each with what it is and all its relations."""

from collections.abc import Sequence

from rich.text import Text

from fcamine.documents.facts import class_card, relations_of
from fcamine.documents.phrases import faint
from fcamine.documents.questions import Question, ask
from fcamine.explorer.cells import column, column_width
from fcamine.explorer.details import Card, Detail, Players, card_of, choice_of, class_row
from fcamine.explorer.history import View
from fcamine.explorer.pages.base import Answers, Page
from fcamine.render import terminal as ui
from fcamine.render.text import styled


class ClassesPage(Page[str]):
    parts_title = "Relations"
    if_empty = "There are none."

    def __init__(
        self, view: View, answers: Answers, names: Sequence[str], title: str, note: str = ""
    ) -> None:
        super().__init__(view, answers)
        self.items, self.prominence = names, answers.prominence
        self.title = title, faint(f"  {note}") if note else ""
        self._width = column_width(self.labels.names(names[:20]))

    def question(self, item: str | None) -> Question:
        return ask("facts", name=item and self.labels.name(item))

    def key(self, item: str) -> str:
        return item

    def line(self, item: str, width: int) -> Text:
        type_, summary = self.project.facts.types[item], self.answers.summary(item)
        what = Text(summary) if summary else Text(f"{type_.kind} in {type_.package}", ui.FAINT)
        return column(Text(self.labels.name(item), ui.NAME), self._width) + what

    def detail(self, item: str) -> Detail:
        rows = relations_of(item, self.project, self.labels)
        relations = (choice_of(row, styled([" ", row.cells])) for row in rows)
        return Detail([class_row(item, self.labels), *relations])

    def card(self, item: str, players: Players) -> Card:
        return card_of(class_card(item, self.answers.summary(item), self.labels))
