"""Which classes are named after each other."""

from collections import Counter
from collections.abc import Container, Sequence

from fcamine.model.words import LONGEST_SUFFIX, Words, split_name


def stems(words: Words, prefixes: Container[str] = ()) -> set[str]:
    """What is left of a name without its last words, or without one of `prefixes`.

    >>> sorted(stems(("Default", "Cache", "Key"), {"Default"}))
    ['CacheKey', 'Default', 'DefaultCache']
    """
    found = {"".join(words[:-cut]) for cut in range(1, min(len(words), LONGEST_SUFFIX + 1))}
    return found | {"".join(words[1:])} if words[0] in prefixes else found


class Namesakes:
    """Compares the names of a project's classes, which are given by their numbers.

    Case and a final `s` make no difference. A nested class with a name of one word, such as
    `Builder`, counts as having its outer class's name in front.

    >>> names = Namesakes(["FetchRequest", "FetchResponse", "VoteRequest"], [None] * 3)
    >>> names.are_namesakes(0, 1), names.are_namesakes(0, 2)
    (True, False)
    """

    def __init__(self, names: Sequence[str], outers: Sequence[int | None]) -> None:
        own = [[w.lower().removesuffix("s") for w in split_name(name)] for name in names]
        full = [
            own[outer] + words if outer is not None and len(words) == 1 else words
            for words, outer in zip(own, outers, strict=True)
        ]
        self._words = [frozenset(words) for words in full]
        uses = Counter(word for words in self._words for word in words)
        # The last word says what kind of class it is, and the others say which one.
        self._telling = [
            min(words[:-1] or words, key=uses.__getitem__, default="") for words in full
        ]

    def are_namesakes(self, first: int, second: int) -> bool:
        """Whether the rarest word of either name, its last one aside, is in the other."""
        words, telling = self._words, self._telling
        return telling[first] in words[second] or telling[second] in words[first]

    def shared_words(self, first: int, second: int) -> int:
        return len(self._words[first] & self._words[second])

    def closest(self, to: int, candidates: Sequence[int]) -> Sequence[int]:
        """The namesakes with the most words in common and then the fewest others; else all."""
        if len(candidates) < 2:
            return candidates
        likeness = {
            other: (self.shared_words(to, other), -len(self._words[other]))
            for other in candidates
            if self.are_namesakes(to, other)
        }
        best = max(likeness.values(), default=None)
        return [other for other in candidates if likeness.get(other) == best]
