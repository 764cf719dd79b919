"""A project's questions about one class."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fcamine import corners
from fcamine.corners.model import Explanation, Groups, NamingFile
from fcamine.errors import LimitError
from fcamine.facts.names import simple_name
from fcamine.idioms.model import Idiom
from fcamine.patterns.model import Detection
from fcamine.project.answers import Incomplete
from fcamine.project.idioms import Idioms, mined_idioms
from fcamine.project.other_files import other_files_of
from fcamine.project.rankings import key_classes_key
from fcamine.project.traces import named_in_other_languages

if TYPE_CHECKING:
    from fcamine.corners.explanation import Explainer
    from fcamine.project.facade import Project


def explain(project: Project, name: str) -> Explanation:
    """Say what one class is for, and how it is used.

    Args:
        name: A class, or the path of its file.

    Returns:
        Its declaration, its neighbours in groups, the idioms and patterns that it is in, the
        nearest entry points, its tests, and the other files that name it.

    Raises:
        UsageError: The name stands for no class, or for several.

    >>> import fcamine
    >>> [group.label for group in fcamine.load("docs/shop").explain("Store").groups][:1]
    ['subtype of Handler']
    """
    name = project.resolve(name)
    key = "explain", name, key_classes_key(project)
    found = project.remembered(key, Explanation, lambda: _from_facts(project, name))
    tests = other_files_of(project).tests_naming([name])[name]
    return replace(_with_files(project, found, tests), summary=project.summaries(name)[name])


def explain_each(project: Project) -> Iterator[Explanation]:
    """What `explain` says of each class, but for the summary. Far quicker than asking for each."""
    explainer, refused = _explainer(project)
    tests = tests_of_each(project)
    for found in explainer.each(groups_of_each(project)):
        yield replace(_with_files(project, found, tests[found.name]), refused=refused)


def tests_of_each(project: Project) -> dict[str, set[str]]:
    """For each class, the tests that name it and are not among the facts."""
    files, names = other_files_of(project), list(project.facts.types)
    key = "tests", files.digest
    return project.remembered(key, dict[str, set[str]], lambda: files.tests_naming(names))


def groups_of_each(project: Project) -> dict[str, Groups]:
    def compute() -> dict[str, Groups]:
        return _groups(project, project.facts.types)

    return project.remembered(("groups", key_classes_key(project)), dict[str, Groups], compute)


def groups(project: Project, name: str) -> Groups:
    """Those of `explain`, without the wait for the project's idioms and patterns."""
    name = project.resolve(name)
    return _groups(project, [name])[name]


def with_one_more_role(project: Project, typed: Idiom) -> Idioms:
    """The extensions of a typed structure, best first."""

    def compute() -> Idioms:
        return corners.structures.with_one_more_role(project.model, typed, project.work)

    key = "one more role", [(role.label, role.traits[:1]) for role in typed.roles], typed.intent
    return project.remembered(key, Idioms, compute)


def _groups(project: Project, names: Iterable[str]) -> dict[str, Groups]:
    importance = corners.explanation.importance_by(project.model, project.rank(by="key"))
    return {name: corners.groups.groups(project.model, name, importance) for name in names}


def _from_facts(project: Project, name: str) -> Explanation:
    explainer, refused = _explainer(project)
    found = explainer.one(name)
    if refused:
        raise Incomplete(replace(found, refused=refused))
    return found


def _explainer(project: Project) -> tuple[Explainer, tuple[str, ...]]:
    """With the parts that it has to do without."""
    idioms, detection, refused = tuple[Idiom, ...](), Detection(()), []
    has_members = project.model.has_members
    with project.in_background(*(["patterns"] if has_members else [])) as asked:
        try:
            idioms = mined_idioms(asked)
        except LimitError:
            refused.append("idioms")
        ranking = project.rank(by="key")
        try:
            detection = asked.detect_patterns() if has_members else detection
        except LimitError:
            refused.append("patterns")
    refused += ["patterns"] if detection.refused else []
    known = project.model, ranking, idioms, detection.candidates
    return corners.explanation.Explainer(*known), tuple(refused)


def _with_files(project: Project, found: Explanation, tests: Iterable[str]) -> Explanation:
    """Add the files that are not among the facts. Tests that are named after it come first."""
    own = simple_name(project.facts.types[found.name].component)

    def likeness(path: str) -> tuple[bool, int, str]:
        file = path.rpartition("/")[2]
        return own not in file, len(file), path

    others = named_in_other_languages(project, found.name)
    return replace(
        found,
        tests=tuple(sorted({*found.tests, *tests}, key=likeness)),
        named_in=(*(NamingFile(*each) for each in others.items()), *found.named_in),
    )
