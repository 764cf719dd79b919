"""Time the choice of files in whole checkouts, which every run begins with."""

import tempfile
from pathlib import Path

from benchmarks.measure import print_table, time_call
from fcamine.runtime.cache import Cache
from fcamine.sources.finding import find_sources

CHECKOUTS = ("netty", "kafka", "tomcat", "spring-framework")


def run(corpora: Path) -> None:
    print_table(
        "Listing and choosing the files",
        ("Project", "Files read", "Left out", "Seconds", "Seconds from the cache"),
        (_row(corpora / name) for name in CHECKOUTS if (corpora / name).exists()),
    )


def _row(checkout):
    cold, sources = time_call(lambda: find_sources([checkout]))
    with tempfile.TemporaryDirectory() as folder:
        cache = Cache(Path(folder))
        find_sources([checkout], cache=cache)
        cached, _ = time_call(lambda: find_sources([checkout], cache=cache))
    left_out = sum(note.files for note in sources.left_out)
    return checkout.name, len(sources.files), left_out, cold, cached
