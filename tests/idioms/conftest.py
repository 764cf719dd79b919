import pytest

import fcamine
from tests.idioms.java import TOPICS


@pytest.fixture
def project(write_tree):
    """Load declarations of package p. One that has `$` is repeated for each topic."""

    def load(*declarations, topics=TOPICS, folder="project"):
        texts = [d.replace("$", t) for d in declarations for t in (topics if "$" in d else [""])]
        files = {f"p/C{number}.java": f"package p; {text}" for number, text in enumerate(texts)}
        return fcamine.load(write_tree(files, folder), cache=False)

    return load
