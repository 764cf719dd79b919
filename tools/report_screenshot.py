"""Make the README's picture of the report: `python tools/report_screenshot.py`."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

import fcamine
from fcamine.report.page import report_html

ROOT = Path(__file__).parent.parent
WIDTH = 1280
# Without these, Chromium calls home in the background.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    """The Chromium on the PATH, headless. The report's tests use it too."""
    path = shutil.which("chromium")
    if path is None:
        raise SystemExit("there is no chromium on the PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        yield browser


def main():
    html = report_html(fcamine.load(ROOT / "docs" / "shop", cache=False), javadoc=True)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 1200}, device_scale_factor=1.5)
        page.set_content(html)
        page.wait_for_selector("body.ready")
        last = page.locator("#overview .columns").bounding_box()
        frame = {"x": 0, "y": 0, "width": WIDTH, "height": last["y"] + last["height"] + 24}
        page.screenshot(path=ROOT / "docs" / "images" / "report.png", clip=frame)


if __name__ == "__main__":
    main()
