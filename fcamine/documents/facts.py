"""The relations of a project, or of one class."""

from collections import Counter

from fcamine.documents.coverage import size_line
from fcamine.documents.labels import Labels
from fcamine.documents.model import Document, Line, Row, Table
from fcamine.documents.phrases import Phrase, Span, Style, faint, number, strong
from fcamine.facts.model import RELATIONS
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
