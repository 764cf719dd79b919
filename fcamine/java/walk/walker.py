"""The state of the one walk over a file's code, and the table that says how to visit each node.

The visitors are in `statements`, `expressions`, `names`, `calls`, `lambdas` and `classes`. They
recurse, but only from Python to Python, which takes no C stack: with the recursion limit raised,
an expression may be of any depth. So no visitor may be called from a generator, `map` or `*`.
"""

from collections.abc import Callable

from tree_sitter import Node

from fcamine.java.results import Element
from fcamine.java.symbols.scopes import FileScope, Scope
from fcamine.java.symbols.types import PROJECT, UNKNOWN, Class, Field, Method, Type, built_in
from fcamine.java.symbols.values import NOTHING, Creation, Local, Value
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.outline import Outliner
from fcamine.java.walk.origins import standing_for
from fcamine.java.walk.records import MethodRecord, TypeRecord

# An expression is visited with the type that its context expects, or with one of these.
LATER = built_in("")
"""It is an argument, and the method is not chosen yet: it may answer with a `Pending`."""
ASSIGNED = built_in("")
"""It is the left side of `=`."""
STATEMENT = built_in("")
"""It is no expression."""


class Frame:
    """The innermost method, be it of an anonymous class; or an initialiser."""

    __slots__ = ("bound", "has_returned", "method", "returned")

    def __init__(self, method: Method | None) -> None:
        self.method = method
        self.has_returned = False
        self.bound: dict[Local, list[Creation]] = {}
        self.returned: dict[Local, None] = {}


class Exit:
    """Where the values of `return` go in a lambda, or those of `yield` in a `switch`."""

    __slots__ = ("target", "values")

    def __init__(self, target: Type) -> None:
        self.target = target
        self.values: list[Value] = []


class Walker:
    """Where the walk is, and what it has found there."""

    def __init__(self, outliner: Outliner, file: FileScope, owner: TypeRecord) -> None:
        self.outliner = outliner
        self.text = outliner.text
        self.file = file
        self.string = Value(file.standard("java.lang.String"))
        self.owner = owner
        """The project type that the code belongs to."""
        self.uses = owner.places["uses"]
        self.record = MethodRecord()
        """The owner's method that the code belongs to."""
        self.cls = owner.cls
        """The innermost class, which may be a local or anonymous one."""
        self.scope: Scope = owner.cls.scope
        self.locals: dict[str, Value] = {}
        """In order of declaration, so that a block can take back its own."""
        self.negated: set[str] = set()
        """The variables of patterns that are bound where the current condition is false."""
        self.frame = Frame(None)
        self.lambda_: Exit | None = None
        self.switch: Exit | None = None
        self.element = NOTHING
        """What a function is applied to, while it is being passed to a container or stream."""
        self.in_loop = False
        self.branches = 0
        """How many conditions the code is under."""
        self.deferred = False
        self.elements: set[Element] = set()
        self.calls = 0
        self.unresolved_calls = 0

    def visit(self, node: Node | None, target: Type = UNKNOWN) -> Value:
        return NOTHING if node is None else VISITORS[node.kind_id](self, node, target)

    def name(self, node: Node | None) -> str:
        return "" if node is None else self.text[node.start_byte : node.end_byte]

    def type(self, node: Node | None) -> Type:
        """Resolve a written type, and record the classes that it names."""
        if node is None:
            return UNKNOWN
        written = self.text[node.start_byte : node.end_byte]
        if written not in self.scope.written:
            annotations: list[Node] = []
            written = g.bare(node, self.text, annotations)
            for annotation in annotations:
                self.visit(annotation)
        return self.written_type(written, node.start_point[0] + 1)

    def written_type(self, written: str, line: int) -> Type:
        type_, named = self.scope.written.get(written) or self.scope.read(written)
        for cls in named:
            self.uses[cls].append(line)
        return type_

    def declare(self, name: str, type_: Type, like: Value = NOTHING) -> Value:
        """Add a local variable, which stands for a value like the given one."""
        value = self.locals[name] = standing_for(like, type_, (Local(),))
        return value

    def forget(self, count: int) -> None:
        """End the scope of all but the first `count` local variables."""
        while len(self.locals) > count:
            self.locals.popitem()

    def add_element(self, field: Field, cls: Class) -> None:
        """Note a class that goes into, or comes out of, a raw container field."""
        if cls.source == PROJECT:
            self.elements.add(Element(field.owner.name, field.name, cls.name))


Visitor = Callable[[Walker, Node, Type], Value]


def visit_children(w: Walker, node: Node, target: Type) -> Value:
    for child in node.named_children:
        VISITORS[child.kind_id](w, child, STATEMENT)
    return NOTHING


VISITORS: list[Visitor] = [visit_children] * (g.ERROR + 1)
"""By kind id."""


def visits(kinds: str | frozenset[int]) -> Callable[[Visitor], Visitor]:
    """Register the visitor for some kinds of node."""

    def register(visitor: Visitor) -> Visitor:
        for kind in g.kinds(kinds) if isinstance(kinds, str) else kinds:
            VISITORS[kind] = visitor
        return visitor

    return register
