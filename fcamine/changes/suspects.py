"""What a change may have affected, so that the costly comparisons look at nothing else."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from fcamine import recipes
from fcamine.changes.versions import Versions
from fcamine.facts.members import Members
from fcamine.facts.model import STRUCTURAL, Fact, Facts
from fcamine.facts.subsets import only
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.sources.digests import current_digest
from fcamine.sources.files import SourceFile

_TIES = (*STRUCTURAL, "forwards", "creates", "produces")
"""The relations by which a type takes part in a pattern."""
_MAX_NEIGHBOURS = 12
"""Per type and relation. A few are enough to show a pattern, and a hub has thousands."""


def newcomers(versions: Versions) -> set[str]:
    """The types that are new, have a new name, or have other supertypes or annotations."""
    names = {type_.name for type_ in versions.types.added} | set(versions.moves.values())
    names |= {now.name for _, now, was, is_ in versions.edited if _heading(was) != _heading(is_)}
    names |= {fact.source for fact in versions.added_facts if fact.relation == "specializes"}
    return names


def no_longer_named(
    versions: Versions, old: Sequence[SourceFile], new: Sequence[SourceFile], encoding: str | None
) -> set[str]:
    """The kept types that some file named and names no more. `old` and `new` list all files."""
    names = {fact.target for fact in versions.removed_facts if fact.relation == "uses"}
    for _, _, was, is_ in versions.edited:
        names |= {each.name for each in was.strings} - {each.name for each in is_.strings}
    removed = (versions.old.members[type_.name] for type_ in versions.types.removed)
    names |= {each.name for members in removed for each in members.strings}
    before, after = _registers(old), _registers(new)
    if edited := [path for path in before if _digest(before, path) != _digest(after, path)]:
        search = recipes.mentions.find_mentions
        was_in = search(versions.old.facts, [before[path] for path in edited], encoding)
        is_in = search(
            versions.old.facts, [after[path] for path in edited if path in after], encoding
        )
        names.update(*(named.keys() - is_in.get(path, {}) for path, named in was_in.items()))
    return {versions.now(name) for name in names} & versions.new.types.keys()


def may_reroute(versions: Versions) -> bool:
    """Whether a type has changed that has mappings, inherits them or passes them on."""
    old, new = versions.old, versions.new
    if _servlets(old) != _servlets(new):
        return True
    if any(_mappings(was) != _mappings(is_) for _, _, was, is_ in versions.edited):
        return True
    touched = versions.touched
    return _is_near_mappings(new, touched) or _is_near_mappings(old, map(versions.before, touched))


def surroundings(versions: Versions) -> tuple[Facts, Facts]:
    """Both versions cut down to the touched types, and the types that could play beside them."""
    touched = versions.touched
    before = _around(versions.old, set(map(versions.before, touched)), versions.removed_facts)
    names = set(map(versions.now, before)) | _around(versions.new, touched, versions.added_facts)
    return _among(versions.old, set(map(versions.before, names))), _among(versions.new, names)


def _around(model: Model, touched: Collection[str], changed: Sequence[Fact]) -> set[str]:
    relations = model.relations
    lineage = _with_ancestors(model, touched)
    targets = {fact.target for name in touched for fact in relations.outgoing(name, *_TIES)}
    targets |= {fact.target for fact in changed}
    incoming = (relations.incoming(name, relation) for name in lineage for relation in STRUCTURAL)
    users = {fact.source for facts in incoming for fact in facts[:_MAX_NEIGHBOURS]}
    return _with_ancestors(model, lineage | targets | users)


def _with_ancestors(model: Model, names: Collection[str]) -> set[str]:
    def supertypes(name: str) -> list[str]:
        return [fact.target for fact in model.relations.outgoing(name, "specializes")]

    return set(names).union(*(reachable(name, supertypes) for name in names))


def _among(model: Model, names: Collection[str]) -> Facts:
    facts = model.facts
    inside = (fact for fact in facts.relations if fact.source in names and fact.target in names)
    return only(facts, inside, *(name for name in names if name in facts.types))


def _servlets(model: Model) -> dict[str, set[str]]:
    paths = defaultdict(set)
    for descriptor in model.facts.descriptors:
        for path in descriptor.paths:
            paths[descriptor.name].add(path)
    return paths


def _is_near_mappings(model: Model, names: Iterable[str]) -> bool:
    """`model.hierarchy` would unpack the members of all types, and few are needed."""

    def subtypes(name: str) -> list[str]:
        return [fact.source for fact in model.relations.incoming(name, "specializes")]

    near = model.types.keys() & names
    near = _with_ancestors(model, near.union(*(reachable(name, subtypes) for name in near)))
    return bool(near & _servlets(model).keys()) or any(_mappings(model.members[n]) for n in near)


def _mappings(members: Members) -> list[tuple[str, ...]]:
    own = (("", members.mappings), *((method.name, method.mappings) for method in members.methods))
    return [(name, m.annotation, m.verb, m.path, m.handler) for name, found in own for m in found]


def _heading(members: Members) -> object:
    inner = [field.annotations for field in members.fields]
    inner += [method.annotations for method in members.methods]
    return members.modifiers, members.supertypes, members.annotations, set().union(*inner)


def _registers(listing: Sequence[SourceFile]) -> dict[str, SourceFile]:
    """The files other than Java source in which a class may be registered."""
    return {file.path: file for file in recipes.other_files.select(listing, ()).files["register"]}


def _digest(files: dict[str, SourceFile], path: str) -> bytes | None:
    return current_digest(files[path]) if path in files else None
