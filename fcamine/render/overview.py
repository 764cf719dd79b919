"""The one screen that `fcamine SRC` shows, and its parts for the other front ends."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from fcamine.architecture.entry_points import EntryPoint
from fcamine.architecture.modules import Module
from fcamine.patterns.model import Candidate
from fcamine.project.overview import Overview
from fcamine.render import terminal as ui
from fcamine.render.classes import described
from fcamine.render.facts import coverage_line, size_line, unread_warning
from fcamine.render.labels import Labels
from fcamine.render.patterns import by_pattern

Rows = list[list[Text]]
_NEEDS_SOURCE = "they need source, and this facts file has no members"
_SMALL = {"main": 0.01, "plugin": 0.1}
"""An entry point that reaches less than this share of the types is a tool on the side."""
CLASSES = 8
"""The most key classes that it shows by default."""


class Part(NamedTuple):
    """One answer: a title, a note that explains it, and all its rows."""

    title: str
    note: str
    rows: Rows


def headlines(overview: Overview, labels: Labels) -> list[tuple[str, str]]:
    """What this is and how much of it was read, each line with its style."""
    coverage = labels.facts.coverage
    refusal = (
        f"Left out for a limit: {', '.join(overview.refused)}. Raise --max-seconds or --max-memory."
    )
    lines = [
        (unread_warning(coverage) if coverage else "", f"{ui.NAME} {ui.WARNING}"),
        (size_line(labels.facts), ui.NAME),
        (coverage_line(coverage, warn=False) if coverage else "", ui.FAINT),
        (refusal * bool(overview.refused), ui.WARNING),
    ]
    return [line for line in lines if line[0]]


def parts(overview: Overview, summaries: Mapping[str, str], labels: Labels, top: int) -> list[Part]:
    """A newcomer's questions, in order. Only the first `top` key classes and idioms get rows."""
    return [
        _modules(overview.modules),
        _entry_points(overview.entry_points, labels),
        _key_classes(overview, summaries, top, labels),
        _idioms(overview, top),
        _patterns(overview, labels),
    ]


def made_of(module: Module) -> str:
    """As in `mostly *Controller, *Service`, or nothing."""
    if 2 * module.generated > module.classes:
        return "mostly generated"
    return f"mostly {', '.join(f'*{word}' for word in module.endings)}" if module.endings else ""


def entry_points_by_kind(entries: Sequence[EntryPoint]) -> dict[str, list[str]]:
    """Their names by the title of their kind: main methods, and then the commonest kinds."""
    by_kind = defaultdict(list)
    for entry in entries:
        by_kind[entry.kind, entry.title].append(entry.name)
    order = sorted(by_kind, key=lambda kind: (kind[0] != "main", -len(by_kind[kind])))
    return {title: by_kind[kind, title] for kind, title in order}


def _modules(modules: Sequence[Module]) -> Part:
    label = {module.name: module.label for module in modules}
    rows = []
    for module in modules:
        uses = ui.some([label[used.name] for used in module.uses], 3)
        notes = [f"uses {uses}" if uses else "uses no other"] * (len(modules) > 1)
        notes += filter(None, [made_of(module)])
        size = Text(f"{module.classes:,}", ui.NUMBER, justify="right")
        rows.append([Text(module.label, ui.NAME), size, Text("; ".join(notes))])
    title = "Modules" if modules and modules[0].kind == "module" else "Packages"
    return Part(title, f"{len(modules):,} in all, each with its number of classes", rows)


def _entry_points(entries: Sequence[EntryPoint] | None, labels: Labels) -> Part:
    if not entries:
        library = "none found, so other code probably calls it as a library"
        return Part("Entry points", _NEEDS_SOURCE if entries is None else library, [])
    rows = [
        [Text(title), Text(ui.some(labels.names(names), 3), ui.NAME)]
        for title, names in entry_points_by_kind(entries).items()
    ]
    # A main method that prints the version does not make a library an application.
    if all(e.reach + 1 < _SMALL.get(e.kind, 0) * len(labels.facts.types) for e in entries):
        return Part("Entry points", "only small tools, so it is probably a library", rows)
    return Part("Entry points", "where execution comes in", rows)


def _key_classes(
    overview: Overview, summaries: Mapping[str, str], top: int, labels: Labels
) -> Part:
    rows = [
        [Text(labels.name(entry.name), ui.NAME), *described(entry, summaries)]
        for entry in overview.key_classes.classes[:top]
    ]
    if labels.facts.coverage and labels.facts.coverage.mostly_unread:
        return Part("In the Java part", "its main classes, which are not the project's", rows)
    return Part("Read first", "the classes that the rest is built on", rows)


def _idioms(overview: Overview, top: int) -> Part:
    rows = [
        [Text(f"{idiom.support:,}×", ui.NUMBER, justify="right"), Text(idiom.summary)]
        for idiom in overview.idioms[:top]
    ]
    number = f"{len(overview.idioms):,} in all" if rows else "none found"
    return Part("Idioms", f"designs that this project repeats; {number}", rows)


def _patterns(overview: Overview, labels: Labels) -> Part:
    if overview.patterns is None:
        return Part("Patterns", _NEEDS_SOURCE, [])
    rows = [
        [
            Text(pattern, ui.PATTERN),
            Text(ui.some([_named_by(each, labels) for each in group], 3)),
        ]
        for pattern, group in by_pattern(overview.patterns).items()
    ]
    number = f"{len(overview.patterns):,} in all" if rows else "none found"
    return Part(
        "Patterns", f"well-known designs, the surest and most central first; {number}", rows
    )


def _named_by(candidate: Candidate, labels: Labels) -> str:
    """A class of the project that plays the pattern's main role."""
    own = (name for name in candidate.roles[candidate.anchor] if name in labels.facts.types)
    return labels.name(next(own, candidate.name))
