"""The explorer: from a key press to the finished view, with no cached result."""

import asyncio
import statistics
import time
from pathlib import Path

from textual.events import Key

import fcamine
from benchmarks.measure import print_table, time_call
from fcamine.explorer.app import Explorer

SIZE = 120, 40
CORNERS = [
    "javax.swing.JTable",
    "javax.swing.text.View",
    "java.awt.Container",
    "java.awt.Component",
    "javax.swing.JComponent",
]
REPEAT = 3


def run(corpora: Path) -> None:
    source = corpora / "jdk" / "java.desktop"
    if not source.is_dir():
        return
    read = fcamine.load(source)
    project = fcamine.Project(read.facts, read.source)  # which keeps no results
    print_table(
        "An explorer step on java.desktop, in milliseconds from the key to the drawn screen",
        ["Corner", "Order", "Structures", "Step", "of which mining", "Next row", "Refine"],
        (_row(project, corner, order) for order in (3, 4) for corner in CORNERS),
    )


def _row(project, corner, order):
    runs = [asyncio.run(_steps(project, corner, order)) for _ in range(REPEAT)]
    step, row, refine = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
    seconds, mining = time_call(lambda: project.mine(order=order, corners=corner), REPEAT)
    name = corner.rpartition(".")[2]
    return name, order, len(mining.structures), step, 1000 * seconds, row, refine


async def _steps(project, corner, order):
    """A new explorer each time, because one remembers the views that it has shown."""
    app = Explorer(project, project.scope(order=order - 1, corners=corner))
    async with app.run_test(size=SIZE):
        while not app.navigator.settled or app.navigator.working:
            await asyncio.sleep(0.05)
        times = [await _press(app, key) for key in ("plus", "down", "r")]
        assert app.navigator.page.view.refined.startswith(str(order)), app.navigator.problem
    return times


async def _press(app, key):
    """The pilot's own `press` also waits for the processor to be idle."""
    start = time.perf_counter()
    app.post_message(Key(key, None))
    await _after(app.call_later)
    while not app.navigator.settled:
        await asyncio.sleep(0.005)
    await _after(app.call_after_refresh)
    return time.perf_counter() - start


async def _after(schedule):
    reached = asyncio.Event()
    schedule(reached.set)
    await reached.wait()
