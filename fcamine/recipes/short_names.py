"""Find the members of a family by their short names, in any letter case and with any separators.

A short name is a name without its family's words: `DataQuality` for a `DataQualityTask`, which
other files write as `DATA_QUALITY` or `task-dataquality`.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count, groupby
from typing import NamedTuple

from fcamine.facts.names import simple_name
from fcamine.model.words import Words, split_text
from fcamine.recipes.model import is_usual
from fcamine.recipes.naming import NameRule
from fcamine.runtime.memo import Memo

_SEPARATORS = "-_. "
_LONGEST_LINE = 1000
"""A longer line is minified code or data, which nobody edits."""
_TOKEN_PART = re.compile(r"[\w.-]*")
_IDENTIFIER_PART = re.compile(r"\w*")
_PROSE_BEFORE, _PROSE_AFTER = re.compile(r"[a-z],? \Z"), re.compile(r"[,.]? [a-z]")


class Occurrence(NamedTuple):
    """One place where a text holds a member's short name."""

    member: str
    line: int
    spelling: str
    """The name around it, with a `*` for the short name, as in `task-*`."""
    written: str
    """That name as it stands, as in `task-dataquality`."""
    is_class: bool
    """Whether it is a part of the member's own name."""


class ShortNames:
    """Those of some classes. `classes` holds the own names of all classes of the project.

    >>> names = ShortNames(["p.DataQualityTask", "p.SqlTask"], ())
    >>> [found[:3] for found in names.occurrences("mysql\\nicon-data_quality: 1")]
    [('p.DataQualityTask', 2, 'icon-*')]
    """

    def __init__(self, members: Sequence[str], classes: Container[str], family: str = "") -> None:
        self.rule, self._classes = NameRule(members, family), classes
        self._members: dict[str, list[str]] = defaultdict(list)
        for member in members:
            if len(key := _folded(self.rule.stem(member))) > 1:
                self._members[key].append(member)
        namesakes = (m for m in members if self.rule.stem(m) in classes and self.rule.pattern)
        self._are_classes = is_usual(sum(1 for _ in namesakes), len(members))
        self._starts = {key[:end] for key in self._members for end in range(1, len(key) + 1)}
        # Markup and scripts repeat most of their lines.
        self._in_line = Memo[str, tuple[tuple[str, str, str, bool], ...]](
            lambda line: tuple(self._find_in_line(line))
        )

    def are_meant(self, spelling: str) -> bool:
        """Where each `OrderValidator` has an `Order`, a plain `order` means the latter."""
        own = split_text(self.rule.suffix or self.rule.prefix)
        return not self._are_classes or any(word.lower() in spelling.lower() for word in own)

    def called(self, name: str) -> Sequence[str]:
        """The members whose short name this is."""
        return self._members.get(_folded(name), ())

    def spelled(self, name: str) -> Iterator[tuple[str, str]]:
        """Each member whose short name is in the name of a file or a folder, and the spelling."""
        for key, before, after in self._split(split_text(name)):
            for member in self._members[key]:
                yield member, f"{before}*{after}"

    def occurrences(self, text: str) -> Iterator[Occurrence]:
        """Those in a text, but for words in a sentence and for parts of other classes' names."""
        for number, line in self._candidates(text):
            for member, spelling, written, is_class in self._in_line[line]:
                yield Occurrence(member, number, spelling, written, is_class)

    def _find_in_line(self, line: str) -> Iterator[tuple[str, str, str, bool]]:
        for key, before, after in self._split(split_text(line)):
            if _PROSE_AFTER.match(after) and _PROSE_BEFORE.search(before[-3:]):
                continue
            middle = line[len(before) : len(line) - len(after)]
            identifier = middle.join(_around(_IDENTIFIER_PART, before, after))
            start, end = _around(_TOKEN_PART, before, after)
            for member in self._members[key]:
                if identifier == simple_name(member):
                    yield member, "", identifier, True
                elif identifier == middle or identifier not in self._classes:
                    yield member, f"{start}*{end}", start + middle + end, False

    def _candidates(self, text: str) -> Iterator[tuple[int, str]]:
        """The lines that hold the letters of a short name, since splitting all would be slow."""
        folded, lines = text.lower().encode().translate(None, _SEPARATORS.encode()), None
        number, counted = 0, 0
        for match in self._rest_of_line.finditer(folded) if self._members else ():
            number += folded.count(b"\n", counted, match.start())
            counted, lines = match.start(), lines or text.split("\n")
            if len(lines[number]) <= _LONGEST_LINE:
                yield number + 1, lines[number]

    @cached_property
    def _rest_of_line(self) -> re.Pattern[bytes]:
        return re.compile(f"{_any_of(sorted(self._members))}.*".encode())

    def _split(self, words: Words) -> Iterator[tuple[str, str, str]]:
        """The longest short names that are whole words, each with what is before and after it."""
        free, may_start = 0, map(self._starts.__contains__, map(str.lower, words))
        for start in compress(count(), may_start):
            if start < free:
                continue
            key, longest = "", ""
            for end in range(start, len(words)):
                if words[end] in _SEPARATORS and len(words[end]) == 1:
                    continue
                key += words[end].lower()
                if key not in self._starts:
                    break
                if key in self._members:
                    longest, free = key, end + 1
            if longest:
                yield longest, "".join(words[:start]), "".join(words[free:])


def _folded(name: str) -> str:
    return name.replace("_", "").lower()


def _around(part: re.Pattern[str], before: str, after: str) -> tuple[str, str]:
    """As much of the end of `before` and of the start of `after` as matches."""
    start, end = part.match(before[::-1]), part.match(after)
    assert start and end
    return start[0][::-1].lstrip(".-"), end[0].rstrip(".")


def _any_of(keys: Iterable[str], depth: int = 3) -> str:
    """A pattern for sorted keys, nested by their first letters so that few must be tried.

    >>> _any_of(["ab", "ac", "b"], 1)
    '(?:a(?:b|c)|b(?:))'
    """
    if not depth:
        return f"(?:{'|'.join(map(re.escape, keys))})"
    groups = groupby(keys, key=lambda key: key[:1])
    nested = (
        re.escape(first) + _any_of((k[1:] for k in same), depth - 1) for first, same in groups
    )
    return f"(?:{'|'.join(nested)})"
