"""The changes between two versions, for someone who reviews them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from fcamine.changes.model import (
    DesignChange,
    Diff,
    MemberChange,
    Omission,
    Relation,
    RouteChange,
)
from fcamine.documents.diff_rows import DESIGN_SIGNS, SIGNS, ChangeRows, some
from fcamine.documents.labels import Labels
from fcamine.documents.model import Document, Layout, Line, Row, Section, Table, group
from fcamine.documents.phrases import Phrase, Span, Style, faint
from fcamine.errors import Setting
from fcamine.facts.model import Type
from fcamine.runtime.english import count, listed

Item = TypeVar("Item")
Change = TypeVar("Change", MemberChange, RouteChange, DesignChange)

ROWS_SHOWN = 8
"""Of each list, unless another number is asked for."""
_OMITTED = {"structures": "structures and prominence"}


def diff_document(
    diff: Diff, names: Sequence[str], old: Labels, new: Labels, top: int, fitting: int | None = None
) -> Document:
    """A brief diff of the two versions that are called `names`, with `top` rows in each list.

    `fitting` is a lower number of rows, if a GitHub comment holds no more.
    """
    writer = _Writer(diff, old, new, top if fitting is None else fitting, fitting is not None)
    sections = [section for section in writer.sections() if section]
    sides = Span(names[0], Style.NAME), " to ", Span(names[1], Style.NAME)
    title: Phrase = "No design change in the Java code from ", sides, "."
    if sections:
        before, after = (len(side.facts.types) for side in (old, new))
        earlier = f"{before:,} → " if before != after else ""
        title = "Design changes from ", sides, f" ({earlier}{count(after, 'type')})"
    remarks = list(_remarks(diff))
    if fitting is not None:
        cut = f"To fit a GitHub comment, each list stops after {fitting:,}. "
        remarks.append([cut, Setting("format", "json"), " has everything."])
    closing = group(*(Line(faint(remark)) for remark in remarks))
    return Document(Line(title, wraps=False), [*sections, closing])


def failure_line(diff: Diff, checks: Sequence[str]) -> str:
    """Why `--fail-on` fails."""
    found = {
        "cycles": count(len(diff.cycles), "new cycle"),
        "conventions": count(len(diff.conventions), "broken convention"),
    }
    return f"Check failed: {listed(found[check] for check in checks)}."


class _Writer:
    """Writes a section for each kind of change that there is."""

    def __init__(self, diff: Diff, old: Labels, new: Labels, top: int, is_cut: bool) -> None:
        self.diff, self.rows, self.top = diff, ChangeRows(old, new), top
        self.old_types = old.facts.types.values()
        self.is_cut = is_cut
        """Whether `top` is less than was asked for, so that asking for more would not help."""

    def sections(self) -> Iterator[Section | None]:
        diff, rows = self.diff, self.rows
        cycle = partial(rows.cycle, added=frozenset(diff.dependencies.added))
        yield self._section("Cycles", ("new", diff.cycles, cycle))
        yield self._section("Removed types", ("still named", diff.still_named, rows.leftover))
        yield self._dependencies()
        yield self._section("Conventions", ("broken", diff.conventions, rows.exception))
        yield self._types()
        yield self._by_change("Routes", diff.routes, rows.route)
        yield self._by_change("Members", diff.members, rows.member)
        yield self._relations()
        yield self._by_change("Idioms", diff.idioms, rows.idiom, DESIGN_SIGNS)
        yield self._patterns()
        yield self._section("Prominence", ("shifted", diff.prominence, rows.shift))
        yield self._section(
            "Structures",
            ("came", diff.structures_came, partial(rows.structure, "+")),
            ("went", diff.structures_went, partial(rows.structure, "-")),
        )

    def _section(
        self, title: str, *lists: tuple[str, Sequence[Item], Callable[[Item], Row]]
    ) -> Section | None:
        """Each list is a word for its items, the items, and how one is written."""
        rows: list[Row] = []
        for word, items, write in lists:
            rows += map(write, items[: self.top])
            if (more := len(items) - self.top) > 0:
                advice: Phrase = (
                    [] if self.is_cut else ["; ", Setting("top", len(items)), " shows all"]
                )
                rows.append(Row([[f"… and {more:,} more {word}", advice]]))
        note = ", ".join(f"{len(items):,} {word}" for word, items, _ in lists if items)
        return Section(title, [Table(rows, Layout.TREE)], note) if rows else None

    def _dependencies(self) -> Section | None:
        """Some are part of another change: a move between packages, or the removal of a unit."""
        added, removed = (
            [each for each in side if each.level == "module" or not each.by_move]
            for side in (self.diff.dependencies.added, self.diff.dependencies.removed)
        )
        gone = set(self.diff.classes_went)
        lasting = [type_ for type_ in self.old_types if type_.name not in gone]
        units = {("module", t.module) for t in lasting} | {("package", t.package) for t in lasting}
        removed = [each for each in removed if (each.level, each.source) in units]
        return self._section(
            "Dependencies",
            ("added", added, partial(self.rows.dependency, "+")),
            ("removed", removed, partial(self.rows.dependency, "-")),
        )

    def _types(self) -> Section | None:
        types, relations = self.diff.types, self.diff.relations
        lists = (
            ("added", self.rows.types("+", types.added, relations.added)),
            ("removed", self.rows.types("-", types.removed, relations.removed)),
            ("moved or renamed", list(self.rows.moves(types.moved))),
            ("changed", [self.rows.redeclaration(each) for each in types.changed]),
            ("converted", [self.rows.conversion(each) for each in types.converted]),
        )
        return self._section("Types", *((word, rows, lambda row: row) for word, rows in lists))

    def _by_change(
        self,
        title: str,
        changes: Sequence[Change],
        write: Callable[[Change], Row],
        words: Iterable[str] = SIGNS,
    ) -> Section | None:
        lists = ((word, [c for c in changes if c.change == word], write) for word in words)
        return self._section(title, *lists)

    def _relations(self) -> Section | None:
        """Those of a type that came or went are on that type's line."""

        def of_kept(relations: Sequence[Relation], types: Sequence[Type]) -> list[Relation]:
            names = {type_.name for type_ in types}
            return [relation for relation in relations if relation.source not in names]

        added = of_kept(self.diff.relations.added, self.diff.types.added)
        removed = of_kept(self.diff.relations.removed, self.diff.types.removed)
        return self._section(
            "Relations",
            ("added", added, partial(self.rows.relation, "+")),
            ("removed", removed, partial(self.rows.relation, "-")),
        )

    def _patterns(self) -> Section | None:
        """Routine ones are only counted."""
        changes = self.diff.patterns
        listed_ones = [c for c in changes if not c.routine]
        section = self._by_change("Patterns", listed_ones, self.rows.pattern, DESIGN_SIGNS)
        routine = Counter(f"{c.name} {c.change}" for c in changes if c.routine)
        if not routine:
            return section
        counts = ", ".join(f"{number:,} {what}" for what, number in routine.items())
        section = section or Section("Patterns", [])
        return replace(section, blocks=[*section.blocks, Line(faint(f"Routine: {counts}"))])


def _remarks(diff: Diff) -> Iterator[Phrase]:
    if diff.unread:
        files = some([Span(note.path, Style.CODE) for note in diff.unread])
        yield ["Only one version could read all of ", files, ", so changes there may be false."]
    for reason in dict.fromkeys(omission.reason for omission in diff.left_out):
        yield _omissions([each for each in diff.left_out if each.reason == reason])


def _omissions(omissions: Sequence[Omission]) -> Phrase:
    parts = ", ".join(_OMITTED.get(each.part, each.part) for each in omissions)
    if omissions[0].reason == "needs source":
        return [f"Left out, because they need the source of both versions: {parts}."]
    limits: Phrase = [Setting("max_seconds"), " and ", Setting("max_gigabytes")]
    return ["Left out, because they are too large for ", limits, f": {parts}."]
