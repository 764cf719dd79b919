"""How many of the published key classes each ranking has in its top 30."""

import csv
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import fcamine
from benchmarks.measure import print_table

RANKINGS = ("key", "prominence")


def run(corpora: Path) -> None:
    labels = corpora / "truth" / "keyclasses.tsv"
    if not labels.exists():
        return
    key_classes = defaultdict(set)
    with labels.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if (corpora / row["corpus"]).exists():
                key_classes[row["corpus"]].add(row["class"])
    recalls = {name: _recalls(corpora / name, key) for name, key in key_classes.items()}
    recalls["Mean"] = [fmean(column) for column in zip(*recalls.values(), strict=True)]
    header = "System", *(f"`--by {by}`" for by in RANKINGS)
    rows = ([name, *(f"{recall:.2f}" for recall in row)] for name, row in recalls.items())
    print_table("Recall of key classes in the top 30", header, rows)


def _recalls(path, key):
    project = fcamine.load(path)
    tops = ({entry.name for entry in project.rank(by=by).classes[:30]} for by in RANKINGS)
    return [len(key & top) / len(key) for top in tops]
