"""Phrases about types."""

from functools import partial

from fcamine.facts.detail import Detail
from fcamine.facts.model import KINDS, RELATIONS
from fcamine.patterns.clauses import Lines
from fcamine.patterns.index import Among, FactIndex
from fcamine.patterns.vocabulary.building import Phrases, each, rows

MODIFIERS = ("public", "protected", "private", "static", "final")

phrases = Phrases()


def _relation(name: str, index: FactIndex, among: Among) -> Lines:
    interned = index.lookup.interned
    return {(interned[f.source], interned[f.target]): f.line for f in index.relations.named(name)}


def _of_kind(kind: str, index: FactIndex, among: Among) -> Lines:
    types = index.facts.types
    return each([name for name in index.types(among) if types[name].kind == kind])


def _with_modifier(modifier: str, index: FactIndex, among: Among) -> Lines:
    members = index.members
    return each([name for name in index.types(among) if modifier in members[name].modifiers])


for _name in RELATIONS:
    phrases.add(f"T {_name} U", partial(_relation, _name), needs=Detail.RELATIONS)
for _name in KINDS:
    phrases.add(f"T is {_name}", partial(_of_kind, _name), needs=Detail.RELATIONS)
for _name in MODIFIERS:
    phrases.add(f"T is {_name}", partial(_with_modifier, _name))
phrases.add("T is project", lambda index, among: each(index.types(among)), needs=Detail.RELATIONS)


@phrases.define("T talks to U", needs=Detail.RELATIONS, whole=True)
def _talks_to(index: FactIndex, among: Among) -> Lines:
    """The facts have `forwards` in place of `calls` if any one of the calls forwards."""
    return _relation("calls", index, among) | _relation("forwards", index, among)


@phrases.define("T is library")
def _library(index: FactIndex, among: Among) -> Lines:
    return each(index.library)


@phrases.define("T is generated", needs=Detail.ANNOTATIONS)
def _generated(index: FactIndex, among: Among) -> Lines:
    return each([name for name in index.types(among) if index.facts.types[name].generated])


@phrases.define("T is abstract")
def _abstract(index: FactIndex, among: Among) -> Lines:
    return {**_of_kind("interface", index, among), **_with_modifier("abstract", index, among)}


@phrases.define("T is concrete")
def _concrete(index: FactIndex, among: Among) -> Lines:
    others = {**_abstract(index, among), **_of_kind("annotation", index, among)}
    return each([name for name in index.types(among) if (name,) not in others])


@phrases.define("T extends U", needs=Detail.RELATIONS)
def _extends(index: FactIndex, among: Among) -> Lines:
    parents = index.lookup.parents
    return {(t, u): line for t in index.types(among) for u, line in parents[t].items()}


@phrases.define("T implements U", needs=Detail.RELATIONS)
def _implements(index: FactIndex, among: Among) -> Lines:
    classes = _of_kind("class", index, None)
    return {row: line for row, line in _extends(index, among).items() if row[1:] not in classes}


@phrases.define("T inherits U", needs=Detail.RELATIONS)
def _inherits(index: FactIndex, among: Among) -> Lines:
    ancestors = index.lookup.ancestors
    return {(type_, other): 0 for type_ in index.types(among) for other in ancestors[type_]}


@phrases.define("T is a U", needs=Detail.RELATIONS, quiet=True)
def _is_a(index: FactIndex, among: Among) -> Lines:
    types = index.simple_names
    return {**rows(zip(types, types, strict=True)), **_inherits(index, among)}


@phrases.define("T encloses U", needs=Detail.RELATIONS, quiet=True)
def _encloses(index: FactIndex, among: Among) -> Lines:
    return {(outer, inner): index.line(inner) for inner, outer in index.model.outers.items()}


@phrases.define("T is in P", needs=Detail.RELATIONS, quiet=True)
def _is_in(index: FactIndex, among: Among) -> Lines:
    return rows((name, f"{index.facts.types[name].package}.*") for name in index.types(among))


@phrases.define("T anonymously implements U")
def _anonymously_implements(index: FactIndex, among: Among) -> Lines:
    return rows((t, other) for t in index.types(among) for other in index.members[t].anonymous)


@phrases.define("T is annotated with U", needs=Detail.ANNOTATIONS)
def _annotated(index: FactIndex, among: Among) -> Lines:
    return rows((t, other) for t in index.types(among) for other in index.members[t].annotations)
