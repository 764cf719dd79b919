"""The changes between two versions, as an outline that becomes text or Markdown."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from fcamine.changes.model import (
    ClusterChange,
    Conversion,
    Cycle,
    DesignChange,
    Diff,
    Move,
    Omission,
    Redeclaration,
    Relation,
    RolePlayer,
    Shift,
    UnitDependency,
)
from fcamine.facts.model import Type
from fcamine.facts.names import simple_name
from fcamine.facts.places import DEFAULT_PACKAGE, TOP_MODULE, enclosing_packages
from fcamine.recipes.model import Deviation
from fcamine.render import terminal as ui
from fcamine.render.labels import Labels, place
from fcamine.render.outline import Chapter, Outline, Phrase, Point, Quoted, outline_markdown
from fcamine.structures.model import Structure

Item = TypeVar("Item")

_MAX_MARKDOWN_BYTES = 65_000
"""A GitHub comment holds 65,536 characters. The rest is room for a bot's own heading."""
_NAMES_SHOWN = 3
_MOVES_GROUPED_FROM = 3
_DESIGN_SIGNS = {"came": "+", "went": "-", "changed": "~"}
_OMITTED = {"structures": "structures and prominence"}


def diff_outline(diff: Diff, names: Sequence[str], old: Labels, new: Labels, top: int) -> Outline:
    """A brief diff of the two versions that are called `names`, with `top` points in each list."""
    return _outline(_Writer(diff, old, new, top), names)


def diff_markdown(
    diff: Diff, names: Sequence[str], old: Labels, new: Labels, top: int
) -> list[str]:
    """The lines of that outline, with as many points in each list as a GitHub comment holds."""

    def cut_to(shown: int) -> list[str]:
        return list(outline_markdown(_outline(_Writer(diff, old, new, shown, shown < top), names)))

    def is_too_long(lines: list[str]) -> bool:
        return len("\n".join(lines).encode(errors="backslashreplace")) >= _MAX_MARKDOWN_BYTES

    if not is_too_long(whole := cut_to(top)):
        return whole
    sizes = range(1, min(top, len(whole)))
    return cut_to(bisect_left(sizes, True, key=lambda shown: is_too_long(cut_to(shown))))


def _outline(writer: "_Writer", names: Sequence[str]) -> Outline:
    chapters = [chapter for chapter in writer.chapters() if chapter.points]
    sides: Phrase = [Quoted(names[0], ui.NAME), " to ", Quoted(names[1], ui.NAME)]
    if chapters:
        before, after = (len(side.facts.types) for side in (writer.old, writer.new))
        size = f"{before:,} → " * (before != after) + ui.count(after, "type")
        title = ["Design changes from ", *sides, f" ({size})"]
    else:
        title = ["No design change in the Java code from ", *sides, "."]
    remarks = list(_remarks(writer.diff))
    if writer.is_cut:
        cut = f"To fit a GitHub comment, each list stops after {writer.top:,}. "
        remarks.append([cut, Quoted("--format json"), " has everything."])
    return Outline(title, chapters, remarks)


def failure_line(diff: Diff, checks: Sequence[str]) -> str:
    """Why `--fail-on` fails."""
    found = {
        "cycles": ui.count(len(diff.cycles), "new cycle"),
        "conventions": ui.count(len(diff.conventions), "broken convention"),
    }
    return f"Check failed: {' and '.join(found[check] for check in checks)}."


