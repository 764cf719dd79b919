"""Find the folders whose names differ only by a version, and put them in order."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import inf

from fcamine.sources.hints import words

_VERSION = re.compile(r"([0-9]{1,9}(?:[-._](?:[0-9]{1,9}|x\b))*)")
_COUNTED = {
    *("day", "week", "year", "chapter", "chap", "ch", "section", "part", "unit", "lesson"),
    *("lecture", "lab", "exercise", "ex", "assignment", "homework", "hw", "task", "problem"),
    *("step", "stage", "level", "example", "sample", "demo"),
}
"""A number after one of these counts them, and is no version."""

_Version = tuple[float, ...]


def version_series(folders: Iterable[str]) -> list[list[str]]:
    """Each series of sibling folders that differ only by a version, the oldest first.

    >>> version_series(["a/v1.10", "a/v2.0", "a/v1.9", "b/v3.0", "day1", "day2"])
    [['a/v1.9', 'a/v1.10', 'a/v2.0']]
    """
    siblings: dict[tuple[str, ...], dict[str, list[str]]] = defaultdict(dict)
    for folder in sorted(folders):
        parent, _, name = folder.rpartition("/")
        parts = _VERSION.split(name)
        texts, numbers = parts[::2], parts[1::2]
        if numbers and not any(_COUNTED.intersection(words(text)[-1:]) for text in texts[:-1]):
            siblings[parent, *texts][folder] = numbers
    return [_in_order(series) for series in siblings.values() if len(series) > 1]


def _in_order(series: dict[str, list[str]]) -> list[str]:
    readings = [_read(column) for column in zip(*series.values(), strict=True)]
    return sorted(series, key=lambda folder: [*map(dict.get, readings, series[folder])])


def _read(numbers: Sequence[str]) -> dict[str, _Version]:
    """What each number means among the others."""
    shortened = _without_their_dot({int(number) for number in numbers if number.isdigit()})
    return {
        number: divmod(int(number), 10)
        if number.isdigit() and int(number) in shortened
        else tuple(inf if part == "x" else int(part) for part in re.split("[-._]", number))
        for number in numbers
    }


def _without_their_dot(numbers: Collection[int]) -> set[int]:
    """Those that stand for a major and a minor version, as 53 does beside 5 and 6.

    The major version is none that is older than all the others, and a count goes on past 9.

    >>> _without_their_dot([8, 85, 9, 10, 11]), _without_their_dot([1, 2, 10, 11])
    ({85}, set())
    """
    whole: set[int] = set()
    for number in sorted(numbers):
        major, minor = divmod(number, 10)
        if major < min(numbers) or number - 1 in whole or (major in whole and not minor):
            whole.add(number)
    return set(numbers) - whole
