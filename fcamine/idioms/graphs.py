"""An idiom as a networkx graph of its roles."""

from typing import Any

import networkx as nx

from fcamine.idioms.model import Idiom


def role_graph(idiom: Idiom) -> Any:
    """A `MultiDiGraph` with a node for each role number, and each relation as an edge's key."""
    graph = nx.MultiDiGraph(id=idiom.id, name=idiom.name, support=idiom.support)
    for number, role in enumerate(idiom.roles, start=1):
        graph.add_node(number, label=role.label, players=role.players, optional=role.optional)
    for relation, source, target in idiom.intent:
        graph.add_edge(source, target, relation, relation=relation)
    return graph
