"""`Project`: every question about one code base. Heavy layers load only when they are asked."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar, Unpack

import msgspec
from msgspec.structs import replace

from fcamine.cache import NO_CACHE, Cache
from fcamine.clusters.model import Clustering, Neighbour, Subsystems
from fcamine.collector import collector_paused
from fcamine.errors import UsageError
from fcamine.facts.members import Members
from fcamine.facts.model import Facts, Note
from fcamine.facts.names import matching, resolve
from fcamine.facts.subsets import only, without
from fcamine.patterns.model import DEFAULT_CONFIDENCE, Candidate, Matches
from fcamine.project.model import Instance, Source
from fcamine.project.options import (
    MiningOptions,
    Paths,
    Words,
    as_paths,
    as_tuple,
    check_choice,
    checked_scope,
)
from fcamine.project.source_files import SourceFiles
from fcamine.structures import ids
from fcamine.structures.examples import examples
from fcamine.structures.instances import instances
from fcamine.structures.model import Intent, Mining, Scope, Structure
from fcamine.structures.ranking import Ranking, by_prominence
from fcamine.work import DEFAULT_WORK, Work

if TYPE_CHECKING:
    from fcamine.fca.context import Context

Value = TypeVar("Value")


class Project:
    """The facts of one code base, and the analyses that rest on them. `fcamine.load` makes one.

    A class may be named by the last parts of its qualified name. Any method raises UsageError for
    a wrong name or option, and LimitError for a task past the limits of `work`.
    """

    def __init__(
        self,
        facts: Facts,
        source: Source | None = None,
        *,
        hidden: tuple[str, ...] = (),
        cache: Cache = NO_CACHE,
        work: Work = DEFAULT_WORK,
    ) -> None:
        self.facts = facts
        self.source = source or Source()
        self.hidden = hidden
        self.work = work
        self._cache = cache
        self._digest = functools.cache(lambda: _digest(facts))  # shared with what `using` makes
        self._files = SourceFiles(self.source)

    def __repr__(self) -> str:
        paths = ", ".join(map(str, self.source.paths))
        return f"<Project {paths or 'of facts'}: {len(self.facts.types):,} types>"

    def resolve(self, name: str) -> str:
        """The qualified name of the one class that `name` stands for."""
        if matching(self.hidden, name) and not matching(self.facts.types, name):
            raise UsageError(f"the class {name!r} is hidden")
        return resolve(self.facts, name)

    def scope(self, **options: Unpack[MiningOptions]) -> Scope:
        """The mining options with their defaults filled in and their names resolved."""
        scope = checked_scope(**options)
        return replace(scope, corners=tuple(sorted(set(map(self.resolve, scope.corners)))))

    def without(self, *names: str) -> Project:
        """The project as if these classes did not exist."""
        hide = sorted({self.resolve(name) for name in names})
        facts, hidden = without(self.facts, hide), (*self.hidden, *hide)
        return Project(facts, self.source, hidden=hidden, cache=self._cache, work=self.work)

    def using(self, work: Work) -> Project:
        """The same project with other cores, limits or progress callback."""
        twin = copy(self)
        twin.work = work
        return twin

    def facts_about(self, name: str) -> Facts:
        """The relations from and to one class."""
        name = self.resolve(name)
        found = (fact for fact in self.facts.relations if name in (fact.source, fact.target))
        return only(self.facts, found, name)

    def unresolved_calls(self) -> tuple[Note, ...]:
        """The calls whose target type is unknown, mostly because their library is absent."""
        members: Mapping[str, Members] = self.facts.members or {}
        notes = {
            Note(self.facts.types[name].file, f"{call.name}()", call.line)
            for name in members
            for method in members[name].methods
            for call in method.calls
            if not call.target
        }
        return tuple(sorted(notes, key=lambda note: (note.path, note.line, note.reason)))

    def source_text(self, file: str) -> str | None:
        """The text of a file that evidence names, or None if it cannot be read."""
        return self._files.text(file)

    def source_path(self, file: str) -> Path | None:
        """Where a file that evidence names is on disk, or None if it is not, as in an archive."""
        return self._files.path(file)

    def mine(self, *, sort: str = "interest", **options: Unpack[MiningOptions]) -> Mining:
        """The recurring structures, by `interest` or by `frequency`."""
        check_choice("sort", sort, ("interest", "frequency"))
        scope = self.scope(**options)

        def compute() -> Mining:
            from fcamine.structures.interest import by_interest
            from fcamine.structures.mining import mine

            return _named(by_interest(self.facts, scope, mine(self.facts, scope, self.work)))

        mining = self._cached(("mine", scope), Mining, compute)
        if sort == "interest":
            return mining
        frequent = sorted(mining.structures, key=lambda s: (-s.instances, s.id))
        return replace(mining, structures=tuple(frequent))

    def shapes(self, **options: Unpack[MiningOptions]) -> dict[str, int]:
        """How many connected sets have exactly the relations of each id."""
        from fcamine.structures.mining import count_shapes

        return count_shapes(self.facts, self.scope(**options), self.work)

    def structure(self, id: str, *, corners: Words = (), enums: bool = False) -> Structure:
        """One structure or variant with all its players. It has no instances if it is absent."""
        id, scope = id.strip(), self.scope(corners=corners, enums=enums)
        ids.decode(id)

        def compute() -> Structure:
            from fcamine.patterns.shapes import pattern_names
            from fcamine.structures.mining import describe

            found = describe(self.facts, id, corners=scope.corners, enums=enums, work=self.work)
            return replace(found, patterns=pattern_names(found.intent))

        return self._cached(("structure", id, scope), Structure, compute)

    def refine(self, id: str, *, corners: Words = (), enums: bool = False) -> Mining:
        """The behavioural variants of a structure, most frequent first."""
        id, scope = id.strip(), self.scope(corners=corners, enums=enums)
        ids.decode(id)

        def compute() -> Mining:
            from fcamine.structures.mining import refine

            return _named(
                refine(self.facts, id, corners=scope.corners, enums=enums, work=self.work)
            )

        return self._cached(("refine", id, scope), Mining, compute)

    def instances(self, id: str, *, corners: Words = (), enums: bool = False) -> Iterator[Instance]:
        """The instances of a structure, listed as they are asked for."""
        intent, scope = ids.decode(id.strip())[1], self.scope(corners=corners, enums=enums)
        found = instances(self.facts, intent, corners=scope.corners, enums=enums)
        return (self._instance(intent, classes) for classes in found)

    def examples(
        self, structure: Structure, count: int = 3, *, corners: Words = (), enums: bool = False
    ) -> tuple[Instance, ...]:
        """A few instances that differ from each other, those of the main players first."""
        scope = self.scope(corners=corners, enums=enums)
        found = examples(self.facts, structure, count, scope.corners, enums)
        return tuple(self._instance(structure.intent, classes) for classes in found)

    def context(self, **options: Unpack[MiningOptions]) -> Context:
        """The paper's formal context: one object for each connected set, in order of name."""
        from fcamine.fca.context import Context, Sets
        from fcamine.structures.context import tuple_context

        attributes, stream = tuple_context(self.facts, self.scope(**options), self.work)
        rows = list(stream)
        return Context(tuple(name for name, _ in rows), attributes, Sets.of(row for _, row in rows))

    def write_context(self, file: BinaryIO, format: str, **options: Unpack[MiningOptions]) -> None:
        """Write that context as `cxt`, `csv` or `dat`, without holding it as text."""
        from fcamine.fca.formats.files import write_context
        from fcamine.structures.context import tuple_context

        attributes, rows = tuple_context(self.facts, self.scope(**options), self.work)
        write_context(file, format, attributes, rows)

    def rank(self, *, by: str = "prominence", **options: Unpack[MiningOptions]) -> Ranking:
        """Classes by the paper's `prominence`, or by `key`: which to read first, and why."""
        check_choice("by", by, ("prominence", "key"))
        scope = self.scope(**options)

        def compute() -> Ranking:
            from fcamine.structures.key_classes import key_classes
            from fcamine.structures.mining import mine

            if by == "key":
                return key_classes(self.facts, scope, self.work)
            return by_prominence(mine(self.facts, scope, self.work))

        return self._cached(("rank", by, scope), Ranking, compute)

    def patterns(
        self,
        *,
        names: Words = (),
        min_confidence: float = DEFAULT_CONFIDENCE,
        catalogues: Paths = (),
    ) -> tuple[Candidate, ...]:
        """Design pattern candidates, best first: of all patterns, or of those named.

        `catalogues` are files with further patterns. Raises InputError for three-column facts.
        """
        names, files = as_tuple(names), as_paths(catalogues)

        def compute() -> tuple[Candidate, ...]:
            from fcamine.patterns.detect import detect

            return detect(
                self.facts,
                patterns=names,
                min_confidence=min_confidence,
                catalogues=files,
                work=self.work,
            )

        if files:  # they are being edited
            return compute()
        return self._cached(("patterns", names, min_confidence), tuple[Candidate, ...], compute)

    def find(self, query: str) -> Matches:
        """The classes that answer a query such as `B specializes A, B aggregates A`."""
        from fcamine.patterns.find import find

        return find(self.facts, query, self.work)

    def cluster(
        self, *, method: str = "average", height: float | None = None, external: bool = False
    ) -> Clustering:
        """Components grouped by what they use, with `average`, `single` or `complete` linkage.

        Without a `height` (0 to 10), the cut is chosen from the data. `external` counts library
        types too. Raises InputError if there is nothing to cluster.
        """

        def compute() -> Clustering:
            from fcamine.clusters.by_use import cluster_by_use

            return cluster_by_use(self.facts, method=method, height=height, external=external)

        return self._cached(("cluster", method, height, external), Clustering, compute)

    def subsystems(self, *, k: int | None = None, seed: int = 0) -> Subsystems:
        """A partition of all components by k-means. By default, k is chosen from the data."""

        def compute() -> Subsystems:
            from fcamine.clusters.subsystems import find_subsystems

            return find_subsystems(self.facts, k=k, seed=seed)

        return self._cached(("subsystems", k, seed), Subsystems, compute)

    def similar(self, name: str, *, external: bool = False) -> tuple[Neighbour, ...]:
        """The components that use some of what this one uses, nearest first."""
        from fcamine.clusters.similar import similar

        return similar(self.facts, self.resolve(name), external=external)

    def _instance(self, intent: Intent, classes: tuple[str, ...]) -> Instance:
        evidence = (self.facts.fact(name, classes[i - 1], classes[j - 1]) for name, i, j in intent)
        return Instance(classes, tuple(evidence))

    @collector_paused()
    def _cached(self, key: object, kind: type[Value], compute: Callable[[], Value]) -> Value:
        if self._cache.folder is None:
            return compute()
        value = self._cache.get((self._digest(), key), kind)
        if value is None:
            value = compute()
            self._cache.put((self._digest(), key), value)
        return value


def _digest(facts: Facts) -> bytes:
    """Results are cached under the facts themselves, so none can be stale."""
    members = dict(facts.members.packed) if facts.members is not None else None
    whole = list(facts.types.values()), facts.relations, members
    return sha256(msgspec.msgpack.encode(whole)).digest()


def _named(mining: Mining) -> Mining:
    from fcamine.patterns.shapes import pattern_names

    named = (replace(found, patterns=pattern_names(found.intent)) for found in mining.structures)
    return replace(mining, structures=tuple(named))
