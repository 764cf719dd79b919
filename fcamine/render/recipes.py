"""Recipes as text."""

from collections.abc import Iterator
from typing import NamedTuple

from fcamine.facts.names import simple_name
from fcamine.recipes.model import (
    MIN_MEMBERS,
    ClassFamily,
    Companion,
    Deviation,
    Habit,
    Recipe,
    Site,
    UsualMethod,
    is_sizeable,
    is_usual,
)
from fcamine.render import terminal as ui
from fcamine.render.labels import Labels

_DIRECT = " direct"
_PARAMETERS_SHOWN = 3
_LINES_SHOWN = ((12, 4), (8, 2), (6, 1))
"""The most lines of a step and of an aside, for ever smaller screens."""


class RecipeLine(NamedTuple):
    """One statement of a recipe, in plain words for any front end."""

    text: str
    share: str = ""
    """Such as `85 of 86`."""
    file: str = ""
    line: int = 0


class RecipePart(NamedTuple):
    """The lines of a recipe under one heading."""

    title: str
    lines: list[RecipeLine]
    note: str = ""
    aside: bool = False
    """Whether it is only good to know, and not a step."""


def recipe_parts(recipe: Recipe, labels: Labels) -> list[RecipePart]:
    """What a recipe says, without the parts that are empty."""
    if recipe.example is None:
        return []
    apart = [_companion(c, recipe, labels) for c in recipe.companions if c.kind == "test"]
    apart += [_site(site, recipe) for site in (*recipe.tests, *recipe.docs) if site.advised]
    exceptions = [_exception(exception, labels) for exception in recipe.exceptions]
    subfamilies = [_subfamily(family, recipe, labels) for family in recipe.subfamilies]
    parts = [
        RecipePart("Copy this one", list(_copy(recipe, recipe.example, labels))),
        RecipePart("Write", list(_write(recipe, labels))),
        RecipePart("Add beside it", list(_beside(recipe, labels))),
        RecipePart("Register it in", [_site(s, recipe) for s in recipe.register if s.advised]),
        RecipePart("Tests and docs", apart, aside=True),
        RecipePart("Exceptions", exceptions, "each with the share that conforms", aside=True),
        RecipePart("Sub-families", subfamilies, "each has a recipe of its own", aside=True),
    ]
    return [part for part in parts if part.lines]


def recipe_remarks(recipe: Recipe) -> list[str]:
    """What the members do not have in common, and what could not be looked at."""
    remarks = []
    habits = recipe.annotations or recipe.supertypes or recipe.nested or recipe.inner_annotation
    registered = any(site.advised for site in recipe.register)
    if recipe.size < MIN_MEMBERS:
        remarks.append("The family is too small to have a convention.")
    elif not (habits or recipe.methods or registered or recipe.companions):
        remarks.append("This family has no convention for what to write or where to register it.")
    elif not registered:
        remarks.append(_no_registry(recipe))
    if recipe.needs_source:
        remarks.append(f"This needs source, not a facts file: {', '.join(recipe.needs_source)}.")
    if unread := [f"{note.path} ({note.reason})" for note in recipe.unread]:
        remarks.append(f"Not searched: {ui.some(unread, 1)}.")
    return remarks


def _no_registry(recipe: Recipe) -> str:
    """A file that names a good part of the members is still the first place to look."""
    for site in recipe.register[:1]:
        if is_sizeable(site.members, recipe.size):
            name = site.file.rpartition("/")[2] or _site_name(site)
            return f"There is no usual registry, but {name} names {site.members:,} of the members."
    return "No file names most of the members, so there is no usual registry."


def family_name(family: str, kind: str | None, labels: Labels) -> str:
    """As `--class` takes it, with an `@` for an annotation."""
    return _marked(labels.name(family), kind)


def exception_text(exception: Deviation, labels: Labels) -> str:
    """What a member lacks, such as `RefundHandler is not in Router.java`."""
    member = labels.name(exception.member)
    if exception.kind == "unannotated":
        return f"{member} lacks @{_short(exception.expected, labels)}"
    folder, _, file = labels.name(exception.expected).rpartition("/")
    is_service = folder.endswith("META-INF/services")  # its name would pass for that of a class
    return f"{member} is not in {'the service file ' * is_service}{file}"


def _copy(recipe: Recipe, example: str, labels: Labels) -> Iterator[RecipeLine]:
    type_ = labels.facts.types[example]
    yield RecipeLine(labels.name(example), "", type_.file, type_.line)
    for words, habit in (("name it", recipe.naming), ("put it in", recipe.package)):
        if habit:
            yield _habit(f"{words} {habit.name}", habit, recipe)
    for family in recipe.subfamilies[:1]:
        if 2 * family.size > recipe.size:
            line = _subfamily(family, recipe, labels)
            yield line._replace(text=f"start from {labels.name(family.name)}, and see its recipe")


