"""Turn the sizes of a mining job into seconds and bytes, with fixed constants and no clock.

The constants were measured on a dozen projects at orders 4 to 6, and are rounded up.
"""

import math
from typing import NamedTuple

from msgspec import Struct

from fcamine.facts.model import BEHAVIOURAL
from fcamine.runtime import budget
from fcamine.runtime.work import Work
from fcamine.structures.job import Goal, MiningJob

_MAX_TABLE_BYTES = 70e6


class JobSizes(Struct, frozen=True, kw_only=True):
    """The sizes that a job's cost depends on; 0 where nothing is known yet."""

    listed: float = 0
    """The sets that are held as a list: the prefixes, or all sets of a context."""
    steps: float = 0
    """Of counting."""
    sets: float = 0
    """An upper bound of the connected sets."""
    shapes: float = 0
    entries: float = 0
    """Of the census."""
    concepts: float = 0


class Price(NamedTuple):
    """What a job costs."""

    shared_seconds: float
    """The time that the threads divide among them."""
    serial_seconds: float
    resting_bytes: float
    """The program and the facts, which are there before the job begins."""
    shared_bytes: float
    """What the job adds at its peak, without what each thread needs for itself."""
    thread_bytes: float

    @property
    def least_bytes(self) -> float:
        """The peak on one thread."""
        return self.resting_bytes + self.shared_bytes + self.thread_bytes

    def times(self, factor: float) -> "Price":
        """If the job were so much larger."""
        return Price(*(factor * part for part in self))._replace(resting_bytes=self.resting_bytes)


def price(job: MiningJob, sizes: JobSizes, lists_all: bool = False) -> Price:
    """The cost of a job of these sizes. With `lists_all`, every structure becomes a value."""
    order, facts = job.scope.order, job.facts
    per_fact = budget.FACT_WITH_MEMBERS if facts.members else budget.FACT
    resting = (budget.PROGRAM + per_fact * len(facts.relations)).bytes
    if job.goal is Goal.CONTEXT:
        return Price(0, 3e-6 * sizes.listed, resting, 100 * order * sizes.listed, 0)

    step = 1.5e-7 if set(job.scope.relations) & set(BEHAVIOURAL) else 5e-8
    orderings = sizes.shapes * math.factorial(order)
    seconds = step * sizes.steps + 3e-7 * sizes.entries + 1e-8 * orderings
    counting = 16 * order * sizes.listed + 150 * sizes.shapes + 56 * sizes.entries
    tables = min(400 * sizes.steps, _MAX_TABLE_BYTES)
    if job.goal is Goal.SHAPES:
        return Price(seconds, 0, resting, counting, tables + orderings)

    rows = sizes.shapes * len(job.fixed_attributes.symmetries) * (4 if job.within else 1)
    seconds += 6e-8 * rows + 3e-7 * order**2 * sizes.concepts
    listed = budget.LISTED_ROLE * (order if lists_all else 0)
    concept = 180 + 64 * order + listed.bytes
    # Ranking holds the tally while it takes a second census, without incidental relations.
    mining = 250 * sizes.shapes + 40 * sizes.entries + concept * sizes.concepts
    serial = (2e-6 + listed.seconds) * sizes.concepts
    return Price(seconds, serial, resting, max(counting, mining), max(tables, 6 * rows + orderings))


def is_countable(job: MiningJob, sizes: JobSizes) -> bool:
    """Do all counts stay well within 64 bits?"""
    return sizes.sets * math.factorial(job.scope.order) <= 2**62


def fits(cost: Price, work: Work) -> bool:
    if cost.least_bytes > work.max_bytes:
        return False
    alone = cost.shared_seconds + cost.serial_seconds  # asking for the cores takes an import
    return alone <= work.max_seconds or seconds_of(cost, work) <= work.max_seconds


def seconds_of(cost: Price, work: Work) -> float:
    """The time on all cores, even if memory allows fewer threads."""
    return cost.shared_seconds / work.cores + cost.serial_seconds
