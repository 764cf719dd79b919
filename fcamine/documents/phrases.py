"""Running text: words, the names in them, and what those lead to.

Any string here may come from the user's project, so no front end reads one as markup.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Literal, TypeAlias

from msgspec import Struct

from fcamine.documents.questions import Question
from fcamine.errors import Setting
from fcamine.facts.names import simple_name

LinkKind = Literal[
    "class", "module", "entry", "idiom", "structure", "pattern", "candidate", "recipe", "subsystem",
    "cluster", "term",
]  # fmt: skip

_PARAMETERS_SHOWN = 3


class Link(Struct, frozen=True):
    """Something that a front end may have a view of. With no name, all of that kind."""

    kind: LinkKind
    name: str = ""
    """An id if it has one, and else its full name. A `term` is a word of the glossary."""
    method: str = ""
    """For a class, the one of its methods that is meant, as results write it or with no `()`."""


class Style(Enum):
    """What a part of a phrase is. Each front end chooses how that looks."""

    PLAIN = auto()
    STRONG = auto()
    FAINT = auto()
    NUMBER = auto()
    WARNING = auto()
    CODE = auto()
    """Text from the project, such as a class's name."""
    NAME = auto()
    """The same, where the line is about it."""
    ID = auto()
    PATTERN = auto()


class Span(Struct, frozen=True):
    content: "Phrase"
    style: Style = Style.PLAIN
    link: Link | None = None


class Few(Struct, frozen=True):
    """The first few of some items, and the number of the others.

    >>> plain(Few(["A", "B", "C"], 2)), plain(Few(["A"], 2, total=5))
    ('A, B +1', 'A +4')
    """

    items: Sequence["Phrase"]
    shown: int
    total: int | None = None
    """Of all items, if `items` has only the first."""
    separator: str = ", "

    @property
    def others(self) -> int:
        total = len(self.items) if self.total is None else self.total
        return total - min(self.shown, len(self.items))

    def written(self) -> "Phrase":
        more = f" +{self.others:,}" if self.others > 0 else ""
        return joined(self.items[: self.shown], self.separator), more


class Bar(Struct, frozen=True):
    """A share from 0 to 1, to be seen at a glance."""

    share: float


Phrase: TypeAlias = str | Span | Few | Bar | Setting | Question | Sequence["Phrase"]
"""A sequence reads as its parts in a row."""

Spell = Callable[[Setting | Question], str]
"""How one front end says what to ask for. The command line has options and commands."""


def plain(phrase: Phrase, spell: Spell = str) -> str:
    """
    >>> plain([strong("Too many"), "; try ", Setting("top", 3)])
    'Too many; try top=3'
    """
    match phrase:
        case str():
            return phrase
        case Span():
            return plain(phrase.content, spell)
        case Few():
            return plain(phrase.written(), spell)
        case Bar():
            return ""
        case Setting() | Question():
            return spell(phrase)
    return "".join([plain(part, spell) for part in phrase])


def links(phrase: Phrase) -> list[Link]:
    """All that it leads to, in order."""
    match phrase:
        case Span():
            return [phrase.link] if phrase.link else links(phrase.content)
        case Few():
            return links(phrase.items)
        case str() | Bar() | Setting() | Question():
            return []
    return [link for part in phrase for link in links(part)]


def joined(parts: Iterable[Phrase], separator: str = ", ") -> list[Phrase]:
    """The parts that are not empty, with the separator between them."""
    return [each for part in parts if part for each in (separator, part)][1:]


def counted(
    items: Sequence[tuple[Phrase, int]], shown: int | None = None, separator: str = ", "
) -> Phrase:
    """
    >>> plain(counted([("A", 9), ("B", 4), ("C", 1)], 2)), counted([])
    ('A (9), B (4) +1', '')
    """
    written = [(item, f" ({times:,})") for item, times in items]
    return Few(written, shown or len(items), separator=separator) if items else ""


def also_at(lines: Sequence[int]) -> str:
    """
    >>> also_at([54]), also_at([54, 60]), also_at([])
    ('also at line 54', 'also at lines 54, 60', '')
    """
    noun = "line" if len(lines) == 1 else "lines"
    return f"also at {noun} {', '.join(map(str, lines))}" if lines else ""


def strong(*parts: Phrase) -> Span:
    return Span(parts, Style.STRONG)


def faint(*parts: Phrase) -> Span:
    return Span(parts, Style.FAINT)


def warning(*parts: Phrase) -> Span:
    return Span(parts, Style.WARNING)


def number(value: int | str) -> Span:
    return Span(f"{value:,}" if isinstance(value, int) else value, Style.NUMBER)


def term(word: str, text: str = "") -> Span:
    """A word that the glossary explains, perhaps as a `text` with another ending."""
    return Span(text or word, link=Link("term", word))


def signature(name: str, parameters: Sequence[str]) -> str:
    """
    >>> signature("put", ["a.Key", "int"]), signature("put", ["a.Key", "int", "int", "int"])
    ('put(Key, int)', 'put(Key, int, …)')
    """
    shown = [simple_name(type_) for type_ in parameters]
    if len(shown) > _PARAMETERS_SHOWN:
        shown[_PARAMETERS_SHOWN - 1 :] = ["…"]
    return f"{name}({', '.join(shown)})"
