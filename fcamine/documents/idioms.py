"""Idioms: a list of cards, or one in full."""

from collections.abc import Mapping, Sequence

from fcamine.documents.coverage import no_java_document
from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    NUMBERS,
    TEXT,
    Block,
    Caption,
    Diagram,
    Document,
    Layout,
    Line,
    NextStep,
    Row,
    Section,
    Table,
    left_out,
    present,
)
from fcamine.documents.phrases import Link, Phrase, Span, Style, faint, joined, number, strong
from fcamine.documents.questions import ask
from fcamine.documents.shapes import as_tags, in_role
from fcamine.facts.names import matching
from fcamine.idioms import MIN_INSTANCES
from fcamine.idioms.model import Idiom, IdiomInstance
from fcamine.project.facade import Project
from fcamine.runtime.english import capitalized, count

Classes = Sequence[str | None]

_SHOWN = 10
_WITH_DIAGRAM = 3
_WITH_EVIDENCE = 2
_SIDE_BY_SIDE = 3


def idioms_document(
    project: Project,
    *,
    corners: Sequence[str] = (),
    min_instances: int = MIN_INSTANCES,
    top: int | None = None,
) -> Document:
    idioms = project.idioms(corners=corners, min_instances=min_instances)
    if not project.facts.types:
        return no_java_document(project.facts)
    if not idioms:
        own = tuple(name for name in corners if matching(project.facts.types, name))
        steps = [NextStep(ask("mine", corners=own), "recurring structures, whoever plays them")]
        if own:
            steps[:0] = [
                NextStep(ask("explain", name=own[0]), "its neighbours, in groups"),
                NextStep(ask("explore", corners=own), "all that a group works with, on +"),
            ]
        if min_instances >= MIN_INSTANCES:
            rarer = ask("idioms", corners=tuple(corners), min_instances=2)
            steps.insert(0, NextStep(rarer, "also rarer ones"))
        reason = Line(faint(none_found(min_instances, corners)))
        return Document(Line(title(idioms, corners)), steps=steps, lead=[reason])
    labels, shown = Labels(project.facts), idioms[: top or _SHOWN]
    drawn = [idiom for idiom in shown if _has_partners(idiom)][:_WITH_DIAGRAM]
    cards = (_card(project, idiom, labels, drawn=idiom in drawn) for idiom in shown)
    steps = [NextStep(ask("show", id=shown[0].id), "all instances, with evidence")]
    blocks = present(*cards, left_out(len(shown), len(idioms)))
    return Document(Line(title(idioms, corners)), blocks, steps + _recipe_step(shown[0], labels))


def idiom_document(
    project: Project, id: str, *, corners: Sequence[str] = (), top: int | None = None
) -> Document:
    """With corners, it lists only the instances that hold one of them."""
    idiom, labels = project.idiom(id), Labels(project.facts)
    instances = list(project.idiom_instances(idiom, corners=corners))
    head = Line(headline(idiom))
    lead = [Section("", [*sentences(project, idiom, labels), diagram(idiom, labels)])]
    roles = Section("Roles", [_roles_in_full(idiom)])
    if not instances:
        return Document(head, [roles, Line("None of its instances holds that class.")], lead=lead)
    shown = [found.classes for found in instances[: top or _SHOWN]]
    each = (_evidence(found, labels) for found in instances[:_WITH_EVIDENCE])
    evidence = [claims for claims in each if claims.rows]
    blocks = present(
        roles,
        Section("Instances", [_side_by_side(idiom, shown, labels, len(instances))]),
        Section("Evidence", evidence) if evidence else None,
    )
    return Document(head, blocks, _recipe_step(idiom, labels), lead)


def title(idioms: Sequence[Idiom], corners: Sequence[str] = ()) -> Phrase:
    around = f" around {' or '.join(corners)}" if corners else ""
    what = "that it is in" if corners else "that this project repeats, the most central first"
    note = faint(f"  the designs {what}") if idioms else ""
    return strong(count(len(idioms), "idiom") + around), note


def none_found(min_instances: int = MIN_INSTANCES, corners: Sequence[str] = ()) -> str:
    """Plainer designs may well be repeated, and the explorer lists those around a corner."""
    where = f" around {' or '.join(corners)}" if corners else ""
    return f"No design with {max(min_instances, 2):,} or more instances stands out{where}."


def headline(idiom: Idiom) -> Phrase:
    names = Span(idiom.id, Style.ID), Span(idiom.name, Style.NAME), as_tags(idiom.patterns)
    return joined(names, "  ")


def summary(idiom: Idiom) -> str:
    return f"{capitalized(idiom.summary)}."


def sentences(project: Project, idiom: Idiom, labels: Labels) -> list[Line]:
    family = [idiom.family] if idiom.family and idiom.family in project.facts.types else []
    return sentences_with(project.summaries(family), idiom, labels)


def sentences_with(summaries: Mapping[str, str], idiom: Idiom, labels: Labels) -> list[Line]:
    """What its supertype is for, what its members share, and what they write."""
    said = [Line(f"{capitalized(each)}.") for each in (idiom.summary, *idiom.details)]
    is_by_suffix = idiom.roles[0].traits[0].kind == "supertype suffix"  # not all have that one type
    if idiom.family and not is_by_suffix and (purpose := summaries.get(idiom.family)):
        said.insert(0, Line((labels.span(idiom.family), ": ", faint(purpose))))
    return said


