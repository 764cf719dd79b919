"""Put together the recipe of one family."""

from collections import Counter
from collections.abc import Iterable

from fcamine.facts.members import Members
from fcamine.families.index import Families
from fcamine.model.words import split_name
from fcamine.recipes.choice import describe, subfamilies, usual_base
from fcamine.recipes.companions import companion, without_generated
from fcamine.recipes.contents import FamilyContents, habit_of
from fcamine.recipes.deviations import find_deviations
from fcamine.recipes.methods import FamilyMethods
from fcamine.recipes.model import BaseType, Recipe
from fcamine.recipes.naming import is_telling, package_rule
from fcamine.recipes.pairings import find_pairings
from fcamine.recipes.places import FamilyFiles, ProjectFiles
from fcamine.recipes.ranking import rank_sites
from fcamine.recipes.sites import Referrers

_NOT_OWN = {"third_party", "third-party", "thirdparty", "vendor", "examples", "samples"}
"""Code in these folders does not show how the project writes its own."""
_TEST_DOUBLES = {"Mock", "Fake", "Stub", "Dummy"}
"""Nor does a class whose name starts so."""


def build_recipe(referrers: Referrers, family: str, project: ProjectFiles) -> Recipe:
    """The recipe of a family that has members."""
    families = referrers.families
    members = families.members(family)
    types = [families.model.types[member] for member in members]
    contents, methods = FamilyContents(families, family), FamilyMethods(families, family)
    base = usual_base(families, family)
    below_base = methods if base == family else FamilyMethods(families, base)
    files = FamilyFiles(project, members, family)
    sites = rank_sites(referrers, members, families.direct(family), files.listings, project)
    pairings = without_generated(find_pairings(referrers, files), files.read)
    rule = files.names.rule
    well_named = [type_ for type_ in types if rule.fits(type_.name)]
    package = package_rule(types)
    if package and not is_telling(package[0], set(members), families.model.types.values()):
        package = None

    named = referrers.named_in(members)
    conventions = [
        *(
            files.listings[site.file].entries
            if site.spelling
            else named[site.file or site.type or ""]
            for site in sites["register"]
            if site.advised
        ),
        *below_base.writers.values(),
        *contents.annotations.values(),
        *contents.supertypes.values(),
        *contents.nested.values(),
        *(pairing.partners for pairing in pairings),
        [type_.name for type_ in well_named],
        [type_.name for type_ in (package[1] if package else ())],
    ]
    example = _example(families, family, base, conventions)
    register = files.placed(referrers, sites["register"], example)
    is_based = base != family and example in families.members(base)
    inner = (describe(referrers, name) for name in subfamilies(families, family))
    return Recipe(
        asked=family,
        family=family,
        kind=families.kind(family),
        size=len(members),
        members=members,
        direct=len(families.direct(family)),
        example=example,
        naming=habit_of(rule.pattern, well_named, example) if rule.pattern else None,
        package=habit_of(*package, example) if package else None,
        base=_base(families, base, below_base, example) if is_based else None,
        methods=methods.usual_methods(example),
        annotations=contents.habits(contents.annotations, example),
        inner_annotation=contents.inner_annotation(family, example),
        supertypes=contents.habits(contents.supertypes, example),
        nested=contents.nested_types(example),
        companions=tuple(companion(referrers, files, p, example, register) for p in pairings),
        register=register,
        tests=files.placed(referrers, sites["tests"], example),
        docs=files.placed(referrers, sites["docs"], example),
        exceptions=find_deviations(referrers, [family]),
        subfamilies=tuple(each for each in inner if each.size < len(members)),
    )


def _base(families: Families, base: str, methods: FamilyMethods, example: str) -> BaseType:
    size, direct = len(families.members(base)), len(families.direct(base))
    return BaseType(base, size, direct, methods.usual_methods(example))


def _example(
    families: Families, family: str, base: str, conventions: Iterable[Iterable[str]]
) -> str:
    """A small one of the members that extend the base and follow the most conventions.

    It is a quarter of the way up by size, because the very smallest is often an empty stand-in.
    """
    followed = Counter(member for followers in conventions for member in followers)
    members = families.members(family)
    children, below = set(families.hierarchy.subtypes(base)), set(families.members(base))

    def merit(member: str) -> tuple[int, ...]:
        type_, annotations = families.model.types[member], families.hierarchy.annotations[member]
        is_current = not type_.generated and "java.lang.Deprecated" not in annotations
        is_plain = type_.component == member and not families.hierarchy.subtypes(member)
        is_own = _NOT_OWN.isdisjoint(type_.file.split("/"))
        is_own = is_own and split_name(member)[0] not in _TEST_DOUBLES
        return is_current, is_own, is_plain, member in children, member in below, followed[member]

    merits = {member: merit(member) for member in members}
    best = max(merits.values())
    typical = [member for member in merits if merits[member] == best]
    typical.sort(key=lambda member: _size(families.model.members[member]))
    return typical[len(typical) // 4]


def _size(inside: Members) -> int:
    """Roughly how much code a class holds."""
    return len(inside.fields) + sum(1 + m.statements + len(m.calls) for m in inside.methods)
