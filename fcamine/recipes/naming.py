"""The rules that the names and the packages of a family's members follow."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from fnmatch import fnmatchcase

from fcamine.facts.model import Type
from fcamine.facts.names import simple_name
from fcamine.model.words import Words, split_name
from fcamine.recipes.model import is_most, is_usual

_NEARLY = 0.9
"""A longer rule is taken if it covers this share of what the shortest one covers."""


class NameRule:
    """The words that most of some classes' names start and end with.

    A longer ending is also taken if it is that of the `family`'s own name.

    >>> rule = NameRule(["a.SqlSumFunction", "a.SqlRowNumberFunction", "b.Cast"])
    >>> rule.pattern, rule.stem("a.SqlRowNumberFunction"), rule.fits("b.Cast")
    ('Sql*Function', 'RowNumber', False)
    """

    def __init__(self, names: Sequence[str], family: str = "") -> None:
        split = [split_name(name) for name in names]
        backwards = [words[::-1] for words in split]
        end = tuple(reversed(_usual_start(backwards, len(names), split_name(family)[::-1])))
        # At least one word must be left to tell the members apart.
        starts = [w[: -len(end) - 1] for w in split if w[len(w) - len(end) :] == end]
        self.prefix, self.suffix = "".join(_usual_start(starts, len(names))), "".join(end)
        self.pattern = f"{self.prefix}*{self.suffix}" if self.prefix or self.suffix else None

    def fits(self, name: str) -> bool:
        simple = simple_name(name)
        return simple.startswith(self.prefix) and simple.endswith(self.suffix)

    def stem(self, name: str) -> str:
        """A short name: what the rule leaves open. A name may have only the end of the suffix."""
        words = split_name(self.suffix)
        endings = ("".join(words[start:]) for start in range(len(words)))
        ending = next(filter(simple_name(name).endswith, endings), "")
        return simple_name(name).removesuffix(ending).removeprefix(self.prefix)


def package_rule(types: Sequence[Type]) -> tuple[str, list[Type]] | None:
    """The package of most of the types, its last part, or a package above it; and all that fit."""
    for rule_of in (_same_package, _same_last_part, _same_parent):
        rules = Counter(filter(None, map(rule_of, types)))
        for rule, count in sorted(rules.items(), key=lambda item: (-item[1], item[0]))[:1]:
            if is_usual(count, len(types)):
                return rule, [type_ for type_ in types if fnmatchcase(type_.package, rule)]
    return None


def is_telling(rule: str, members: Container[str], types: Iterable[Type]) -> bool:
    """To be somewhere below a package says nothing if most other classes are there too."""
    others = [type_.package for type_ in types if type_.name not in members]
    below = sum(fnmatchcase(f"{package}.", rule) for package in others)
    return not is_most(below, len(others))


def _same_package(type_: Type) -> str:
    return type_.package


def _same_last_part(type_: Type) -> str:
    return type_.package and f"*.{type_.package.rpartition('.')[2]}"


def _same_parent(type_: Type) -> str:
    parent = type_.package.rpartition(".")[0]
    return parent and f"{parent}.*"


def _usual_start(names: Iterable[Words], size: int, expected: Words = ()) -> list[str]:
    """The words that most of the names start with."""
    start: list[str] = []
    remaining, least = list(names), 0.0
    while counts := Counter(words[len(start)] for words in remaining if len(words) > len(start)):
        word, count = min(counts.items(), key=lambda item: (-item[1], item[0]))
        is_expected = (*start, word) == expected[: len(start) + 1]
        if not is_usual(count, size) or (count < least and not is_expected):
            break
        remaining = [words for words in remaining if words[len(start) : len(start) + 1] == (word,)]
        start.append(word)
        least = least or _NEARLY * count
    return start