def _habit(text: str, habit: Habit, recipe: Recipe) -> RecipeLine:
    return RecipeLine(text, _most(habit.members, habit.direct, recipe), habit.file, habit.line)


def _write(recipe: Recipe, labels: Labels) -> Iterator[RecipeLine]:
    if habit := recipe.inner_annotation:
        yield _habit(f"@{_short(habit.name, labels)} on a method or field", habit, recipe)
    for habit in recipe.annotations:
        yield _habit(f"@{_short(habit.name, labels)}", habit, recipe)
    for habit in recipe.supertypes:
        yield _habit(f"subtype of {_short(habit.name, labels)}", habit, recipe)
    for method in recipe.methods:
        share = _most(method.members, method.direct, recipe)
        yield RecipeLine(_signature(method, labels), share, method.file, method.line)
    for habit in recipe.nested:
        yield _habit(f"nested {habit.name}{_subtype(habit.supertype, labels)}", habit, recipe)


def _signature(method: UsualMethod, labels: Labels) -> str:
    words = ["override" if method.overrides else "declare"]
    words += [f"@{_short(annotation, labels)}" for annotation in method.annotations]
    words += ["static"] * method.static
    if method.overloads > 1:
        return f"{' '.join(words)} {method.name}, in {method.overloads} overloads"
    parameters = [simple_name(type_) for type_ in method.parameters]
    if len(parameters) > _PARAMETERS_SHOWN:
        parameters[_PARAMETERS_SHOWN - 1 :] = ["…"]
    return f"{' '.join(words)} {method.name}({', '.join(parameters)})"


def _companion(companion: Companion, recipe: Recipe, labels: Labels) -> RecipeLine:
    if companion.owner:
        text = f"a {companion.kind} in {labels.name(companion.owner)}, like {companion.example}"
    else:
        text = "a class named just *" if companion.label == "*" else companion.label
        text += _subtype(companion.supertype, labels)
        text += ", a new one or one in use" * (companion.kind == "shared")
    return RecipeLine(text, _share(companion.members, recipe.size), companion.file, companion.line)


def _beside(recipe: Recipe, labels: Labels) -> Iterator[RecipeLine]:
    advised = {site.type for site in recipe.register if site.advised}
    for companion in recipe.companions:
        if companion.kind != "test":
            yield _companion(companion, recipe, labels)
        if (site := companion.site) and site.type not in advised:
            share = _share(site.members, companion.members)
            yield RecipeLine(f"  and name that in {_site_name(site)}", share, site.file, site.line)


def _site(site: Site, recipe: Recipe) -> RecipeLine:
    text = _site_name(site)
    if site.parts > 1:
        text = f"the nearest of {site.parts:,} files called {text}"
    share = _most(site.together or site.members, site.direct, recipe)
    return RecipeLine(text, share, site.file, site.line)


def _site_name(site: Site) -> str:
    return simple_name(site.type) if site.type else site.file.rpartition("/")[2]


def _exception(exception: Deviation, labels: Labels) -> RecipeLine:
    share = _share(exception.members, exception.size)
    return RecipeLine(exception_text(exception, labels), share, exception.file, exception.line)


def _subfamily(family: ClassFamily, recipe: Recipe, labels: Labels) -> RecipeLine:
    type_ = labels.facts.types[family.name]
    words = [labels.name(family.name)]
    if family.naming and family.naming != (recipe.naming and recipe.naming.name):
        words.append(f"named {family.naming}")
    if family.site and family.site.type not in (s.type for s in recipe.register if s.advised):
        words.append(f"registered in {_site_name(family.site)}")
    text = ", ".join(words)
    return RecipeLine(text, _share(family.size, recipe.size), type_.file, type_.line)


def _subtype(supertype: str | None, labels: Labels) -> str:
    return f", subtype of {_short(supertype, labels)}" if supertype else ""


def _marked(name: str, kind: str | None) -> str:
    return "@" * (kind == "annotation") + name


def _short(name: str, labels: Labels) -> str:
    """A library's type goes by its own name, as it does in source."""
    return labels.name(name) if name in labels.facts.types else simple_name(name)


def _most(members: int, direct: int, recipe: Recipe) -> str:
    """The share of the members or, if those are not most, that of the direct subtypes."""
    if is_usual(members, recipe.size) or not direct:
        return _share(members, recipe.size)
    return f"{_share(direct, recipe.direct)}{_DIRECT}"


def _share(members: int, size: int) -> str:
    return f"{members:,} of {size:,}"
