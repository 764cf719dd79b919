import os
import shutil

import pytest

import fcamine
from fcamine.report.page import report_html
from tests.report.drivers import Chromium, Firefox
from tests.report.samples import large_facts, service_tree


@pytest.fixture(scope="session")
def project(example):
    return fcamine.load(example)


@pytest.fixture(scope="session")
def html(project):
    return report_html(project)


@pytest.fixture(scope="session")
def shop(example):
    return fcamine.load(example.with_name("shop"))


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    return fcamine.load(service_tree(tmp_path_factory.mktemp("service")))


@pytest.fixture(scope="session")
def service_html(service):
    return report_html(service)


@pytest.fixture(scope="session")
def large(tmp_path_factory):
    return fcamine.load(large_facts(tmp_path_factory.mktemp("large") / "f.tsv"))


@pytest.fixture(scope="session")
def large_html(large):
    return report_html(large)


def _program(*names):
    """Where a browser is. Without it the test skips, unless FCAMINE_BROWSERS demands them."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("FCAMINE_BROWSERS") else pytest.skip
        give_up(f"no {names[0]} on the PATH")
    return path


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive these tests
def browser():
    _program("chromium")
    from tools.report_screenshot import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def marionette(tmp_path_factory):
    path = _program("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    log = tmp_path_factory.mktemp("firefox") / "gecko.log"
    marionette = Marionette(app="fxdesktop", bin=path, headless=True, port=0, gecko_log=str(log))
    marionette.start_session()
    yield marionette
    marionette.quit(in_app=False)
    marionette.cleanup()


@pytest.fixture
def visit(browser, tmp_path):
    """Open a text as a file. The test fails on any message in the console, and any request."""
    trouble, pages = [], []

    def visit(text, name="report.html", address="", **options):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        page.set_default_timeout(20_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or trouble.append(r.url))
        page.goto(path.as_uri() + (f"#{address}" if address else ""))
        if "<script" in text and options.get("java_script_enabled", True):
            page.wait_for_selector("body.ready", state="attached")
        return page

    yield visit
    for page in pages:
        page.close()
    assert not trouble


@pytest.fixture(params=["chromium", "firefox"])
def driver(request, tmp_path):
    if request.param == "firefox":
        return Firefox(request.getfixturevalue("marionette"), tmp_path)
    return Chromium(request.getfixturevalue("visit"))
