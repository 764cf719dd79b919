"""What a change may have affected, so that the costly comparisons look at nothing else."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from fcamine import recipes
from fcamine.changes.versions import Versions
from fcamine.facts.members import Members
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.sources.digests import current_digest
from fcamine.sources.files import SourceFile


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

    def supertypes(name: str) -> list[str]:
        return [fact.target for fact in model.relations.outgoing(name, "specializes")]

    near = model.types.keys() & names
    for step in subtypes, supertypes:
        near.update(*[reachable(name, step) for name in near])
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
