"""Draw a dendrogram in the terminal: names on the left, height growing to the right."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from fcamine.clusters.model import MAX_DISTANCE, Dendrogram
from fcamine.render import terminal as ui
from fcamine.render.canvas import Canvas

_WIDEST_NAME = 40
_COLUMNS_PER_UNIT = range(2, 6)


class Tree(Struct, frozen=True):
    """A rich renderable of the part of a dendrogram that joins `tips`, which are any nodes."""

    dendrogram: Dendrogram
    tips: Mapping[int, Text]
    cut: float

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        margin = min(max(name.cell_len for name in self.tips.values()), _WIDEST_NAME)
        fitting = (options.max_width - margin - 3) // MAX_DISTANCE
        scale = min(max(fitting, _COLUMNS_PER_UNIT[0]), _COLUMNS_PER_UNIT[-1])
        width, cut = MAX_DISTANCE * scale + 1, round(self.cut * scale)
        tips = list(self._in_drawing_order())
        canvas = self._drawn(tips, scale)
        for row, tip in enumerate(tips):
            name, line = self.tips[tip].copy(), canvas.row(row, width)
            name.truncate(margin, overflow="ellipsis")
            name.align("right", margin)
            at_cut = ("┊", ui.WARNING) if line[cut] == " " else line[cut]
            yield Text.assemble(name, " ", line[:cut], at_cut, (line[cut + 1 :], ui.FAINT))
        axis = "".join(f"{height:<{2 * scale}}" for height in range(0, MAX_DISTANCE + 1, 2))
        yield Text(f"{'distance':>{margin}.{margin}} {axis.rstrip()}", ui.FAINT)

    def _in_drawing_order(self) -> Iterator[int]:
        leaves, merges = len(self.dendrogram.leaves), self.dendrogram.merges
        stack = [leaves + len(merges) - 1]
        while stack:
            node = stack.pop()
            if node in self.tips:
                yield node
            elif node >= leaves:
                stack += [merges[node - leaves].right, merges[node - leaves].left]

    def _drawn(self, tips: list[int], scale: int) -> Canvas:
        canvas = Canvas()
        ends = {tip: (row, 0) for row, tip in enumerate(tips)}  # where each branch has got to
        for node, left, right, height in self.dendrogram.joins(tips):
            column = max(round(height * scale), 1)
            for row, start in ends[left], ends[right]:
                canvas.across(row, start, column)
            canvas.down(column, ends[left][0], ends[right][0])
            ends[node] = (ends[left][0] + ends[right][0]) // 2, column
        return canvas
