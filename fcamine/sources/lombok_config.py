"""Read `lombok.config` files, as https://projectlombok.org/features/configuration defines them."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fcamine.runtime.files import decode

_FILE_NAME = "lombok.config"
PREFIX = "lombok.accessors.prefix"

Settings = tuple[tuple[str, str], ...]
"""The keys in force, in lower case, with their values. PREFIX is a list, so it may repeat."""

_STOP = "config.stopbubbling"
_RELEVANT = re.compile(
    r"lombok\.(?:accessors\.|fielddefaults\.default|fieldnameconstants\.(?:inner|upper)"
    r"|log\.(?:field|custom\.declaration)|builder\.classname|getter\.noisprefix"
    r"|noargsconstructor\.extraprivate)(?!flagusage)"
)
"""The keys that change which members there are. Editing any other spares the cached facts."""
_ASSIGNMENT = re.compile(r"([\w.]++)\s*+([-+]?=)\s*+(.*)")
_LEVELS_ABOVE = 32
_MAX_IMPORTS = 100


class _Line(NamedTuple):
    operator: str
    """`=`, `+=`, `-=`, `clear` or `import`."""
    key: str
    value: str = ""


class LombokConfig:
    r"""The settings of each folder: its own file's, over those of the folders above.

    `read` gives the content of a file, or None if there is none. Its paths are relative to the
    source folder, with `/`, and start with `../` above it.

    >>> files = {"../lombok.config": b"lombok.accessors.chain = true"}
    >>> LombokConfig(files.get).of("src/shop")
    (('lombok.accessors.chain', 'true'),)
    """

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self._settings: dict[str, Settings] = {}

    def of(self, folder: str) -> Settings:
        if folder in self._settings:
            return self._settings[folder]
        below, folder = [], posixpath.normpath(folder)
        while folder not in self._settings and folder.count("../") < _LEVELS_ABOVE:
            lines = list(self._lines(_join(folder, _FILE_NAME), set()))
            below.append((folder, lines))
            if dict(_applied((), lines)).get(_STOP, "").lower() == "true":
                settings: Settings = ()
                break
            folder = _join(folder, "..")
        else:
            settings = self._settings.get(folder, ())
        for folder, lines in reversed(below):
            if lines:
                settings = tuple(pair for pair in _applied(settings, lines) if pair[0] != _STOP)
            self._settings[folder] = settings
        return settings

    def _lines(self, path: str, seen: set[str]) -> Iterator[_Line]:
        """A file's lines, each import replaced by the lines of its file."""
        data = None if path in seen or len(seen) > _MAX_IMPORTS else self._read(path)
        seen.add(path)
        for line in _parse(decode(data) or "") if data else ():
            if line.operator != "import":
                yield line
            elif not line.key.startswith(("/", "~", "<")):  # those depend on the machine
                yield from self._lines(_join(posixpath.dirname(path), line.key), seen)


def _join(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def _parse(text: str) -> Iterator[_Line]:
    """Like Lombok, this passes over a line that it does not understand."""
    for line in map(str.strip, text.split("\n")):
        words = line.split(maxsplit=1)
        if assignment := _ASSIGNMENT.fullmatch(line):
            yield _Line(assignment[2], assignment[1].lower(), assignment[3])
        elif len(words) == 2 and words[0] == "clear":
            yield _Line("clear", words[1].lower())
        elif len(words) == 2 and words[0] == "import":
            yield _Line("import", words[1])


def _applied(settings: Settings, lines: list[_Line]) -> Settings:
    found = dict.fromkeys(settings)
    for operator, key, value in lines:
        if key != _STOP and not _RELEVANT.match(key):
            continue
        if operator == "clear" or (operator == "=" and key != PREFIX):
            found = {pair: None for pair in found if pair[0] != key}
        elif operator != "=" and key == PREFIX:
            found.pop((key, value), None)
        if operator == ("+=" if key == PREFIX else "="):
            found[key, value] = None
    return tuple(found)
