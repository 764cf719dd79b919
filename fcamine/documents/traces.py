"""Calls between methods: paths, what a method does, and what leads to it."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from fcamine.documents import trace_paths, trace_trees
from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    Block,
    Document,
    Layout,
    Line,
    NextStep,
    Place,
    Row,
    Section,
    Table,
)
from fcamine.documents.phrases import Few, Phrase, Span, Style, faint, strong, warning
from fcamine.documents.questions import ask
from fcamine.documents.trace_words import MethodLabels, reason_note, reason_words
from fcamine.project.facade import Project
from fcamine.runtime.english import count
from fcamine.sources.reasons import TEST
from fcamine.traces.model import Entrance, Reason, Trace

_LISTED = 6
_CALLS = 20
_TEST_FILES = 3


def trace_document(
    project: Project,
    source: str | None = None,
    target: str | None = None,
    *,
    depth: int | None = None,
    top: int | None = None,
    unfold: bool = False,
) -> Document:
    found = project.trace(source, target, depth=depth, top=top, unfold=unfold, list_calls=False)
    labels = MethodLabels(Labels(project.facts), top, whole=unfold or depth is not None)
    if source is not None and target is not None:
        document = _between(found, labels, source, target, top)
    elif source is not None:
        document = _from(found, labels, source, depth, top)
    elif target is not None:
        document = _to(project, found, labels, target, depth, top)
    else:
        document = _all_calls(found, labels, top)
    if not found.lacking:
        return document
    lacks = f"This facts file is too old to hold {', '.join(found.lacking)}. The source has them."
    return replace(document, warning=Line(warning(lacks)))


def _all_calls(found: Trace, labels: MethodLabels, top: int | None) -> Document:
    calls = found.calls
    methods = {name for call in calls for name in (call.caller, call.callee)}
    rows = [
        Row(
            [(labels.span(c.caller), " → ", labels.called([c.callee], c.via, c.event))],
            Place(c.file, c.line),
        )
        for c in calls[: top or _CALLS]
    ]
    busiest = Counter(call.caller for call in calls if not call.via).most_common(1)
    steps = [
        NextStep(ask("trace", source=labels.exact(m)), "what one method does") for m, _ in busiest
    ]
    title = strong(f"{count(len(calls), 'call')} among {count(len(methods), 'method')}")
    return Document(Line(title), [Table(rows, Layout.CALLS, total=len(calls))], steps)


def _between(
    found: Trace, labels: MethodLabels, source: str, target: str, top: int | None
) -> Document:
    ends = f"from {source} to {target}"
    step = NextStep(ask("trace", target=target), "all that leads there")
    if not found.paths:
        steps = [step] if found.is_called else []
        if found.leads_on:
            steps.append(NextStep(ask("trace", source=source), "where the start leads"))
        return Document(
            Line(strong(f"No path of calls leads {ends}")),
            [_reasons(found.reasons, labels, top)],
            steps,
        )
    title = "The shortest path" if len(found.paths) == 1 else f"{len(found.paths)} different paths"
    head = Line([strong(f"{title} {ends}"), faint("  possible by static types alone")])
    return Document(head, trace_paths.sections(found.paths, labels), [step])


def _from(
    found: Trace, labels: MethodLabels, source: str, depth: int | None, top: int | None
) -> Document:
    if not found.tree and not found.listeners:
        title = Line(strong(f"{source} calls no method of the project"))
        reasons = [_reasons(found.reasons, labels, top)] if found.reasons else []
        step = NextStep(ask("trace", target=source), "what leads to it")
        return Document(title, reasons, [step] if found.is_called else [])
    heading = f"What {source} may set off" if found.listeners else f"What {source} may do"
    note = faint(f"  in source order; it may reach {_reached(found, depth)}")
    blocks = [*_event(found, labels, top), *trace_trees.outline(found, labels)]
    return Document(
        Line([strong(heading), note]),
        blocks,
        trace_trees.opening(found, labels, "source", source, depth),
    )


def _to(
    project: Project,
    found: Trace,
    labels: MethodLabels,
    target: str,
    depth: int | None,
    top: int | None,
) -> Document:
    title: Phrase = strong(f"No method of the project calls {target}")
    if found.reached:
        title = strong(f"Callers of {target}"), faint(f"  {_reached(found, depth)} may lead to it")
    elif found.tree:
        title = strong(f"No other method is known to call {target}")
    blocks = [*trace_trees.callers(found, labels), *_event(found, labels, top)]
    entries = found.entry_points
    if entries and (any(entry.hops for entry in entries) or not found.reasons):
        blocks.append(_entry_points(entries, labels, top or _LISTED))
    if found.tests:
        blocks.append(_tests(found.tests, labels, top or _LISTED))
    elif project.source.tests:
        blocks.append(Line(faint("No test that was read leads to it.")))
    elif project.files.left_out(TEST):
        blocks.append(_naming_tests(found, top or _TEST_FILES))
    if found.reasons or not (found.tree or found.listeners):
        blocks.append(_reasons(found.reasons, labels, top))
    steps = trace_trees.opening(found, labels, "target", target, depth)
    for entry in [each for each in entries if each.hops][:1]:
        question = ask("trace", source=labels.exact(entry.method), target=target)
        steps.append(NextStep(question, "the way from the nearest entry point"))
    if project.files.left_out(TEST):
        steps.append(
            NextStep(ask("trace", target=target, tests=True), "follow the tests' calls too")
        )
    return Document(Line(title), blocks, steps)


def _reached(found: Trace, depth: int | None) -> str:
    return count(found.reached, "method") + (f" within {count(depth, 'call')}" if depth else "")


def _event(found: Trace, labels: MethodLabels, top: int | None) -> list[Block]:
    """Who publishes an event, and who hears it."""
    if not found.listeners:
        return []
    publishers = [
        Row(
            [(labels.span(each.methods[0]), labels.how(None, each.event))],
            Place(each.file, each.line),
        )
        for each in found.publishers
    ]
    listeners = [
        Row(
            [(labels.span(each.methods[0]), faint(" hears ", labels.type(each.event or "")))],
            Place(each.file, each.line),
        )
        for each in found.listeners
    ]
    return [
        Section(title, [Table(rows[: top or shown], Layout.CALLS, total=len(rows))])
        for title, rows, shown in (
            ("Publishers", publishers, _LISTED),
            ("Listeners", listeners, _CALLS),
        )
        if rows
    ]


def _entry_points(entrances: Sequence[Entrance], labels: MethodLabels, shown: int) -> Section:
    """One of each class is chosen first, so that the routes of one do not hide the others."""
    firsts = {entry.name: at for at, entry in reversed(list(enumerate(entrances)))}
    chosen = sorted(range(len(entrances)), key=lambda at: firsts[entrances[at].name] != at)[:shown]
    rows = [entrance_row(entrances[at], labels) for at in sorted(chosen)]
    note = "the nearest first" if len(rows) == len(entrances) else "each class's nearest first"
    return Section("Entry points", [Table(rows, Layout.CALLS, total=len(entrances))], note)


def entrance_row(entry: Entrance, labels: MethodLabels) -> Row:
    routes = [f"{route.verb} {route.path}" for route in entry.routes]
    what: Phrase = Few(routes, 1) if routes else faint(entry.kind)
    if entry.reason:
        what = faint(reason_note(entry.reason, labels))
    cell = what, "  ", labels.span(entry.method, of=entry.name), faint("  ", _away(entry))
    return Row([cell], Place(entry.file, entry.line), labels.link(entry.method))


def _tests(tests: Sequence[Entrance], labels: MethodLabels, shown: int) -> Section:
    """The nearest of each class."""
    sizes = Counter(test.name for test in tests)
    nearest = {test.name: test for test in reversed(tests)}

    def row(test: Entrance) -> Row:
        cell = Few([labels.span(test.method)], 1, sizes[test.name]), faint("  ", _away(test))
        return Row([cell], Place(test.file, test.line), labels.link(test.method))

    table = Table(
        [row(nearest[name]) for name in list(sizes)[:shown]], Layout.CALLS, total=len(sizes)
    )
    note = f"{count(len(tests), 'method')} in {count(len(sizes), 'class', 'classes')}"
    order = "; any that use its class come first" if len(sizes) > 1 else ""
    return Section("Tests", [table], note + order)


def _naming_tests(found: Trace, shown: int) -> Block:
    if not found.naming_tests:
        return Line(
            faint("Calls from tests are left out. No test file was seen to name its class.")
        )
    names = "its class and method" if found.naming_tests[0].names_method else "its class"
    rows = [
        Row([Span(str(Place(each.file, each.line)), Style.CODE)])
        for each in found.naming_tests[:shown]
    ]
    table = Table(rows, Layout.TREE, total=len(found.naming_tests))
    return Section("Tests", [table], f"their calls are left out; these files name {names}")


def _away(entrance: Entrance) -> str:
    return count(entrance.hops, "call") if entrance.hops else "itself"


def _reasons(reasons: Sequence[Reason], labels: MethodLabels, top: int | None) -> Block:
    if not reasons:
        no_sign = "No library, framework, unresolved call or other file points to a call. "
        return Line(faint(no_sign, "Reflection, or code outside this source, may still make one."))
    if reasons[0].cause == "apart":
        return Line(reason_words(reasons[0], labels))
    # One of each cause comes first, so that many of one do not hide the others.
    firsts = {reason.cause: reason for reason in reversed(reasons)}.values()
    ordered = sorted(reasons, key=lambda reason: reason not in firsts)[: top or _LISTED]
    rows = [Row([reason_words(each, labels)], Place(each.file, each.line)) for each in ordered]
    table = Table(rows, Layout.CALLS, total=len(reasons))
    return Section("What the calls may not show", [table], "besides any call by reflection")
