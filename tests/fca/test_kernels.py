import _thread
import importlib
import os
import pkgutil
import subprocess
import sys
import time
from pathlib import Path

import numba
import pytest
from numba.core.dispatcher import Dispatcher

import fcamine
from fcamine.runtime.kernels import spread
from fcamine.runtime.work import COMPILING, Work


def wait_for(stop):
    while not stop[0]:
        time.sleep(0.001)


@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize("parts", [0, 1, 50])
def test_results_come_in_order(jobs, parts):
    squares = spread(lambda part, stop: part**2, range(parts), "step", Work(jobs=jobs))
    assert squares == [part**2 for part in range(parts)]


def test_an_error_stops_the_other_tasks():
    with pytest.raises(ZeroDivisionError):
        spread(lambda part, stop: 1 / 0 if part else wait_for(stop), [0, 1], "step", Work(jobs=2))


def test_ctrl_c_stops_the_tasks_before_it_is_raised():
    ended = []

    def task(part, stop):
        _thread.interrupt_main()
        wait_for(stop)
        ended.append(part)

    with pytest.raises(KeyboardInterrupt):
        spread(task, [0, 1, 2], "step", Work(jobs=1))
    assert ended == [0]


def test_spread_announces_compiling_and_can_abort_it():
    def progress(step, done, total):
        if step == COMPILING:
            raise KeyboardInterrupt

    def compile_forever(part, stop):
        while True:
            numba.njit(lambda number: 2 * number)(1)

    with pytest.raises(KeyboardInterrupt):
        spread(compile_forever, [0], "step", Work(progress=progress))


def test_no_kernel_calls_into_another_file():
    """numba would keep the caller cached when the other file changes."""
    kernels = [
        value.py_func
        for module in pkgutil.walk_packages(fcamine.__path__, "fcamine.")
        if "kernels import" in Path(importlib.util.find_spec(module.name).origin).read_text("utf-8")
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Dispatcher)
    ]
    assert kernels
    for caller in kernels:
        for name in caller.__code__.co_names:
            callee = caller.__globals__.get(name)
            if isinstance(callee, Dispatcher):
                assert callee.py_func.__module__ == caller.__module__, (caller, name)


SCRIPT = """
import sys
import numpy as np
from fcamine.runtime.kernels import kernel

@kernel
def first(numbers):
    return numbers[0]

print(first(np.arange(7, 9)), len(first.stats.cache_hits), "scipy.linalg" in sys.modules)
"""


def test_cached_kernels_load_lightly_and_damage_is_a_miss(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)

    def run():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, script], env=environment, text=True).split()

    assert run() == ["7", "0", "True"]
    for path in tmp_path.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert run() == ["7", "0", "True"]
    assert run() == ["7", "1", "False"]


def test_a_numba_without_the_private_options_still_compiles(tmp_path):
    (tmp_path / "later.py").write_text(
        "import numba, numpy\n"
        "from numba.core import cpu\n"
        "from fcamine.runtime import kernels\n"
        "options, cpu.CPUTargetOptions = cpu.CPUTargetOptions, object\n"
        "step = kernels.subroutine(lambda a: a[0] + 1)\n"
        "@kernels.kernel\n"
        "def twice(a): return 2 * step(a)\n"
        "cpu.CPUTargetOptions = options\n"
        "print(twice(numpy.array([3])), '_nrt' in twice.targetoptions)\n"
    )
    for _ in ("compiled", "cached"):
        assert subprocess.check_output([sys.executable, tmp_path / "later.py"]).split() == [
            b"8",
            b"False",
        ]
