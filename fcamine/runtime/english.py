"""Counts and lists as a sentence has them."""

import re
from collections.abc import Iterable, Mapping

_VOWEL_SOUND = re.compile(r"[@*]?([AEIOaeio]|U[mnp](?!i)|X(?![a-z]))")


def count(number: int, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "class", "classes"), count(1200, "tuple")
    ('1 class', '1,200 tuples')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(parts: Iterable[str]) -> str:
    """A comma sets the last part off if the parts have an `and` of their own.

    >>> listed(["A", "B", "C"]), listed(["has A and B", "calls C"]), listed([])
    ('A, B and C', 'has A and B, and calls C', '')
    """
    parts = list(parts)
    last = ", and " if any(" and " in part for part in parts) else " and "
    return last.join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in it as they are."""
    return text[:1].upper() + text[1:]


def article(noun: str) -> str:
    """
    >>> article("*Image"), article("UserDao"), article("Unsafe"), article("XMLNode")
    ('an *Image', 'a UserDao', 'an Unsafe', 'an XMLNode')
    """
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def predicates(objects: Mapping[str, Iterable[str]]) -> str:
    """
    >>> predicates({"has": ["A", "B"], "calls": ["C"]})
    'has A and B, and calls C'
    """
    return listed(f"{verb} {listed(nouns)}" for verb, nouns in objects.items())
