import random
from itertools import combinations
from pathlib import Path
from statistics import mean

import msgspec
import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import silhouette_score

from fcamine.clusters.by_use import cluster_by_use
from fcamine.clusters.model import LINKAGES, Check, Clustering, Join, Neighbour, Shared
from fcamine.clusters.similar import similar
from fcamine.errors import InputError, LimitError, UsageError
from fcamine.facts.tsv import read_tsv
from fcamine.java.extract import extract
from fcamine.model.index import Model
from fcamine.runtime.work import Work
from tests.clusters.projects import project

SHOP = project(
    {
        "ui.OpenDialog": ["ui.Dialog", "io.File"],
        "ui.SaveDialog": ["ui.Dialog", "ui.SaveDialog$Filter"],
        "ui.SaveDialog$Filter": ["io.File$Kind"],
        "ui.Wizard": ["ui.Dialog", "io.Disk", "io.Log"],
        "io.Reader": ["io.Buffer"],
        "io.Writer": ["io.Buffer"],
    },
    specializes=[("ui.OpenDialog", "ui.Dialog"), ("ui.SaveDialog", "ui.Dialog")],
)


def random_uses(seed, size=150):
    chance = random.Random(seed)
    return {
        f"p.C{n:03}": {f"q.U{n % 7 * 2 + chance.randrange(5)}" for _ in range(chance.randint(1, 4))}
        for n in range(size)
    }


def distance(a, b):
    return 10 * (1 - len(a & b) / len(a | b))


def test_a_cluster_explains_itself():
    result = cluster_by_use(Model(SHOP), height=5)
    dialogs, files = result.clusters
    assert files.members == ("io.Reader", "io.Writer")
    assert (files.label, files.next) == ("io classes using Buffer", None)
    assert dialogs.members == ("ui.OpenDialog", "ui.SaveDialog")
    assert dialogs.label == "*Dialog classes using File"
    assert dialogs.shared == (Shared("io.File", 2), Shared("ui.Dialog", 2))
    assert (dialogs.cohesion, dialogs.height) == (1, 0)
    assert dialogs.next == Join(7.5, 1, ("ui.Wizard",))
    assert dialogs.checks == (
        Check("supertype", 2, "ui.Dialog"),
        Check("package", 2, "ui"),
        Check("word", 2, "Dialog"),
        Check("uses", 2),
    )
    assert result.use_nothing == ("io.Buffer", "io.Disk", "io.File", "io.Log", "ui.Dialog")
    assert result.unclustered == (*result.use_nothing, "ui.Wizard")
    assert msgspec.json.decode(msgspec.json.encode(result), type=Clustering) == result


def test_a_cut_keeps_the_merges_at_its_own_height():
    facts = project({"A": "TUVWXYZ", "B": "TUVWXYZQRS"})  # 10 * (1 - 0.7) is above 3.0 in floats
    assert len(cluster_by_use(Model(facts), height=3).clusters) == 1
    assert cluster_by_use(Model(facts), height=2.99).clusters == ()
    assert cluster_by_use(Model(facts)).height == 3


@pytest.mark.parametrize("method", LINKAGES)
@pytest.mark.parametrize("seed", range(3))
def test_clusters_and_cut_equal_the_plain_computation(method, seed):
    uses = random_uses(seed)
    condensed = [distance(a, b) for a, b in combinations(uses.values(), 2)]
    merges = linkage(condensed, method)
    result = cluster_by_use(Model(project(uses)), method, height=5.55)
    labels, names = fcluster(merges, 5.55, "distance"), np.array(list(uses))
    expected = {tuple(names[labels == n]) for n in set(labels) if (labels == n).sum() > 1}
    assert {cluster.members for cluster in result.clusters} == expected
    for cluster in result.clusters:
        pairs = combinations((uses[name] for name in cluster.members), 2)
        assert cluster.cohesion == pytest.approx(1 - mean(distance(*pair) for pair in pairs) / 10)

    def silhouette(height):
        labels = fcluster(merges, height + 1e-9, "distance")
        if labels.max() == 1:
            return -1
        return silhouette_score(squareform(condensed), labels, metric="precomputed")

    automatic = cluster_by_use(Model(project(uses)), method)
    best = max(silhouette(tenths / 10) for tenths in range(0, 100, 3))
    assert silhouette(automatic.height) >= best - 1e-9
    assert (
        automatic.clusters
        == cluster_by_use(Model(project(uses)), method, automatic.height).clusters
    )
    assert len({cluster.label for cluster in automatic.clusters}) == len(automatic.clusters)


