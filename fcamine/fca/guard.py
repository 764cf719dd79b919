"""Hold a search to its limits, and refuse it early if it cannot keep to them."""

import time
from statistics import median
from threading import Lock
from typing import NamedTuple

import numpy as np

from fcamine.errors import LimitError
from fcamine.fca.problem import Problem
from fcamine.fca.search import Search
from fcamine.kernels import Stop
from fcamine.work import Work

_UNPROBED_EFFORT = 1 << 28
_PROBING_SHARE = 1 / 32
_FIRST_SHARE, _SHARE_GROWTH = 1 / 32, 1.15
_MARGIN = 3
"""How far a forecast must pass a limit, so that a run that would fit is not refused."""


class Size(NamedTuple):
    """Of a whole search. `members` is the total size of its intents."""

    concepts: float
    members: float
    effort: float


class Forecast:
    """Estimates the size of a search by probes that enter only a random share of its frames.

    The estimate is unbiased (Knuth 1975; Purdom 1978) but mostly too low, least so when the share
    is large. So each probe takes a larger share than the one before.
    """

    def __init__(self, problem: Problem, max_bytes: float) -> None:
        self.effort = 0
        self._problem, self._max_bytes = problem, max_bytes
        self._sizes: list[Size] = []
        self._probe: Search | None = None

    def improve(self, effort: int, stop: Stop) -> None:
        seed = len(self._sizes)
        share = min(_FIRST_SHARE * _SHARE_GROWTH**seed, 1)
        probe = self._probe = self._probe or Search(
            self._problem, False, self._max_bytes, share, seed
        )
        self.effort += probe.run(effort, stop)
        if probe.done:
            self._sizes.append(
                Size(*probe.state[["all_found", "all_members", "all_effort"]].item())
            )
            self._probe = None

    @property
    def size(self) -> Size:
        """The median of the last three probes, since a single one can be far too high."""
        if len(self._sizes) < 3:
            return Size(0, 0, 0)
        return Size(*map(median, zip(*self._sizes[-3:], strict=True)))


class Guard:
    """Hears from all threads of a search, and raises LimitError in one of them."""

    def __init__(self, problem: Problem, collects: bool, work: Work) -> None:
        self.concepts = 0
        self._members = self._effort = 0
        self._collects, self._work = collects, work
        self._member_bytes = np.min_scalar_type(len(problem.symmetries)).itemsize
        self._forecast = Forecast(problem, work.max_gigabytes * 1e9)
        self._counting, self._probing = Lock(), Lock()
        self._start = time.monotonic()

    def excuse(self, seconds: float) -> None:
        """Leave out time that was not spent on mining."""
        self._start += seconds

    def check(self, concepts: int, members: int, effort: int, stop: Stop) -> None:
        """Add one stretch of work to the account."""
        with self._counting:
            self.concepts += concepts
            self._members += members
            self._effort += effort
        self._probe(effort, stop)
        seconds = time.monotonic() - self._start
        whole = self._forecast.size
        if self._collects:
            self._check_memory(whole)
        self._check_time(seconds, whole)

    def _probe(self, effort: int, stop: Stop) -> None:
        allowance = (self._effort - _UNPROBED_EFFORT) * _PROBING_SHARE
        if self._forecast.effort < allowance and self._probing.acquire(blocking=False):
            try:
                self._forecast.improve(effort, stop)
            finally:
                self._probing.release()

    def _check_memory(self, whole: Size) -> None:
        limit = self._work.max_gigabytes
        expected = self._gigabytes(whole.concepts, whole.members)
        if expected > _MARGIN * limit:
            cost = f"{expected:,.2g} GB"
            raise _refusal(f"{_about(whole.concepts)} would take {cost}", f"{limit:g} GB")
        if self._gigabytes(self.concepts, self._members) > limit:
            raise _refusal(f"{self.concepts:,} concepts are not yet all", f"{limit:g} GB")

    def _check_time(self, seconds: float, whole: Size) -> None:
        limit = self._work.max_seconds
        expected = seconds * whole.effort / max(self._effort, 1)
        if expected > _MARGIN * limit:
            cost = f"{expected:,.2g} s"
            raise _refusal(f"{_about(whole.concepts)} would take {cost}", f"{limit:g} s")
        if seconds > limit:
            raise _refusal(f"{self.concepts:,} concepts are not yet all", f"{limit:g} s")

    def _gigabytes(self, concepts: float, members: float) -> float:
        return (16 * concepts + self._member_bytes * members) / 1e9


def _about(concepts: float) -> str:
    return f"about {concepts:.1g} concepts"


def _refusal(finding: str, limit: str) -> LimitError:
    return LimitError(f"{finding}, and the limit is {limit}; raise --min-support")
