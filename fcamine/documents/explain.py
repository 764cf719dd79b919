"""One class on one screen: what it is for, and how it is used. Each row has a place."""

from collections.abc import Iterable, Sequence
from math import log, sqrt

from fcamine.corners.model import CalledMethod, Explanation, IndirectUse, Membership, NeighbourGroup
from fcamine.documents.groups import NARROW, WIDE, group_row
from fcamine.documents.labels import Labels
from fcamine.documents.model import Document, Layout, Line, NextStep, Place, Row, Section, Table
from fcamine.documents.phrases import (
    Few,
    Link,
    Phrase,
    Span,
    Style,
    faint,
    joined,
    signature,
    warning,
)
from fcamine.documents.questions import LIMITS, ask
from fcamine.documents.trace_words import MethodLabels
from fcamine.documents.traces import entrance_row
from fcamine.errors import Setting
from fcamine.facts.detail import Detail, detail_of
from fcamine.facts.model import Fact
from fcamine.facts.names import simple_name
from fcamine.families.index import MIN_MEMBERS
from fcamine.project.facade import Project
from fcamine.runtime.english import capitalized, count, listed

METHODS = "Methods"
MOST_LINES = 60
_TITLE_LINES = 6
"""With the longest summary, in a terminal of 80 columns."""
_ABSTRACT_CALLS = 5
"""The size that an abstract method is taken to have."""
_METHODS, _GROUPS, _FEW, _CONSTANTS = 6, 7, 2, 6


def explain_document(project: Project, name: str, top: int | None = None) -> Document:
    return document(project.explain(name), Labels(project.facts), top)


def document(found: Explanation, labels: Labels, top: int | None = None) -> Document:
    """The neighbours get the lines that the rest leaves. With `top`, each part has so many rows."""
    methods = MethodLabels(labels)
    entries = [entrance_row(entry, methods) for entry in found.entry_points]
    files = [Row([Span(str(Place(each.file, each.line)), Style.CODE)]) for each in found.named_in]
    tests = [Row([Span(path, Style.CODE)]) for path in found.tests]
    before = [
        _section(METHODS, _method_rows(found), top or _METHODS, "by their callers and size"),
        _section(
            "Used through a supertype",
            (_through(u, labels, top) for u in found.through),
            top or _FEW,
        ),
    ]
    after = [
        _section("Part of", _memberships(found, labels), top or _FEW + 1),
        _section("Entry points", entries, top or _FEW + 1, "the nearest"),
        _section("Named in", files, top or _FEW + 1),
        _section("Tests", tests, top or _FEW),
    ]
    declaration, steps = _declaration(found, labels, top), _steps(found, labels)
    others = [section for section in (*before, *after) if section]
    used = _TITLE_LINES + len(declaration.rows) + len(steps) + 2 + sum(map(_height, others))
    neighbours = _neighbours(found, labels, top, MOST_LINES - used - 2)
    title = (
        Span(labels.name(found.name), Style.NAME),
        faint(f"  {found.kind}  ", str(_place(found))),
    )
    lead = [Line(found.summary)] if found.summary else []
    return Document(
        Line(title, wraps=False),
        [section for section in (*before, neighbours, *after) if section],
        steps,
        [*lead, declaration],
        _refusal(found.refused),
    )


def _place(found: Explanation) -> Place:
    return Place(found.file, found.line)


def _section(title: str, rows: Iterable[Row], shown: int, note: str = "") -> Section | None:
    """How many rows there are is said in its heading, which saves a line."""
    every = list(rows)
    share = f"{shown:,} of {len(every):,}" if len(every) > shown else ""
    table = Table(every[:shown], Layout.CALLS)
    return Section(title, [table], ", ".join(filter(None, (share, note)))) if every else None


def _height(section: Section) -> int:
    """With its heading, and the empty line before that."""
    rows = (row for block in section.blocks if isinstance(block, Table) for row in block.rows)
    return 2 + sum(1 + len(row.rows) for row in rows)


def _declaration(found: Explanation, labels: Labels, top: int | None) -> Table:
    types, here = MethodLabels(labels), _place(found)
    rows = []
    marks: list[Phrase] = [("@", types.type(name)) for name in found.annotations]
    if found.supertypes:
        marks.append((faint("specializes "), joined(map(types.type, found.supertypes))))
    if marks:
        rows.append(Row([joined(marks, " ")], here))
    if found.constants:
        names = Few([Span(name, Style.CODE) for name in found.constants], top or _CONSTANTS)
        said: Phrase = faint(count(len(found.constants), "constant"), ": "), names
        fields = labels.facts.members[found.name].fields if labels.facts.members else ()
        lines = (field.line for field in fields if field.name == found.constants[0])
        rows.append(Row([said], Place(found.file, next(lines, found.line))))
    for classes, what in (
        (found.subtypes, count(len(found.subtypes), "subtype")),
        (found.anonymous, "lambdas or anonymous classes in"),
    ):
        if classes:
            said = faint(what, ": "), labels.fitting(classes, WIDE, top)
            rows.append(Row([said], labels.place(classes[0])))
    return Table(rows, Layout.CALLS)


def _method_rows(found: Explanation) -> list[Row]:
    def row(method: CalledMethod) -> Row:
        notes = [count(method.callers, "caller") if method.callers else ""]
        notes += ["abstract"] if method.is_abstract and found.kind == "abstract class" else []
        notes += [f"for {simple_name(method.overrides)}"] if method.overrides else []
        written = Span(signature(method.name, method.parameters), Style.CODE)
        said = written, faint("  ", joined(notes))
        link = Link("class", found.name, f"{found.name}#{method.name}")
        return Row([said], Place(found.file, method.line), link)

    return list(map(row, _in_order(found.methods)))


