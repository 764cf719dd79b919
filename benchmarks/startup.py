"""How long a user waits for an answer that needs little work."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import FCAMINE, numba_import_seconds, print_table, time_process

EXAMPLE = Path(__file__).parent.parent / "docs" / "example"


def run(corpora: Path) -> None:
    unit = numba_import_seconds()
    header = "Run", "Seconds", f"Times `import numba` ({unit:.2f} s)"
    rows = ((name, seconds, seconds / unit) for name, seconds in _runs(corpora / "jhotdraw7.4"))
    print_table("Start-up", header, rows)


def _runs(project):
    yield "`--help`", time_process(FCAMINE, "--help", repeat=7).seconds
    for command in ("overview", "mine", "rank", "patterns") if project.exists() else ():
        with tempfile.TemporaryDirectory() as cache:
            time_process(FCAMINE, "facts", project, cache=cache, repeat=2)
            first = time_process(FCAMINE, command, project, cache=cache, repeat=1)
            again = time_process(FCAMINE, command, project, cache=cache, repeat=5)
        yield f"`{command}` on JHotDraw, facts cached", first.seconds
        yield f"`{command}` on JHotDraw, again", again.seconds
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        yield "The very first run, which compiles", time_process(FCAMINE, EXAMPLE, repeat=1).seconds
