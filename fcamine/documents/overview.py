"""The one screen that answers a newcomer's first questions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.architecture.entry_points import EntryPoint
from fcamine.architecture.routes import ANY_VERB
from fcamine.documents import modules
from fcamine.documents.coverage import WHAT_IS_WHERE, coverage_line, size_line, unread_line
from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    Document,
    Layout,
    Line,
    NextStep,
    Row,
    Section,
    Table,
    present,
)
from fcamine.documents.patterns import by_pattern, notable
from fcamine.documents.phrases import (
    Few,
    Link,
    LinkKind,
    Span,
    Style,
    faint,
    strong,
    warning,
)
from fcamine.documents.questions import LIMITS, ask
from fcamine.facts.detail import Detail, detail_of
from fcamine.patterns.model import Candidate
from fcamine.project.facade import Project
from fcamine.project.overview import Overview, overview
from fcamine.runtime.english import capitalized, count, listed
from fcamine.structures.model import Scope

_NEEDS_SOURCE = "they need source, and this facts file has no members"
_UNTOLD = {
    Detail.MEMBERS: "annotations, routes or service files",
    Detail.ANNOTATIONS: "routes or service files",
}
_SMALL = {"main": 0.01, "plugin": 0.1, "provider": 0.1, "filter": 0.1}
"""An entry point that reaches less than this share of the types is a tool on the side."""
_CLASSES = 8


class _Room(NamedTuple):
    """How many rows each section gets, and whether there is a line between them."""

    rows: tuple[int, int, int, int, int]
    steps: int | None
    spaced: bool


_ROOMS = (
    _Room((6, 3, _CLASSES, 4, 3), 4, True),
    _Room((5, 3, 6, 3, 2), 3, True),
    _Room((4, 2, 5, 3, 2), 3, False),
    _Room((3, 2, 4, 2, 1), 2, False),
    _Room((3, 1, 3, 2, 1), 2, False),
    _Room((2, 1, 3, 1, 1), 1, False),
)


def overview_document(project: Project, top: int | None = None) -> Document:
    """Without `top`, it has shorter versions, so that it fits the screen."""
    found, labels = overview(project, structures=False), Labels(project.facts)
    head = headlines(found, labels)
    if not project.facts.types:
        return replace(head, steps=[WHAT_IS_WHERE], spaced=False)
    leaders = found.key_classes.classes[: top or _CLASSES]
    summaries, steps = project.summaries(entry.name for entry in leaders), _steps(found, labels)

    def screen(room: _Room) -> Document:
        blocks = sections(found, summaries, labels, room.rows)
        return replace(head, blocks=blocks, steps=steps[: room.steps], spaced=room.spaced)

    whole, *shorter = map(screen, [_Room((top,) * 5, None, True)] if top else _ROOMS)
    return replace(whole, shorter=shorter)


def headlines(found: Overview, labels: Labels) -> Document:
    """What this is, and how much of it was read."""
    facts = labels.facts
    refusal = warning(f"Left out for a limit: {', '.join(found.refused)}. Raise ", LIMITS, ".")
    lead = present(
        Line(faint(coverage_line(facts.coverage, warn=False))) if facts.coverage else None,
        Line(refusal) if found.refused else None,
    )
    return Document(Line(strong(size_line(facts))), lead=lead, warning=unread_line(facts))


def sections(
    found: Overview, summaries: Mapping[str, str], labels: Labels, rows: Sequence[int | None]
) -> list[Section]:
    """A newcomer's five questions in order, each with one table of at most so many `rows`."""
    return [
        modules.section(found.modules, rows[0]),
        _entry_points(found.entry_points, rows[1], labels),
        _key_classes(found, summaries, rows[2], labels),
        _idioms(found, rows[3]),
        _patterns(found, rows[4], labels),
    ]


def entry_points_by_kind(entries: Sequence[EntryPoint]) -> dict[str, list[str]]:
    """Their names by the title of their kind, in their order."""
    by_kind = defaultdict(list)
    for entry in entries:
        by_kind[entry.title].append(entry.name)
    return dict(by_kind)


