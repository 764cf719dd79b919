"""Find the instances of a known idiom, such as one of another version of the project."""

from collections.abc import Iterable

from fcamine.idioms.model import Idiom
from fcamine.idioms.roles import Row, instances
from fcamine.idioms.ties import ties_in
from fcamine.model.index import Model


def instances_in(model: Model, idioms: Iterable[Idiom]) -> list[list[Row]]:
    """For each idiom, the instances that its roles' first traits and links have in this project."""
    ties = ties_in(model)

    def matches(idiom: Idiom) -> list[Row]:
        lead, *others = idiom.roles
        further = [
            (None if role.link and role.link.naming == "stem" else role.traits[0], role.link)
            for role in others
        ]
        rows = instances(ties, ties.families.having(lead.traits[0]), further)
        required = [at for at, role in enumerate(idiom.roles) if not role.optional]
        return [row for row in rows if all(row[at] for at in required)]

    return list(map(matches, idioms))
