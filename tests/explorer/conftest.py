import contextlib

import pytest

import fcamine


@pytest.fixture
def kiln(example, monkeypatch):
    """The example project, under a short path."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    with contextlib.chdir(example.parent):
        yield fcamine.load(example.name)
