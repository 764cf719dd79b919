"""Mine the structures of a project, describe one of them, or refine it by behaviour."""

import math
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from fcamine.facts.model import BEHAVIOURAL, MINED, Facts
from fcamine.fca.miner import closed_intents
from fcamine.kernels import spread
from fcamine.structures import ids
from fcamine.structures.attributes import Attributes, Bitsets
from fcamine.structures.cores import Integers
from fcamine.structures.counting import Census, connected_sets, measure, take_census
from fcamine.structures.graph import Graph, build_graph
from fcamine.structures.instances import backbone
from fcamine.structures.model import Intent, Mining, Player, Role, Scope, Structure
from fcamine.structures.players import Tally, tally
from fcamine.structures.postprocess import drop_disconnected, drop_symmetric, merge_isomorphic
from fcamine.work import DEFAULT_WORK, Work

TOP_PLAYERS = 5
_BLOCK = 1 << 15


def mine(facts: Facts, scope: Scope, work: Work = DEFAULT_WORK) -> Mining:
    """All structures in scope, by falling number of instances, and the prominence of classes."""
    graph = build_graph(facts, scope.relations, scope.corners, scope.enums)
    attributes = Attributes(scope.order, graph.relations)
    census = _census(graph, scope.order, work)
    rows, weights = _context(census, attributes, (), work)
    concepts = _concepts(rows, weights, attributes, scope.min_instances, work)
    intents = _post_process(concepts, attributes, work)
    return _mining(
        graph,
        census,
        intents,
        lambda intent: f"{scope.order}{ids.spell(intent)}",
        scope.order,
        TOP_PLAYERS,
        scope.min_instances,
        work,
    )


def describe(facts, id, *, corners=(), enums=False, work=DEFAULT_WORK) -> Structure:
    order, intent = ids.decode(id)
    relations = {relation for relation, _, _ in intent}
    graph = build_graph(facts, relations, corners, enums, backbone(facts, intent, enums))
    census = _census(graph, order, work)
    intents = Attributes(order, graph.relations).bitset(intent)
    return _mining(
        graph, census, intents, lambda _: id, order, len(graph.names), 0, work
    ).structures[0]


def refine(facts, id, *, corners=(), enums=False, work=DEFAULT_WORK) -> Mining:
    order, parent = ids.decode(id)
    graph = build_graph(facts, MINED, corners, enums, backbone(facts, parent, enums))
    census = _census(graph, order, work)
    rows, weights = _context(census, Attributes(order, MINED), parent, work)
    attributes = Attributes(order, MINED, keeping=parent)
    concepts = _concepts(rows, weights, attributes, 1, work)
    new = tuple(name for name in attributes.names if name[0] in BEHAVIOURAL and name not in parent)
    variants, _ = attributes.canonical(concepts[(concepts & attributes.bitset(new)).any(axis=1)])

    def name(intent: Intent) -> str:
        return f"{id}.{ids.spell([added for added in intent if added not in parent])}"

    return _mining(graph, census, variants, name, order, TOP_PLAYERS, 1, work)


def _census(graph, order, w):
    cores = connected_sets(graph, order - 2 or 2, w)
    k = len(cores) // 3000 + 1
    steps = int(measure(graph, cores[::k].copy())[1].sum()) * k
    return take_census(graph, order, cores, steps, w)


def _context(
    census: Census, attributes: Attributes, intent: Intent, work: Work
) -> tuple[Bitsets, Integers]:
    """One weighted row for each ordering of each shape, as far as it has the intent."""
    required = attributes.bitset(intent)

    def expand(shapes: Integers, _: object) -> tuple[Bitsets, Integers]:
        rows = attributes.orderings(census.shapes[shapes])
        fits = (rows & required == required).all(axis=2)
        return rows[fits], np.repeat(census.sets[shapes], fits.sum(axis=1))

    size = len(census.shapes) * len(attributes.symmetries)
    parts = np.array_split(np.arange(len(census.shapes)), (size >> 20) + 1)
    rows, weights = zip(*spread(expand, parts, "Building the context", work), strict=True)
    return np.concatenate(rows), np.concatenate(weights)


def _concepts(rows, weights, attributes, min_instances, work):
    return closed_intents(
        rows,
        len(attributes.names),
        weights=weights,
        min_support=min_instances,
        symmetries=attributes.symmetries,
        work=work,
    )[0]


def _post_process(concepts: Bitsets, attributes: Attributes, work: Work) -> Bitsets:
    def sift(part: Bitsets, _: object) -> Bitsets:
        diagrams = drop_symmetric(drop_disconnected(attributes.diagrams(part)))
        return attributes.canonical(attributes.bitsets(merge_isomorphic(diagrams)))[0]

    parts = np.array_split(concepts, len(concepts) // _BLOCK + 1)
    return np.concatenate(spread(sift, parts, "Post-processing", work))


def _mining(graph, census, intents, name, order, top, min_instances, work):
    attributes = Attributes(order, graph.relations)
    intents, found, prominence = tally(
        intents,
        census,
        attributes,
        classes=len(graph.names),
        top=top,
        min_instances=min_instances,
        work=work,
    )
    playing = found.top_tuples > 0
    players = map(
        Player,
        map(graph.names.__getitem__, found.top_classes[playing].tolist()),
        found.top_tuples[playing].tolist(),
    )
    roles = (
        Role(count, tuple(islice(players, min(count, top))))
        for count in found.players.ravel().tolist()
    )
    structures = [
        Structure(name(intent), intent, instances, tuples, tuple(islice(roles, order)))
        for intent, instances, tuples in zip(
            attributes.intents(intents), found.instances.tolist(), found.tuples.tolist()
        )
    ]
    structures.sort(key=lambda s: (-s.instances, s.id))
    shares = (prominence / (math.fsum(prominence) or 1)).tolist()
    ranked = sorted((-share, name) for name, share in zip(graph.names, shares) if share)
    return Mining(
        order, len(graph.names), tuple(structures), {name: -share for share, name in ranked}
    )
