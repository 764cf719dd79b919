"""Mining idioms keeps to the limits, and can be stopped."""

import subprocess
import sys

import pytest

import fcamine
from tests.idioms.java import REQUESTS


def test_the_guard_and_cancelling_apply(project):
    class CancelledError(Exception):
        pass

    def cancel(step, done, total):
        raise CancelledError

    requests = project(*REQUESTS)
    with pytest.raises(fcamine.LimitError, match="max_seconds"):
        requests.using(fcamine.Work(max_seconds=1e-9)).idioms()
    with pytest.raises(fcamine.LimitError, match="max_gigabytes"):
        requests.using(fcamine.Work(max_gigabytes=1e-6)).idioms()
    with pytest.raises(CancelledError):
        requests.using(fcamine.Work(progress=cancel)).idioms()


INTERRUPTED = """
import os, signal, sys, threading, fcamine

def endless(step, done, total):
    os.kill(os.getpid(), signal.SIGINT)
    while True:
        pass

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    fcamine.load(sys.argv[1], cache=False).using(fcamine.Work(progress=endless)).idioms()
except KeyboardInterrupt:
    print("threads:", threading.active_count())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself Ctrl-C there")
def test_a_real_ctrl_c_ends_a_search_that_would_go_on(facts_file):
    command = [
        sys.executable,
        "-c",
        INTERRUPTED,
        facts_file(*(f"{c} specializes T" for c in "ABC")),
    ]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert ended.stdout == "threads: 1\n"


def test_a_hierarchy_too_deep_for_the_limit_is_refused_before_it_is_searched(facts_file):
    chain = fcamine.load(facts_file(*(f"C{n} specializes C{n + 1}" for n in range(300))))
    with pytest.raises(fcamine.LimitError, match="mining idioms in 298 families"):
        chain.using(fcamine.Work(max_seconds=0.5)).idioms()
