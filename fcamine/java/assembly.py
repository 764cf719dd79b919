"""Join the results of all files into the facts of the project."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from fcamine.errors import InputError
from fcamine.facts.members import Members, MemberTable
from fcamine.facts.model import Coverage, Fact, Facts
from fcamine.java.results import Element, Entry, TypeResult
from fcamine.java.sources.files import Sources


def assemble(entries: Sequence[Entry], sources: Sources) -> Facts:
    """Raises InputError if no file could be used."""
    coverage = _coverage(entries, sources)
    found = {each.type.name: each for entry in entries for each in entry.types}
    elements: dict[str, list[Element]] = defaultdict(list)
    for element in sorted({element for entry in entries for element in entry.elements}):
        elements[element.owner].append(element)
    for owner, held in elements.items():
        found[owner] = _with_elements(found[owner], held)
    results = {name: found[name] for name in sorted(found)}
    relations = [fact for result in results.values() for fact in result.relations]
    relations.sort(key=attrgetter("relation"))  # stable, so the rest of the order stays
    types = {name: result.type for name, result in results.items()}
    members = MemberTable({name: result.members for name, result in results.items()})
    return Facts(types, tuple(relations), members, coverage)


def _coverage(entries: Sequence[Entry], sources: Sources) -> Coverage:
    used = [entry for entry in entries if entry.listing]
    partial = tuple(entry.problem for entry in used if entry.problem)
    unusable = [entry.problem for entry in entries if entry.problem and not entry.listing]
    if not used:
        raise InputError(f"no Java file could be read ({unusable[0].path}: {unusable[0].reason})")
    return Coverage(
        len(used) - len(partial),
        partial,
        tuple(sorted([*sources.skipped, *unusable])),
        sources.left_out,
        sum(entry.calls for entry in used),
        sum(entry.resolved_calls for entry in used),
    )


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
