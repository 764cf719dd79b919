"""Structures: a list of cards, the variants of one, or one in full."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

from msgspec.structs import replace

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
from fcamine.documents.phrases import Few, Link, Phrase, Span, Style, faint, joined, strong, term
from fcamine.documents.questions import relations_word
from fcamine.documents.shapes import (
    additions,
    as_prefix,
    as_tags,
    design_sentence,
    difference,
    in_role,
)
from fcamine.errors import Setting
from fcamine.facts.model import STRUCTURAL
from fcamine.project.facade import Project
from fcamine.project.options import MiningOptions
from fcamine.runtime.english import count
from fcamine.structures import ids
from fcamine.structures.designs import central_role
from fcamine.structures.model import (
    ORDERS,
    Design,
    Instance,
    Intent,
    Mining,
    Neighbours,
    Scope,
    Structure,
)

Examples = Sequence[Instance]

_SHOWN = 5
_PLAYERS_SHOWN = 8
_DESIGNS_SHOWN = 8
_NEIGHBOURS_SHOWN = 4
_INCIDENTAL = "Incidental instances need a static field, a shared helper or generated code."
NEIGHBOURS_LEFT_OUT = (
    "Its neighbours are left out, as mining them is slow here; add ",
    Setting("neighbours", True),
    ".",
)
NONE_FOUND = "Try a lower order, ", Setting("relations", "all"), ", or fewer restrictions."


def mining_document(
    project: Project,
    *,
    sort: str = "interest",
    containing: str | None = None,
    top: int | None = None,
    **options: Unpack[MiningOptions],
) -> Document:
    mining = project.mine(sort=sort, top=top or _SHOWN, containing=containing, **options)
    if not project.facts.types:
        return no_java_document(project.facts)
    labels = Labels(project.facts)
    head = Line(title(mining, labels, containing))
    if not mining.structures:
        return Document(head, lead=[Line(faint(NONE_FOUND))])
    first = mining.structures[0].id
    steps = [
        NextStep(labels.ask_about("show", first, mining.scope), "designs and evidence"),
        NextStep(labels.ask_about("refine", first, mining.scope), "how it behaves"),
    ]
    return Document(head, _cards(mining, project, labels), steps)


def variants_document(
    project: Project, id: str, *, top: int | None = None, **around: Any
) -> Document:
    """`around` has the `corners` and `enums` of `Project.refine`."""
    mining, labels = project.refine(id, top=top or _SHOWN, **around), Labels(project.facts)
    variants = strong(f"{count(mining.total, 'behavioural variant')} of ")
    head = Line([variants, Span(id, Style.ID), _around(mining.scope, labels)])
    steps = [
        NextStep(labels.ask_about("show", found.id, mining.scope), "its evidence")
        for found in mining.structures[:1]
    ]
    return Document(head, _cards(mining, project, labels), steps)


def structure_document(
    project: Project, id: str, *, neighbours: bool = False, top: int | None = None, **around: Any
) -> Document:
    """With `neighbours`, those are found even if that is slow. `around` is as for the variants."""
    structure, labels, top = project.structure(id, **around), Labels(project.facts), top or _SHOWN
    designs = project.designs(structure, examples=0)
    centres = [design.centre for design in designs if design.incidental < design.instances]
    examples = project.examples(structure, top, centres=centres[:top])
    near = project.neighbours(structure) if neighbours else project.quick_neighbours(structure)
    head, lead = Line(headline(structure)), [Section("", [diagram(structure, examples, labels)])]
    if not examples:
        absent = Line(["It does not occur here", _around(structure.scope, labels), "."])
        return Document(head, [absent, *_neighbours(structure, near)], lead=lead)
    limit = max(len(examples), _DESIGNS_SHOWN)
    blocks = present(
        Section(
            "Designs", list(_designs(structure, designs, limit, project, labels)), indented=False
        ),
        Section("Players", [players(structure, labels)], indented=False),
        Section("Instances", list(_instances(structure, examples, labels)), indented=False),
        left_out(len(examples), structure.instances),
        *_neighbours(structure, near),
    )
    return Document(head, blocks, list(_steps_from(structure, labels)), lead)


def title(mining: Mining, labels: Labels, containing: str | None = None) -> Phrase:
    scope = mining.scope
    relations = term("relation", f"{relations_word(scope.relations)} relations")
    notes = relations, _around(scope, labels), f", containing {containing}" if containing else ""
    return (
        strong(f"{count(mining.total, 'structure')} of ", term("order"), f" {mining.order}"),
        f" among {count(mining.classes, 'class', 'classes')}",
        faint(" (", notes, ")"),
    )


def captions(structure: Structure, examples: Examples, labels: Labels) -> list[Caption]:
    """Name the roles. The first names come from one real instance, so they read true together."""
    named = []
    for index, role in enumerate(structure.roles):
        names = [example.classes[index] for example in examples[:_PLAYERS_SHOWN]]
        names += [player.name for player in role.top[:_PLAYERS_SHOWN]]
        named.append(Caption(tuple(labels.names(dict.fromkeys(names))), role.players))
    return named


def diagram(structure: Structure, examples: Examples, labels: Labels) -> Diagram:
    return Diagram(structure.intent, tuple(captions(structure, examples, labels)), added(structure))


def added(structure: Structure) -> Intent:
    """What a variant has beyond its parent; nothing for any other structure."""
    parent, dot, _ = structure.id.rpartition(".")
    inherited = ids.decode(parent)[1] if dot else structure.intent
    return tuple(attribute for attribute in structure.intent if attribute not in inherited)


def remark(structure: Structure) -> str:
    """Why a structure ranks where it does, or what a variant adds."""
    return additions(new) if (new := added(structure)) else structure.reason


def headline(structure: Structure) -> Phrase:
    return joined(_headline_cells(structure), "  ")


def best_design(structure: Structure, project: Project, labels: Labels) -> Phrase:
    """A sentence about it. The structure must occur."""
    return design_sentence(structure.intent, project.cast(structure), labels)


def players(structure: Structure, labels: Labels) -> Table:
    """Each role's players, with the number of tuples that each is in."""
    rows = []
    for number, role in enumerate(structure.roles, start=1):
        top = [(labels.span(p.name), f" ({p.tuples:,})") for p in role.top[:_PLAYERS_SHOWN]]
        rows.append(Row([faint(str(number)), Few(top, _PLAYERS_SHOWN, role.players)]))
    return Table(rows, columns=[NUMBERS])


