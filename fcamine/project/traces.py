"""A project's questions about the calls between its methods."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fcamine import traces
from fcamine.errors import Setting, UsageError
from fcamine.facts.detail import Detail, require
from fcamine.facts.members import CONSTRUCTOR
from fcamine.facts.names import simple_name
from fcamine.facts.paths import is_path
from fcamine.project.answers import Basis
from fcamine.project.other_files import is_code, other_files_of
from fcamine.sources.reasons import TEST
from fcamine.traces.model import NamingTest, Reason, Trace, names_a_method

if TYPE_CHECKING:
    from fcamine.project.facade import Project


def trace(
    project: Project,
    source: str | None = None,
    target: str | None = None,
    *,
    depth: int | None = None,
    top: int | None = None,
    unfold: bool = False,
    list_calls: bool = True,
) -> Trace:
    """Follow the calls between methods, through overrides and events.

    Args:
        source: A class, `Class#method`, `Class#method(Type, Type)`, or a route such as
            `POST /orders`. By itself, it asks what that does.
        target: The same. By itself, it asks what leads there. With both, the answer is the
            shortest few different paths, and with neither it is all calls.
        depth: With one end, follow only so many calls in a row, and put them all in the tree.
        top: The number of paths, or of the tree's rows. By default 3, or a screenful, in which
            the indirect callers that implement one method share a row.
        unfold: Keep accessors, logging and utilities in the tree.
        list_calls: With one end, fill `calls`. They take most of the time, and the tree does not
            need them.

    Returns:
        The calls. If there is none, the reasons say why there may be one all the same.

    Raises:
        UsageError: An end is unknown or ambiguous, or a number is not positive.
        InputError: The facts come from a three-column file, which has no methods.
        LimitError: There are too many calls to list within the memory limit.

    >>> import fcamine
    >>> path = fcamine.load("docs/shop").trace("Main#main", "PayHandler").paths[0]
    >>> path[0].caller, path[0].line
    ('shop.Main#main(java.lang.String[])', 6)
    """
    for name, value in ("depth", depth), ("top", top):
        if value is not None and (not isinstance(value, int) or value < 1):
            raise UsageError(Setting(name), f" must be a positive whole number, not {value!r}")
    if depth is not None and (source is None) == (target is None):
        raise UsageError(
            Setting("depth"),
            " is for a tree, so give either ",
            Setting("source"),
            " or ",
            Setting("target"),
        )
    require(project.facts, Detail.MEMBERS, "a trace")
    source, target = (end and _without_path(project, end) for end in (source, target))

    def compute() -> Trace:
        question = project.model, project.resolve, depth, top, not unfold, list_calls, project.work
        return traces.tracing.Tracing(*question).answer(source, target)

    key = "trace", source, target, depth, top, unfold, list_calls
    # What leads to a target ends in routes, whose lines do not stand beside their files.
    basis = Basis.PLACES if source and not target else Basis.FACTS
    found = project.remembered(key, Trace, compute, basis)
    is_apart = any(reason.cause == "apart" for reason in found.reasons)
    if found.paths or is_apart or (found.reached and not target):
        return found
    if target and not source and project.files.left_out(TEST):
        tests = _naming_tests(project, found.targets, names_a_method(target))
        found = replace(found, naming_tests=tests)
    return replace(found, reasons=(*found.reasons, *_named(project, found)))


def _without_path(project: Project, end: str) -> str:
    """A path must not pass for a route, nor be part of a key, as it depends on the folder."""
    name, mark, member = end.replace("::", "#").partition("#")
    return project.resolve(name) + mark + member if is_path(name) else end


def named_in_other_languages(project: Project, name: str) -> dict[str, int]:
    """The files that name a class, each with its first such line: code first, then settings.

    Java, tests and docs are not among them.
    """
    files = other_files_of(project).registrations.get(name, {})
    return {path: files[path] for path in sorted(files, key=lambda p: (not is_code(p), p))}


def _named(project: Project, found: Trace) -> Iterator[Reason]:
    """Where Java code has callers, only other code is worth naming: it may have more."""
    coverage = project.facts.coverage
    if found.reached and not (coverage and coverage.unread_files()):
        return
    methods = found.targets or found.sources
    words = {re.escape(method.rpartition("#")[2].partition("(")[0]) for method in methods}
    word = re.compile(rf"\b(?:{'|'.join(sorted(words))})\b")
    for name in _declarers(project, methods):
        files = named_in_other_languages(project, name)
        paths = [path for path in files if is_code(path) or not found.reached]
        # Those that also have the name of the method are the likely callers.
        likely = {p: files[p] for p in paths if word.search(project.files.text(p) or "")}
        if lines := likely if likely or found.reached else files:
            yield Reason("named", name, *next(iter(lines.items())), tuple(lines))


def _naming_tests(
    project: Project, methods: Sequence[str], by_method: bool
) -> tuple[NamingTest, ...]:
    """Those of the target's own class come first. If none names the method, the class will do."""
    words: dict[str, set[str]] = {}
    for owner, _, signature in (method.rpartition("#") for method in methods):
        name = signature.partition("(")[0]
        word = rf"\b{re.escape(simple_name(owner))}\b"
        if by_method and name != CONSTRUCTOR:  # called, referred to, or looked up by reflection
            word = r'\b{0}\s*\(|::{0}\b|"{0}"'.format(re.escape(name))
        words.setdefault(owner, set()).add(word)
    found: dict[str, int] = {}
    for owner, own in words.items():
        pattern = re.compile("|".join(sorted(own)))
        paths = other_files_of(project).tests_naming([owner])[owner] - found.keys()
        for path in sorted(paths, key=lambda path: (simple_name(owner) not in path, path)):
            if line := _line_of(pattern, project.files.text(path)):
                found[path] = line
    if by_method and not found:
        return _naming_tests(project, methods, by_method=False)
    return tuple(NamingTest(path, line, by_method) for path, line in found.items())


def _line_of(word: re.Pattern[str], text: str | None) -> int:
    """The first that has it, or 0."""
    match = word.search(text or "")
    return match.string.count("\n", 0, match.start()) + 1 if match else 0


def _declarers(project: Project, methods: Sequence[str]) -> list[str]:
    """Their classes, and those through which they may be called."""
    members, names = project.model.members, dict[str, None]()
    for owner, _, signature in (method.rpartition("#") for method in methods):
        overloads = (m for m in members[owner].methods if m.name == signature.partition("(")[0])
        names |= dict.fromkeys([owner, *(type_ for m in overloads for type_ in m.overrides)])
    return [name for name in names if name in members]
