"""Which classes have each trait. This is the one place that says who is a member of a family."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from fcamine.facts.names import simple_name
from fcamine.families.traits import LANGUAGE_MARKERS, FamilyKind, Trait, is_directive
from fcamine.model.hierarchy import Names, inverse
from fcamine.model.index import Model
from fcamine.model.words import naming_prefixes, split_name, suffixes
from fcamine.runtime.memo import Memo

MIN_MEMBERS = 3
"""What fewer members have in common is no convention."""


def families_in(model: Model) -> "Families":
    return model.derived("families", lambda: Families(model))


class Families:
    """The formal context of a project's classes and their traits.

    >>> import fcamine
    >>> families = families_in(fcamine.load("docs/example").model)
    >>> families.members("kiln.wrappers.TaskWrapper")
    ('kiln.wrappers.Retry', 'kiln.wrappers.Timed')
    """

    def __init__(self, model: Model) -> None:
        self.model, self.hierarchy = model, model.hierarchy
        self._bearers = inverse(self.hierarchy.annotations)
        self._inner_bearers = inverse(self.hierarchy.inner_annotations)
        self._members = Memo[str, Names](lambda name: tuple(sorted(self._find_members(name))))

    @cached_property
    def names(self) -> list[str]:
        """Every type that some class extends, implements or is annotated with."""
        return sorted({*self.hierarchy.extended, *self._bearers, *self._inner_bearers})

    def kind(self, name: str) -> FamilyKind:
        return "annotation" if name in self._bearers or name in self._inner_bearers else "supertype"

    def members(self, name: str) -> Names:
        """The concrete subtypes of a type at any distance, or the bearers of an annotation.

        Where most leaves of the hierarchy are abstract, a framework implements them, as it does
        with repository interfaces, and they count as members. A class also bears the annotations
        of its methods and fields.
        """
        return self._members[name]

    def direct(self, name: str) -> Names:
        """The classes that show what a new subtype must write: those that inherit no more than it.

        If there are too few to tell, or the family is an annotation's, they are all its members.
        """
        subtypes = self.hierarchy.subtypes(name)
        return subtypes if len(subtypes) >= MIN_MEMBERS else self.members(name)

    def types_of(self, name: str) -> list[str]:
        """A class's supertypes, nearest first, and annotations, less Java's own markers."""
        annotations = (a for a in self.hierarchy.annotations[name] if not is_directive(a))
        found = (*self.hierarchy.ancestors(name), *annotations)
        return [type_ for type_ in found if type_ not in LANGUAGE_MARKERS]

    def having(self, trait: Trait) -> Names:
        """The classes with a trait, in order of name."""
        match trait.kind:
            case "class":
                return (trait.value,) if trait.value in self.model.types else ()
            case "supertype" | "annotation":
                return self.members(trait.value)
            case "supertype suffix":
                twins = self._supertypes_by_suffix.get(trait.value, ())
                return tuple(sorted(set[str]().union(*map(self.members, twins))))
            case "suffix" | "prefix":
                return self._by_name.get(trait, ())

    def type_of(self, trait: Trait) -> str | None:
        """The supertype or annotation that a trait stands for. Of twins, that with most members."""
        if trait.kind == "supertype suffix":
            twins = self._supertypes_by_suffix.get(trait.value, ())
            return max(twins, key=lambda name: len(self.members(name)), default=None)
        return trait.value if trait.kind in ("supertype", "annotation") else None

    def traits_of(self, name: str) -> set[Trait]:
        """Those of its own name and declaration. An abstract class has them too."""
        words = split_name(name)
        found = {Trait(self.kind(type_), type_) for type_ in self.types_of(name)}
        found.update(Trait("suffix", suffix) for suffix in suffixes(words))
        if len(words) > 1 and words[0] in self.prefixes:
            found.add(Trait("prefix", words[0]))
        return found

    def shared_traits(self, classes: Iterable[str]) -> list[Trait]:
        """The intent of some classes, of which there must be at least one."""
        return sorted(set.intersection(*map(self.traits_of, classes)))

    @cached_property
    def prefixes(self) -> set[str]:
        return naming_prefixes(self.model.types)

    @cached_property
    def traits(self) -> list[Trait]:
        """Those that can tell something of a design, sorted."""
        annotations = (name for name in self._bearers if not is_directive(name))
        named = (t for t in self._by_name if t.kind == "suffix" or t.value in self.prefixes)
        return sorted(
            [
                *(Trait("supertype", name) for name in self._supertypes),
                *(Trait("annotation", name) for name in annotations),
                *self._twins(),
                *named,
            ]
        )

    def _find_members(self, name: str) -> Iterable[str]:
        if self.kind(name) == "annotation":
            return {*self._bearers.get(name, ()), *self._inner_bearers.get(name, ())}
        below, is_abstract = self.hierarchy.descendants(name), self.model.is_abstract
        concrete = [each for each in below if not is_abstract(each)]
        unfinished = [n for n in below if is_abstract(n) and not self.hierarchy.subtypes(n)]
        return concrete + unfinished if len(unfinished) > len(concrete) else concrete

    @cached_property
    def _supertypes(self) -> list[str]:
        extended = set(self.hierarchy.extended) - LANGUAGE_MARKERS
        return sorted(name for name in extended if self.kind(name) == "supertype")

    @cached_property
    def _supertypes_by_suffix(self) -> dict[str, Names]:
        return inverse({name: suffixes(split_name(name)) for name in self._supertypes})

    def _twins(self) -> Iterable[Trait]:
        """Twins are supertypes that are named alike, as `RowReader` and `AsyncRowReader` are."""
        for ending in {simple_name(n) for n in self._supertypes if len(split_name(n)) > 1}:
            trait = Trait("supertype suffix", ending)
            sizes = [len(self.members(name)) for name in self._supertypes_by_suffix.get(ending, ())]
            if len(sizes) > 1 and len(self.having(trait)) > max(sizes):
                yield trait

    @cached_property
    def _by_name(self) -> dict[Trait, Names]:
        found = defaultdict(list)
        for name in self.model.types:
            words = split_name(name)
            for suffix in suffixes(words):
                found[Trait("suffix", suffix)].append(name)
            if len(words) > 1:
                found[Trait("prefix", words[0])].append(name)
        return {trait: tuple(names) for trait, names in found.items()}
