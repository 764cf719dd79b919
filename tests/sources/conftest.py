import pytest

from fcamine.sources.finding import find_sources


@pytest.fixture
def read(write_tree):
    """The simple names of the files that are read."""

    def stems(files, *below, **options):
        top = write_tree(files)
        paths = [top / each for each in below] or [top]
        return sorted(file.stem for file in find_sources(paths, **options).files)

    return stems
