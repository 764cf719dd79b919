"""What the text of a project's files adds to a recipe: lists of short names, and exact lines."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.recipes.listings import Listing, Reader, find_listings, line_of_list
from fcamine.recipes.model import Site
from fcamine.recipes.short_names import ShortNames

_NATIVE_OPTION = "--initialize-at-"
"""With this, a build file names classes to GraalVM."""


class ProjectFiles(NamedTuple):
    """What a recipe needs of a project beside its facts. For a facts file it is all empty."""

    paths: Sequence[str]
    """Those of all files but the analysed source."""
    searched: Sequence[str]
    """Those in which short names are looked for."""
    read: Reader
    classes: Container[str]
    """The own names of the project's classes."""


class FamilyFiles:
    """A project's files, as they bear on some classes."""

    def __init__(self, project: ProjectFiles, members: Sequence[str], family: str = "") -> None:
        self._project, self.read = project, project.read
        self.names = ShortNames(members, project.classes, family)

    def of(self, classes: Sequence[str]) -> "FamilyFiles":
        return FamilyFiles(self._project, classes)

    @cached_property
    def listings(self) -> dict[str, Listing]:
        return find_listings(self.names, self._project.searched, self.read)

    def placed(self, sites: Iterable[Site], example: str) -> tuple[Site, ...]:
        """The sites, with the advised ones at their lists, and spelled as for the example."""
        return tuple(self._place(site, example) if site.advised else site for site in sites)

    def _place(self, site: Site, example: str) -> Site:
        if site.spelling:
            entry = self.listings[site.file].entries.get(example)
            return replace(site, like=entry.written) if entry else site
        # The facts know only where a file first names each class.
        text = self.read(site.file)
        line = line_of_list(self.names, site.file, text) or site.line
        is_native = any(_NATIVE_OPTION in each for each in text.split("\n")[line - 1 : line])
        return replace(site, line=line, native_image=site.native_image or is_native)
