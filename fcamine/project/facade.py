"""`Project`: a snapshot of one code base, and the list of the questions that it answers.

Each question is a plain function of a project, in the module for its kind.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, TypeVar, Unpack, cast

from msgspec.structs import replace

from fcamine.errors import UsageError
from fcamine.facts.model import Facts
from fcamine.facts.names import candidates, matching, resolve
from fcamine.facts.paths import is_path, path_and_line, stem
from fcamine.facts.subsets import without
from fcamine.model.index import Model
from fcamine.project import clusters, connected_sets, corners, rankings, recipes, structures, traces
from fcamine.project import facts as fact_questions
from fcamine.project import idioms as idiom_questions
from fcamine.project import instances as instance_questions
from fcamine.project import patterns as pattern_questions
from fcamine.project.answers import Answers, Basis, Incomplete
from fcamine.project.background import Background, is_tight
from fcamine.project.model import Source
from fcamine.project.options import MiningOptions, checked_scope
from fcamine.project.reading import Reading, read_again
from fcamine.project.source_files import SourceFiles
from fcamine.runtime.work import DEFAULT_WORK, Work
from fcamine.structures.model import Scope

Value = TypeVar("Value")

_FRESH = cast(Any, None)
"""The default of a field that is made from the others."""
_NO_SOURCE = Source()


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Project:
    """One code base as it was when it was read, and the analyses of it. `fcamine.load` makes one.

    A class may be named by the last parts of its qualified name, or by its file. Any method raises
    UsageError for a wrong name or option, and LimitError for a task past the limits of `work`.

    Attributes:
        facts: The types and their relations.
        source: What they were read from, and how.
        work: The cores, limits and progress callback that its methods use.

    >>> import fcamine
    >>> fcamine.load("docs/example").resolve("Task")
    'kiln.core.Task'
    """

    facts: Facts
    source: Source = _NO_SOURCE
    _: dataclasses.KW_ONLY
    work: Work = DEFAULT_WORK
    files: SourceFiles = _FRESH
    answers: Answers = _FRESH
    reading: Reading | None = None
    background: Background | None = None

    facts_about = fact_questions.facts_about
    unresolved_calls = fact_questions.unresolved_calls
    source_text = fact_questions.source_text
    source_path = fact_questions.source_path

    explain = corners.explain

    mine = structures.mine
    structure = structures.structure
    refine = structures.refine
    extensions = structures.extensions
    neighbours = structures.neighbours
    quick_neighbours = structures.quick_neighbours
    neighbour_ids = structures.neighbour_ids

    instances = instance_questions.instances
    examples = instance_questions.examples
    designs = instance_questions.designs
    cast = instance_questions.cast

    shapes = connected_sets.shapes
    context = connected_sets.context
    write_context = connected_sets.write_context

    patterns = pattern_questions.patterns
    detect_patterns = pattern_questions.detect_patterns
    find = pattern_questions.find

    rank = rankings.rank
    summaries = rankings.summaries
    with_javadoc = rankings.with_javadoc

    cluster = clusters.cluster
    subsystems = clusters.subsystems
    similar = clusters.similar

    idioms = idiom_questions.idioms
    idiom = idiom_questions.idiom
    idiom_instances = idiom_questions.idiom_instances

    trace = traces.trace

    recipe = recipes.recipe
    families = recipes.families
    exceptions = recipes.exceptions
    lacks = recipes.lacks

    def __post_init__(self) -> None:
        object.__setattr__(self, "files", self.files or SourceFiles(self.source))
        object.__setattr__(self, "answers", self.answers or Answers(self.facts))

    def __repr__(self) -> str:
        paths = ", ".join(map(str, self.source.paths))
        return f"<Project {paths or 'of facts'}: {len(self.facts.types):,} types>"

    def resolve(self, name: str) -> str:
        """Find the class that a name stands for, as every method that takes a class does.

        Args:
            name: A qualified name, or its last parts, such as `Entry` or `Map.Entry`. Or the path
                of its file, such as `util/Map.java`, perhaps with a line, as in `Map.java:410`.

        Returns:
            The qualified name, which is the class's key in `facts.types`.

        Raises:
            UsageError: Several classes have that name, or none has. The message lists the
                candidates, or says where the class is if it is hidden, was left out or is not Java.

        >>> import fcamine
        >>> fcamine.load("docs/shop").resolve("Store")
        'shop.core.Store'
        """
        found = candidates(self.facts, name)
        # The types inside a hidden class are still in its file, but must not answer for it.
        plain = stem(name) if is_path(name) and not path_and_line(name)[1] else name
        if matching(self.source.hidden, plain) and not matching(found, plain):
            raise UsageError(f"the class {name!r} is hidden")
        if not found and (elsewhere := self.files.whereabouts(name)):
            raise UsageError(*elsewhere)
        return resolve(self.facts, name)

    def scope(self, **options: Unpack[MiningOptions]) -> Scope:
        """Check mining options, without mining anything.

        Args:
            **options: Any of `order`, `relations`, `corners`, `min_instances` and `enums`, as
                `mine` takes them.

        Returns:
            The options with their defaults filled in, and with qualified names for the corners.

        Raises:
            UsageError: An option is out of range, or a relation or corner is unknown.

        >>> import fcamine
        >>> scope = fcamine.load("docs/shop").scope(corners="Store")
        >>> scope.order, scope.corners
        (3, ('shop.core.Store',))
        """
        scope = checked_scope(**options)
        return replace(scope, corners=tuple(sorted(set(map(self.resolve, scope.corners)))))

    def without(self, *names: str) -> Project:
        """Hide classes, such as a hub that takes part in everything.

        Args:
            *names: The classes to hide. The types that are declared inside them stay.

        Returns:
            A new project, without those classes and their relations. This one does not change.

        Raises:
            UsageError: A name is unknown or ambiguous.

        >>> import fcamine
        >>> project = fcamine.load("docs/shop")
        >>> len(project.facts.types), len(project.without("Store", "Main").facts.types)
        (25, 23)
        """
        hide = sorted({self.resolve(name) for name in names})
        source = replace(self.source, hidden=(*self.source.hidden, *hide))
        facts = without(self.facts, hide)
        answers = self.answers.without(facts, hide)
        return dataclasses.replace(
            self, facts=facts, source=source, answers=answers, background=None
        )

    def refreshed(self) -> Project:
        """Follow the files, after an edit or a checkout.

        It notices any change to what answers rest on: the source, tests, build files, settings
        and files in other languages. It takes little time, so call it before each question.

        Returns:
            This project if nothing has changed. Otherwise a project of the files as they are now,
            with the same options and hidden classes. This one does not change.

        Raises:
            InputError: A path is gone, or holds no Java any more.
            LimitError: An archive unpacks to too much.

        >>> import fcamine
        >>> project = fcamine.load("docs/shop")
        >>> project.refreshed() is project
        True
        """
        if self.reading and is_tight(self.facts, self.work) and self.reading.must_load_entries():
            self.answers.free_indexes()
        reading = self.reading and read_again(self.reading, self.work)
        if self.reading is None or reading is None or reading is self.reading:
            return self
        answers = self.answers
        if reading.facts is not self.reading.facts:
            hide = sorted(reading.facts.types.keys() & self.source.hidden)
            design = reading.design and reading.design.without(hide)
            answers = answers.after_edit(without(reading.facts, hide), design)
        facts, files = answers.model.facts, reading.files
        return Project(
            facts, self.source, work=self.work, files=files, answers=answers, reading=reading
        )

    def using(self, work: Work) -> Project:
        """Change the cores, the limits or the progress callback for later calls.

        Args:
            work: The new settings. They never change a result.

        Returns:
            A project with the same facts and cache. This one keeps its own settings.

        >>> import fcamine
        >>> fcamine.load("docs/shop").using(fcamine.Work(max_seconds=900)).work.max_seconds
        900
        """
        return dataclasses.replace(self, work=work)

    @property
    def model(self) -> Model:
        """The index of its classes and methods. Not a stable API."""
        return self.answers.model

    def remembered(
        self,
        key: object,
        kind: type[Value],
        compute: Callable[[], Value],
        basis: Basis = Basis.FACTS,
    ) -> Value:
        """An earlier answer, or the second process's, or else a new one. Not a stable API."""

        def answer() -> Value:
            found = self.background.answer(key, kind) if self.background else None
            return compute() if found is None else found

        incomplete = self.answers.incomplete
        within_limits = repr(key), self.work.max_seconds, self.work.max_gigabytes
        if within_limits not in incomplete:
            try:
                return self.answers.remembered(key, kind, answer, basis)
            except Incomplete as cut_short:
                incomplete[within_limits] = cut_short.value
        return cast(Value, incomplete[within_limits])

    @contextmanager
    def in_background(self, *questions: str) -> Iterator[Project]:
        """The project, with a second process on some of its questions. Not a stable API."""
        if self.background:
            yield self
            return
        with closing(Background(self.facts, self.source, questions, self.work)) as background:
            yield dataclasses.replace(self, background=background)
