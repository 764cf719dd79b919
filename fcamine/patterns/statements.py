"""Cut the text of a catalogue into statements.

Each starts on a line that has `keyword …:` and runs up to the next such line.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from fcamine.patterns.tokens import END_OF_LINE, QueryText, Token, suggestion

_IN_PATTERN = ("about", "roles", "per", "match", "maybe", "with", "unless", "shape")
_KEYWORDS = ("format", "define", "pattern", *_IN_PATTERN)
SCALE, ROUTINE = "scale", "routine"
"""Later keywords. An older catalogue may have them as roles at the start of a line."""


class Statement(NamedTuple):
    """`keyword head: body`; the body ends with END_OF_LINE."""

    keyword: Token
    head: list[Token]
    body: list[Token]


def statements_of(source: QueryText) -> Iterator[Statement]:
    statement = None
    for number in range(1, len(source.lines) + 1):
        tokens = list(source.tokens(number))
        texts = [token.text for token in tokens]
        if ":" in texts:
            if statement:
                yield statement
            colon = texts.index(":")
            statement = _statement(tokens[0], tokens[1:colon], tokens[colon + 1 :])
        elif statement and texts[0] not in _KEYWORDS:
            statement.body.extend(tokens if len(tokens) > 1 else ())
        elif texts[0] in _KEYWORDS:
            raise tokens[0].mistake(f"a line that starts with '{texts[0]}' needs a colon")
        elif len(tokens) > 1:
            raise tokens[0].mistake("a catalogue starts with 'format: 1' or 'format: 2'")
    if statement:
        yield statement


def _statement(keyword: Token, head: list[Token], body: list[Token]) -> Statement:
    if keyword.text not in (*_KEYWORDS, ROUTINE, SCALE):
        known = (*_KEYWORDS, ROUTINE)
        hint = suggestion(keyword.text, known) or f"\nThe keywords are: {', '.join(known)}"
        raise keyword.mistake(f"unknown keyword {keyword.shown}{hint}")
    if head and keyword.text not in ("define", "match", "maybe"):
        raise head[0].mistake(f"expected a colon, found {head[0].shown}")
    return Statement(keyword, head, body)


def items(statement: Statement) -> Iterator[list[Token]]:
    """The parts of a body between commas and line ends."""
    for between, tokens in groupby(statement.body, lambda token: token.text in (",", END_OF_LINE)):
        if not between:
            yield list(tokens)


def prose(tokens: Sequence[Token]) -> str:
    """The text as it was written, on one line."""
    lines = []
    for number, line in groupby((t for t in tokens if t.text != END_OF_LINE), lambda t: t.line):
        first, *_, last = [*line] * 2
        lines.append(first.source.lines[number - 1][first.column : last.column + len(last.text)])
    return " ".join(lines)
