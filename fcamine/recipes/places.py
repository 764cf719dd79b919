"""What the text of a project's files adds to a recipe: lists of short names, and exact lines."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.recipes.listings import Listing, Reader, find_listings, places_of
from fcamine.recipes.model import Site
from fcamine.recipes.short_names import ShortNames
from fcamine.recipes.sites import Referrers

_NATIVE_OPTION = "--initialize-at-"
"""With this, a build file names classes to GraalVM."""


class ProjectFiles(NamedTuple):
    """What a recipe needs of a project beside its facts. For a facts file it is all empty."""

    paths: Sequence[str]
    """Those of all files but the analysed source."""
    searched: Sequence[str]
    """Those in which short names are looked for."""
    read: Reader
    code: Reader
    """Without comments and imports. Each family searches the same files, so they are kept."""
    classes: Container[str]
    """The own names of the project's classes."""
    superseded: Container[str]
    """The paths of which there is a later version."""
    declarers: Callable[[], Mapping[str, str]]
    """Gives the build file that declares each module."""


class FamilyFiles:
    """A project's files, as they bear on some classes."""

    def __init__(self, project: ProjectFiles, members: Sequence[str], family: str = "") -> None:
        self.project, self.read, self.members = project, project.read, members
        self.names = ShortNames(members, project.classes, family)

    def of(self, classes: Sequence[str]) -> "FamilyFiles":
        return FamilyFiles(self.project, classes)

    @cached_property
    def listings(self) -> dict[str, Listing]:
        return find_listings(self.names, self.project.searched, self.read, self.project.code)

    def placed(self, referrers: Referrers, sites: Sequence[Site], example: str) -> tuple[Site, ...]:
        """The sites, with the advised ones at the example's entries."""
        sites = _with_own_parts(referrers, sites, example)
        return tuple(self._place(site, example) if site.advised else site for site in sites)

    def _place(self, site: Site, example: str) -> Site:
        # The facts know only where a file first names each class.
        text = self.read(site.file)
        places = places_of(self.names, site.file, text, example, by_short_names=bool(site.spelling))
        if places:
            entry, *others = places
            like = entry.written if site.spelling or entry.member != example else ""
            lines = tuple(other.line for other in others)
            site = replace(site, line=entry.line, like=like, other_lines=lines)
        line = "".join(text.split("\n")[site.line - 1 : site.line])
        return replace(site, native_image=site.native_image or _NATIVE_OPTION in line)


def _with_own_parts(referrers: Referrers, sites: Sequence[Site], example: str) -> list[Site]:
    """Where each module has a file of one name, the advice moves to that which has the example."""
    found, lines = list(sites), referrers.files(example)
    own = {referrers.registry(s.file): at for at, s in enumerate(sites) if s.file in lines}
    for at, site in enumerate(sites):
        to = own.get(referrers.registry(site.file))
        if site.advised and site.parts > 1 and site.file not in lines and to is not None:
            found[at] = replace(site, advised=False, parts=1, together=0, alternative=False)
            own_part = replace(sites[to], parts=site.parts, together=site.together)
            found[to] = replace(own_part, advised=True, alternative=site.alternative)
    return found
