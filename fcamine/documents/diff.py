"""The changes between two versions, for someone who reviews them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from fcamine.changes.model import (
    Conversion,
    Cycle,
    DesignChange,
    Diff,
    MemberChange,
    Move,
    Omission,
    Redeclaration,
    Relation,
    RolePlayer,
    RouteChange,
    Shift,
    UnitDependency,
)
from fcamine.documents.labels import Labels
from fcamine.documents.model import Document, Layout, Line, Place, Row, Section, Sign, Table, group
from fcamine.documents.phrases import Phrase, Span, Style, faint, joined
from fcamine.errors import Setting
from fcamine.facts.model import Type
from fcamine.facts.names import simple_name
from fcamine.facts.places import DEFAULT_PACKAGE, TOP_MODULE, enclosing_packages
from fcamine.recipes.model import Deviation
from fcamine.runtime.english import article, count, listed
from fcamine.structures.model import Structure

Item = TypeVar("Item")
Change = TypeVar("Change", MemberChange, RouteChange, DesignChange)

_NAMES_SHOWN = 3
_MOVES_GROUPED_FROM = 3
_DESIGN_SIGNS: dict[str, Sign] = {"came": "+", "went": "-", "changed": "~"}
_SIGNS: dict[str, Sign] = {"removed": "-", "changed": "~", "added": "+"}
_QUALIFIER = re.compile(r"[\w$]+\.")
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
    """Writes each kind of change. What was removed is named as the old version names it."""

    def __init__(self, diff: Diff, old: Labels, new: Labels, top: int, is_cut: bool) -> None:
        self.diff, self.old, self.new, self.top = diff, old, new, top
        self.is_cut = is_cut
        """Whether `top` is less than was asked for, so that asking for more would not help."""
        self._added = frozenset(diff.dependencies.added)

    def sections(self) -> Iterator[Section | None]:
        diff = self.diff
        yield self._section("Cycles", ("new", diff.cycles, self._cycle))
        yield self._dependencies()
        yield self._section("Conventions", ("broken", diff.conventions, self._exception))
        yield self._types()
        yield self._by_change("Routes", diff.routes, self._route)
        yield self._by_change("Members", diff.members, self._member)
        yield self._relations()
        yield self._by_change("Idioms", diff.idioms, self._idiom, _DESIGN_SIGNS)
        yield self._patterns()
        yield self._section("Prominence", ("shifted", diff.prominence, self._shift))
        yield self._section(
            "Structures",
            ("came", diff.structures_came, lambda each: _structure("+", each, self.new)),
            ("went", diff.structures_went, lambda each: _structure("-", each, self.old)),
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
                rows.append(_row("", [f"… and {more:,} more {word}", advice]))
        note = ", ".join(f"{len(items):,} {word}" for word, items, _ in lists if items)
        return Section(title, [Table(rows, Layout.TREE)], note) if rows else None

    def _cycle(self, cycle: Cycle) -> Row:
        prefix = _shared_prefix(cycle.members) if cycle.level == "package" else ""
        units = [_unit(name.removeprefix(prefix)) for name in (*cycle.members, cycle.members[0])]
        where: Phrase = ["in ", _code(prefix[:-1]), ": "] if prefix else []
        phrase = [f"{cycle.level}s ", where, joined(units, " → ")]
        return _row("!", phrase, below=[self._step(step) for step in cycle.steps])

    def _step(self, step: UnitDependency) -> Row:
        mark = " (new)" if step in self._added else ""
        return _row("", [_claim(step.evidence, self.new), mark], _at(step.evidence))

    def _dependencies(self) -> Section | None:
        """Between packages, those that only follow from a move are part of that one change."""
        added, removed = (
            [each for each in side if each.level == "module" or not each.by_move]
            for side in (self.diff.dependencies.added, self.diff.dependencies.removed)
        )
        return self._section(
            "Dependencies",
            ("added", added, lambda each: _dependency("+", each, self.new)),
            ("removed", removed, lambda each: _dependency("-", each, self.old)),
        )

    def _exception(self, exception: Deviation) -> Row:
        member, family = (_name(exception.member, self.new), self.new.span(exception.family))
        share = f"{exception.members:,} of the {exception.size:,}"
        if exception.kind == "unannotated":
            lacks, have = (" has lost ", "had") if exception.lost else (" lacks ", "have")
            lack: Phrase = [lacks, _code(f"@{simple_name(exception.expected)}")]
            rule = _row("", [f"{share} members of ", family, f" {have} it"])
        else:
            not_, names = ("no longer", "named") if exception.lost else ("not", "names")
            lack = [f" is {not_} registered in ", _code(exception.expected.rpartition("/")[2])]
            where = Place(exception.expected, exception.expected_line)
            under = (" under ", _code(exception.folder)) if exception.folder else ()
            like = (" that match ", _code(exception.subfamily)) if exception.subfamily else ()
            rule = _row("", [f"it {names} {share} members of ", family, *under, *like], where)
        return _row("!", [member, lack], _at(exception), [rule])

    def _types(self) -> Section | None:
        types, relations = self.diff.types, self.diff.relations
        added = _type_rows("+", types.added, relations.added, self.new)
        removed = _type_rows("-", types.removed, relations.removed, self.old)
        lists = (
            ("added", added),
            ("removed", removed),
            ("moved or renamed", list(self._moves(types.moved))),
            ("changed", [self._redeclaration(each) for each in types.changed]),
            ("converted", [self._conversion(each) for each in types.converted]),
        )
        return self._section("Types", *((word, rows, lambda row: row) for word, rows in lists))

    def _moves(self, moves: Sequence[Move]) -> Iterator[Row]:
        """Top-level types that went the same way share a line."""
        ways: dict[tuple[str, ...], list[Move]] = defaultdict(list)
        for move in moves:
            old, new = move.old, move.new
            way = (old.package, old.module, new.package, new.module)
            ways[way if _keeps_name(move) else (old.name,)].append(move)
        for together in sorted(ways.values(), key=len, reverse=True):
            if len(together) < _MOVES_GROUPED_FROM:
                yield from map(self._move, together)
                continue
            names = _some([Span(simple_name(move.new.name), Style.NAME) for move in together])
            yield _row("~", [names, " moved", _way(together[0])], _at(together[0].new))

    def _move(self, move: Move) -> Row:
        old, new = _in_package(move.old), _in_package(move.new)
        verb = " was renamed to " if simple_name(old) != simple_name(new) else " became "
        way = _way(move)
        renaming: Phrase = (
            [verb, Span(new, Style.NAME), " and" if way else ""] if old != new else []
        )
        phrase = [Span(old, Style.NAME), renaming, " moved" if way else "", way]
        return _row("~", phrase, _at(move.new))

    def _redeclaration(self, change: Redeclaration) -> Row:
        clauses: list[Phrase] = []
        if change.old.kind != change.new.kind:
            clauses.append([f"was {article(change.old.kind)} and is {article(change.new.kind)}"])
        for words, names in (
            ("now specializes ", change.supertypes_added),
            ("no longer specializes ", change.supertypes_removed),
        ):
            if names:
                clauses.append([words, _some([_code(simple_name(name)) for name in names])])
        return _row(
            "~", [_name(change.new.name, self.new), _after_subject(clauses)], _at(change.new)
        )

    def _conversion(self, change: Conversion) -> Row:
        is_java_now = change.type.name in self.new.facts.types
        name = _name(change.type.name, self.new if is_java_now else self.old)
        phrase: Phrase = [
            name,
            f" was in {change.old_language} and is in {change.new_language} now",
        ]
        return _row("~", phrase, _at(change.type) if is_java_now else Place(change.file))

    def _by_change(
        self,
        title: str,
        changes: Sequence[Change],
        write: Callable[[Change], Row],
        words: Iterable[str] = _SIGNS,
    ) -> Section | None:
        lists = ((word, [c for c in changes if c.change == word], write) for word in words)
        return self._section(title, *lists)

    def _route(self, route: RouteChange) -> Row:
        words = {"added": " is", "removed": " was", "changed": " is now"}[route.change]
        request = Span(f"{route.verb} {route.path}", Style.NAME)
        method = self._member_name(route.method, route.change, Style.CODE)
        return _row(_SIGNS[route.change], [request, f"{words} served by ", method], _at(route))

    def _member(self, member: MemberChange) -> Row:
        clauses: list[Phrase] = []
        if member.old != member.new:
            old, new = (
                _code(_unqualified(each) or "package-private") for each in (member.old, member.new)
            )
            clauses.append(["was ", old, " and is ", new])
        for words, names in (
            ("has gained ", member.annotations_added),
            ("has lost ", member.annotations_removed),
            ("has other arguments in ", member.annotations_changed),
        ):
            if names:
                clauses.append([words, _some([_code(f"@{simple_name(name)}") for name in names])])
        name = self._member_name(member.name, member.change, Style.NAME)
        return _row(_SIGNS[member.change], [name, _after_subject(clauses)], _at(member))

    def _member_name(self, written: str, change: str, style: Style) -> Span:
        owner, mark, signature = written.partition("#")
        labels = self.old if change == "removed" else self.new
        return Span(labels.name(owner) + mark + _unqualified(signature), style)

    def _relations(self) -> Section | None:
        """Those of a type that came or went are on that type's line."""

        def of_kept(relations: Sequence[Relation], types: Sequence[Type]) -> list[Relation]:
            names = {type_.name for type_ in types}
            return [relation for relation in relations if relation.source not in names]

        added = of_kept(self.diff.relations.added, self.diff.types.added)
        removed = of_kept(self.diff.relations.removed, self.diff.types.removed)
        return self._section(
            "Relations",
            ("added", added, lambda each: _row("+", _claim(each, self.new), _at(each))),
            ("removed", removed, lambda each: _row("-", _claim(each, self.old), _at(each))),
        )

    def _idiom(self, change: DesignChange) -> Row:
        title: Phrase = [Span(change.name, Style.PATTERN), " ", Span(change.subject, Style.ID)]
        return self._design(change, title)

    def _patterns(self) -> Section | None:
        """Routine ones are only counted."""
        changes = self.diff.patterns
        listed_ones = [c for c in changes if not c.routine]
        section = self._by_change("Patterns", listed_ones, self._pattern, _DESIGN_SIGNS)
        routine = Counter(f"{c.name} {c.change}" for c in changes if c.routine)
        if not routine:
            return section
        counts = ", ".join(f"{number:,} {what}" for what, number in routine.items())
        section = section or Section("Patterns", [])
        return replace(section, blocks=[*section.blocks, Line(faint(f"Routine: {counts}"))])

    def _pattern(self, change: DesignChange) -> Row:
        labels = self.old if change.change == "went" else self.new
        title: Phrase = [
            Span(change.name, Style.PATTERN),
            " around ",
            _name(change.subject, labels),
        ]
        return self._design(change, title)

    def _design(self, change: DesignChange, title: Phrase) -> Row:
        details = [*_players("+", change.gained, self.new), *_players("-", change.lost, self.old)]
        return _row(_DESIGN_SIGNS[change.change], title, below=details)

    def _shift(self, shift: Shift) -> Row:
        labels = self.new if shift.name in self.new.facts.types else self.old
        phrase: Phrase = [_name(shift.name, labels), f" {shift.old:.1%} → {shift.new:.1%}"]
        return _row("~", phrase, labels.place(shift.name))


