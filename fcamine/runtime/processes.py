"""Start other processes safely, and exchange values with them.

A `Child` is a plain Python process that talks over its standard streams. That starts sooner than
one of joblib's, which loads numpy first, and unlike `multiprocessing` it never runs the user's
script. On both sides a thread does the reading, so that a full pipe cannot block them both. A child
ends the moment that its input does, so it outlives no parent, however that one is killed.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import IO, TypeVar

import msgspec

Value = TypeVar("Value")

_SIZE_BYTES = 8
_END = b""
_WORKER_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # import nothing from the current folder, which may be the analysed one
    "OPENBLAS_NUM_THREADS": "1",
}


class Child:
    """A process that runs `serve(parent, *arguments)` of one of our modules, seen from outside."""

    def __init__(
        self, module: str, *arguments: str, notify: Callable[[], None] = lambda: None
    ) -> None:
        """`notify` is called whenever there is something to receive. Raises OSError."""
        self.process = Popen(
            _python_command(module, *arguments),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,  # an error recurs in the process that takes over its work
            env=os.environ | _WORKER_ENVIRONMENT,
            start_new_session=True,  # Ctrl-C is for this process, which then stops that one
        )
        self._messages = SimpleQueue[bytes]()

        def deliver(message: bytes) -> None:
            self._messages.put(message)
            notify()

        self._listener = _listen(self.process.stdout, deliver)

    def send(self, value: object) -> None:
        """If the process has ended, it is `receive` that tells."""
        with suppress(OSError, ValueError):
            _send(self.process.stdin, value)

    def receive(self, kind: type[Value], wait: float = 0) -> Value | None:
        """The next value, if one arrives within `wait` seconds. Raises OSError once none can."""
        try:
            message = self._messages.get(timeout=wait)
        except Empty:
            return None
        if message == _END:
            self._messages.put(_END)
            raise BrokenPipeError
        return msgspec.msgpack.decode(message, type=kind)

    def stop(self) -> None:
        with suppress(OSError), self.process:  # which closes the pipes and waits
            self.process.kill()
            self._listener.join()


class Parent:
    """The process that started this one, seen from inside."""

    def __init__(self) -> None:
        self._messages, self._unsent = SimpleQueue[bytes](), SimpleQueue[object]()
        _listen(sys.stdin.buffer, self._deliver)
        Thread(target=self._write, daemon=True).start()

    def messages(self, kind: type[Value]) -> Iterator[Value]:
        while True:
            yield msgspec.msgpack.decode(self._messages.get(), type=kind)

    def send(self, value: object) -> None:
        """A thread does the writing, so that this process need not wait while the other is busy."""
        self._unsent.put(value)

    def _deliver(self, message: bytes) -> None:
        if message == _END:
            os._exit(0)
        self._messages.put(message)

    def _write(self) -> None:
        try:
            while True:
                _send(sys.stdout.buffer, self._unsent.get())
        finally:
            os._exit(1)  # or the parent would wait for ever


def run_child(module: str, *arguments: str) -> None:
    """All that a child does."""
    try:
        parent = Parent()
        import_module(module).serve(parent, *arguments)
    finally:
        os._exit(1)  # Python's own exit would wait for the thread that reads


def _python_command(*arguments: str) -> list[str]:
    """It finds modules where this process does, but never in the current folder."""
    folders = [str(folder) for folder in sys.path if folder]
    count = len(arguments) + 1
    start = f"import sys; sys.path[:] = sys.argv[{count}:]; import {__name__} as m"
    start += f"; m.run_child(*sys.argv[1:{count}])"
    return [sys.executable, "-P", "-c", start, *arguments, *folders]


def _send(stream: IO[bytes] | None, value: object) -> None:
    assert stream is not None
    message = msgspec.msgpack.encode(value)
    stream.write(len(message).to_bytes(_SIZE_BYTES) + message)
    stream.flush()


def _listen(stream: IO[bytes] | None, deliver: Callable[[bytes], None]) -> Thread:
    def run() -> None:
        with suppress(OSError, ValueError):
            while stream and (size := int.from_bytes(stream.read(_SIZE_BYTES))):
                if len(message := stream.read(size)) == size:
                    deliver(message)
        deliver(_END)

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread


@contextmanager
def worker_settings() -> Iterator[None]:
    """What a process of joblib must inherit, since it matters before our code runs in it."""
    added = {name: value for name, value in _WORKER_ENVIRONMENT.items() if name not in os.environ}
    os.environ.update(added)
    try:
        with _interrupts_held():
            yield
    finally:
        for name in added:
            del os.environ[name]


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C goes to every process of the terminal, and a starting one would print a traceback."""
    if os.name != "posix":
        yield
        return
    for package in ("multiprocessing", "joblib.externals.loky.backend"):
        # Starting these two later would unblock the signal.
        import_module(f"{package}.resource_tracker").ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
