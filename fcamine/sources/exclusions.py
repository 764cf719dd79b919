"""The globs with which the user leaves files out."""

import re
from collections.abc import Sequence
from fnmatch import translate


class Exclusions:
    """Globs that match a file or any folder above it, at any depth unless they start with `/`.

    >>> Exclusions(["*Test.java", "ui/**/old"]).match("src/ui/old/A.java")
    'ui/**/old'
    """

    def __init__(self, globs: Sequence[str]) -> None:
        self._patterns = [(glob, _pattern(glob)) for glob in globs]

    def match(self, path: str) -> str | None:
        """The first glob that excludes `path`."""
        return next((glob for glob, pattern in self._patterns if pattern.match(f"/{path}/")), None)


def _pattern(glob: str) -> re.Pattern[str]:
    glob = glob.removeprefix(".") if glob.startswith("./") else glob
    glob = f"{'' if glob.startswith('/') else '*/'}{glob.rstrip('/')}/*"
    return re.compile(f"{translate(glob)}|{translate(glob.replace('/**/', '/'))}")
