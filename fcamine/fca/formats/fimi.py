"""FIMI's .dat: one object a line, its attribute numbers separated by spaces.

Objects are named by their place, and attributes by the numbers that occur.

>>> context = parse("7 20\\n\\n20\\n")
>>> context.attributes, list(context.incidence)
(('7', '20'), [[0, 1], [], [1]])
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from fcamine.fca.context import Context, Sets
from fcamine.fca.formats.rows import Row, numbered, problem, quoted

_COMMENT = re.compile(r"^[#%@].*\n?", re.MULTILINE)  # as SPMF has them
_END = -1


def parse(text: str) -> Context:
    numbers = _numbers(text)
    ends = numbers == _END
    rows, items, objects = np.cumsum(ends)[~ends], numbers[~ends], int(ends.sum())
    attributes = _distinct(items)
    width = max(len(attributes), 1)
    crosses = _distinct(rows * width + np.searchsorted(attributes, items))
    if attributes.max(initial=0) <= 1 and len(crosses) < len(items):
        raise problem(1, "this is a table of 0 and 1, not of attribute numbers; name it .csv")
    incidence = Sets.of_sizes(np.bincount(crosses // width, minlength=objects), crosses % width)
    return Context(numbered(objects), tuple(map(str, attributes.tolist())), incidence)


def _numbers(text: str) -> NDArray[np.int64]:
    """All numbers of the file, with _END after each object. Blank lines at the end are none."""
    body = _COMMENT.sub("", text) if any(mark in text for mark in "#%@") else text
    data = body.rstrip().encode()
    if not data:
        raise problem(1, "there are only comments")
    if not data.translate(None, b"0123456789 \t\n"):
        numbers = np.fromstring((data + b"\n").replace(b"\n", b" %d " % _END), np.int64, sep=" ")
        if numbers.max() < 10**18:
            return numbers
    line, word = next(
        (line, word)
        for line, content in enumerate(text.split("\n"), 1)
        if not _COMMENT.match(content)
        for word in re.findall(r"[^ \t]+", content)
        if not re.fullmatch(r"[0-9]{1,18}", word)
    )
    raise problem(line, f"expected attribute numbers with spaces between them, not {quoted(word)}")


def _distinct(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    """As `np.unique`, which is many times slower."""
    numbers = np.sort(numbers)
    return numbers.compress(np.diff(numbers, prepend=-1) != 0)


def write(file: BinaryIO, attributes: Sequence[str], rows: Iterable[Row]) -> None:
    """Names are lost, and attributes count from 1."""
    file.writelines(_line(tuple(members)) for _, members in rows)


@lru_cache(1 << 14)
def _line(members: tuple[int, ...]) -> bytes:
    return b" ".join(b"%d" % (member + 1) for member in sorted(members)) + b"\n"
