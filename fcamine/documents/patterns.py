"""Candidates for design patterns, and the matches of a query."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from fcamine.documents.coverage import no_java_document
from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    Block,
    Document,
    Layout,
    Line,
    Place,
    Row,
    Section,
    Table,
    fields,
    group,
    left_out,
    present,
)
from fcamine.documents.phrases import (
    Link,
    Phrase,
    Span,
    Style,
    faint,
    joined,
    number,
    strong,
    warning,
)
from fcamine.documents.questions import LIMITS
from fcamine.documents.shapes import in_role
from fcamine.errors import Setting, UsageError
from fcamine.patterns.model import Candidate, Evidence, Matches
from fcamine.project.facade import Project
from fcamine.runtime.english import count

_SHOWN = 10
_EVIDENCE_SHOWN = 4


def patterns_document(project: Project, *, top: int | None = None, **options: Any) -> Document:
    """`options` are those of `Project.detect_patterns`."""
    detection, labels = project.detect_patterns(**options), Labels(project.facts)
    if not project.facts.types:
        return no_java_document(project.facts)
    player = project.resolve(options["player"]) if options.get("player") else None
    candidates, refused, routine = detection.candidates, refusal(detection.refused), None
    if not (player or options.get("names")):
        candidates, routine = notable(candidates), _routine_line(candidates)
    head = Line(strong(title(candidates), [" with ", labels.span(player)] if player else ""))
    if not candidates:
        hint = Line(faint("A lower ", Setting("min_confidence"), " shows weaker ones."))
        return Document(head, lead=present(routine, refused, hint))
    shown = interleaved(candidates)[: top or _SHOWN]
    advice = "With ", Setting("id", "ID"), ", one candidate shows the evidence for every player."
    blocks = present(
        *(_listed(each, labels, player) for each in shown),
        left_out(len(shown), len(candidates)),
        Line(faint(advice)),
    )
    return Document(head, blocks, lead=present(Line(tally(candidates)), routine, refused))


def candidate_document(project: Project, id: str, **options: Any) -> Document:
    """Every player with its evidence. `options` are those that the candidate was listed with."""
    candidate = with_id(project.detect_patterns(**options).candidates, id)
    parts = [("why it is reported", _placed(candidate.evidence))]
    for role, players in groupby(candidate.players, lambda player: player.role):
        parts.append((role, _placed(player.evidence for player in players)))
    blocks = [Section("", [Line(strong(heading)), claims]) for heading, claims in parts]
    lead = Section("", card(candidate, Labels(project.facts)).blocks)
    return Document(Line(_headline(candidate)), blocks, lead=[lead])


def matches_document(project: Project, matches: Matches, top: int | None = None) -> Document:
    """`matches` is what `project.find` gave."""
    labels, shown = Labels(project.facts), matches.rows[: top or _SHOWN]

    def player(role: str, name: str) -> Phrase:
        type_, member = matches.members.get(name, (name, ""))
        own = Span(f"#{member}", Style.NAME) if member else ""
        return in_role(role, (labels.span(type_, Style.NAME), own))

    listed: list[Block] = []
    for row in shown:
        listed.append(Line(joined(map(player, matches.roles, row), "  ")))
        listed.append(_placed(matches.evidence(row)))
    head = Line(strong(count(len(matches.rows), "match", "matches")))
    return Document(head, present(group(*listed), left_out(len(shown), len(matches.rows))))


def with_id(candidates: Sequence[Candidate], id: str) -> Candidate:
    for candidate in candidates:
        if candidate.id == id:
            return candidate
    raise UsageError(f"no candidate has the id {id!r}; give the options that it was listed with")


def title(candidates: Sequence[Candidate]) -> str:
    return count(len(candidates), "pattern candidate")


def notable(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """Those that a screen lists unasked."""
    return tuple(each for each in candidates if not each.routine)


def _routine_line(candidates: Iterable[Candidate]) -> Line | None:
    """Count the others, and say how to see them."""
    routine = tally(each for each in candidates if each.routine)
    if not routine:
        return None
    return Line(faint(f"Routine: {routine}; ", Setting("names", "NAME"), " lists them"))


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
        rounds.append((candidate.routine, candidate.generated, seen[candidate.pattern]))
    return [candidates[at] for at in sorted(range(len(candidates)), key=rounds.__getitem__)]


def refusal(refused: Sequence[str]) -> Line | None:
    """Say which patterns were not looked for."""
    if not refused:
        return None
    problem = f"Left out, as they would pass a limit: {', '.join(refused)}"
    return Line(warning(problem, "; a higher ", LIMITS, " includes them"))


def card(candidate: Candidate, labels: Labels, *more: Block) -> Section:
    """A design's pattern, and who plays each role."""
    summary = Line(faint(candidate.summary)) if candidate.summary else None
    blocks = present(summary, roles(candidate, labels), *more)
    return Section(Row([_headline(candidate)]), blocks, link=Link("candidate", candidate.id))


def roles(candidate: Candidate, labels: Labels, shown: int = 6) -> Table:
    return fields((role, labels.few(names, shown)) for role, names in candidate.roles.items())


def evidence(items: Iterable[Evidence]) -> Table:
    rows = [Row([item.text], Place(item.file, item.line)) for item in items]
    return Table(rows, Layout.EVIDENCE)


def remarks(candidate: Candidate) -> Phrase:
    return [
        faint("  routine") if candidate.routine else "",
        faint("  in generated code") if candidate.generated else "",
    ]


def _listed(candidate: Candidate, labels: Labels, player: str | None) -> Section:
    """A class that was asked about leads its roles, and its own evidence is always shown."""
    if player is None:
        return card(candidate, labels, _placed(_sample(candidate)))
    roles = {
        role: tuple(sorted(names, key=lambda name: name != player))
        for role, names in candidate.roles.items()
    }
    own = (each.evidence for each in candidate.players if each.name == player)
    lines = dict.fromkeys([*own, *candidate.evidence[:2]])
    return card(replace(candidate, roles=roles), labels, _placed(lines))


def _placed(items: Iterable[Evidence]) -> Table:
    """A text is kept short by leaving out what cannot be looked up."""
    return evidence(item for item in items if item.file)


def _headline(candidate: Candidate) -> Phrase:
    sure = number(f"{candidate.confidence:.0%}")
    names = Span(candidate.pattern, Style.PATTERN), sure, Span(candidate.id, Style.ID)
    return joined(names, "  "), remarks(candidate)


def tally(candidates: Iterable[Candidate]) -> str:
    """As in `3 Observer, 1 Composite`."""
    counts = Counter(candidate.pattern for candidate in candidates)
    return ", ".join(f"{found:,} {pattern}" for pattern, found in counts.most_common())


def _sample(candidate: Candidate) -> Iterator[Evidence]:
    """The two leading reasons, and a few more lines from as many other classes as there are."""
    every = dict.fromkeys([*candidate.evidence, *(player.evidence for player in candidate.players)])
    first_of_type = {item.type: item for item in reversed(every)}
    preferred = {*candidate.evidence[:2], *first_of_type.values()}
    chosen = sorted(every, key=lambda item: item not in preferred)[:_EVIDENCE_SHOWN]
    return (item for item in every if item in chosen)
