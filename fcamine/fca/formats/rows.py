"""What the readers and writers of contexts share."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from fcamine.errors import InputError

Row = tuple[str, Sequence[int]]
"""An object's name and its attribute numbers, which count from 0."""


def problem(line: int, message: str) -> InputError:
    return InputError(f"line {line}: {message}")


def quoted(text: str) -> str:
    """`text` as it may stand in a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def writable(name: str) -> str:
    """Refuse a name that would come back changed."""
    if not name or name != name.strip() or "\n" in name or "\r" in name:
        raise InputError(f"cannot write the name {quoted(name)}: it must be one line, unpadded")
    return name


def cross_writer(attributes: int, blank: str, separator: str) -> Callable[[tuple[int, ...]], bytes]:
    """A function that writes a row's crosses as a line. Rows repeat, so it remembers some."""

    @lru_cache((1 << 24) // (attributes + 256))
    def crosses(members: tuple[int, ...]) -> bytes:
        cells = [blank] * attributes
        for member in members:
            cells[member] = "X"
        return (separator.join(cells) + "\n").encode()

    return crosses


def numbered(count: int) -> tuple[str, ...]:
    """Names for things that have none."""
    return tuple(map(str, range(1, count + 1)))
