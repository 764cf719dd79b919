"""Answer some of a project's questions in a second process, while this one answers others.

The overview and the report ask several long questions that are independent of each other, and
Python runs one thread at a time. Whatever goes wrong in the other process only means that this one
does that work after all.
"""

import gc
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread
from typing import TypeVar

import msgspec

from fcamine.errors import FcamineError
from fcamine.facts.members import MemberTable
from fcamine.facts.model import Descriptor, Fact, Facts, Type
from fcamine.project.model import Source
from fcamine.runtime import budget
from fcamine.runtime.processes import Child, Parent
from fcamine.runtime.work import Work

Value = TypeVar("Value")

Packed = dict[str, bytes]

_LEAST_TYPES = 1000  # for fewer, the work takes less time than a process needs to start


def is_tight(facts: Facts, work: Work) -> bool:
    """Whether two processes would pass the memory limit.

    Patterns need the most memory, so a process that works alone should find them first.
    """
    return bool(budget.passed_limits(budget.TYPE_IN_TWO_PROCESSES * len(facts.types), work))


class Request(msgspec.Struct, array_like=True):
    types: dict[str, Type]
    relations: tuple[Fact, ...]
    members: Packed | None
    version: int
    descriptors: tuple[Descriptor, ...]
    source: bytes
    """Pickled, since it holds paths."""
    questions: Sequence[str]
    """Each by the first word of its answers' keys. `serve` lists them."""
    max_seconds: float
    max_gigabytes: float


class Background:
    """Starts only once an answer is missing from the cache, so a cached run pays nothing."""

    def __init__(self, facts: Facts, source: Source, questions: Sequence[str], work: Work) -> None:
        self._facts, self._source, self._work = facts, source, work
        self._unanswered = list(questions)
        self._wanted, self._replies = len(questions), 0
        self._child: Child | None = None
        self._answers: Packed = {}

    def answer(self, key: object, kind: type[Value]) -> Value | None:
        """The answer if it is the other process's to find. This waits for it.

        The last question is taken back if that process has yet to get to it.
        """
        self._child = self._child or self._start()
        word = key[0] if isinstance(key, tuple) else None
        with suppress(OSError):
            while self._child and self._unanswered and self._receive(self._child, 0):
                pass
            if self._unanswered[1:] and self._unanswered[-1] == word:
                self._unanswered.pop()
                self._wanted -= 1
            while self._child and word in self._unanswered:
                self._work.progress(f"Finding {word}", 0, 0)
                self._receive(self._child, 0.05)
        packed = self._answers.get(repr(key))
        return None if packed is None else msgspec.msgpack.decode(packed, type=kind)

    def _receive(self, child: Child, wait: float) -> bool:
        if (found := child.receive(Packed, wait)) is not None:
            self._answers |= found
            del self._unanswered[0]
        return found is not None

    def _count_reply(self) -> None:
        """On the listening thread. Ending it at once frees its memory and its core."""
        self._replies += 1
        if self._child and self._replies >= self._wanted:
            self._child.process.kill()

    def close(self) -> None:
        if self._child:
            self._child.stop()

    def _start(self) -> Child | None:
        facts, work = self._facts, self._work
        if len(facts.types) < _LEAST_TYPES or work.cores < 2 or is_tight(facts, work):
            return None
        members = None if facts.members is None else dict(facts.members.packed)
        limits = work.max_seconds, work.max_gigabytes / 2  # this process needs memory too
        contents = dict(facts.types), facts.relations, members, facts.version, facts.descriptors
        try:
            child = Child(__name__, notify=self._count_reply)
        except OSError:
            return None
        request = Request(*contents, pickle.dumps(self._source), tuple(self._unanswered), *limits)
        Thread(target=child.send, args=(request,), daemon=True).start()  # it is still starting
        return child


def serve(parent: Parent) -> None:
    """The second process. After each question it sends what it found, by the `repr` of the keys."""
    from fcamine.project.corners import groups_of_each, tests_of_each
    from fcamine.project.facade import Project
    from fcamine.project.recipes import main_recipes

    questions: dict[str, Callable[[Project], object]] = {
        "patterns": Project.detect_patterns,
        "groups": groups_of_each,
        "tests": tests_of_each,
        "recipe": main_recipes,
        "cluster": Project.cluster,
        "subsystems": Project.subsystems,
    }
    gc.disable()
    for request in parent.messages(Request):
        members = None if request.members is None else MemberTable(request.members)
        facts = Facts(
            request.types, request.relations, members, None, request.version, request.descriptors
        )
        work = Work(jobs=1, max_seconds=request.max_seconds, max_gigabytes=request.max_gigabytes)
        project = Project(facts, pickle.loads(request.source), work=work)
        for question in request.questions:
            with suppress(FcamineError):
                questions[question](project)
            found = project.answers.recent
            parent.send({key: msgspec.msgpack.encode(found.pop(key).value) for key in list(found)})
