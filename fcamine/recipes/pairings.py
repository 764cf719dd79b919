"""Pair each member with what is named after it, and with what it holds or creates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from posixpath import basename
from typing import NamedTuple

from fcamine.facts.names import simple_name
from fcamine.families.index import MIN_MEMBERS, Families
from fcamine.model.words import split_name, split_text
from fcamine.recipes.contents import of_one_supertype
from fcamine.recipes.methods import is_written
from fcamine.recipes.model import CompanionKind, is_usual
from fcamine.recipes.naming import NameRule
from fcamine.recipes.other_files import Purpose, purpose
from fcamine.recipes.places import FamilyFiles
from fcamine.recipes.short_names import ShortNames
from fcamine.recipes.sites import Referrers
from fcamine.sources.layout import upward

_LONGEST_PREFIX = 2
"""In words, as in `XpathRegression*Test`."""
FILE_KINDS: dict[Purpose, CompanionKind] = {"register": "file", "tests": "test", "docs": "doc"}
_ORDER = "module", "class", "constant", "method", "shared", "file", "test", "doc"
_ARGUMENTS = re.compile(r"\b(\w++)\s*+\(([^)]*)")


class Pairing(NamedTuple):
    """One kind of companion, and that of each member that has one."""

    label: str
    kind: CompanionKind
    partners: Mapping[str, str]
    """A class, a path, or the name of a constant or method, by member."""
    owner: str = ""
    """The class that declares the constants or methods."""
    supertype: str | None = None
    holds: str = ""
    """For modules that are not the members' own, the label of the classes in them."""


def find_pairings(referrers: Referrers, files: FamilyFiles) -> list[Pairing]:
    """The companions that most members have."""
    families, members, names = referrers.families, files.members, files.names
    size = len(members)
    found = _common(_namesakes(families, members, names.rule), size)
    settled = {*members, *(name for pairing in found for name in pairing.partners.values())}
    found += _common(_collaborators(families, members, settled), size)
    for at, pairing in enumerate(found):
        supertype, partners = of_one_supertype(families, pairing.partners, size)
        found[at] = pairing._replace(partners=partners, supertype=supertype)
    found += _modules(families, {member: member for member in members}, names)
    found += _declarations(referrers, files)
    found += _files(families, files.project.paths, names, size)

    def order(pairing: Pairing) -> tuple[int, bool, int, str]:
        is_optional = pairing.kind == "class" and not _is_used(families, pairing)
        return _ORDER.index(pairing.kind), is_optional, -len(pairing.partners), pairing.label

    steps = []
    for pairing in sorted(_common(found, size), key=order):
        if pairing.kind == "class":
            steps += _common(_modules(families, pairing.partners, names, pairing.label), size)
        steps.append(pairing)
    return _common(steps, size)  # which drops a module that holds the member or an earlier class


def _is_used(families: Families, pairing: Pairing) -> bool:
    """Whether most members use their partner or are used by it."""
    holds, pairs = families.model.relations.holds, pairing.partners.items()
    return is_usual(sum(holds("uses", a, b) or holds("uses", b, a) for a, b in pairs), len(pairs))


def _common(pairings: Iterable[Pairing], size: int) -> list[Pairing]:
    """Those that most members have, less any that mostly repeats an earlier one."""
    kept: list[Pairing] = []
    for pairing in pairings:
        partners = pairing.partners
        is_common = is_usual(len(partners), size) and len(set(partners.values())) >= MIN_MEMBERS
        if is_common and not any(_repeats(pairing, other) for other in kept):
            kept.append(pairing)
    return kept


def _repeats(pairing: Pairing, other: Pairing) -> bool:
    """Whether most of its classes or files are already those of the other."""
    found = set(pairing.partners.values())
    return not pairing.owner and 2 * len(found.intersection(other.partners.values())) > len(found)


def _namesakes(families: Families, members: Sequence[str], rule: NameRule) -> Iterator[Pairing]:
    """Classes such as a `FetchResponse` for a `FetchRequest`."""
    types, family = families.model.types, set(members)
    stems = {stem: member for member in members if (stem := rule.stem(member))}
    paired: dict[str, dict[str, str]] = defaultdict(dict)
    for name, type_ in types.items():
        if type_.component == name and name not in family and not type_.generated:
            for label, member in _named_after(name, stems):
                if member not in paired[label] or type_.package == types[member].package:
                    paired[label][member] = name
    return (Pairing(label, "class", paired[label]) for label in sorted(paired))


