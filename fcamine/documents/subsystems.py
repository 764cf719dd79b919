"""The nested subsystems of a project."""

from collections.abc import Iterator, Sequence

from fcamine.clusters.model import Group, Subsystem, Subsystems
from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    NUMBERS,
    Column,
    Document,
    Line,
    NextStep,
    Row,
    Section,
    Table,
    fields,
    present,
)
from fcamine.documents.phrases import (
    Link,
    Phrase,
    Span,
    Style,
    counted,
    faint,
    joined,
    number,
    strong,
    term,
)
from fcamine.documents.questions import ask
from fcamine.errors import Setting
from fcamine.project.facade import Project
from fcamine.runtime.english import count

Partners = Sequence[tuple[Group, int]]
"""Groups at the other end of some dependencies, each with their number."""

_ROWS = 28
_STRAYS = 5
_DEPENDENCIES = 6
_COLUMNS = (
    Column("part"),
    Column("size", right=True),
    Column("id"),
    Column("key classes", clipped=True),
)
_CLOSED = faint(
    "A part marked + holds several; ",
    (Setting("top"), " with more rows, or ", Setting("within"), ", shows them."),
)


def subsystems_document(
    project: Project,
    *,
    k: int | None = None,
    seed: int = 0,
    within: str | None = None,
    top: int | None = None,
) -> Document:
    """With `top`, the lists go deeper or less deep."""
    result, labels = project.subsystems(k=k, seed=seed, within=within), Labels(project.facts)
    how = ("k chosen from the data (", Setting("k"), " sets it); ") if result.automatic else ""
    quality = Line(faint(how, f"modularization quality {result.quality:.2f} of 1"))
    opened = _opened(result.outline, top or _ROWS)
    is_cut = any(group.groups and group.id not in opened for group in all_groups(result.outline))
    blocks = present(
        Table(
            [_row(group, opened, labels, Style.NAME) for group in result.outline], columns=_COLUMNS
        ),
        Line(_CLOSED) if is_cut else None,
        _among(result, top or _DEPENDENCIES),
        *(_outside(result, result.within, top or _DEPENDENCIES) if result.within else ()),
        strays(result, labels, top or _STRAYS),
    )
    steps = [
        NextStep(ask("cluster", within=group.id, seed=seed or None), f"inside {group.label}")
        for group in result.outline[:1]
        if group.size > 1
    ]
    return Document(Line(strong(title(result))), blocks, steps, [quality])


def title(result: Subsystems) -> Phrase:
    size = count(sum(len(part.members) for part in result.clusters), "component")
    where = f" in {result.within.label}" if result.within else ""
    return f"{count(result.k, 'subsystem')} of ", term("component", size), where


def strays(result: Subsystems, labels: Labels, top: int | None = None) -> Section | None:
    """The classes that have most of their dependencies in a package of another subsystem."""
    rows = [
        Row(
            [
                labels.span(stray.name),
                f"{stray.package} ({stray.links:,})",
                f"{stray.expected_package} ({stray.expected_links:,})",
            ]
        )
        for stray in result.strays[:top]
    ]
    columns = Column("class"), Column("is in (links)"), Column("works with (links)")
    table = Table(rows, columns=columns, total=len(result.strays))
    return Section("In an unexpected package", [table], indented=False) if rows else None


def span(group: Group) -> Span:
    return Span(group.label, link=Link("subsystem", group.id))


def details(
    key_classes: Sequence[Span], uses: Partners, users: Partners, shown: int | None = None
) -> Table:
    """A group's key classes, and so many of the groups that it uses and that use it."""
    rows: list[tuple[str, Phrase]] = [("key classes", joined(key_classes))]
    for heading, found in ("uses", uses), ("used by", users):
        rows.append((heading, counted([(span(group), n) for group, n in found], shown, "; ")))
    return fields(rows)


def all_groups(groups: Sequence[Group]) -> Iterator[Group]:
    for group in groups:
        yield group
        yield from all_groups(group.groups)


def _opened(outline: Sequence[Group], rows: int) -> set[str]:
    """The ids of the largest groups whose parts fit into so many rows."""
    opened, waiting = set(), list(outline)
    rows -= len(outline)
    while waiting:
        waiting.remove(group := max(waiting, key=lambda group: group.size))
        if 0 < len(group.groups) <= rows:
            opened.add(group.id)
            waiting += group.groups
            rows -= len(group.groups)
    return opened


def _row(group: Group, opened: set[str], labels: Labels, style: Style = Style.CODE) -> Row:
    inner = group.groups if group.id in opened else ()
    label = Span(group.label, style), faint(" +") if group.groups and not inner else ""
    leaders = joined(labels.spans(group.key_classes[:2]))
    return Row(
        [label, number(group.size), faint(group.id), leaders],
        link=Link("subsystem", group.id),
        rows=[_row(part, opened, labels) for part in inner],
    )


def _among(result: Subsystems, top: int) -> Section | None:
    found = result.dependencies_among(result.outline)
    rows = [Row([number(d.count), (d.source, faint(" → "), d.target)]) for d in found[:top]]
    table = Table(rows, columns=[NUMBERS], total=len(found))
    return Section("Dependencies", [table], "one class using another") if found else None


def _outside(result: Subsystems, part: Subsystem, top: int) -> Iterator[Section]:
    uses = [(d.target, d.count) for d in result.outside if d.source == part.label]
    users = [(d.source, d.count) for d in result.outside if d.target == part.label]
    for heading, found in ("It uses", uses), ("It is used by", users):
        rows = [Row([number(links), label]) for label, links in found[:top]]
        note = count(sum(links for _, links in found), "dependency", "dependencies")
        yield Section(heading, [Table(rows, columns=[NUMBERS], total=len(found))], note)