def test_the_dendrogram_can_be_drawn_without_crossings():
    result = cluster_by_use(Model(project(random_uses(0))), height=6)
    below = [[leaf] for leaf in result.dendrogram.leaves]
    for merge in result.dendrogram.merges:
        below.append(below[merge.left] + below[merge.right])
        assert len(below[-1]) == merge.size
    assert tuple(below[-1]) == result.dendrogram.leaves
    assert all(tuple(sorted(below[c.node])) == c.members for c in result.clusters)
    assert all(c.height <= 6 < c.next.height for c in result.clusters if c.next)


def test_nothing_in_common_gives_no_clusters():
    assert cluster_by_use(Model(project({"A": "X", "B": "Y"}))).clusters == ()
    assert cluster_by_use(Model(project({"A": "X", "B": "Y"})), height=10).clusters[0].shared == ()


def test_library_types_and_signatures_come_from_source(write_tree):
    code = "class {} implements Runnable {{ java.util.List<String> x; public void run() {{}} }}"
    facts = extract([write_tree({f"{name}.java": code.format(name) for name in "AB"})])
    with pytest.raises(InputError, match="no class uses another"):
        cluster_by_use(Model(facts))
    (cluster,) = cluster_by_use(Model(facts), external=True).clusters
    assert Shared("java.util.List", 2) in cluster.shared
    assert Check("supertype", 2, "java.lang.Runnable") in cluster.checks
    assert Check("method", 2, "run()") in cluster.checks
    assert [(n.name, n.distance) for n in similar(Model(facts), "A", external=True)] == [("B", 0)]


@pytest.mark.parametrize(
    ("facts", "options", "error", "message"),
    [
        (project({"A": ["A$B"]}), {}, InputError, "only one top-level class"),
        (project({"A": "", "B": ""}), {}, InputError, "no class uses another"),
        (project({"A": "B"}), {}, InputError, "only A uses anything"),
        (SHOP, {"external": True}, InputError, "needs source"),
        (SHOP, {"method": "ward"}, UsageError, "unknown linkage"),
        (SHOP, {"height": 11}, UsageError, "from 0 to 10"),
        (SHOP, {"height": float("nan")}, UsageError, "from 0 to 10"),
    ],
)
def test_what_cannot_be_clustered(facts, options, error, message):
    with pytest.raises(error, match=message):
        cluster_by_use(Model(facts), **options)


@pytest.mark.parametrize("limit", [{"max_gigabytes": 0.001}, {"max_seconds": 0.001}])
def test_the_limits_apply_and_their_advice_works(limit):
    facts = project({f"C{n}": "X" for n in range(500)})
    with pytest.raises(LimitError, match="method='kmeans'") as refusal:
        cluster_by_use(Model(facts), work=Work(**limit))
    advised = refusal.value.args[2]
    assert advised.name in limit
    assert cluster_by_use(Model(facts), work=Work(**{advised.name: advised.value})).clusters


def test_exceptions_do_not_come_first():
    exceptions = {f"E{n}Exception": ["BaseException"] for n in range(9)}
    facts = project(exceptions | {"A": "XYZ", "B": "XYZ"})
    assert [len(cluster.members) for cluster in cluster_by_use(Model(facts)).clusters] == [2, 9]


def test_similar():
    assert similar(Model(SHOP), "ui.SaveDialog.Filter") == (
        Neighbour("ui.OpenDialog", 0, ("io.File", "ui.Dialog")),
        Neighbour("ui.Wizard", 7.5, ("ui.Dialog",)),
    )
    assert similar(Model(project({"A": "X", "B": "Y"})), "A") == ()
    with pytest.raises(InputError, match="uses nothing in the project; external"):
        similar(Model(SHOP), "io.File")


def assert_as_in_the_paper(facts):
    for height in (6.7, 6.8, 6.9):
        result = cluster_by_use(Model(facts), height=height)
        assert sorted(len(cluster.members) for cluster in result.clusters) == [
            2,
            3,
            4,
            4,
            4,
            5,
            5,
            9,
        ]
        assert len(result.use_nothing) == 21
    automatic = cluster_by_use(Model(facts)).clusters
    assert len(automatic) == 8
    assert all(any({*c.members} <= {*a.members} for a in automatic) for c in result.clusters)


def test_jlgui_from_reference_facts():
    assert_as_in_the_paper(read_tsv(Path(__file__).with_name("jlgui3.tsv")))


def test_jlgui_from_source(corpus):
    assert_as_in_the_paper(extract([corpus("jlgui3")]))


def test_gogui_has_the_papers_shapes(corpus):
    facts = extract([corpus("gogui")])
    largest = {m: len(cluster_by_use(Model(facts), m, 7).clusters[0].members) for m in LINKAGES}
    assert largest["single"] > largest["average"] >= largest["complete"]
