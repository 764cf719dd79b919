"""Compile numeric kernels, and run them on all cores so that they can be interrupted.

numba renews a cached kernel only when the file that defines it changes. So kernels that call each
other live in one file, along with the constants that they use; a test holds them to that.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import intrinsic
from numpy.typing import NDArray

from fcamine.errors import UsageError
from fcamine.runtime.work import COMPILING, Work

Function = TypeVar("Function", bound=Callable[..., Any])
Part = TypeVar("Part")
Result = TypeVar("Result")
Stop = NDArray[np.uint8]
"""A one-element flag. A kernel that may run long returns soon after it is set."""

_HEARTBEAT_SECONDS = 0.05

if numba.config.DISABLE_JIT:  # the kernels rely on machine instructions and on integers that wrap
    raise UsageError("fcamine mines with compiled code; unset NUMBA_DISABLE_JIT")


def kernel(function: Function) -> Function:
    """Compile `function` on first use, keeping the machine code on disk where that is allowed.

    A kernel creates no arrays. So it counts no references, and compiles, loads and runs faster.
    """
    options = _known(nogil=True, no_cfunc_wrapper=True, _nrt=False)
    try:
        compiled = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # numba found no folder to write to
        compiled = numba.njit(**options)(function)
    if "_nrt" in options and hasattr(getattr(compiled, "_cache", None), "_load_overload"):
        compiled._cache = _QuickCache(compiled._cache)
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """A piece of a kernel, which is inlined there. Python cannot call it."""
    options = _known(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
    return cast(Function, numba.njit(**options)(function))


def _known(**options: bool) -> dict[str, bool]:
    """Those that this numba has. Some are private, and without them a kernel is only slower."""
    declared = getattr(numba.core.cpu, "CPUTargetOptions", None)
    return {name: on for name, on in options.items() if name == "nogil" or hasattr(declared, name)}


def _bit_scan(instruction: str, from_top: bool) -> Callable[[Any], int]:
    """One machine instruction, for use in kernels. The word must not be 0."""

    def scan(_: Any, word: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            never_zero = context.get_constant(numba.boolean, True)
            zeros = getattr(builder, instruction)(arguments[0], never_zero)
            return builder.xor(zeros, context.get_constant(numba.int64, 63 * from_top))

        return numba.int64(numba.int64), emit

    return cast(Callable[[Any], int], intrinsic(scan))


lowest_bit = _bit_scan("cttz", from_top=False)
highest_bit = _bit_scan("ctlz", from_top=True)


class _QuickCache:
    """numba's cache, except that it loads sooner, and a damaged file or a full disk is a miss.

    Before it loads a kernel, numba imports its whole runtime and scipy, which doubles the start-up.
    No public option avoids that. A numba without the private names used here keeps its own cache.
    """

    def __init__(self, cache: Any) -> None:
        self._cache = cache

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return self._cache._load_overload(signature, context)
        except Exception:  # unpickling can raise anything
            with suppress(OSError):
                self._cache.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):
            self._cache.save_overload(signature, compiled)


def spread(
    task: Callable[[Part, Stop], Result], parts: Sequence[Part], step: str, work: Work
) -> list[Result]:
    """Return `task(part, stop)` for each part, in order, computed on `work.cores` threads.

    The calling thread only waits, so Ctrl-C or a raising progress callback is noticed at once.
    That is why even a single task is run this way, with `[None]` for its parts. The first error of
    any task stops the others and is raised here. `step` names the work in progress reports.
    """
    if not parts:
        return []
    stop = np.zeros(1, np.uint8)
    results: dict[int, Result] = {}
    errors: list[BaseException] = []
    ended = threading.Event()  # joblib itself looks for results only every 10 ms

    def abandon_if_stopped() -> None:
        if stop[0]:
            raise CancelledError

    @contextmanager
    def catching() -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            errors.append(error)
            stop[0] = 1
            ended.set()

    def run(index: int) -> None:
        with catching(), _compiler.calling(abandon_if_stopped):
            abandon_if_stopped()
            results[index] = task(parts[index], stop)
            if len(results) == len(parts):
                ended.set()

    driver = threading.Thread(target=catching()(_run_all), args=(run, len(parts), work))
    try:
        driver.start()
        while not ended.wait(_HEARTBEAT_SECONDS):
            if _compiler.busy:
                work.progress(COMPILING, 0, 0)
            else:
                work.progress(step, len(results), len(parts))
        if errors:
            raise errors[0]
    except BaseException:
        stop[0] = 1
        if driver.is_alive():
            driver.join()
        raise
    return [results[index] for index in range(len(parts))]


def _run_all(run: Callable[[int], None], parts: int, work: Work) -> None:
    if parts == 1 or work.cores == 1:  # spares small runs the import of joblib
        for index in range(parts):
            run(index)
    else:
        from joblib import Parallel, delayed

        threads = Parallel(n_jobs=min(work.cores, parts), backend="threading")
        threads(delayed(run)(index) for index in range(parts))


class _Compiler(event.Listener):  # type: ignore[misc]
    """Follows numba's compiler, which stays idle while kernels load from the cache."""

    def __init__(self) -> None:
        self.busy = 0
        self._hooks: dict[int, Callable[[], None]] = {}
        event.register("numba:compile", self)
        event.register("numba:run_pass", self)

    @contextmanager
    def calling(self, hook: Callable[[], None]) -> Iterator[None]:
        """Call `hook` before each pass of the compiler in this thread. Raising aborts it."""
        thread = threading.get_ident()
        self._hooks[thread] = hook
        try:
            yield
        finally:
            del self._hooks[thread]

    def on_start(self, _: object) -> None:
        self.busy += 1
        if hook := self._hooks.get(threading.get_ident()):
            hook()

    def on_end(self, _: object) -> None:
        self.busy -= 1


_compiler = _Compiler()
