"""Pattern candidates and the matches of a query, as text."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.text import Text

from fcamine.patterns.model import Candidate
from fcamine.render import terminal as ui
from fcamine.render.labels import Labels

_PLAYERS_SHOWN = 6
_EVIDENCE_SHOWN = 4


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
        rounds.append((candidate.generated, seen[candidate.pattern]))
    return [candidates[at] for at in sorted(range(len(candidates)), key=rounds.__getitem__)]


def anchors(candidate: Candidate, labels: Labels) -> str:
    """The classes that identify a design."""
    return ui.some(labels.names(candidate.roles[candidate.anchor]), 2)


def refusal(refused: Sequence[str]) -> Text | None:
    """Say which patterns were not looked for."""
    if not refused:
        return None
    advice = "a higher --max-seconds or --max-memory includes them"
    return Text(f"Left out, as they would pass a limit: {', '.join(refused)}; {advice}", ui.WARNING)


def candidate_text(candidate: Candidate, labels: Labels) -> RenderableType:
    """A design's pattern, and who plays each role."""
    rows: list[list[str | Text]] = [
        [Text(role, ui.FAINT), ui.some(labels.names(players), _PLAYERS_SHOWN)]
        for role, players in candidate.roles.items()
    ]
    return ui.lines(_heading(candidate), ui.indented(ui.grid(["", ""], rows)))


def _heading(candidate: Candidate) -> RenderableType:
    head = Text.assemble(
        (candidate.pattern, ui.PATTERN),
        (f"  {candidate.confidence:.0%}", ui.NUMBER),
        (f"  {candidate.id}", ui.ID),
        ("  in generated code" * candidate.generated, ui.FAINT),
    )
    summary = ui.indented(Text(candidate.summary, ui.FAINT)) if candidate.summary else None
    return ui.lines(head, summary)
