"""Who calls some methods, as a tree.

A row weighs more the more methods lead to it, and half as much for each hop from the root.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from math import log2

from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod, written
from fcamine.traces.ends import Methods
from fcamine.traces.listing import via
from fcamine.traces.model import Branch
from fcamine.traces.reach import Hop, Search, Steps, add_if_new
from fcamine.traces.reasons import Reasons
from fcamine.traces.trees import Node, Tree, grow


def callers(
    model: Model,
    targets: Methods,
    search: Search,
    reasons: Reasons,
    rows: float,
    depth: float,
    fold: bool,
    merge: bool,
) -> Tree:
    """`search` has gone backwards from the targets.

    With `merge`, the implementations of one method share a row, unless they are direct callers.
    """
    made = _Callers(model, targets, search, reasons, fold, merge)
    roots = made.roots()
    is_one = len(roots) == 1 or len({method.name for method in targets}) == 1
    return grow(roots, made, rows, depth, nearest_first=is_one)


class _Callers:
    def __init__(
        self,
        model: Model,
        targets: Methods,
        search: Search,
        reasons: Reasons,
        fold: bool,
        merge: bool,
    ) -> None:
        self._merges = merge
        self._model, self._targets, self._reasons, self._folds = model, targets, reasons, fold
        self._steps, self._all_steps = Steps(model), Steps(model, through_jdk=True)
        # Tests have a list of their own, unless it is test code that is asked about.
        is_about_tests = any(method.owner in self._steps.tests for method in targets)
        self._left_out = frozenset() if is_about_tests else self._steps.tests
        self._weights = self._weigh(search)

    def roots(self) -> list[Node]:
        groups: dict[object, Methods] = defaultdict(dict)
        for method, classes in self._targets.items():
            groups[self._top(method)][method] = classes
        nodes = []
        for methods in groups.values():
            first = next(iter(methods))
            row = Branch((written(first),), self._model.types[first.owner].file, first.facts.line)
            nodes.append(Node(row, methods, self._weight(methods), is_hop=False))
        called = [node for node in nodes if self.below(node)]
        if len({method.name for method in self._targets}) == 1:
            return called
        # The callers from outside say most of a class.
        owners = {method.owner for method in self._targets}
        outer = [
            n
            for n in called
            if any(m.owner not in owners for each in self.below(n) for m in each.methods)
        ]
        return outer or called

    def below(self, node: Node) -> list[Node]:
        if node.row.through_jdk:
            return []
        hops = self._hops(node.methods, self._all_steps)
        direct = [hop for hop in hops if not hop.site.is_through_jdk]
        node.folded = []
        if self._folds and (direct or node.is_hop):
            loose = {hop.site.caller: hop.site for hop in hops if hop.site.is_through_jdk}
            node.folded = [("jdk", site.targets.named.owner) for site in loose.values()]
            hops = direct
        groups: dict[object, list[Hop]] = defaultdict(list)
        for hop in sorted(hops, key=lambda hop: (hop.method.owner, hop.site.line)):
            key = self._top(hop.method) if self._merges and node.is_hop else hop.method
            groups[key, hop.site.is_through_jdk].append(hop)
        return [self._node(group, node.share / 2, not node.is_hop) for group in groups.values()]

    def content(self, node: Node) -> Hashable:
        if node.row.through_jdk:
            return node
        return frozenset(
            (hop.site, hop.classes) for hop in self._hops(node.methods, self._all_steps)
        )

    def opener(self, node: Node) -> str:
        def outer_callers(method: ProjectMethod) -> int:
            hops = self._hops({method: node.methods[method]}, self._steps)
            return len({hop.method for hop in hops})

        return written(max(node.methods, key=outer_callers))

    def _hops(self, methods: Methods, steps: Steps) -> list[Hop]:
        hops = (hop for each in methods.items() for hop in steps.backwards(*each))
        return [
            hop for hop in hops if hop.method.owner not in self._left_out and not hop.wraps_itself
        ]

    def _top(self, method: ProjectMethod) -> object:
        """The same for the implementations of one method of the project."""
        above = [
            each
            for each in self._model.lookup.overridden[method]
            if isinstance(each, ProjectMethod)
        ]
        return above[-1] if above else method

    def _node(self, hops: list[Hop], share: float, is_direct: bool) -> Node:
        methods: Methods = {}
        for hop in hops:
            add_if_new(methods, hop.method, hop.classes)
        site, callee = hops[0].site, hops[0].callee
        is_called = bool(self._hops(methods, self._steps))
        reasons = [] if is_called else self._reasons.called_from_outside(site.caller)
        lines = {line for hop in hops for line in hop.site.lines} if is_direct else set()
        row = Branch(
            tuple(map(written, methods)),
            self._model.types[site.caller.owner].file,
            site.line,
            via(site, callee),
            site.event or None,
            reason=reasons[0] if reasons else None,
            other_lines=tuple(sorted(lines - {site.line})),
            through_jdk=site.is_through_jdk,
        )
        return Node(row, methods, share * self._weight(methods), share)

    def _weight(self, methods: Methods) -> float:
        return log2(1 + sum(self._weights[method] for method in methods))

    def _weigh(self, search: Search) -> Counter[ProjectMethod]:
        """Each method counts for the first through which it was found."""
        found_from: dict[ProjectMethod, ProjectMethod] = {}
        for hop in search.hops:
            if hop.method not in self._targets:
                found_from.setdefault(hop.method, hop.callee)
        weights = Counter(m for m in search.distance if m.owner not in self._left_out)
        for method in reversed(found_from):
            weights[found_from[method]] += weights[method]
        return weights
