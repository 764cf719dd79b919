"""The values that a project adds to those of the layers below it."""

from pathlib import Path

from msgspec import Struct

from fcamine.facts.model import Fact
from fcamine.patterns.model import Candidate
from fcamine.structures.model import Mining
from fcamine.structures.ranking import Ranking


class Source(Struct, frozen=True):
    """What a project was read from, and how."""

    paths: tuple[Path, ...] = ()
    tests: bool = False
    exclude: tuple[str, ...] = ()
    encoding: str | None = None


class Instance(Struct, frozen=True):
    """One occurrence of a structure."""

    classes: tuple[str, ...]
    """One for each role."""
    evidence: tuple[Fact, ...]
    """One for each attribute of the intent."""


class Overview(Struct, frozen=True):
    """What to know first about a project."""

    key_classes: Ranking
    mining: Mining
    patterns: tuple[Candidate, ...] | None
    """Those around key classes first. None if the facts have no members."""
    corners: tuple[str, ...]
    """Classes in the top structures whose low prominence makes them narrow a search well."""
