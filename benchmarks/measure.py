"""Time calls and whole processes, and print the results as Markdown tables."""

import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

FCAMINE = str(Path(sys.executable).with_name("fcamine"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # peak of the process and its workers together


def time_call(call, repeat=3):
    """The median wall time of `call()`, and its last result."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def time_process(*command, cache=None, repeat=3):
    """The median cost of a command. Each run starts with an empty cache unless one is given."""
    costs = []
    for _ in range(repeat):
        with tempfile.TemporaryDirectory() as empty:
            costs.append(_run([str(word) for word in command], cache or empty))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


async def time_request(process, request):
    """The cost of a running process while it answers `request`, an awaitable, and the answer."""
    start, answer = time.perf_counter(), asyncio.ensure_future(request)
    peak = asyncio.to_thread(_peak_bytes, process, lambda: not answer.done())
    result, most = await asyncio.gather(answer, peak)
    return Cost(time.perf_counter() - start, most / 1e6), result


def numba_import_seconds():
    """The unit of the start-up targets, which makes them independent of the machine."""
    return time_process(sys.executable, "-c", "import numba", repeat=7).seconds


def print_table(title, header, rows):
    """Print each row as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _run(command, cache):
    environment = os.environ | {"FCAMINE_CACHE_DIR": str(cache)}
    with tempfile.TemporaryFile() as errors, ThreadPoolExecutor(1) as sampler:
        start = time.perf_counter()
        process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        peak = sampler.submit(_peak_bytes, process, process.is_running)
        status = process.wait()
        seconds = time.perf_counter() - start
        if status:
            errors.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed:\n{errors.read().decode()}")
        return Cost(seconds, peak.result() / 1e6)


def _peak_bytes(process, goes_on):
    peak = 0
    while goes_on():
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    return peak
