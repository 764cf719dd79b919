"""Find a project's idioms: scale each family's relations, mine its concepts, and rank them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import islice

from msgspec.structs import replace

from fcamine.families.traits import Trait
from fcamine.idioms import ID_PREFIX, MIN_INSTANCES
from fcamine.idioms.concepts import ScaledFamily, best_concepts
from fcamine.idioms.contenders import Contender, contenders
from fcamine.idioms.model import Idiom, RoleLink
from fcamine.idioms.obligations import user_of
from fcamine.idioms.ranking import ranked
from fcamine.idioms.roles import Definition, Row, instances, intent, role_of
from fcamine.idioms.scaling import Link, Scaling, is_most
from fcamine.idioms.ties import Ties, ties_in
from fcamine.idioms.wording import Sentences, idiom_name
from fcamine.model.index import Model
from fcamine.rankings.key_classes import scores_by_code
from fcamine.runtime import budget
from fcamine.runtime.garbage import gc_paused
from fcamine.runtime.work import DEFAULT_WORK, Work

MOST_ROLES = 6

_STEP = "Mining idioms"


@gc_paused()
def mine_idioms(
    model: Model, smallest: int = MIN_INSTANCES, work: Work = DEFAULT_WORK
) -> tuple[Idiom, ...]:
    """The idioms with a support of at least `smallest`, best first."""
    scaling = Scaling(ties_in(model), smallest)
    idioms = ranked(contenders_of(scaling, work), partial(idiom_of, scaling))
    return tuple(idiom for idiom in idioms if idiom.support >= smallest)


def contenders_of(scaling: Scaling, work: Work) -> list[Contender]:
    """The best concept of each family, if it says more than who its members are."""
    deadline, model = budget.Deadline("mining idioms", work), scaling.ties.model
    having, traits = scaling.ties.families.having, scaling.traits
    memberships = sum(len(scaling.ties.having[trait]) for trait in traits)
    budget.check(f"mining idioms in {len(traits):,} families", budget.MEMBER * memberships, work)
    scaled = []
    for done, trait in enumerate(traits):
        work.progress(_STEP, done, len(traits))
        deadline.check()
        members = having(trait)
        links = scaling.links(members, trait.value if trait.kind == "supertype" else None)
        scaled.append(ScaledFamily(trait, members, links[: MOST_ROLES - 1]))
    concepts = best_concepts(scaled, scaling.smallest, work)
    return list(contenders(model, concepts, scores_by_code(model)))


def idiom_of(scaling: Scaling, contender: Contender) -> Idiom:
    ties, concept, players = scaling.ties, contender.concept, contender.players
    model, trait = ties.model, concept.trait
    further = _further_roles(scaling, concept.links_of(players), players)
    if not further and trait.value in model.types:
        further = [(Trait("class", trait.value), RoleLink(1, "inherits"))]
    asked = contender.asks
    rows = _typical_first(model, instances(ties, players, further), asked.base if asked else None)
    roles = tuple(
        role_of(ties.families, each, column, len(ties.having[each[0]] if each[0] else model.types))
        for each, column in zip([(trait, None), *further], zip(*rows, strict=True), strict=True)
    )
    told = [2 + further.index((link.trait, link.way)) for link in concept.intent]
    sentences = Sentences(ties, roles, rows, told)
    said = [sentences.of_relations()] if told else []
    if asked:
        said.append(sentences.of_obligation(asked))
        use = user_of(model, trait.value, concept.members, scores_by_code(model))
        if use and (not told or use.relation == "aggregates"):
            said.append(sentences.of_use(use))
    said += sentences.of_others()
    return Idiom(
        id=ID_PREFIX + sha256(f"{trait.kind} {trait.value}".encode()).hexdigest()[:6],
        name=idiom_name(roles),
        summary=said[0],
        support=min(role.players for role in roles if not role.single and not role.optional),
        roles=roles,
        intent=tuple(sorted(intent(ties, roles, rows))),
        instances=tuple(rows),
        family=_own_family(ties, roles[0].traits, players),
        methods=asked.methods if asked else (),
        details=tuple(said[1:]),
    )


def _further_roles(
    scaling: Scaling, links: Sequence[Link], players: Sequence[str]
) -> list[Definition]:
    """Those after role 1. The classes that all instances share come last."""
    paired = [link for link in links if not link.is_single]
    singles = [link for link in links if link.is_single]
    roles: list[Definition] = [(link.trait, link.way) for link in paired]
    taken = {*players, *(name for link in links for name in link.partners.values())}
    for number, link in enumerate(paired, start=2):
        partners = sorted({link.partners[name] for name in players if name in link.partners})
        if link.is_to_subtype:
            roles += _onward(scaling, number, partners, taken)
        else:
            roles += _through_interface(scaling, number, partners, len(roles) + 2, taken)
    return roles[: MOST_ROLES - 1 - len(singles)] + [(link.trait, link.way) for link in singles]


def _through_interface(
    scaling: Scaling, role: int, players: Sequence[str], next_role: int, taken: set[str]
) -> Iterator[Definition]:
    """Where each player is an interface, its implementation, and what that one works with."""
    if 2 * sum(map(scaling.ties.model.is_abstract, players)) <= len(players):
        return
    for link in _new_links(scaling, players, taken):
        if link.is_to_subtype:
            taken.update(link.partners.values())
            yield link.trait, replace(link.way, role=role)
            yield from _onward(scaling, next_role, sorted(set(link.partners.values())), taken)
            return


def _onward(
    scaling: Scaling, role: int, players: Sequence[str], taken: set[str]
) -> Iterator[Definition]:
    """What most of these implementations work with."""
    for link in islice(_new_links(scaling, players, taken), 1):
        yield link.trait, replace(link.way, role=role)


def _new_links(scaling: Scaling, classes: Sequence[str], taken: set[str]) -> Iterator[Link]:
    for link in scaling.links(classes):
        is_usual = link.trait and not link.is_single and is_most(len(link.partners), len(classes))
        if is_usual and taken.isdisjoint(link.partners.values()):
            yield link


def _typical_first(model: Model, rows: Sequence[Row], base: str | None) -> list[Row]:
    """Whole instances come first, and of those the ones that share fewest partners with others.

    Of equals, the one that the project uses most is first.
    """
    uses = Counter([name for row in rows for name in row])

    def oddness(row: Row) -> tuple[object, ...]:
        lead, shared = row[0] or "", sum(uses[name] > 1 for name in row if name)
        is_plain = not model.hierarchy.subtypes(lead) and lead not in model.outers
        is_plain = is_plain and (base is None or base in model.hierarchy.ancestors(lead))
        return row.count(None), shared, not is_plain, -len(model.relations.incoming(lead)), lead

    return sorted(rows, key=oddness)


def _own_family(ties: Ties, traits: Sequence[Trait], players: Sequence[str]) -> str | None:
    """The type that defines role 1, or else a supertype that few other classes have."""
    if own := ties.families.type_of(traits[0]):
        return own
    sizes = {t.value: len(ties.having[t]) for t in traits if t.kind == "supertype"}
    fitting = (name for name, size in sizes.items() if len(players) <= size <= 2 * len(players))
    return min(fitting, key=sizes.__getitem__, default=None)
