"""Worker processes change nothing but the time."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from fcamine.errors import InputError
from fcamine.java import pool
from fcamine.java.extract import extract
from fcamine.java.worker import WorkerProcess
from fcamine.runtime.work import Work

CASES = Path(__file__).parents[2] / "benchmarks" / "oracle" / "cases"


@pytest.fixture
def in_workers(monkeypatch):
    """Make even the small cases go to workers, which this process otherwise outruns."""
    start = WorkerProcess.__init__

    def start_and_wait(worker, encoding, has_news):
        has_news.clear()
        start(worker, encoding, has_news)
        assert has_news.wait(60)

    monkeypatch.setattr(WorkerProcess, "__init__", start_and_wait)
    monkeypatch.setattr(pool, "BYTES_PER_PROCESS", 1)
    monkeypatch.setattr(pool, "_BATCH_FILES", 1)


def children():
    return psutil.Process().children()


def whole(work):
    facts = extract([CASES], work=work)
    return facts.types, facts.relations, facts.members.packed, facts.coverage


def test_any_number_of_jobs_from_any_thread(in_workers):
    seen = []
    work = Work(jobs=3, progress=lambda *_: seen.append(len(children())))
    before = len(children())
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(whole, work).result() == whole(Work(jobs=1))
    assert max(seen) == before + 2
    assert len(children()) == before


def test_workers_do_a_share_and_import_nothing_from_the_current_folder(
    in_workers, write_tree, monkeypatch
):
    monkeypatch.chdir(write_tree({"msgspec.py": "raise SystemExit"}))
    answers, receive = [], WorkerProcess.receive
    monkeypatch.setattr(
        WorkerProcess, "receive", lambda *given: answers.append(receive(*given)) or answers[-1]
    )
    monkeypatch.syspath_prepend("")
    whole(Work(jobs=2))
    assert any(entry.types for answer in answers for entry in answer or ())


def test_trees_that_are_not_kept_are_parsed_again(monkeypatch):
    expected = whole(Work())
    monkeypatch.setattr(pool, "KEPT_BYTES", 0)
    assert whole(Work()) == expected


@pytest.mark.parametrize("fatal_step", ["Parsing", "Resolving"])
def test_the_work_of_a_killed_worker_is_done_again(in_workers, fatal_step):
    others, killed = set(children()), []

    def progress(step, done, total):
        if step == fatal_step and done and not killed:
            killed.extend(set(children()) - others)
            os.kill(killed[0].pid, signal.SIGKILL)

    assert whole(Work(jobs=2, progress=progress)) == whole(Work(jobs=1))
    assert killed


def test_progress_can_cancel(in_workers):
    def cancel(step, done, total):
        raise TimeoutError

    before = children()
    with pytest.raises(TimeoutError):
        whole(Work(jobs=2, progress=cancel))
    assert children() == before


def test_declarations_that_change_during_a_run_are_an_error(write_tree, monkeypatch):
    monkeypatch.setattr(pool, "KEPT_BYTES", 0)
    folder = write_tree({"A.java": "class A {}"})

    def progress(step, done, total):
        if step == "Resolving":
            write_tree({"A.java": "class B {}"})

    with pytest.raises(InputError, match=r"A\.java changed while it was being read"):
        extract([folder], work=Work(progress=progress))


@pytest.mark.parametrize("delay", [0, 1])
def test_ctrl_c_in_a_script_without_a_main_guard(tmp_path, delay):
    (tmp_path / "script.py").write_text(f"""
import time
from pathlib import Path
from fcamine.java import pool
from fcamine.java.extract import extract
from fcamine.runtime.work import Work

def progress(*_):
    print("started", flush=True)
    time.sleep(60)

pool.BYTES_PER_PROCESS = 1
try:
    extract([Path({str(CASES)!r})], work=Work(jobs=2, progress=progress))
except KeyboardInterrupt:
    print("interrupted")
""")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, tmp_path / "script.py"]
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        assert process.stdout.readline() == "started\n"
        time.sleep(0.05 + delay)  # the worker is starting, or has started
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=30) == ("interrupted\n", "")
