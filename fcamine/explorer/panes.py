"""The widgets. Each draws only the lines that are in sight, so a list may be of any length.

Everything reaches the screen as rich `Text` through `Lines.render_line`, never as markup.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from rich.cells import set_cell_size
from rich.console import RenderableType
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from fcamine.documents.model import Block, Diagram, Place
from fcamine.explorer.cells import sides
from fcamine.explorer.details import Card
from fcamine.explorer.source_lines import SourceLines
from fcamine.render import terminal as ui
from fcamine.render.escaping import CONTROLS
from fcamine.render.text import display_blocks, styled

_IN_ONE_LINE = CONTROLS | {ord("\n"): "?", ord("\t"): " "}
_PLAIN = Style(color="default", bgcolor="default")
_WHEEL_LINES = 3
_MOST_WRAPPED = 3
_WIDTH_FOR_LABELS = 60
_HANGING = " " * 5


class Lines(Widget):
    """A widget that is a list of lines, each cut to its width."""

    ALLOW_SELECT = False
    _drawn: Sequence[Text] = ()

    def lines(self, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        self._drawn = self.lines(*self.size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = Text.assemble(*self._drawn[y : y + 1])
        line.plain = line.plain.translate(_IN_ONE_LINE)
        line.truncate(self.size.width, overflow="ellipsis", pad=True)
        return Strip(line.render(self.app.console)).apply_style(_PLAIN)

    def wrapped(self, renderable: RenderableType, width: int) -> list[Text]:
        console = self.app.console
        options = console.options.update(width=max(width, 1), height=None)
        lines = console.render_lines(renderable, options, pad=False)
        return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]


class Bar(Lines):
    """A text that depends on the width. It wraps if its height is `auto`."""

    def __init__(self, text: Callable[[int], Text], id: str) -> None:
        super().__init__(id=id)
        self._text = text
        self._last = Text()

    def update(self) -> None:
        """Draw again if the text has changed, and lay out again only if its height has."""
        text = self._text(self.app.size.width)
        if text != self._last:
            self._last = text
            needed = self.get_content_height(self.size, self.size, self.app.size.width)
            self.refresh(layout=self.styles.is_auto_height and needed != self.size.height)

    def lines(self, width: int, height: int) -> Sequence[Text]:
        text = self._text(width)
        return [text] if height == 1 else self.wrapped(text, width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        text = self._text(width)
        return len(self.wrapped(text, width)) if text else 0


class Pane(Lines):
    """A title and a body. Keys go to the one that has the class `active`."""

    class Touched(Message):
        """The mouse chose a pane, and perhaps a row of it."""

        def __init__(self, pane: "Pane", by: int = 0) -> None:
            super().__init__()
            self.pane, self.by = pane, by

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.heading = Text()
        self.top = 0

    @property
    def rows(self) -> int:
        return max(self.size.height - 1, 1)

    def body(self, width: int, height: int) -> tuple[Sequence[Text], str]:
        """The lines in sight, and a note on the position for the title."""
        raise NotImplementedError

    def move(self, by: int) -> None:
        self.top += by
        self.refresh()

    def lines(self, width: int, height: int) -> Sequence[Text]:
        body, note = self.body(width, self.rows)
        rule, style = ("━", ui.ID) if self.has_class("active") else ("─", ui.FAINT)
        end = Text.assemble((f" {note} " if note else "", ui.FAINT), (rule, style))
        heading = _fitted(self.heading, width - end.cell_len - 4)
        title = Text.assemble((rule, style), " ", heading, " ", style="bold")
        return [sides(title, end, width, rule, style), *body]

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.post_message(self.Touched(self, _WHEEL_LINES))

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.post_message(self.Touched(self, -_WHEEL_LINES))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Touched(self, self.distance_to(event.y - 1)))

    def distance_to(self, row: int) -> int:
        """How far a click on this row moves."""
        return 0


class ListPane(Pane):
    """Rows with a cursor, which shows without colour too: by a sign, and reversed when active.

    In the active list, the row at the cursor wraps, so that all of it can be read. With the class
    `idle`, the cursor selects nothing and does not show.
    """

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.count = self.cursor = 0
        self.note = ""
        self.total: int | None = 0
        """The length of the whole list, if only its start is there; None if it is unknown."""
        self._line: Callable[[int, int], Text] = lambda index, width: Text()
        self._if_empty = ""
        self._in_sight: list[int] = []
        """The row on each line."""

    def show(
        self, count: int, line: Callable[[int, int], Text], cursor: int = 0, if_empty: str = ""
    ) -> None:
        """List `count` rows. `line(index, width)` is asked only for those in sight."""
        self.count, self._line, self.cursor, self._if_empty = count, line, cursor, if_empty
        self.top = 0
        self.refresh()

    def move(self, by: int) -> None:
        self.cursor = _within(self.cursor + by, 0, self.count - 1)
        self.refresh()

    def distance_to(self, row: int) -> int:
        return self._in_sight[row] - self.cursor if 0 <= row < len(self._in_sight) else 0

    def body(self, width: int, height: int) -> tuple[Sequence[Text], str]:
        self._in_sight = []
        if not self.count:
            return self.wrapped(Text(self._if_empty, ui.FAINT), width), ""
        selected = self._selected(width)[: min(height, _MOST_WRAPPED)]
        height -= len(selected) - 1
        ahead = min(1, (height - 1) // 2)  # keep the next row in sight
        top = _within(self.top, self.cursor + ahead - height + 1, self.cursor - ahead)
        self.top = _within(top, 0, self.count - height)
        lines = []
        for index in range(self.top, min(self.top + height, self.count)):
            own = selected if index == self.cursor else [Text(" ") + self._line(index, width - 1)]
            lines += own
            self._in_sight += [index] * len(own)
        total = f"{self.count:,}+" if self.total is None else f"{max(self.total, self.count):,}"
        note = self.note or f"{self.cursor + 1:,}/{total}"
        return lines, note

    def _selected(self, width: int) -> list[Text]:
        line = self._line(self.cursor, width - 1)
        if self.has_class("idle"):
            return [Text(" ") + line]
        if not self.has_class("active"):
            return [Text.assemble(("›", ui.ID), line, style="bold")]
        first, *rest = self.wrapped(Text(line.plain), width - 1) or [Text()]
        remainder = Text(line.plain[len(first.plain) :].strip())
        wrapped = self.wrapped(remainder, width - len(_HANGING)) if rest else []
        lines = [f"›{first.plain}", *(_HANGING + part.plain for part in wrapped)]
        return [Text(set_cell_size(text, width), "reverse bold") for text in lines]


class CardPane(Pane):
    """With the height `auto`, a card takes up to half its column, or what its main part needs."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._card = Card("")
        self._by_width: dict[int, list[list[Text]]] = {}

    def show(self, card: Card) -> None:
        before = [len(part) for part in self._parts(self.size.width)]
        self.heading, self._card, self._by_width = styled(card.title), card, {}
        self.refresh(layout=before != [len(part) for part in self._parts(self.size.width)])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        main, rest = map(len, self._parts(width))
        return 1 + _within(container.height // 2 - 1, main, main + rest)

    def body(self, width: int, height: int) -> tuple[Sequence[Text], str]:
        main, rest = self._parts(width)
        lines = main + rest
        self.top = _within(self.top, 0, len(lines) - height)
        note = "↑" if self.top else ""
        if self.top + height < len(lines):
            note = "↓ more" if self.has_class("active") else "d: more"
        return lines[self.top : self.top + height], note

    def _parts(self, width: int) -> list[list[Text]]:
        if width not in self._by_width:
            parts = self._card.main, self._card.rest
            shown = (display_blocks([_for_width(block, width) for block in part]) for part in parts)
            self._by_width[width] = [self.wrapped(part, width) for part in shown]
        return self._by_width[width]


class SourcePane(Pane):
    """A file around one marked line. `top` counts from where that line is best placed."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.file, self.line, self.left = "", 0, 0
        self._code: SourceLines | None = None
        self._if_empty = ""

    def show(self, file: str, line: int, code: SourceLines | None, if_empty: str = "") -> None:
        if (file, line) != (self.file, self.line):
            self.top = self.left = 0
        self.file, self.line, self._code, self._if_empty = file, line, code, if_empty
        self.refresh()

    def shift(self, by: int) -> None:
        self.left = max(self.left + by, 0)
        self.refresh()

    def lines(self, width: int, height: int) -> Sequence[Text]:
        where, room = str(Place(self.file, self.line)) or "Source", max(width - 7, 2)
        self.heading = Text(where if len(where) <= room else "…" + where[1 - room :])
        return super().lines(width, height)

    def body(self, width: int, height: int) -> tuple[Sequence[Text], str]:
        if self._code is None:
            return self.wrapped(Text(self._if_empty, ui.FAINT), width), ""
        last = len(self._code)
        best = _within(self.line - height // 3, 1, last - height + 1)
        first = _within(best + self.top, 1, last - height + 1)
        self.top = first - best
        shown = {n: self._code.line(n) for n in range(first, min(first + height, last + 1))}
        indents = (len(t) - len(t.plain.lstrip()) for t in shown.values() if t.plain.strip())
        left, digits = min(indents, default=0) + self.left, len(str(max(shown)))
        lines = []
        for number, text in shown.items():
            if number == self.line:
                lines += self._marked(text[left:], f"▶{number:>{digits}}", width)
            else:
                lines.append(Text.assemble((f" {number:>{digits}} ", ui.FAINT), text[left:]))
        return lines, ""

    def _marked(self, code: Text, gutter: str, width: int) -> list[Text]:
        """The one line that is wrapped, as all of it matters."""
        room = width - len(gutter) - 1
        parts = self.wrapped(code[: 3 * room], room) or [Text()]
        gutters = [gutter] + [" " * len(gutter)] * (len(parts) - 1)
        return [
            Text.assemble((sign, f"{ui.WARNING} reverse"), " ", part, style="bold")
            for sign, part in zip(gutters, parts, strict=True)
        ]


def _for_width(block: Block, width: int) -> Block:
    """In a narrow pane, the boxes do not say who may play a role. The table below them does."""
    if isinstance(block, Diagram) and width < _WIDTH_FOR_LABELS:
        return replace(block, captions=tuple(replace(each, label="") for each in block.captions))
    return block


def _fitted(heading: Text, room: int) -> Text:
    """Where room is short, a faint ending goes altogether, and then whole parts from the end."""
    if heading.cell_len > room and heading.spans and heading.spans[-1].style == ui.FAINT:
        heading = heading[: heading.spans[-1].start]
        heading.rstrip()
    while heading.cell_len > room and (gap := heading.plain.rfind("  ")) > 0:
        heading = heading[:gap]
    return heading


def _within(value: int, low: int, high: int) -> int:
    """`low` wins if the two cross."""
    return max(min(value, high), low)
