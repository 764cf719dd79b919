"""Join the results of all files into the facts of the project."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from fcamine.facts.members import Members, MemberTable
from fcamine.facts.model import Coverage, Fact, Facts, Note
from fcamine.java.results import Element, FileResult, TypeResult


def assemble(
    results: Sequence[FileResult], skipped: Iterable[Note], left_out: tuple[Note, ...]
) -> Facts:
    found = {each.type.name: each for result in results for each in result.types}
    elements: dict[str, list[Element]] = defaultdict(list)
    for element in sorted({element for result in results for element in result.elements}):
        elements[element.owner].append(element)
    for owner, held in elements.items():
        found[owner] = _with_elements(found[owner], held)
    types = [found[name] for name in sorted(found)]
    relations = [fact for each in types for fact in each.relations]
    relations.sort(key=attrgetter("relation"))  # stable, so the rest of the order stays
    partial = tuple(result.problem for result in results if result.problem)
    coverage = Coverage(
        len(results) - len(partial),
        partial,
        tuple(sorted(skipped)),
        left_out,
        sum(result.calls for result in results),
        sum(result.resolved_calls for result in results),
    )
    members = MemberTable({each.type.name: each.members for each in types})
    return Facts({each.type.name: each.type for each in types}, tuple(relations), members, coverage)


def _with_elements(result: TypeResult, elements: list[Element]) -> TypeResult:
    """Add what a type's raw containers hold, wherever that was seen. The field is the evidence."""
    name = result.type.name
    members = msgspec.msgpack.decode(result.members, type=Members)
    facts = {(fact.relation, fact.target): fact for fact in result.relations}
    fields = []
    for field in members.fields:
        targets = [element.target for element in elements if element.field == field.name]
        fields.append(replace(field, aggregates=(*field.aggregates, *targets)))
        for target in targets:
            facts.pop(("has", target), None)
            known = facts.get(("aggregates", target), Fact("", "", "", field.line, 0))
            line = min(known.line, field.line)
            facts["aggregates", target] = Fact("aggregates", name, target, line, known.count + 1)
            if target != name:
                facts.setdefault(("uses", target), Fact("uses", name, target, field.line))
    packed = msgspec.msgpack.encode(replace(members, fields=tuple(fields)))
    return TypeResult(result.type, tuple(sorted(facts.values())), packed)
