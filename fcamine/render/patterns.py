"""Pattern candidates and the matches of a query, as text."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.text import Text

from fcamine.patterns.model import Candidate, Evidence, Matches
from fcamine.render import terminal as ui
from fcamine.render.labels import Labels, place

_PLAYERS_SHOWN = 6
_EVIDENCE_SHOWN = 3


def tally(candidates: Iterable[Candidate]) -> str:
    """As in `3 Observer, 1 Composite`."""
    counts = Counter(candidate.pattern for candidate in candidates)
    return ", ".join(f"{count:,} {pattern}" for pattern, count in counts.most_common())


def by_pattern(candidates: Sequence[Candidate]) -> dict[str, list[Candidate]]:
    """The pattern with the best candidate comes first."""
    groups: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        groups.setdefault(candidate.pattern, []).append(candidate)
    return groups


def interleaved(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best of each pattern, then the second best of each, so that none fills the page."""
    seen: Counter[str] = Counter()
    rounds = []
    for candidate in candidates:
        seen[candidate.pattern] += 1
        rounds.append(seen[candidate.pattern])
    return [candidates[at] for at in sorted(range(len(candidates)), key=rounds.__getitem__)]


def anchors(candidate: Candidate, labels: Labels) -> str:
    """The classes that identify a design."""
    return ui.some(labels.names(candidate.roles[candidate.anchor]), 2)


def candidate_text(candidate: Candidate, labels: Labels) -> RenderableType:
    head = Text.assemble(
        (candidate.pattern, ui.PATTERN),
        (f"  {candidate.confidence:.0%}", ui.NUMBER),
        (f"  {candidate.summary}", ui.FAINT),
    )
    rows: list[list[str | Text]] = [
        [Text(role, ui.FAINT), ui.some(labels.names(players), _PLAYERS_SHOWN)]
        for role, players in candidate.roles.items()
    ]
    return ui.lines(head, ui.indented(ui.grid(["", ""], rows)))


def patterns_text(candidates: Sequence[Candidate], top: int, labels: Labels) -> RenderableType:
    """The result of `patterns`."""
    title = Text(ui.count(len(candidates), "pattern candidate"), ui.NAME)
    if not candidates:
        return ui.lines(title, Text("A lower --min-confidence shows weaker ones.", ui.FAINT))
    shown = interleaved(candidates)[:top]
    cards = [
        ui.lines(candidate_text(found, labels), *_evidence(found.evidence[:_EVIDENCE_SHOWN]))
        for found in shown
    ]
    rest = ui.left_out(len(shown), len(candidates))
    return ui.paragraphs(ui.lines(title, Text(tally(candidates))), *cards, rest)


def matches_text(matches: Matches, top: int, labels: Labels) -> RenderableType:
    """The result of `find`."""
    parts: list[RenderableType] = []
    for row in matches.rows[:top]:
        cast = zip(matches.roles, labels.names(row), strict=True)
        cells = (Text.assemble((f"{role} ", ui.FAINT), (name, ui.NAME)) for role, name in cast)
        parts += [Text("  ").join(cells), *_evidence(matches.evidence(row))]
    return ui.paragraphs(
        Text(ui.count(len(matches.rows), "match", "matches"), ui.NAME),
        ui.lines(*parts) if parts else None,
        ui.left_out(top, len(matches.rows)),
    )


def _evidence(items: Iterable[Evidence]) -> list[Text]:
    return ui.evidence((item.text, place(item.file, item.line)) for item in items if item.file)
