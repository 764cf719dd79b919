"""New dependencies and cycles, against their definitions."""

import random

import networkx as nx
import pytest

import fcamine


@pytest.fixture
def compare(facts_file):
    def diff(old, new, **kinds):
        files = facts_file(*old, name="old.tsv", **kinds), facts_file(*new, name="new.tsv", **kinds)
        return fcamine.diff(*map(fcamine.load, files), brief=True)

    return diff


def tangled(edges):
    """The pairs that lie on a cycle together."""
    components = nx.strongly_connected_components(nx.DiGraph(edges))
    return {(a, b) for units in components for a in units for b in units if a != b}


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs(compare, seed):
    rng = random.Random(seed)
    types = [f"{package}.{name}" for package in "abcdefg" for name in "XY"]
    old, added = ({tuple(rng.sample(types, 2)) for _ in range(n)} for n in (9, 3))
    new = set(rng.sample(sorted(old), len(old) - 1)) | added
    changes = compare(
        *([f"{a} calls {b}" for a, b in sorted(side)] for side in (old, new)),
        **dict.fromkeys(types, "class"),
    )
    before, after = ({(a[0], b[0]) for a, b in side if a[0] != b[0]} for side in (old, new))
    assert {(d.source, d.target) for d in changes.dependencies.added} == after - before
    assert {(d.source, d.target) for d in changes.dependencies.removed} == before - after

    graph = nx.DiGraph(after)
    newly_tangled = tangled(after) - tangled(before)
    closing = (after - before) & newly_tangled
    assert bool(changes.cycles) == bool(newly_tangled)
    seen = set()
    for cycle in changes.cycles:
        edges = [(step.source, step.target) for step in cycle.steps]
        assert edges == list(nx.utils.pairwise(cycle.members, cyclic=True))
        assert after.issuperset(edges)
        assert edges[0] in closing
        assert len(edges) == 1 + nx.shortest_path_length(graph, *edges[0][::-1])
        assert seen.isdisjoint(closing.intersection(edges))
        seen.update(edges)


def test_a_shortcut_in_an_old_cycle_is_only_a_dependency(compare):
    old = ["a.A calls b.B", "b.B calls c.C", "c.C calls a.A", "x.X calls y.Y"]
    changes = compare(old, [*old, "b.B calls a.A", "y.Y calls x.X"])
    assert [cycle.members for cycle in changes.cycles] == [("y", "x")]
    assert [(d.source, d.target) for d in changes.dependencies.added] == [("b", "a"), ("y", "x")]


def test_a_move_that_splits_two_classes_that_need_each_other_makes_a_cycle(compare):
    old, new = ([f"a.A calls {b}", f"{b} calls a.A"] for b in ("a.B", "b.B"))
    assert [set(cycle.members) for cycle in compare(old, new).cycles] == [{"a", "b"}]


def test_a_move_that_takes_an_old_cycle_along_makes_none(compare):
    old, new = ([f"a.A calls {b}", f"{b} calls a.A", "b.C calls a.A"] for b in ("b.B", "c.B"))
    assert compare(old, new).cycles == ()