class _Writer:
    """Writes each kind of change. What was removed is named as the old version names it."""

    def __init__(
        self, diff: Diff, old: Labels, new: Labels, top: int, is_cut: bool = False
    ) -> None:
        self.diff, self.old, self.new, self.top = diff, old, new, top
        self.is_cut = is_cut
        """Whether `top` is less than was asked for, so that asking for more would not help."""
        self._added = frozenset(diff.dependencies.added)

    def chapters(self) -> Iterator[Chapter]:
        diff = self.diff
        yield self._chapter("Cycles", ("new", diff.cycles, self._cycle))
        yield self._dependencies()
        yield self._chapter("Conventions", ("broken", diff.conventions, self._exception))
        yield self._types()
        yield self._relations()
        yield self._designs("Idioms", diff.idioms, self._idiom)
        yield self._designs("Patterns", diff.patterns, self._pattern)
        yield self._chapter("Prominence", ("shifted", diff.prominence, self._shift))
        yield self._chapter(
            "Structures",
            ("came", diff.structures_came, lambda each: _structure("+", each, self.new)),
            ("went", diff.structures_went, lambda each: _structure("-", each, self.old)),
        )
        yield self._chapter("Clusters", ("changed", diff.clusters, self._cluster))

    def _chapter(
        self, title: str, *lists: tuple[str, Sequence[Item], Callable[[Item], Point]]
    ) -> Chapter:
        """Each list is a word for its items, the items, and how one is written."""
        points: list[Point] = []
        for word, items, write in lists:
            points += map(write, items[: self.top])
            if (more := len(items) - self.top) > 0:
                advice: Phrase = (
                    [] if self.is_cut else ["; ", Quoted(f"--top {len(items)}"), " shows all"]
                )
                points.append(Point("", [f"… and {more:,} more {word}", *advice]))
        note = ", ".join(f"{len(items):,} {word}" for word, items, _ in lists if items)
        return Chapter(title, note, points)

    def _cycle(self, cycle: Cycle) -> Point:
        prefix = _shared_prefix(cycle.members) if cycle.level == "package" else ""
        units = [_unit(name.removeprefix(prefix)) for name in (*cycle.members, cycle.members[0])]
        where: Phrase = ["in ", Quoted(prefix[:-1]), ": "] if prefix else []
        remark = " (already in a cycle)" * cycle.tangled_before
        phrase = [f"{cycle.level}s ", *where, *_joined(units, " → "), remark]
        return Point("!", phrase, details=[self._step(step) for step in cycle.steps])

    def _step(self, step: UnitDependency) -> Point:
        mark = " (new)" * (step in self._added)
        return Point("", [*_claim(step.evidence, self.new), mark], _at(step.evidence))

    def _dependencies(self) -> Chapter:
        """Between packages, those that only follow from a move are part of that one change."""
        added, removed = (
            [each for each in side if each.level == "module" or not each.by_move]
            for side in (self.diff.dependencies.added, self.diff.dependencies.removed)
        )
        return self._chapter(
            "Dependencies",
            ("added", added, lambda each: _dependency("+", each, self.new)),
            ("removed", removed, lambda each: _dependency("-", each, self.old)),
        )

    def _exception(self, exception: Deviation) -> Point:
        member, family = _name(exception.member, self.new), _name(exception.family, self.new, "")
        share = f"{exception.members:,} of the {exception.size:,}"
        if exception.kind == "unannotated":
            lack: Phrase = [" lacks ", Quoted(f"@{simple_name(exception.expected)}")]
            rule = Point("", [f"{share} members of ", family, " have it"])
        else:
            lack = [" is not registered in ", Quoted(exception.expected.rpartition("/")[2])]
            where = place(exception.expected, exception.expected_line)
            rule = Point("", [f"it names {share} members of ", family], where)
        return Point("!", [member, *lack], _at(exception), [rule])

    def _types(self) -> Chapter:
        types, relations = self.diff.types, self.diff.relations
        added = _type_points("+", types.added, relations.added, self.new)
        removed = _type_points("-", types.removed, relations.removed, self.old)
        lists = (
            ("added", added),
            ("removed", removed),
            ("moved or renamed", list(self._moves(types.moved))),
            ("changed", [self._redeclaration(each) for each in types.changed]),
            ("converted", [self._conversion(each) for each in types.converted]),
        )
        return self._chapter("Types", *((word, points, lambda p: p) for word, points in lists))

    def _moves(self, moves: Sequence[Move]) -> Iterator[Point]:
        """Top-level types that went the same way share a line."""
        ways: dict[tuple[str, ...], list[Move]] = defaultdict(list)
        for move in moves:
            old, new = move.old, move.new
            way = (old.package, old.module, new.package, new.module)
            ways[way if _keeps_name(move) else (old.name,)].append(move)
        for group in sorted(ways.values(), key=len, reverse=True):
            if len(group) < _MOVES_GROUPED_FROM:
                yield from map(self._move, group)
                continue
            names = _some([Quoted(simple_name(move.new.name), ui.NAME) for move in group])
            yield Point("~", [*names, " moved", *_way(group[0])], _at(group[0].new))

    def _move(self, move: Move) -> Point:
        old, new = _in_package(move.old), _in_package(move.new)
        verb = " was renamed to " if simple_name(old) != simple_name(new) else " became "
        way = _way(move)
        renaming: Phrase = [verb, Quoted(new, ui.NAME), " and" * bool(way)] if old != new else []
        phrase = [Quoted(old, ui.NAME), *renaming, " moved" * bool(way), *way]
        return Point("~", phrase, _at(move.new))

    def _redeclaration(self, change: Redeclaration) -> Point:
        clauses: list[Phrase] = []
        if change.old.kind != change.new.kind:
            clauses.append([f"was {_a(change.old.kind)} and is {_a(change.new.kind)}"])
        for words, names in (
            ("now specializes ", change.supertypes_added),
            ("no longer specializes ", change.supertypes_removed),
        ):
            if names:
                clauses.append([words, *_some([Quoted(simple_name(name)) for name in names])])
        return Point("~", [_name(change.new.name, self.new), *_listed(clauses)], _at(change.new))

    def _conversion(self, change: Conversion) -> Point:
        is_java_now = change.type.name in self.new.facts.types
        name = _name(change.type.name, self.new if is_java_now else self.old)
        phrase: Phrase = [
            name,
            f" was in {change.old_language} and is in {change.new_language} now",
        ]
        return Point("~", phrase, _at(change.type) if is_java_now else place(change.file, 0))

    def _relations(self) -> Chapter:
        """Those of a type that came or went are on that type's line."""

        def of_kept(relations: Sequence[Relation], types: Sequence[Type]) -> list[Relation]:
            names = {type_.name for type_ in types}
            return [relation for relation in relations if relation.source not in names]

        added = of_kept(self.diff.relations.added, self.diff.types.added)
        removed = of_kept(self.diff.relations.removed, self.diff.types.removed)
        return self._chapter(
            "Relations",
            ("added", added, lambda each: Point("+", _claim(each, self.new), _at(each))),
            ("removed", removed, lambda each: Point("-", _claim(each, self.old), _at(each))),
        )

    def _designs(
        self, title: str, changes: Sequence[DesignChange], write: Callable[[DesignChange], Point]
    ) -> Chapter:
        lists = ((word, [c for c in changes if c.change == word], write) for word in _DESIGN_SIGNS)
        return self._chapter(title, *lists)

    def _idiom(self, change: DesignChange) -> Point:
        title: Phrase = [Quoted(change.name, ui.PATTERN), " ", Quoted(change.subject, ui.ID)]
        return self._design(change, title)

    def _pattern(self, change: DesignChange) -> Point:
        labels = self.old if change.change == "went" else self.new
        title: Phrase = [Quoted(change.name, ui.PATTERN), " around ", _name(change.subject, labels)]
        return self._design(change, title)

    def _design(self, change: DesignChange, title: Phrase) -> Point:
        details = [*_players("+", change.gained, self.new), *_players("-", change.lost, self.old)]
        return Point(_DESIGN_SIGNS[change.change], title, details=details)

    def _shift(self, shift: Shift) -> Point:
        labels = self.new if shift.name in self.new.facts.types else self.old
        phrase: Phrase = [_name(shift.name, labels), f" {shift.old:.1%} → {shift.new:.1%}"]
        return Point("~", phrase, str(labels.place(shift.name)))

    def _cluster(self, change: ClusterChange) -> Point:
        sides = dict.fromkeys(ui.some(side, _NAMES_SHOWN) for side in (change.old, change.new))
        labels = _joined([Quoted(side, ui.ID) for side in sides if side], " → ")
        members = [
            Point(sign, _some([_name(name, version, "") for name in names]))
            for sign, names, version in (
                ("+", change.joined, self.new),
                ("-", change.left, self.old),
            )
            if names
        ]
        return Point("~", [f"{change.change}: ", *labels], details=members)


