"""The well-known library types that hold other objects, which `holders.txt` lists.

Their declarations, and those of the types that they need, are in `holders.table`, which
`tools/holder_table.py` writes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec

from fcamine.java.symbols.table import SignatureTable

TABLE = Path(__file__).with_name("holders.table")

_CHOICE = re.compile(r"\{([^{}]*)\}")


def _names_by_role(text: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for line in text.splitlines():
        if line.isalpha():
            names = found[line]
        elif line.startswith(" "):
            names.update(_expanded(line.strip()))
    return found


def _expanded(names: str) -> Iterator[str]:
    choice = _CHOICE.search(names)
    if choice is None:
        yield names
        return
    for option in choice[1].split(","):
        yield from _expanded(names[: choice.start()] + option + names[choice.end() :])


_LISTED = _names_by_role(Path(__file__).with_name("holders.txt").read_text(encoding="utf-8"))
CONTAINERS = frozenset(_LISTED["container"])
WRAPPERS = frozenset(_LISTED["wrapper"])
HELPERS = frozenset(_LISTED["helper"])


@cache
def holder_table() -> SignatureTable:
    return SignatureTable(msgspec.msgpack.decode(TABLE.read_bytes(), type=dict[str, bytes]))
