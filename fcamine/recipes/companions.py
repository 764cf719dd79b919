"""What is added beside each member: the other roles of its idioms, and things named after it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from fcamine.facts.names import simple_name
from fcamine.families.index import MIN_MEMBERS, Families
from fcamine.idioms.model import Idiom
from fcamine.idioms.partners import Partners, partners
from fcamine.model.words import split_name
from fcamine.recipes.contents import is_written, usual_supertype
from fcamine.recipes.model import Companion, CompanionKind, is_usual
from fcamine.recipes.naming import NameRule
from fcamine.recipes.other_files import purpose
from fcamine.recipes.sites import Referrers, java_registry

_Pair = tuple[str, str]
"""A member and its partner."""

_LONGEST_PREFIX = 2
"""In words, as in `XpathRegression*Test`."""


class Pairing(NamedTuple):
    """One kind of companion, and that of each member that has one."""

    label: str
    kind: CompanionKind
    partners: Mapping[str, str]
    """A class, a path, or the name of a constant or method, by member."""
    owner: str = ""
    """The class that declares the constants or methods."""


def find_pairings(
    families: Families, family: str, idioms: Callable[[], Iterable[Idiom]], paths: Iterable[str]
) -> list[Pairing]:
    """The companions that most members have, the commonest first. `paths` are the other files.

    `idioms` is called only if they could add a companion, because mining them takes a while.
    """
    members = families.members(family)
    rule = NameRule(members)
    stems = {stem: member for member in members if (stem := rule.stem(member))}
    by_stem = list(_classes_by_stem(families, members, stems))
    found = _common(by_stem, len(members))
    settled = {*members, *(name for pairing in found for name in pairing.partners.values())}
    namesakes = {pair for pairing in by_stem for pair in pairing.partners.items()}
    possible: dict[CompanionKind, set[_Pair]] = {
        "class": _alike(namesakes, settled, len(members)),
        "shared": _alike(_held_or_made(families, members), settled, len(members)),
    }
    if any(possible.values()):
        found += _roles(list(partners(idioms(), set(members))), possible, len(members))
    found += [*_declared_by_stem(families, stems), *_files_by_stem(paths, stems)]
    return sorted(_common(found, len(members)), key=lambda p: (-len(p.partners), p.label))


def companion(referrers: Referrers, pairing: Pairing, example: str) -> Companion:
    """A pairing, shown by the example's own partner if it has one."""
    label, kind, paired, owner = pairing
    partner = paired.get(example) or paired[min(paired)]
    if kind in ("file", "test"):
        return Companion(label, len(paired), kind, partner.rpartition("/")[2], partner, 0)
    model = referrers.families.model
    type_ = model.types[owner or partner]
    if owner:
        methods = model.members[owner].methods
        line = next((method.line for method in methods if method.name == partner), type_.line)
        return Companion(label, len(paired), kind, partner, type_.file, line, owner=owner)
    classes = sorted(set(paired.values()))
    return Companion(
        label,
        len(paired),
        kind,
        partner,
        type_.file,
        type_.line,
        supertype=usual_supertype(referrers.families, classes),
        site=java_registry(referrers, classes) if kind == "class" else None,
    )


def _common(pairings: Iterable[Pairing], size: int) -> list[Pairing]:
    """Those that most members have, less any that mostly repeats an earlier one."""
    kept: list[Pairing] = []
    for pairing in pairings:
        is_common = _is_common(pairing.partners.items(), size)
        if is_common and not any(_repeats(pairing, other) for other in kept):
            kept.append(pairing)
    return kept


def _is_common(pairs: Collection[_Pair], size: int) -> bool:
    members, others = {member for member, _ in pairs}, {other for _, other in pairs}
    return is_usual(len(members), size) and len(others) >= MIN_MEMBERS


def _roles(
    roles: Sequence[Partners], possible: Mapping[CompanionKind, Set[_Pair]], size: int
) -> Iterator[Pairing]:
    """The idioms' roles, where namesakes play them, or what members hold or make."""
    for kind, pairs in possible.items():
        for role in roles:
            paired = dict(pair for pair in role.of.items() if pair in pairs)
            players = sorted(set(paired.values()))
            if kind == "shared" or is_usual(len(players), size):
                yield Pairing(NameRule(players).pattern or role.role.label, kind, paired)


def _alike(pairs: Iterable[_Pair], settled: Set[str], size: int) -> set[_Pair]:
    """The pairs with a new class whose name ends like those of most other members' pairs."""
    by_ending = defaultdict(list)
    for member, other in pairs:
        if other not in settled:
            by_ending[split_name(other)[-1:]].append((member, other))
    return {pair for alike in by_ending.values() if _is_common(alike, size) for pair in alike}


def _held_or_made(families: Families, members: Sequence[str]) -> Iterator[_Pair]:
    """Each member with the top-level classes that it has in a field or instantiates."""
    model = families.model
    for member in members:
        for fact in model.relations.outgoing(member, "has", "instantiates"):
            if not fact.static and model.types[fact.target].component == fact.target:
                yield member, fact.target


def _classes_by_stem(
    families: Families, members: Sequence[str], stems: Mapping[str, str]
) -> Iterator[Pairing]:
    types, family = families.model.types, set(members)
    paired: dict[str, dict[str, str]] = defaultdict(dict)
    for name, type_ in types.items():
        if type_.component == name and name not in family:
            for label, member in _named_after(simple_name(name), stems):
                if member not in paired[label] or type_.package == types[member].package:
                    paired[label][member] = name
    return (Pairing(label, "class", paired[label]) for label in sorted(paired))


def _declared_by_stem(families: Families, stems: Mapping[str, str]) -> Iterator[Pairing]:
    """One class's constants or methods, such as `LIST_GROUPS` for a `ListGroupsRequest`."""
    members = {_plain(stem): member for stem, member in stems.items()}
    for owner, inside in families.model.members.items():
        if not is_usual(len(inside.constants or inside.methods), len(members)):
            continue  # which saves looking at the methods of most classes
        kind: CompanionKind = "constant" if inside.constants else "method"
        names = inside.constants or dict.fromkeys(m.name for m in inside.methods if is_written(m))
        if is_usual(len(names), len(members)):
            paired = {members[_plain(name)]: name for name in names if _plain(name) in members}
            yield Pairing(f"{simple_name(owner)}.*", kind, paired, owner)


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _files_by_stem(paths: Iterable[str], stems: Mapping[str, str]) -> Iterator[Pairing]:
    paired: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
    for path in paths:
        name, dot, ending = path.rpartition("/")[2].partition(".")
        for label, member in _named_after(name, stems):
            paired[label + dot + ending, purpose(path) == "tests"].setdefault(member, path)
    for (label, is_test), files in sorted(paired.items()):
        yield Pairing(label, "test" if is_test else "file", files)


def _named_after(name: str, stems: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each member whose stem is whole words of `name`, with the name's pattern around that stem."""
    words = split_name(name)
    for start in range(min(len(words), _LONGEST_PREFIX + 1)):
        stem = ""
        for end in range(start, len(words)):
            stem += words[end]
            if stem in stems:
                yield f"{''.join(words[:start])}*{''.join(words[end + 1 :])}", stems[stem]


def _repeats(pairing: Pairing, other: Pairing) -> bool:
    """Whether most of its classes or files are already those of the other."""
    found = set(pairing.partners.values())
    return not pairing.owner and 2 * len(found.intersection(other.partners.values())) > len(found)
