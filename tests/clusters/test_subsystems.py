import csv
import random
import shlex
from itertools import pairwise
from unittest.mock import ANY

import msgspec
import networkx as nx
import pytest
from msgspec.structs import replace
from sklearn.metrics import adjusted_rand_score

from fcamine.clusters.model import Dependency, Stray, Subsystems
from fcamine.clusters.subsystems import find_subsystems
from fcamine.errors import InputError, LimitError, UsageError
from fcamine.java.extract import extract
from fcamine.model.index import Model
from fcamine.runtime.work import Work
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
    assert parts_of(find_subsystems(Model(project(uses)), k, seed)) == parts


def test_labels_name_the_packages():
    result = find_subsystems(Model(project(planted(layered)[0])))
    assert tuple(cluster.label for cluster in result.clusters) == AREAS
    assert msgspec.json.decode(msgspec.json.encode(result), type=Subsystems) == result


@pytest.mark.parametrize("k", [1, 2, 7, 30, 99, 100])
def test_any_k_gives_a_partition_with_distinct_labels(k):
    facts = project(planted(layered)[0])
    result = find_subsystems(Model(facts), k)
    assert len({cluster.label for cluster in result.clusters}) == result.k == k
    assert sorted(name for c in result.clusters for name in c.members) == list(facts.types)
    assert result == find_subsystems(Model(facts), k)


@pytest.mark.parametrize("k", [None, 1, 2])
def test_components_that_cannot_be_told_apart(k):
    assert find_subsystems(Model(project({"A": "B", "B": "A"})), k).k == (k or 1)


def test_connectivity_and_key_classes():
    uses = {"a.A": ["a.B", "a.C"], "a.B": ["a.C", "b.X"], "b.X": ["b.Y$In"], "b.Z": ["b.Y", "b.X"]}
    result = find_subsystems(Model(project(uses)), 2)
    first, second = result.clusters
    assert (first.inner, first.outgoing, first.incoming) == (3, 1, 0)
    assert (second.inner, second.outgoing, second.incoming) == (3, 0, 1)
    assert first.quality == result.quality == pytest.approx(3 / 3.5)
    assert result.dependencies == (Dependency("a", "b", 1),)
    assert second.key_classes[0] == "b.X"


def test_a_class_in_an_unexpected_package():
    uses, _ = planted(lambda part, number: f"{AREAS[part]}.{AREAS[part].title()}{number}")
    uses["views.BillingHelp"] = [f"billing.Billing{number}" for number in range(6)]
    stray = Stray("views.BillingHelp", ANY, "views", 0, "billing", 6)
    assert find_subsystems(Model(project(uses))).strays == (stray,)


def test_a_mere_client_of_another_package_is_not_out_of_place():
    uses, _ = planted(lambda part, number: f"{AREAS[part]}.{AREAS[part].title()}{number}")
    uses["views.Views99"] = ["views.Views1", "search.Search1", "search.Search2", "search.Search3"]
    assert find_subsystems(Model(project(uses))).strays == ()
    uses["search.Search1"].append("views.Views99")
    assert [stray.name for stray in find_subsystems(Model(project(uses))).strays] == [
        "views.Views99"
    ]


@pytest.mark.parametrize(
    ("uses", "options", "error", "message"),
    [
        ({"A": ""}, {}, InputError, "only one top-level class"),
        ({"A": "", "B": ""}, {}, InputError, "no class uses another"),
        ({"A": "B"}, {"k": 3}, UsageError, "number of components, 2, not 3"),
        ({"A": "B"}, {"k": 0}, UsageError, "from 1"),
        ({"A": "B"}, {"within": "sff"}, UsageError, "no subsystem has"),
        ({"A": "B"}, {"work": Work(max_seconds=1e-9)}, LimitError, "max_seconds=1"),
        ({"A": "B"}, {"seed": -1}, UsageError, "seed"),
    ],
)
def test_what_cannot_be_partitioned(uses, options, error, message):
    with pytest.raises(error, match=message):
        find_subsystems(Model(project(uses)), **options)


def test_a_larger_k_refines_a_smaller_one():
    facts = project(planted(layered)[0])
    for coarse, fine in pairwise(parts_of(find_subsystems(Model(facts), k)) for k in range(1, 40)):
        [split] = coarse - fine
        assert frozenset().union(*(fine - coarse)) == split


def random_project(seed, in_modules, back_edges):
    """Nested units in layers that their names do not tell, and the unit of each class."""
    chance = random.Random(seed)
    places = sorted({tuple(chance.choices("abc", k=chance.randint(1, 3))) for _ in range(16)})
    chance.shuffle(places)
    unit_of = {
        f"{chance.choice('pq') if in_modules else '.'.join(place)}.C{layer}x{number}": place
        for layer, place in enumerate(places)
        for number in range(chance.choice([1, 2, 3, 12]))
    }
    names = list(unit_of)
    uses = {name: chance.sample(names[:at], min(at, 2)) for at, name in enumerate(names)}
    for _ in range(back_edges):
        uses[chance.choice(names)].append(chance.choice(names))
    facts = project(uses)
    if in_modules:
        types = {n: replace(t, module="/".join(unit_of[n])) for n, t in facts.types.items()}
        facts = replace(facts, types=types)
    return Model(facts), unit_of


