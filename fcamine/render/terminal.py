"""The look of all terminal output, and the one place that makes it safe to print.

Names, paths and source text only ever go into `Text`, never into markup.
"""

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from fcamine.render.escaping import CONTROLS

NAME = "bold"
HEADING = "bold underline"
FAINT = "dim"
ID = "bold cyan"
PATTERN = "bold magenta"
COMMAND = "green"
NUMBER = "cyan"
WARNING = "yellow"

_LOOKALIKES = {
    "-": "─·", "|": "│▏▎▍", ":": "┊", "+": "┌┐└┘╭╮╰╯├┤┬┴┼", ">": "▷▶→›", "<": "◀←", "*": "◆✓●",
    "#": "█▌▋▊▉", "~": "…", "x": "×",
}  # fmt: skip
_ASCII = CONTROLS | {ord(sign): plain for plain, signs in _LOOKALIKES.items() for sign in signs}


class Safe:
    """A renderable without control characters, and in ASCII art where the terminal needs it."""

    def __init__(self, renderable: RenderableType) -> None:
        self.renderable = renderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        table = _ASCII if options.ascii_only else CONTROLS
        for line in Segment.split_lines(console.render(self.renderable, options)):
            while line and not line[-1].text.strip():
                line.pop()
            if line:
                line[-1] = Segment(line[-1].text.rstrip(), line[-1].style)
            yield from (Segment(text.translate(table), style) for text, style, _ in line)
            yield Segment.line()


class Fitted:
    """The first layout or, on a terminal, the first that leaves a line for the prompt."""

    def __init__(self, layouts: Iterable[RenderableType]) -> None:
        self.layouts = list(layouts)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        def fits(layout: RenderableType) -> bool:
            return len(console.render_lines(layout, options)) < options.size.height

        yield (
            next(filter(fits, self.layouts), self.layouts[-1])
            if console.is_terminal
            else self.layouts[0]
        )


def bar(share: float, width: int = 12) -> Text:
    """A horizontal bar that is `share` of `width` long."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return Text("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), NUMBER)
