"""How much there is of a project, and how much of its source was read."""

from collections import Counter
from collections.abc import Callable, Sequence

from fcamine.documents.model import Document, Layout, Line, NextStep, Place, Row, Section, Table
from fcamine.documents.phrases import faint, strong, warning
from fcamine.documents.questions import ask
from fcamine.errors import InputError, Setting
from fcamine.facts.model import KINDS, Coverage, Facts, Note, Unread
from fcamine.model.missing import unresolved_by_package
from fcamine.project.facade import Project
from fcamine.runtime.english import capitalized, count, listed

WHAT_IS_WHERE = NextStep(ask("coverage"), "what is where")
NO_JAVA = "There is no Java type to look at."
_WORTH_NAMING = 0.1
"""The share of the unresolved calls from which a cause other than libraries is named."""
_EXPLANATION = faint(
    (Setting("tests"), " and ", Setting("samples"), " bring back what is left out as such. "),
    "Of code that is kept once for each version of a library, only the newest is read.",
)


def coverage_document(project: Project, *, calls: bool = False, top: int | None = None) -> Document:
    """The files that were not read in full or, with `calls`, the unresolved calls."""
    title, notes = coverage_line(coverage_of(project)), listed_notes(project, calls=calls)
    rows = [
        Row(
            [
                faint(status) if status == "left out" else warning(status),
                str(Place(note.path, note.line)) or ".",
                _reason(note),
            ]
        )
        for status, note in notes[: top or 40]
    ]
    return Document(Line(strong(title)), [Table(rows, total=len(notes))], lead=_causes(project))


def what_was_read(project: Project, rewrite: Callable[[Note], Note]) -> Document:
    """All notes by what became of their files, for a reader who cannot ask the project."""
    title, facts = Line("What was read"), project.facts
    if facts.coverage is None:
        return Document(title, lead=[Line(faint("This facts file does not record what was read."))])
    rows: dict[str, list[Row]] = {}
    for status, given in _notes(facts.coverage):
        note = rewrite(given)
        rows.setdefault(status, []).append(Row([_reason(note)], Place(note.path or ".", note.line)))
    sections = [Section(capitalized(s), [Table(own, Layout.EVIDENCE)]) for s, own in rows.items()]
    lead = [Line(coverage_line(facts.coverage)), *_causes(project), Line(_EXPLANATION)]
    return Document(title, sections, lead=lead)


def no_java_document(facts: Facts) -> Document:
    """In place of an empty answer that no other setting would fill."""
    if (coverage := facts.coverage) is None:
        return Document(Line(strong(NO_JAVA)))
    why = Line(faint(coverage_line(coverage, warn=False)))
    return Document(Line(strong(NO_JAVA)), (), [WHAT_IS_WHERE], [why], unread_line(facts))


def coverage_of(project: Project) -> Coverage:
    if project.facts.coverage is None:
        raise InputError("coverage needs source; a three-column facts file does not record it")
    return project.facts.coverage


def listed_notes(project: Project, *, calls: bool) -> list[tuple[str, Note]]:
    if calls:
        return [("unresolved", note) for note in project.unresolved_calls()]
    return _notes(coverage_of(project))


def size_line(facts: Facts) -> str:
    """As in `154 types (120 classes, 34 interfaces) in 25 packages`."""
    kinds = Counter(type_.kind for type_ in facts.types.values())
    plural = {"class": "classes"}
    parts = [count(kinds[kind], kind, plural.get(kind, "")) for kind in KINDS if kinds[kind]]
    packages = len({type_.package for type_ in facts.types.values()})
    types = count(len(facts.types), "type") + (f" ({', '.join(parts)})" if parts else "")
    return f"{types} in {count(packages, 'package')}"


def coverage_line(coverage: Coverage, warn: bool = True) -> str:
    """The one line that goes with every run on source. `warn` puts `unread_warning` first."""
    line = f"{count(coverage.read, 'file')} read, {len(coverage.partial):,} partly read, "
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


def unread_warning(coverage: Coverage | None) -> str:
    """The sentence that comes before all else if most of the code is not Java; else nothing."""
    if coverage is None or not coverage.mostly_unread:
        return ""
    languages = listed(coverage.unread_files())
    share = f"{int(coverage.unread_share * 100)}% by size"
    return f"Most of the production code is {languages} ({share}), which fcamine does not read."


def unread_line(facts: Facts) -> Line | None:
    words = unread_warning(facts.coverage)
    return Line(strong(warning(words))) if words else None


def _causes(project: Project) -> list[Line]:
    """Why some calls are not resolved."""
    coverage = coverage_of(project)
    if coverage.resolved_calls == coverage.calls:
        return []
    counts = project.remembered(
        "unresolved calls", dict[str, int], lambda: unresolved_by_package(project.model)
    )
    own = {package: calls for package, calls in counts.items() if package}
    share = sum(own.values()) / max(1, sum(counts.values()))
    said = "A call is unresolved if the type that it goes to is unknown."
    if share < _WORTH_NAMING:
        return [Line(faint(said, " Most such calls go to libraries."))]
    languages = " or ".join(coverage.unread_files())
    other_cause = f", or they are written in {languages}" if languages else ""
    said += (
        f" About {share:.0%} of such calls are in methods that use classes of the project's own"
        f" packages that have no Java source here, most often of {next(iter(own))}."
        f" The build probably generates those{other_cause}. The rest mostly go to libraries."
    )
    return [Line(faint(said))]


def _notes(coverage: Coverage) -> list[tuple[str, Note]]:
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


def _reason(note: Note) -> str:
    return note.reason + (f" ({note.files:,} files)" if note.files > 1 else "")


def _unread(coverage: Coverage) -> str:
    """As in `547 Kotlin files (290 in production code)`."""
    production = Counter(coverage.unread_files())
    whole = production + Counter(coverage.unread_files(production=False))
    parts = []
    for language in {**production, **whole}:
        part = count(whole[language], f"{language} file")
        if production[language] < whole[language]:
            part += f" ({production[language] or 'none'} in production code)"
        parts.append(part)
    return ", ".join(parts)


def _as_note(root: Unread) -> Note:
    return Note(root.path, ", ".join(filter(None, [root.reason, root.language])), files=root.files)
