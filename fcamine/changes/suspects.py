"""Find the classes that a change may have made exceptions. Only their families are checked."""

from collections.abc import Sequence

from fcamine import recipes
from fcamine.changes.versions import Versions
from fcamine.facts.members import Members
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
        names |= {name for name, files in was_in.items() if files.keys() - is_in.get(name, {})}
    return {versions.now(name) for name in names} & versions.new.types.keys()


def _heading(members: Members) -> object:
    inner = [field.annotations for field in members.fields]
    inner += [method.annotations for method in members.methods]
    return members.modifiers, members.supertypes, members.annotations, set().union(*inner)


def _registers(listing: Sequence[SourceFile]) -> dict[str, SourceFile]:
    """The files other than Java source in which a class may be registered."""
    return {file.path: file for file in recipes.other_files.select(listing, ()).files["register"]}


def _digest(files: dict[str, SourceFile], path: str) -> bytes | None:
    return current_digest(files[path]) if path in files else None
