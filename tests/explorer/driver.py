"""Drive the explorer through Textual's pilot, and read its screen."""

import asyncio
import functools
import shlex
from contextlib import asynccontextmanager

from click.testing import CliRunner
from textual import events

from fcamine.cli.app import app as cli
from fcamine.explorer.app import Explorer

_PATIENCE_SECONDS = 120  # the first run compiles the miner


def asynchronous(test):
    @functools.wraps(test)
    def run(*args, **fixtures):
        asyncio.run(asyncio.wait_for(test(*args, **fixtures), _PATIENCE_SECONDS))

    return run


def run(command, *words):
    """What a command from the screen prints."""
    result = CliRunner().invoke(cli, [*shlex.split(command, comments=True)[1:], *words])
    assert result.exit_code == 0, result.output
    return result.stdout


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.navigator, self.grid = pilot.app.navigator, pilot.app.grid

    async def press(self, *keys):
        """Press each key, and wait for its result."""
        for key in keys:
            await self.burst(key)
            await self.settle()

    async def burst(self, *keys):
        """Send keys all at once, as a fast typist's arrive, and wait for no result."""
        for key in keys:
            name = _NAMES.get(key, key)
            self.app.post_message(events.Key(name, key if len(key) == 1 else None))
        handled = asyncio.Event()
        if self.app.call_later(handled.set):
            await handled.wait()

    async def find(self, name):
        await self.burst("/", *name, "enter")
        await self.settle()

    async def settle(self):
        await self.until(lambda: self.navigator.settled)

    async def until(self, condition):
        while not condition():
            assert self.app.return_code is None, "the explorer has ended"
            await asyncio.sleep(0.002)
        await self.pilot.pause(0)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def marked(self):
        """The line of source that is pointed at."""
        source = self.grid.source
        return self.navigator.source_lines(source.file).line(source.line).plain

    @property
    def instances(self):
        """The simple names of the classes of each instance that is listed."""
        listed = {row.instance: row.players for row in self.navigator.detail.rows}
        listed.pop(None, None)
        return [[name and name.rpartition(".")[2] for name in found] for found in listed.values()]

    @property
    def rows(self):
        """The first list as it is on the screen."""
        top, height = self.grid.items.region.y, self.grid.items.region.height
        return self.screen.split("\n")[top + 1 : top + height]

    async def select(self, id):
        await self.press("home", *["down"] * self.ids.index(id))

    async def select_row(self, words):
        """Move down the first list to the row that has these words."""
        page = self.navigator.page
        lines = [page.line(item, 200).plain for item in page.items]
        await self.press("home", *["down"] * next(n for n, row in enumerate(lines) if words in row))

    @property
    def trail(self):
        return [step.label for step in self.navigator.shown.steps]

    @property
    def ids(self):
        return [item.id for item in self.navigator.page.items]


_NAMES = {
    " ": "space", "+": "plus", "-": "minus", "=": "equals_sign", "/": "slash", "?": "question_mark",
    "<": "less_than_sign", ">": "greater_than_sign",
    "[": "left_square_bracket", "]": "right_square_bracket",
}  # fmt: skip


@asynccontextmanager
async def exploring(project, size=(80, 24), wait=True, **options):
    """With no options it opens on the overview, as the command does."""
    app = Explorer(project, project.scope(**options) if options else None)
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        if wait:
            await user.settle()
        yield user
