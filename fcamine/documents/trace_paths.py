"""The paths of a trace, a hop on each row with the place of its call."""

from collections.abc import Sequence
from itertools import takewhile

from fcamine.documents.model import Block, Layout, Place, Row, Section, Table
from fcamine.documents.phrases import Style, faint
from fcamine.documents.trace_words import MethodLabels
from fcamine.runtime.english import count
from fcamine.traces.model import MethodCall

Path = Sequence[MethodCall]

_IMPLEMENTATIONS = 6
_OTHER_PLACES = 2
_WORTH_A_REFERENCE = 3
"""So many hops that the first path has too are one row."""


def sections(paths: Sequence[Path], labels: MethodLabels) -> list[Block]:
    return [
        Section(
            f"Path {at + 1}",
            [Table(_rows(path, paths[0] if at else (), labels), Layout.CALLS)],
            count(len(path), "call"),
        )
        for at, path in enumerate(paths)
    ]


def _rows(path: Path, first: Path, labels: MethodLabels) -> list[Row]:
    start = _shared(path, first)
    end = len(path) - _shared(path[start:][::-1], first[::-1])
    origin = path[start].caller
    rows = [Row([faint(f"… {count(start, 'call')} as in path 1, to")])] if start else []
    is_known = start or (first and first[0].caller == origin)
    declared = "" if is_known else (labels.signature(origin), labels.annotations([origin]))
    rows.append(Row([(labels.span(origin, Style.NAME), declared)], link=labels.link(origin)))
    rows += [_hop(call, labels, call is path[-1]) for call in path[start:end]]
    if end < len(path):
        rows.append(Row([faint(f"… and {count(len(path) - end, 'call')} as in path 1")]))
    return rows


def _shared(path: Path, other: Path) -> int:
    """How many hops at its start need no row. One always stays."""
    equal = takewhile(lambda pair: pair[0] == pair[1], zip(path[:-1], other, strict=False))
    length = len(list(equal))
    return length if length >= _WORTH_A_REFERENCE else 0


def _hop(call: MethodCall, labels: MethodLabels, is_last: bool) -> Row:
    calls = call, *call.alternatives
    callees = sorted({each.callee for each in calls})
    via = call.via
    if len(callees) > 1:
        named = {each.via or each.callee for each in calls}
        via = named.pop() if len(named) == 1 else None
    is_overload = call.caller != call.callee and labels.are_overloads(call.caller, call.callee)
    called = labels.called(callees, via, call.event, _IMPLEMENTATIONS)
    if call.through_jdk:
        called = labels.guessed(callees, call.via)
    elif is_last and len(callees) == 1 and not call.event:
        called = labels.span(call.callee), labels.signature(call.callee), labels.how(via, None)
    said = (
        "→ ",
        called,
        labels.annotations(callees),
        faint("  an overload") if is_overload else "",
    )
    others = list({each.caller: each for each in calls if each.caller != call.caller}.values())
    below = [
        Row([faint("or from ", labels.owner(each.caller))], Place(each.file, each.line))
        for each in others[:_OTHER_PLACES]
    ]
    if len(others) > _OTHER_PLACES:
        below.append(Row([faint(f"or from {len(others) - _OTHER_PLACES:,} more")]))
    return Row([said], Place(call.file, call.line), labels.link(call.callee), rows=below)
