"""How a computation may run: its cores, its limits, and who hears of its progress."""

from collections.abc import Callable

from msgspec import Struct

from fcamine.errors import UsageError

Progress = Callable[[str, int, int], None]
"""Called often with (step, done, total); total is 0 if unknown. Raising cancels the work."""
COMPILING = "Compiling (first run only)"
"""The step that is reported while numba compiles."""


def _ignore(step: str, done: int, total: int) -> None:
    """Report to no one."""


class Work(Struct, frozen=True, kw_only=True):
    """Settings that never change a result, only whether and how fast it arrives.

    Raises UsageError for a number that is not above 0.

    >>> import fcamine
    >>> project = fcamine.load("docs/example", work=fcamine.Work(jobs=1, max_seconds=10))
    >>> project.work.cores
    1
    """

    jobs: int | None = None
    """Cores to use; all of them by default."""
    max_seconds: float = 300
    """Work that is estimated to take longer is refused."""
    max_gigabytes: float = 4
    """Work that is estimated to need more memory is refused."""
    progress: Progress = _ignore

    def __post_init__(self) -> None:
        for name in ("jobs", "max_seconds", "max_gigabytes"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise UsageError(f"{name} must be above 0, not {value}")

    @property
    def cores(self) -> int:
        """`jobs`, or else all the cores that this process may use."""
        if self.jobs:
            return self.jobs
        from joblib import cpu_count  # it knows container quotas, but is slow to import

        return int(cpu_count())

    @property
    def max_bytes(self) -> float:
        """`max_gigabytes` in bytes."""
        return self.max_gigabytes * 1e9


DEFAULT_WORK = Work()
