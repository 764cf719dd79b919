"""Types, the relations among them, and how much of the source they came from."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from fcamine.facts.members import MemberTable

STRUCTURAL = ("has", "aggregates", "specializes")
BEHAVIOURAL = ("calls", "forwards", "creates", "produces")
MINED = STRUCTURAL + BEHAVIOURAL
TELLING = ("specializes", "aggregates", "has", "produces", "creates", "forwards", "calls")
"""The mined relations, the most informative first."""
HOLDING = frozenset({"aggregates", "has", "produces", "creates"})
"""Those by which a class holds or makes another."""
RELATIONS = (*MINED, "instantiates", "uses")
KINDS = ("class", "interface", "enum", "record", "annotation")
VERSION = 3
"""That of the JSON facts files that are written today."""


class Type(Struct, frozen=True, gc=False):
    """A top-level or member type of the project.

    Local and anonymous classes are not types of their own. They count as part of their owner.

    >>> import fcamine
    >>> store = fcamine.load("docs/shop").facts.types["shop.core.Store"]
    >>> store.kind, store.package, store.file, store.line
    ('class', 'shop.core', 'shop/core/Store.java', 7)
    """

    name: str
    """Qualified, as in `pkg.Outer.Inner`; `name@root` where several source roots declare it."""
    kind: str
    """`class`, `interface`, `enum`, `record` or `annotation`."""
    package: str
    """Empty for the default package."""
    component: str
    """The name of the top-level type that it is, or is a member of."""
    file: str = ""
    """Relative to the source folder or archive, with `/`; empty if unknown."""
    line: int = 0
    """The line of its declaration, counted from 1; 0 if unknown."""
    module: str = ""
    """The folder of its build module, relative like `file`; `.` for the top; empty if unknown."""
    generated: bool = False
    """Whether a tool wrote it, by its `@Generated` annotation, its file's header or its folder."""
    summary: str = ""
    """The first sentence of its Javadoc; filled only on request, since it is source text."""


class Fact(Struct, frozen=True, order=True, array_like=True, gc=False):
    """One relation from one project type to another, to be read as "source relation target".

    >>> import fcamine
    >>> fcamine.load("docs/shop").facts.fact("has", "shop.Router", "shop.core.Store")
    Fact(relation='has', source='shop.Router', target='shop.core.Store', line=20, count=1)
    """

    relation: str
    """`has`, `aggregates`, `specializes`, `calls`, `forwards`, `creates`, `produces`,
    `instantiates` or `uses`."""
    source: str
    """The qualified name of the type whose code shows the relation."""
    target: str
    """The qualified name of the other type, which may be the same one."""
    line: int = 0
    """The first line of the source type's file that shows it; 0 if unknown."""
    count: int = 1
    """How many places in the code show it."""
    static: bool = False
    """Whether it comes only from static fields: their types, or calls on them."""

    def __repr__(self) -> str:
        shown = self.__struct_fields__[: None if self.static else -1]  # the mark is rare
        return f"Fact({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


class Note(Struct, frozen=True, order=True):
    """Why a file or a source root was not read in full.

    >>> import fcamine
    >>> fcamine.load("docs/shop", exclude="payments").facts.coverage.left_out
    (Note(path='payments', reason='excluded', line=0, files=6),)
    """

    path: str
    """A file or a source root, relative to the source folder, or the glob that excluded files."""
    reason: str
    """A few words for people to read."""
    line: int = 0
    """The first faulty line of a file; 0 if the note is not about a line."""
    files: int = 1
    """How many Java files it is about; 0 for a folder that was not entered."""


class Unread(Struct, frozen=True, order=True):
    """A source root in another JVM language, which fcamine does not read.

    >>> tests = Unread("app/src/test/kotlin", "Kotlin", 12, "test source")
    >>> Coverage(read=40, unread=(tests,)).unread_files(production=False)
    {'Kotlin': 12}
    """

    path: str
    """The source root, relative to the source folder."""
    language: str
    """`Kotlin`, `Scala` or `Groovy`."""
    files: int
    """How many files of that language it holds."""
    reason: str = ""
    """Why it would be left out even if it were Java; empty for production code."""


