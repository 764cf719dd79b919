"""Which classes come first: by prominence, or as those to read first."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from fcamine.documents.labels import Labels
from fcamine.documents.model import NUMBERS, TEXT, Document, Line, NextStep, Row, Table
from fcamine.documents.phrases import Bar, Phrase, Style, faint, joined, number, strong
from fcamine.documents.questions import ask
from fcamine.project.facade import Project
from fcamine.project.options import MiningOptions
from fcamine.rankings.model import Ranked


def ranking_document(
    project: Project,
    by: str = "prominence",
    top: int | None = None,
    **options: Unpack[MiningOptions],
) -> Document:
    classes, labels = project.rank(by=by, **options).classes, Labels(project.facts)
    shown, order = classes[: top or 20], project.scope(**options).order
    if not shown:
        return Document(Line(none_prominent(order)))
    if by == "key":
        title = "Classes to read first"
        summaries = project.summaries(entry.name for entry in shown)
        said = [_why_key(entry, summaries) for entry in shown]
    else:
        title = f"Classes by prominence in structures of order {order}"
        said = [_how_prominent(entry, shown[0], labels) for entry in shown]
    rows = [
        Row([faint(str(rank)), labels.span(entry.name, Style.NAME), *cells])
        for rank, (entry, cells) in enumerate(zip(shown, said, strict=True), start=1)
    ]
    columns = NUMBERS, TEXT, TEXT if by == "key" else NUMBERS
    step = NextStep(ask("explain", name=labels.name(shown[0].name)), "what it is for")
    return Document(Line(strong(title)), [Table(rows, columns=columns, total=len(classes))], [step])


def none_prominent(order: int) -> str:
    return f"No class plays a role in a structure of order {order}."


def _why_key(entry: Ranked, summaries: Mapping[str, str]) -> Sequence[Phrase]:
    reason = faint(entry.reason) if entry.reason else ""
    return [joined([summaries.get(entry.name, ""), reason], "\n")]


def _how_prominent(entry: Ranked, first: Ranked, labels: Labels) -> Sequence[Phrase]:
    package = labels.facts.types[entry.name].package
    return number(f"{entry.score:.1%}"), Bar(entry.score / first.score), faint(package)
