"""Share the files between this process and worker processes.

A syntax tree cannot leave its process, and parsing is the largest cost. So a worker lives through
both steps, and gets back the files that it parsed. This process works too and never waits for a
worker to start. What a worker leaves undone, because it was killed, goes to the others.
"""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import current_process
from threading import Event
from typing import Self

from fcamine.java.reader import Reader
from fcamine.java.results import Entry
from fcamine.java.syntax.declarations import PackedUnit
from fcamine.java.worker import WorkerProcess, WorkerTask
from fcamine.runtime.work import Work
from fcamine.sources.files import SourceFile

BYTES_PER_PROCESS = 1_500_000
"""Less source than this is read sooner than a process starts."""
MAX_PROCESSES = 8
MAX_PROCESSES_IF_LARGE = 4
"""For more source than KEPT_BYTES. Each process holds the classes that it meets."""
KEPT_BYTES = 64 << 20
"""The most source whose trees are kept between the steps. The rest is parsed twice."""

_BATCH_BYTES = 1 << 17
_BATCH_FILES = 32
_BATCHES_AHEAD = 3

Batch = list[SourceFile]


class WorkerPool:
    """This process and its workers."""

    def __init__(self, encoding: str | None, work: Work) -> None:
        self._encoding = encoding
        self._work = work
        self._reader = Reader(encoding)
        self._workers: list[WorkerProcess] = []
        self._has_news = Event()
        self._parsed: deque[Batch] = deque()
        self._waiting: deque[Batch] = deque()
        self._listings: list[PackedUnit] | None = None
        self._done: dict[str, Entry] = {}
        self._kept_bytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._workers:
            worker.stop()
        del self._reader  # so that the next garbage collection frees its classes

    def declare(self, files: Sequence[SourceFile]) -> dict[str, Entry]:
        """The entries of some files, with their declarations only."""
        self._waiting = _batches(files)
        # The results of a very large project need the room, and it would gain little.
        self._kept_bytes = min(KEPT_BYTES, 2 * KEPT_BYTES - sum(file.size for file in files))
        return self._run("Parsing", files)

    def resolve(self, files: Sequence[SourceFile], listings: list[PackedUnit]) -> dict[str, Entry]:
        """The full entries of some files. They include all usable ones of the first step."""
        wanted = {file.path: file for file in files}
        for queue in self._queues():
            batches = [[wanted.pop(f.path) for f in batch if f.path in wanted] for batch in queue]
            queue.clear()
            queue.extend(batches)
        self._waiting = _batches(list(wanted.values()))
        self._listings = listings
        self._reader.know(listings)
        return self._run("Resolving", files)

    def _run(self, step: str, files: Sequence[SourceFile]) -> dict[str, Entry]:
        self._start_workers(sum(file.size for file in files))
        self._done = {}
        while len(self._done) < len(files):
            self._work.progress(step, len(self._done), len(files))
            self._has_news.clear()
            for worker in list(self._workers):
                self._exchange(worker)
            batch = self._next_batch(self._parsed)
            if batch is not None:
                self._finish(batch, self._reader.read(batch, self._keep_bytes()), self._parsed)
            elif any(worker.sent for worker in self._workers):
                self._has_news.wait(timeout=0.2)
        self._work.progress(step, len(files), len(files))
        return self._done

    def _start_workers(self, size: int) -> None:
        most = MAX_PROCESSES if size <= KEPT_BYTES else MAX_PROCESSES_IF_LARGE
        wanted = min(size // BYTES_PER_PROCESS, most)
        if wanted > 1 and self._work.jobs != 1 and not current_process().daemon:
            with suppress(OSError):  # with no more processes to be had, it only takes longer
                while len(self._workers) + 1 < min(wanted, self._work.cores):
                    self._workers.append(WorkerProcess(self._encoding, self._has_news))

    def _exchange(self, worker: WorkerProcess) -> None:
        """Take a worker's results and give it more to do."""
        try:
            while (entries := worker.receive(list[Entry])) is not None:
                if worker.is_ready:
                    self._finish(worker.sent.popleft(), entries, worker.parsed)
                worker.is_ready = True
            while worker.is_ready and len(worker.sent) < _BATCHES_AHEAD:
                if (batch := self._next_batch(worker.parsed)) is None:
                    break
                worker.sent.append(batch)
                task = WorkerTask(batch, self._keep_bytes())
                if self._listings is not None and not worker.has_listings:
                    task.listings, worker.has_listings = self._listings, True
                worker.send(task)
        except OSError:
            self._workers.remove(worker)
            worker.stop()
            self._waiting += worker.sent
            if self._listings is not None:
                self._waiting += worker.parsed

    def _next_batch(self, own: deque[Batch]) -> Batch | None:
        if self._listings is None:
            return self._waiting.popleft() if self._waiting else None
        if own or self._waiting:
            return (own or self._waiting).popleft()
        longest = max(self._queues(), key=len)
        return longest.pop() if len(longest) > 1 else None  # parsing again beats waiting

    def _finish(self, batch: Batch, entries: list[Entry], parsed: deque[Batch]) -> None:
        self._done.update(zip([file.path for file in batch], entries, strict=True))
        if self._listings is None:
            parsed.append(batch)

    def _queues(self) -> list[deque[Batch]]:
        return [self._parsed, *(worker.parsed for worker in self._workers)]

    def _keep_bytes(self) -> int:
        return self._kept_bytes // (len(self._workers) + 1)


def _batches(files: Sequence[SourceFile]) -> deque[Batch]:
    batches: deque[Batch] = deque()
    size = 0
    for file in files:
        if not batches or size > _BATCH_BYTES or len(batches[-1]) == _BATCH_FILES:
            batches.append([])
            size = 0
        batches[-1].append(file)
        size += file.size
    return batches
