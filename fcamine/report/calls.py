"""The methods of the entry points, and all calls that they lead to, one level at a time."""

from collections.abc import Iterator

from msgspec import Raw, json
from msgspec.structs import replace

from fcamine.architecture.entry_points import EntryPoint, entry_points
from fcamine.documents.trace_trees import call_row
from fcamine.documents.trace_words import MethodLabels
from fcamine.model.dispatch import Classes
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod
from fcamine.report.markup import Html
from fcamine.report.packing import Packer
from fcamine.runtime.budget import Deadline
from fcamine.runtime.memo import Memo
from fcamine.traces.ends import Methods
from fcamine.traces.entrances import classes_entered, entered_methods, entrance
from fcamine.traces.model import Branch
from fcamine.traces.outline import levels
from fcamine.traces.trees import Node

_Running = tuple[tuple[ProjectMethod, Classes], ...]
"""What one row of an outline stands for."""


class Calls:
    """An outline for each route would repeat most of the others, so they share their levels.

    Attributes:
        levels: For each, its rows as `Packer.row` has them, each followed by the level below it.
            They are JSON at once, which takes far less memory than their lists.
    """

    def __init__(self, model: Model, html: Html, deadline: Deadline) -> None:
        self._model, self._html, self._packer, self._deadline = model, html, Packer(html), deadline
        self._labels = MethodLabels(html.labels)
        self._folded, self._unfolded = levels(model, fold=True), levels(model, fold=False)
        self._numbers = Memo(self._open)
        self._words = Memo[Branch, object](  # many calls differ only in their place
            lambda branch: self._packer.words(call_row(branch, self._labels))
        )
        self._waiting: list[tuple[int, list[Node]]] = []
        self._calls_itself = Memo[ProjectMethod, bool](
            lambda m: any(site.on_this for site in model.calls.sites[m])
        )
        self.levels: list[Raw] = []

    def entrances(self) -> list[dict[str, object]]:
        """In the order of the entry points. This fills `levels`."""
        places = {entry.name: place for place, entry in enumerate(entry_points(self._model))}
        starts = sorted(self._starts(), key=lambda s: (places[s[0].name], s[1].facts.line))
        found = [self._entrance(*start) for start in starts]
        while self._waiting:
            self._deadline.check()
            number, nodes = self._waiting.pop()
            self.levels[number] = Raw(json.encode(list(self._rows(nodes))))
        return found

    def _rows(self, nodes: list[Node]) -> Iterator[object]:
        for node in nodes:
            branch = node.row
            words = self._words[replace(branch, file="", line=0)]
            yield words, branch.line, self._packer.file(branch.file)
            yield None if branch.through_jdk else self._level(node.methods)

    def _starts(self) -> Iterator[tuple[EntryPoint, ProjectMethod]]:
        for method, entries in entered_methods(self._model).items():
            yield from ((entry, method) for entry in entries)

    def _entrance(self, entry: EntryPoint, method: ProjectMethod) -> dict[str, object]:
        """If all that a method calls would be folded, nothing is, as in any outline."""
        found = entrance(self._model, entry, method)
        start = {method: classes_entered(self._model, entry, method)}
        member = self._labels.exact(found.method).rpartition("#")[2]
        return {
            "owner": self._html.numbers[entry.name],
            "name": f"{self._html.labels.name(entry.name)}#{member}",
            "routes": [f"{route.verb} {route.path}" for route in found.routes],
            "file": self._packer.file(found.file),
            "line": found.line,
            "level": self._add(self._folded(start) or self._unfolded(start)),
        }

    def _level(self, methods: Methods) -> int | None:
        """The class of `this` matters only to a method that calls something on it."""
        running = ((m, own if self._calls_itself[m] else None) for m, own in methods.items())
        return self._numbers[tuple(running)]

    def _open(self, running: _Running) -> int | None:
        return self._add(self._folded(dict(running)))

    def _add(self, nodes: list[Node]) -> int | None:
        if not nodes:
            return None
        self._waiting.append((len(self.levels), nodes))
        self.levels.append(Raw())
        return len(self.levels) - 1
