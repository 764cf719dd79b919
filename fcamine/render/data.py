"""Results as JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

_ITEMS_AT_ONCE = 1 << 10


def json_line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0) + b"\n"


def json_line_in_parts(record: Mapping[str, Any], long: str) -> Iterator[bytes]:
    """The same line, without ever holding all the text of the list in the field `long`.

    >>> b"".join(json_line_in_parts({"a": 1, "b": [2, 3], "c": 4}, "b"))
    b'{"a": 1, "b": [2, 3], "c": 4}\\n'
    """
    for place, (name, value) in enumerate(record.items()):
        yield (b", " if place else b"{") + json_line(name)[:-1] + b": "
        if name != long:
            yield json_line(value)[:-1]
            continue
        yield b"["
        for at in range(0, len(value), _ITEMS_AT_ONCE):
            yield (b", " if at else b"") + json_line(value[at : at + _ITEMS_AT_ONCE])[1:-2]
        yield b"]"
    yield b"}\n"


def concept_lines(concepts: Iterator[object], edges: object) -> Iterator[str]:
    """One JSON document, a concept to a line, so that it never has to be held whole."""
    encode = msgspec.json.encode
    yield '{"concepts": ['
    for index, found in enumerate(concepts):
        yield ("," if index else " ") + encode(found).decode()
    yield "]}" if edges is None else f'], "covers": {encode(edges).decode()}}}'
