"""Find the concepts of a formal context, a table of which objects have which attributes.

A *concept* is some objects (its *extent*) and all the attributes that they share (its *intent*),
such that no other object has all those. Its *support* is the number, or weight, of those objects.
The *top* concept has all objects, and the *bottom* one all attributes.

The calls here differ only in what they return, and all go through `_MinerCall`. It adds the top and
the bottom to what a `Search` finds between them; the algorithm is in `close_by_one.py`.

Every call finds the concepts in the same order, for any number of cores: the top first, then depth
first, the most frequent attribute first.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from fcamine.errors import Setting, UsageError
from fcamine.fca.context import Context, Sets, checked_weights, narrowed
from fcamine.fca.extents import Extents
from fcamine.fca.limits import SearchLimits
from fcamine.fca.model import Concept
from fcamine.fca.prepared import prepare
from fcamine.fca.search import Batch, RowMemory, Search
from fcamine.fca.threads import LONGEST_RUN, MINING_STEP, finish_on_all_cores, run_once
from fcamine.runtime.kernels import Result, Stop, spread
from fcamine.runtime.work import DEFAULT_WORK, Work

_ONE_THREAD_EFFORT = 1 << 18
"""About a millisecond. A search that ends within it is not worth starting more threads for."""


class Intents(NamedTuple):
    """All concepts as numpy arrays, which is what `all_intents` gives.

    Attributes:
        sets: The attribute numbers of each intent.
        supports: The support of each concept.

    >>> found = all_intents(Context.of({"duck": ["flies", "swims"], "owl": ["flies"]}))
    >>> found.sets[1], int(found.supports[1])
    ([0, 1], 1)
    """

    sets: Sets
    supports: NDArray[np.int64]


def count_concepts(context: Context, *, min_support: int = 0, work: Work = DEFAULT_WORK) -> int:
    """Count the concepts of a context, without keeping them.

    Args:
        context: The context to mine.
        min_support: Leave out the concepts with a lower support. With 0, the concept with all
            attributes counts even if no object has them all.
        work: The cores, limits and progress callback.

    Returns:
        The number of concepts.

    Raises:
        UsageError: If `min_support` is negative.
        LimitError: If the search would pass a limit.

    >>> birds = Context.of({"duck": ["flies", "swims"], "owl": ["flies"], "carp": ["swims"]})
    >>> count_concepts(birds), count_concepts(birds, min_support=2)
    (4, 3)
    """
    return _MinerCall.of(context, min_support, work).count()


def all_intents(context: Context, *, min_support: int = 0, work: Work = DEFAULT_WORK) -> Intents:
    """Find all concepts at once, as numpy arrays. This is the fastest way to get them.

    Args:
        context: The context to mine.
        min_support: Leave out the concepts with a lower support. With 0, the concept with all
            attributes counts even if no object has them all.
        work: The cores, limits and progress callback.

    Returns:
        The intents and their supports.

    Raises:
        UsageError: If `min_support` is negative.
        LimitError: If the search or its result would pass a limit.

    >>> birds = Context.of({"duck": ["flies", "swims"], "owl": ["flies"], "carp": ["swims"]})
    >>> intents, supports = all_intents(birds)
    >>> list(intents), supports.tolist()
    ([[], [0], [1], [0, 1]], [3, 2, 2, 1])
    """
    return _MinerCall.of(context, min_support, work).collect()


def iter_intents(
    context: Context, *, min_support: int = 0, work: Work = DEFAULT_WORK
) -> Iterator[tuple[list[int], int]]:
    """Stream the concepts by number, in bounded memory.

    A reader in Python is far slower than the search, so one core is enough. The reader's computing
    counts towards `work.max_seconds`, but its waiting, as for a pager, does not.

    Args:
        context: The context to mine.
        min_support: Leave out the concepts with a lower support. With 0, the concept with all
            attributes counts even if no object has them all.
        work: The limits and progress callback.

    Yields:
        The sorted attribute numbers of each intent, and its support.

    Raises:
        UsageError: If `min_support` is negative.
        LimitError: If the search would pass a limit.

    >>> birds = Context.of({"duck": ["flies", "swims"], "owl": ["flies"], "carp": ["swims"]})
    >>> list(iter_intents(birds, min_support=2))
    [([], 3), ([0], 2), ([1], 2)]
    """
    for batch in _MinerCall.of(context, min_support, work).stream():
        intents = Sets.of_sizes(batch.sizes, batch.members)
        yield from zip(intents, batch.supports.tolist(), strict=True)


def iter_concepts(
    context: Context, *, min_support: int = 0, work: Work = DEFAULT_WORK
) -> Iterator[Concept]:
    """Stream the concepts by name and with their extents, as `iter_intents` does by number.

    Args:
        context: The context to mine.
        min_support: Leave out the concepts with a lower support. With 0, the concept with all
            attributes counts even if no object has them all.
        work: The limits and progress callback.

    Yields:
        Each concept, the top one first.

    Raises:
        UsageError: If `min_support` is negative.
        LimitError: If the search would pass a limit.

    >>> birds = Context.of({"duck": ["flies", "swims"], "owl": ["flies"], "carp": ["swims"]})
    >>> [concept.extent for concept in iter_concepts(birds)]
    [('duck', 'owl', 'carp'), ('duck', 'owl'), ('duck', 'carp'), ('duck',)]
    """
    intents = iter_intents(context, min_support=min_support, work=work)
    return starmap(Extents(context).concept, intents)


def closed_intents(
    rows: NDArray[np.uint64],
    attributes: int,
    *,
    weights: NDArray[np.int64] | None = None,
    min_support: int = 1,
    symmetries: NDArray[np.int64] | None = None,
    work: Work = DEFAULT_WORK,
) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """The intents and supports of bitset rows, where attribute a is bit a % 64 of word a // 64.

    This is the call that structure mining uses. The rows of `symmetries` are a whole group of
    permutations of the attributes. With them, the context has each of `rows` once under each
    symmetry. Of the concepts that the symmetries turn into each other (an *orbit*), it gives one.
    """
    if weights is not None:
        weights = checked_weights(weights, len(rows), 1 if symmetries is None else len(symmetries))
    call = _MinerCall(
        Sets.of_bitsets(rows, attributes), attributes, weights, min_support, symmetries, work
    )
    intents, supports = call.collect()
    return intents.to_bitsets(rows.shape[1]), supports


class _MinerCall(Struct, frozen=True):
    """One call of the miner, from the top concept to the bottom one."""

    rows: Sets
    attributes: int
    weights: NDArray[np.int64] | None
    min_support: int
    symmetries: NDArray[np.int64] | None
    work: Work

    @classmethod
    def of(cls, context: Context, min_support: int, work: Work) -> Self:
        attributes = len(context.attributes)
        weights = None if context.weights is None else np.array(context.weights, np.int64)
        return cls(context.incidence, attributes, weights, min_support, None, work)

    def count(self) -> int:
        search, limits = self._start(writes_intents=False, keeps_concepts=False)
        self._finish(search, limits)
        return len(self._top(search) + self._bottom()) + limits.concepts

    def collect(self) -> Intents:
        search, limits = self._start(writes_intents=True, keeps_concepts=True)
        return _joined(self._top(search) + self._finish(search, limits) + self._bottom())

    def stream(self) -> Iterator[Batch]:
        search, limits = self._start(writes_intents=True, keeps_concepts=False)
        batches = self._top(search)
        while not search.done:
            batches += self._on_one_thread(partial(run_once, search, limits, LONGEST_RUN))
            self.work.progress(MINING_STEP, limits.concepts, 0)
            with limits.excusing_waits():
                yield from batches
            batches = []
        yield from self._bottom()

    def _start(self, writes_intents: bool, keeps_concepts: bool) -> tuple[Search, SearchLimits]:
        """Concepts count towards the memory limit only if the caller keeps them."""
        if self.min_support < 0:
            raise UsageError(Setting("min_support"), f" must be 0 or more, not {self.min_support}")

        memory = RowMemory(self.work.max_bytes)

        def start(stop: Stop) -> Search:
            least = max(self.min_support, 1)  # `_bottom` sees to a support of 0
            context = prepare(
                self.rows, self.attributes, self.weights, least, self.symmetries, stop
            )
            search = Search(context, writes_intents, memory)
            search.run(0)  # compiles the kernel before the clock starts
            return search

        search = self._on_one_thread(start)
        return search, SearchLimits(search.context, memory, keeps_concepts, self.work)

    def _finish(self, search: Search, limits: SearchLimits) -> list[Batch]:
        batches = self._on_one_thread(partial(run_once, search, limits, _ONE_THREAD_EFFORT))
        if not search.done:
            batches += finish_on_all_cores(search, limits, self.work)
        return batches

    def _on_one_thread(self, task: Callable[[Stop], Result]) -> Result:
        """Not on this thread, which must stay free to notice Ctrl-C."""
        return spread(lambda _, stop: task(stop), [None], MINING_STEP, self.work)[0]

    def _top(self, search: Search) -> list[Batch]:
        total, common = search.context.total, search.context.common
        return [_single(common, total)] if total >= self.min_support else []

    def _bottom(self) -> list[Batch]:
        """The concept with no objects, if there is one below the top. The search never sees it."""
        if self.min_support or not len(self.rows) or self.rows.sizes.max() == self.attributes:
            return []
        return [_single(np.arange(self.attributes), 0)]


def _single(intent: NDArray[Any], support: int) -> Batch:
    return Batch(np.array([support], np.int64), narrowed(np.array([len(intent)])), narrowed(intent))


def _joined(batches: list[Batch]) -> Intents:
    """Concatenate `batches`, emptying the list on the way so that memory does not double."""
    concepts = sum(len(batch.supports) for batch in batches)
    end = sum(len(batch.members) for batch in batches)
    narrowest = np.result_type(np.uint8, *{batch.members.dtype for batch in batches})
    supports, starts = np.empty(concepts, np.int64), np.zeros(concepts + 1, np.int64)
    members = np.empty(end, narrowest)
    while batches:
        batch = batches.pop()
        first, start = concepts - len(batch.supports), end - len(batch.members)
        supports[first:concepts], starts[first + 1 : concepts + 1] = batch.supports, batch.sizes
        members[start:end] = batch.members
        concepts, end = first, start
    return Intents(Sets(np.cumsum(starts, out=starts), members), supports)
