"""How many labelled key classes a ranking has in its top 30, and the weights that fit best.

Each project is scored with weights that were fitted to all the others.
"""

import csv
import re
from collections import defaultdict
from itertools import product
from operator import gt
from pathlib import Path

import numpy as np

import fcamine
from benchmarks.measure import print_table
from fcamine.facts.subsets import without
from fcamine.model.index import Model
from fcamine.rankings.key_classes import WEIGHTS, Signals, profiles, scores
from fcamine.sources.imports import importers
from fcamine.sources.reasons import BENCHMARK, SAMPLE, TEST

LABELS = ("keyclasses", "documented")
GRID = [Signals(1, *rest) for rest in product((0, 0.25, 0.5, 1), repeat=3)]
AVERAGED = 10  # the best setting alone would follow the labels' noise
TOP = 30
SNIPPETS = re.compile(r"(^|[/_-])(docs?|site|guide|userguide)([/_-]|$)")
"""The folders of a manual's own code, which gave the labels and so may not be evidence."""


def run(corpora: Path) -> None:
    projects = [each for kind in LABELS for each in _labelled(corpora, kind)]
    if len(projects) < 2:
        return
    kinds = np.array([kind for kind, *_ in projects])
    recalls = np.array(
        [[_recall(scores(found, w), key) for w in GRID] for *_, found, key in projects]
    )

    def fit(used):
        means = [recalls[used & (kinds == kind)].mean(axis=0) for kind in set(kinds[used])]
        best = np.argsort(-sum(means), kind="stable")[:AVERAGED]
        return np.array(GRID)[best].mean(axis=0).round(2).tolist()

    rows = []
    for position, (_, name, found, key) in enumerate(projects):
        weights = fit(np.arange(len(projects)) != position)
        degree = {name: profile.users + profile.used for name, profile in found.items()}
        rankings = scores(found, weights), scores(found, WEIGHTS), degree
        rows.append([name, *(_recall(each, key) for each in rankings)])
    for kind in dict.fromkeys(kinds):
        own = [row[1:] for row, its in zip(rows, kinds, strict=False) if its == kind]
        rows.append([f"Mean of {kind}", *np.mean(own, axis=0).tolist()])
    header = "Project", "Left out of the fit", "Shipped weights", "Degree"
    cells = ([name, *(f"{value:.3f}" for value in values)] for name, *values in rows)
    print_table(f"Recall of key classes in the top {TOP}", header, cells)
    print("\nFitted to all:", Signals(*fit(np.full(len(projects), True))))


def _labelled(corpora, kind):
    labels = defaultdict(set)
    if (path := corpora / "truth" / f"{kind}.tsv").exists():
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                labels[row["corpus"]].add(row["class"])
    for name, key in labels.items():
        if (corpora / name).exists():
            yield kind, name, _profiles(corpora / name, kind == "documented"), key


def _profiles(path, has_snippets):
    def is_snippet(file):
        return has_snippets and SNIPPETS.search(file.rpartition("/")[0])

    project = fcamine.load(path)
    snippets = [name for name, type_ in project.facts.types.items() if is_snippet(type_.file)]
    facts = without(project.facts, set(snippets))
    users = [f for f in project.files.left_out(TEST, BENCHMARK, SAMPLE) if not is_snippet(f.path)]
    found = profiles(
        Model(facts), importers(users, {type_.component for type_ in facts.types.values()})
    )
    # The rest reach the top with no weights, and would only slow the search.
    columns = zip(*(profile.signals for profile in found.values()), strict=True)
    least = [sorted(column, reverse=True)[min(300, len(found) - 1)] for column in columns]
    return {n: p for n, p in found.items() if len(found) <= 300 or any(map(gt, p.signals, least))}


def _recall(scored, key):
    return len(key.intersection(sorted(scored, key=scored.get, reverse=True)[:TOP])) / len(key)
