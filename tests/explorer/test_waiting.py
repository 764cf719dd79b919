"""Slow work: progress, cancelling, refusals, and keys that come faster than results."""

import random
import threading
import time

import pytest

from fcamine.project.facade import Project
from fcamine.runtime.work import Work
from tests.explorer.driver import asynchronous, exploring


@pytest.fixture
def slow(kiln, monkeypatch):
    """Mining the example at order 4 lasts until it is cancelled, which sets this event."""
    mine, ended = Project.mine, threading.Event()

    def endless(project, **options):
        try:
            while options.get("order") == 4 and project.source.paths:
                project.work.progress("Counting", 1, 4)
                time.sleep(0.005)
        except Exception:
            ended.set()
            raise
        return mine(project, **options)

    monkeypatch.setattr(Project, "mine", endless)
    return ended


@asynchronous
async def test_mining_shows_progress_and_can_be_cancelled(kiln, slow):
    async with exploring(kiln, order=3) as user:
        before = user.ids
        await user.burst("+")
        await user.until(lambda: "Counting" in user.screen)
        assert "25%" in user.screen
        assert "order 3 › order 4 …" in user.screen
        await user.burst("down", "r")  # the lists still answer; the refining has to wait
        await user.until(lambda: f"─ {before[1]} " in user.screen)
        await user.press("escape")
        assert "Cancelled" in user.screen
        assert (user.ids, user.trail) == (before, ["order 3"])
        await user.until(slow.is_set)


@asynchronous
async def test_a_new_step_replaces_a_slow_one(kiln, slow):
    async with exploring(kiln, order=3) as user:
        await user.burst("+")
        await user.until(lambda: "Counting" in user.screen)
        await user.press("+")
        assert slow.is_set()
        assert {id[0] for id in user.ids} == {"5"}


@pytest.mark.parametrize(("key", "status"), [("q", 0), ("ctrl+c", 130)])
@asynchronous
async def test_quitting_stops_the_mining(kiln, slow, key, status):
    async with exploring(kiln, wait=False, order=4) as user:
        await user.until(lambda: "Counting" in user.screen)
        await user.pilot.press(key)
    assert user.app.return_code == status
    assert slow.wait(60)


@asynchronous
async def test_a_refusal_is_a_message_and_keeps_the_view(kiln):
    kiln.mine()  # into the cache, which no limit applies to
    async with exploring(kiln.using(Work(max_seconds=1e-9)), order=3) as user:
        before = user.ids
        await user.press("N", "down")
        assert "--max-seconds" in user.navigator.problem
        assert " !  Order 3" in user.screen
        assert (user.ids, user.trail) == (before, ["order 3"])
        await user.press("escape")
        assert " ! " not in user.screen


@asynchronous
async def test_a_first_view_that_is_cancelled_leaves_the_classes(kiln, slow):
    async with exploring(kiln, wait=False, order=4) as user:
        await user.press("escape")
        assert "Nothing is mined yet" in user.screen
        await user.find("Retry")
        await user.burst("space", "-")
        await user.settle()
        assert user.app.command == "fcamine mine example --corner Retry"


@pytest.mark.parametrize(
    "keys", [" +r", "jj +", "c+-c1", "++-a-", "+++bbf", "jjjkh+", "+r2cx", "jjjjjjkk", "jj+]"]
)
@asynchronous
async def test_fast_keys_end_where_slow_ones_do(kiln, keys, monkeypatch):
    monkeypatch.setattr("fcamine.explorer.app._QUIET_SECONDS", 600)  # no step counts as slow
    async with exploring(kiln, order=2) as user:
        await user.press(*keys)
        expected = user.screen
    async with exploring(kiln, order=2) as user:
        await user.burst(*keys)
        await user.settle()
        assert user.screen == expected


@pytest.mark.parametrize("seed", range(3))
@asynchronous
async def test_random_keys_leave_the_panes_in_step(kiln, seed):
    keys = [
        *"cc xtT++--rrhaHSbf/012345jjkzd?no<>[]",
        "tab",
        "enter",
        "escape",
        "end",
        "left",
        "right",
    ]
    choose = random.Random(seed).choices
    async with exploring(kiln, order=2) as user:
        for _ in range(12):
            await user.burst(*choose(keys, k=6))
            await user.settle()
            navigator = user.navigator
            assert navigator.page.view == navigator.shown.view
            assert user.grid.items.cursor == navigator.cursor
            rows = navigator.detail.rows if navigator.detail else ()
            assert user.grid.parts.count == len(rows)
            assert bool(rows) == bool(navigator.page.items)
