"""Find out which source roots some files depend on, before any of them is parsed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from fcamine.runtime.cache import Cache
from fcamine.sources.contents import code_only
from fcamine.sources.files import SourceFile, read_ascii
from fcamine.sources.roots import Root

# Each of these begins with a fixed byte, which makes a search ten times as fast.
_AFTER_DOT = re.compile(rb"\.([A-Z][\w$\x80-\xff]*+)")
_ON_DEMAND = re.compile(rb"import\s++([\w.$\x80-\xff]+)\.\*")
_CAPITALISED = re.compile(rb"[A-Z][\w$\x80-\xff]*+")
_FEW_NAMES = 20
"""Searching for so many, one by one, is faster than splitting a file into its words."""

_FileState = tuple[str, str, tuple[int, ...]]
"""A file's path, package and stamp."""


class RootIndex:
    """The classes of some roots. A file's name stands for its class."""

    def __init__(self, roots: Iterable[Root], shadowed: Collection[tuple[str, str]]) -> None:
        """A `shadowed` class, given by package and name, is declared elsewhere and is skipped."""
        self._roots: dict[bytes, dict[bytes, list[Root]]] = defaultdict(dict)
        self._names: dict[bytes, set[bytes]] = defaultdict(set)
        self._unrelated: set[_FileState] = set()
        self._were_unrelated: set[_FileState] = set()
        for root in roots:
            for package, file in root.classes():
                if (package, file.stem) not in shadowed:
                    name = file.stem.encode()
                    self._roots[name].setdefault(package.encode(), []).append(root)
                    self._names[package.encode()].add(name)

    def __bool__(self) -> bool:
        return bool(self._roots)

    @contextmanager
    def cached(self, cache: Cache, key: object) -> Iterator[None]:
        """Meanwhile, skip the unchanged files that named none of these same classes last time."""
        names = sorted((package, sorted(names)) for package, names in self._names.items())
        digest = sha256(repr(names).encode()).digest()
        known, files = cache.get(key, tuple[bytes, set[_FileState]]) or (b"", set())
        self._were_unrelated = files if known == digest else set()
        yield
        cache.put(key, (digest, self._unrelated))

    def used_by(self, package: str, file: SourceFile) -> list[Root]:
        """The roots of the classes that a file names outside its comments and strings."""
        state = file.path, package, file.stamp
        roots = [] if state in self._were_unrelated else self._search(package, file)
        if not roots:
            self._unrelated.add(state)
        return roots

    def _search(self, package: str, file: SourceFile) -> list[Root]:
        data = read_ascii(file)
        candidates = self._candidates(package.encode(), data)
        code = code_only(data) if candidates else b""
        visible = {package.encode(), *_ON_DEMAND.findall(code)}
        return [
            root
            for its_package, name in candidates
            if _has_name(code, b"%b.%b" % (its_package, name))
            or (its_package in visible and _has_name(code, name) and not _is_other(code, name))
            for root in self._roots[name][its_package]
        ]

    def _candidates(self, own_package: bytes, data: bytes) -> set[tuple[bytes, bytes]]:
        """The classes that a file may name, by a quick search that includes its comments."""
        found = {
            (package, name)
            for name in self._roots.keys() & _AFTER_DOT.findall(data)
            for package in self._roots[name]
            if b"%b.%b" % (package, name) in data
        }
        for package in self._names.keys() & [own_package, *_ON_DEMAND.findall(data)]:
            names = self._names[package]
            if len(names) > _FEW_NAMES:
                names = names.intersection(_CAPITALISED.findall(data))
            found.update((package, name) for name in names if name in data)
        return found


def _has_name(code: bytes, name: bytes) -> bool:
    """Whether a whole name is there, and not only the end of a longer one."""
    for match in re.finditer(re.escape(name) + rb"(?![\w$\x80-\xff])", code):
        before = code[match.start() - 1 : match.start()]
        if not (before.isalnum() or before in (b".", b"_", b"$")):
            return True
    return False


def _is_other(code: bytes, name: bytes) -> bool:
    """Whether the file imports or declares another class of this simple name."""
    start = rb"\b(?:import\s[\w\s.$]*\.|(?:class|interface|enum|record)\s++)"
    return bool(re.search(start + re.escape(name) + rb"\b", code))
