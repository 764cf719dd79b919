"""Estimate the sizes of a mining job from samples, before it is done.

The samples are evenly spaced or drawn with a fixed seed, so a forecast is the same on every run.
Shapes and concepts grow as a power of what is read, like the words of a text (Heaps' law).
On 23 runs of ten projects at orders 4 to 6, the forecast of shapes was 0.6 to 1.7 times the true
number, and that of concepts 0.5 to 2.7 times.
"""

import math
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from fcamine.runtime.kernels import spread
from fcamine.runtime.work import Work
from fcamine.structures.arrays import Integers
from fcamine.structures.census import Census
from fcamine.structures.concepts import find_concepts
from fcamine.structures.counting import grow, measure, prefix_size, take_census
from fcamine.structures.graph import Graph
from fcamine.structures.job import Goal, MiningJob
from fcamine.structures.prices import JobSizes

_ESTIMATING = "Estimating the work"
_SAMPLED_SETS = 4000
_SAMPLED_CHILDREN = 1 << 20
_SAMPLED_STEPS = 1 << 18
_SAMPLED_SHAPES = (4, 16, 64, 256, 1024)
_ENOUGH_CONCEPTS = {2: 20_000, 3: 20_000, 4: 20_000, 5: 20_000, 6: 4000}
"""By order. A sample with ten times as many is broken off."""

_SLOWING = 0.78
"""Beyond a sample, the census grows with this share of the power that it has in the sample."""
_CONCEPT_GROWTH = 0.88
_TUPLE_GROWTH = 3
"""A concept of the whole has about so many times the tuples of one of the same rank in a sample."""


class SetSample(NamedTuple):
    """Evenly spaced connected sets, and how many sets each stands for."""

    sets: Integers
    weight: float


class ConceptSample(NamedTuple):
    """The concepts of some shapes."""

    shapes: int
    concepts: int
    tuples: Integers
    """Of each concept; empty if there were too many to wait for."""


def sample_sets(graph: Graph, size: int, work: Work) -> SetSample:
    """Grow sets member by member, keeping only some at each size (as in Knuth, 1975)."""

    def draw(_: object, __: object) -> SetSample:
        sets, weight = np.arange(graph.roots, dtype=np.int64)[:, None], 1.0
        for _ in range(size - 1):
            parents = sets
            if sets.shape[1] > 1:  # roots differ too much to be sampled
                parents = _thinned(sets, measure(graph, sets)[0].sum() / _SAMPLED_CHILDREN)
            children = grow(graph, parents)
            kept = _thinned(children, len(children) / _SAMPLED_SETS)
            weight *= len(sets) * len(children) / max(len(parents) * len(kept), 1)
            sets = kept
        return SetSample(sets, weight)

    return spread(draw, [None], _ESTIMATING, work)[0]


class Forecast:
    """The sizes of one job. Each later one costs more to estimate, so each has its own method."""

    def __init__(self, job: MiningJob, work: Work) -> None:
        self._job = job
        self._work = Work(jobs=1, max_seconds=math.inf, progress=work.progress)
        self._census: Census | None = None
        self._census_sizes: JobSizes | None = None
        self._concepts: ConceptSample | None = None
        order = job.scope.order
        size = order if job.goal is Goal.CONTEXT else prefix_size(order)
        self._listed, weight = sample_sets(job.graph, size, work)
        widths, self._steps = (part.astype(float) for part in measure(job.graph, self._listed))
        self.counting = JobSizes(listed=weight * len(self._listed))
        """The sizes up to counting, which are close to the truth."""
        if job.goal is not Goal.CONTEXT:
            sets = weight * float((widths**2 / 2 + self._steps).sum())
            self.counting = replace(
                self.counting, steps=weight * float(self._steps.sum()), sets=sets
            )

    def learn(self, census: Census) -> None:
        """Go on from the true census."""
        self._census, self._census_sizes, self._concepts = census, self._sizes(census), None

    def with_census(self) -> JobSizes:
        """Also the shapes and entries, from how they grow between a small and a larger sample."""
        if self._job.goal is Goal.CONTEXT:
            return self.counting
        if self._census_sizes is None:
            larger = _thinned(self._listed, self._steps.sum() / _SAMPLED_STEPS)
            small_steps, small = self._count(_thinned(larger, 4))
            steps, self._census = self._count(larger)
            before, after = self._sizes(small), self._sizes(self._census)

            def extrapolated(first: float, second: float) -> float:
                power = 1.0
                if first and steps > small_steps:
                    power = math.log(max(second, first) / first) / math.log(steps / small_steps)
                growth = max(self.counting.steps / max(steps, 1), 1)
                return float(second * growth ** (_SLOWING * min(max(power, 0.3), 1)))

            shapes = extrapolated(before.shapes, after.shapes)
            entries = extrapolated(before.entries, after.entries)
            self._census_sizes = replace(after, shapes=shapes, entries=entries)
        return self._census_sizes

    def whole(self, min_tuples: int | None = None) -> JobSizes:
        """Also the concepts with so many tuples, from those of some shapes."""
        sizes = self.with_census()
        if self._job.goal is not Goal.STRUCTURES or not sizes.shapes:
            return sizes
        shapes, concepts, tuples = self._concepts = self._concepts or self._mine_some()
        least = (min_tuples or self._job.min_tuples) / _TUPLE_GROWTH
        share = float((tuples >= least).mean()) if len(tuples) else 1
        return replace(
            sizes, concepts=share * concepts * (sizes.shapes / shapes) ** _CONCEPT_GROWTH
        )

    def _sizes(self, census: Census) -> JobSizes:
        return replace(self.counting, shapes=len(census.shapes), entries=len(census.counts))

    def _count(self, prefixes: Integers) -> tuple[int, Census]:
        graph, order = self._job.graph, self._job.scope.order
        steps = int(measure(graph, prefixes)[1].sum())
        return steps, take_census(graph, order, prefixes, steps, self._work, self._job.within)

    def _mine_some(self) -> ConceptSample:
        """Mine more and more shapes, as even a few can have very many concepts."""
        assert self._census is not None
        shapes, sets = self._census.shapes, self._census.sets
        drawn = np.random.default_rng(0).permutation(len(shapes))
        enough = _ENOUGH_CONCEPTS[self._job.scope.order]

        def watch(concepts: int) -> None:
            if concepts > 10 * enough:
                raise _TooManyError

        for count in _SAMPLED_SHAPES:
            some = drawn[:count]
            try:
                _, tuples = find_concepts(self._job, shapes[some], sets[some], 1, self._work, watch)
            except _TooManyError:
                return ConceptSample(len(some), 10 * enough, np.zeros(0, np.int64))
            if len(tuples) > enough or len(some) == len(drawn):
                break
        return ConceptSample(len(some), len(tuples), tuples)


class _TooManyError(Exception):
    pass


def _thinned(sets: Integers, stride: float) -> Integers:
    if stride <= 1 or not len(sets):
        return sets
    kept = max(int(len(sets) / stride), 1)
    return sets[(2 * np.arange(kept) + 1) * len(sets) // (2 * kept)]
