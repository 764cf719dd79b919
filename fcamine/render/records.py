"""Results as the plain records that JSON and CSV hold, where they are not such already."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict

from fcamine.facts.document import located
from fcamine.facts.model import Facts
from fcamine.idioms.model import Idiom, IdiomInstance
from fcamine.structures.designs import central_role
from fcamine.structures.model import Design, Instance, Mining, Neighbours, Structure


def mining_record(mining: Mining) -> dict[str, object]:
    """All but the prominence of classes, which `rank` gives."""
    return {name: value for name, value in asdict(mining).items() if name != "prominence"}


def structure_record(
    structure: Structure,
    designs: Iterable[Design],
    instances: Iterable[Instance],
    neighbours: Neighbours | None,
    facts: Facts,
) -> dict[str, object]:
    """A structure as `mine` gives it, its designs, its neighbours, and its instances."""
    record = {"order": len(structure.roles), **asdict(structure)}
    record["central_role"] = central_role(structure.intent)
    record["designs"] = [
        {"centre": design.centre, "instances": design.instances, "incidental": design.incidental}
        for design in designs
    ]
    if neighbours is not None:
        record["general"] = [found.id for found in neighbours.general]
        record["specific"] = [found.id for found in neighbours.specific]
    record["matches"] = _matches(instances, facts)
    return record


def structure_rows(
    structures: Iterable[Structure], order: int
) -> tuple[Sequence[str], Iterator[Sequence[object]]]:
    """A header, and a row for each structure with the main player of each role."""
    header = ["id", "intent", "instances", "tuples", "patterns", "interest", "reason"]
    rows = (
        [
            found.id,
            " ".join(f"{relation}({i},{j})" for relation, i, j in found.intent),
            found.instances,
            found.tuples,
            ", ".join(found.patterns),
            found.interest,
            found.reason,
            *(role.top[0].name for role in found.roles),
        ]
        for found in structures
    )
    return [*header, *role_columns(order)], rows


def idiom_record(
    idiom: Idiom, instances: Iterable[IdiomInstance], facts: Facts
) -> dict[str, object]:
    """An idiom as `idioms` gives it, and instances with their evidence as `matches`."""
    return {"order": len(idiom.roles), **asdict(idiom), "matches": _matches(instances, facts)}


def idiom_rows(idioms: Sequence[Idiom]) -> tuple[Sequence[str], Iterator[Sequence[object]]]:
    """A header, and a row for each idiom with the label of each role."""
    order = max((len(idiom.roles) for idiom in idioms), default=0)
    header = ["id", "name", "summary", "support", "instances", "patterns", "explains"]
    rows = (
        [
            *(idiom.id, idiom.name, idiom.summary, idiom.support, len(idiom.instances)),
            *(", ".join(idiom.patterns), idiom.explains),
            *(role.label for role in idiom.roles),
            *[""] * (order - len(idiom.roles)),
        ]
        for idiom in idioms
    )
    return [*header, *role_columns(order)], rows


def role_columns(order: int) -> list[str]:
    return [f"role {number}" for number in range(1, order + 1)]


def _matches(instances: Iterable[Instance | IdiomInstance], facts: Facts) -> list[object]:
    return [
        {"classes": found.classes, "evidence": [located(fact, facts) for fact in found.evidence]}
        for found in instances
    ]
