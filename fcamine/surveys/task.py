"""Mine one project of a survey. This is what runs on a worker."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from fcamine.errors import FcamineError
from fcamine.facts.names import candidates
from fcamine.project.loading import load
from fcamine.project.reading import is_facts_file
from fcamine.runtime.version import __version__
from fcamine.runtime.work import Work
from fcamine.sources.digests import current_digest
from fcamine.sources.finding import find_sources
from fcamine.structures.model import Scope, Structure
from fcamine.surveys.model import Failure, Record, Summary


class Settings(Struct, frozen=True, kw_only=True, repr_omit_defaults=True):
    """The options that shape a result. Their `repr` names its file, also in later releases."""

    scope: Scope
    tests: bool
    exclude: tuple[str, ...]
    hide: tuple[str, ...]
    encoding: str | None
    samples: bool = False


class Task(Struct, frozen=True):
    project: str
    """As the user named it."""
    path: Path
    """Absolute, because a worker has its own working folder."""
    settings: Settings
    cache: bool
    work: Work


def run(task: Task, saved_fingerprint: str | None) -> Record | Failure | None:
    """The project's result or why there is none; None if the saved result still holds."""
    try:
        fingerprint = _fingerprint(task)
        return None if fingerprint == saved_fingerprint else _record(task, fingerprint)
    except FcamineError as error:
        return Failure(task.project, str(error))
    except Exception as error:  # one project must not end a survey of hundreds
        return Failure(task.project, f"{type(error).__name__}: {error}")


def _fingerprint(task: Task) -> str:
    """Of the content, since workers and later runs may see other file times."""
    settings = task.settings
    digest = sha256(repr((__version__, settings)).encode())
    if is_facts_file(task.path):
        with suppress(OSError):  # `load` will say what is wrong
            digest.update(task.path.read_bytes())
        return digest.hexdigest()
    for file in find_sources(
        [task.path], tests=settings.tests, samples=settings.samples, exclude=settings.exclude
    ).files:
        digest.update(f"\0{file.path}\0".encode() + current_digest(file))
    return digest.hexdigest()


def _record(task: Task, fingerprint: str) -> Record:
    settings = task.settings
    project = load(
        task.path,
        tests=settings.tests,
        samples=settings.samples,
        exclude=settings.exclude,
        encoding=settings.encoding,
        cache=task.cache,
        work=task.work,
    )
    hidden = tuple(name for name in settings.hide if candidates(project.facts, name))
    project = project.without(*hidden)
    options = asdict(settings.scope)
    mining = project.mine(**options)
    found = (Summary(s.id, _main_players(s), s.patterns) for s in mining.structures)
    return Record(
        project=task.project,
        fingerprint=fingerprint,
        scope=settings.scope,
        hidden=hidden,
        classes=mining.classes,
        structures=tuple(found),
        shapes=project.shapes(**options),
    )


def _main_players(structure: Structure) -> tuple[str, ...]:
    """Where one class leads two roles, the second role names its runner-up."""
    names: list[str] = []
    for role in structure.roles:
        names.append(min((player.name for player in role.top), key=names.count))
    return tuple(names)