def _dependency(sign: str, dependency: UnitDependency, labels: Labels) -> Point:
    others = dependency.pairs - 1
    more = f", and {ui.count(others, 'more pair')}" if others else ""
    evidence = Point("", [*_claim(dependency.evidence, labels), more], _at(dependency.evidence))
    ends: Phrase = [_unit(dependency.source), " → ", _unit(dependency.target)]
    return Point(sign, [f"{dependency.level} ", *ends], details=[evidence])


def _type_points(
    sign: str, types: Sequence[Type], relations: Sequence[Relation], labels: Labels
) -> list[Point]:
    """Member types are counted on the line of their top-level type, if that has one."""
    names = {type_.name for type_ in types}
    inside: dict[str, list[str]] = defaultdict(list)
    for type_ in types:
        if type_.component in names and type_.component != type_.name:
            inside[type_.component].append(type_.name)
    targets: dict[str, dict[str, list[Quoted]]] = defaultdict(lambda: defaultdict(list))
    for each in relations:
        targets[each.source][each.relation].append(_name(each.target, labels, ""))
    points = []
    for type_ in sorted(types, key=lambda t: (t.generated, t.component != t.name)):
        if type_.component != type_.name and type_.component in names:
            continue
        clauses = [[f"{verb} ", *_some(ends)] for verb, ends in targets[type_.name].items()]
        if members := inside[type_.name]:
            clauses.append(["encloses ", *_some([Quoted(simple_name(name)) for name in members])])
        phrase: Phrase = [f"{type_.kind} ", _name(type_.name, labels), *_listed(clauses)]
        points.append(Point(sign, phrase, _at(type_)))
    return points


