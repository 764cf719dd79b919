"""What a project's other files, such as service files and tests, say of its classes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from fcamine import recipes
from fcamine.facts.names import simple_name
from fcamine.project.answers import Basis
from fcamine.sources.files import stamps_digest
from fcamine.sources.modules import declared_modules
from fcamine.sources.stamps import Stamp

if TYPE_CHECKING:
    from fcamine.project.answers import Answers
    from fcamine.project.facade import Project
    from fcamine.project.source_files import SourceFiles
    from fcamine.recipes.mentions import Mentions
    from fcamine.recipes.places import ProjectFiles
    from fcamine.recipes.sites import Referrers
    from fcamine.sources.files import SourceFile


_ByFile = dict[str, tuple[Stamp, dict[str, int]]]
"""For each path, the file's stamp, and the classes that it names with the first line of each."""


def other_files_of(project: Project) -> OtherFiles:
    # The model outlives a change to these files.
    known = project.model.derived("other files", WeakKeyDictionary["SourceFiles", OtherFiles])
    if project.files not in known:
        known[project.files] = OtherFiles(project.files, project.answers)
    return known[project.files]


def is_code(path: str) -> bool:
    return path.endswith((".java", ".scala", ".kt", ".groovy", ".clj"))


class OtherFiles:
    """Each search is made when it is first needed, and again only in the files that change."""

    def __init__(self, files: SourceFiles, answers: Answers) -> None:
        self._answers, self._model, self._encoding = answers, answers.model, files.source.encoding
        self._places, self._listing = files.sources.places, files.listing()
        self._analysed = {type_.file for type_ in self._model.types.values()}
        self.selection = recipes.other_files.select(self._listing, self._analysed)

    @cached_property
    def for_recipes(self) -> ProjectFiles:
        files = {file.path: file for file in self._listing}

        def read(path: str) -> str:
            return recipes.mentions.read_text(files[path], self._encoding) if path in files else ""

        @cache
        def declarers() -> dict[str, str]:
            return {module: path for path in paths for module in declared_modules(files[path])}

        paths = [path for path in files if path not in self._analysed]
        modules = {type_.module for type_ in self._model.types.values()}
        return recipes.places.ProjectFiles(
            paths=paths,
            searched=[file.path for file in self.selection.for_short_names],
            read=read,
            code=cache(lambda path: recipes.listings.code_of(read(path), path)),
            classes=set(map(simple_name, self._model.types)),
            superseded=recipes.versions.superseded(paths, modules),
            declarers=declarers,
        )

    @cached_property
    def digest(self) -> bytes:
        """A recipe rests on all files: on their names, and on lines that the facts lack."""
        return stamps_digest(self._listing, self._encoding)

    @cached_property
    def registering(self) -> Referrers:
        """The files that name each class, other than tests and docs."""
        return recipes.sites.referrers_of(self._model, self.registrations)

    @cached_property
    def registrations(self) -> Mentions:
        found: Mentions = {}
        for path, (_, lines) in self._search("register", self.selection.files["register"]).items():
            for name, line in lines.items():
                found.setdefault(name, {})[path] = line
        return found

    def in_tests_and_docs(self, classes: Sequence[str]) -> Mentions:
        found: Mentions = {}
        wanted = set(classes)
        for path, (_, lines) in self._tests_and_docs.items():
            for name in lines.keys() & wanted:
                found.setdefault(name, {})[path] = lines[name]
        return {name: found[name] for name in classes if name in found}

    def tests_naming(self, classes: Sequence[str]) -> dict[str, set[str]]:
        tests = {file.path for file in self.selection.files["tests"] if is_code(file.path)}
        found = self.in_tests_and_docs(classes)
        return {name: tests.intersection(found.get(name, ())) for name in classes}

    @cached_property
    def _tests_and_docs(self) -> _ByFile:
        return self._search("tests and docs", self.selection.tests_and_docs)

    def _search(self, label: str, files: Sequence[SourceFile]) -> _ByFile:
        def revise(last: _ByFile) -> _ByFile:
            found = {file.path: last.get(file.path, ((), {})) for file in files}
            if changed := [file for file in files if found[file.path][0] != file.stamp]:
                named = recipes.mentions.find_mentions(self._model.facts, changed, self._encoding)
                found |= {file.path: (file.stamp, named[file.path]) for file in changed}
            return found

        key = "mentions", label, self._places, self._encoding
        return self._answers.revised(key, _ByFile, revise, Basis.NAMES)
