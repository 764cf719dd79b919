"""Structures and facts in the graph languages DOT and Mermaid, with UML's arrows."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from fcamine.facts.model import STRUCTURAL, Facts
from fcamine.render.escaping import dot_string, mermaid_text
from fcamine.render.labels import Labels
from fcamine.render.structures import captions, examples_of
from fcamine.render.terminal import some
from fcamine.structures.model import Scope, Structure

_DOT_STYLES = {
    "specializes": "arrowhead=empty",
    "aggregates": "dir=both, arrowtail=diamond, arrowhead=vee",
    "has": "arrowhead=vee",
}
_MERMAID_ARROWS = {"specializes": "--|>", "aggregates": "o-->", "has": "-->"}


class Drawing(Struct, frozen=True):
    """Labelled boxes, and labelled arrows between their positions."""

    title: str
    boxes: Sequence[str]
    arrows: Sequence[tuple[str, int, int]]


def structure_drawing(structure: Structure, scope: Scope, labels: Labels) -> Drawing:
    named = captions(structure, examples_of(structure, 1, scope, labels), labels)
    boxes = [
        f"{role}: {some(caption.names, 2, caption.players)}"
        for role, caption in enumerate(named, start=1)
    ]
    arrows = [(relation, source - 1, target - 1) for relation, source, target in structure.intent]
    return Drawing(" ".join([structure.id, *structure.patterns]), boxes, arrows)


def facts_drawing(facts: Facts) -> Drawing:
    """`uses` is drawn only where no other relation joins two types, since each implies it."""
    number = {name: index for index, name in enumerate(facts.types)}
    joined = {(fact.source, fact.target) for fact in facts.relations if fact.relation != "uses"}
    arrows = [
        (fact.relation, number[fact.source], number[fact.target])
        for fact in facts.relations
        if fact.relation != "uses" or (fact.source, fact.target) not in joined
    ]
    return Drawing("", list(facts.types), arrows)


def dot(drawings: Iterable[Drawing]) -> Iterator[str]:
    """The lines of one Graphviz graph, with a frame for each titled drawing."""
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


def mermaid(drawings: Iterable[Drawing]) -> Iterator[str]:
    """The lines of one Mermaid class diagram."""
    yield "classDiagram"
    yield "  direction BT"
    for part, drawing in enumerate(drawings):
        if drawing.title:
            yield f"  %% {mermaid_text(drawing.title)}"
        for box, label in enumerate(drawing.boxes):
            yield f'  class n{part}_{box}["{mermaid_text(label)}"]'
        for relation, source, target in drawing.arrows:
            arrow = _MERMAID_ARROWS[relation] if relation in STRUCTURAL else "..>"
            yield f"  n{part}_{source} {arrow} n{part}_{target} : {relation}"
