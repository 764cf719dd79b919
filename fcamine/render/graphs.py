"""Structures and facts in the graph languages DOT and Mermaid."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from fcamine.documents.facts import telling
from fcamine.documents.labels import Labels
from fcamine.documents.phrases import Few, plain
from fcamine.documents.structures import captions
from fcamine.errors import LimitError, Setting
from fcamine.facts.model import Facts
from fcamine.idioms.model import Idiom
from fcamine.render.escaping import dot_string, mermaid_text
from fcamine.structures.model import Instance, Intent, Structure

_DOT_STYLES = {
    "specializes": "arrowhead=empty",
    "aggregates": "dir=both, arrowtail=diamond, arrowhead=vee",
    "has": "arrowhead=vee",
    "encloses": "dir=both, arrowtail=odot, arrowhead=vee",
}
_MERMAID_ARROWS = {"specializes": "--|>", "aggregates": "o-->", "has": "-->", "encloses": "-->"}
_MERMAID_CHARACTERS = 50_000
"""Mermaid's `maxTextSize`. Its `maxEdges` is 5,000 for class diagrams, and fewer than that fit."""


class Drawing(Struct, frozen=True):
    """Labelled boxes, and labelled arrows between their positions."""

    title: str
    boxes: Sequence[str]
    arrows: Sequence[tuple[str, int, int]]


def structure_drawing(
    structure: Structure, examples: Sequence[Instance], labels: Labels
) -> Drawing:
    boxes = [
        f"{role}: {plain(Few(caption.names, 2, caption.players))}"
        for role, caption in enumerate(captions(structure, examples, labels), start=1)
    ]
    return Drawing(" ".join([structure.id, *structure.patterns]), boxes, _arrows(structure.intent))


def idiom_drawing(idiom: Idiom) -> Drawing:
    boxes = [f"{number}: {role.label}" for number, role in enumerate(idiom.roles, start=1)]
    return Drawing(f"{idiom.id} {idiom.name}", boxes, _arrows(idiom.as_drawn))


def facts_drawing(facts: Facts) -> Drawing:
    number = {name: index for index, name in enumerate(facts.types)}
    arrows = [(f.relation, number[f.source], number[f.target]) for f in telling(facts.relations)]
    return Drawing("", list(facts.types), arrows)


def dot(drawings: Iterable[Drawing]) -> Iterator[str]:
    """The lines of one Graphviz graph with UML's arrows, and a frame for each titled drawing."""
    yield "digraph {"
    yield '  rankdir=BT; fontname="Helvetica"; labelloc=b;'
    yield '  node [shape=box, fontname="Helvetica"]; edge [fontname="Helvetica", fontsize=10];'
    for part, drawing in enumerate(drawings):
        yield f"  subgraph {'cluster' if drawing.title else 'part'}_{part} {{"
        yield f"    label={dot_string(drawing.title)};"
        for box, label in enumerate(drawing.boxes):
            yield f"    n{part}_{box} [label={dot_string(label)}];"
        for relation, source, target in drawing.arrows:
            style = _DOT_STYLES.get(relation, "arrowhead=vee, style=dashed")
            yield f'    n{part}_{source} -> n{part}_{target} [label="{relation}", {style}];'
        yield "  }"
    yield "}"


def mermaid(drawings: Iterable[Drawing]) -> list[str]:
    """The lines of one Mermaid class diagram, or LimitError if Mermaid would not draw it."""
    lines = ["classDiagram", "  direction BT"]
    characters = _length(lines)
    for part, drawing in enumerate(drawings):
        own = list(_mermaid_lines(drawing, part))
        characters += _length(own)
        if characters > _MERMAID_CHARACTERS:
            raise _too_large(part if drawing.title else _fitting_facts(own))
        lines += own
    return lines


def _arrows(intent: Intent) -> list[tuple[str, int, int]]:
    """Roles count from 1, and boxes from 0."""
    return [(relation, source - 1, target - 1) for relation, source, target in intent]


def _mermaid_lines(drawing: Drawing, part: int) -> Iterator[str]:
    if drawing.title:
        yield f"  %% {mermaid_text(drawing.title)}"
    for box, label in enumerate(drawing.boxes):
        yield f'  class n{part}_{box}["{mermaid_text(label)}"]'
    for relation, source, target in drawing.arrows:
        arrow = _MERMAID_ARROWS.get(relation, "..>")
        yield f"  n{part}_{source} {arrow} n{part}_{target} : {relation}"


def _length(lines: Sequence[str]) -> int:
    """As JavaScript counts, with the ends of the lines."""
    return sum(len(line.encode("utf-16-le", "replace")) // 2 + 1 for line in lines)


def _fitting_facts(lines: Sequence[str]) -> int:
    """So many facts are sure to fit, as each takes at most two boxes and an arrow."""
    return _MERMAID_CHARACTERS // (3 * max(_length([line]) for line in lines)) - 1


def _too_large(top: int) -> LimitError:
    problem = f"the diagram passes Mermaid's limit of {_MERMAID_CHARACTERS:,} characters. Try "
    fewer = (Setting("top", top), " or ") if top > 0 else ()
    return LimitError(problem, *fewer, Setting("format", "dot"))