def _in_order(methods: Sequence[CalledMethod]) -> list[CalledMethod]:
    """What a library calls may have no caller here, so the first two of those are kept in sight."""
    hooks = [m for m in methods if m.overrides and m.is_offered and not m.is_accessor][:_FEW]

    def merit(method: CalledMethod) -> tuple[bool, bool, float]:
        # A library's own code may never call its API, but it has overloads, or is abstract.
        demand = method.callers + 2 * (method.overloads - 1) + method.is_abstract
        work = log(2 + method.calls + _ABSTRACT_CALLS * method.is_abstract)
        is_query = method.name.startswith("get")
        return (
            method.is_offered,
            demand > 0 and not method.is_accessor,
            sqrt(demand) * work / (1 + is_query),
        )

    rest = sorted((m for m in methods if m not in hooks), key=merit, reverse=True)
    first = sorted([*rest[: _METHODS - len(hooks)], *hooks], key=merit, reverse=True)
    return first + rest[_METHODS - len(hooks) :]


def _through(use: IndirectUse, labels: Labels, top: int | None) -> Row:
    methods = Few([Span(f"{name}()", Style.CODE) for name in use.methods], _FEW)
    said = MethodLabels(labels).type(use.supertype), faint(": "), methods, faint(" by ")
    return Row([(said, labels.fitting(use.callers, NARROW, top))], Place(use.file, use.line))


def _neighbours(found: Explanation, labels: Labels, top: int | None, room: int) -> Section | None:
    """Groups with a trait give way first, the last one first: others stand for many relations."""
    rows = {
        group: group_row(found.name, group, labels, top)
        for group in found.groups
        if _is_news(group)
    }
    shown = [group for at, group in enumerate(rows) if top or at < _GROUPS or not group.trait][:top]
    extra = []
    made = {name for group in found.groups if _is_made(group) for name in group.members}
    makers = [name for name in found.instantiated_by if name not in made]
    of_subtypes = [fact.source for fact in found.subtypes_made]
    named = {*found.instantiated_by, *of_subtypes}
    users = [name for name in found.mentioned_by if name not in named]

    def add(words: str, names: Sequence[str], first: Fact) -> None:
        extra.append(Row([(faint(words), labels.fitting(names, WIDE, top))], labels.place(first)))

    if makers:
        add("Instantiated by ", makers, labels.facts.fact("instantiates", makers[0], found.name))
    if not made.issuperset(of_subtypes):
        add("Subtypes are instantiated by ", of_subtypes, found.subtypes_made[0])
    if users:
        add("Otherwise used by ", users, labels.facts.fact("uses", users[0], found.name))
    while not top and len(extra) + sum(1 + len(rows[group].rows) for group in shown) > room:
        with_trait = [group for group in shown if group.trait]
        shown.remove(with_trait[-1] if len(with_trait) > _FEW + 1 else shown[-1])
    size = len({member for group in found.groups for member in group.members})
    note: list[Phrase] = [count(size, "class", "classes") if size else ""]
    if left := len(rows) - len(shown):
        note.append((Setting("top", len(rows)), f" shows {count(left, 'more group')}"))
    table = Table([*(rows[group] for group in shown), *extra], Layout.CALLS)
    return Section("Neighbours", [table], joined(note, "; ")) if table.rows else None


def _is_made(group: NeighbourGroup) -> bool:
    return not {("creates", 2, 1), ("produces", 2, 1)}.isdisjoint(group.intent)


def _is_news(group: NeighbourGroup) -> bool:
    """Its declaration has named its supertypes and its subtypes."""
    return group.reason is None or group.reason[0] != "specializes"


def _memberships(found: Explanation, labels: Labels) -> list[Row]:
    def idiom(part: Membership) -> Row:
        said = Span(part.id, Style.ID), "  ", capitalized(part.summary)
        return Row([said], Place(part.file, part.line), Link("idiom", part.id))

    def pattern(part: Membership) -> Row:
        said = Span(part.name, Style.PATTERN), faint(f", as {part.role}: "), part.summary
        return Row([said], Place(part.file, part.line), Link("candidate", part.id))

    idioms, patterns = list(map(idiom, found.idioms)), list(map(pattern, found.patterns))
    return [*idioms[:1], *patterns[:_FEW], *idioms[1:], *patterns[_FEW:]]


def _steps(found: Explanation, labels: Labels) -> list[NextStep]:
    name = labels.name(found.name)
    steps = (
        [NextStep(ask("idioms", corners=(name,)), "the designs around it")] if found.groups else []
    )
    if found.methods and found.methods[0].callers:
        method = f"{name}#{_in_order(found.methods)[0].name}"
        steps.append(NextStep(ask("trace", target=method), "what leads there"))
    elif found.methods:
        steps.append(NextStep(ask("trace", source=name), "what it does"))
    own = [each for each in found.supertypes[:1] if each in labels.facts.types]
    if own and found.kind == "class" and len(found.methods) < _METHODS:
        steps.append(NextStep(ask("explain", name=labels.name(own[0])), "what it inherits"))
    if len(found.subtypes) == 1 and found.kind != "class":
        steps.append(
            NextStep(ask("explain", name=labels.name(found.subtypes[0])), "its one subtype")
        )
    if len(found.subtypes) >= MIN_MEMBERS and detail_of(labels.facts) >= Detail.MEMBERS:
        steps.append(NextStep(ask("recipe", name=name), "how to add a subtype"))
    return steps


def _refusal(refused: Sequence[str]) -> Line | None:
    if not refused:
        return None
    return Line(warning(f"Its {listed(refused)} may be missing: they need more ", LIMITS, "."))
