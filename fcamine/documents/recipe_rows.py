"""The rows of a recipe, each with a share of the family, a statement and a place."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from fcamine.documents.labels import Labels
from fcamine.documents.model import Place, Row
from fcamine.documents.phrases import Link, also_at, number, signature
from fcamine.facts.names import simple_name
from fcamine.recipes.model import (
    ClassFamily,
    Companion,
    Deviation,
    Habit,
    Recipe,
    Site,
    UsualMethod,
    is_usual,
)
from fcamine.runtime.english import count

_SITES_OF_COMPANION = 3
"""Its own recipe has the rest."""
_LANGUAGE = re.compile(r"_([a-z]{2})(?:_[A-Z]{2})?(?=\.properties\Z)")
_LINES_SHOWN = 3


def steps(recipe: Recipe, labels: Labels) -> dict[str, list[Row]]:
    """What to do, by its heading. Each row has a share such as `85 of 86`, and a statement."""
    if recipe.example is None:
        return {}
    parts = {
        "Copy this one": list(_copy(recipe, recipe.example, labels)),
        "Write": list(_write(recipe, labels)),
        "Add beside it": list(_beside(recipe, labels)),
        "Register it in": list(_register(recipe, labels)),
    }
    return {heading: rows for heading, rows in parts.items() if rows}


def asides(recipe: Recipe, labels: Labels) -> list[tuple[str, str, list[Row]]]:
    """What is only good to know, each with a heading and a note."""
    if recipe.example is None:
        return []
    exceptions = [_exception(exception, labels) for exception in recipe.exceptions]
    subfamilies = [_subfamily(family, recipe, labels) for family in recipe.subfamilies]
    parts = [
        ("Tests and docs", "", _tests_and_docs(recipe, labels)),
        ("For a native image", "", _native(recipe)),
        ("Exceptions", "each with the share that conforms", exceptions),
        ("Sub-families", "each has a recipe of its own", subfamilies),
    ]
    return [(heading, note, rows) for heading, note, rows in parts if rows]


def _tests_and_docs(recipe: Recipe, labels: Labels) -> list[Row]:
    """A member's own test comes first, and the tests of its companions last."""
    name = simple_name(recipe.example or "")
    tests = [companion for companion in recipe.companions if companion.kind == "test"]
    own = [test for test in tests if name in test.example][:1]
    docs = [companion for companion in recipe.companions if companion.kind == "doc"]
    sites = [site for site in (*recipe.tests, *recipe.docs) if site.advised]
    return [
        *(_companion(companion, recipe, labels) for companion in (*own, *docs)),
        *_site_rows(sites, recipe),
        *(_companion(test, recipe, labels) for test in tests if test not in own),
    ]


def _register(recipe: Recipe, labels: Labels) -> Iterator[Row]:
    constants, choice = _registering_constants(recipe), iter(("either ", "or "))
    for site, variants in _without_variants(_registries(recipe)):
        if constant := constants.get(site):
            text = _what(constant, labels) + _other_places(site)
            yield _row(_share(site.members, recipe.size), text, site)
        else:
            yield _site(site, recipe, next(choice) if site.alternative else "", variants)


def _registering_constants(recipe: Recipe) -> dict[Site, Companion]:
    """Where a member's constant is what registers it, the two are one step."""
    constants = {(c.file, c.members): c for c in recipe.companions if c.kind == "constant"}
    places = {site: (site.file, site.members) for site in _registries(recipe)}
    return {site: constants[place] for site, place in places.items() if place in constants}


def _registries(recipe: Recipe) -> list[Site]:
    """The advised files, but for those that are told with a new module or with a native image."""
    modules = {site.file for c in recipe.companions if c.kind == "module" for site in c.register}
    advised = (site for site in recipe.register if site.advised and not site.native_image)
    return _required_first(site for site in advised if site.file not in modules)


def _required_first(sites: Iterable[Site]) -> list[Site]:
    return sorted(sites, key=lambda site: not site.is_service_file)