def _headline_cells(structure: Structure) -> list[Phrase]:
    counts = count(structure.instances, "instance")
    if structure.tuples != structure.instances:
        counts += f" ({structure.tuples:,} tuples)"
    why = faint(words) if (words := remark(structure)) else ""
    cells = Span(structure.id, Style.ID), as_tags(structure.patterns), counts, why
    return [cell for cell in cells if cell]


def _cards(mining: Mining, project: Project, labels: Labels) -> list[Block]:
    cards = (_card(found, project, labels) for found in mining.structures)
    return present(*cards, left_out(len(mining.structures), mining.total))


def _card(structure: Structure, project: Project, labels: Labels) -> Section:
    """Its best design, the diagram, and all instances of a rare structure or three of any other."""
    examples = project.examples(
        structure, structure.instances if structure.instances <= _SHOWN else 3
    )
    rows = _instance_table(examples, labels) if structure.instances > 1 else None
    blocks = present(
        Line(best_design(structure, project, labels)), diagram(structure, examples, labels), rows
    )
    return Section(Row(_headline_cells(structure)), blocks, link=Link("structure", structure.id))


def _instance_table(instances: Examples, labels: Labels) -> Table:
    rows = [
        Row([in_role(role, labels.span(name)) for role, name in enumerate(found.classes, start=1)])
        for found in instances
    ]
    return Table(rows, Layout.INSTANCES)


def _designs(
    structure: Structure, designs: Sequence[Design], limit: int, project: Project, labels: Labels
) -> Iterator[Block]:
    """For each design its size, such as `10 around Cache`, and a sentence about it."""
    for design in designs[:limit]:
        share = "all" if design.incidental == design.instances else f"{design.incidental:,}"
        note = faint(f"  {share} incidental") if design.incidental else ""
        centre = labels.span(design.centre, Style.NAME)
        cast = project.cast(structure, centre=design.centre)
        head = joined([(f"{design.instances:,} around ", centre), as_tags(cast.patterns)], "  ")
        yield Section(Row([(head, note)]), [Line(design_sentence(structure.intent, cast, labels))])
    if len(designs) > limit:
        yield Line(faint(f"… and {count(len(designs) - limit, 'more design')}"))
    if any(design.incidental for design in designs[:limit]):
        yield Line(faint(_INCIDENTAL))


def _instances(structure: Structure, examples: Examples, labels: Labels) -> Iterator[Block]:
    """Those of one design stand together."""
    role = central_role(structure.intent)
    by_centre: dict[str, list[Instance]] = {}
    for instance in examples:
        by_centre.setdefault(instance.classes[role - 1], []).append(instance)
    for centre, instances in by_centre.items():
        if len(by_centre) > 1:
            yield Line(strong("Around ", labels.span(centre)))
        for instance in instances:
            yield _instance_table([instance], labels)
            yield labels.evidence(fact for fact in instance.evidence if labels.place(fact).file)


def _neighbours(structure: Structure, neighbours: Neighbours | None) -> Iterator[Block]:
    if neighbours is None:
        yield Line(faint(NEIGHBOURS_LEFT_OUT))
        return
    sides = ("More general", neighbours.general), ("More specific", neighbours.specific)
    for heading, found in sides:
        rows = [_neighbour(each, structure) for each in found[:_NEIGHBOURS_SHOWN]]
        rest = ", ".join(each.id for each in found[_NEIGHBOURS_SHOWN:])
        if rows:
            also = Line(faint(f"also {rest}")) if rest else None
            table = Table(rows, columns=[TEXT, NUMBERS])
            yield Section(heading, present(table, also), indented=False)


def _neighbour(structure: Structure, origin: Structure) -> Row:
    shape = as_prefix(structure.patterns), difference(origin.intent, structure.intent)
    cells = Span(structure.id, Style.ID), f"{structure.instances:,}×", shape
    return Row(cells, link=Link("structure", structure.id))


def _steps_from(structure: Structure, labels: Labels) -> Iterator[NextStep]:
    id, scope = structure.id, structure.scope
    yield NextStep(labels.ask_about("refine", id, scope), "how it behaves")
    if scope.order + 1 in ORDERS:
        # The id brings its own relations.
        larger = replace(scope, order=scope.order + 1, relations=STRUCTURAL)
        yield NextStep(labels.ask_within("mine", larger, containing=id), "one class more")


def _around(scope: Scope, labels: Labels) -> Phrase:
    return (", around ", joined(labels.spans(scope.corners), " or ")) if scope.corners else ""