def _dependency(sign: Sign, dependency: UnitDependency, labels: Labels) -> Row:
    others = dependency.pairs - 1
    more = f", and {count(others, 'more pair')}" if others else ""
    evidence = _row("", [_claim(dependency.evidence, labels), more], _at(dependency.evidence))
    ends: Phrase = [_unit(dependency.source), " → ", _unit(dependency.target)]
    return _row(sign, [f"{dependency.level} ", ends], below=[evidence])


def _type_rows(
    sign: Sign, types: Sequence[Type], relations: Sequence[Relation], labels: Labels
) -> list[Row]:
    """Member types are counted on the line of their top-level type, if that has one."""
    names = {type_.name for type_ in types}
    inside: dict[str, list[str]] = defaultdict(list)
    for type_ in types:
        if type_.component in names and type_.component != type_.name:
            inside[type_.component].append(type_.name)
    targets: dict[str, dict[str, list[Span]]] = defaultdict(lambda: defaultdict(list))
    for each in relations:
        targets[each.source][each.relation].append(labels.span(each.target))
    rows = []
    for type_ in sorted(types, key=lambda t: (t.generated, t.component != t.name)):
        if type_.component != type_.name and type_.component in names:
            continue
        clauses = [[f"{verb} ", _some(ends)] for verb, ends in targets[type_.name].items()]
        if members := inside[type_.name]:
            clauses.append(["encloses ", _some([_code(simple_name(name)) for name in members])])
        phrase: Phrase = [f"{type_.kind} ", _name(type_.name, labels), _after_subject(clauses)]
        rows.append(_row(sign, phrase, _at(type_)))
    return rows


