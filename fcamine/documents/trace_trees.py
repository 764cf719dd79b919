"""The two trees of a trace, what they leave out, and how to open that."""

from collections.abc import Callable, Sequence

from fcamine.documents.model import Block, Layout, Line, NextStep, Place, Row, Table, group
from fcamine.documents.phrases import Phrase, faint, joined
from fcamine.documents.questions import ask
from fcamine.documents.trace_words import MethodLabels, folded_words, reason_note
from fcamine.errors import Setting
from fcamine.runtime.english import count
from fcamine.traces.model import Branch, Trace

_Words = Callable[[Branch], Phrase]


def outline(found: Trace, labels: MethodLabels) -> list[Block]:
    def words(branch: Branch) -> Phrase:
        return labels.called(branch.methods, branch.via, branch.event, shorten=True)

    return _tree(found, labels, words, words, "calls")


def callers(found: Trace, labels: MethodLabels) -> list[Block]:
    def root(branch: Branch) -> Phrase:
        return labels.called(branch.methods, None, None, shorten=True)

    def caller(branch: Branch) -> Phrase:
        is_own = branch.via and labels.owner(branch.via) == labels.owner(branch.methods[0])
        return "← ", root(branch), labels.how(None if is_own else branch.via, branch.event)

    return _tree(found, labels, root, caller, "callers")


def opening(
    found: Trace, labels: MethodLabels, end: str, asked: str, depth: int | None
) -> list[NextStep]:
    """`end` is the keyword of the end that was asked about."""
    cut = {branch: level for branch, level in _by_level(found.tree) if branch.more}
    steps = []
    if rows := [branch for branch, level in cut.items() if level or len(found.tree) > 1]:
        branch = max(rows, key=lambda each: each.more / 2 ** cut[each])
        name = branch.methods[0]
        if end == "source" and len(branch.methods) > 1 and branch.via and labels.link(branch.via):
            name = branch.via
        if labels.exact(name) != asked:
            steps.append(NextStep(ask("trace", **{end: labels.exact(name)}), "open one row"))
    if cut:
        further = depth + 1 if depth else 1 if any(root.more for root in found.tree) else 2
        question = ask("trace", **{end: asked}, depth=further)
        steps.append(NextStep(question, f"every row within {count(further, 'call')}"))
    return steps


def _tree(
    found: Trace, labels: MethodLabels, root: _Words, other: _Words, noun: str
) -> list[Block]:
    def row(branch: Branch, words: _Words) -> Row:
        notes = [
            "in a loop" if branch.in_loop else "",
            "opened elsewhere" if branch.repeated else "",
            reason_note(branch.reason, labels) if branch.reason else "",
            f"(+{branch.more:,})" if branch.more else "",
        ]
        cell = words(branch), faint("  ", joined(notes, "  ")) if any(notes) else ""
        below = [row(each, other) for each in branch.branches]
        return Row(
            [cell], Place(branch.file, branch.line), labels.link(branch.methods[0]), rows=below
        )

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
    table = Table([row(each, root) for each in found.tree], Layout.CALLS)
    return [table, group(*(Line(faint(line)) for line in lines))]


def _by_level(roots: Sequence[Branch]) -> list[tuple[Branch, int]]:
    found = [(root, 0) for root in roots]
    for branch, level in found:
        found += [(each, level + 1) for each in branch.branches]
    return found
