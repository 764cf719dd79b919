from fcamine.structures import ids
from fcamine.structures.attributes import Attributes
from fcamine.structures.graph import build_graph
from fcamine.structures.guard import Guard
from fcamine.structures.mining import _census


def count_shapes(facts, scope, work):
    graph = build_graph(facts, scope.relations, scope.corners, scope.enums)
    guard = Guard(graph, scope.order, work, scope)
    with guard.advising():
        census = _census(graph, scope.order, guard, work)
    intents = Attributes(scope.order, graph.relations).intents(census.shapes)
    return dict(sorted(zip((f"{scope.order}{ids.spell(i)}" for i in intents), census.sets.tolist())))
