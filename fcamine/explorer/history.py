"""Where the user is and how they got there, as frozen values."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fcamine.facts.model import MINED, STRUCTURAL
from fcamine.render.labels import relations_word
from fcamine.structures.model import Scope

TABS = STRUCTURES, PATTERNS, CLUSTERS, SUBSYSTEMS = (
    "Structures",
    "Patterns",
    "Clusters",
    "Subsystems",
)


class View(Struct, frozen=True):
    """Everything that decides what is listed."""

    scope: Scope
    refined: str = ""
    """The id of the structure whose variants are listed, if any."""
    hidden: tuple[str, ...] = ()
    tab: str = STRUCTURES


class Step(Struct, frozen=True):
    label: str
    view: View


class History(Struct, frozen=True):
    """The steps taken, and which of them is the current one.

    >>> history = History.start(Scope(order=2)).take(change_order(View(Scope(order=2)), 1))
    >>> [step.label for step in history.steps], history.moved(-1).view.scope.order
    (['order 2', 'order 3'], 2)
    """

    steps: tuple[Step, ...]
    at: int = 0

    @staticmethod
    def start(scope: Scope) -> "History":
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
        """A look at another tab is no step, but going back returns to the tab that was left."""
        step = replace(self.steps[self.at], view=replace(self.view, tab=tab))
        return replace(self, steps=(*self.steps[: self.at], step, *self.steps[self.at + 1 :]))


def change_order(view: View, by: int) -> Step:
    """Raises UsageError past the lowest or highest order."""
    order = view.scope.order + by
    return Step(f"order {order}", _mining(view, replace(view.scope, order=order)))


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
    """Variants stay variants, now around other corners. An enum lets the enums take part."""
    corners = _toggled(view.scope.corners, name)
    scope = replace(view.scope, corners=corners, enums=view.scope.enums or is_enum)
    refined = view.refined if view.tab == STRUCTURES else ""
    hidden = _without(view.hidden, name)
    return Step(f"{'corner' if name in corners else 'drop'} {label}", View(scope, refined, hidden))


def toggle_hidden(view: View, name: str, label: str) -> Step:
    hidden = _toggled(view.hidden, name)
    scope = replace(view.scope, corners=_without(view.scope.corners, name))
    verb = "hide" if name in hidden else "show"
    return Step(f"{verb} {label}", replace(view, scope=scope, hidden=hidden))


def refine(view: View, id: str, label: str) -> Step:
    return Step(f"refine {label}", replace(view, refined=id))


def _mining(view: View, scope: Scope) -> View:
    """An id fixes its order and relations, so a change of those leaves the variants."""
    return View(scope, hidden=view.hidden)


def _toggled(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(sorted(set(names) ^ {name}))


def _without(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
