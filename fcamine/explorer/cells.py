"""Fit words into one line of a list."""

from collections.abc import Iterable

from rich.text import Text

from fcamine.render import terminal as ui

_WIDEST_NAME = 32


def sides(left: Text, right: Text, width: int, fill: str = " ", style: str = "") -> Text:
    """One line with a text at each end. The left one gives way."""
    room = max(width - right.cell_len - 1, 1)
    left = left.copy()
    left.truncate(room, overflow="ellipsis")
    return Text.assemble(left, (fill * (room + 1 - left.cell_len), style), right)


def column(text: Text, width: int) -> Text:
    """The text and a gap, padded to a width. A longer text stays whole."""
    return Text.assemble(text, " " * (2 + max(width - text.cell_len, 0)))


def column_width(words: Iterable[str], most: int = _WIDEST_NAME) -> int:
    """That of the longest of the words that are no longer than `most`."""
    return max((len(word) for word in words if len(word) <= most), default=0)


def count_cell(number: int, sign: str = "") -> Text:
    """A count in four characters, its sign and a gap.

    >>> [count_cell(number).plain for number in (7, 12_345, 999_999, 1_250_000, 3 * 10**10)]
    ['   7 ', ' 12k ', '999k ', '1.2M ', ' 30G ']
    """
    brief = str(number)
    if number >= 10_000:
        power = (len(brief) - 1) // 3
        brief = f"{number / 1000**power:f}"[:3].rstrip(".") + " kMGTPE"[power]
    return Text.assemble((f"{brief:>4}{sign} ", ui.NUMBER))
