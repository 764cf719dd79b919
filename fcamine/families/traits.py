"""What a class can have in common with others: supertypes, annotations and parts of its name."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from fcamine.facts.names import simple_name
from fcamine.model.index import Model
from fcamine.model.words import split_name

FamilyKind = Literal["supertype", "annotation"]
"""The traits that are types, and by which a family can be asked for."""
TraitKind = Literal["class", "supertype", "supertype suffix", "annotation", "suffix", "prefix"]

LANGUAGE_MARKERS = frozenset({
    "java.io.Serializable", "java.lang.Cloneable", "java.lang.Object", "java.lang.Enum",
    "java.io.Closeable", "java.lang.AutoCloseable", "java.lang.Comparable",
    "java.lang.Record", "java.lang.Deprecated", "java.lang.FunctionalInterface",
    "java.lang.SuppressWarnings", "java.lang.annotation.Documented",
    "java.lang.annotation.Inherited", "java.lang.annotation.Repeatable",
    "java.lang.annotation.Retention", "java.lang.annotation.Target",
})  # fmt: skip
"""What the Java language itself puts on classes of any design."""
_DIRECTIVES = ("java.lang.", "lombok.")
_ABILITY = re.compile(r"(\w{4}able|ible|Aware)$|\.Has[A-Z]\w*$")
_LABELS = {
    "class": "{}",
    "supertype": "subtype of {}",
    "supertype suffix": "subtype of *{}",
    "annotation": "@{}",
    "suffix": "*{}",
    "prefix": "{}*",
}


class Trait(Struct, frozen=True, order=True, gc=False):
    """Something that a class can have in common with others.

    >>> Trait("suffix", "Handler")
    Trait(kind='suffix', value='Handler')
    """

    kind: TraitKind
    """It is one class, has a supertype at any distance, has one whose name ends so, bears an
    annotation, or is itself named so."""
    value: str
    """The qualified name of a type, or whole words of a type's own name."""


def label(model: Model, traits: Iterable[Trait]) -> str:
    """What a family with these traits is called, as in `*Handler, @Route`."""
    return ", ".join(_LABELS[trait.kind].format(type_name(model, trait.value)) for trait in traits)


def plural_label(label: str) -> str:
    """
    >>> plural_label("subtype of Task"), plural_label("*Handler")
    ('subtypes of Task', '*Handler classes')
    """
    first, space, rest = label.partition(" ")
    return f"{first}s {rest}" if space else f"{label} classes".lstrip()


def type_name(model: Model, name: str) -> str:
    """A type's own name. A nested one of one word needs that of its outer type."""
    if name in model.outers and len(split_name(name)) == 1:
        return f"{simple_name(model.outers[name])}.{simple_name(name)}"
    return simple_name(name)


def is_ability(supertype: str) -> bool:
    """Whether it is, by Java's convention, one that all sorts of classes have on the side.

    >>> is_ability("java.lang.Iterable"), is_ability("x.HasId"), is_ability("x.Table")
    (True, True, False)
    """
    return _ABILITY.search(supertype) is not None


def is_directive(annotation: str) -> bool:
    """Whether an annotation only speaks to the compiler, and says nothing of what a class is for.

    >>> is_directive("java.lang.Deprecated"), is_directive("jakarta.persistence.Entity")
    (True, False)
    """
    return annotation.startswith(_DIRECTIVES)