def _players(sign: str, players: Sequence[RolePlayer], labels: Labels) -> Iterator[Point]:
    roles: dict[str, list[RolePlayer]] = defaultdict(list)
    for player in players:
        roles[player.role].append(player)
    for role, its in roles.items():
        names = _some([_name(player.name, labels) for player in its])
        yield Point(sign, [*names, " as ", Quoted(role)], _at(its[0]))


def _structure(sign: str, structure: Structure, labels: Labels) -> Point:
    shape = f" ({', '.join(structure.patterns)})" if structure.patterns else ""
    leaders = dict.fromkeys(role.top[0].name for role in structure.roles)
    names = _joined([_name(name, labels, "") for name in leaders], ", ")
    words = f"{shape}: {ui.count(structure.instances, 'instance')}, with "
    phrase: Phrase = [Quoted(structure.id, ui.ID), words, *names]
    return Point(sign, phrase, str(labels.place(next(iter(leaders)))))


def _remarks(diff: Diff) -> Iterator[Phrase]:
    if diff.unread:
        files = _some([Quoted(note.path) for note in diff.unread])
        yield ["Only one version could read all of ", *files, ", so changes there may be false."]
    for reason in dict.fromkeys(omission.reason for omission in diff.left_out):
        yield _omissions([each for each in diff.left_out if each.reason == reason])


def _omissions(omissions: Sequence[Omission]) -> Phrase:
    parts = ", ".join(_OMITTED.get(each.part, each.part) for each in omissions)
    if omissions[0].reason == "needs source":
        return [f"Left out, because they need the source of both versions: {parts}."]
    limits: Phrase = [Quoted("--max-seconds"), " and ", Quoted("--max-memory")]
    return ["Left out, because they are too large for ", *limits, f": {parts}."]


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
    way: list[str | Quoted] = []
    if old.package != new.package:
        way += [" from ", _unit(old.package, ""), " to ", _unit(new.package, "")]
    if old.module != new.module and old.module and new.module:
        way += [", and" * bool(way), " from module ", _unit(old.module, "")]
        way += [" to ", _unit(new.module, "")]
    return way


def _claim(relation: Relation, labels: Labels) -> Phrase:
    source, target = (_name(name, labels, "") for name in (relation.source, relation.target))
    return [source, f" {relation.relation} ", target]


def _name(qualified: str, labels: Labels, style: str = ui.NAME) -> Quoted:
    return Quoted(labels.name(qualified), style)


def _unit(name: str, style: str = ui.NAME) -> Quoted:
    return Quoted({"": DEFAULT_PACKAGE, ".": TOP_MODULE}.get(name, name), style)


def _at(what: Relation | Type | Deviation | RolePlayer) -> str:
    return place(what.file, what.line)


def _a(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def _joined(names: Sequence[Quoted], separator: str) -> list[str | Quoted]:
    return [part for name in names for part in (separator, name)][1:]


def _listed(clauses: Sequence[Phrase]) -> Phrase:
    """The clauses as they follow their subject."""
    return [part for at, clause in enumerate(clauses) for part in ("; " if at else " ", *clause)]


def _some(names: Sequence[Quoted]) -> list[str | Quoted]:
    more = len(names) - _NAMES_SHOWN
    if more <= 1:
        return _joined(names, ", ")
    return [*_joined(names[:_NAMES_SHOWN], ", "), f" and {more:,} more"]