def _entry_points(entries: Sequence[EntryPoint] | None, top: int | None, labels: Labels) -> Section:
    by_kind, rows = entry_points_by_kind(entries or ()), []
    for title, names in list(by_kind.items())[:top]:
        routes = sum(len(entry.routes) for entry in entries or () if entry.title == title)
        served = faint(f"; {count(routes, 'route')}") if routes else ""
        rows.append(Row([title, (strong(labels.few(names, 3)), served)], link=Link("entry", title)))
    note = "where execution comes in"
    if others := list(by_kind)[len(rows) :]:
        note += f"; also {listed(others)}"
    if entries is None:
        note = _NEEDS_SOURCE
    elif (held := detail_of(labels.facts)) < Detail.ROUTES:
        note = f"a facts file of version {held.value} has no {_UNTOLD[held]}"
    elif not entries:
        note = "none found, so other code probably calls it as a library"
    # A main method that prints the version does not make a library an application.
    elif all(e.reach + 1 < _SMALL.get(e.kind, 0) * len(labels.facts.types) for e in entries):
        note = "only small tools, so it is probably a library"
    return _section("entry", "Entry points", note, rows)


def _key_classes(
    found: Overview, summaries: Mapping[str, str], top: int | None, labels: Labels
) -> Section:
    """Each with its first reason, and with what it is or else its other reasons."""
    rows = []
    for entry in found.key_classes.classes[:top]:
        first, _, others = entry.reason.partition(", ")
        what = summaries.get(entry.name) or faint(others)
        cells = labels.span(entry.name, Style.NAME), faint(first), what
        rows.append(Row(cells, link=Link("class", entry.name)))
    if labels.facts.coverage and labels.facts.coverage.mostly_unread:
        note = "its main classes, which are not the project's"
        return _section("class", "In the Java part", note, rows)
    return _section("class", "Read first", "the classes that the rest is built on", rows)


def _idioms(found: Overview, top: int | None) -> Section:
    rows = [
        Row([capitalized(idiom.summary)], link=Link("idiom", idiom.id))
        for idiom in found.idioms[:top]
    ]
    note = f"designs that this project repeats; {_in_all(found.idioms)}"
    return _section("idiom", "Idioms", note, rows)


def _patterns(found: Overview, top: int | None, labels: Labels) -> Section:
    if found.patterns is None:
        return _section("pattern", "Patterns", _NEEDS_SOURCE, [])
    rows, designs = [], notable(found.patterns)
    for pattern, candidates in list(by_pattern(designs).items())[:top]:
        names = Few([_named(each, labels) for each in candidates], 3)
        rows.append(Row([Span(pattern, Style.PATTERN), names], link=Link("pattern", pattern)))
    note = f"well-known designs, the most central first; {_in_all(designs)}"
    if routine := len(found.patterns) - len(designs):
        note += f", besides {routine:,} routine"
    return _section("pattern", "Patterns", note, rows)


def _named(candidate: Candidate, labels: Labels) -> Span:
    """After a class of the project that plays the pattern's main role."""
    own = (name for name in candidate.roles[candidate.anchor] if name in labels.facts.types)
    return Span(labels.name(next(own, candidate.name)), Style.CODE, Link("candidate", candidate.id))


def _in_all(found: Sequence[object]) -> str:
    return f"{len(found):,} in all" if found else "none found"


def _section(kind: LinkKind, title: str, note: str, rows: Sequence[Row]) -> Section:
    return Section(title, [Table(rows, Layout.SUMMARY)], note, Link(kind))


def _steps(found: Overview, labels: Labels) -> list[NextStep]:
    steps = [NextStep(ask("explore"), "step by step")]
    if routes := next((entry.routes for entry in found.entry_points or () if entry.routes), ()):
        route = min(routes, key=lambda each: each.line)
        request = route.path if route.verb == ANY_VERB else f"{route.verb} {route.path}"
        steps.append(NextStep(ask("trace", source=request), "what one request does"))
    if found.idioms:
        steps.append(NextStep(ask("idioms"), "with diagrams and examples"))
        if detail_of(labels.facts) >= Detail.MEMBERS:
            steps.append(NextStep(ask("recipe"), "how to add one more of a kind"))
    for corner in found.corners[:1]:
        around = labels.ask_within("mine", Scope(corners=(corner,)))
        steps.append(NextStep(around, "structures around it"))
    return [*steps, NextStep(ask("report", output="report.html"), "one page to share")]
