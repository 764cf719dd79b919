"""Where one end may leave an object for the other, as in a queue, although no call leads there."""

from collections.abc import Iterator

from fcamine.facts.members import CONSTRUCTOR
from fcamine.model.calls import Site
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written
from fcamine.traces.folding import Folding
from fcamine.traces.model import Reason
from fcamine.traces.reach import Search


def nearest_handover(model: Model, forwards: Search, backwards: Search) -> list[Reason]:
    """None or one. The classes of both ends must use what is handed over."""
    values = _used_at_start(model, forwards) & _used_at_start(model, backwards)
    folding = Folding(model)
    pairs = [
        (giving, take, taking)
        for giving in dict.fromkeys(hop.site for hop in forwards.hops if not hop.site.on_this)
        for take in _takes(model, giving, values)
        for taking in model.calls.callers[take]
        if taking.caller in backwards.distance and not (taking.on_this or folding.of_site(taking))
    ]
    if not pairs:
        return []
    giving, take, taking = min(
        pairs, key=lambda p: forwards.distance[p[0].caller] + backwards.distance[p[2].caller]
    )
    names = take.facts.returns, written(take), written(taking.caller)
    file = model.types[giving.caller.owner].file
    return [Reason("handover", written(giving.targets.named), file, giving.line, names)]


def _used_at_start(model: Model, search: Search) -> set[str]:
    owners = {method.owner for method, hops in search.distance.items() if not hops}
    return {used for owner in owners for used in model.uses[model.types[owner].component]}


def _takes(model: Model, giving: Site, values: set[str]) -> Iterator[ProjectMethod]:
    """If the call only gives one of the values to an object, its methods that return one."""
    put = giving.targets.named
    if not isinstance(put, ProjectMethod) or put.name == CONSTRUCTOR:
        return
    given = values.intersection(put.facts.parameters)
    if given and put.facts.returns in ("void", "boolean"):
        for method in model.calls.methods_of[put.owner]:
            if method.facts.returns in given and not method.facts.parameters:
                yield method
