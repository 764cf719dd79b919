"""Files that differ only by version numbers are a history, of which nobody edits the older ones."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable

from fcamine.sources.layout import upward

_VERSION = re.compile(r"\d+(?:[._]\d+)+")
_NUMBER = re.compile(r"\d{1,9}")


def superseded(paths: Iterable[str], modules: Container[str]) -> set[str]:
    """All but the newest of each series. Modules for several versions of a library are all alive.

    >>> superseded(["2.9/a.sql", "2.10/a.sql", "v1.0/b.xml", "v1.1/b.xml"], {"v1.0", "v1.1"})
    {'2.9/a.sql'}
    """
    series = defaultdict(list)
    for path in filter(_VERSION.search, paths):
        module = next((folder for folder in upward(path) if folder in modules), "")
        series[module, _VERSION.sub("*", path.removeprefix(module))].append(path)
    return {path for files in series.values() for path in sorted(files, key=_numbers)[:-1]}


def _numbers(path: str) -> list[list[int]]:
    return [list(map(int, _NUMBER.findall(version))) for version in _VERSION.findall(path)]
