"""How long idioms take beside the extraction, and whether the ones that matter come first.

Two sets of labels judge the order: the supertypes that projects' manuals teach should be shown by
the first ten idioms, and known idioms should be among the first fifteen.
"""

import csv
import sys
import tempfile
from collections import defaultdict
from itertools import islice, product
from pathlib import Path

import numpy as np

import fcamine
from benchmarks.key_classes import SNIPPETS
from benchmarks.measure import FCAMINE, print_table, time_process
from fcamine.idioms import MIN_INSTANCES
from fcamine.idioms.mining import contenders_of, idiom_of
from fcamine.idioms.ranking import WEIGHTS, Weights, ranked
from fcamine.idioms.scaling import Scaling
from fcamine.idioms.ties import ties_in
from fcamine.rankings.key_classes import scores_by_code

LOAD = "import fcamine, sys; fcamine.load(sys.argv[1])"
MINE = LOAD + ".idioms()"
EXAMPLE = Path(__file__).parent.parent / "docs" / "shop"
GRID = [
    Weights(*values) for values in product((0.5, 1, 2), (0.5, 0.75, 1), (0.5, 1), (0.25, 0.5, 1))
]


def run(corpora: Path) -> None:
    time_process(FCAMINE, "idioms", EXAMPLE, repeat=1)  # compiles the kernels, once for all
    header = "Project", "Extraction, s", "Facts from the cache, s", "Idioms beyond that, s"
    projects = (corpora / name for name in ("spring-framework", "jdk"))
    rows = (_row(project) for project in projects if project.exists())
    print_table("Idioms", (*header, "Of the extraction", "Peak MB"), rows)
    if (corpora / "truth").exists():
        taught, known = (
            _labels(corpora, "documented", "class"),
            _labels(corpora, "idioms", "classes"),
        )
        names = [name for name in {**taught, **known} if (corpora / name).exists()]
        print_order({name: (_model(corpora / name), taught[name], known[name]) for name in names})


def print_order(labelled):
    """Each project is scored with the weights that are best on all the others."""
    scored = [_scores(*each) for each in labelled.values()]
    found, labels, plain = (np.array(column) for column in zip(*scored, strict=True))
    worth = (found / labels.sum(axis=0)).sum(axis=2)
    left_out = sum(
        own[np.argmax(worth.sum(axis=0) - w)] for own, w in zip(found, worth, strict=True)
    )
    rows = [
        ("Labels", *labels.sum(axis=0)),
        ("Leave one project out", *left_out),
        ("The weights in use", *found[:, GRID.index(WEIGHTS)].sum(axis=0)),
        ("Supertypes by key-class score", plain.sum(), ""),
    ]
    print_table("The first idioms", ("", "Taught supertypes", "Known idioms"), rows)
    print("\nFitted to all:", GRID[np.argmax(worth.sum(axis=0))])


def _row(project):
    """Each step is a process of its own, so that idioms pay for importing numba."""
    with tempfile.TemporaryDirectory() as cache:
        cold, warm, mined = (
            time_process(sys.executable, "-c", code, project, cache=cache, repeat=1)
            for code in (LOAD, LOAD, MINE)
        )
    idioms = mined.seconds - warm.seconds
    return project.name, cold.seconds, warm.seconds, idioms, idioms / cold.seconds, mined.megabytes


def _labels(corpora, kind, column):
    labels = defaultdict(list)
    with (corpora / "truth" / f"{kind}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["corpus"]].append(row[column])
    return labels


def _model(path):
    project = fcamine.load(path)
    types = project.facts.types.values()
    snippets = [t.name for t in types if SNIPPETS.search(t.file.rpartition("/")[0])]
    return project.without(*snippets).model


def _scores(model, taught, known):
    """For each of the weights, the labels found; then all labels, and those of the baseline."""
    scaling = Scaling(ties_in(model), MIN_INSTANCES)
    contenders, made = contenders_of(scaling, fcamine.Work()), {}
    families = [set(model.hierarchy.descendants(name)) for name in taught if name in model.types]
    families = [family for family in families if len(family) >= MIN_INSTANCES]

    def idiom(contender):
        trait = contender.concept.trait
        made[trait] = made.get(trait) or idiom_of(scaling, contender)
        return made[trait]

    def idioms(weights):
        return (i for i in ranked(contenders, idiom, weights) if i.support >= MIN_INSTANCES)

    def shown(roles):
        """A role shows a supertype if it is nearly all subtypes, and a good part of them."""
        return sum(
            any(len(role & family) >= max(0.8 * len(role), 0.3 * len(family)) for role in roles)
            for family in families
        )

    found = []
    for weights in GRID:
        first = list(islice(idioms(weights), 15))
        columns = (set(c) - {None} for i in first[:10] for c in zip(*i.instances, strict=True))
        rows = [set(row) for idiom in first for row in idiom.instances]
        hits = sum(any(map(set(classes.split()).issubset, rows)) for classes in known)
        found.append((shown([role for role in columns if len(role) >= MIN_INSTANCES]), hits))
    scores = scores_by_code(model)
    below = (set(model.hierarchy.descendants(n)) for n in sorted(scores, key=scores.get)[::-1])
    plain = list(islice((family for family in below if len(family) >= MIN_INSTANCES), 10))
    return found, (len(families), len(known)), shown(plain)
