"""A project that follows its files, and cached commands. Times are CPU seconds of all processes.

`FCAMINE_BASELINE` may name a checkout of an earlier version, to compare the commands with.
`FCAMINE_EDITS` is the number of edits after which memory is measured.
"""

import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil

import fcamine
from benchmarks.measure import print_table

PROJECTS = {"kafka": "KafkaProducer", "paimon": "FileStoreCommitImpl"}
CHECKOUT = Path(__file__).parent.parent
SAMPLE = 20


def run(corpora: Path) -> None:
    with tempfile.TemporaryDirectory() as bytecode, patch.dict(os.environ):
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        _print_tables(corpora)


def _print_tables(corpora):
    for project, name in PROJECTS.items():
        if (corpora / project).exists():
            header = "Command", "CPU s", "Baseline", "Times as fast"
            print_table(f"Commands on {project}", header, commands(corpora / project, name))
            with ProcessPoolExecutor(1, get_context("spawn")) as process:  # for its own memory
                process.submit(print_session, corpora / project, name).result()


def commands(project, name):
    """The two versions take turns, so that a busy machine slows both alike."""
    checkouts = [CHECKOUT, *filter(None, [os.environ.get("FCAMINE_BASELINE")])]

    def row(label, words, repeat, *, is_cached, checkouts=checkouts):
        with tempfile.TemporaryDirectory() as caches:
            turns = [
                [
                    _command(checkout, Path(caches, f"{at} {is_cached or turn}"), *words, project)
                    for at, checkout in enumerate(checkouts)
                ]
                for turn in range(repeat + is_cached)
            ]
        own, *other = map(median, zip(*turns[is_cached:], strict=True))
        return label, own, *((other[0], other[0] / own) if other else ("", ""))

    for checkout in checkouts:  # it may have to compile
        with tempfile.TemporaryDirectory() as cache:
            _command(checkout, cache, "overview", CHECKOUT / "docs/shop")
    yield row("`overview`, cold", ["overview"], 3, is_cached=False)
    yield row("`facts --class`, cached", ["facts", "--class", name], 9, is_cached=True)
    yield row("`rank`, cached", ["rank"], 9, is_cached=True)
    explain = ["explain", "--class", name]
    yield row("`explain`, cached", explain, 9, is_cached=True, checkouts=[CHECKOUT])


def print_session(original, name):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FCAMINE_CACHE_DIR"] = str(Path(scratch, "cache"))
        top = shutil.copytree(original, Path(scratch, "project"), symlinks=True)
        cold = _command(CHECKOUT, Path(scratch, "cache"), "facts", top)
        session = _Session(top, name)
        rows = ((label, seconds, f"{seconds / cold:.1%}") for label, seconds in session.times())
        header = "Refresh and question", "CPU s", f"Of a cold extraction ({cold:.2f} s)"
        print_table(f"{original.name}, warm", header, rows)
        edits = int(os.environ.get("FCAMINE_EDITS", "1000"))
        header = "Edits", "Resident MB", "Of the start"
        print_table(f"{original.name}, memory", header, session.memory(edits))


class _Session:
    """As an editor has it: one project, which is refreshed before each question."""

    def __init__(self, top, name):
        self._top, self._chance = top, random.Random(1)
        self._project = fcamine.load(top)
        self._name = self._project.resolve(name)
        self._classes = [n for n, t in self._project.facts.types.items() if t.kind == "class"]
        self._ask("explain", self._name)
        self._ask("trace", self._name)
        self._first_megabytes = _megabytes()

    def times(self):
        name, sample = self._name, self._chance.sample(self._classes, SAMPLE)
        leaders = [each.name for each in self._project.rank(by="key").classes[:SAMPLE]]
        for question in ("explain", "trace"):
            yield f"`{question}` again", median(self._ask(question, name) for _ in range(5))
            for label, names in (("random", sample), ("key", leaders)):
                seconds = [self._ask(question, each) for each in names if each != name]
                yield f"`{question}` of {SAMPLE} {label} classes, median", median(seconds)
                yield "the slowest of them", max(seconds)
            for label, edit in (
                ("a shifted line", self._shift),
                ("an edit to a test", self._edit_a_test),
                ("a new field", self._add_a_field),
                ("a new class", self._add_a_class),
            ):
                seconds = []
                for _ in range(3):
                    edit(name)
                    seconds.append(self._ask(question, name))
                yield f"`{question}` after {label}", median(seconds)
            seconds = []
            for other in self._chance.sample(self._classes, 5):
                self._add_a_field(other)
                seconds.append(self._ask(question, other))
            yield f"`{question}` of a random class after a new field in it", median(seconds)

    def memory(self, edits):
        """Each edit is to a random class, which is then explained. One in fifty adds a field."""
        start = self._first_megabytes
        yield 0, start, "100%"
        for number in range(1, edits + 1):
            name = self._chance.choice(self._classes)
            (self._shift if number % 50 else self._add_a_field)(name)
            self._ask("explain", name)
            if number % max(edits // 5, 1) == 0:
                yield number, _megabytes(), f"{_megabytes() / start:.0%}"

    def _ask(self, question, name):
        start = _cpu_seconds()
        self._project = self._project.refreshed()
        getattr(self._project, question)(name)
        return _cpu_seconds() - start

    def _shift(self, name):
        path = self._top / self._project.facts.types[name].file
        path.write_bytes(b"\n" + path.read_bytes())

    def _edit_a_test(self, name):
        path = self._top / self._project.explain(name).tests[0]
        path.write_bytes(b"\n" + path.read_bytes())

    def _add_a_field(self, name):
        self._append(name, f"{self._name} added{self._chance.randrange(1 << 30)};")

    def _add_a_class(self, name):
        self._append(name, f"class Added{self._chance.randrange(1 << 30)} {{}}")

    def _append(self, name, member):
        path = self._top / self._project.facts.types[name].file
        code, brace, rest = path.read_bytes().rpartition(b"}")
        path.write_bytes(code + b"; " + member.encode() + b"\n" + brace + rest)


def _command(checkout, cache, *words):
    start, environment = _cpu_seconds(), os.environ | {"FCAMINE_CACHE_DIR": str(cache)}
    command = [sys.executable, "-m", "fcamine", *words]
    subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=True)
    return _cpu_seconds() - start


def _cpu_seconds():
    """Of this process and the others that it has waited for."""
    uses = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(use.ru_utime + use.ru_stime for use in uses)


def _megabytes():
    return psutil.Process().memory_info().rss / 1e6
