"""Ten times the usual size: several large checkouts and a JDK as one project, default limits."""

import tempfile
from pathlib import Path

from benchmarks.measure import FCAMINE, print_table, time_process

PARTS = ("jdk", "spring-framework", "hibernate-orm", "fineract", "kafka")


def run(corpora: Path) -> None:
    paths = [corpora / name for name in PARTS]
    if all(path.exists() for path in paths):
        with tempfile.TemporaryDirectory() as scratch:
            rows = _rows(paths, Path(scratch))
            print_table(f"{', '.join(PARTS)} together", ["Command", "Seconds", "Peak MB"], rows)


def _rows(paths, scratch):
    """The first reads the source. The others find its facts in the cache, but no result."""
    facts = scratch / "facts.json"
    commands = [
        ("overview", *paths),
        ("facts", *paths, "-o", facts),
        ("explain", *paths, "--class", "KafkaProducer"),
        ("trace", *paths, "--to", "KafkaProducer#send"),
        ("idioms", *paths),
        ("patterns", *paths),
        ("recipe", *paths, "--class", "requests.AbstractRequest"),
        ("report", *paths, "-o", scratch / "report.html"),
        ("diff", facts, scratch / "smaller.json"),
    ]
    cache = scratch / "cache"
    for name, *words in commands:
        if name == "diff":
            hide = "--hide", "requests.FetchRequest"
            time_process(FCAMINE, "facts", *paths, *hide, "-o", words[1], cache=cache, repeat=1)
        for result in (cache / "results").glob("*"):
            result.unlink()
        yield f"`{name}`", *time_process(FCAMINE, name, *words, cache=cache, repeat=1)