def _native(recipe: Recipe) -> list[Row]:
    """Each file once, though it may name companions too."""
    rows = {s.file: _site(s, recipe) for s in recipe.register if s.advised and s.native_image}
    for companion in recipe.companions:
        for site in companion.register:
            if site.native_image and site.file not in rows:
                share = _share(site.together or site.members, companion.size)
                rows[site.file] = _row(share, f"the {companion.label} in {_files(site)}", site)
    return list(rows.values())


def class_name(label: str) -> str:
    return "namesake" if label == "*" else label


def _row(share: str, text: str, at: Habit | UsualMethod | Companion | Site | Deviation) -> Row:
    return Row([number(share), text], Place(at.file, at.line))


def _copy(recipe: Recipe, example: str, labels: Labels) -> Iterator[Row]:
    yield Row(["", labels.name(example)], labels.place(example))
    for words, habit in (("name it", recipe.naming), ("put it in", recipe.package)):
        if habit:
            yield _habit(f"{words} {habit.name}", habit, recipe)


def _habit(text: str, habit: Habit, recipe: Recipe) -> Row:
    return _row(_most(habit.members, habit.direct, recipe), text, habit)


def _write(recipe: Recipe, labels: Labels) -> Iterator[Row]:
    """With a base, what only the family's direct subtypes do is left out."""

    def kept(habits: Iterable[Habit]) -> list[Habit]:
        return [h for h in habits if not recipe.base or is_usual(h.members, recipe.size)]

    writers = recipe
    if base := recipe.base:
        share, link = number(_share(base.members, recipe.size)), Link("recipe", base.name)
        text = f"subtype of {type_name(base.name, labels)}"
        yield Row([share, text], labels.place(recipe.example or ""), link)
        writers = replace(recipe, size=base.members, direct=base.direct, methods=base.methods)
    if habit := recipe.inner_annotation:
        yield _habit(f"@{type_name(habit.name, labels)} on a method or field", habit, recipe)
    for habit in kept(recipe.annotations):
        yield _habit(f"@{type_name(habit.name, labels)}", habit, recipe)
    for habit in kept(recipe.supertypes):
        yield _habit(f"subtype of {type_name(habit.name, labels)}", habit, recipe)
    told = {habit.name for habit in kept(recipe.supertypes)}
    for method in writers.methods:
        text = _signature(method)
        if method.supertype and method.supertype not in told:
            text += f" of {type_name(method.supertype, labels)}"
        yield _row(_most(method.members, method.direct, writers), text, method)
        for habit in method.annotated:
            yield _habit(f"  with @{type_name(habit.name, labels)}", habit, writers)
    for habit in kept(recipe.nested):
        yield _habit(f"nested {habit.name}{_subtype(habit.supertype, labels)}", habit, recipe)


def _signature(method: UsualMethod) -> str:
    words = ["override" if method.overrides else "declare"]
    if method.abstract:
        words.append("abstract")
    if method.static:
        words.append("static")
    if method.overloads > 1:
        return f"{' '.join(words)} {method.name}, in {method.overloads} or more overloads"
    if method.parameters_vary:
        return f"{' '.join(words)} {method.name}(…)"
    return f"{' '.join(words)} {signature(method.name, method.parameters)}"


def _companion(companion: Companion, recipe: Recipe, labels: Labels) -> Row:
    text = _what(companion, labels)
    row = _row(_share(companion.members, recipe.size), text, companion)
    return replace(row, link=Link("recipe", companion.supertype)) if companion.supertype else row


def _what(companion: Companion, labels: Labels) -> str:
    subtype = _subtype(companion.supertype, labels)
    if companion.owner:
        return f"a {companion.kind} in {labels.name(companion.owner)}, like {companion.example}"
    if companion.kind == "module":
        purpose = f" for its {class_name(companion.holds)}" if companion.holds else ""
        return f"a build module{purpose}, like {companion.example}"
    if companion.kind == "shared":
        return f"a {companion.label} that it holds or returns{subtype}; new or in use"
    if companion.label != "*":
        return companion.label + subtype
    kind = "class" if companion.kind == "class" else "file"
    example = simple_name(companion.example)
    return f"a {kind} like {example} for {simple_name(companion.member)}{subtype}"


