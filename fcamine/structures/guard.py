"""Follow a mining job, and refuse it as soon as it is clear that it would pass its limits.

`forecast.py` estimates the job's sizes, `prices.py` turns sizes into seconds and bytes, and
`advice.py` words the refusal. No clock is asked, so the verdict is the same on every run.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import astuple, replace

from fcamine.errors import LimitError
from fcamine.runtime.heap import release_freed_memory
from fcamine.runtime.work import Work
from fcamine.structures.advice import refusal
from fcamine.structures.census import Census
from fcamine.structures.forecast import Forecast
from fcamine.structures.job import Goal, MiningJob
from fcamine.structures.prices import JobSizes, fits, is_countable, price

_UNSAMPLED_STEPS = {2: 1 << 24, 3: 1 << 24, 4: 1 << 23, 5: 1 << 21, 6: 1 << 20}
"""By order. So few are counted about as soon as they are forecast."""
_UNSAMPLED_ORDERINGS = 1 << 19
"""The concepts of so few rows are only counted as they come."""
_DOUBT = 2
"""How far a forecast must pass a limit, so that a job that would fit is seldom refused."""
_MANY_THREADS = 256
"""If so many fit, it is not worth an import to ask how many cores there are."""
_SMALL_STEPS = 1 << 19
"""A job of so few leaves too little freed memory to matter."""


class _ExcessError(Exception):
    """A limit would be passed. `guarded` adds what to do about it."""


class Guard:
    """Checks the true sizes of one job as they become known."""

    def __init__(self, job: MiningJob, work: Work) -> None:
        self._job, self._work = job, work
        self.forecast = Forecast(job, work)
        self._expected = self.known = self.forecast.counting
        """`known` has the sizes so far, and `_expected` those forecast for the whole job."""

    def begin(self) -> None:
        """Check the forecast, as far as it can matter."""
        self._check(self.known)
        steps = self.known.steps
        at_worst = price(self._job, replace(self.known, entries=3 * steps))
        may_not_fit = at_worst.least_bytes > self._work.max_bytes
        if may_not_fit or steps > _UNSAMPLED_STEPS[self._job.scope.order]:
            self._expect_concepts(self.forecast.with_census())

    def check_counts(self, shapes: int, entries: int) -> None:
        """Check a census so far. It only grows, so the verdict is that on the whole one."""
        self._check(replace(self.known, shapes=shapes, entries=entries))

    def check_census(self, census: Census) -> None:
        """Check the whole census, and the concepts that are to be expected from it."""
        self.forecast.learn(census)
        self.known = self.forecast.with_census()
        self._check(self.known)
        self._expect_concepts(self.known)

    def check_concepts(self, concepts: int) -> None:
        """Check the concepts so far."""
        self.known = replace(self.known, concepts=concepts)
        self._check(self.known)

    @contextmanager
    def mining(self) -> Iterator[None]:
        """The concept miner keeps to the memory that is left. Its own advice would not apply."""
        try:
            yield
        except LimitError:
            raise _ExcessError(self._passing(self.known)) from None

    def _passing(self, sizes: JobSizes) -> JobSizes:
        """These sizes with so many concepts that they pass a limit."""
        while fits(price(self._job, sizes), self._work):
            sizes = replace(sizes, concepts=2 * sizes.concepts + 1)
        return sizes

    def _check(self, sizes: JobSizes) -> None:
        if not is_countable(self._job, sizes) or not fits(price(self._job, sizes), self._work):
            raise _ExcessError(sizes)

    def next_work(self) -> Work:
        """The `Work` for the next step: no more threads than fit, and the memory that is left."""
        if self.known.steps > _SMALL_STEPS:
            release_freed_memory()
        cost = price(self._job, _larger(self.known, self._expected))
        spare = max(self._work.max_bytes - cost.least_bytes, 0)
        jobs = self._work.jobs
        if spare < _MANY_THREADS * cost.thread_bytes:
            jobs = min(self._work.cores, 1 + int(spare / cost.thread_bytes))
        left = self._work.max_gigabytes - price(self._job, self.known).resting_bytes / 1e9
        return replace(self._work, jobs=jobs, max_seconds=math.inf, max_gigabytes=left)

    def _expect_concepts(self, sizes: JobSizes) -> None:
        self._expect(sizes)
        orderings = sizes.shapes * len(self._job.fixed_attributes.symmetries)
        if self._job.goal is Goal.STRUCTURES and orderings > _UNSAMPLED_ORDERINGS:
            self._expect(self.forecast.whole())

    def _expect(self, sizes: JobSizes) -> None:
        self._expected = sizes
        if not fits(price(self._job, sizes).times(1 / _DOUBT), self._work):
            raise _ExcessError(sizes)


@contextmanager
def guarded(job: MiningJob, work: Work, advises: bool = True) -> Iterator[Guard]:
    """Guard the job in this block. Advice takes further forecasts, so it can be left out."""
    guard = Guard(job, work)
    try:
        guard.begin()
        yield guard
    except _ExcessError as excess:
        if not advises:
            raise LimitError(f"order {job.scope.order} would pass the limits") from None
        release_freed_memory()
        sizes = _larger(excess.args[0], guard.forecast.whole())
        raise refusal(job, guard.forecast, sizes, work) from None


def _larger(first: JobSizes, second: JobSizes) -> JobSizes:
    larger = map(max, astuple(first), astuple(second))
    return JobSizes(**dict(zip(JobSizes.__struct_fields__, larger, strict=True)))
