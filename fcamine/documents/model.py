"""A document: an answer in words, which says nothing of the screen that it is shown on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

from fcamine.documents.phrases import Link, Phrase, faint, joined, plain
from fcamine.documents.questions import Question
from fcamine.errors import Setting
from fcamine.structures.model import Intent

if TYPE_CHECKING:
    from fcamine.clusters.model import Dendrogram


class Place(Struct, frozen=True):
    """A line of a file. Either may be unknown."""

    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.file and self.line else self.file

    def without_folder(self) -> Place:
        return Place(self.file.rpartition("/")[2], self.line)


class Line(Struct, frozen=True):
    """A sentence or two, on a line of their own."""

    phrase: Phrase
    wraps: bool = True


Sign = Literal["", "+", "-", "~", "!"]
"""Added, removed, changed, or a fault."""


class Row(Struct, frozen=True):
    cells: Sequence[Phrase]
    place: Place | None = None
    """The source that shows it to be true. It is written after the cells."""
    link: Link | None = None
    """What the whole row is about."""
    sign: Sign = ""
    rows: Sequence[Row] = ()
    """Those below it in a tree."""


class Layout(Enum):
    """What the rows of a table are, which decides what gives way where room is short."""

    GRID = auto()
    """Columns, each of which wraps."""
    FIELDS = auto()
    """A heading, and what there is to say under it."""
    SUMMARY = auto()
    """Columns with one line for each row, which is cut off at the end."""
    INSTANCES = auto()
    """Columns of names that must not be broken. A long row wraps between its cells."""
    TREE = auto()
    """A list, tree or path. No row wraps, so that a terminal can link to its place."""
    CALLS = auto()
    """Such a tree whose places line up, and lose their folders where the rows would not fit."""
    EVIDENCE = auto()
    """Such a list of claims, which bear out what stands above them."""
    STEPS = auto()
    """Such a list of things to do, each after a share. A file's folder is said only once."""


class Column(Struct, frozen=True):
    title: str = ""
    right: bool = False
    """Whether it is aligned to the right, as numbers are."""
    clipped: bool = False
    """Whether it is cut off, rather than wrapped."""
    width: int = 0
    """Its least width, so that several tables line up."""


TEXT, NUMBERS = Column(), Column(right=True)


class Table(Struct, frozen=True):
    """With no rows, it shows nothing."""

    rows: Sequence[Row]
    layout: Layout = Layout.GRID
    columns: Sequence[Column] = ()
    """Those that are not given are `TEXT`."""
    total: int = 0
    """The number of all rows, if only the first are here."""

    def column(self, at: int) -> Column:
        return self.columns[at] if at < len(self.columns) else TEXT

    def titled_cells(self, row: Row) -> list[Phrase]:
        """Those that say something, each after its column's title, for where none line up."""
        cells = ((self.column(at).title, cell) for at, cell in enumerate(row.cells))
        return [(f"{title}: " if title else "", cell) for title, cell in cells if plain(cell)]


class Caption(Struct, frozen=True):
    """What a role's box says: its main players, and how many there are in all."""

    names: tuple[str, ...]
    players: int
    label: str = ""
    """Who may play the role, such as `subtype of Request`."""
    optional: bool = False
    """Whether some instances leave the role empty. Its box is dashed."""

    @property
    def note(self) -> str:
        """The line below the main player."""
        return ", ".join(filter(None, (self.label, "optional" if self.optional else "")))


class Diagram(Struct, frozen=True):
    """A box for each role, and an arrow for each relation."""

    intent: Intent
    captions: tuple[Caption, ...]
    highlight: Intent = ()
    """The relations that set this structure apart, such as those that a variant adds."""


class Branches(Struct, frozen=True):
    """The part of a dendrogram that joins `tips`, which are any nodes."""

    dendrogram: Dendrogram
    tips: Mapping[int, Phrase]
    cut: float


class LineDiagram(Struct, frozen=True):
    """A lattice: a row for each concept, top first, and which of them lie just above which."""

    table: Table
    covers: Sequence[tuple[int, int]]


class Section(Struct, frozen=True):
    """Blocks that belong together. With a row as its title it is a card, about that one item."""

    title: str | Row
    blocks: Sequence[Block]
    note: Phrase = ""
    link: Link | None = None
    indented: bool = True

    def heading(self, gap: str) -> Phrase:
        """Its title without the note. `gap` goes between the cells of a row."""
        return joined(self.title.cells, gap) if isinstance(self.title, Row) else self.title


Block: TypeAlias = Line | Table | Section | Diagram | Branches | LineDiagram


class NextStep(Struct, frozen=True):
    question: Question
    why: str


class Document(Struct, frozen=True):
    title: Line
    blocks: Sequence[Block] = ()
    steps: Sequence[NextStep] = ()
    lead: Sequence[Block] = ()
    """What goes with the title."""
    warning: Line | None = None
    """What must be known before all else."""
    spaced: bool = True
    """Whether text leaves an empty line between the blocks."""
    shorter: Sequence[Document] = ()
    """The same answer for ever smaller screens."""


def present(*blocks: Block | None) -> list[Block]:
    return [block for block in blocks if block is not None]


def group(*blocks: Block | None) -> Section:
    """Blocks with nothing above or between them."""
    return Section("", present(*blocks), indented=False)


def fields(rows: Iterable[tuple[str, Phrase]]) -> Table:
    """Statements, each after its heading. Empty ones are left out."""
    return Table([Row((heading, said)) for heading, said in rows if said], Layout.FIELDS)


def left_out(shown: int, total: int) -> Line | None:
    """Say how much of a list is not shown, and how to get it."""
    if shown >= total:
        return None
    return Line(faint(f"… and {total - shown:,} more; ", Setting("top", total), " shows all"))
