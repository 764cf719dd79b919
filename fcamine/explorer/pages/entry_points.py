"""The entry points. Each route, or each method that is called from outside, leads to its trace."""

from collections import Counter

from msgspec.structs import replace
from rich.text import Text

from fcamine.architecture.entry_points import EntryPoint
from fcamine.documents.facts import class_card
from fcamine.documents.phrases import Few, faint
from fcamine.documents.questions import Question, ask
from fcamine.explorer.cells import column, column_width
from fcamine.explorer.details import Card, Choice, Detail, Players, card_of, class_row
from fcamine.explorer.history import View, open_trace
from fcamine.explorer.pages.base import Answers, Page
from fcamine.explorer.pages.methods import method_row
from fcamine.render import terminal as ui
from fcamine.render.text import styled
from fcamine.runtime.english import count


class EntryPointsPage(Page[EntryPoint]):
    parts_title = "Routes and methods"
    if_empty = "There are none."
    offers = (("←→", "route"),)

    def __init__(self, view: View, answers: Answers, kind: str) -> None:
        """With no kind, it lists all."""
        super().__init__(view, answers)
        every = answers.overview.entry_points or ()
        self.items = [entry for entry in every if kind in ("", entry.title)]
        self.title = "Entry points", faint(f"  {kind}") if kind else ""
        self.prominence = answers.prominence
        self._servers = Counter((r.verb, r.path) for entry in every for r in entry.routes)
        names = self.labels.names(entry.name for entry in self.items[:20])
        self._width = column_width(names)

    def question(self, item: EntryPoint | None) -> Question:
        """Its text has only their number, and none of the routes."""
        return ask("overview", format="json")

    def key(self, item: EntryPoint) -> str:
        return item.name

    def line(self, item: EntryPoint, width: int) -> Text:
        paths = list(dict.fromkeys(route.path for route in item.routes))
        served = faint(count(len(item.routes), "route"), ": "), Few(paths, 2)
        said = served if paths else self.answers.summary(item.name) or faint(item.title)
        return column(Text(self.labels.name(item.name), ui.NAME), self._width) + styled(said)

    def detail(self, item: EntryPoint) -> Detail:
        rows, routed = [], {route.method for route in item.routes}
        for route in item.routes:
            row, words = self._method(item, route.method), f"{route.verb} {route.path}"
            text = styled([words, faint("  ", row.traced.partition("#")[2])])
            is_its_own = self._servers[route.verb, route.path] == 1
            traced = words if is_its_own else row.traced
            rows.append(replace(row, text=text, line=route.line, traced=traced))
        rows += [self._method(item, method) for method in item.methods if method not in routed]
        steps = [
            replace(row, instance=at, step=open_trace(self.view, row.traced))
            for at, row in enumerate(rows)
        ]
        return Detail(steps or [class_row(item.name, self.labels)])

    def card(self, item: EntryPoint, players: Players) -> Card:
        return card_of(class_card(item.name, self.answers.summary(item.name), self.labels))

    def _method(self, entry: EntryPoint, method: str) -> Choice:
        """An inherited one is traced as it runs on this class."""
        row = method_row(method, self.answers)
        traced = f"{self.labels.name(entry.name)}#{row.traced.partition('#')[2]}"
        return replace(row, text=Text(traced), name=entry.name, traced=traced)
