"""The one screen that `fcamine SRC` shows."""

from rich.console import RenderableType
from rich.text import Text

from fcamine.project.model import Overview
from fcamine.render import terminal as ui
from fcamine.render.facts import coverage_line, size_line
from fcamine.render.labels import Labels
from fcamine.render.patterns import by_pattern
from fcamine.render.structures import summary_row
from fcamine.structures.model import Scope

_CLASSES, _STRUCTURES, _PATTERNS = 7, 4, 6


def overview_text(overview: Overview, top: int | None, labels: Labels) -> RenderableType:
    facts = labels.project.facts
    coverage = Text(coverage_line(facts.coverage), ui.FAINT) if facts.coverage else None
    return ui.paragraphs(
        ui.lines(Text(size_line(facts), ui.NAME), coverage),
        _key_classes(overview, top or _CLASSES, labels),
        _structures(overview, top or _STRUCTURES, labels),
        _patterns(overview, top or _PATTERNS, labels),
        ui.next_steps(next_commands(overview, labels)),
    )


def next_commands(overview: Overview, labels: Labels) -> list[tuple[str, str]]:
    """Commands worth trying, each with why."""
    steps = [(labels.command("explore"), "step by step")]
    for structure in overview.mining.structures[:1]:
        steps.append((labels.command("show", "--id", structure.id), "the top structure"))
    for corner in overview.corners[:2]:
        steps.append((labels.command("mine", scope=Scope(corners=(corner,))), "narrow down"))
    if overview.patterns:
        steps.append((labels.command("patterns"), "with evidence"))
    return [*steps, (labels.command("report", "-o", "report.html"), "one page to share")]


def _key_classes(overview: Overview, top: int, labels: Labels) -> RenderableType | None:
    rows: list[list[str | Text]] = [
        [Text(labels.name(entry.name), ui.NAME), entry.reason]
        for entry in overview.key_classes.classes[:top]
    ]
    return ui.section("Read first", "", ui.grid(["", ""], rows)) if rows else None


def _structures(overview: Overview, top: int, labels: Labels) -> RenderableType:
    structures = overview.mining.structures
    rows = [summary_row(structure, Scope(), labels) for structure in structures[:top]]
    note = f"{len(structures):,} of order {overview.mining.order}"
    return ui.section("Structures", note, ui.grid(["", ">", ""], rows) if rows else None)


def _patterns(overview: Overview, top: int, labels: Labels) -> RenderableType:
    if overview.patterns is None:
        return ui.section("Patterns", "they need source, and this facts file has no members", None)
    found = by_pattern(overview.patterns)
    rows: list[list[str | Text]] = [
        [Text(pattern, ui.PATTERN), ui.some(labels.names(c.roles[c.anchor][0] for c in group), 3)]
        for pattern, group in found.items()
    ]
    if len(rows) > top + 1:
        rows[top:] = [[Text("and", ui.FAINT), ", ".join(list(found)[top:])]]
    note = ui.count(len(overview.patterns), "candidate")
    return ui.section("Patterns", note, ui.grid(["", ""], rows) if rows else None)
