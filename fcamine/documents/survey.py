"""The structures that are common or peculiar among several projects."""

from collections.abc import Sequence

from fcamine.documents.model import (
    NUMBERS,
    TEXT,
    Column,
    Document,
    Line,
    Row,
    Section,
    Table,
    present,
)
from fcamine.documents.phrases import Phrase, Span, Style, faint, strong
from fcamine.documents.shapes import sentence
from fcamine.facts.names import simple_name
from fcamine.runtime.english import count
from fcamine.surveys.model import Spread, Survey

_COLUMNS = (
    Column("project"),
    *(Column(title, right=True) for title in ("classes", "structures", "only here")),
)


def survey_document(survey: Survey, top: int | None = None) -> Document:
    top = top or 3
    rows = [
        Row([one.project, f"{one.classes:,}", f"{one.structures:,}", f"{len(one.peculiar):,}"])
        for one in survey.projects
    ]
    title = f"{count(len(survey.projects), 'project')}, structures of order {survey.order}"
    failed = [Row([failure.project, failure.error]) for failure in survey.failed]
    peculiar = [
        _section(f"Only in {one.project}", one.peculiar, top, named=True)
        for one in survey.projects
        if one.peculiar
    ]
    blocks = present(
        Table(rows, columns=_COLUMNS),
        _section("Common everywhere", survey.common, top, named=False),
        _section("In most", survey.shared, top, named=False) if not survey.common else None,
        *peculiar,
        Section("Failed", [Table(failed)]) if failed else None,
    )
    return Document(Line(strong(title)), blocks)


def _section(title: str, spreads: Sequence[Spread], top: int, *, named: bool) -> Section:
    rows = [_row(spread, named=named) for spread in spreads[:top]]
    table = Table(rows, columns=[TEXT, NUMBERS], total=len(spreads))
    return Section(title, [table], count(len(spreads), "structure"))


def _row(spread: Spread, *, named: bool) -> Row:
    """Roles are letters. Only a structure of a single project has players to name."""
    least, most = min(spread.instances.values()), max(spread.instances.values())
    counts = f"{least:,}×" if least == most else f"{least:,} to {most:,}×"
    words: Phrase = sentence(spread.intent, "ABCDEF", spread.patterns)
    if named:
        players = zip("ABCDEF", map(simple_name, spread.players), strict=False)
        words = words, faint("\nmostly " + ", ".join(f"{role} {name}" for role, name in players))
    return Row([Span(spread.id, Style.ID), counts, words])
