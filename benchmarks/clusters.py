"""Time both clustering methods from cached facts, and score the subsystems against labels."""

import csv
import tempfile
from pathlib import Path

from sklearn.metrics import adjusted_rand_score

import fcamine
from benchmarks.measure import FCAMINE, print_table, time_process
from fcamine.clusters.subsystems import find_subsystems
from fcamine.java.extract import extract
from fcamine.model.index import Model

TIMED = ("jhotdraw7.4", "jabref", "jdk")
MODULAR = ("kafka", "spring-framework", "netty", "fineract")


def run(corpora: Path) -> None:
    print_table(
        "Clustering from cached facts, as a whole process",
        ["Project", "Method", "Seconds", "Peak MB"],
        (row for name in TIMED if (corpora / name).exists() for row in _costs(corpora / name)),
    )
    print_table(
        "Subsystems: adjusted Rand index",
        [
            "Project",
            "Labels",
            "Their number",
            "With that k",
            "Automatic k",
            "With it",
            "One per package",
        ],
        _agreements(corpora),
    )


def _costs(project):
    with tempfile.TemporaryDirectory() as cache:
        time_process(FCAMINE, "facts", project, "--top", 1, cache=cache, repeat=1)
        for method in ("average", "kmeans"):  # once each, as the result may be cached too
            cost = time_process(
                FCAMINE, "cluster", project, "--method", method, cache=cache, repeat=1
            )
            yield project.name, method, *cost


def _agreements(corpora):
    for name, truth in _published_labels(corpora / "truth" / "subsystems.tsv").items():
        if (corpora / name).exists():
            yield name, "published", *_scores(extract([corpora / name]), truth)
    for name in MODULAR:
        if (corpora / name).exists():
            facts = extract([corpora / name])
            modules = {t.name: t.module for t in facts.types.values() if t.name == t.component}
            yield name, "modules, hidden", *_scores(_three_columns(facts), modules)


def _three_columns(facts):
    with tempfile.TemporaryDirectory() as folder:
        fcamine.save_facts(facts, Path(folder, "facts.tsv"))
        return fcamine.load(Path(folder, "facts.tsv")).facts


def _published_labels(path):
    labels = {}
    if path.exists():
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                labels.setdefault(row["corpus"], {}).setdefault(row["class"], row["subsystem"])
    return labels


def _scores(facts, truth):
    def agreement(group_of):  # a class that was not found is a group of its own
        return adjusted_rand_score(list(truth.values()), [group_of.get(n, n) for n in truth])

    k = len(set(truth.values()))
    results = find_subsystems(Model(facts), k), find_subsystems(Model(facts))
    given, automatic = (
        agreement({n: c.id for c in r.clusters for n in c.members}) for r in results
    )
    packages = {name: type_.package for name, type_ in facts.types.items()}
    return k, given, results[1].k, automatic, agreement(packages)
