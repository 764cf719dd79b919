"""Facts, structures and idioms as networkx graphs."""

from typing import Any

from fcamine import idioms
from fcamine.facts.model import Facts
from fcamine.idioms.model import Idiom
from fcamine.structures.model import Structure


def to_networkx(value: Facts | Structure | Idiom) -> Any:
    """Convert to a networkx `MultiDiGraph`, with one edge for each relation.

    Args:
        value: Facts, whose nodes are the type names, or a structure or idiom, whose nodes are its
            role numbers.

    Returns:
        A new graph. An edge has its relation as its key, and as the attribute `relation`.

    >>> import fcamine
    >>> graph = fcamine.to_networkx(fcamine.load("docs/example").structure("2a12s12"))
    >>> list(graph.edges), graph.nodes[2]["main"]
    ([(1, 2, 'aggregates'), (1, 2, 'specializes')], 'kiln.core.Task')
    """
    from networkx import MultiDiGraph

    if isinstance(value, Idiom):
        return idioms.graphs.role_graph(value)
    if isinstance(value, Structure):
        graph = MultiDiGraph(id=value.id, instances=value.instances, tuples=value.tuples)
        for number, role in enumerate(value.roles, start=1):
            graph.add_node(number, players=role.players, main=role.top[0].name if role.top else "")
        for relation, source, target in value.intent:
            graph.add_edge(source, target, relation, relation=relation)
        return graph
    graph = MultiDiGraph()
    for name, type_ in value.types.items():
        place = {"file": type_.file, "line": type_.line}
        graph.add_node(name, kind=type_.kind, package=type_.package, **place)
    for fact in value.relations:
        details = {"relation": fact.relation, "line": fact.line, "count": fact.count}
        graph.add_edge(fact.source, fact.target, fact.relation, **details)
    return graph
