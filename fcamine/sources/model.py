"""What was found in the SRCs of one project."""

from collections.abc import Mapping

from msgspec import Struct

from fcamine.facts.model import Note, Unread
from fcamine.sources.files import SourceFile
from fcamine.sources.reasons import SETTINGS


class Wanted(Struct, frozen=True):
    """The settings that decide which files are read."""

    tests: bool = False
    samples: bool = False
    exclude: tuple[str, ...] = ()
    copies: tuple[str, ...] = ()
    """The folders that are read even if they hold an older version."""

    @property
    def allowed(self) -> set[str]:
        """The reasons for leaving files out that these settings waive."""
        return {reason for reason, setting in SETTINGS.items() if getattr(self, setting)}


class Sources(Struct, frozen=True):
    """The Java files to read, and an account of all the others. Each list is in order of path."""

    files: tuple[SourceFile, ...]
    wanted: Wanted = Wanted()
    places: tuple[bytes, ...] = ()
    """The real path of each SRC."""
    commit: str = ""
    """The git commit that the files are from, if they are not those on disk."""
    skipped: tuple[Note, ...] = ()
    """Files and folders that cannot be used."""
    left_out: tuple[Note, ...] = ()
    """Java that is not wanted, by root or glob. `files` is 0 for a folder not entered."""
    left_out_files: Mapping[str, tuple[SourceFile, ...]] = {}
    """The same files, by the reason."""
    unread: tuple[Unread, ...] = ()
    """The source in other JVM languages, by root."""
    unread_files: tuple[SourceFile, ...] = ()
    """The same files, those of production code first."""
    unread_share: float = 0.0
    others: tuple[SourceFile, ...] = ()
    """All files that are not JVM source, such as build files. They may not be `measured` yet."""
    false_outputs: tuple[str, ...] = ()
    """The folders that are named like build output, and hold modules."""
