"""Compile numeric kernels, and run them on all cores so that they can be interrupted."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar, cast

import numba
import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from fcamine.work import Work

Function = TypeVar("Function", bound=Callable[..., Any])
Part = TypeVar("Part")
Result = TypeVar("Result")
Stop = NDArray[np.uint8]
"""A one-element flag. A kernel that may run long returns soon after it is set."""

_HEARTBEAT_SECONDS = 0.05


def kernel(function: Function) -> Function:
    """Compile `function` on first use, keeping the machine code on disk where that is allowed."""
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # numba found no folder to write to
        return cast(Function, numba.njit(nogil=True)(function))


def spread(
    task: Callable[[Part, Stop], Result], parts: Sequence[Part], step: str, work: Work
) -> list[Result]:
    """Return `task(part, stop)` for each part, in order, computed on `work.cores` threads.

    The calling thread only waits, so Ctrl-C or a raising progress callback is noticed at once.
    """
    stop = np.zeros(1, np.uint8)
    done: list[None] = []

    def run(part: Part) -> Result | None:
        result = None if stop[0] else task(part, stop)
        done.append(None)
        return result

    threads = Parallel(n_jobs=min(work.cores, len(parts)) or 1, backend="threading")
    with ThreadPoolExecutor(1) as driver:
        results = driver.submit(threads, [delayed(run)(part) for part in parts])
        try:
            while not wait([results], _HEARTBEAT_SECONDS).done:
                work.progress(step, len(done), len(parts))
            return cast(list[Result], results.result())
        finally:
            stop[0] = 1
