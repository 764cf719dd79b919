"""The two trees of a trace, what they leave out, and how to open that."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from fcamine.documents.model import Block, Layout, Line, NextStep, Place, Row, Table, group
from fcamine.documents.phrases import Phrase, also_at, faint, joined
from fcamine.documents.questions import ask
from fcamine.documents.trace_words import MethodLabels, folded_words, reason_note
from fcamine.errors import Setting
from fcamine.runtime.english import count
from fcamine.traces.model import Branch, Trace

_Words = Callable[[Branch], Phrase]


def outline(found: Trace, labels: MethodLabels) -> list[Block]:
    return _tree(found, labels, partial(_called, labels), "calls", "opened elsewhere")


def call_row(branch: Branch, labels: MethodLabels) -> Row:
    """As an outline has it, without the rows below it."""
    return _row(branch, labels, _called(labels, branch))


def callers(found: Trace, labels: MethodLabels) -> list[Block]:
    def caller(branch: Branch) -> Phrase:
        name = labels.called(branch.methods, None, None, shorten=True)
        if branch.through_jdk and branch.via:
            return "← perhaps ", name, faint(", which calls any ", labels.owner(branch.via))
        is_own = branch.via and labels.owner(branch.via) == labels.owner(branch.methods[0])
        how = labels.how(None if is_own else branch.via, branch.event)
        is_told = branch.reason and branch.reason.cause in ("annotated", "listener")
        return "← ", name, how, "" if is_told else labels.annotations(branch.methods)

    return _tree(found, labels, caller, "callers", "same callers as another row")


def opening(
    found: Trace, labels: MethodLabels, end: str, asked: str, depth: int | None
) -> list[NextStep]:
    """`end` is the keyword of the end that was asked about."""
    cut = {branch: level for branch, level in _by_level(found.tree) if branch.more}
    steps = []
    if rows := [branch for branch, level in cut.items() if level or len(found.tree) > 1]:
        branch = max(rows, key=lambda each: each.more / 2 ** cut[each])
        if branch.opens and (name := labels.exact(branch.opens)) != asked:
            steps.append(NextStep(ask("trace", **{end: name}), "open one row"))
    if cut:
        further = depth + 1 if depth else 1 if any(root.more for root in found.tree) else 2
        question = ask("trace", **{end: asked}, depth=further)
        steps.append(NextStep(question, f"every row within {count(further, 'call')}"))
    return steps


def _tree(
    found: Trace, labels: MethodLabels, other: _Words, noun: str, repeated: str
) -> list[Block]:
    def root(branch: Branch) -> Phrase:
        first, *others = branch.methods
        signature = labels.signature(first)
        if others:
            return labels.span(first), signature, faint(", and in "), labels.owners(others, True)
        return labels.span(first), signature, labels.annotations([first])

    def row(branch: Branch, words: _Words) -> Row:
        own = _row(branch, labels, words(branch), repeated)
        return replace(own, rows=[row(each, other) for each in branch.branches])

    table = Table([row(each, root) for each in found.tree], Layout.CALLS)
    lines: list[Phrase] = []
    if found.more:
        lines.append(
            [f"… and {count(found.more, 'more method')}; ", Setting("depth", 1), " shows all"]
        )
    if any(branch.more for branch, _ in _by_level(found.tree)):
        lines.append(f"(+N) counts the {noun} that a row leaves out.")
    if found.folded:
        kinds = joined([folded_words(each, labels) for each in found.folded])
        lines.append(["Folded: ", kinds, "; ", Setting("unfold", True), " shows them."])
    if labels.is_abridged:
        rows = _by_level(found.tree)
        enough = max(len(rows), *(len(branch.methods) for branch, _ in rows))
        lines.append([Setting("top", 2 * enough), " gives more rows, and all names in full."])
    return [table, group(*(Line(faint(line)) for line in lines))]


def _called(labels: MethodLabels, branch: Branch) -> Phrase:
    if branch.through_jdk:
        return labels.guessed(branch.methods, branch.via)
    called = labels.called(branch.methods, branch.via, branch.event, shorten=True)
    return called, labels.annotations(branch.methods)


def _row(branch: Branch, labels: MethodLabels, words: Phrase, repeated: str = "") -> Row:
    notes = [
        "in a loop" if branch.in_loop else "",
        also_at(branch.other_lines),
        repeated if branch.repeated else "",
        reason_note(branch.reason, labels) if branch.reason else "",
        f"(+{branch.more:,})" if branch.more else "",
    ]
    cell = words, faint("  ", joined(notes, "  ")) if any(notes) else ""
    return Row([cell], Place(branch.file, branch.line), labels.link(branch.methods[0]))


def _by_level(roots: Sequence[Branch]) -> list[tuple[Branch, int]]:
    found = [(root, 0) for root in roots]
    for branch, level in found:
        found += [(each, level + 1) for each in branch.branches]
    return found