def _players(sign: Sign, players: Sequence[RolePlayer], labels: Labels) -> Iterator[Row]:
    roles: dict[str, list[RolePlayer]] = defaultdict(list)
    for player in players:
        roles[player.role].append(player)
    for role, its in roles.items():
        names = _some([_name(player.name, labels) for player in its])
        yield _row(sign, [names, " as ", _code(role)], _at(its[0]))


def _structure(sign: Sign, structure: Structure, labels: Labels) -> Row:
    shape = f" ({', '.join(structure.patterns)})" if structure.patterns else ""
    leaders = dict.fromkeys(role.top[0].name for role in structure.roles)
    names = joined([labels.span(name) for name in leaders])
    words = f"{shape}: {count(structure.instances, 'instance')}, with "
    phrase: Phrase = [Span(structure.id, Style.ID), words, names]
    return _row(sign, phrase, labels.place(next(iter(leaders))))


def _remarks(diff: Diff) -> Iterator[Phrase]:
    if diff.unread:
        files = _some([_code(note.path) for note in diff.unread])
        yield ["Only one version could read all of ", files, ", so changes there may be false."]
    for reason in dict.fromkeys(omission.reason for omission in diff.left_out):
        yield _omissions([each for each in diff.left_out if each.reason == reason])


def _omissions(omissions: Sequence[Omission]) -> Phrase:
    parts = ", ".join(_OMITTED.get(each.part, each.part) for each in omissions)
    if omissions[0].reason == "needs source":
        return [f"Left out, because they need the source of both versions: {parts}."]
    limits: Phrase = [Setting("max_seconds"), " and ", Setting("max_gigabytes")]
    return ["Left out, because they are too large for ", limits, f": {parts}."]


