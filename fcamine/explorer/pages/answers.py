"""An answer whose rows lead on, such as `explain` or `trace`."""

from collections.abc import Sequence
from typing import Any

from fcamine.documents.model import Document
from fcamine.documents.phrases import Link
from fcamine.documents.questions import Question
from fcamine.errors import UsageError
from fcamine.explorer.history import Step, View, open_trace
from fcamine.explorer.pages.base import Answers
from fcamine.explorer.pages.document import DocumentLine, DocumentPage
from fcamine.explorer.pages.methods import methods_in


class AnswerPage(DocumentPage):
    follows_rows = True
    parts_title = "In this row"

    def __init__(self, view: View, answers: Answers, document: Document, asked: Question) -> None:
        super().__init__(view, answers, document, asked)
        self._settings: dict[str, Any] = dict(asked.settings)
        further: list[dict[str, Any]] = [dict(step.question.settings) for step in document.steps]
        self._deeper = next((each["depth"] for each in further if "depth" in each), None)
        self._targets: Sequence[str] = ()
        if asked.name == "trace":
            self.layout = "trace"
            self._targets = self.project.trace(**self._settings, list_calls=False).targets
        self.offers = [("Enter", "follow")]
        if self._deeper or "depth" in self._settings:
            self.offers = [*self.offers, ("+-", "depth")]

    def opened(self, item: DocumentLine) -> Step | None:
        """A method that leads to what was asked about shows how. Any other shows what it does."""
        for link in methods_in(item.row)[:1]:
            return open_trace(self.view, self.answers.methods.exact(link.method), self._goal(link))
        return super().opened(item)

    def widened(self, item: DocumentLine, by: int) -> Step:
        """A tree of calls goes one call deeper, or one less."""
        depth = self._settings.get("depth")
        if by > 0 and self._deeper:
            depth = self._deeper
        elif by < 0 and depth:
            depth = depth - 1 or None
        else:
            raise UsageError(f"this answer has no {'further' if by > 0 else 'lesser'} depth")
        return open_trace(self.view, self._setting("source"), self._setting("target"), depth)

    def _setting(self, name: str) -> str:
        return str(self._settings.get(name, ""))

    def _goal(self, link: Link) -> str:
        """The class or method that was asked about, unless the link is to that itself."""
        if name := self._setting("name"):
            return "" if self.labels.name(link.name) == name else name
        target = "" if self._setting("source") else self._setting("target")
        return target if target and link.method not in self._targets else ""
