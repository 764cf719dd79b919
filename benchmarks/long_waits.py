"""The long waits: the first answer about a large project, and heavy mining."""

import tempfile
from pathlib import Path

from benchmarks.measure import FCAMINE, print_table, time_process

LARGE = ("spring-framework", "hibernate-orm", "large")
EXAMPLE = Path(__file__).parent.parent / "docs" / "example"
MINING = (
    ("kafka", "-n 4 --relations all --top 10"),
    ("mybatis", "-n 6 --top 10"),
    ("jhotdraw7.4", "-n 6 --top 10"),
)


def run(corpora: Path) -> None:
    for words in (["overview"], ["mine", "-n", 4], ["cluster"]):  # compiles the kernels
        time_process(FCAMINE, *words, EXAMPLE, repeat=1)
    header = "Project", "Command", "Seconds", "MB", "Times the extraction"
    with tempfile.TemporaryDirectory() as scratch:
        rows = (row for name in LARGE for row in _first_answers(corpora / name, Path(scratch)))
        print_table("The first answer", header, rows)
    rows = (_mining(corpora / n, options) for n, options in MINING if (corpora / n).exists())
    print_table("Heavy mining, from cached facts", ("Project", "mine", "Seconds", "MB"), rows)


def _first_answers(project, scratch):
    commands = [
        ("facts", "--top", 1),
        ("patterns",),
        ("overview",),
        ("report", "-o", scratch / "r.html"),
    ]
    extraction = None
    for name, *options in commands if project.exists() else ():
        cost = time_process(FCAMINE, name, project, *options, repeat=3 if name == "facts" else 1)
        extraction = extraction or cost.seconds
        yield project.name, f"`{name}`", *cost, cost.seconds / extraction


def _mining(project, options):
    with tempfile.TemporaryDirectory() as cache:
        time_process(FCAMINE, "facts", project, "--top", 1, cache=cache, repeat=1)
        cost = time_process(FCAMINE, "mine", project, *options.split(), cache=cache, repeat=1)
    return project.name, f"`{options}`", *cost
