"""The survey itself: mine each project that has no saved result, then compare them all."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Unpack

from msgspec.structs import asdict, replace

from fcamine import surveys
from fcamine.errors import FcamineError, InputError, UsageError
from fcamine.project.options import (
    MiningOptions,
    PathLike,
    Paths,
    Words,
    as_paths,
    as_tuple,
    checked_scope,
)
from fcamine.runtime.cache import NO_CACHE, user_cache
from fcamine.runtime.work import DEFAULT_WORK, Work
from fcamine.sources.files import printable
from fcamine.structures.model import Scope
from fcamine.surveys.comparison import compare
from fcamine.surveys.model import Failure, Record, Survey
from fcamine.surveys.records import Records, is_record, read_record
from fcamine.surveys.task import Settings, Task, run


def survey(
    paths: Paths,
    *,
    scheduler: str | None = None,
    results: PathLike | None = None,
    tests: bool = False,
    samples: bool = False,
    exclude: Words = (),
    hide: Words = (),
    encoding: str | None = None,
    cache: bool = True,
    work: Work = DEFAULT_WORK,
    **options: Unpack[MiningOptions],
) -> Survey:
    """Find the structures that projects have in common, and those that are peculiar to each.

    Args:
        paths: One for each project: anything that `load` takes, or a saved `.survey.json` result.
        scheduler: The address of a Dask scheduler. By default, local processes do the work.
        results: A folder to keep each project's result in. By default they go to the cache.

    The other arguments are those of `load` and of `Project.mine`.

    Returns:
        The structures of each project, those that all or several have, and what failed.

    Raises:
        InputError: Every project failed, or the scheduler cannot be reached.
        UsageError: A mining option is wrong, or no project has a class that is to be hidden.

    >>> import fcamine
    >>> found = fcamine.survey(["docs/example", "docs/shop"], work=fcamine.Work(jobs=1))
    >>> [one.project for one in found.projects]
    ['docs/example', 'docs/shop']
    """
    scope = checked_scope(**options)
    settings = Settings(
        scope=scope,
        tests=tests,
        samples=samples,
        exclude=as_tuple(exclude),
        hide=as_tuple(hide),
        encoding=encoding,
    )
    places: dict[Path, str] = {}
    for path in as_paths(paths):
        places.setdefault(path.absolute(), printable(str(path)))
    saved = [_opened(path, scope) for path in places if is_record(path)]
    unsaved = {path: name for path, name in places.items() if not is_record(path)}
    # Fewer projects than cores share those out. A cluster's workers are given one each.
    jobs = 1 if scheduler or not unsaved else max(1, work.cores // len(unsaved))
    each = replace(work, jobs=jobs, progress=DEFAULT_WORK.progress)
    tasks = [Task(name, path, settings, cache, each) for path, name in unsaved.items()]
    records = Records(
        None if results is None else Path(results), user_cache() if cache else NO_CACHE
    )
    outcomes = [*saved, *_mined(tasks, records, scheduler, work)]
    failed = [outcome for outcome in outcomes if isinstance(outcome, Failure)]
    if len(failed) == len(outcomes):
        causes = "".join(f"\n  {failure.project}: {failure.error}" for failure in failed)
        raise InputError(f"no project could be surveyed{causes}")
    mined = [outcome for outcome in outcomes if isinstance(outcome, Record)]
    if unknown := set(settings.hide).difference(*(record.hidden for record in mined)):
        raise UsageError(f"no project has a class named {min(unknown)!r} to hide")
    return compare(mined, failed, work)


def _opened(path: Path, scope: Scope) -> Record | Failure:
    try:
        record = read_record(path)
    except FcamineError as error:
        return Failure(path.name, str(error))
    if record.scope != scope:
        theirs, ours = asdict(record.scope), asdict(scope)
        options = ", ".join(
            f"{name} {value}" for name, value in theirs.items() if value != ours[name]
        )
        return Failure(path.name, f"it was mined with other options: {options}")
    return record


def _mined(
    tasks: Sequence[Task], records: Records, scheduler: str | None, work: Work
) -> list[Record | Failure]:
    records.prepare()
    saved = [records.get(task) for task in tasks]
    calls = {
        index: partial(run, task, record.fingerprint if record else None)
        for index, (task, record) in enumerate(zip(tasks, saved, strict=True))
    }
    outcomes: dict[int, Record | Failure] = {}
    work.progress("Surveying projects", 0, len(tasks))
    for index, outcome in surveys.workers.run_all(calls, work.cores, scheduler):
        task = tasks[index]
        if isinstance(outcome, surveys.workers.LostWorkerError):
            outcome = Failure(task.project, "its worker died, perhaps for lack of memory")
        elif isinstance(outcome, Record):
            records.put(task, outcome)
        kept = outcome or saved[index]
        assert kept is not None
        outcomes[index] = replace(kept, project=task.project)
        work.progress("Surveying projects", len(outcomes), len(tasks))
    return [outcomes[index] for index in range(len(tasks))]
