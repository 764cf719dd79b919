"""Join the results of all files into the facts of the project."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from fcamine.errors import InputError
from fcamine.facts.members import MemberTable
from fcamine.facts.model import Coverage, Facts, Type
from fcamine.java.descriptors import listed_in
from fcamine.java.linking import link
from fcamine.java.results import Entry
from fcamine.sources.hints import NameHint, hints
from fcamine.sources.model import Sources
from fcamine.sources.modules import MODULE_INFO, Modules
from fcamine.sources.reasons import GENERATED


def assemble(by_path: Mapping[str, Entry], sources: Sources) -> Facts:
    """Raises InputError if no file could be used."""
    entries = list(by_path.values())
    coverage = _coverage(entries, sources)
    results = link(entries)
    relations = [fact for result in results.values() for fact in result.relations]
    relations.sort(key=attrgetter("relation"))  # stable, so the rest of the order stays
    types = _placed([result.type for result in results.values()], by_path, sources)
    members = MemberTable({name: result.members for name, result in results.items()})
    return Facts(types, tuple(relations), members, coverage, descriptors=listed_in(sources, types))


def _placed(types: list[Type], entries: Mapping[str, Entry], sources: Sources) -> dict[str, Type]:
    """Add what follows from where a file lies, which can change while the file does not."""
    named = (file for file in sources.files if file.path.endswith(MODULE_INFO))
    modules = Modules([*sources.others, *named])
    places: dict[str, tuple[str, bool]] = {}
    placed = {}
    for type_ in types:
        folder = type_.file.rpartition("/")[0]
        if folder not in places:
            listing = entries[type_.file].listing
            root = listing.root if listing else folder
            places[folder] = modules.of(folder, root), NameHint(GENERATED) in hints(root)
        module, is_generated = places[folder]
        placed[type_.name] = replace(type_, module=module, generated=type_.generated | is_generated)
    return placed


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
        sources.unread,
        round(sources.unread_share, 4),
    )
