"""A grid of characters on which lines join by themselves."""

from itertools import pairwise

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"  # by the sum of the directions


class Canvas:
    def __init__(self) -> None:
        self._lines: dict[tuple[int, int], int] = {}
        self._signs: dict[tuple[int, int], str] = {}

    def across(self, row: int, start: int, end: int) -> None:
        for left, right in pairwise(range(start, end + 1)):
            self._join(row, left, _RIGHT)
            self._join(row, right, _LEFT)

    def down(self, column: int, start: int, end: int) -> None:
        for upper, lower in pairwise(range(start, end + 1)):
            self._join(upper, column, _DOWN)
            self._join(lower, column, _UP)

    def put(self, row: int, column: int, sign: str) -> None:
        """A sign on top of whatever lines meet there."""
        self._signs[row, column] = sign

    def row(self, row: int, width: int) -> str:
        cells = ((row, column) for column in range(width))
        return "".join(self._signs.get(at) or _JOINTS[self._lines.get(at, 0)] for at in cells)

    def _join(self, row: int, column: int, direction: int) -> None:
        self._lines[row, column] = self._lines.get((row, column), 0) | direction