class Coverage(Struct, frozen=True):
    """How much of the source the facts rest on.

    >>> import fcamine
    >>> coverage = fcamine.load("docs/shop").facts.coverage
    >>> coverage.read, coverage.skipped, coverage.mostly_unread
    (25, (), False)
    """

    read: int
    """Files read in full."""
    partial: tuple[Note, ...] = ()
    """Files that were used in spite of errors."""
    skipped: tuple[Note, ...] = ()
    """Files and folders that could not be used."""
    left_out: tuple[Note, ...] = ()
    """Tests, benchmarks, samples, build output and excluded files, by root or glob."""
    calls: int = 0
    """All calls in the files that were used."""
    resolved_calls: int = 0
    """Calls whose target type is known, be it in the project or in a library."""
    unread: tuple[Unread, ...] = ()
    """The source in Kotlin, Scala and Groovy, by root."""
    unread_share: float = 0.0
    """How much of the production code is in those languages, by size, from 0 to 1."""

    @property
    def mostly_unread(self) -> bool:
        """Whether most of the production code is not Java, so that the facts miss most of it."""
        return self.unread_share > 0.5

    def unread_files(self, production: bool = True) -> dict[str, int]:
        """Count the files of each other language.

        Args:
            production: Count those of production code. If false, count all the others.

        Returns:
            The number of files by language, the largest first.

        >>> Coverage(40, unread=(Unread("core/src/main/scala", "Scala", 9),)).unread_files()
        {'Scala': 9}
        """
        counts: Counter[str] = Counter()
        for root in self.unread:
            if production != bool(root.reason):
                counts[root.language] += root.files
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


class Descriptor(Struct, frozen=True, order=True, gc=False):
    """A line of a service file or a `web.xml` that hands a project type to a library."""

    name: str
    service: str
    """The library's type that it is listed as, such as `java.sql.Driver`."""
    file: str
    line: int
    paths: tuple[str, ...] = ()
    """The URL patterns of a servlet."""


class Facts(Struct, frozen=True):
    """Everything that is known about a project, and on which all analyses rest.

    >>> import fcamine
    >>> facts = fcamine.load("docs/shop").facts
    >>> len(facts.types), [field.name for field in facts.members["shop.Router"].fields]
    (25, ['handlers', 'store'])
    """

    types: Mapping[str, Type]
    """By name, in order of name."""
    relations: tuple[Fact, ...]
    """Sorted and unique."""
    members: MemberTable | None = None
    """The fields and methods of each type, by its name. A three-column facts file has none."""
    coverage: Coverage | None = None
    """What was read and what was not. A three-column facts file does not record that."""
    version: int = VERSION
    """That of the JSON file that they came from. `facts/detail.py` says what an older one lacks."""
    descriptors: tuple[Descriptor, ...] = ()
    """What service files and `web.xml` files say of the types, sorted."""

    def fact(self, relation: str, source: str, target: str) -> Fact:
        """Look up the evidence for a relation.

        Args:
            relation: The relation's name, such as `has`.
            source: The qualified name of the type that it starts at.
            target: The qualified name of the type that it leads to.

        Returns:
            The fact, with its line and count.

        Raises:
            KeyError: The relation does not hold between these types.

        >>> import fcamine
        >>> fcamine.load("docs/shop").facts.fact("creates", "shop.Main", "shop.Router").line
        6
        """
        key = relation, source, target
        position = bisect_left(self.relations, Fact(*key, 0, 0))
        for fact in self.relations[position : position + 1]:
            if (fact.relation, fact.source, fact.target) == key:
                return fact
        raise KeyError(key)
