"""Any document as a list. A row's place drives the source pane, and its link is the next step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from rich.text import Text

from fcamine.documents.model import (
    Block,
    Diagram,
    Document,
    Line,
    Place,
    Row,
    Section,
    Table,
    left_out,
    present,
)
from fcamine.documents.phrases import Link, faint, links
from fcamine.documents.questions import Question
from fcamine.explorer import history
from fcamine.explorer.cells import sides
from fcamine.explorer.details import Card, Choice, Detail, Players, choice_of, class_row
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic, to_tab
from fcamine.explorer.pages.base import Answers, Page
from fcamine.explorer.pages.methods import method_row, methods_in
from fcamine.render.text import heading, row_lines, styled

_TOPICS = {"recipe": TopicKind.RECIPE, "subsystem": TopicKind.SUBSYSTEM}
_TABS = {
    "idiom": history.IDIOMS,
    "structure": history.STRUCTURES,
    "pattern": history.PATTERNS,
    "candidate": history.PATTERNS,
    "cluster": history.CLUSTERS,
}


class DocumentLine(NamedTuple):
    """A row of a table, or a heading or a sentence that is made to pass for one."""

    text: Text
    row: Row
    card: Card | None = None
    """The diagram of the section that it is in."""


class DocumentPage(Page[DocumentLine]):
    """The document's next steps are left out, since the explorer has keys for them."""

    layout = "document"
    if_empty = ""

    def __init__(self, view: View, answers: Answers, document: Document, asked: Question) -> None:
        super().__init__(view, answers)
        self._asked, self.title = asked, document.title.phrase
        if document.warning:
            self.notes = [document.warning.phrase]
        self.notes += [block.phrase for block in document.lead if isinstance(block, Line)]
        blocks = [block for block in document.lead if not isinstance(block, Line)]
        self.items = list(self._lines([*blocks, *document.blocks], "", None))
        self.first = next((at for at, item in enumerate(self.items) if item.row.cells), 0)
        self.prominence = answers.prominence if self.project.facts.types else {}
        self._owners = self._declared()

    def question(self, item: DocumentLine | None) -> Question:
        return self._asked

    def line(self, item: DocumentLine, width: int) -> Text:
        where = styled(faint(str((item.row.place or Place()).without_folder())))
        fits = where and item.text.cell_len + where.cell_len < width
        return sides(item.text, where, width) if fits else item.text

    def detail(self, item: DocumentLine) -> Detail:
        """The place of the row, and then its methods and classes."""
        methods = methods_in(item.row)
        owners = {link.name for link in methods}
        choices = [method_row(link.method, self.answers) for link in methods]
        traced = choices[0].traced if choices else ""
        choices += [class_row(n, self.labels) for n in self.classes_in(item.row) if n not in owners]
        if (place := item.row.place) and place.file:
            at = choice_of(item.row, styled([faint("at "), str(place.without_folder())]))
            owner = self._owners.get(place) or self._owners.get(Place(place.file), "")
            choices.insert(0, replace(at, name=at.name or owner, traced=traced))
        return Detail(choices or [Choice(styled(faint("None.")))])

    def card(self, item: DocumentLine, players: Players) -> Card | None:
        return item.card

    def opened(self, item: DocumentLine) -> Step | None:
        return self.step_to(item.row.link) if item.row.link else None

    def classes_in(self, row: Row) -> Sequence[str]:
        """Those for the second list."""
        named = (link for link in (row.link, *links(row.cells)) if link and link.kind == "class")
        return list(dict.fromkeys(link.name for link in named if link.name))

    def step_to(self, link: Link) -> Step | None:
        view, name = self.view, link.name
        match link.kind:
            case "module":
                labels = {module.name: module.label for module in self.answers.overview.modules}
                return open_topic(view, labels.get(name, name), Topic(TopicKind.MODULE, name))
            case "class" if name:
                return self.cornered(view, name)
            case "entry":
                return open_topic(view, name or "entry points", Topic(TopicKind.ENTRY_POINTS, name))
            case kind if kind in _TOPICS and name:
                return open_topic(view, self.labels.name(name), Topic(_TOPICS[kind], name))
            case kind if kind in _TABS:  # a corner might hide the idiom that was meant
                return to_tab(
                    history.without_corners(view) if kind == "idiom" else view, _TABS[kind], name
                )
        return None

    def _lines(
        self, blocks: Sequence[Block], indent: str, card: Card | None
    ) -> Iterator[DocumentLine]:
        spell = self.answers.commands.spell
        if diagrams := [block for block in blocks if isinstance(block, Diagram)]:
            card = Card("Diagram", diagrams)
        for block in blocks:
            match block:
                case Line():
                    text = styled([indent, block.phrase], spell)
                    yield DocumentLine(text, Row([block.phrase]), card)
                case Section():
                    if block.title:
                        yield DocumentLine(
                            Text(indent) + heading(block, spell), Row((), link=block.link)
                        )
                    yield from self._lines(
                        block.blocks, f"{indent}  " if block.title else indent, card
                    )
                case Table():
                    for row, text in row_lines(block, spell):
                        yield DocumentLine(Text(indent) + text, row, card)
                    yield from self._lines(
                        present(left_out(len(block.rows), block.total)), indent, card
                    )

    def _declared(self) -> dict[Place, str]:
        """The class that each line of the rows' files declares, and each file's own."""
        files = {item.row.place.file for item in self.items if item.row.place}
        owners: dict[Place, str] = {}
        for type_ in self.project.facts.types.values():
            if type_.file in files:
                owners.setdefault(Place(type_.file), type_.component)
                owners.setdefault(Place(type_.file, type_.line), type_.name)
        return owners
