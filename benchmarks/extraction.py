"""Time extraction as whole processes: beside its peers, from the cache, and at growing sizes."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.facts_accuracy import reference_command
from benchmarks.measure import FCAMINE, numba_import_seconds, print_table, time_process
from fcamine.sources.finding import find_sources

JAVALANG = """
import contextlib, pathlib, sys, javalang
for path in pathlib.Path(sys.argv[1]).rglob("*.java"):
    with contextlib.suppress(Exception):
        javalang.parse.parse(path.read_text(errors="replace"))
"""
PEERED = ("jhotdraw7.4", "jdk/java.desktop")
SIZES = ("junit4.7", "jhotdraw7.4", "jabref", "jdk/java.desktop", "jdk-src.zip")
EDITED_FILE = "javax/swing/JComponent.java"
EDITED_METHOD = "public void paint(Graphics g) {"


def run(corpora: Path) -> None:
    print_table(
        "Extraction with a cold cache, beside its peers",
        ("Project", "Tool", "Seconds", "MB", "Times fcamine's"),
        (row for name in PEERED if (corpora / name).exists() for row in _peers(corpora / name)),
    )
    if (desktop := corpora / "jdk" / "java.desktop").exists():
        header = ("Change", "Seconds", "Times `import numba`")
        print_table("Extraction of java.desktop from the cache", header, _reruns(desktop))
    print_table(
        "Extraction by size",
        ("Project", "Files", "Source MB", "Seconds", "Seconds per MB", "Peak MB"),
        (_size(corpora / name) for name in SIZES if (corpora / name).exists()),
    )


def _extract(source, **options):
    return time_process(FCAMINE, "facts", source, "--format", "tsv", **options)


def _peers(source):
    own = _extract(source)
    yield source.name, "fcamine", *own, 1.0
    if command := reference_command(source):
        cost = time_process(*command)
        yield source.name, "javac reference", *cost, cost.seconds / own.seconds
    cost = time_process(sys.executable, "-c", JAVALANG, source, repeat=1)
    yield source.name, "javalang, parsing only", *cost, cost.seconds / own.seconds


def _reruns(original):
    unit = numba_import_seconds()
    changes = {
        "none": EDITED_METHOD,
        "one method's body": f"{EDITED_METHOD} repaint();",
        "one new method": f"void paintOverlay() {{}} {EDITED_METHOD}",
    }
    with tempfile.TemporaryDirectory() as folder:
        source, cache = Path(folder, "source"), Path(folder, "cache")
        file = shutil.copytree(original, source) / EDITED_FILE
        _extract(source, cache=cache, repeat=1)
        for name, replacement in changes.items():
            text = file.read_text(encoding="utf-8")
            assert EDITED_METHOD in text
            file.write_text(text.replace(EDITED_METHOD, replacement), encoding="utf-8")
            seconds = _extract(source, cache=cache, repeat=1).seconds
            yield name, seconds, seconds / unit


def _size(source):
    files = find_sources([source]).files
    megabytes = sum(file.size for file in files) / 1e6
    cost = _extract(source, repeat=1)
    return (
        source.name,
        len(files),
        megabytes,
        cost.seconds,
        cost.seconds / megabytes,
        cost.megabytes,
    )
