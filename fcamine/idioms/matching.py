"""Find the instances of a known idiom, such as one of another version of the project."""

from collections.abc import Iterable

from fcamine.families.index import families_in
from fcamine.idioms.index.graph import ClassGraph
from fcamine.idioms.model import Idiom, IdiomRole
from fcamine.idioms.search.drafts import Draft, with_role
from fcamine.model.index import Model


def instances_in(model: Model, idioms: Iterable[Idiom]) -> list[list[tuple[str | None, ...]]]:
    """For each idiom, the instances that its roles' traits and links have in this project."""
    graph, having = ClassGraph(model), families_in(model).having

    def family(role: IdiomRole) -> frozenset[int]:
        first, *others = [having(trait) for trait in role.traits] or [tuple(model.types)]
        return frozenset(graph.numbers[name] for name in set(first).intersection(*others))

    def instances(idiom: Idiom) -> list[tuple[str | None, ...]]:
        draft = Draft.of(family(idiom.roles[0]))
        for role in idiom.roles:
            if role.link:
                draft = with_role(graph, draft, role.link, family(role), 1)
        required = [place for place, role in enumerate(idiom.roles) if not role.optional]
        whole = (row for row in draft.rows if all(row[place] is not None for place in required))
        return [graph.named(row) for row in whole]

    return [instances(idiom) for idiom in idioms]