def diagram(idiom: Idiom, labels: Labels) -> Diagram:
    """Each box names its role's player in the most typical instance, and who else may play it.

    Of the relations of a class that all instances share, only those with role 1 are drawn.
    """
    captions = [
        Caption((example,), role.players, "" if role.single else role.label, role.optional)
        for role, example in zip(idiom.roles, labels.names(_examples(idiom)), strict=True)
    ]
    singles = {at for at, role in enumerate(idiom.roles, start=1) if role.single}
    drawn = (a for a in idiom.as_drawn if idiom.corner or 1 in a[1:] or singles.isdisjoint(a[1:]))
    return Diagram(tuple(drawn), tuple(captions))


def outline(idiom: Idiom, labels: Labels) -> Diagram:
    """The diagram with only what finds each role, and without the classes that all share."""
    if idiom.corner:
        return diagram(idiom, labels)
    order = 2 + sum(not role.single for role in idiom.roles[2:])  # single roles come last
    linked = [{n, role.link.role} for n, role in enumerate(idiom.roles[:order], 1) if role.link]
    whole = diagram(idiom, labels)
    return Diagram(tuple(a for a in whole.intent if {a[1], a[2]} in linked), whole.captions[:order])


def roles_table(idiom: Idiom, labels: Labels) -> Table:
    """Who plays each role, how usual that is, and its player in a typical instance."""
    rows = []
    described = zip(idiom.roles, _shares(idiom), _examples(idiom), strict=True)
    for at, (role, share, example) in enumerate(described, start=1):
        usual = number(share) if role.optional or not role.single else ""
        player = "" if role.single else labels.span(example)
        rows.append(Row([faint(str(at)), role.label, usual, player]))
    return Table(rows, columns=[NUMBERS, TEXT, NUMBERS])


def role_notes(idiom: Idiom) -> list[str]:
    """For each role, how many classes play it, and how usual that is."""
    if idiom.corner:
        return [f"{share} such classes" if share else "one class" for share in _shares(idiom)]
    first, *others = _shares(idiom)
    notes = [f"{first} such classes"]
    for role, share in zip(idiom.roles[1:], others, strict=True):
        who = "one class" if role.single else count(role.players, "class", "classes")
        notes.append(f"{who}, for {share}")
    return notes


def _has_partners(idiom: Idiom) -> bool:
    return any(not role.single for role in idiom.roles[1:])


def _card(project: Project, idiom: Idiom, labels: Labels, *, drawn: bool) -> Section:
    """The sentences, and then a diagram with some instances, or the roles, or some members."""
    blocks: list[Block] = [*sentences(project, idiom, labels)]
    varied = [at for at, role in enumerate(idiom.roles) if not role.single]
    if drawn:
        blocks.append(outline(idiom, labels))
    if len(varied) == 1:
        members = [name for row in idiom.instances if (name := row[varied[0]])]
        blocks.append(Line((faint("Such as "), labels.few(members, _SIDE_BY_SIDE))))
    elif drawn:
        blocks.append(_side_by_side(idiom, idiom.instances[:_SIDE_BY_SIDE], labels))
    else:
        blocks.append(roles_table(idiom, labels))
    return Section(Row([headline(idiom)]), blocks, link=Link("idiom", idiom.id))


def _shares(idiom: Idiom) -> list[str]:
    """For each role, how usual it is: `85 of 89`.

    For role 1 these are the classes with its traits that play it. For any other, they are the
    players of role 1 that have it filled.
    """
    lead = idiom.roles[0]
    if idiom.corner:
        return [
            "" if role.single else f"{role.players:,} of {role.family:,}" for role in idiom.roles
        ]
    others = [f"{role.filled:,} of {lead.players:,}" for role in idiom.roles[1:]]
    return [f"{lead.players:,} of {lead.family:,}", *others]


def _roles_in_full(idiom: Idiom) -> Table:
    described = enumerate(zip(idiom.roles, role_notes(idiom), strict=True), start=1)
    rows = [Row([faint(str(at)), role.label, note]) for at, (role, note) in described]
    return Table(rows, columns=[NUMBERS])


def _side_by_side(
    idiom: Idiom, instances: Sequence[Classes], labels: Labels, total: int = 0
) -> Table:
    """A role that is one class for all instances needs no column."""

    def cells(classes: Classes) -> list[Phrase]:
        players = enumerate(zip(idiom.roles, classes, strict=True), start=1)
        return [
            in_role(at, labels.span(name) if name else "-")
            for at, (role, name) in players
            if not role.single
        ]

    return Table([Row(cells(classes)) for classes in instances], Layout.INSTANCES, total=total)


def _examples(idiom: Idiom) -> list[str]:
    """For each role, its player in the first instance that fills it."""
    return [next(filter(None, column)) for column in zip(*idiom.instances, strict=True)]


def _evidence(instance: IdiomInstance, labels: Labels) -> Table:
    by_role = sorted(instance.evidence, key=lambda fact: instance.classes.index(fact.source))
    return labels.evidence((fact for fact in by_role if labels.place(fact).file), statics=False)


def _recipe_step(idiom: Idiom, labels: Labels) -> list[NextStep]:
    if idiom.family is None:
        return []
    return [NextStep(ask("recipe", name=labels.name(idiom.family)), "how to add one more")]