def _named_after(name: str, stems: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each member whose stem is whole words of `name`, with the name's pattern around that stem."""
    words = split_name(name)
    for start in range(min(len(words), _LONGEST_PREFIX + 1)):
        stem = ""
        for end in range(start, len(words)):
            stem += words[end]
            if stem in stems:
                yield f"{''.join(words[:start])}*{''.join(words[end + 1 :])}", stems[stem]


def _collaborators(
    families: Families, members: Sequence[str], settled: Set[str]
) -> Iterator[Pairing]:
    """Classes of one ending that members hold in a field or produce, such as a `*Service` each.

    What most members have in common is just a dependency, and is left out.
    """
    model, held = families.model, defaultdict(set)
    for member in members:
        for fact in model.relations.outgoing(member, "has", "produces"):
            if not fact.static and model.types[fact.target].component == fact.target:
                held[fact.target].add(member)
    paired: dict[str, dict[str, str]] = defaultdict(dict)
    for name in sorted(held.keys() - settled, key=lambda name: (len(held[name]), name)):
        if 2 * len(held[name]) <= len(members):
            for member in held[name]:
                paired[split_name(name)[-1]].setdefault(member, name)
    return (Pairing(f"*{ending}", "shared", paired[ending]) for ending in sorted(paired))


def _modules(
    families: Families, classes: Mapping[str, str], names: ShortNames, holds: str = ""
) -> Iterator[Pairing]:
    """Build modules that are named after a member, and hold the class that is given for it.

    The first word of its short name is enough, unless most modules have that word.
    """
    modules = {member: families.model.types[name].module for member, name in classes.items()}
    words = {each: set(split_text(basename(each).lower())) for each in modules.values()}
    spread = Counter(word for own in words.values() for word in own)
    paired, labels = {}, Counter[str]()
    for member, module in modules.items():
        first = split_name(names.rule.stem(member))[0].lower()
        spellings = [label for named, label in names.spelled(basename(module)) if named == member]
        if spellings or (first in words[module] and not is_usual(spread[first], len(words))):
            paired[member] = module
            labels.update(spellings[:1])
    if is_usual(len(set(paired.values())), len(classes)):
        label = max(labels, key=labels.__getitem__, default="*")
        yield Pairing(label, "module", paired, holds=holds)


def _declarations(referrers: Referrers, files: FamilyFiles) -> Iterator[Pairing]:
    """One class's constants or methods, such as `LIST_GROUPS` for a `ListGroupsRequest`."""
    model, aliases = referrers.families.model, _constants_for(referrers, files)
    for owner, inside in model.members.items():
        if not is_usual(len(inside.constants or inside.methods), len(files.members)):
            continue  # which saves looking at the methods of most classes
        kind: CompanionKind = "constant" if inside.constants else "method"
        declared = inside.constants or [m.name for m in inside.methods if is_written(m)]
        meant = aliases if inside.constants else {}
        paired = {m: name for name in declared for m in meant.get(name) or files.names.called(name)}
        if paired and not model.types[owner].generated:
            yield Pairing(f"{simple_name(owner)}.*", kind, paired, owner)


def _constants_for(referrers: Referrers, files: FamilyFiles) -> dict[str, list[str]]:
    """The member that each constant stands for, as with `FILE_ROLL(RollingFileSink.class)`."""
    model, named, found = referrers.families.model, referrers.named_in(files.members), {}
    for owner, type_ in model.types.items():
        if type_.kind == "enum" and is_usual(len(named.get(type_.file, ())), len(files.members)):
            members = {simple_name(member): member for member in named[type_.file]}
            for name, arguments in _ARGUMENTS.findall(files.project.code(type_.file)):
                meant = members.keys() & re.findall(r"\w+", arguments)
                if len(meant) == 1 and name in model.members[owner].constants:
                    found[name] = [members[meant.pop()]]
    return found


def _files(
    families: Families, paths: Iterable[str], names: ShortNames, size: int
) -> Iterator[Pairing]:
    """Files such as `use-*.ts`. Each folder that has one for most members is a step of its own."""

    def nearness(pair: tuple[str, str]) -> int:
        member, path = pair
        return len(set(upward(families.model.types[member].file)).intersection(upward(path)))

    named = defaultdict(list)
    for path in paths:
        name, dot, ending = path.rpartition("/")[2].partition(".")
        for member, label in names.spelled(name):
            named[label + dot + ending].append((member, path))
    for label, pairs in sorted(named.items()):
        if not is_usual(len(pairs), size):
            continue
        folders = Counter(path.rpartition("/")[0] for _, path in pairs)
        paired: dict[tuple[CompanionKind, str], dict[str, str]] = defaultdict(dict)
        for member, path in sorted(pairs, key=nearness, reverse=True):
            folder = path.rpartition("/")[0]
            own = folder if is_usual(folders[folder], size) else ""
            paired[FILE_KINDS[purpose(path)], own].setdefault(member, path)
        yield from (Pairing(label, kind, files) for (kind, _), files in paired.items())