def _beside(recipe: Recipe, labels: Labels) -> Iterator[Row]:
    registering = _registering_constants(recipe).values()
    for companion in recipe.companions:
        if companion.kind in ("test", "doc") or companion in registering:  # they are told later
            continue
        yield _companion(companion, recipe, labels)
        for habit in companion.annotations:
            share = _share(habit.members, companion.size)
            yield _row(share, f"  with @{type_name(habit.name, labels)}", habit)
        if companion.kind == "module":
            yield from (_site(site, recipe, "  listed in ") for site in companion.register)
            continue
        sites = _required_first(site for site in companion.register if not site.native_image)
        for site, variants in _without_variants(sites)[:_SITES_OF_COMPANION]:
            share = _share(site.together or site.members, companion.size)
            yield _row(share, f"  named in {_files(site)}{variants}{_other_places(site)}", site)


def _site_rows(sites: Sequence[Site], recipe: Recipe) -> list[Row]:
    return [_site(site, recipe, tail=variants) for site, variants in _without_variants(sites)]


def _without_variants(sites: Sequence[Site]) -> list[tuple[Site, str]]:
    """The original of some translations, with a note of the rest."""
    groups = defaultdict(list)
    for site in sites:
        groups[_LANGUAGE.sub("", site.file) or site.type].append(site)

    def precedence(site: Site) -> tuple[bool, bool]:
        language = _LANGUAGE.search(site.file)
        return language is None, bool(language and language[1] == "en")

    return [
        (
            max(group, key=precedence),
            f" (and {count(len(group) - 1, 'variant')})" if group[1:] else "",
        )
        for group in groups.values()
    ]


def _site(site: Site, recipe: Recipe, lead: str = "", tail: str = "") -> Row:
    text = lead + _files(site)
    if site.like:
        text += f", like {site.like}"
    text += tail + _other_places(site)
    direct = 0 if site.alternative else site.direct
    return _row(_most(site.together or site.members, direct, recipe), text, site)


def _other_places(site: Site) -> str:
    lines = site.other_lines
    if len(lines) > _LINES_SHOWN:
        return f", in {len(lines) + 1:,} places"
    return f", {also_at(lines)}" if lines else ""


def _files(site: Site) -> str:
    if site.parts > 1:
        return f"the nearest of {site.parts:,} files called {site_name(site)}"
    if site.is_service_file:  # its name would pass for that of a class
        return f"the service file {site_name(site)}"
    return site_name(site)


def site_name(site: Site) -> str:
    return simple_name(site.type) if site.type else site.file.rpartition("/")[2]


def _exception(exception: Deviation, labels: Labels) -> Row:
    """What a member lacks, such as `RefundHandler is not in Router.java`."""
    folder, _, file = labels.name(exception.expected).rpartition("/")
    if exception.kind == "unannotated":
        lack = f"lacks @{type_name(exception.expected, labels)}"
    elif folder.endswith("META-INF/services"):  # its name would pass for that of a class
        lack = f"is not in the service file {file}"
    else:
        lack = f"is not in {file}"
    share = _share(exception.members, exception.size)
    return _row(share, f"{labels.name(exception.member)} {lack}", exception)


def _subfamily(family: ClassFamily, recipe: Recipe, labels: Labels) -> Row:
    text = f"subtypes of {labels.name(family.name)}"
    advised = {site.type for site in recipe.register if site.advised}
    if (site := family.site) and site.type not in advised:
        text += f", of which {site_name(site)} names {site.members:,}"
    share, link = number(_share(family.size, recipe.size)), Link("recipe", family.name)
    return Row([share, text], labels.place(family.name), link)


def _subtype(supertype: str | None, labels: Labels) -> str:
    return f", subtype of {type_name(supertype, labels)}" if supertype else ""


def type_name(name: str, labels: Labels) -> str:
    """A library's type goes by its own name, as it does in source."""
    return labels.name(name) if name in labels.facts.types else simple_name(name)


def _most(members: int, direct: int, recipe: Recipe) -> str:
    """The share of the members or, if those are not most, that of the direct subtypes."""
    if is_usual(members, recipe.size) or not direct:
        return _share(members, recipe.size)
    return f"{_share(direct, recipe.direct)} direct"


def _share(members: int, size: int) -> str:
    return f"{members:,} of {size:,}"