def graph_of(edges, group_of):
    pairs = ((group_of[user], group_of[used]) for user, used in edges)
    return nx.DiGraph(pair for pair in pairs if pair[0] != pair[1])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("in_modules", [False, True])
@pytest.mark.parametrize("back_edges", [0, 3])
def test_joining_makes_no_cycle(seed, in_modules, back_edges):
    model, unit_of = random_project(seed, in_modules, back_edges)
    edges = [(user, used) for user in model.uses for used in model.uses[user]]
    units = graph_of(edges, unit_of)
    one_way = [
        (user, used)
        for user, used in edges
        if unit_of[user] != unit_of[used] and not nx.has_path(units, unit_of[used], unit_of[user])
    ]
    for k in None, *range(2, len(set(unit_of.values())) + 1):
        result = find_subsystems(model, k)
        part_of = {name: part.id for part in result.clusters for name in part.members}
        assert nx.is_directed_acyclic_graph(graph_of(one_way, part_of))


def test_a_low_package_is_not_joined_with_its_main_user():
    uses = {f"console.Page{n}": [f"console.Page{n // 2}", "sys.Env", "sys.Disk"] for n in range(6)}
    uses |= {f"core.Job{n}": [f"core.Job{other}" for other in range(6)] for n in range(6)}
    uses["console.Page0"].append("core.Job0")
    uses["core.Job1"].append("sys.Env")
    assert len(find_subsystems(Model(project(uses)), 2).dependencies) == 1


@pytest.mark.parametrize("seed", range(12))
def test_no_package_is_cut_while_two_are_joined(seed):
    model, package_of = random_project(seed, in_modules=False, back_edges=3)
    packages = {frozenset(n for n in package_of if package_of[n] == p) for p in package_of.values()}
    assert parts_of(find_subsystems(model, len(packages))) == packages


def test_a_label_names_no_parent_package_that_the_part_holds_only_some_of():
    uses = {"app.top.A": ["mid.M"], "mid.M": ["app.low.B"], "mid.N": ["mid.M", "app.low.B"]}
    labels = [part.label for part in find_subsystems(Model(project(uses)), 2).clusters]
    assert labels == ["mid and app.low", "app.top"]


def test_their_number_grows_with_the_project():
    def name_of(part, number):
        return f"org.p{part}.C{part}x{number}"

    uses, parts = planted(name_of, parts=40, size=12)
    assert parts_of(find_subsystems(Model(project(uses)))) == parts


def test_one_huge_package_is_split_too():
    uses, parts = planted(lambda part, number: f"C{number}x{part}", parts=2, size=250)
    assert parts_of(find_subsystems(Model(project(uses)), 2)) == parts


def test_modules_part_what_packages_do_not():
    facts = project(planted(lambda part, number: f"p.C{number}x{part}", parts=2)[0])
    types = {name: replace(t, module=AREAS[int(name[-1])]) for name, t in facts.types.items()}
    result = find_subsystems(Model(replace(facts, types=types)), 2)
    assert [part.label for part in result.clusters] == ["billing", "search"]


def test_the_outline_holds_each_subsystem_once():
    result = find_subsystems(Model(project(planted(layered)[0])), 30)
    assert len(result.outline) < 10
    listed = [part for group in result.outline for part in group.subsystems()]
    assert sorted(part.id for part in listed) == sorted(part.id for part in result.clusters)
    assert set(result.dependencies_among(listed)) == set(result.dependencies)


def test_a_part_opens_by_its_label_or_id_with_all_its_dependencies():
    facts = project(planted(layered)[0])
    whole = find_subsystems(Model(facts))
    part = whole.clusters[1]
    opened = find_subsystems(Model(facts), 3, within=part.label)
    assert opened == find_subsystems(Model(facts), 3, within=part.id)
    assert opened.within == part
    assert [inner.label for inner in opened.clusters] == ["search.a", "search.b", "search.c"]
    assert set(opened.outside) == {
        d for d in whole.dependencies if part.label in (d.source, d.target)
    }


def test_the_command_lists_and_opens_parts(run, example):
    listed = run("cluster", example, "--method", "kmeans").stdout
    opened = run(*shlex.split(listed.splitlines()[-1], comments=True)[1:]).stdout
    assert "It uses" in opened
    assert "It is used by" in opened
    assert "leave out --open" in run("cluster", example, "--open", "s0", status=2).stderr


@pytest.mark.parametrize("k", [None, 57])
def test_archstudio_agrees_with_its_architecture(corpus, shared, k):
    with (shared / "truth" / "subsystems.tsv").open(encoding="utf-8") as file:
        truth = {row["class"]: row["subsystem"] for row in csv.DictReader(file, delimiter="\t")}
    clusters = find_subsystems(Model(extract([corpus("archstudio4")])), k).clusters
    ours = {name: cluster.label for cluster in clusters for name in cluster.members}
    assert adjusted_rand_score(list(truth.values()), [ours[name] for name in truth]) >= 0.55
