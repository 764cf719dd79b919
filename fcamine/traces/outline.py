"""What some methods do, as a tree of their calls in source order.

A row weighs as much as the code below it. Code that several classes call counts for less, of
several implementations the largest counts, and a call under a condition counts half. So the
rows go to what is done for this method in particular, rather than to what every method leads to.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from math import inf, sqrt

from fcamine.model.calls import Site
from fcamine.model.dispatch import Classes, Named, is_abstract
from fcamine.model.hierarchy import reachable
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written
from fcamine.runtime.memo import Memo
from fcamine.traces.ends import Methods, stands_for_overrides
from fcamine.traces.folding import Folding
from fcamine.traces.listing import via
from fcamine.traces.model import Branch, Fold
from fcamine.traces.reach import Hop, Search, Steps, add_if_new, is_generated_delegate, running
from fcamine.traces.trees import Node, Tree, evened, grow


def outline(model: Model, sources: Methods, rows: float, depth: float, fold: bool) -> Tree:
    """If all that the sources call would be folded, nothing is."""
    made = _Outline(model, sources, fold, is_brief=fold and depth == inf)
    if roots := made.roots():
        return grow(roots, made, rows, depth, nearest_first=len(roots) == 1, repeats=False)
    return outline(model, sources, rows, depth, False) if fold else Tree((), 0, ())


def levels(model: Model, fold: bool) -> Callable[[Methods], list[Node]]:
    """For a reader who opens one row at a time: the rows right below those of some methods."""
    made = _Outline(model, {}, fold, is_brief=False)
    return lambda methods: made.below(Node(Branch((), "", 0), methods))


def _chance(site: Site) -> float:
    return 0.5 if site.is_conditional else 1


class _Outline:
    def __init__(self, model: Model, sources: Methods, fold: bool, is_brief: bool) -> None:
        self._is_brief = is_brief
        self._model, self._graph, self._sources = model, model.calls, sources
        self._steps, self._all_steps = Steps(model), Steps(model, through_jdk=True)
        self._folding, self._folds = Folding(model), fold
        self._fold = Memo(self._fold_of)
        self._named: dict[Node, Named] = {}
        """The method that the code names, for the rows with several implementations."""
        self._sharing = Memo(self._sharing_of)
        self._weights = self._weigh()

    def roots(self) -> list[Node]:
        nodes = [self._declared(method, classes, 1) for method, classes in self._sources.items()]
        return [node for node in nodes if self.below(node)]

    def below(self, node: Node) -> list[Node]:
        if node.row.through_jdk:
            return []
        if len(node.methods) > 1:
            return [self._declared(*each, node.share) for each in node.methods.items()]
        [(method, classes)] = node.methods.items()
        node.folded = []
        nodes = self._branches(node, method, classes)
        passed = {method}
        while self._is_brief and len(nodes) == 1 and len(nodes[0].methods) == 1:
            [(callee, classes)] = nodes[0].methods.items()
            if callee in passed or (callee.owner, callee.name) != (method.owner, method.name):
                break
            passed.add(callee)  # it only hands over to an overload, so the two share a row
            if further := self._branches(node, callee, classes):
                nodes = further
        for each in nodes:
            # What a library implements, such as a query, has no code to weigh. It is average.
            if all(map(is_abstract, each.methods)):
                each.weight = node.weight / len(nodes)
        return evened(nodes, node)

    def content(self, node: Node) -> Hashable:
        """What an inherited method does depends on the overrides that it calls on `this`."""
        if node.row.through_jdk:
            return node
        own = (reachable(state, self._on_this) for state in node.methods.items())
        return frozenset(node.methods), frozenset(method for each in own for method, _ in each)

    def opener(self, node: Node) -> str:
        named = self._named.get(node)
        if isinstance(named, ProjectMethod) and stands_for_overrides(self._model, named, True):
            return written(named)
        return written(max(node.methods, key=lambda each: self._weights.get(each, 0)))

    def _on_this(self, state: tuple[ProjectMethod, Classes]) -> list[tuple[ProjectMethod, Classes]]:
        if len(self._graph.dispatch.family[state[0].owner]) == 1:
            return []
        return [
            (hop.callee, hop.classes) for hop in self._steps.forwards(*state) if hop.site.on_this
        ]

    def _branches(self, node: Node, method: ProjectMethod, classes: Classes) -> list[Node]:
        nodes = []
        for site, callees in self._calls(method, classes):
            if kind := self._fold[site]:
                node.folded.append((kind, site.targets.named.owner))
            else:
                nodes.append(self._called(site, callees, node.share))
        return nodes

    def _fold_of(self, site: Site) -> Fold | None:
        return self._folding.of_site(site) if self._folds else None

    def _calls(self, method: ProjectMethod, classes: Classes) -> Iterator[tuple[Site, Methods]]:
        """Each named method once, with what may run for it."""
        sites: dict[object, Site] = {}
        callees: dict[object, Methods] = defaultdict(dict)
        for hop in self._all_steps.forwards(method, classes):
            if hop.wraps_itself:
                continue
            key: object = hop.site.event or hop.site.targets.named
            sites.setdefault(key, hop.site)
            add_if_new(callees[key], hop.callee, hop.classes)
        for key, site in sites.items():
            found = callees[key]
            with_objects = [each for each in found if self._has_objects(found[each])]
            if all(map(is_abstract, with_objects)):
                with_objects = list(found)
            methods = {each: found[each] for each in running(with_objects)}
            if len(methods) == 1 and is_generated_delegate(delegate := next(iter(methods))):
                behind = [hop.callee for hop in self._all_steps.forwards(delegate, None)]
                methods = dict.fromkeys(running(behind)) or methods
            yield site, methods

    def _has_objects(self, classes: Classes) -> bool:
        """A method that every concrete class overrides runs only through `super`."""
        return classes is None or any(
            not self._model.is_abstract(name) or name in self._anonymous for name in classes
        )

    @cached_property
    def _anonymous(self) -> set[str]:
        members = self._model.lookup.members.values()
        return {name for own in members for name in own.anonymous}

    def _called(self, site: Site, callees: Methods, share: float) -> Node:
        first, *others = callees
        row = Branch(
            tuple(map(written, callees)),
            self._model.types[site.caller.owner].file,
            site.line,
            written(site.targets.named) if others and not site.event else via(site, first),
            site.event or None,
            site.call is not None and site.call.in_loop,
            through_jdk=site.is_through_jdk,
        )
        weight = share * self._weight_of_call(site, callees, self._weights)
        sharing = max(self._sharing[each] for each in callees)
        node = Node(row, callees, weight, share * _chance(site) / sharing)
        if others:
            self._named[node] = site.targets.named
        return node

    def _declared(self, method: ProjectMethod, classes: Classes, share: float) -> Node:
        row = Branch((written(method),), self._model.types[method.owner].file, method.facts.line)
        return Node(row, {method: classes}, share * self._weights.get(method, 0), share, False)

    def _weigh(self) -> dict[ProjectMethod, float]:
        """The farthest first. A call back to a nearer method adds nothing."""

        def unfolded(method: ProjectMethod, classes: Classes) -> Iterator[Hop]:
            return (
                hop for hop in self._steps.forwards(method, classes) if not self._fold[hop.site]
            )

        weights: dict[ProjectMethod, float] = {}
        for method in reversed(Search(self._sources, unfolded).run().distance):
            calls = [each for each in self._calls(method, None) if not self._fold[each[0]]]
            below = sum(self._weight_of_call(site, callees, weights) for site, callees in calls)
            weights[method] = 1 + len(self._graph.calls_in(method)) + below
        return weights

    def _weight_of_call(
        self, site: Site, callees: Methods, weights: dict[ProjectMethod, float]
    ) -> float:
        if site.is_through_jdk:
            return 0
        own = [weights.get(each, 0) / self._sharing[each] for each in callees]
        return _chance(site) * (sum(own) if site.event else max(own))

    def _sharing_of(self, method: ProjectMethod) -> float:
        """By how much its weight is divided.

        Not by the number of its users: that compounds at each layer, and buries a main flow that
        a few entry points share.
        """
        users = {site.caller.owner for site in self._graph.callers[method]}
        return sqrt(len(users - self._steps.tests - {method.owner}) or 1)
