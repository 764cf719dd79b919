"""Find the instances of a structure that the user writes."""

import re
from collections.abc import Collection, Mapping
from itertools import chain, product

from fcamine.errors import UsageError
from fcamine.facts.model import RELATIONS
from fcamine.facts.names import resolve, simple_name
from fcamine.model.index import Model
from fcamine.model.things import PRIMITIVES, Member, Row, written
from fcamine.patterns.check import check, undecided
from fcamine.patterns.clauses import Conjunction, Sentence, leaves
from fcamine.patterns.engine import Engine
from fcamine.patterns.evidence import explain
from fcamine.patterns.index import FactIndex
from fcamine.patterns.model import Matches
from fcamine.patterns.needs import require_facts
from fcamine.patterns.parse import parse
from fcamine.patterns.tables import Trail
from fcamine.patterns.tokens import QueryText, Token, suggestion
from fcamine.runtime.garbage import gc_paused
from fcamine.runtime.work import DEFAULT_WORK, Work

_ROLE_HINT = "A role is one capital letter, such as B, or starts in lower case."
_MEMBER = re.compile(r"#([\w$]*)")
_MAX_OPEN_ROLES = 3
"""Each triples the readings of a query. Any further one is taken to be a type."""


@gc_paused()
def find(model: Model, query: str, work: Work = DEFAULT_WORK) -> Matches:
    """All ways to give different players to the roles of `query`, such as `B specializes A`.

    Raises UsageError for a mistake in the query, InputError if the facts do not hold what it asks
    about, and LimitError if it has too many matches for the limits of `work`.
    """
    groups = _readings(query)
    require_facts(model.facts, groups)
    index = FactIndex(model)
    classes = {
        term: _classes(index, term, leaf)
        for leaf in leaves(groups[0])
        for term in leaf.terms
        if isinstance(leaf, Sentence) and not term.is_role
    }
    terms = (term.text for leaf in leaves(groups[0]) for term in leaf.terms)
    roles = tuple(role for role in dict.fromkeys(terms) if role in groups[0].binds)
    if not roles:
        raise groups[0].start.mistake(f"there is no role to find players for\n{_ROLE_HINT}")
    engine = Engine(index, classes.__getitem__, work)
    found: dict[Row, Trail] = {}
    for group in groups:
        found |= engine.solve(group, group.binds).arranged(roles).rows
    return _matches(index, roles, {r: trail for r, trail in found.items() if len(set(r)) == len(r)})


def _matches(index: FactIndex, roles: tuple[str, ...], found: Mapping[Row, Trail]) -> Matches:
    names = {thing: written(thing) for thing in set(chain.from_iterable(found))}
    trails = {tuple(map(names.__getitem__, row)): trail for row, trail in found.items()}
    members = {name: (m.owner, m.signature) for m, name in names.items() if isinstance(m, Member)}
    matches = Matches(roles, tuple(sorted(trails)), dict(sorted(members.items())))
    return matches.explained_by(lambda row: tuple(explain(index, trails[row])))


def _readings(query: str) -> list[Conjunction]:
    """One for each sort that an annotated role may have, where no other clause tells which."""
    text = QueryText.of(query)
    tokens = [token for n in range(len(text.lines)) for token in text.tokens(n + 1)]
    for token in tokens:
        _refuse_member(token)
    roles = list(dict.fromkeys(s.terms[0].text for s in _open_annotations(parse(tokens))))
    groups = []
    for sorts in product(("type", "method", "field"), repeat=len(roles[:_MAX_OPEN_ROLES])):
        group = parse(tokens)
        sentences = _open_annotations(group)
        for sentence in sentences:
            sort = dict(zip(roles, sorts, strict=False)).get(sentence.terms[0].text, "type")
            sentence.readings[:] = [p for p in sentence.readings if p.sorts[0] == sort]
        try:
            if all(sentence.readings for sentence in sentences):
                check(group, {})
                groups.append(group)
        except UsageError:
            if not groups:
                raise
    return groups


def _refuse_member(token: Token) -> None:
    """`Class#method` would pass for the class and a comment. In a catalogue it always has."""
    end = token.column + len(token.text)
    if token.is_term and (member := _MEMBER.match(token.source.lines[token.line - 1], end)):
        raise Token(member[0], token.source, token.line, end).mistake(
            "a query cannot name a member with '#', and a comment needs a space before it\n"
            "To ask for the callers of a method, write: "
            f'm invokes n, {token.text} declares n, n is named "{member[1] or "name"}"'
        )


def _open_annotations(group: Conjunction) -> list[Sentence]:
    return [sentence for sentence in undecided(group) if "annotated" in sentence.phrase.words]


def _classes(index: FactIndex, term: Token, sentence: Sentence) -> Collection[str]:
    """The project type that `term` names, or else the library or primitive types."""
    name = term.text.strip('"')
    is_annotation = "annotated" in sentence.phrase.words and term is sentence.terms[1]
    if is_annotation and (annotations := index.annotations_called(name)):
        return annotations
    try:
        return [resolve(index.facts, name)]
    except UsageError as error:
        types = [name] if name.rstrip("[]") in PRIMITIVES else index.types_called(name)
        if is_annotation and not types:
            hint = suggestion(name, map(simple_name, index.annotations))
            raise term.mistake(f"nothing is annotated with {name!r}{hint}") from None
        if not types:
            raise term.mistake(f"{error}\n{_ROLE_HINT}") from None
        if any(type_ in index.facts.types for type_ in types):
            raise term.mistake(str(error)) from None
    if (verb := sentence.phrase.words[1]) in RELATIONS and sentence.phrase.sorts[0] == "type":
        raise term.mistake(
            f"{verb!r} relates project types only, and {types[0]} is not one\n"
            "Library types go with extends, inherits, holds, takes, constructs and the like."
        )
    return types
