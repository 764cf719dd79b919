"""The words in the name of a class. There is one way to cut a name, `split_name`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from fcamine.facts.names import simple_name

Words = tuple[str, ...]

_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])\d*|[^\W_][^\WA-Z_]*|[\W_]+")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
LONGEST_SUFFIX = 3
"""In words."""


@lru_cache(maxsize=1 << 16)
def split_name(name: str) -> Words:
    """The words of a class's own name. Joined, they are that name again.

    >>> split_name("org.x.HTTP2FrameCodec"), split_name("Outer.IGröße_2")
    (('HTTP2', 'Frame', 'Codec'), ('I', 'Größe', '_', '2'))
    """
    return split_text(simple_name(name)) or ("",)


def split_text(text: str) -> Words:
    """The words of any text, and what stands between them.

    >>> split_text("use-dataX('A')")
    ('use', '-', 'data', 'X', "('", 'A', "')")
    """
    return tuple(_WORD.findall(text))


def suffixes(words: Words) -> Iterator[str]:
    """The last word, the last two, and so on.

    >>> list(suffixes(("Fetch", "Request")))
    ['Request', 'FetchRequest']
    """
    for length in range(1, min(len(words), LONGEST_SUFFIX) + 1):
        yield "".join(words[-length:])


def keywords(name: str) -> list[str]:
    """The words that say what a class is about: each once, without digits and single letters.

    >>> keywords("org.x.IHTMLTextArea2Größe"), keywords("JPanel")
    (['IHTML', 'Text', 'Area', 'Größe'], ['Panel'])
    """
    return list(dict.fromkeys(_LETTERS.findall(" ".join(split_name(name)))))


def naming_prefixes(names: Iterable[str]) -> set[str]:
    """The first words that mostly stand before another class's name. Others only name a topic.

    >>> naming_prefixes(["Cache", "DefaultCache", "CacheKey"])
    {'Default'}
    """
    known = set(map(simple_name, names))
    split = [words for words in map(split_name, known) if len(words) > 1]
    uses = Counter(words[0] for words in split)
    before_a_name = Counter(words[0] for words in split if "".join(words[1:]) in known)
    return {word for word, count in before_a_name.items() if 2 * count > uses[word]}
