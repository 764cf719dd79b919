"""What is added beside each member: where to see one, and where those are registered in turn."""

import re
from collections.abc import Sequence
from posixpath import dirname

from msgspec.structs import replace

from fcamine.families.traits import is_directive
from fcamine.recipes.contents import habit_of, usual
from fcamine.recipes.listings import Reader
from fcamine.recipes.mentions import is_generated, without_comments
from fcamine.recipes.model import Companion, Habit, Site
from fcamine.recipes.modules import module_sites
from fcamine.recipes.pairings import FILE_KINDS, Pairing
from fcamine.recipes.places import FamilyFiles
from fcamine.recipes.ranking import rank_sites
from fcamine.recipes.sites import Referrers


def companion(
    referrers: Referrers,
    files: FamilyFiles,
    pairing: Pairing,
    example: str,
    register: Sequence[Site],
) -> Companion:
    """A pairing, shown by the example's own partner if it has one. `register` is the family's."""
    label, kind, paired, owner, supertype, holds = pairing
    member = example if example in paired else min(paired)
    partner, partners = paired[member], sorted(set(paired.values()))
    found = Companion(
        label, len(paired), kind, partner, partner, 0, member=member, size=len(partners)
    )
    model = referrers.families.model
    if owner:
        methods, type_ = model.members[owner].methods, model.types[owner]
        line = next((method.line for method in methods if method.name == partner), 0)
        line = line or _line_of_constant(partner, type_.file, type_.line, files.read)
        return replace(found, file=type_.file, line=line, owner=owner)
    if kind in ("class", "shared"):
        type_ = model.types[partner]
        found = replace(found, file=type_.file, line=type_.line, supertype=supertype)
        if kind == "shared":
            return found
        sites = rank_sites(referrers, partners, partners, {}, files.project)["register"]
        # A member that names many of them is only a user of theirs.
        sites = [site for site in sites if site.type not in paired]
        advised = [s for s in files.of(partners).placed(referrers, sites, partner) if s.advised]
        told = {(site.file, site.line) for site in register if site.advised}
        found = replace(found, annotations=_annotations(referrers, partners, partner))
        return _registered(found, [site for site in advised if (site.file, site.line) not in told])
    found = replace(found, example=partner.rpartition("/")[2])
    if kind != "module":
        return found
    sites = module_sites(files.project, list(paired.values()), partner, len(files.members))
    return _registered(replace(found, holds=holds), sites)


def without_generated(pairings: Sequence[Pairing], read: Reader) -> list[Pairing]:
    """Less the files that nobody writes, to judge by the first of each kind.

    A tool that writes a file for each member into a folder may mark only some of its kinds.
    """
    firsts = [min(p.partners.values()) if p.kind in FILE_KINDS.values() else "" for p in pairings]
    output = {dirname(path) for path in firsts if path and is_generated(read(path), path)}
    judged = zip(pairings, firsts, strict=True)
    return [pairing for pairing, path in judged if not path or dirname(path) not in output]


def _registered(found: Companion, sites: Sequence[Site]) -> Companion:
    return replace(found, site=next(iter(sites), None), register=tuple(sites))


def _annotations(referrers: Referrers, classes: Sequence[str], shown: str) -> tuple[Habit, ...]:
    model = referrers.families.model
    return tuple(
        habit_of(name, [model.types[bearer] for bearer in bearers], shown)
        for name, bearers in usual(classes, model.hierarchy.annotations.__getitem__).items()
        if not is_directive(name)
    )


def _line_of_constant(name: str, file: str, header: int, read: Reader) -> int:
    """The facts have only the line of the enum's `header`."""
    declaration = re.compile(rf"(?<![\w.]){re.escape(name)}\s*(?:[(,;{{}}]|$)")
    lines = enumerate(without_comments(read(file), file).split("\n"), 1)
    return next((at for at, line in lines if at >= header and declaration.search(line)), header)
