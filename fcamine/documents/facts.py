"""The relations of a project, or of one class."""

from collections import Counter
from collections.abc import Sequence

from fcamine.documents.coverage import size_line
from fcamine.documents.labels import Labels
from fcamine.documents.model import Document, Line, Row, Section, Table
from fcamine.documents.phrases import Phrase, Span, Style, faint, number, strong
from fcamine.facts.model import RELATIONS, Fact, Type
from fcamine.facts.verbs import VERBS
from fcamine.project.facade import Project


def facts_document(project: Project, name: str | None = None, top: int | None = None) -> Document:
    """The mined relations come first, as `uses` follows from them."""
    labels, subject = Labels(project.facts), name and project.resolve(name)
    facts = project.facts if name is None else project.facts_about(name)
    title: Phrase = strong(size_line(facts))
    if subject:
        where = f"  {facts.types[subject].kind}  {labels.place(subject)}"
        title = Span(subject, Style.NAME), faint(where)
    counts = Counter(fact.relation for fact in facts.relations)
    summary = ", ".join(f"{counts[each]:,} {each}" for each in RELATIONS if counts[each])
    order = {relation: index for index, relation in enumerate(RELATIONS)}
    listed = sorted(
        facts.relations,
        key=lambda fact: (fact.relation == "uses", fact.source != subject, order[fact.relation]),
    )
    rows = [
        Row([labels.span(f.source), number(f.relation), labels.span(f.target)], labels.place(f))
        for f in listed[: top or 40]
    ]
    table = Table(rows, total=len(listed))
    return Document(Line(title), [table], lead=[Line(summary or "no relations")])


def class_card(name: str, summary: str, labels: Labels, reason: str = "") -> Section:
    """What a class is, and perhaps why it matters."""
    type_ = labels.facts.types[name]
    lines = faint(f"{kind_of(type_)} {name}"), summary, faint(reason) if reason else ""
    return Section(Row([labels.span(name)]), [Line(line) for line in lines if line])


def kind_of(type_: Type) -> str:
    return f"generated {type_.kind}" if type_.generated else type_.kind


def relations_of(name: str, project: Project, labels: Labels) -> list[Row]:
    """A class's relations to others, and then theirs to it. Each leads to the other end."""
    facts = telling(project.facts_about(name).relations)
    rows = []
    for fact in sorted(facts, key=lambda f: (f.source != name, RELATIONS.index(f.relation))):
        if fact.source == name:
            verb, other = fact.relation, fact.target
        else:
            verb, other = VERBS[fact.relation].passive, fact.source
        rows.append(Row([(faint(f"{verb} "), labels.span(other))], labels.place(fact)))
    return rows


def telling(facts: Sequence[Fact]) -> list[Fact]:
    """`uses` is kept only where no other relation joins two types, since each implies it."""
    related = {(fact.source, fact.target) for fact in facts if fact.relation != "uses"}
    return [f for f in facts if f.relation != "uses" or (f.source, f.target) not in related]
