"""Make the README's picture of the explorer: `python tools/explorer_screenshot.py`."""

import asyncio
import contextlib
import os
import re
from pathlib import Path

import fcamine
from fcamine.explorer.app import Explorer

ROOT = Path(__file__).parent.parent
SIZE = 116, 32
STEPS = ["slash", *"Store", "enter", "c", "plus"]  # a corner, and one more role for its group
FONTS = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"


async def screenshot(source, keys, size):
    """The explorer after these keys, as an SVG that loads nothing."""
    project = fcamine.load(source, cache=False)
    app = Explorer(project)
    async with app.run_test(size=size) as pilot:
        for key in [None, *keys]:
            if key:
                await pilot.press(key)
            while not app.navigator.settled:
                await pilot.pause(0.02)
        await pilot.pause()
        svg = app.export_screenshot(simplify=True)
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = re.sub(r"terminal-\d+", "terminal", svg).replace("Fira Code, monospace", FONTS)
    return "".join(f"{line.strip()}\n" for line in svg.splitlines() if line.strip())


def main():
    os.environ.pop("NO_COLOR", None)
    with contextlib.chdir(ROOT):  # the command on the screen names a relative path
        svg = asyncio.run(screenshot("docs/shop", STEPS, SIZE))
    target = ROOT / "docs" / "images" / "explorer.svg"
    target.parent.mkdir(exist_ok=True)
    target.write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
