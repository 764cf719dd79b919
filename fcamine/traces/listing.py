"""Write the sites of the call graph as the calls of a result."""

from collections.abc import Iterable, Iterator

from fcamine.errors import LimitError, Setting
from fcamine.model.calls import Site
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written
from fcamine.runtime import budget
from fcamine.runtime.memo import Memo
from fcamine.runtime.work import Work
from fcamine.traces.model import MethodCall

SiteCall = tuple[Site, ProjectMethod]
"""With one of the methods that it may run."""


def via(site: Site, callee: ProjectMethod) -> str | None:
    named = site.targets.named
    return None if site.event or named is callee else written(named)


def listed(model: Model, calls: Iterable[SiteCall]) -> tuple[MethodCall, ...]:
    """Equal ones are kept once, at their first line."""
    first: dict[object, SiteCall] = {}
    for site, callee in calls:
        key = site.caller, callee, site.event or site.targets.named
        if key not in first or site.line < first[key][0].line:
            first[key] = site, callee
    names, types = Memo(written), model.types
    return tuple(
        MethodCall(
            names[site.caller],
            names[callee],
            None if site.event or site.targets.named is callee else names[site.targets.named],
            types[site.caller.owner].file,
            site.line,
            site.event or None,
            through_jdk=site.is_through_jdk,
        )
        for site, callee in first.values()
    )


def all_calls(model: Model) -> Iterator[SiteCall]:
    graph = model.calls
    sites = (site for method in graph.methods for site in graph.sites[method])
    return ((site, callee) for site in sites for callee in site.targets.methods)


def within_limit(calls: Iterable[SiteCall], work: Work) -> list[SiteCall]:
    """Raises LimitError if listing them takes over half the memory. The facts need the rest."""
    most = work.max_bytes / 2 / budget.LISTED_CALL.bytes
    found = []
    for call in calls:
        found.append(call)
        if len(found) > most:
            raise LimitError(
                f"there are over {int(most):,} calls to list; raise ",
                Setting("max_gigabytes"),
                ", or ask for fewer with a method and ",
                Setting("depth"),
            )
    return found
