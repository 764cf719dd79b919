"""Where the user is and how they got there, as frozen values."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from fcamine.documents.model import Document
from fcamine.documents.questions import Question, ask, relations_word
from fcamine.documents.traces import trace_document
from fcamine.facts.model import MINED, STRUCTURAL
from fcamine.structures.model import Intent, Scope

TABS = OVERVIEW, STRUCTURES, PATTERNS, CLUSTERS, SUBSYSTEMS, IDIOMS = (
    "Overview",
    "Structures",
    "Patterns",
    "Clusters",
    "Subsystems",
    "Idioms",
)
"""Each is at the place of its key."""


class TopicKind(Enum):
    GENERAL = auto()
    SPECIFIC = auto()
    GROUPS = auto()
    EXTENSIONS = auto()
    IDIOM_VARIANTS = auto()
    SUBSYSTEM = auto()
    MODULES = auto()
    MODULE = auto()
    ENTRY_POINTS = auto()
    KEY_CLASSES = auto()
    RECIPE = auto()
    ROUTINE = auto()
    ANSWER = auto()


LATTICE = TopicKind.GENERAL, TopicKind.SPECIFIC


class Topic(Struct, frozen=True):
    """What was opened from a tab, and is listed in place of the tab's own items."""

    kind: TopicKind
    name: str = ""
    """What it is about: an item's key, a class, a module, a pattern or a kind of entry point."""
    added: Intent = ()
    """If it is about a variant of that item, the relations that the variant adds."""
    corner: str = ""
    """The class whose groups it lists, or which plays role 1 of its typed structures."""
    origin: "Topic | None" = None
    """The list that has the item, unless the tab has it."""
    answer: tuple[Callable[..., Document], Question] | None = None
    """For any other answer, what makes its document from a project and the question's settings."""


class View(Struct, frozen=True):
    """Everything that decides what is listed."""

    scope: Scope
    refined: str = ""
    """The id of the structure whose variants are listed, if any."""
    hidden: tuple[str, ...] = ()
    tab: str = STRUCTURES
    containing: str = ""
    """The id of a smaller structure. Those that contain it come first."""
    roles: int = 0
    """The most roles that an idiom shows; 0 for those of its outline."""
    topic: Topic | None = None

    @property
    def lists_structures(self) -> bool:
        return self.topic.kind in LATTICE if self.topic else self.tab == STRUCTURES

    @property
    def lists_idioms(self) -> bool:
        """The project's, as opposed to the typed structures that have grown from a corner."""
        if self.topic:
            return self.topic.kind is TopicKind.IDIOM_VARIANTS and not self.corner
        return self.tab == IDIOMS

    @property
    def corner(self) -> str:
        """The class whose groups are listed, or something that has grown from them."""
        return self.topic.corner if self.topic else ""


class Step(Struct, frozen=True):
    label: str
    view: View
    select: str = ""
    """The key of the item to arrive at, if the new list has it."""


class History(Struct, frozen=True):
    """The steps taken, and which of them is the current one.

    >>> history = History.start(Scope(order=2)).take(change_order(View(Scope(order=2)), 1))
    >>> [step.label for step in history.steps], history.moved(-1).view.scope.order
    (['order 2', 'order 3'], 2)
    """

    steps: tuple[Step, ...]
    at: int = 0

    @staticmethod
    def start(scope: Scope | None) -> "History":
        """On the structures in a scope or, with none, on the overview."""
        if scope is None:
            return History((to_tab(View(Scope()), OVERVIEW),))
        return History((Step(f"order {scope.order}", View(scope)),))

    @property
    def view(self) -> View:
        return self.steps[self.at].view

    def take(self, step: Step) -> "History":
        """As in a browser, a new step drops those that were undone."""
        return History((*self.steps[: self.at + 1], step), self.at + 1)

    def moved(self, by: int) -> "History":
        return replace(self, at=min(max(self.at + by, 0), len(self.steps) - 1))

    def on_tab(self, tab: str) -> "History":
        """A look at another tab is no step, but going back returns to the tab that was left.

        Leaving a topic or the opening overview is a step, so that there is a way back to them.
        Asked for once more, a tab that its corners narrow shows the whole project.
        """
        now, turned = self.steps[self.at], to_tab(self.view, tab)
        if turned.view == now.view:
            whole = without_corners(now.view)
            is_narrowed = tab in (STRUCTURES, IDIOMS) and whole != now.view
            return self.take(Step("no corner", whole)) if is_narrowed else self
        if now.view.topic or (self.at == 0 and now.label == OVERVIEW.lower()):
            return self.take(turned)
        if now.label != now.view.tab.lower():
            turned = Step(now.label, turned.view)
        elif self.at and self.steps[self.at - 1].view == turned.view:
            return self.moved(-1)
        return replace(self, steps=(*self.steps[: self.at], turned, *self.steps[self.at + 1 :]))