def _shared_prefix(packages: Sequence[str]) -> str:
    """What is worth writing only once.

    >>> _shared_prefix(["org.shop.web", "org.shop.web.api"]), _shared_prefix(["a.b", "a.c"])
    ('org.shop.', '')
    """
    above = (set(enclosing_packages(package)[1:-1]) for package in packages)
    return max((f"{prefix}." for prefix in set.intersection(*above)), default="")


def _keeps_name(move: Move) -> bool:
    return _in_package(move.old) == _in_package(move.new)


def _in_package(type_: Type) -> str:
    return type_.name.removeprefix(f"{type_.package}.")


def _way(move: Move) -> Phrase:
    old, new = move.old, move.new
    way: list[Phrase] = []
    if old.package != new.package:
        way += [" from ", _unit(old.package, Style.CODE), " to ", _unit(new.package, Style.CODE)]
    if old.module != new.module and old.module and new.module:
        way += [", and" if way else "", " from module ", _unit(old.module, Style.CODE)]
        way += [" to ", _unit(new.module, Style.CODE)]
    return way


def _unqualified(declaration: str) -> str:
    """
    >>> _unqualified("java.util.List find(a.Key[],int)")
    'List find(Key[], int)'
    """
    return _QUALIFIER.sub("", declaration).replace(",", ", ")


def _claim(relation: Relation, labels: Labels) -> Phrase:
    return labels.span(relation.source), f" {relation.relation} ", labels.span(relation.target)


def _row(sign: Sign, phrase: Phrase, place: Place | None = None, below: Sequence[Row] = ()) -> Row:
    return Row([phrase], place, sign=sign, rows=below)


def _code(text: str) -> Span:
    return Span(text, Style.CODE)


def _name(qualified: str, labels: Labels) -> Span:
    return labels.span(qualified, Style.NAME)


def _unit(name: str, style: Style = Style.NAME) -> Span:
    return Span({"": DEFAULT_PACKAGE, ".": TOP_MODULE}.get(name, name), style)


def _at(what: Relation | Type | Deviation | RolePlayer | MemberChange | RouteChange) -> Place:
    return Place(what.file, what.line)


def _after_subject(clauses: Sequence[Phrase]) -> Phrase:
    """The clauses as they follow their subject."""
    return [" ", joined(clauses, "; ")] if clauses else ""


def _some(names: Sequence[Span]) -> list[Phrase]:
    more = len(names) - _NAMES_SHOWN
    if more <= 1:
        return joined(names)
    return [joined(names[:_NAMES_SHOWN]), f" and {more:,} more"]
