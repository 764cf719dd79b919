"""What a project's other files, such as service files and tests, say of its classes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from fcamine import recipes
from fcamine.facts.names import simple_name
from fcamine.sources.digests import current_digest

if TYPE_CHECKING:
    from fcamine.project.answers import Answers
    from fcamine.project.facade import Project
    from fcamine.recipes.mentions import Mentions
    from fcamine.recipes.places import ProjectFiles
    from fcamine.recipes.sites import Referrers
    from fcamine.sources.files import SourceFile


def other_files_of(project: Project) -> OtherFiles:
    return project.model.derived(
        "other files",
        lambda: OtherFiles(project.files.listing(), project.answers, project.source.encoding),
    )


def is_code(path: str) -> bool:
    return path.endswith((".java", ".scala", ".kt", ".groovy", ".clj"))


class OtherFiles:
    """Each search is made when it is first needed, and remembered under the files' contents."""

    def __init__(
        self, listing: Sequence[SourceFile], answers: Answers, encoding: str | None
    ) -> None:
        self._answers, self._model, self._encoding = answers, answers.model, encoding
        self._listing = listing
        self._analysed = {type_.file for type_ in self._model.types.values()}
        self.selection = recipes.other_files.select(listing, self._analysed)

    @cached_property
    def for_recipes(self) -> ProjectFiles:
        files = {file.path: file for file in self._listing}

        def read(path: str) -> str:
            return recipes.mentions.read_text(files[path], self._encoding) if path in files else ""

        return recipes.places.ProjectFiles(
            paths=[path for path in files if path not in self._analysed],
            searched=[file.path for file in self.selection.for_short_names],
            read=read,
            classes=set(map(simple_name, self._model.types)),
        )

    @cached_property
    def listing_digest(self) -> bytes:
        """A recipe also rests on the names of all files, and on lines that the facts lack."""
        stamps = [(f.path, f.path in self._analysed and (f.stamp, f.blob)) for f in self._listing]
        return sha256(repr(stamps).encode()).digest()

    @cached_property
    def registering(self) -> Referrers:
        """The files that name each class, other than tests and docs."""
        return recipes.sites.referrers_of(self._model, self.registrations)

    @cached_property
    def registrations(self) -> Mentions:
        files = self.selection.files["register"]
        return self._answers.remembered(
            ("registrations", self.register_digest),
            dict[str, dict[str, int]],
            lambda: recipes.mentions.find_mentions(self._model.facts, files, self._encoding),
        )

    def in_tests_and_docs(self, classes: Sequence[str]) -> Mentions:
        paths = {path for name in classes for path in self._word_index.get(simple_name(name), ())}
        files = [file for file in self.selection.tests_and_docs if file.path in paths]
        return recipes.mentions.find_mentions(self._model.facts, files, self._encoding, classes)

    def tests_naming(self, name: str) -> set[str]:
        tests = {file.path for file in self.selection.files["tests"] if is_code(file.path)}
        return tests.intersection(self.in_tests_and_docs([name]).get(name, ()))

    @cached_property
    def register_digest(self) -> bytes:
        return self._digest(self.selection.files["register"])

    @cached_property
    def tests_and_docs_digest(self) -> bytes:
        return self._digest(self.selection.tests_and_docs)

    @cached_property
    def _word_index(self) -> dict[str, list[str]]:
        files = self.selection.tests_and_docs
        return self._answers.remembered(
            ("words", self.tests_and_docs_digest),
            dict[str, list[str]],
            lambda: recipes.mentions.index_words(self._model.facts, files, self._encoding),
        )

    def _digest(self, files: Sequence[SourceFile]) -> bytes:
        """A part of the cache key for what rests on these files, so that it cannot be stale."""
        digest = sha256(repr(self._encoding).encode())
        for file in files if self._answers.cache.folder else ():
            digest.update(repr((file.path, current_digest(file))).encode())
        return digest.digest()