def to_tab(view: View, tab: str, select: str = "") -> Step:
    return Step(tab.lower(), replace(view, tab=tab, topic=None), select)


def open_topic(view: View, label: str, topic: Topic, select: str = "") -> Step:
    return Step(label, replace(view, topic=topic), select)


def open_answer(view: View, label: str, answer: Callable[..., Document], asked: Question) -> Step:
    """To an answer that needs no page of its own."""
    return open_topic(view, label, Topic(TopicKind.ANSWER, answer=(answer, asked)))


def open_trace(view: View, source: str = "", target: str = "", depth: int | None = None) -> Step:
    """The ends are as `trace` takes them."""
    asked = ask("trace", source=source or None, target=target or None, depth=depth)
    ends = [f"{word} {end}" for word, end in (("from", source), ("to", target)) if end]
    label = f"depth {depth}" if depth else " ".join(ends)
    return open_answer(view, label, trace_document, asked)


def open_corner(view: View, name: str, label: str, kind: str) -> Step:
    """To a class's groups. The tabs are then around it, unless mining has no place for its kind."""
    corners = () if kind == "annotation" else (name,)
    scope = replace(view.scope, corners=corners, enums=view.scope.enums or kind == "enum")
    around = replace(_mining(view, scope), hidden=_without(view.hidden, name))
    return open_topic(around, label, Topic(TopicKind.GROUPS, corner=name))


def without_corners(view: View) -> View:
    return replace(view, scope=replace(view.scope, corners=()))


def walk_lattice(view: View, direction: TopicKind, id: str) -> Step:
    """A turn in direction arrives at the structure that the walk came from."""
    label = f"{'above' if direction is TopicKind.GENERAL else 'below'} {id}"
    origin = view.topic.name if view.topic else ""
    return open_topic(replace(view, refined=""), label, Topic(direction, id), origin)


def change_order(view: View, by: int, containing: str = "") -> Step:
    """Raises UsageError past the lowest or highest order."""
    order = view.scope.order + by
    mining = _mining(view, replace(view.scope, order=order))
    return Step(f"order {order}", replace(mining, containing=containing))


def toggle_relation(view: View, relation: str) -> Step:
    """Raises UsageError if no relation would be left."""
    chosen = set(view.scope.relations) ^ {relation}
    scope = replace(view.scope, relations=tuple(name for name in MINED if name in chosen))
    return Step(f"{'with' if relation in chosen else 'without'} {relation}", _mining(view, scope))


def toggle_all_relations(view: View) -> Step:
    relations = STRUCTURAL if view.scope.relations == MINED else MINED
    scope = replace(view.scope, relations=relations)
    return Step(f"{relations_word(relations)} relations", _mining(view, scope))


def toggle_corner(view: View, name: str, label: str, *, is_enum: bool = False) -> Step:
    """Structures and idioms stay what they are, around other corners. An enum lets enums in."""
    corners = _toggled(view.scope.corners, name)
    scope = replace(view.scope, corners=corners, enums=view.scope.enums or is_enum)
    if not (view.lists_structures or view.lists_idioms):
        view = _mining(view, scope)
    view = replace(view, scope=scope, hidden=_without(view.hidden, name))
    return Step(f"{'with' if name in corners else 'drop'} {label}", view)


def toggle_hidden(view: View, name: str, label: str) -> Step:
    """A topic closes if it is about that class. Subsystems and groups are formed anew."""
    hidden, topic = _toggled(view.hidden, name), view.topic
    if topic and (name in (topic.name, topic.corner) or topic.kind is TopicKind.SUBSYSTEM):
        topic = None
    elif view.corner:
        topic = Topic(TopicKind.GROUPS, corner=view.corner)
    scope = replace(view.scope, corners=_without(view.scope.corners, name))
    verb = "hide" if name in hidden else "show"
    return Step(f"{verb} {label}", replace(view, scope=scope, hidden=hidden, topic=topic))


def refine(view: View, id: str, label: str) -> Step:
    return Step(f"refine {label}", replace(view, refined=id, topic=None))


def _mining(view: View, scope: Scope) -> View:
    """An id fixes its order and relations, so a change of those leaves what rests on an id."""
    return View(scope, hidden=view.hidden, roles=view.roles)


def _toggled(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(sorted(set(names) ^ {name}))


def _without(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
