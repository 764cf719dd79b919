"""Display a document in a terminal. All its words go into `Text`, never into markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from fcamine import render
from fcamine.documents.model import (
    Block,
    Branches,
    Column,
    Diagram,
    Document,
    Layout,
    Line,
    LineDiagram,
    NextStep,
    Place,
    Row,
    Section,
    Table,
    left_out,
    present,
)
from fcamine.documents.phrases import Bar, Few, Phrase, Span, Spell, Style, faint, plain
from fcamine.documents.questions import Question
from fcamine.errors import Setting
from fcamine.render import terminal as ui
from fcamine.render.commands import spell_options

_STYLES = {
    Style.STRONG: ui.NAME,
    Style.FAINT: ui.FAINT,
    Style.NUMBER: ui.NUMBER,
    Style.WARNING: ui.WARNING,
    Style.NAME: ui.NAME,
    Style.ID: ui.ID,
    Style.PATTERN: ui.PATTERN,
}
_SIGN_STYLES = {"+": "bold green", "-": "bold red", "~": "bold yellow", "!": "bold red"}
_INDENT = 2
_GAP = "  "


def display(document: Document, spell: Spell = spell_options) -> RenderableType:
    """On a terminal, the longest of its versions that fits the screen."""
    return ui.Fitted(_Display(spell).document(each) for each in (document, *document.shorter))


def display_blocks(blocks: Sequence[Block]) -> RenderableType:
    return Group(*_Display(spell_options).blocks(blocks))


def styled(phrase: Phrase, spell: Spell = spell_options) -> Text:
    match phrase:
        case str():
            return Text(phrase)
        case Span():
            return Text.assemble(styled(phrase.content, spell), style=_STYLES.get(phrase.style, ""))
        case Few():
            return styled(phrase.written(), spell)
        case Bar():
            return ui.bar(phrase.share)
        case Setting():
            return Text(spell(phrase))
        case Question():
            return Text(spell(phrase), ui.COMMAND)
    return Text.assemble(*(p if isinstance(p, str) else styled(p, spell) for p in phrase))


def heading(section: Section, spell: Spell = spell_options) -> Text:
    if isinstance(section.title, Row):
        return styled(section.heading(_GAP), spell)
    note = styled(faint(_GAP, section.note), spell) if section.note else ""
    return Text.assemble((section.title, ui.HEADING), note)


def row_lines(table: Table, spell: Spell = spell_options) -> Iterator[tuple[Row, Text]]:
    """Each row on one line, without its place, in aligned columns. Those below it follow it."""
    cells = [[styled(cell, spell) for cell in row.cells] for row in table.rows]
    widths = [table.column(at).width for at in range(max(map(len, cells), default=0))]
    if table.layout not in (Layout.TREE, Layout.CALLS):
        for own in cells:
            widths[: len(own)] = map(max, widths, (cell.cell_len for cell in own))
    for row, own in zip(table.rows, cells, strict=True):
        for at, cell in enumerate(own[:-1]):
            width = max(widths[at], cell.cell_len)
            cell.align("right" if table.column(at).right else "left", width)
        sign = Text(f"{row.sign} ", _SIGN_STYLES[row.sign]) if row.sign else ""
        yield row, Text.assemble(sign, Text(_GAP).join(own))
        for below, line in row_lines(Table(row.rows, table.layout, table.columns), spell):
            yield below, Text.assemble(" " * (_INDENT + len(sign)), line)


class _Display:
    """Lays out the blocks of one document, from the top down."""

    def __init__(self, spell: Spell) -> None:
        self._spell = spell
        self._files: set[str] = set()
        """Those whose folder the steps have named."""

    def document(self, document: Document) -> RenderableType:
        head = self.blocks(present(document.warning, document.title, *document.lead))
        parts = [list(head)]
        for block in document.blocks:
            parts += (list(self._block(each, 0)) for each in _with_remainder(block))
        parts.append(list(self._steps(document.steps)))
        gap = [Text()] if document.spaced else []
        lines = [line for part in parts if part for line in (*gap, *part)]
        return Group(*lines[len(gap) :])

    def blocks(self, blocks: Sequence[Block], indent: int = 0) -> Iterator[RenderableType]:
        for at, block in enumerate(blocks):
            if at and _is_evidence(blocks[at - 1]) and _is_evidence(block):
                yield Text()
            for each in _with_remainder(block):
                yield from self._block(each, indent)

    def _block(self, block: Block, indent: int) -> Iterator[RenderableType]:
        match block:
            case Section():
                if isinstance(block.title, Row):
                    yield _indented(_Flow([self._cells(block.title)]), indent)
                elif block.title:
                    yield _indented(heading(block, self._spell), indent)
                yield from self.blocks(block.blocks, indent + (_INDENT if block.indented else 0))
            case Line(wraps=False):
                yield _unwrapped(indent, self._styled(block.phrase))
            case Line():
                yield _indented(self._styled(block.phrase), indent)
            case Table(rows=[_, *_]):
                yield from self._table(block, indent)
            case Diagram():
                yield _indented(render.diagram.Boxes(block), indent)
            case Branches():
                tips = {node: self._styled(name) for node, name in block.tips.items()}
                yield _indented(render.dendrogram.Tree(block.dendrogram, tips, block.cut), indent)
            case LineDiagram():
                yield from self._table(render.lattice.with_lines(block), indent)

    def _table(self, table: Table, indent: int) -> Iterator[RenderableType]:
        match table.layout:
            case Layout.GRID | Layout.FIELDS:
                yield _indented(self._grid(table), indent)
            case Layout.INSTANCES:
                yield _indented(_Flow([self._cells(row) for row in table.rows]), indent)
            case Layout.SUMMARY:
                lines = (_clipped(line) for _, line in row_lines(table, self._spell))
                yield _indented(Group(*lines), indent)
            case Layout.STEPS:
                for row, line in row_lines(table, self._spell):
                    yield _unwrapped(indent, self._step(row, line))
            case Layout.CALLS:
                yield _Placed(list(row_lines(table, self._spell)), indent)
            case Layout.TREE | Layout.EVIDENCE:
                if table.layout is Layout.EVIDENCE:  # it stands alike wherever it is
                    indent = 2 * _INDENT
                for row, line in row_lines(table, self._spell):
                    yield _unwrapped(indent, _with_place(line, row.place))

    def _grid(self, table: Table) -> Grid:
        rows = list(self._grid_rows(table, table.rows, ""))
        return _grid([table.column(at) for at in range(max(map(len, rows)))], rows)

    def _grid_rows(self, table: Table, rows: Sequence[Row], rail: str) -> Iterator[list[Text]]:
        for row in rows:
            cells = self._cells(row)
            if table.layout is Layout.FIELDS:
                cells[0].stylize(ui.FAINT)
            if rail:
                cells[0] = Text.assemble((rail, ui.FAINT), cells[0])
            if row.place is not None:
                cells.append(Text(str(row.place), ui.FAINT))
            yield [_clipped(c) if table.column(at).clipped else c for at, c in enumerate(cells)]
            yield from self._grid_rows(table, row.rows, rail + "│ ")

    def _step(self, row: Row, line: Text) -> Text:
        """If the step only names a file, its place says all."""
        place, said = row.place or Place(), plain(row.cells[-1])
        brief, is_known = place.without_folder(), place.file in self._files
        self._files.add(place.file)
        if said in (brief.file, brief.file.removesuffix(".java")):
            folder = place.file.removesuffix(brief.file)
            return Text.assemble(line[: len(line) - len(said)], (folder, ui.FAINT), str(brief))
        return _with_place(line, brief if is_known else place)

    def _steps(self, steps: Sequence[NextStep]) -> Iterator[Text]:
        if steps:
            yield Text("Next", ui.HEADING)
        for step in steps:
            yield _unwrapped(_INDENT, self._styled([step.question, faint(f"  # {step.why}")]))

    def _cells(self, row: Row) -> list[Text]:
        return [self._styled(cell) for cell in row.cells]

    def _styled(self, phrase: Phrase) -> Text:
        return styled(phrase, self._spell)


class _Placed:
    """Lines with their places in one column, as far as there is room."""

    def __init__(self, lines: Sequence[tuple[Row, Text]], indent: int) -> None:
        self._lines = [line for _, line in lines]
        self._places = [row.place or Place() for row, _ in lines]
        self._indent = indent

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room, places = options.max_width - self._indent - len(_GAP), self._places
        rows = zip(self._lines, places, strict=True)
        if any(line.cell_len + cell_len(str(place)) > room for line, place in rows):
            places = [place.without_folder() for place in places]
        widths = [cell_len(str(place)) for place in places]
        column = min(max(line.cell_len for line in self._lines), room - max(widths))
        for line, place in zip(self._lines, places, strict=True):
            padded = Text.assemble(line, " " * (column - line.cell_len))
            yield _unwrapped(self._indent, _with_place(padded, place) if place.file else line)


class _Flow:
    """Rows in columns or, where columns would break a name, each wrapped between its cells."""

    def __init__(self, rows: Sequence[Sequence[Text]]) -> None:
        self._rows = rows

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = [max(cell.cell_len for cell in column) for column in zip(*self._rows, strict=True)]
        if len(self._rows) > 1 and sum(widths) + len(_GAP) * (len(widths) - 1) <= options.max_width:
            yield _grid([Column()] * len(widths), self._rows)
            return
        for line, *others in self._rows:
            for cell in others:
                if line.cell_len + len(_GAP) + cell.cell_len > options.max_width:
                    yield line
                    line = Text()
                line = Text.assemble(line, _GAP, cell)
            yield line


def _grid(columns: Sequence[Column], rows: Iterable[Sequence[Text]]) -> Grid:
    named = any(column.title for column in columns)
    grid = Grid(box=None, pad_edge=False, show_header=named, header_style=ui.FAINT)
    for column in columns:
        if column.right:
            grid.add_column(Text(column.title), justify="right", no_wrap=True)
        else:
            grid.add_column(Text(column.title), overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def _with_remainder(block: Block) -> list[Block]:
    """A table that is cut is followed by a line that says so."""
    return present(
        block, left_out(len(block.rows), block.total) if isinstance(block, Table) else None
    )


def _is_evidence(block: Block) -> bool:
    return isinstance(block, Table) and block.layout is Layout.EVIDENCE


def _with_place(line: Text, place: Place | None) -> Text:
    return Text.assemble(line, (f"{_GAP}{place or ''}", ui.FAINT))


def _indented(part: RenderableType, indent: int) -> RenderableType:
    return Padding.indent(part, indent) if indent else part


def _clipped(text: Text) -> Text:
    return Text.assemble(text, no_wrap=True, overflow="ellipsis")


def _unwrapped(indent: int, text: Text) -> Text:
    """On one line, even if a name holds a line feed."""
    line = Text.assemble(" " * indent, text, no_wrap=True, overflow="ignore")
    line.plain = line.plain.replace("\n", "?")
    return line
