"""Which classes are named after each other."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping

from fcamine.facts.names import simple_name
from fcamine.model.index import Model
from fcamine.model.words import LONGEST_SUFFIX, split_name


class Namesakes:
    """Compares the names of a project's classes.

    Case and a final `s` make no difference. A nested class with a name of one word, such as
    `Builder`, counts as having its outer class's name in front.

    >>> import fcamine
    >>> names = Namesakes(fcamine.load("docs/shop").model, ())
    >>> names.among("shop.payments.PayHandler", ["shop.payments.PayReceipt", "shop.core.Store"])
    ['shop.payments.PayReceipt']
    """

    def __init__(self, model: Model, prefixes: Container[str]) -> None:
        """`prefixes` are the words such as `Default`, which stand before another class's name."""
        self._outers, self._prefixes = model.outers, prefixes
        own = {n: [word.lower().removesuffix("s") for word in split_name(n)] for n in model.types}
        full = {
            name: own[self._outers[name]] + words if self._goes_by_outer(name) else words
            for name, words in own.items()
        }
        self._words = {name: frozenset(words) for name, words in full.items()}
        uses = Counter([word for words in self._words.values() for word in words])
        # The last word says what kind of class it is, and the others say which one.
        self._rarest = {n: min(w[:-1] or w, key=uses.__getitem__) for n, w in full.items()}

    def among(self, name: str, others: Iterable[str]) -> list[str]:
        """Those for which the rarest word of either name, its last one aside, is in the other."""
        words, rarest = self._words, self._rarest
        ours, our_rarest = words[name], rarest[name]
        return [other for other in others if our_rarest in words[other] or rarest[other] in ours]

    def stems_among(self, name: str, others: Iterable[str]) -> list[str]:
        """Those whose name is this one without its last words, or without a prefix."""
        words = split_name(name)
        stems = {"".join(words[:-cut]) for cut in range(1, LONGEST_SUFFIX + 1)}
        if words[0] in self._prefixes:
            stems.add("".join(words[1:]))
        if self._goes_by_outer(name):
            stems = {simple_name(self._outers[name])}
        return [other for other in others if simple_name(other) in stems]

    def specific(self, partners: Mapping[str, str]) -> list[str]:
        """The partners that are nested, or share a word with theirs that most others lack."""
        words = self._words
        uses = Counter(word for name in partners for word in words[name])
        return [
            other
            for name, other in partners.items()
            if self._outers.get(other) == name
            or any(2 * uses[word] <= len(partners) + 1 for word in words[name] & words[other])
        ]

    def closest(self, name: str, others: Iterable[str]) -> str:
        """The one with the most words in common, then the fewest others, then the first by name."""
        words, ours = self._words, self._words[name]
        return min(others, key=lambda o: (-len(ours & words[o]), len(words[o]), o))

    def _goes_by_outer(self, name: str) -> bool:
        return name in self._outers and len(split_name(name)) == 1
