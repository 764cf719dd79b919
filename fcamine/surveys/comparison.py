"""From each project's record to what is common and what is peculiar."""

from collections import Counter
from collections.abc import Sequence

from fcamine import structures
from fcamine.runtime.work import Work
from fcamine.structures import ids
from fcamine.surveys.model import Failure, Record, Spread, Summary, Survey, Surveyed


def compare(records: Sequence[Record], failed: Sequence[Failure], work: Work) -> Survey:
    """Count every mined structure in every project."""
    names = _distinct([record.project for record in records])
    summaries: dict[str, Summary] = {}
    for record in records:
        for summary in record.structures:
            first = summaries.setdefault(summary.id, summary)
            if summary.patterns and not first.patterns:  # its players show the pattern
                summaries[summary.id] = summary
    counts = structures.occurrences.count_instances(
        list(summaries), [record.shapes for record in records], work
    )
    spreads = {
        id: Spread(
            id,
            ids.decode(id)[1],
            summary.patterns,
            {name: count for name, count in zip(names, row, strict=True) if count},
            summary.players,
        )
        for (id, summary), row in zip(summaries.items(), counts, strict=True)
    }
    ranked = sorted(
        spreads.values(),
        key=lambda spread: (
            -len(spread.instances),
            -min(spread.instances.values(), default=0),
            spread.id,
        ),
    )

    def surveyed(name: str, record: Record) -> Surveyed:
        own = (spreads[summary.id] for summary in record.structures)
        peculiar = tuple(spread for spread in own if len(spread.instances) == 1 < len(records))
        return Surveyed(name, record.classes, len(record.structures), peculiar)

    return Survey(
        order=records[0].scope.order,
        projects=tuple(map(surveyed, names, records)),
        common=tuple(spread for spread in ranked if len(spread.instances) == len(records)),
        shared=tuple(spread for spread in ranked if 1 < len(spread.instances) < len(records)),
        failed=tuple(failed),
    )


def _distinct(names: Sequence[str]) -> list[str]:
    """Saved results, such as those of two versions, may name the same folder."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct
