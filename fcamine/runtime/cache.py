"""A disposable store of computed values in the user's cache folder.

Anything wrong with it, from a torn write to a read-only disk, is only a miss.
"""

import os
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from math import inf
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from fcamine.runtime.files import replacing
from fcamine.runtime.version import __version__

Value = TypeVar("Value")

MAX_BYTES = 1 << 30
_SHARE_OF_RESULTS = 4
_MAX_RESULT_BYTES = 16 << 20
_LEAST_ITEM_BYTES = 100
"""Of an item in a result's list, such as a structure or a match."""
_EVICTIONS_PER_FILL = 256
_BLOCK_BYTES = 4096
_SUFFIX = ".fcache"
_CHECKSUM_BYTES = 4
_LIBRARIES = ("charset_normalizer", "scipy", "tree_sitter", "tree_sitter_java")
"""Those whose version may change a result."""


class Cache(msgspec.Struct, frozen=True):
    """Values by key. A key is anything whose `repr` says all; with no folder nothing is kept."""

    folder: Path | None
    max_bytes: int = MAX_BYTES
    max_entry_bytes: int | None = None

    @property
    def results(self) -> "Cache":
        """The store for results, which has its own budget so that they never evict an extraction.

        A large result takes more memory to load than to compute, and so it is not kept.
        """
        folder = self.folder and self.folder / "results"
        return Cache(folder, self.max_bytes // _SHARE_OF_RESULTS, _MAX_RESULT_BYTES)

    def get(self, key: object, kind: type[Value]) -> Value | None:
        if self.folder is None:
            return None
        path = _entry(self.folder, key)
        try:
            # Mapped, since a copy would take as long as decoding. Entries are only ever replaced.
            with (
                path.open("rb") as file,
                mmap(file.fileno(), 0, access=ACCESS_READ) as stored,
                memoryview(stored)[_CHECKSUM_BYTES:] as payload,
            ):
                if stored[:_CHECKSUM_BYTES] != _checksum(payload):
                    return None
                value = msgspec.msgpack.decode(payload, type=kind)
        except (OSError, ValueError, msgspec.DecodeError):  # an empty file cannot be mapped
            return None
        with suppress(OSError):
            os.utime(path)  # the least recently used entries are evicted first
        return value

    def is_too_long(self, value: object) -> bool:
        """Whether a result has too many items to be kept. That saves encoding it to find out."""
        parts = msgspec.structs.astuple(value) if isinstance(value, msgspec.Struct) else (value,)
        items = sum(len(part) for part in parts if isinstance(part, tuple))
        return _LEAST_ITEM_BYTES * items > (self.max_entry_bytes or inf)

    def put(self, key: object, value: object) -> None:
        limit = min(self.max_entry_bytes or self.max_bytes, self.max_bytes)
        if self.folder is None or self.is_too_long(value):
            return
        with suppress(OSError, OverflowError, UnicodeError):  # not every value fits msgpack
            payload = msgspec.msgpack.encode(value)
            if len(payload) + _CHECKSUM_BYTES > limit:
                return
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(_entry(self.folder, key)) as file:
                file.write(checksum := _checksum(payload))
                file.write(payload)
            # Listing all entries takes longer than most answers, so a small one seldom does.
            interval = max(self.max_bytes // _EVICTIONS_PER_FILL, 1)
            if int.from_bytes(checksum) % interval < len(payload) + _BLOCK_BYTES:
                _evict(self.folder, self.max_bytes)


NO_CACHE = Cache(None)


def user_cache() -> Cache:
    """The cache in `FCAMINE_CACHE_DIR`, or else in the platform's cache folder."""
    return Cache(Path(os.environ.get("FCAMINE_CACHE_DIR") or user_cache_path("fcamine")))


def _entry(folder: Path, key: object) -> Path:
    return folder / (sha256(repr((_program(), key)).encode()).hexdigest() + _SUFFIX)


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES)


@cache
def _program() -> str:
    """Identify this fcamine by its files, because a checkout changes without a new version."""
    digest = sha256(__version__.encode())
    for folder, subfolders, names in os.walk(Path(__file__).parent.parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            status = os.stat(os.path.join(folder, name))  # noqa: PTH116, PTH118 (twice as fast)
            digest.update(b"%d %d " % (status.st_size, status.st_mtime_ns))
    for library in filter(None, map(find_spec, _LIBRARIES)):
        with suppress(OSError):  # its time tells of an upgrade, and is far quicker to get
            digest.update(b"%d" % Path(str(library.origin)).stat().st_mtime_ns)
    return digest.hexdigest()


def _evict(folder: Path, max_bytes: int) -> None:
    # The pattern also takes in what killed runs left half-written, and nothing of the user's.
    entries = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}*")]
    size = 0
    for stat, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        size += stat.st_size
        if size > max_bytes:
            path.unlink(missing_ok=True)
