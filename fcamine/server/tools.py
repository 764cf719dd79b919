"""The tools. Each is its arguments, and gives the document of its command.

A tool's docstring is the description that a client shows to its model.
"""

from typing import Annotated

from msgspec import Meta, Struct

from fcamine import documents
from fcamine.documents.labels import Labels
from fcamine.documents.model import Document
from fcamine.facts.names import candidates
from fcamine.idioms import MIN_INSTANCES
from fcamine.patterns.catalogue import built_in, key
from fcamine.patterns.model import DEFAULT_CONFIDENCE
from fcamine.project.diff import diff
from fcamine.project.facade import Project
from fcamine.project.options import MiningOptions, as_tuple
from fcamine.project.versions import revisions_of

Class = Annotated[str, Meta(description="A class's simple or qualified name, or its file's path")]
End = Annotated[
    str, Meta(description="Class, Class#method, Class#method(Type, Type), or a route: POST /orders")
]
Id = Annotated[str, Meta(description="An id from this tool's list, to see that one in full")]


class Tool(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    top: Annotated[int, Meta(ge=1, le=10_000, description="Rows in each list")] | None = None
    page: Annotated[int, Meta(ge=1, description="Of an answer that says it has more")] = 1

    def answer(self, project: Project) -> Document:
        raise NotImplementedError


class Overview(Tool, frozen=True):
    """Start here, in a Java code base that you do not know.

    Gives its modules, its entry points, the classes to read first, and the designs that it repeats.
    """

    def answer(self, project: Project) -> Document:
        return documents.overview.overview_document(project, self.top)


class Explain(Tool, frozen=True):
    """Use before you read or change a class.

    Says what it is for, its most called methods, who implements, holds, creates and calls it, the
    nearest entry points, its tests, and the configuration or other languages that name it.
    """

    name: Class

    def answer(self, project: Project) -> Document:
        return documents.explain.explain_document(project, self.name, self.top)


class Trace(Tool, frozen=True):
    """Use to follow a request, or to find what a change affects.

    Follows calls between methods, through interfaces and events. With `source` alone it outlines
    what that does. With `target` alone it gives the callers and the entry points that lead there.
    With both it gives the shortest paths.
    """

    source: End | None = None
    target: End | None = None
    depth: (
        Annotated[int, Meta(ge=1, description="With one end, all within so many calls")] | None
    ) = None
    unfold: Annotated[bool, Meta(description="Keep accessors, logging and utilities")] = False

    def answer(self, project: Project) -> Document:
        ends = self.source or None, self.target or None
        return documents.traces.trace_document(
            project, *ends, depth=self.depth, top=self.top, unfold=self.unfold
        )


class Idioms(Tool, frozen=True):
    """Use to learn the project's own conventions.

    Lists the designs that it repeats and its extension points, such as "each request has a builder
    and a response". With `corner`, those around one class.
    """

    corner: Class | None = None
    id: Id | None = None
    min_instances: Annotated[int, Meta(ge=1, description="2 also lists rare designs")] = (
        MIN_INSTANCES
    )

    def answer(self, project: Project) -> Document:
        corners = as_tuple(self.corner or ())
        if self.id:
            return documents.idioms.idiom_document(project, self.id, corners=corners, top=self.top)
        least, top = self.min_instances, self.top
        return documents.idioms.idioms_document(
            project, corners=corners, min_instances=least, top=top
        )


class Recipe(Tool, frozen=True):
    """Use before you add a class of a kind that exists, such as a handler, a plugin or a request.

    Says which member to copy, what to write, which companions to add, and every file that must list
    it. Without `name`, lists the families that one can add to.
    """

    name: (
        Annotated[str, Meta(description="A supertype, an annotation, or a class to add one like")]
        | None
    ) = None

    def answer(self, project: Project) -> Document:
        if not self.name:
            return documents.recipes.families_document(project, self.top)
        return documents.recipes.recipe_document(project, self.name, self.top)


class Patterns(Tool, frozen=True):
    """Use to see which well-known design patterns the project has, or one class takes part in.

    Each has its players and the lines that show it.
    """

    name: Class | None = None
    pattern: Annotated[str, Meta(description="Only this one, such as Observer")] | None = None
    min_confidence: Annotated[float, Meta(description="From 0 to 1")] = DEFAULT_CONFIDENCE
    id: Id | None = None

    def answer(self, project: Project) -> Document:
        player, pattern = self.name or None, self.pattern
        if player and not candidates(project.facts, player) and _is_pattern(player):
            player, pattern = None, player
        names, least = as_tuple(pattern or ()), self.min_confidence
        options = {"player": player, "names": names, "min_confidence": least}
        if self.id:
            return documents.patterns.candidate_document(project, self.id, **options)
        return documents.patterns.patterns_document(project, top=self.top, **options)


class Mine(Tool, frozen=True):
    """Use for structures that recur whatever their classes are called, if `idioms` has few.

    Lists the shapes that inheritance and fields form among `order` classes.
    """

    corner: Class | None = None
    order: Annotated[int, Meta(description="The number of roles, from 2 to 6")] = 3
    id: Id | None = None

    def answer(self, project: Project) -> Document:
        corners = as_tuple(self.corner or ())
        if self.id:
            show = documents.structures.structure_document
            return show(project, self.id, corners=corners, top=self.top)
        options = MiningOptions(corners=corners, order=self.order)
        return documents.structures.mining_document(project, top=self.top, **options)


class Find(Tool, frozen=True):
    """Use to list all classes that are related in a way that you can state.

    A query is clauses with commas between them, and `not`, `or`. One capital letter or a lower-case
    word is a role; any other name is a class. Relations: specializes, inherits, has, aggregates,
    calls, creates, produces, instantiates, uses. Examples: `C inherits Handler, not C calls Store`;
    `C is named "*Retry*"`; `T declares m, m is annotated with Transactional`.
    """

    query: str

    def answer(self, project: Project) -> Document:
        return documents.patterns.matches_document(project, project.find(self.query), self.top)


class Diff(Tool, frozen=True):
    """Use to review a change, or to check your own edits.

    Compares the design at two git revisions: new cycles, forgotten registrations, and changed
    types, members, routes and dependencies.
    """

    old: Annotated[str, Meta(description="A git revision such as HEAD, or a range: main...HEAD")]
    new: (
        Annotated[str, Meta(description="A git revision; by default the files as they are")] | None
    ) = None

    def answer(self, project: Project) -> Document:
        old, new = revisions_of(project, self.old, self.new)
        names = [str(side.source.revision) for side in (old, new)]
        sides = names, Labels(old.facts), Labels(new.facts)
        changes = diff(old, new, brief=True)
        return documents.diff.diff_document(changes, *sides, self.top or documents.diff.ROWS_SHOWN)


def _is_pattern(name: str) -> bool:
    return any(key(pattern.name) == key(name) for pattern in built_in())


TOOLS: dict[str, type[Tool]] = {
    tool.__name__.lower(): tool
    for tool in (Overview, Explain, Trace, Idioms, Recipe, Patterns, Mine, Find, Diff)
}
