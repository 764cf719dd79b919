"""The row of each kind of change between two versions."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from fcamine.changes.model import (
    Conversion,
    Cycle,
    DesignChange,
    Leftover,
    MemberChange,
    Move,
    Redeclaration,
    Relation,
    RolePlayer,
    RouteChange,
    Shift,
    UnitDependency,
)
from fcamine.documents.labels import Labels
from fcamine.documents.model import Place, Row, Sign
from fcamine.documents.phrases import Phrase, Span, Style, joined
from fcamine.facts.model import Type
from fcamine.facts.names import simple_name
from fcamine.facts.places import DEFAULT_PACKAGE, enclosing_packages, module_name
from fcamine.recipes.model import Deviation
from fcamine.runtime.english import article, count
from fcamine.structures.model import Structure

_NAMES_SHOWN = 3
_MOVES_GROUPED_FROM = 3
DESIGN_SIGNS: dict[str, Sign] = {"came": "+", "went": "-", "changed": "~"}
SIGNS: dict[str, Sign] = {"removed": "-", "changed": "~", "added": "+"}
_QUALIFIER = re.compile(r"[\w$]+\.")


class ChangeRows:
    """What was removed is named as the old version names it, and all else as the new one does."""

    def __init__(self, old: Labels, new: Labels) -> None:
        self._old, self._new = old, new

    def cycle(self, cycle: Cycle, added: Container[UnitDependency]) -> Row:
        prefix = _shared_prefix(cycle.members) if cycle.level == "package" else ""
        units = [_unit(name.removeprefix(prefix)) for name in (*cycle.members, cycle.members[0])]
        where: Phrase = ["in ", _code(prefix[:-1]), ": "] if prefix else []
        phrase = [f"{cycle.level}s ", where, joined(units, " → ")]
        steps = [
            _row("", [self._new.claim(s.evidence), " (new)" if s in added else ""], _at(s.evidence))
            for s in cycle.steps
        ]
        return _row("!", phrase, below=steps)

    def dependency(self, sign: Sign, dependency: UnitDependency) -> Row:
        claim, others = self._side(sign).claim(dependency.evidence), dependency.pairs - 1
        more = f", and {count(others, 'more pair')}" if others else ""
        evidence = _row("", [claim, more], _at(dependency.evidence))
        ends: Phrase = [_unit(dependency.source), " → ", _unit(dependency.target)]
        return _row(sign, [f"{dependency.level} ", ends], below=[evidence])

    def exception(self, exception: Deviation) -> Row:
        member, family = (_name(exception.member, self._new), self._new.span(exception.family))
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

    def leftover(self, leftover: Leftover) -> Row:
        name, file = _name(leftover.name, self._old), _code(leftover.file.rpartition("/")[2])
        place = Place(leftover.file, leftover.line)
        return _row("!", [name, " was removed, but ", file, " still names it"], place)

    def types(self, sign: Sign, types: Sequence[Type], relations: Sequence[Relation]) -> list[Row]:
        """Member types are counted on the line of their top-level type, if that has one."""
        labels, names = self._side(sign), {type_.name for type_ in types}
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
            clauses = [[f"{verb} ", some(ends)] for verb, ends in targets[type_.name].items()]
            if members := inside[type_.name]:
                clauses.append(["encloses ", some([_code(simple_name(name)) for name in members])])
            phrase: Phrase = [f"{type_.kind} ", _name(type_.name, labels), _after_subject(clauses)]
            rows.append(_row(sign, phrase, _at(type_)))
        return rows

    def moves(self, moves: Sequence[Move]) -> Iterator[Row]:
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
            names = some([Span(simple_name(move.new.name), Style.NAME) for move in together])
            yield _row("~", [names, " moved", _from_to(together[0])], _at(together[0].new))

    def _move(self, move: Move) -> Row:
        old, new = _in_package(move.old), _in_package(move.new)
        verb = " was renamed to " if simple_name(old) != simple_name(new) else " became "
        way = _from_to(move)
        renaming: Phrase = (
            [verb, Span(new, Style.NAME), " and" if way else ""] if old != new else []
        )
        phrase = [Span(old, Style.NAME), renaming, " moved" if way else "", way]
        return _row("~", phrase, _at(move.new))

    def redeclaration(self, change: Redeclaration) -> Row:
        clauses: list[Phrase] = []
        if change.old.kind != change.new.kind:
            clauses.append([f"was {article(change.old.kind)} and is {article(change.new.kind)}"])
        for words, names in (
            ("now specializes ", change.supertypes_added),
            ("no longer specializes ", change.supertypes_removed),
        ):
            if names:
                clauses.append([words, some([_code(simple_name(name)) for name in names])])
        return _row(
            "~", [_name(change.new.name, self._new), _after_subject(clauses)], _at(change.new)
        )

    def conversion(self, change: Conversion) -> Row:
        is_java_now = change.type.name in self._new.facts.types
        name = _name(change.type.name, self._new if is_java_now else self._old)
        phrase: Phrase = name, f" was in {change.old_language} and is in {change.new_language} now"
        return _row("~", phrase, _at(change.type) if is_java_now else Place(change.file))

    def route(self, route: RouteChange) -> Row:
        words = {"added": " is", "removed": " was", "changed": " is now"}[route.change]
        request = Span(f"{route.verb} {route.path}", Style.NAME)
        method = self._member_name(route.method, route.change, Style.CODE)
        return _row(SIGNS[route.change], [request, f"{words} served by ", method], _at(route))

    def member(self, member: MemberChange) -> Row:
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
                clauses.append([words, some([_code(f"@{simple_name(name)}") for name in names])])
        name = self._member_name(member.name, member.change, Style.NAME)
        return _row(SIGNS[member.change], [name, _after_subject(clauses)], _at(member))

    def _member_name(self, written: str, change: str, style: Style) -> Span:
        owner, mark, signature = written.partition("#")
        return Span(self._side(SIGNS[change]).name(owner) + mark + _unqualified(signature), style)

    def relation(self, sign: Sign, relation: Relation) -> Row:
        return _row(sign, self._side(sign).claim(relation), _at(relation))

    def idiom(self, change: DesignChange) -> Row:
        title: Phrase = [Span(change.name, Style.PATTERN), " ", Span(change.subject, Style.ID)]
        return self._design(change, title)

    def pattern(self, change: DesignChange) -> Row:
        labels = self._side(DESIGN_SIGNS[change.change])
        title: Phrase = Span(change.name, Style.PATTERN), " around ", _name(change.subject, labels)
        return self._design(change, title)

    def _design(self, change: DesignChange, title: Phrase) -> Row:
        details = [*_players("+", change.gained, self._new), *_players("-", change.lost, self._old)]
        return _row(DESIGN_SIGNS[change.change], title, below=details)

    def shift(self, shift: Shift) -> Row:
        labels = self._new if shift.name in self._new.facts.types else self._old
        phrase: Phrase = [_name(shift.name, labels), f" {shift.old:.1%} → {shift.new:.1%}"]
        return _row("~", phrase, labels.place(shift.name))

    def structure(self, sign: Sign, structure: Structure) -> Row:
        labels = self._side(sign)
        shape = f" ({', '.join(structure.patterns)})" if structure.patterns else ""
        leaders = dict.fromkeys(role.top[0].name for role in structure.roles)
        names = joined([labels.span(name) for name in leaders])
        words = f"{shape}: {count(structure.instances, 'instance')}, with "
        phrase: Phrase = [Span(structure.id, Style.ID), words, names]
        return _row(sign, phrase, labels.place(next(iter(leaders))))

    def _side(self, sign: Sign) -> Labels:
        return self._old if sign == "-" else self._new


def _players(sign: Sign, players: Sequence[RolePlayer], labels: Labels) -> Iterator[Row]:
    roles: dict[str, list[RolePlayer]] = defaultdict(list)
    for player in players:
        roles[player.role].append(player)
    for role, its in roles.items():
        names = some([_name(player.name, labels) for player in its])
        yield _row(sign, [names, " as ", _code(role)], _at(its[0]))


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


def _from_to(move: Move) -> Phrase:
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


def _row(sign: Sign, phrase: Phrase, place: Place | None = None, below: Sequence[Row] = ()) -> Row:
    return Row([phrase], place, sign=sign, rows=below)


def _code(text: str) -> Span:
    return Span(text, Style.CODE)


def _name(qualified: str, labels: Labels) -> Span:
    return labels.span(qualified, Style.NAME)


def _unit(name: str, style: Style = Style.NAME) -> Span:
    return Span(module_name(name) if name else DEFAULT_PACKAGE, style)


def _at(what: Relation | Type | Deviation | RolePlayer | MemberChange | RouteChange) -> Place:
    return Place(what.file, what.line)


def _after_subject(clauses: Sequence[Phrase]) -> Phrase:
    """The clauses as they follow their subject."""
    return [" ", joined(clauses, "; ")] if clauses else ""


def some(names: Sequence[Span]) -> list[Phrase]:
    more = len(names) - _NAMES_SHOWN
    if more <= 1:
        return joined(names)
    return [joined(names[:_NAMES_SHOWN]), f" and {more:,} more"]
