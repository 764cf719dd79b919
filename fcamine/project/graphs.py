"""Facts and structures as networkx graphs."""

from typing import Any

from fcamine.facts.model import Facts
from fcamine.structures.model import Structure


def to_networkx(value: Facts | Structure) -> Any:
    """A `MultiDiGraph` with one edge for each relation, which is also the edge's key.

    The nodes of facts are type names, and those of a structure are its role numbers.
    """
    import networkx as nx

    graph = nx.MultiDiGraph()
    if isinstance(value, Structure):
        graph.graph.update(id=value.id, instances=value.instances, tuples=value.tuples)
        for number, role in enumerate(value.roles, start=1):
            graph.add_node(number, players=role.players, main=role.top[0].name if role.top else "")
        for relation, source, target in value.intent:
            graph.add_edge(source, target, relation, relation=relation)
        return graph
    for name, type_ in value.types.items():
        graph.add_node(
            name, kind=type_.kind, package=type_.package, file=type_.file, line=type_.line
        )
    for fact in value.relations:
        details = {"relation": fact.relation, "line": fact.line, "count": fact.count}
        graph.add_edge(fact.source, fact.target, fact.relation, **details)
    return graph
