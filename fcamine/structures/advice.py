"""Say why a mining job is refused, and offer only the changes that its forecast accepts."""

import math
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
from msgspec.structs import replace

from fcamine.errors import LimitError, Setting
from fcamine.facts.model import STRUCTURAL
from fcamine.facts.subsets import without
from fcamine.runtime.english import listed
from fcamine.runtime.work import Work
from fcamine.structures.forecast import Forecast, sample_sets
from fcamine.structures.job import Goal, MiningJob
from fcamine.structures.model import ORDERS
from fcamine.structures.prices import JobSizes, Price, fits, is_countable, price, seconds_of

Words = list[str | Setting]

_MARGIN = 2
"""A smaller job is offered only if it would fit at so many times its forecast."""
_RAISE = 3
"""A higher limit is offered at so many times the forecast."""
_HIDDEN = 3
"""At most so many classes are offered for hiding."""


def refusal(job: MiningJob, forecast: Forecast, sizes: JobSizes, work: Work) -> LimitError:
    """The error for a job that has, or is forecast to have, these sizes."""
    offers = [*_smaller_jobs(job, forecast, work)]
    cost, closing = price(job, sizes), list[str | Setting]()
    if not is_countable(job, sizes):
        finding = "has more tuples than can be counted"
    else:
        finding = _finding(cost, work)
        limits = _higher_limits(_ample(job, sizes, _RAISE), work)
        if cost.least_bytes < (machine := _machine_bytes()):
            offers.append(_joined(([limit] for limit in limits), " "))
        else:
            names = _joined(([Setting(limit.name)] for limit in limits), " and ")
            closing = [
                " Raising ",
                *names,
                f" cannot help: this machine has {machine / 1e9:.0f} GB.",
            ]
    advice = [" Try ", *_joined(offers, "; or "), "."] if offers else []
    return LimitError(f"order {job.scope.order} {finding}.", *advice, *closing)


def _finding(cost: Price, work: Work) -> str:
    seconds, gigabytes = seconds_of(cost, work), cost.least_bytes / 1e9
    each = (seconds, work.max_seconds, "s"), (gigabytes, work.max_gigabytes, "GB")
    passed = [f"{limit:g} {unit}" for need, limit, unit in each if need > limit]
    limits = f"{'limits are' if len(passed) > 1 else 'limit is'} {listed(passed)}"
    needs = f"{_rounded_up(seconds):,.13g} s and {_rounded_up(gigabytes):,.13g} GB"
    return f"would take about {needs}, and the {limits}"


def _higher_limits(ample: Price, work: Work) -> list[Setting]:
    """Also a limit that is only near, or it might stop the next try."""
    needs = {"max_seconds": seconds_of(ample, work), "max_gigabytes": ample.least_bytes / 1e9}
    return [Setting(name, _rounded_up(n)) for name, n in needs.items() if n > getattr(work, name)]


def _smaller_jobs(job: MiningJob, forecast: Forecast, work: Work) -> Iterator[Words]:
    """Of each kind of change, the least that fits."""
    kinds = [_corners(job), _hubs(job, work)]
    if not job.within:
        kinds[:0] = _lower_orders(job), _fewer_relations(job)
    for changes in kinds:
        yield from islice((words for words, other in changes if _accepts(other, work)), 1)
    if job.goal is Goal.STRUCTURES and not job.within and _is_easy(job, forecast.counting, work):
        leasts = (least for least in (10**n for n in range(1, 10)) if least > job.min_tuples)
        easy = (least for least in leasts if _is_easy(job, forecast.whole(least), work))
        for least in islice(easy, 1):
            yield [Setting("min_instances", least)]


def _accepts(job: MiningJob, work: Work) -> bool:
    forecast = Forecast(job, work)
    return (
        _is_easy(job, forecast.counting, work)
        and _is_easy(job, forecast.with_census(), work)
        and _is_easy(job, forecast.whole(), work)
    )


def _is_easy(job: MiningJob, sizes: JobSizes, work: Work) -> bool:
    return is_countable(job, sizes) and fits(_ample(job, sizes, _MARGIN), work)


def _ample(job: MiningJob, sizes: JobSizes, factor: float) -> Price:
    """Enough for a job so many times as large, and for one whose structures are all listed."""
    larger, listing = price(job, sizes).times(factor), price(job, sizes, lists_all=True)
    return Price(*map(max, larger, listing))


def _lower_orders(job: MiningJob) -> Iterator[tuple[Words, MiningJob]]:
    for order in reversed(range(ORDERS[0], job.scope.order)):
        yield [Setting("order", order)], replace(job, scope=replace(job.scope, order=order))


def _fewer_relations(job: MiningJob) -> Iterator[tuple[Words, MiningJob]]:
    kept = tuple(relation for relation in STRUCTURAL if relation in job.scope.relations)
    if kept and len(kept) < len(job.scope.relations):
        setting = Setting("relations", "structural" if kept == STRUCTURAL else ",".join(kept))
        yield [setting], replace(job, scope=replace(job.scope, relations=kept))


def _corners(job: MiningJob) -> Iterator[tuple[Words, MiningJob]]:
    """Ever less connected classes as an example. A further corner would only add to a job."""
    graph = job.graph
    connected = 0 if graph.corners else int(np.count_nonzero(np.diff(graph.edges.starts)))
    for vertex in sorted({connected // share for share in (30, 4, 2) if connected}):
        corners = (graph.names[graph.numbers[vertex]],)
        words: Words = ["a corner, such as ", Setting("corners", corners)]
        yield words, replace(job, scope=replace(job.scope, corners=corners))


def _hubs(job: MiningJob, work: Work) -> Iterator[tuple[Words, MiningJob]]:
    """Hide the class that is in the most sets, then also the next one among the other sets."""
    graph, hidden = job.graph, tuple[str, ...]()
    sets = sample = sample_sets(graph, job.scope.order, work).sets
    while len(hidden) < _HIDDEN and (sets >= graph.corners).any():
        hub = np.bincount(sets[sets >= graph.corners]).argmax()
        hidden += (graph.names[graph.numbers[hub]],)
        sets = sets[(sets != hub).all(axis=1)]
        if _MARGIN * len(sets) < len(sample):  # or it could not gain the margin
            yield [Setting("hide", hidden)], replace(job, facts=without(job.facts, hidden))


def _machine_bytes() -> float:
    if not hasattr(os, "sysconf"):  # Windows
        return math.inf
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _rounded_up(number: float) -> float:
    """To two digits."""
    unit = 10.0 ** (math.floor(math.log10(max(number, 1e-3))) - 1)
    return float(f"{math.ceil(max(number, 1e-3) / unit) * unit:.2g}")


def _joined(groups: Iterable[Words], separator: str) -> Words:
    return [*chain.from_iterable([separator, *group] for group in groups)][1:]
