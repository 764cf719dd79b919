"""Facts, and how much of the source they cover, as text."""

from collections import Counter
from collections.abc import Sequence

from fcamine.facts.model import KINDS, Coverage, Facts, Note, Unread
from fcamine.render import terminal as ui


def size_line(facts: Facts) -> str:
    """As in `154 types (120 classes, 34 interfaces) in 25 packages`."""
    kinds = Counter(type_.kind for type_ in facts.types.values())
    plural = {"class": "classes"}
    parts = [ui.count(kinds[kind], kind, plural.get(kind, "")) for kind in KINDS if kinds[kind]]
    packages = len({type_.package for type_ in facts.types.values()})
    types = ui.count(len(facts.types), "type") + (f" ({', '.join(parts)})" if parts else "")
    return f"{types} in {ui.count(packages, 'package')}"


def coverage_line(coverage: Coverage, warn: bool = True) -> str:
    """The one line that goes with every run on source. `warn` puts `unread_warning` first."""
    line = f"{ui.count(coverage.read, 'file')} read, {len(coverage.partial):,} partly read, "
    line += f"{sum(note.files for note in coverage.skipped):,} skipped"
    reasons: Counter[str] = Counter()
    for note in coverage.left_out:
        reasons[note.reason] += note.files
    if reasons := +reasons:
        line += f"; files left out: {', '.join(f'{n:,} {why}' for why, n in reasons.most_common())}"
    if coverage.unread:
        line += f"; not read: {_unread(coverage)}"
    if coverage.calls:
        # Rounded down, so that 100% means all.
        line += f"; {coverage.resolved_calls * 1000 // coverage.calls / 10:g}% of calls resolved"
    return f"{unread_warning(coverage)} {line}".lstrip() if warn else line


def unread_warning(coverage: Coverage) -> str:
    """The sentence that comes before all else if most of the code is not Java; else nothing."""
    if not coverage.mostly_unread:
        return ""
    *others, last = coverage.unread_files()
    languages = " and ".join(filter(None, [", ".join(others), last]))
    share = f"{int(coverage.unread_share * 100)}% by size"
    return f"Most of the production code is {languages} ({share}), which fcamine does not read."


def _unread(coverage: Coverage) -> str:
    """As in `547 Kotlin files (290 in production code)`."""
    production = Counter(coverage.unread_files())
    whole = production + Counter(coverage.unread_files(production=False))
    parts = []
    for language in {**production, **whole}:
        part = ui.count(whole[language], f"{language} file")
        if production[language] < whole[language]:
            part += f" ({production[language] or 'none'} in production code)"
        parts.append(part)
    return ", ".join(parts)


def coverage_notes(coverage: Coverage) -> list[tuple[str, Note]]:
    """All notes, each with what became of its files."""
    left_out = [*coverage.left_out, *(_as_note(root) for root in coverage.unread if root.reason)]
    # A project has tests in every module, which would crowd out its one sample.
    roots = Counter(note.reason for note in left_out)
    kinds: dict[str, Sequence[Note]] = {
        "not read": [_as_note(root) for root in coverage.unread if not root.reason],
        "partly read": coverage.partial,
        "skipped": coverage.skipped,
        "left out": sorted(left_out, key=lambda note: (roots[note.reason], note.reason)),
    }
    return [(status, note) for status, notes in kinds.items() for note in notes]


def _as_note(root: Unread) -> Note:
    return Note(root.path, ", ".join(filter(None, [root.reason, root.language])), files=root.files)
