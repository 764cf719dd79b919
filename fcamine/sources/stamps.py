"""A stamp tells, mostly without opening a file, whether it is as it was when it was read.

An edit may keep a file's size, and a program may set its modification time back. But POSIX also has
a change time, which every write, rename and setting of times moves to the present. That leaves
what git calls racily clean files: the clock moves in ticks, so a second edit in the tick of the
first leaves the same times. A stamp is therefore handed out only once its tick is over. Whoever
then reads the file sees all edits of that tick, and any later edit gives another stamp.

Windows reports no change time. Nor do FAT, exFAT and SFTP, which show by their round times. There,
and for a time that lies ahead of this machine's clock, the stamp includes a hash of the content.
"""

import os
import stat
import time
from hashlib import sha1
from io import FileIO

Stamp = tuple[int, ...]

_HAS_CHANGE_TIMES = os.name == "posix"
_TICK_NS = 20_000_000
"""Linux ticks at least 100 times a second, and a Windows file server 64 times."""
_ROUND_NS = 10_000_000
"""The step of exFAT, which is the finest of the file systems that have no change time."""
_HASHED_BYTES = 16 << 20
"""Of a file's end. Only archives can be larger, and they end with the checksums of all entries."""


def stamp_at(location: bytes) -> Stamp:
    """The stamp of whatever is at a path, or of its absence."""
    try:
        return stamp_of(location, os.stat(location))  # noqa: PTH116
    except OSError as error:
        return (error.errno or 0,)


def stamp_of(location: bytes, status: os.stat_result) -> Stamp:
    """Take it before reading the file or listing the folder."""
    if _has_settled(status):
        return times_of(status)
    try:
        content = _content(location, status)
    except OSError:
        content = b""
    return *times_of(status), int.from_bytes(sha1(content, usedforsecurity=False).digest()[:8])


def _content(location: bytes, status: os.stat_result) -> bytes:
    if stat.S_ISDIR(status.st_mode):
        with os.scandir(location) as found:
            return repr(sorted((e.name, e.is_dir(), e.is_symlink()) for e in found)).encode()
    if not stat.S_ISREG(status.st_mode):
        return b""
    with FileIO(location) as file:
        file.seek(max(status.st_size - _HASHED_BYTES, 0))
        return file.readall()


def _has_settled(status: os.stat_result) -> bool:
    """Whether any change from now on will show in the times. It may wait a tick for that."""
    age = time.time_ns() - status.st_ctime_ns
    if not _HAS_CHANGE_TIMES or status.st_ctime_ns % _ROUND_NS == 0 or age < 0:
        return False
    if age < _TICK_NS:
        time.sleep((_TICK_NS - age) / 1e9)
    return True


def times_of(status: os.stat_result) -> Stamp:
    # Windows has inode numbers of 128 bits, which msgpack cannot hold.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino % (1 << 64)
