"""The explorer: from a key press to the finished view, with no cached result."""

import asyncio
import gc
import statistics
import tempfile
import time
from pathlib import Path

from textual.events import Key

import fcamine
from benchmarks.measure import print_table
from fcamine.explorer.app import PAUSE_SECONDS, Explorer
from fcamine.project.answers import Answers
from fcamine.runtime.cache import Cache

SIZE = 120, 40
CORNERS = [
    "javax.swing.JTable",
    "javax.swing.text.View",
    "java.awt.Container",
    "java.awt.Component",
    "javax.swing.JComponent",
]
REPEAT = 3
WALK = [
    ("down", "The next row of the overview"),
    ("5", "The idioms"),
    ("right", "The next instance"),
    ("minus", "One role less"),
    ("r", "Its variants"),
    ("n", "A recipe"),
    ("1", "The structures"),
    ("down", "The next structure"),
    ("right_square_bracket", "Its next design"),
    ("greater_than_sign", "More specific ones"),
    ("less_than_sign", "More general ones"),
    ("plus", "Order 4"),
    ("space", "A corner"),
    ("r", "Variants"),
    ("c", "A corner's groups"),
    ("plus", "A group with one more role"),
    ("t", "A trace"),
    ("x", "An explanation"),
    ("2", "The patterns"),
    ("3", "The clusters"),
    ("4", "The subsystems"),
    ("o", "One of them opened"),
]


def run(corpora: Path) -> None:
    if (source := corpora / "kafka").is_dir():
        _walk_table(source)
    if (source := corpora / "jdk" / "java.desktop").is_dir():
        _corner_table(source)


def _walk_table(source):
    read = fcamine.load(source)
    with tempfile.TemporaryDirectory() as folder:  # as on a first visit, it holds no result
        project = fcamine.Project(
            read.facts, read.source, answers=Answers(read.facts, Cache(Path(folder)))
        )
        gc.freeze()  # as the command does
        rows = asyncio.run(_walk(project))
    print_table(
        "A first walk through Kafka at 80 × 24, in milliseconds from the key to the drawn screen",
        ["Step", "Time", "CPU time"],
        rows,
    )


async def _walk(project):
    """Each key comes after a pause, as if the user had read the screen, so prefetching counts."""
    app, rows = Explorer(project), []
    async with app.run_test(size=(80, 24)):
        for key, name in WALK:
            await _idle(app)
            await asyncio.sleep(1.5 * PAUSE_SECONDS)
            await _idle(app)
            start = time.process_time()
            rows.append((name, 1000 * await _press(app, key), 1000 * (time.process_time() - start)))
            assert not (app.navigator.problem or app.navigator.notice), name
    return rows


async def _idle(app):
    while not app.navigator.settled or app.navigator.working:
        await asyncio.sleep(0.05)


def _corner_table(source):
    read = fcamine.load(source)
    print_table(
        "An explorer step on java.desktop, in milliseconds from the key to the drawn screen",
        ["Corner", "Order", "Structures", "Step", "Next row", "Refine"],
        (_row(read, corner, order) for order in (3, 4) for corner in CORNERS),
    )


def _row(read, corner, order):
    runs = [asyncio.run(_steps(read, corner, order)) for _ in range(REPEAT)]
    step, row, refine = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
    mining = read.mine(order=order, corners=corner)
    name = corner.rpartition(".")[2]
    return name, order, len(mining.structures), step, row, refine


async def _steps(read, corner, order):
    """A new project and explorer each time, because they remember their answers and views."""
    project = fcamine.Project(read.facts, read.source)
    app = Explorer(project, project.scope(order=order - 1, corners=corner))
    async with app.run_test(size=SIZE):
        await _idle(app)
        times = [await _press(app, key) for key in ("plus", "down", "r")]
        assert app.navigator.page.view.refined.startswith(str(order)), app.navigator.problem
    return times


async def _press(app, key):
    """The pilot's own `press` also waits for the processor to be idle."""
    start = time.perf_counter()
    app.post_message(Key(key, None))
    await _after(app.call_later)
    while app.navigator.wanted or app.navigator.detail_pending:
        await asyncio.sleep(0.005)
    await _after(app.call_after_refresh)
    return time.perf_counter() - start


async def _after(schedule):
    reached = asyncio.Event()
    schedule(reached.set)
    await reached.wait()
