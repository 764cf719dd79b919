import csv

import msgspec
import pytest
from sklearn.metrics import adjusted_rand_score

from fcamine.clusters.model import Dependency, Stray, Subsystems
from fcamine.clusters.subsystems import find_subsystems
from fcamine.errors import InputError, UsageError
from fcamine.java.extract import extract
from tests.clusters.projects import planted, project

AREAS = ("billing", "search", "storage", "views")


def layered(part, number):
    return f"org.shop.{AREAS[part]}.{'abc'[number % 3]}.C{part}x{number}"


def parts_of(result):
    return {frozenset(cluster.members) for cluster in result.clusters}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("k", [None, 4])
@pytest.mark.parametrize("name_of", [layered, lambda part, number: f"C{number}x{part}"])
def test_planted_subsystems_are_found_with_or_without_packages(name_of, k, seed):
    uses, parts = planted(name_of, seed=seed)
    assert parts_of(find_subsystems(project(uses), k, seed)) == parts


def test_labels_name_the_packages():
    result = find_subsystems(project(planted(layered)[0]))
    assert tuple(cluster.label for cluster in result.clusters) == AREAS
    assert msgspec.json.decode(msgspec.json.encode(result), type=Subsystems) == result


@pytest.mark.parametrize("k", [1, 2, 7, 30, 99, 100])
def test_any_k_gives_a_partition_with_distinct_labels(k):
    facts = project(planted(layered)[0])
    result = find_subsystems(facts, k)
    assert len({cluster.label for cluster in result.clusters}) == result.k == k
    assert sorted(name for c in result.clusters for name in c.members) == list(facts.types)
    assert result == find_subsystems(facts, k)


@pytest.mark.parametrize("k", [None, 1, 2])
def test_components_that_cannot_be_told_apart(k):
    assert find_subsystems(project({"A": "B", "B": "A"}), k).k == (k or 1)


def test_connectivity_and_key_classes():
    uses = {"a.A": ["a.B", "a.C"], "a.B": ["a.C", "b.X"], "b.X": ["b.Y$In"], "b.Z": ["b.Y", "b.X"]}
    result = find_subsystems(project(uses), 2)
    first, second = result.clusters
    assert (first.inner, first.outgoing, first.incoming) == (3, 1, 0)
    assert (second.inner, second.outgoing, second.incoming) == (3, 0, 1)
    assert first.quality == result.quality == pytest.approx(3 / 3.5)
    assert result.dependencies == (Dependency("a", "b", 1),)
    assert second.key_classes[0] == "b.X"


def test_a_class_in_an_unexpected_package():
    uses, _ = planted(lambda part, number: f"{AREAS[part]}.{AREAS[part].title()}{number}")
    uses["views.BillingHelp"] = [f"billing.Billing{number}" for number in range(6)]
    stray = Stray("views.BillingHelp", "*Billing*", "views", 0, "billing", 6)
    assert find_subsystems(project(uses)).strays == (stray,)


def test_a_mere_client_of_another_package_is_not_out_of_place():
    uses, _ = planted(lambda part, number: f"{AREAS[part]}.{AREAS[part].title()}{number}")
    uses["views.Views99"] = ["views.Views1", "search.Search1", "search.Search2", "search.Search3"]
    assert find_subsystems(project(uses)).strays == ()
    uses["search.Search1"].append("views.Views99")
    assert [stray.name for stray in find_subsystems(project(uses)).strays] == ["views.Views99"]


@pytest.mark.parametrize(
    ("uses", "options", "error", "message"),
    [
        ({"A": ""}, {}, InputError, "only one top-level class"),
        ({"A": "", "B": ""}, {}, InputError, "no class uses another"),
        ({"A": "B"}, {"k": 3}, UsageError, "number of components, 2, not 3"),
        ({"A": "B"}, {"k": 0}, UsageError, "from 1"),
        ({"A": "B"}, {"seed": -1}, UsageError, "seed"),
    ],
)
def test_what_cannot_be_partitioned(uses, options, error, message):
    with pytest.raises(error, match=message):
        find_subsystems(project(uses), **options)


def test_archstudio_agrees_with_its_architecture_for_every_seed(corpus, shared):
    facts = extract([corpus("archstudio4")])
    with (shared / "truth" / "subsystems.tsv").open(encoding="utf-8") as file:
        truth = {row["class"]: row["subsystem"] for row in csv.DictReader(file, delimiter="\t")}
    for seed in range(5):
        clusters = find_subsystems(facts, seed=seed).clusters
        ours = {name: cluster.label for cluster in clusters for name in cluster.members}
        assert adjusted_rand_score(list(truth.values()), [ours[name] for name in truth]) >= 0.5
