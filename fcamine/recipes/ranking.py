"""Rank the files that name a family's members, which is where a new member is registered."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations

from msgspec.structs import replace

from fcamine.facts.names import simple_name
from fcamine.recipes.listings import Listing
from fcamine.recipes.model import Site, is_most, is_sizeable
from fcamine.recipes.other_files import Purpose
from fcamine.recipes.places import ProjectFiles
from fcamine.recipes.sites import Parts, Referrers

DIRECT_VOTES = 4
"""The votes of a direct subtype; any other member has one. `benchmarks/recipes.py` tries others."""


def rank_sites(
    referrers: Referrers,
    members: Sequence[str],
    subtypes: Sequence[str],
    listings: Mapping[str, Listing],
    project: ProjectFiles,
    direct_votes: int = DIRECT_VOTES,
) -> dict[Purpose, list[Site]]:
    """Every file that names a member, by what it is for, and the likeliest to be edited first.

    Each member that a file names is a vote for it, and `subtypes`, the direct ones, have several.
    A short name counts by its rarity. A few common ones may be chance, so a file that has only
    those comes late.
    """
    named, direct = referrers.named_in(members), referrers.named_in(subtypes)
    is_direct = set(subtypes).__contains__

    def is_enough(found: int, found_direct: int) -> bool:
        by_direct = is_most(found_direct, len(subtypes)) and is_sizeable(found, len(members))
        return by_direct or is_most(found, len(members))

    def by_own_names(file: str) -> Site:
        found, found_direct = named[file], direct.get(file, [])
        if is_enough(len(found), len(found_direct)) and file.endswith(".java"):
            # Java also uses a class that it never names, such as the result of a chained call.
            words = set(re.findall(r"\w+", project.read(file)))
            if written := [member for member in found if simple_name(member) in words]:
                found, found_direct = written, [d for d in found_direct if simple_name(d) in words]
        advised = is_enough(len(found), len(found_direct))
        return replace(referrers.site(file, found), advised=advised, direct=len(found_direct))

    def by_short_names(file: str) -> Site:
        entries, together, _, is_meant = listings[file]
        return Site(
            file,
            together[0].line,
            len(entries),
            advised=is_meant
            and is_enough(len(together), sum(is_direct(each.member) for each in together)),
            direct=sum(map(is_direct, entries)),
            spelling=together[0].spelling,
            like=together[0].written,
            native_image=referrers.is_for_native_image(file),
        )

    def rank(file: str) -> tuple[bool, bool, float, int, str]:
        # To hold a few members as nested classes does not make a file their registry.
        own = None if sites[file].advised else file
        voters = [*named.get(file, ()), *direct.get(file, []) * (direct_votes - 1)]
        votes: float = sum(referrers.home(voter) != own for voter in voters)
        if file in listings:
            rarities = listings[file].rarities
            others = sorted(rarities.keys() - set(voters))
            votes += sum(rarities[m] * (direct_votes if is_direct(m) else 1) for m in others)
        is_guess = not (file in named or sites[file].advised or listings[file].is_telling)
        is_minor = sites[file].native_image or file in project.superseded
        return is_minor, is_guess, -votes, -referrers.breadth[file], file

    sites = {file: by_own_names(file) for file in named}
    for file in listings:
        short, own = by_short_names(file), sites.get(file)
        if own is None or (short.advised, short.members) > (own.advised, own.members):
            sites[file] = short
    order = sorted(sites, key=rank)

    def advise(parts: Parts, alternative: bool = False) -> None:
        first, together = min(parts, key=rank), len(_named_by(parts)) if len(parts) > 1 else 0
        whole = replace(by_own_names(first), parts=len(parts), together=together)
        sites[first] = replace(whole, advised=True, alternative=alternative)

    registries = referrers.registries(named)
    for parts in (parts for parts in registries if len(parts) > 1):
        if is_most(len(_named_by(parts)), len(members)) and not any(
            sites[p].advised for p in parts
        ):
            advise(parts)
    if not any(sites[f].advised and referrers.purpose(f) == "register" for f in named):
        for parts in _alternatives(referrers, registries, len(members)):
            advise(parts, alternative=True)
    ranked: dict[Purpose, list[Site]] = {"register": [], "tests": [], "docs": []}
    for file in order:
        site = replace(sites[file], advised=False) if file in project.superseded else sites[file]
        ranked[referrers.purpose(file)].append(site)
    return ranked


def _alternatives(referrers: Referrers, registries: Sequence[Parts], size: int) -> Sequence[Parts]:
    """Two that divide the members between them, as the settings of a core and its plugins do."""
    large = [
        parts
        for parts in registries
        if is_sizeable(len(_named_by(parts)), size)
        if referrers.purpose(file := min(parts)) == "register" and not referrers.is_code(file)
        if not referrers.is_for_native_image(file)
    ]
    pairs = combinations(sorted(large, key=min), 2)
    return next((p for p in pairs if _named_by(p[0]).isdisjoint(_named_by(p[1]))), ())


def _named_by(parts: Parts) -> set[str]:
    return set[str]().union(*parts.values())
