"""Refuse clauses that the facts at hand cannot answer."""

from collections.abc import Iterable

from fcamine.errors import InputError
from fcamine.facts.detail import require
from fcamine.facts.model import Facts
from fcamine.patterns.clauses import Conjunction, Sentence, leaves


def require_facts(facts: Facts, groups: Iterable[Conjunction]) -> None:
    """Raise InputError, showing the first such clause, also if it is inside a definition."""
    waiting = list(dict.fromkeys(groups))
    for group in waiting:
        for sentence in (leaf for leaf in leaves(group) if isinstance(leaf, Sentence)):
            phrase = sentence.phrase
            if not isinstance(phrase.meaning, Conjunction):
                try:
                    require(facts, phrase.needs, "this clause")
                except InputError as error:
                    raise InputError(str(sentence.start.mistake(str(error)))) from None
            elif phrase.meaning not in waiting:
                waiting.append(phrase.meaning)
