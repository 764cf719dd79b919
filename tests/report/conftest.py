import shutil

import pytest

import fcamine


@pytest.fixture(scope="session")
def project(example):
    return fcamine.load(example)


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive these tests
def browser():
    pytest.importorskip("playwright")
    if not shutil.which("chromium"):
        pytest.skip("no chromium on the PATH")
    from tools.report_screenshot import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Open a text as a file. The test fails on any message in the console, and any request."""
    trouble, pages = [], []

    def visit(text, name="report.html", **options):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        page.set_default_timeout(10_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or trouble.append(r.url))
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert not trouble
