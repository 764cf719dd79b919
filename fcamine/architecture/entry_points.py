"""Where execution enters a project. The frameworks' marks are data, in `entry_points.toml`."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from fcamine.architecture.routes import Route
from fcamine.facts.members import Method
from fcamine.facts.names import simple_name
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model


class EntryPoint(Struct, frozen=True, gc=False):
    """A class that the JVM or a framework calls.

    >>> import fcamine
    >>> [entry.kind for entry in fcamine.overview(fcamine.load("docs/example")).entry_points]
    ['main']
    """

    name: str
    kind: str
    """Such as `main`, `controller`, `resource`, `listener` or `command`."""
    title: str
    """The kind in words, such as `web controllers`."""
    file: str
    line: int
    reach: int
    """How many types it uses, itself or through one other."""
    routes: tuple[Route, ...] = ()
    """The requests that it serves, in order of path."""
    methods: tuple[str, ...] = ()
    """Those that are called from outside, as in `shop.Main#main(java.lang.String[])`.

    An inherited one is named after the class that declares it.
    """


class EntryKind(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    methods: tuple[str, ...] = ()
    annotations: tuple[str, ...] = ()
    supertypes: tuple[str, ...] = ()
    first: tuple[str, ...] = ()


@cache
def kinds() -> dict[str, EntryKind]:
    data = files(__package__).joinpath("entry_points.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[str, EntryKind])


def entry_points(model: Model) -> tuple[EntryPoint, ...]:
    """By kind, and then those that set most of the project to work first."""
    names = list(kinds())
    annotated, extended = _ranks("annotations"), _ranks("supertypes")
    named = _ranks("methods")
    inherited = _inherited(model, extended)
    found = {}
    for name, own in model.members.items():
        type_ = model.types[name]
        ranks = {named[m.name] for m in own.methods if m.name in named and _is_main(m)}
        borne = {*own.annotations, *(each for m in own.methods for each in m.annotations)}
        marked = {annotated[each] for each in borne if each in annotated}
        if type_.kind not in ("interface", "annotation") and "abstract" not in own.modifiers:
            ranks |= marked | inherited.get(name, set())
        if ranks and not type_.generated:
            # An application's main class may use nothing, as the framework finds the rest.
            found[name] = (
                min(ranks),
                not simple_name(name).endswith(kinds()[names[min(ranks)]].first),
            )
    reach = {name: _reach(model, name) for name in found}

    def entry(name: str) -> EntryPoint:
        kind, type_ = names[found[name][0]], model.types[name]
        return EntryPoint(name, kind, kinds()[kind].title, type_.file, type_.line, reach[name])

    return tuple(map(entry, sorted(found, key=lambda name: (*found[name], -reach[name]))))


def _ranks(column: str) -> dict[str, int]:
    """The position of each mark's kind. What a `*` import brought is known by its simple name."""
    ranks: dict[str, int] = {}
    for rank, kind in enumerate(kinds().values()):
        for mark in getattr(kind, column):
            for spelling in mark, mark.replace("javax.", "jakarta."), simple_name(mark):
                ranks.setdefault(spelling, rank)
    return ranks


def _is_main(method: Method) -> bool:
    """Since Java 25, `main` need be neither static nor public, and may take nothing."""
    if method.name != "main":
        return "static" in method.modifiers
    takes_words = all(each in ("java.lang.String[]", "String[]") for each in method.parameters)
    return takes_words and method.returns == "void" and "private" not in method.modifiers


def _inherited(model: Model, ranks: Mapping[str, int]) -> dict[str, set[int]]:
    """The kinds that each type has by its supertypes, at any distance."""
    found: dict[str, set[int]] = defaultdict(set)
    for mark, rank in ranks.items():
        # A framework's own source declares these types, and its classes are not entered so.
        if mark not in model.types:
            for name in reachable(mark, model.hierarchy.subtypes):
                found[name].add(rank)
    return found


def _reach(model: Model, entry: str) -> int:
    """How many types an entry point uses, or uses through one other."""

    def used(name: str) -> set[str]:
        return {fact.target for fact in model.relations.outgoing(name, "uses")}

    return len(used(entry).union(*map(used, used(entry))))
