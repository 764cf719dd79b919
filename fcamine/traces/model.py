"""The result of `trace`. A method is written as in `shop.Router#route(java.lang.String)`."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from fcamine.architecture.routes import Route

Fold = Literal["accessor", "logging", "utility", "creation", "jdk"]
"""Why an outline leaves a call out. `creation` is of an exception or of an object that only stores
its arguments, and `jdk` is a call on one of the JDK's types, such as `List` or `Runnable`."""

Cause = Literal[
    "entry point", "listener", "annotated", "overrides", "unresolved", "named", "initializer",
    "functions", "unimplemented", "library", "reverse", "apart", "handover",
]  # fmt: skip


def names_a_method(end: str) -> bool:
    return "#" in end or "::" in end


class MethodCall(Struct, frozen=True, omit_defaults=True, gc=False):
    """That one method of the project may run another.

    >>> import fcamine
    >>> [[call]] = fcamine.load("docs/example").trace("Session#finished", "Summary").paths
    >>> call.callee.partition("(")[0], call.via.partition("(")[0]
    ('kiln.report.Summary#taskFinished', 'kiln.core.BuildListener#taskFinished')
    """

    caller: str
    callee: str
    via: str | None
    """The method that the code names, if the callee is an override of it."""
    file: str
    line: int
    """The first at which the caller makes this call."""
    event: str | None = None
    """The event that the caller publishes, if the callee listens to it."""
    alternatives: tuple[MethodCall, ...] = ()
    """On a path, the calls that make the same hop from or to other implementations."""
    through_jdk: bool = False
    """Whether it is on a type of the JDK, such as `Runnable`, and so may be on any other object."""


class Branch(Struct, frozen=True, omit_defaults=True, gc=False):
    """A row of an outline, or of a tree of callers."""

    methods: tuple[str, ...]
    """Several are implementations of one method, or the listeners of one event."""
    file: str
    line: int
    """That of the call. For a root, or one of several implementations, that of the method."""
    via: str | None = None
    event: str | None = None
    in_loop: bool = False
    branches: tuple[Branch, ...] = ()
    more: int = 0
    """How many other branches it has."""
    repeated: bool = False
    """Whether its branches are under another row."""
    reason: Reason | None = None
    """What may call it, if no method of the project does."""
    other_lines: tuple[int, ...] = ()
    """Those at which a direct caller calls too."""
    through_jdk: bool = False
    """As in `MethodCall`. Such a row has no branches."""
    opens: str | None = None
    """If it has more branches, the method whose own tree shows most of them."""


class Folded(Struct, frozen=True, gc=False):
    """Calls of one kind that the rows of a tree make or get, and that it leaves out."""

    kind: Fold
    calls: int
    classes: tuple[str, ...]
    """Those that are called, the most often first."""


class Reason(Struct, frozen=True, gc=False):
    """A sign of a call that the source does not show.

    The `names` of each cause are: the kind of an `entry point`, then its routes; the events of a
    `listener`; the annotations of an `annotated` method; the library types that it `overrides`; the
    classes whose `functions`, that is lambdas and anonymous classes, implement it; the types of a
    `library` that it calls; the files in which its class is `named`; the modules of two ends
    that are `apart`, as no entry point's module uses both; and for a `handover`, the type of what
    the source may give to the subject, the method that returns one, and its caller, which leads to
    the target.
    """

    cause: Cause
    subject: str
    """A method, or for `named` a class."""
    file: str
    line: int
    names: tuple[str, ...] = ()
    count: int = 0
    """Of the `unresolved` calls with its name. The place is that of the first."""


class Entrance(Struct, frozen=True, gc=False):
    """A method of an entry point, or a test, that may lead to the target."""

    name: str
    """The class, which may inherit the method."""
    method: str
    kind: str
    """As in `EntryPoint`; or `test`; or `callback`, if only a library or framework may call it."""
    hops: int
    """The fewest calls from it to the target."""
    file: str
    line: int
    routes: tuple[Route, ...] = ()
    reason: Reason | None = None
    """What shows that it is a callback."""


class NamingTest(Struct, frozen=True, gc=False):
    """A test file that was not read, and that has the name of the target's class."""

    file: str
    line: int
    names_method: bool = False
    """Whether it has that of the method too. If any file does, the others are left out."""


class Trace(Struct, frozen=True):
    """Calls between methods. What does not bear on the question is empty.

    >>> import fcamine
    >>> found = fcamine.load("docs/shop").trace(target="Store")
    >>> [(entry.name, entry.kind) for entry in found.entry_points][:1]
    [('shop.Main', 'main')]
    """

    calls: tuple[MethodCall, ...] = ()
    """Those of the paths; or all that lead from the source or to the target, the nearest first."""
    paths: tuple[tuple[MethodCall, ...], ...] = ()
    """The shortest first."""
    sources: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    """The methods that the two ends stand for."""
    reached: int = 0
    """How many other methods the source leads to, or lead to the target."""
    tree: tuple[Branch, ...] = ()
    """The outline of the source, or the callers of the target."""
    more: int = 0
    """How many other roots the tree has."""
    folded: tuple[Folded, ...] = ()
    listeners: tuple[Branch, ...] = ()
    """If the one end that is given is an event, its listeners, each with the type that it hears."""
    publishers: tuple[Branch, ...] = ()
    """And the methods that publish it."""
    entry_points: tuple[Entrance, ...] = ()
    tests: tuple[Entrance, ...] = ()
    """Those that may lead to the target, the nearest first, but before all others those whose
    class uses the target's or a subtype."""
    reasons: tuple[Reason, ...] = ()
    """Why there may be calls that these are not: if there is none, or other languages are near."""
    lacking: tuple[str, ...] = ()
    """What an older facts file cannot tell."""
    naming_tests: tuple[NamingTest, ...] = ()
    leads_on: bool = False
    """If nothing was found, whether the source calls any method."""
    is_called: bool = False
    """And whether any method calls the target or, without one, the source."""
