"""An idiom's name, and the sentence that sums it up. Each count is exact, and "all" means all.

The sentence has the verbs of the intent, and so those of the arrows and of the evidence.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from fcamine.facts.names import simple_name
from fcamine.facts.verbs import plural_verb
from fcamine.families.traits import Trait, label, type_name
from fcamine.idioms.model import IdiomRole
from fcamine.idioms.obligations import Obligation, Use
from fcamine.idioms.roles import Row, shared_ending
from fcamine.idioms.ties import Ties
from fcamine.runtime.english import article, listed, predicates

_MOST_NOUNS = 4
_MOST_METHODS = 2


def idiom_name(roles: Sequence[IdiomRole]) -> str:
    """The nouns of the roles that most instances fill."""
    lead, *others = roles
    usual = [role for role in others if 2 * role.filled > lead.players]
    nouns = [role.noun or "X" for role in usual if not role.single]
    if not nouns and lead.traits[0].kind == "supertype":
        return lead.label.removeprefix("subtype of ") + " subtypes"
    nouns = nouns or [role.noun for role in usual[:1]]
    return ", ".join([lead.noun, *nouns][:_MOST_NOUNS])


class Sentences:
    """Puts one idiom in words. `told` are the numbers of the roles that its concept shares."""

    def __init__(
        self, ties: Ties, roles: Sequence[IdiomRole], rows: Sequence[Row], told: list[int]
    ) -> None:
        self._ties, self._families, self._model = ties, ties.families, ties.model
        self._roles, self._rows, self._told = roles, rows, told
        self._trait = roles[0].traits[0]

    def of_relations(self) -> str:
        """As in `85 of the 113 *Request classes enclose a Builder`."""
        sharing = sum(all(row[role - 1] for role in self._told) for row in self._rows)
        return f"{self._subject(sharing)} {self._clauses(self._told)}{self._heirs()}"

    def _heirs(self) -> str:
        """Without them, the members that inherit what the others write would seem to lack it."""
        wanted = []
        for role in (self._roles[number - 1] for number in self._told):
            if not (role.link and role.single) or role.link.reverse:
                return ""
            wanted.append((role.link.relation, role.traits[0].value))
        holds, members = self._ties.holds, self._families.having(self._trait)

        def has_all(classes: Sequence[str]) -> bool:
            return all(any(holds(verb, name, other) for name in classes) for verb, other in wanted)

        others = [name for name in members if not has_all([name])]
        heirs = sum(has_all([name, *self._superclasses(name)]) for name in others)
        if not heirs:
            return ""
        who = f"{heirs:,} more"
        if heirs == len(others):
            who = "the other one" if heirs == 1 else f"the other {heirs:,}"
        return f", and {who} {'does' if heirs == 1 else 'do'} so in a superclass"

    def _superclasses(self, name: str) -> list[str]:
        types = self._model.types
        above = self._model.hierarchy.ancestors(name)
        return [each for each in above if each in types and types[each].kind == "class"]

    def of_others(self) -> Iterator[str]:
        """As in `14 of the 36 have a matching *Manager`, for the further partners of role 1."""
        for number, role in enumerate(self._roles, start=1):
            link = role.link
            if link and link.role == 1 and link.relation != "inherits" and number not in self._told:
                filled = sum(bool(row[number - 1]) for row in self._rows)
                yield f"{self._share(filled, len(self._rows))} {self._clauses([number])}"

    def of_obligation(self, asked: Obligation) -> str:
        """As in `all 11 subtypes of SqlNode implement apply()`."""
        named = [f"{name}()" for name in asked.methods[: _MOST_METHODS + 1]]
        if len(asked.methods) > len(named):
            named[_MOST_METHODS:] = [f"{len(asked.methods) - _MOST_METHODS:,} more methods"]
        verb = "implement" if asked.is_required else "override"
        members = self._families.having(self._trait)
        if asked.is_required and any(map(self._model.is_abstract, members)):
            verb = "have"
        elif asked.is_inherited:
            verb = "implement or inherit"
        if asked.base:
            verb = f"extend {type_name(self._model, asked.base)} and {verb}"
        share = self._share(asked.members, len(members))
        return f"{share if self._told else self._subject(asked.members)} {verb} {listed(named)}"

    def of_use(self, use: Use) -> str:
        """As in `Router aggregates Handler and calls its handle()`."""
        user, supertype = (type_name(self._model, name) for name in (use.user, self._trait.value))
        if use.relation:
            return f"{user} {use.relation} {supertype} and calls its {use.method}()"
        return f"{user} calls {use.method}() on {supertype}"

    def _subject(self, count: int) -> str:
        return f"{self._share(count, self._roles[0].family)} {self._members(self._trait)}"

    def _share(self, count: int, size: int) -> str:
        return f"all {size:,}" if count == size else f"{count:,} of the {size:,}"

    def _members(self, trait: Trait) -> str:
        name = type_name(self._model, trait.value)
        match trait.kind:
            case "supertype":
                return f"{self._subtypes(trait.value)} of {name}"
            case "supertype suffix":
                return f"classes of a *{name} type"
            case "annotation":
                return f"classes with @{name}"
        kinds = {self._model.types[member].kind for member in self._families.having(trait)}
        noun = "interfaces" if kinds == {"interface"} else "classes"
        return f"{self._roles[0].label} {noun}"

    def _subtypes(self, supertype: str) -> str:
        """The abstract bases between a type and its members are not counted."""
        members = self._families.members(supertype)
        if len(members) == len(self._model.hierarchy.descendants(supertype)):
            return "subtypes"
        if not any(map(self._model.is_abstract, members)):
            return "concrete subtypes"
        are_leaves = not any(map(self._model.hierarchy.subtypes, members))
        return "leaf subtypes" if are_leaves else "leaf or concrete subtypes"

    def _clauses(self, roles: Sequence[int]) -> str:
        objects: dict[str, list[str]] = defaultdict(list)  # by verb
        for number in roles:
            link = self._roles[number - 1].link
            assert link is not None
            objects[plural_verb(link.relation, link.reverse)].append(self._object(number))
        return predicates(objects)

    def _object(self, number: int) -> str:
        role = self._roles[number - 1]
        if role.link is None or role.link.naming == "stem":
            return "the type that they are named after"
        if role.single:
            is_own_kind = role.traits[0].value == self._trait.value
            if is_own_kind and role.link.relation == "aggregates":
                return f"other {role.noun} objects"
            return f"another {role.noun}" if is_own_kind else role.noun
        noun = self._by_name(number)
        others = (other for other in range(2, len(self._roles) + 1) if other != number)
        if not noun or noun in map(self._by_name, others):
            noun = self._by_trait(role.traits[0])
        return article(noun) if role.link.relation == "encloses" else f"a matching {noun}"

    def _by_name(self, number: int) -> str:
        """The players' own names are what the code says, and so come before a supertype's."""
        players = {name for row in self._rows if (name := row[number - 1])}
        ending = shared_ending(players)
        return f"*{ending}" if ending and {*map(simple_name, players)} != {ending} else ending

    def _by_trait(self, trait: Trait) -> str:
        words = label(self._model, [trait])
        return f"class with {words}" if trait.kind == "annotation" else words
