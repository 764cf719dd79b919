"""Pattern detection against model-labelled classes and reports.

It reads some twenty large projects, and so takes a few minutes.
"""

import csv
from collections import Counter
from pathlib import Path

from benchmarks.measure import print_table
from benchmarks.patterns import one_shape, share
from fcamine.java.extract import extract
from fcamine.model.index import Model
from fcamine.patterns.detect import detect
from fcamine.patterns.model import DEFAULT_CONFIDENCE

SAMPLE = Path(__file__).with_name("pattern_sample.tsv")
VERDICTS = "right", "useless", "wrong"
AUDITED_LAST = {"debezium", "dolphinscheduler", "halo", "iceberg", "nacos", "openmrs", "redisson"}
# To play one of these roles does not make a class an instance of the pattern.
SIDE_ROLES = {
    "abstractObject", "abstractProduct", "adaptee", "aggregate", "caretaker", "client",
    "concreteAggregate", "concreteClass", "concreteComponent", "concreteElement",
    "concreteProduct", "context", "element", "invoker", "leaf", "product", "realObject",
    "realSubject", "receiver", "subsystemClass", "target",
}  # fmt: skip


def run(corpora: Path) -> None:
    files = corpora / "truth" / "declared.tsv", corpora / "truth" / "audit.tsv", SAMPLE
    declared, audit, sample = (_rows(file, corpora) for file in files)
    names = sorted({row["corpus"] for row in declared + audit + sample})
    found = {
        name: detect(Model(extract([corpora / name])), min_confidence=0).candidates
        for name in names
    }
    players = {name: _main_players(candidates) for name, candidates in found.items()}
    notable = {name: _main_players(c for c in found[name] if not c.routine) for name in names}

    def confidence(row):
        """A declared pattern may be routine. A judged report that now is, is no longer made."""
        among, name = (players, row["class"]) if "class" in row else (notable, row["anchor"])
        return among[row["corpus"]].get(one_shape(row["pattern"], name), 0)

    def is_shown(row):
        return confidence(row) >= DEFAULT_CONFIDENCE

    if declared:
        projects = {row["corpus"] for row in declared}
        reports = sum(c.confidence >= DEFAULT_CONFIDENCE for p in projects for c in found[p])
        shown = sum(value >= DEFAULT_CONFIDENCE for p in projects for value in players[p].values())
        row = [len(projects), share(sum(map(is_shown, declared)), len(declared)), reports, shown]
        print_table("Declared patterns", ["Projects", "Found", "Reports", "Main players"], [row])
    verdicts = (
        [
            title,
            *(_still_made(rows, is_shown, verdict) for verdict in VERDICTS),
        ]
        for title, rows in (
            ("Reports of release 0.1", [row for row in audit if row["corpus"] not in AUDITED_LAST]),
            ("Reports of release 0.2", [row for row in audit if row["corpus"] in AUDITED_LAST]),
            ("Random sample", sample),
        )
    )
    print_table("Judged reports that are still made", ["", "Right", "Useless", "Wrong"], verdicts)
    drawn = Counter((row["confidence"], row["verdict"]) for row in sample)
    levels = sorted({level for level, _ in drawn})
    rows = ([level, *(drawn[level, verdict] for verdict in VERDICTS)] for level in levels)
    print_table("The sample as it was drawn", ["Confidence", "Right", "Useless", "Wrong"], rows)


def _rows(file, corpora):
    if not file.exists():
        return []
    with file.open(encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        return [row for row in rows if (corpora / row["corpus"]).exists()]


def _main_players(candidates):
    """The highest confidence with which each class plays a main role of each pattern."""
    players = {}
    for found in sorted(candidates, key=lambda candidate: candidate.confidence):
        for player in found.players:
            if player.role not in SIDE_ROLES:
                players[one_shape(found.pattern, player.name)] = found.confidence
    return players


def _still_made(rows, is_shown, verdict):
    counts = Counter(is_shown(row) for row in rows if row["verdict"] == verdict)
    return f"{counts[True]} of {counts.total()}"
