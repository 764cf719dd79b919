"""Run git so that it only reads, and starts no program that a repository configures.

Only plumbing that reads objects, refs, the index and the names of files is used. It calls no
hook, filter or text conversion. That leaves three ways in, which are closed here: a pager, the file
system monitor, and the transport through which a partial clone fetches what it lacks.
"""

import os
import shutil
import weakref
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, run
from threading import Lock

from fcamine.errors import InputError

_PROGRAM = "git.exe" if os.name == "nt" else "git"
_OPTIONS = ("--no-pager", "-c", "core.fsmonitor=")
_SETTINGS = {
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",  # for a git that is too old to know the setting above
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
_SET_IN_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
"""They would make git ignore the folder that it is run in."""


class GitFailed(InputError):
    """A git command failed. The message is git's own, and may be empty."""


def git(folder: Path, *words: str, stdin: bytes = b"") -> bytes:
    """What a git command prints, without the last line feed."""
    try:
        done = run(
            _command(folder, *words), input=stdin, capture_output=True, env=_env(), check=False
        )
    except OSError as error:
        raise InputError(f"git cannot be run: {error.strerror}") from error
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        causes = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")]
        raise GitFailed(next(iter(causes or lines), ""))
    return done.stdout.removesuffix(b"\n")


def read_blob(repository: bytes, id: str) -> bytes:
    """The content of a file, or InputError with the bare cause. Safe in threads and processes."""
    return _reader(repository, os.getpid()).read(id)


def _command(folder: Path, *words: str) -> list[str]:
    # The current folder is never searched, since the repository could hold a `git` of its own.
    places = [Path(place) for place in os.get_exec_path() if Path(place).is_absolute()]
    program = next(filter(None, (shutil.which(str(place / _PROGRAM)) for place in places)), None)
    if program is None:
        raise InputError("git is not installed, or not on the PATH")
    return [program, "-C", str(folder), *_OPTIONS, *words]


def _env() -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if key not in _SET_IN_HOOKS} | _SETTINGS


class _BlobReader:
    """One `git cat-file --batch`, which answers a request at a time for as long as it is needed."""

    def __init__(self, repository: Path) -> None:
        self._repository = repository
        self._lock = Lock()
        self._process: Popen[bytes] | None = None

    def read(self, id: str) -> bytes:
        with self._lock:
            # An interrupted answer would be taken for the next one, so only a whole one
            # gives the process back.
            process, self._process = self._process, None
            try:
                if process is None or process.poll() is not None:
                    process = self._start()
                data = _ask(process, id)
            except OSError as error:
                raise InputError(f"git cannot be run: {error.strerror}") from error
            self._process = process
            return data

    def _start(self) -> Popen[bytes]:
        command = _command(self._repository, "cat-file", "--batch")
        process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=_env())
        weakref.finalize(self, _stop, process)
        return process


def _ask(process: Popen[bytes], id: str) -> bytes:
    assert process.stdin
    assert process.stdout
    process.stdin.write(id.encode() + b"\n")
    process.stdin.flush()
    match process.stdout.readline().split():
        case [_, b"blob", size] if len(data := process.stdout.read(int(size) + 1)) > int(size):
            return data[:-1]
    _stop(process)
    raise InputError("missing from the repository, or damaged")


def _stop(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


@lru_cache(maxsize=8)
def _reader(repository: bytes, process: int) -> _BlobReader:
    """Kept by process, because a fork shares its parent's pipes."""
    return _BlobReader(Path(os.fsdecode(repository)))
