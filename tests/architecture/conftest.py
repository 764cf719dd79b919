import pytest

import fcamine
from fcamine.architecture.entry_points import entry_points


@pytest.fixture
def entries_of(write_tree):
    """The entry points in the text of one file, or in {path: text}."""

    def find(source, **options):
        folder = write_tree(source if isinstance(source, dict) else {"A.java": source})
        return entry_points(fcamine.load(folder, **options).model)

    return find
