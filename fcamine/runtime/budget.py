"""What each kind of work costs in time and memory, and how it is held to the user's limits.

Work is refused by a forecast before it starts: a `Cost` below, times the number of its units. The
costs were measured on a dozen projects, and are rounded up. Work that cannot be forecast checks a
`Deadline` as it goes.
"""

import time
from math import ceil

from msgspec import Struct

from fcamine.errors import LimitError, Setting
from fcamine.runtime.work import Work


class Cost(Struct, frozen=True):
    """
    >>> Cost(seconds=1) + Cost(0.5, bytes=8) * 4
    Cost(seconds=3.0, bytes=32)
    """

    seconds: float = 0
    bytes: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, self.bytes + other.bytes)

    def __mul__(self, units: float) -> "Cost":
        return Cost(self.seconds * units, self.bytes * units)


# A loaded project
PROGRAM = Cost(bytes=170e6)
"""Python with numpy, numba and the compiled kernels."""
FACT, FACT_WITH_MEMBERS = Cost(bytes=400), Cost(bytes=700)
TYPE_IN_TWO_PROCESSES = Cost(bytes=110_000)

# Formal contexts
CROSS = Cost(2e-7)
"""Of loading a context."""
COVER_OPERATION, COVER_OPERATION_PER_OBJECT = Cost(6e-8), Cost(3e-11)
CONCEPT, CONCEPT_MEMBER = Cost(bytes=200), Cost(bytes=80)

# Analyses. `structures/prices.py` adds what depends on the order and the threads.
LISTED_ROLE = Cost(3e-6, 600)
"""Of a structure that is made a Python value."""
LISTED_CALL = Cost(bytes=700)
"""Of a trace, with its JSON."""
MEMBER = Cost(2e-5, 500)
"""A class, for each family that it is in."""
DISTANCE = Cost(8e-8, 8)
"""A cell of the square of distances. Half of it is held twice: by us and by scipy."""
SUBSYSTEM, SUBSYSTEM_FACT = Cost(5e-3), Cost(1e-5, 500)
QUERY_ROW = Cost(1 / 3e6, 500)
"""Optimistic, so that only hopeless steps are refused before they start."""
PATTERN_MEMBER_BYTE = Cost(0.3e-6, 16)
"""Of finding all patterns, for each byte of the packed members."""
EXPLAINED_TYPE = Cost(1.2e-3, 115_000)
"""Of explaining each class for the report. The bytes include all else that it holds by then."""


def passed_limits(cost: Cost, work: Work) -> list[Setting]:
    """The settings that would allow a cost, for each limit that it passes."""
    needed = []
    if cost.seconds > work.max_seconds:
        needed.append(Setting("max_seconds", ceil(cost.seconds)))
    if cost.bytes > work.max_bytes:
        needed.append(Setting("max_gigabytes", ceil(cost.bytes / 1e8) / 10))
    return needed


def check(task: str, cost: Cost, work: Work, *advice: str | Setting) -> None:
    """Raise LimitError if a task's forecast passes a limit."""
    if needed := passed_limits(cost, work):
        forecast = f"{task} would take about {cost.seconds:,.3g} s and {cost.bytes / 1e9:,.2g} GB"
        settings = (part for setting in needed for part in (" ", setting))
        raise LimitError(f"{forecast}; allow it with", *settings, *advice)


class Deadline:
    """The time limit of a task, counted from now."""

    def __init__(self, task: str, work: Work) -> None:
        self._task, self._work = task, work
        self._end = time.monotonic() + work.max_seconds

    def check(self) -> None:
        """Raise LimitError once the time is over."""
        if time.monotonic() > self._end:
            limit = f"{self._task} passed the limit of {self._work.max_seconds:g} s; raise "
            raise LimitError(limit, Setting("max_seconds"))
