"""A typed structure as an `Idiom`: its roles, its id, and a sentence true of each player."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from hashlib import sha256

from msgspec.structs import replace

from fcamine.corners.neighbours import Neighbours
from fcamine.facts.model import TELLING
from fcamine.facts.verbs import singular_verb, verb_for
from fcamine.families.traits import Trait, plural_label, type_name
from fcamine.idioms import id_prefix
from fcamine.idioms.model import Idiom, IdiomRole, RoleLink
from fcamine.idioms.roles import role_of
from fcamine.runtime.english import article, count, predicates
from fcamine.structures.model import Attribute

ANY = "any class"
"""The label of a role that no trait defines."""
_TELLING = (*TELLING[:1], "inherits", *TELLING[1:])


def as_idiom(
    around: Neighbours,
    traits: Sequence[Trait | None],
    intent: Collection[Attribute],
    rows: Sequence[tuple[str, ...]],
) -> Idiom:
    told = _most_telling(intent)
    columns = enumerate(zip(traits, zip(*rows, strict=True), strict=True), start=1)
    roles = tuple(_role(around, trait, _link(told, at), column) for at, (trait, column) in columns)
    varied = [role for role in roles if not role.single]
    own = sha256(repr((list(traits), sorted(intent))).encode()).hexdigest()[:6]
    return Idiom(
        id=id_prefix(around.corner) + own,
        name=", ".join(role.noun or "X" for role in roles),
        summary=_Sentence(around, roles, told).written(),
        support=min((role.players for role in varied), default=1),
        roles=roles,
        intent=tuple(sorted(intent)),
        instances=tuple(rows),
        corner=around.corner,
    )


def _role(
    around: Neighbours, trait: Trait | None, link: RoleLink | None, column: Sequence[str]
) -> IdiomRole:
    size = around.size(trait) if trait else len(around.model.types)
    role = role_of(around.families, (trait, link), column, size)
    return role if trait else replace(role, label=ANY)


def _most_telling(intent: Collection[Attribute]) -> list[Attribute]:
    """One relation for each pair of roles and each direction."""
    first: dict[tuple[int, int], Attribute] = {}
    for relation, i, j in sorted(intent, key=lambda each: (_TELLING.index(each[0]), each)):
        first.setdefault((i, j), (relation, i, j))
    return list(first.values())


def _link(told: Sequence[Attribute], role: int) -> RoleLink | None:
    """To the latest of the earlier roles."""
    links = [RoleLink(min(i, j), r, reverse=i == role) for r, i, j in told if max(i, j) == role]
    return max(links, key=lambda link: link.role, default=None)


def _players(role: IdiomRole) -> str:
    """As in `5 *Task classes` or `1 subtype of Task`."""
    if role.label == ANY:
        return count(role.players, "class", "classes")
    one = role.label if " " in role.label else f"{role.label} class"
    return count(role.players, one, plural_label(role.label))


class _Sentence:
    """As in `5 *Task classes each create Bus and a *Factory; the *Factory has Bus`."""

    def __init__(
        self, around: Neighbours, roles: Sequence[IdiomRole], told: Sequence[Attribute]
    ) -> None:
        self._model, self._roles = around.model, roles
        family = {around.corner, *around.model.hierarchy.descendants(around.corner)}
        below = {
            at
            for at, r in enumerate(roles, start=1)
            if r.traits and not r.single and r.traits[0].value in family
        }
        # That a subtype of the corner inherits from it goes without saying.
        obvious = {(relation, at, 1) for at in below for relation in ("specializes", "inherits")}
        self._told = [each for each in told if each not in obvious]
        self._named: set[int] = set()

    def written(self) -> str:
        numbers = [at for at, role in enumerate(self._roles, start=1) if not role.single]
        lead = max(numbers or [2], key=self._initiative)
        role, verbs = self._roles[lead - 1], defaultdict(list)
        for relation, i, j in sorted(self._told, key=lambda each: each[1] != lead):
            if lead in (i, j):
                other = i if j == lead else j
                verbs[verb_for(relation, j == lead, role.players)].append(self._noun(other))
        if not verbs:  # a group of the corner's subtypes
            return _players(role)
        each = " each" if len(numbers) > 1 and role.players > 1 else ""
        clauses = [f"{_players(role)}{each} {predicates(verbs)}"]
        rest = [each for each in self._told if lead not in each[1:]]
        while rest:
            subject = min((i for _, i, _ in rest), key=lambda i: (i not in self._named, i == 1, i))
            clauses.append(self._clause(subject, [each for each in rest if each[1] == subject]))
            rest = [each for each in rest if each[1] != subject]
        return "; ".join(clauses)

    def _initiative(self, role: int) -> int:
        """The sentence starts with those that others do least to."""
        return sum((i == role) - (j == role) for _, i, j in self._told if 1 not in (i, j))

    def _clause(self, subject: int, relations: Sequence[Attribute]) -> str:
        who, verbs = self._noun(subject), defaultdict(list)
        for relation, _, target in relations:
            verbs[singular_verb(relation)].append(self._noun(target))
        return f"{who} {predicates(verbs)}"

    def _noun(self, number: int) -> str:
        role, is_known = self._roles[number - 1], number in self._named
        self._named.add(number)
        if role.single:
            return type_name(self._model, role.traits[0].value)
        noun = "class" if role.label == ANY else role.label.removeprefix("subtype of ")
        noun = f"{noun} class" if noun.startswith("@") else noun
        return f"the {noun}" if is_known else article(noun)
