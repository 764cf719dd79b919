"""How one project's classes and places are written for a reader."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING

from fcamine.documents.model import Layout, Place, Row, Table
from fcamine.documents.phrases import Few, Link, Phrase, Span, Style
from fcamine.documents.questions import Question, ask, mining_settings
from fcamine.facts.model import Fact, Facts
from fcamine.facts.names import short_names
from fcamine.runtime.memo import Memo
from fcamine.structures.model import Scope

if TYPE_CHECKING:
    from fcamine.changes.model import Relation


class Labels:
    """Short names, which any question accepts back."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._spans = Memo(self.span)  # the report names each class many times

    @cached_property
    def _short(self) -> dict[str, str]:
        return short_names(self.facts)

    def name(self, qualified: str) -> str:
        """A project type's shortest name. Library types stay whole."""
        return self._short[qualified] if qualified in self.facts.types else qualified

    def names(self, qualified: Iterable[str]) -> list[str]:
        return [self.name(name) for name in qualified]

    def span(self, qualified: str, style: Style = Style.CODE) -> Span:
        """A type's name, which leads to the type if it is the project's."""
        link = Link("class", qualified) if qualified in self.facts.types else None
        return Span(self.name(qualified), style, link)

    def spans(self, qualified: Iterable[str]) -> list[Span]:
        return list(map(self._spans.__getitem__, qualified))

    def few(self, qualified: Sequence[str], shown: int, total: int | None = None) -> Few:
        return Few(self.spans(qualified), shown, total)

    def fitting(self, qualified: Sequence[str], width: int, top: int | None = None) -> Few:
        """As many as fit in so many characters, and at least one, or at least `top`."""
        widths = accumulate(len(self.name(name)) + len(", ") for name in qualified)
        shown = sum(1 for _ in takewhile(lambda used: used <= width, widths))
        return self.few(qualified, max(top or 1, shown))

    def place(self, what: Fact | str) -> Place:
        """That of a fact or a type."""
        type_ = self.facts.types[what.source if isinstance(what, Fact) else what]
        return Place(type_.file, what.line if isinstance(what, Fact) else type_.line)

    def claim(self, fact: "Fact | Relation") -> Phrase:
        return self.span(fact.source), f" {fact.relation} ", self.span(fact.target)

    def evidence(self, facts: Iterable[Fact], *, statics: bool = True) -> Table:
        """Facts with their places. `statics` marks those that come only from static fields."""
        rows = [
            Row([(self.claim(f), " (static)" if statics and f.static else "")], self.place(f))
            for f in facts
        ]
        return Table(rows, Layout.EVIDENCE)

    def ask_within(self, question: str, scope: Scope, **settings: object) -> Question:
        """A question that mines, such as `mine`."""
        mining = mining_settings(scope)
        if scope.corners:
            mining["corners"] = tuple(self.names(scope.corners))
        return ask(question, **settings, **mining)

    def ask_about(self, question: str, id: str, scope: Scope, **settings: object) -> Question:
        """`show` or `refine`, whose id already says the order and the relations."""
        around = Scope(corners=scope.corners, enums=scope.enums)
        return self.ask_within(question, around, id=id, **settings)
