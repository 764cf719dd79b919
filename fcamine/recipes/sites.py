"""Which files name each class by its own name. Short names play no part here."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property

from msgspec.structs import replace

from fcamine.facts.names import simple_name
from fcamine.families.index import Families, families_in
from fcamine.model.index import Model
from fcamine.recipes.mentions import Mentions
from fcamine.recipes.model import Site, is_most
from fcamine.recipes.other_files import Purpose, is_other_language, purpose, suffix

Parts = Mapping[str, Sequence[str]]
"""The files of one registry, each with the members that it names."""


class JavaReferences:
    """Where Java source names each class. It is the same for all recipes of a project.

    A three-column facts file knows no files, so each top-level class stands for its own.
    """

    def __init__(self, families: Families) -> None:
        self.families = families
        types = families.model.types
        self.homes = {name: type_.file or type_.component for name, type_ in types.items()}
        """The file of each class."""
        # Of several top-level classes in a file, the one that it is named after comes last.
        tops = (name for name, type_ in types.items() if type_.component == name)
        by_fit = sorted(tops, key=lambda top: f"{simple_name(top)}.java" in self.homes[top])
        self.classes = {self.homes[top]: top for top in by_fit}
        """The class that each file stands for."""
        self.sources: dict[str, list[tuple[str, int]]] = defaultdict(list)
        """For each class, the classes that name it, with the line."""
        for fact in families.model.relations.named("uses"):
            self.sources[fact.target].append((fact.source, fact.line))
        for name, inside in families.model.members.items():
            for mention in inside.strings:
                self.sources[mention.name].append((name, mention.line))

    @cached_property
    def breadth(self) -> Counter[str]:
        return Counter(self.homes[s] for sources in self.sources.values() for s, _ in sources)


class Referrers:
    """The files that name each class: Java source by the facts, and others by their mentions."""

    def __init__(self, java: JavaReferences, mentions: Iterable[Mentions] = ()) -> None:
        self.families = java.families
        self._java = java
        self._mentions = list(mentions)
        self._types = java.families.model.types
        self._files: dict[str, dict[str, int]] = {}

    def home(self, name: str) -> str:
        """The file that declares a class."""
        return self._java.homes[name]

    def source_root(self, file: str) -> str:
        """The folder of a Java file's top package, with its slash. It is empty if there is none."""
        package = self._types[self._java.classes[file]].package
        return file.rpartition(f"{package.replace('.', '/')}/")[0] if package else ""

    def files(self, name: str) -> dict[str, int]:
        """The files that name a class, each with the first line that does.

        Its own file counts only for a nested class, which its outer class often registers.
        Generated source never counts, since nobody edits it.
        """
        if name not in self._files:
            found: dict[str, int] = {}
            for source, line in self._java.sources.get(name, ()):
                type_ = self._types[source]
                if name not in (source, type_.component) and not type_.generated:
                    file = self._java.homes[source]
                    found[file] = min(line, found.get(file, line))
            for mentions in self._mentions:
                found |= mentions.get(name, {})
            self._files[name] = found
        return self._files[name]

    def named_in(self, members: Iterable[str]) -> dict[str, list[str]]:
        """For each file that names some of the members, those that it names."""
        named = defaultdict(list)
        for member in members:
            for file in self.files(member):
                named[file].append(member)
        return dict(named)

    def named_by(self, files: Set[str]) -> list[str]:
        """The classes that any of these files name."""
        return [name for name in self._types if not files.isdisjoint(self.files(name))]

    def is_java(self, file: str) -> bool:
        """Whether a file is source that was analysed."""
        return file in self._java.classes

    def is_code(self, file: str) -> bool:
        """Code in any JVM language may merely use what it names, unlike a service file."""
        return self.is_java(file) or is_other_language(file)

    def purpose(self, file: str) -> Purpose:
        """Source that was analysed is never documentation, wherever it lies."""
        found = purpose(file)
        return "register" if found == "docs" and file in self._java.classes else found

    def registry(self, file: str) -> str:
        """What a file is a part of. Each module may have its own `plugin.xml` or service file."""
        is_part = not file.endswith(".java") and self.purpose(file) == "register"
        return file.rpartition("/")[2] if is_part else file

    def is_for_native_image(self, file: str) -> bool:
        """Such a file names whatever reflection may meet, and a JVM runs without it."""
        if type_ := self._java.classes.get(file):
            above = map(simple_name, self.families.hierarchy.ancestors(type_))
            return "RuntimeHintsRegistrar" in above
        return "META-INF/native-image/" in file

    def registries(self, named: Mapping[str, Sequence[str]]) -> list[Parts]:
        """The result of `named_in`, split into the files of each registry.

        Where there are several, a file does not count for what it only declares again.
        """
        groups: dict[str, dict[str, Sequence[str]]] = defaultdict(dict)
        for file, members in named.items():
            groups[self.registry(file)][file] = members
        return [
            self._without_repeats(parts) if len(parts) > 1 else parts for parts in groups.values()
        ]

    def _without_repeats(self, parts: Parts) -> Parts:
        first = {f: [m for m in named if not self._is_repeat(f, m)] for f, named in parts.items()}
        return {file: named for file, named in first.items() if named} or parts

    def _is_repeat(self, file: str, member: str) -> bool:
        """Whether the file is of another module than the member, which has one of that format."""
        module = f"{self._types[member].module}/"
        at_home = (other for other in self.files(member) if other.startswith(module))
        return not file.startswith(module) and any(
            suffix(other) == suffix(file) and self.purpose(other) == "register" for other in at_home
        )

    def site(self, file: str, named: Sequence[str]) -> Site:
        line = _densest(sorted(self.files(member)[file] for member in named))
        type_ = self._java.classes.get(file)
        path, is_native = self._types[type_].file if type_ else file, self.is_for_native_image(file)
        return Site(path, line, len(named), type_, native_image=is_native)

    @cached_property
    def breadth(self) -> Counter[str]:
        """How often each file names any class."""
        named = self._java.breadth.copy()
        for mentions in self._mentions:
            named.update(file for files in mentions.values() for file in files)
        return named


def referrers_of(model: Model, *mentions: Mentions) -> Referrers:
    """The files that name each class: the Java source, and those of `mentions`."""
    java = model.derived("java references", lambda: JavaReferences(families_in(model)))
    return Referrers(java, mentions)


def java_registry(referrers: Referrers, classes: Sequence[str]) -> Site | None:
    """The Java file that names the most of these classes, if it names most of them."""
    named = referrers.named_in(classes)
    most = (file for file in named if is_most(len(named[file]), len(classes)))
    sites = (referrers.site(f, named[f]) for f in most if referrers.purpose(f) == "register")
    java = (site for site in sites if site.type and not site.native_image)
    best = min(java, key=lambda site: (-site.members, site.type), default=None)
    return best and replace(best, advised=True)


def _densest(lines: Sequence[int]) -> int:
    """The start of the stretch that holds most of these sorted lines, at three lines for each.

    >>> _densest([12, 170, 172, 174, 900])
    170
    """
    span = 3 * len(lines)
    return max(lines, key=lambda line: bisect_right(lines, line + span) - bisect_left(lines, line))
