"""All that was looked at on disk, so that one pass can tell whether any of it has changed.

Nothing runs in the background, because the system's notice of a change could come too late.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from fcamine.sources.stamps import Stamp, stamp_at, times_of

Watchlist = dict[bytes, Stamp]
"""Files, folders, and paths at which nothing was found. Links are followed."""

_recording: ContextVar[Watchlist | None] = ContextVar("watchlist", default=None)


@contextmanager
def watching() -> Iterator[Watchlist]:
    """Record all that this thread looks at meanwhile."""
    token = _recording.set(seen := Watchlist())
    try:
        yield seen
    finally:
        _recording.reset(token)


def watch(path: str | bytes | os.PathLike[str], stamp: Stamp | None = None) -> None:
    """Say that a result will rest on what is at a path. Do so before reading that."""
    if (seen := _recording.get()) is not None:
        location = os.fsencode(path)
        seen.setdefault(location, stamp or stamp_at(location))


def mark_stale() -> None:
    """Make the next check fail, after an error that may go away without any stamp changing."""
    if (seen := _recording.get()) is not None:
        seen[b""] = ()  # no path has that stamp


def is_unchanged(watchlist: Watchlist) -> bool:
    for location, stamp in watchlist.items():
        try:
            if times_of(os.stat(location)) == stamp:  # noqa: PTH116
                continue
        except OSError:
            pass
        if stamp_at(location) != stamp:  # which may be more than its times
            return False
    return True
