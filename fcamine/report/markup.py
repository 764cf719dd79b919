"""Display documents as HTML. Links become addresses, and every word is escaped."""

from collections.abc import Iterable, Sequence
from functools import cache

from markupsafe import Markup, escape

from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    Block,
    Diagram,
    Document,
    Layout,
    Line,
    LineDiagram,
    Place,
    Row,
    Section,
    Table,
    left_out,
    present,
)
from fcamine.documents.phrases import (
    Bar,
    Few,
    Link,
    Phrase,
    Span,
    Spell,
    Style,
    joined,
    links,
    plain,
)
from fcamine.documents.questions import Question
from fcamine.errors import Setting
from fcamine.render.svg.figure import anchor
from fcamine.report import drawings

_VIEWS = {"class": "classes", "entry": "entries", "candidate": "patterns", "term": "glossary"}
"""The list of all of a kind, where that is not simply its plural."""
STYLES = {
    Style.FAINT: "note",
    Style.NUMBER: "measure",
    Style.CODE: "name",
    Style.NAME: "name",
    Style.ID: "name",
}
_DOT = Markup(".<wbr>")  # where a long name may break


class Html:
    """The markup for one project.

    `whole` is always the address of the card that is being written. In a list, the card shows the
    first few of some items and a link to that address, where it shows all.
    """

    def __init__(self, labels: Labels, spell: Spell) -> None:
        self.labels, self._spell = labels, spell
        self.link = cache(self._class_link)
        self.numbers = {name: number for number, name in enumerate(labels.facts.types)}
        """By these, the script knows the classes."""
        types = reversed(list(labels.facts.types.values()))
        self.class_in = {type_.file: type_.component for type_ in types}
        """For each file, its first class."""

    def document(self, document: Document) -> Markup:
        """A view of its own, with a card for each section."""
        parts = [_tag("h1", self.say(document.title.phrase))]
        if document.warning:
            parts.append(_tag("p", self.say(document.warning.phrase), "warning"))
        parts.append(self.blocks(document.lead))
        for block in document.blocks:
            if isinstance(block, Section):
                parts += self._heading(block), _tag("div", self.blocks(block.blocks), "card")
            else:
                parts.append(self.blocks([block]))
        for step in document.steps:
            parts.append(_tag("p", self.say([step.question, f": {step.why}"]), "note"))
        return _markup(parts)

    def blocks(self, blocks: Iterable[Block], whole: str = "") -> Markup:
        """A dendrogram is left out, since the view of the clusters has a larger one."""
        parts = []
        for block in blocks:
            match block:
                case Line(Span(content, Style.FAINT)):
                    parts.append(_tag("p", self.say(content, whole), "note"))
                case Line(Span(content, Style.WARNING)):
                    parts.append(_tag("p", self.say(content, whole), "warning"))
                case Line():
                    parts.append(_tag("p", self.say(block.phrase, whole)))
                case Section():
                    parts += self._heading(block), self.blocks(block.blocks, whole)
                case Table(rows=[_, *_]):
                    more = present(left_out(len(block.rows), block.total))
                    parts += self._table(block, whole), self.blocks(more)
                case LineDiagram():
                    parts.append(self.blocks([block.table]))
                case Diagram():
                    parts.append(drawings.in_page(block, whole))
        return _markup(parts)

    def fields(self, table: Table, whole: str = "", style: str = "") -> Markup:
        """The inside of a `dl`. A term reaches up to the last column of numbers."""
        split = max((at + 1 for at, c in enumerate(table.columns) if c.right), default=1)
        parts: list[Markup] = []
        for row in table.rows:
            own = self.address(row.link) if row.link else whole
            term = self.say(joined(row.cells[:split], " "), own)
            said = self.say(joined(row.cells[split:], " "), own) + self.place(
                row.place, linked=True
            )
            parts += _tag("dt", term, style), _tag("dd", said, style)
        return _markup(parts)

    def say(self, phrase: Phrase, whole: str = "") -> Markup:
        match phrase:
            case str():
                return escape(phrase)
            case Span() if name := self._class_named(phrase):
                return self.link(name)
            case Span(link=Link() as link):
                style = "name" if phrase.style is Style.CODE else ""
                said = self.say(phrase.content)
                return _anchor(self.address(link), said, "term" if link.kind == "term" else style)
            case Span():
                said = self.say(phrase.content, whole)
                return _tag("span", said, STYLES[phrase.style]) if phrase.style in STYLES else said
            case Few():
                return self._few(phrase, whole)
            case Bar():
                return Markup(f'<meter value="{phrase.share:.3f}"></meter>')
            case Setting() | Question():
                return _tag("code", escape(self._spell(phrase)))
        return _markup([self.say(part, whole) for part in phrase])

    def spelled(self, phrase: Phrase) -> str:
        return plain(phrase, self._spell)

    def address(self, link: Link) -> str:
        if not link.name:
            return _VIEWS.get(link.kind, f"{link.kind}s")
        is_type = link.kind in ("class", "recipe")
        return anchor(link.kind, self.labels.name(link.name) if is_type else link.name)

    def names(self, classes: Sequence[str], shown: int = 0, whole: str = "") -> Markup:
        """The first few of the project's classes, in a list that the script completes.

        The script also finds the cards of a class by these lists.
        """
        if len(classes) == shown + 1:
            shown += 1
        first = Markup(", ".join(map(self.link, classes[:shown])))
        if whole:
            first += self.more(whole, len(classes) - shown)
        numbers = " ".join([str(self.numbers[name]) for name in classes])
        return Markup(f'<span data-classes="{numbers}">{first}</span>')

    def more(self, address: str, others: int) -> Markup:
        if others <= 0:
            return Markup()
        return Markup(" ") + _anchor(address, Markup(f"+{others:,} more"), "more")

    def place(self, place: Place | None, *, linked: bool = False) -> Markup:
        """`file:line`, which may break before the file's name, and lead to its class."""
        if place is None or not place.file:
            return Markup()
        folder, slash, _ = place.file.rpartition("/")
        last = escape(place.without_folder())
        if linked and (owner := self.class_in.get(place.file)):
            last = _anchor(self.address(Link("class", owner)), last)
        return Markup(f" <small>{escape(folder)}{slash}<wbr>{last}</small>")

    def _class_link(self, name: str) -> Markup:
        """A library type has no view to link to."""
        short = self.labels.name(name)
        if name not in self.numbers:
            return _tag("span", escape(short), "name")
        return _anchor(self.address(Link("class", name)), _DOT.join(short.split(".")))

    def _class_named(self, span: Span) -> str:
        """The class, if the span is just its name, and not that of a member, say."""
        name = span.link.name if span.link and span.link.kind == "class" else ""
        return name if span.content == self.labels.name(name) else ""

    def _few(self, few: Few, whole: str) -> Markup:
        """No count of further items may be a dead end."""
        spans = [item for item in few.items if isinstance(item, Span)]
        classes = [name for span in spans if (name := self._class_named(span))]
        libraries = [self.say(span) for span in spans if span.link is None]
        if few.total is None and classes and len(classes) + len(libraries) == len(few.items):
            return Markup(", ".join([*libraries, self.names(classes, few.shown, whole)]))
        first = self.say(joined(few.items[: few.shown], few.separator))
        if few.others <= 0:
            return first
        if few.total is not None or not whole:
            return first + f" and {few.others:,} more"
        rest = self.say([(few.separator, item) for item in few.items[few.shown :]])
        return (
            first
            + _tag("span", rest, "whole")
            + _tag("span", self.more(whole, few.others), "brief")
        )

    def _heading(self, section: Section) -> Markup:
        if not section.title:
            return Markup()
        title = section.title.cells if isinstance(section.title, Row) else [section.title]
        words = self.say(Span(joined(title, " "), link=section.link))
        return _tag("h2", words + " " + _tag("span", self.say(section.note), "note"))

    def _table(self, table: Table, whole: str) -> Markup:
        match table.layout:
            case Layout.FIELDS | Layout.SUMMARY:
                return _tag("dl", self.fields(table, whole))
            case Layout.STEPS:
                return _tag("dl", self.fields(table, whole), "counted steps")
            case Layout.TREE | Layout.EVIDENCE:
                return self._list(table.rows, whole, linked=table.layout is Layout.TREE)
        titles = [_tag("th", escape(column.title)) for column in table.columns]
        head = _tag("tr", _markup(titles)) if any(c.title for c in table.columns) else Markup()
        return _tag("div", _tag("table", head + self._grid_rows(table.rows, whole)), "scrolling")

    def _grid_rows(self, rows: Sequence[Row], whole: str, rail: str = "") -> Markup:
        lines = []
        for row in rows:
            cells = [self.say(cell, whole) for cell in ((rail, _first_cell(row)), *row.cells[1:])]
            if row.place:
                cells.append(self.place(row.place, linked=True))
            lines.append(_tag("tr", _markup(_tag("td", cell) for cell in cells)))
            lines.append(self._grid_rows(row.rows, whole, rail + "│ "))
        return _markup(lines)

    def _list(self, rows: Sequence[Row], whole: str, *, linked: bool) -> Markup:
        items = []
        for row in rows:
            said = self.say(joined([row.sign, _first_cell(row), *row.cells[1:]], " "), whole)
            below = self._list(row.rows, whole, linked=linked) if row.rows else Markup()
            items.append(_tag("li", said + self.place(row.place, linked=linked) + below))
        return _tag("ul", _markup(items), "evidence")


def _first_cell(row: Row) -> Phrase:
    """It leads to what the row is about, unless it has links of its own."""
    return row.cells[0] if links(row.cells[0]) else Span(row.cells[0], link=row.link)


def _tag(name: str, content: Markup, style: str = "") -> Markup:
    start = f'{name} class="{style}"' if style else name
    return Markup(f"<{start}>{content}</{name}>")


def _anchor(address: str, content: Markup, style: str = "") -> Markup:
    start = f'a class="{style}"' if style else "a"
    return Markup(f'<{start} href="#{escape(address)}">{content}</a>')


def _markup(parts: Iterable[Markup]) -> Markup:
    """Quicker than `Markup.join`, which would escape each part again."""
    return Markup("".join(parts))
