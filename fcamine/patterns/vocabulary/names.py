"""Phrases about identity and names."""

import re
from collections.abc import Callable, Iterable, Mapping
from fnmatch import translate
from functools import lru_cache, partial
from itertools import combinations, compress
from operator import methodcaller
from typing import Any

from msgspec.structs import replace

from fcamine.facts.detail import Detail
from fcamine.model.things import Member, Thing, written
from fcamine.model.words import split_name
from fcamine.patterns.clauses import Lines, Phrase
from fcamine.patterns.index import Among, FactIndex
from fcamine.patterns.vocabulary.building import Phrases, each, rows

GLOB = '"…"'
_CAPITAL = re.compile("(?=[A-Z])")
_ENDING = re.compile(r"\*\w+")

phrases = Phrases()


def _names(sort: str, index: FactIndex, among: Among) -> Mapping[Any, str]:
    """The own names of types, packages, fields or methods, the libraries' included."""
    if sort == "type":
        names = index.simple_names
        return names if among is None else {t: names[t] for t in among if t in names}
    if sort == "package":
        return {f"{type_.package}.*": type_.package for type_ in index.facts.types.values()}
    members: Iterable[Thing] = index.fields(among) if sort == "field" else _methods(index, among)
    return {member: member.name for member in members if isinstance(member, Member)}


def _methods(index: FactIndex, among: Among) -> Iterable[Thing]:
    if among is not None:
        return among
    own = index.methods(None)
    return [*own, *(n for m in own for call in m.facts.calls for n in index.lookup.callees(call))]


def _same(sort: str, index: FactIndex, among: Among) -> Lines:
    return rows((thing, thing) for thing in _names(sort, index, among))


def _named(sort: str, glob: str, index: FactIndex, among: Among) -> Lines:
    """A glob with a dot is for qualified names."""
    names = _names(sort, index, among)
    if "." in glob and sort != "package":
        names = {thing: written(thing) for thing in names}
    return each(compress(names, map(_matcher(glob), names.values())))


@lru_cache(maxsize=512)
def _matcher(glob: str) -> Callable[[str], object]:
    parts = [part.strip() for part in glob.split("|")]
    if all(_ENDING.fullmatch(part) for part in parts):  # the usual case, and far quicker so
        return methodcaller("endswith", tuple(part[1:] for part in parts))
    return re.compile("|".join(map(translate, parts))).match


def _needs(is_about_types: bool) -> Detail:
    return Detail.RELATIONS if is_about_types else Detail.MEMBERS


for _text, _sort in (("T = U", "type"), ("M = N", "method"), ("F = G", "field")):
    phrases.add(_text, partial(_same, _sort), needs=_needs(_sort == "type"), quiet=True)
for _slot in "TMFP":
    phrases.add(f"{_slot} is named {GLOB}", lambda index, among: {}, needs=_needs(_slot in "TP"))


@lru_cache(maxsize=512)
def with_glob(phrase: Phrase, quoted: str) -> Phrase:
    """The phrase `… is named "…"` for one name, which may have `*`, `?` and `|` in it."""
    meaning = partial(_named, phrase.sorts[0], quoted.strip('"'))
    return replace(phrase, words=(*phrase.words[:-1], quoted), meaning=meaning, quiet=False)


@phrases.define("T is named after U", needs=Detail.RELATIONS)
def _named_after(index: FactIndex, among: Among) -> Lines:
    return rows(
        (type_, other)
        for type_ in index.types(among)
        for part in _parts(index.simple_names[type_])
        for other in index.namesakes.get(part, ())
    )


def _parts(name: str) -> list[str]:
    """The runs of whole words in a name, other than all of it.

    >>> _parts("RowMapperTest")
    ['Row', 'RowMapper', 'Mapper', 'MapperTest', 'Test']
    """
    # Acronyms may stand side by side, as in `IXMLElement`, so they can be cut at any letter.
    words = [part for word in split_name(name) for part in _CAPITAL.split(word) if part]
    runs = ("".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    return [run for run in runs if run != name]
