"""Hold a search to its limits, and refuse it early if it cannot keep to them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import median
from threading import Lock
from typing import NamedTuple

import numpy as np

from fcamine.errors import LimitError, Setting
from fcamine.fca.prepared import PreparedContext
from fcamine.fca.search import RowMemory, RowMemoryError, Search
from fcamine.runtime import budget
from fcamine.runtime.english import listed
from fcamine.runtime.kernels import Stop
from fcamine.runtime.work import Work

_FIRST_SHARE, _SHARE_GROWTH = 1 / 32, 1.15
_PROBE_EFFORT = 1 << 20
_PROBING_TIME = 1 / 25
"""The part of one core's time that goes into probes."""
_MARGIN = 3
"""How far a forecast must pass a limit, so that a run that would fit is not refused."""


class SearchSize(NamedTuple):
    """Of a search, or of its part so far. `members` is the total size of the intents."""

    concepts: float = 0
    members: float = 0
    effort: float = 0


class SearchForecast:
    """Estimates the size of a search by probes that enter only a random share of its frames.

    Like Knuth's, this estimate is unbiased but mostly too low, least so when the share
    is large. So each probe takes a larger share than the one before.
    """

    def __init__(self, context: PreparedContext, memory: RowMemory) -> None:
        self.seconds = 0.0
        self.size = SearchSize()
        """The median of the last three probes, since a single one can be far too high."""
        self._context, self._memory = context, memory
        children = 1 if context.is_wide else len(context.attributes) + 1
        self._share = min(_FIRST_SHARE, 4 / children)
        self._sizes: list[SearchSize] = []
        self._search: Search | None = None

    def improve(self) -> None:
        start = time.monotonic()
        search = self._search or Search(
            self._context, False, self._memory, self._share, seed=len(self._sizes)
        )
        self._search = None
        with suppress(RowMemoryError):  # the search itself may still fit
            search.run(_PROBE_EFFORT)
            if search.done:
                probe = search.probe
                self._add(SearchSize(probe.concepts, probe.members, probe.effort))
            else:
                self._search = search
        self.seconds += time.monotonic() - start

    def _add(self, size: SearchSize) -> None:
        self._share = min(self._share * _SHARE_GROWTH, 1)
        self._sizes.append(size)
        if len(self._sizes) >= 3:
            self.size = SearchSize(*map(median, zip(*self._sizes[-3:], strict=True)))


class SearchLimits:
    """Adds up what all threads of a search have done, and raises LimitError in one of them."""

    def __init__(
        self, context: PreparedContext, memory: RowMemory, keeps_concepts: bool, work: Work
    ) -> None:
        self._so_far = SearchSize()
        self._memory, self._keeps_concepts, self._work = memory, keeps_concepts, work
        self._member_bytes = np.min_scalar_type(context.attributes.max(initial=0)).itemsize
        self._forecast = SearchForecast(context, memory)
        # Each probe loads the context anew, so probing starts later for a large one.
        self._unprobed_seconds = 0.5 + budget.CROSS.seconds * len(context.members)
        if len(context.images) > 1:  # probes of orbits would each make all images again
            self._unprobed_seconds = float("inf")
        self._counting, self._probing = Lock(), Lock()
        self._start = time.monotonic()

    @property
    def concepts(self) -> int:
        return int(self._so_far.concepts)

    @contextmanager
    def excusing_waits(self) -> Iterator[None]:
        """Count only the time that this process computes in the block."""
        wall, computing = time.monotonic(), time.process_time()
        yield
        self._start += max(0, (time.monotonic() - wall) - (time.process_time() - computing))

    def check(self, stretch: SearchSize, stop: Stop) -> None:
        """Add a stretch of the search to the account."""
        with self._counting:
            self._so_far = so_far = SearchSize(*map(sum, zip(self._so_far, stretch, strict=True)))
        seconds = time.monotonic() - self._start
        self._probe((seconds - self._unprobed_seconds) * _PROBING_TIME, stop)
        whole, work = self._forecast.size, self._work
        used = seconds, self._gigabytes(so_far)
        expected = seconds * whole.effort / max(so_far.effort, 1), self._gigabytes(whole)
        limits = work.max_seconds, work.max_gigabytes
        if any(need > _MARGIN * limit for need, limit in zip(expected, limits, strict=True)):
            needs = listed(
                f"{_rounded(need)} {unit}"
                for need, limit, unit in zip(expected, limits, ("s", "GB"), strict=True)
                if need > limit
            )
            finding = f"about {_rounded(whole.concepts)} concepts would take {needs}"
            raise self._refusal(finding, *expected)
        if any(need > limit for need, limit in zip(used, limits, strict=True)):
            finding = f"mining stopped after {self.concepts:,} concepts"
            raise self._refusal(finding, *map(max, used, expected))

    def out_of_memory(self) -> LimitError:
        return self._refusal("the search needs too much memory", 0, float("inf"))

    def _probe(self, allowance: float, stop: Stop) -> None:
        if self._forecast.seconds < allowance and self._probing.acquire(blocking=False):
            try:
                while self._forecast.seconds < allowance and not stop[0]:
                    self._forecast.improve()
            finally:
                self._probing.release()

    def _gigabytes(self, size: SearchSize) -> float:
        kept = 16 * size.concepts + self._member_bytes * size.members if self._keeps_concepts else 0
        return (self._memory.bytes + kept) / 1e9

    def _refusal(self, finding: str, seconds: float, gigabytes: float) -> LimitError:
        """Name every limit that is passed, since raising only one of them would not help."""
        passed = {}
        if seconds > self._work.max_seconds:
            passed[Setting("max_seconds")] = f"{self._work.max_seconds:g} s"
        if gigabytes > self._work.max_gigabytes:
            passed[Setting("max_gigabytes")] = f"{self._work.max_gigabytes:g} GB"
        first, *other = passed
        limits = f"{'limits are' if other else 'limit is'} {listed(passed.values())}"
        settings = ["both ", first, " and ", *other] if other else [first]
        return LimitError(
            f"{finding}: the {limits}; raise ", Setting("min_support"), " or ", *settings
        )


def _rounded(number: float) -> str:
    return f"{float(f'{number:.1g}'):,.13g}"
