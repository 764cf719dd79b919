"""How to add one more class of a family, and which families there are."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    Column,
    Document,
    Layout,
    Line,
    NextStep,
    Row,
    Section,
    Table,
    present,
)
from fcamine.documents.phrases import (
    Few,
    Link,
    Phrase,
    Span,
    Style,
    faint,
    joined,
    number,
    plain,
    strong,
)
from fcamine.documents.questions import ask
from fcamine.documents.recipe_rows import asides, class_name, site_name, steps, type_name
from fcamine.families.index import MIN_MEMBERS
from fcamine.project.facade import Project
from fcamine.recipes.model import Recipe, is_sizeable
from fcamine.runtime.english import count

_STEPS_SHOWN = 3
_ROWS_SHOWN = ((16, 4), (12, 2), (8, 1))
"""The most rows of a step and of an aside, for ever smaller screens."""
_MAKE_FAMILIES = ("library supertypes", "annotations")
NO_FAMILIES = f"No supertype or annotation has a family of {MIN_MEMBERS} or more classes."


def families_document(project: Project, top: int | None = None) -> Document:
    families, labels = project.families(), Labels(project.facts)
    if not families:
        return Document(Line(NO_FAMILIES))
    rows = [
        Row(
            [
                family_span(family.name, family.kind, labels, Style.NAME),
                number(family.size),
                family.naming or "",
                f"{site_name(family.site)} ({family.site.members:,})" if family.site else "",
            ],
            link=Link("recipe", family.name),
        )
        for family in families[: top or 15]
    ]
    titles = "family", "members", "named", "registered in (Java)"
    columns = [Column(heading, right=heading == "members") for heading in titles]
    table = Table(rows, columns=columns, total=len(families))
    step = NextStep(ask("recipe", name=labels.name(families[0].name)), "how to add one")
    return Document(Line(strong("The families that are extended most")), [table], [step])


def recipe_document(project: Project, name: str, top: int | None = None) -> Document:
    """`top` limits the rows of each part. Without it, there are shorter versions."""
    recipe, labels = project.recipe(name), Labels(project.facts)
    if recipe.family is None:
        return _no_family(recipe, labels)
    whole, *shorter = (
        document(recipe, labels, *rows) for rows in ([(top, top)] if top else _ROWS_SHOWN)
    )
    return replace(whole, shorter=shorter)


def document(
    recipe: Recipe, labels: Labels, of_step: int | None = None, of_aside: int | None = None
) -> Document:
    """That of a family, with at most so many rows in each part."""
    parts = [(heading, "", rows, of_step) for heading, rows in steps(recipe, labels).items()]
    parts += [(*aside, of_aside) for aside in asides(recipe, labels)]
    shares = (plain(row.cells[0]) for _, _, rows, _ in parts for row in rows)
    columns = [Column(right=True, width=max(map(len, shares), default=0))]
    sections = [
        Section(heading, [Table(rows[:most], Layout.STEPS, columns, total=len(rows))], note)
        for heading, note, rows, most in parts
    ]
    head = Line([strong(title(recipe, labels)), faint(f"  {count(recipe.size, 'member')}")])
    notes = [Line(faint(remark)) for remark in _remarks(recipe)]
    lead, onward = present(_whose(recipe, labels)), list(_onward(recipe, labels))[:_STEPS_SHOWN]
    return Document(head, [*sections, *notes], onward, lead=lead, spaced=False)


def title(recipe: Recipe, labels: Labels) -> str:
    return f"To add one more {_marked(labels.name(recipe.family or ''), recipe.kind)}"


def family_span(family: str, kind: str | None, labels: Labels, style: Style = Style.PLAIN) -> Span:
    return Span(_marked(type_name(family, labels), kind), style, Link("recipe", family))


def has_no_family(name: str) -> str:
    return f"{name} has no family: no supertype or annotation groups it with other classes"


def _onward(recipe: Recipe, labels: Labels) -> Iterator[NextStep]:
    """The recipes of the usual base, and of the classes that go with a member."""
    if recipe.base:
        yield NextStep(
            ask("recipe", name=labels.name(recipe.base.name)), "the same for its subtypes alone"
        )
    types = {c.supertype: c.label for c in reversed(recipe.companions) if c.kind == "class"}
    for supertype, label in reversed(types.items()):
        if supertype and supertype != recipe.family:
            purpose = f"how to write its {class_name(label)}"
            yield NextStep(ask("recipe", name=labels.name(supertype)), purpose)


def _remarks(recipe: Recipe) -> Iterator[Phrase]:
    """What the members do not have in common, and what could not be looked at."""
    habits = recipe.annotations or recipe.supertypes or recipe.nested or recipe.inner_annotation
    registered = any(site.advised for site in recipe.register)
    if recipe.size < MIN_MEMBERS:
        yield "The family is too small to have a convention."
    elif not (habits or recipe.methods or registered or recipe.companions):
        yield "This family has no convention for what to write or where to register it."
    elif not registered and not any(companion.register for companion in recipe.companions):
        yield _no_registry(recipe)
    if recipe.needs_source:
        yield _needs_source(recipe.needs_source)
    if unread := [f"{note.path} ({note.reason})" for note in recipe.unread]:
        yield "Not searched: ", Few(unread, 1), "."


def _needs_source(needs: Sequence[str]) -> str:
    return f"This needs source, not a facts file: {', '.join(needs)}."


def _no_registry(recipe: Recipe) -> str:
    """A file that names a good part of the members is still the first place to look."""
    for site in recipe.register[:1]:
        if is_sizeable(site.members, recipe.size):
            name = site.file.rpartition("/")[2] or site_name(site)
            return f"There is no usual registry, but {name} names {site.members:,} of the members."
    return "No file names most of the members, so there is no usual registry."


def _whose(recipe: Recipe, labels: Labels) -> Line | None:
    if recipe.asked == recipe.family:
        return None
    others = [_marked(labels.name(other.name), other.kind) for other in recipe.other_families]
    also = ("; it is also in ", Few(others, 3)) if others else ""
    return Line(["This is the family of ", labels.span(recipe.asked), also, "."])


def _no_family(recipe: Recipe, labels: Labels) -> Document:
    name, lead = labels.name(recipe.asked), []
    onward = [NextStep(ask("recipe"), "the families that there are")]
    if needs := [need for need in recipe.needs_source if need in _MAKE_FAMILIES]:
        lead.append(Line(faint(_needs_source(needs))))
    if recipe.similar:
        similar = joined(labels.spans(recipe.similar[:5]))
        lead.append(Line(["The classes most like it are ", similar, "."]))
        onward.insert(0, NextStep(ask("similar", name=name), "what they have in common"))
    return Document(Line(f"{has_no_family(name)}."), steps=onward, lead=lead)


def _marked(name: str, kind: str | None) -> str:
    return f"@{name}" if kind == "annotation" else name
