"""The idioms that came, went, or have other players."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from fcamine.changes.model import DesignChange, RolePlayer
from fcamine.changes.versions import Versions
from fcamine.families.traits import Trait
from fcamine.idioms.matching import instances_in
from fcamine.idioms.model import Idiom
from fcamine.model.index import Model

Instance = tuple[str | None, ...]


def idiom_changes(
    versions: Versions, old: Sequence[Idiom], new: Sequence[Idiom]
) -> tuple[DesignChange, ...]:
    """Look for each idiom in both versions, so that it has one definition in the two.

    Of the old version's idioms, only those count that have no instance left.
    """
    known = {idiom.id for idiom in new}
    idioms = [*new, *(_renamed(idiom, versions.now) for idiom in old if idiom.id not in known)]
    before = instances_in(versions.old, (_renamed(idiom, versions.before) for idiom in idioms))
    after = instances_in(versions.new, idioms)
    touched_before = set(map(versions.before, versions.touched))
    changes = []
    for idiom, was, now in zip(idioms, before, after, strict=True):
        gained = _only_in(versions.new, idiom, now, versions.touched, was, versions.now)
        lost = _only_in(versions.old, idiom, was, touched_before, now, versions.before)
        if (gained or lost) and (idiom.id in known or not now):
            change = "changed" if was and now else "came" if now else "went"
            changes.append(DesignChange(change, idiom.name, idiom.id, gained, lost))
    return tuple(changes)


def _only_in(
    model: Model,
    idiom: Idiom,
    ours: Sequence[Instance],
    touched: Collection[str],
    theirs: Sequence[Instance],
    rename: Callable[[str], str],
) -> tuple[RolePlayer, ...]:
    """Our players that the other version lacks, from the instances that hold a touched type."""
    known = {(at, rename(name)) for row in theirs for at, name in enumerate(row) if name}
    players = {
        (at, name)
        for row in ours
        if any(name in touched for name in row)
        for at, name in enumerate(row)
        if name and (at, name) not in known
    }
    roles = [role.noun or f"role {number}" for number, role in enumerate(idiom.roles, start=1)]
    return tuple(
        RolePlayer(roles[at], name, model.types[name].file, model.types[name].line)
        for at, name in sorted(players)
    )


def _renamed(idiom: Idiom, rename: Callable[[str], str]) -> Idiom:
    def renamed(trait: Trait) -> Trait:
        is_type = trait.kind not in ("prefix", "suffix")
        return Trait(trait.kind, rename(trait.value)) if is_type else trait

    roles = (replace(role, traits=tuple(map(renamed, role.traits))) for role in idiom.roles)
    return replace(idiom, roles=tuple(roles))
