"""What to ask next, as values that each front end spells in its own way."""

from msgspec import Struct

from fcamine.errors import Setting
from fcamine.facts.model import MINED, STRUCTURAL
from fcamine.structures.model import Scope

LIMITS = Setting("max_seconds"), " or ", Setting("max_gigabytes")
"""What to raise when a part of an answer is refused."""


class Question(Struct, frozen=True):
    """A question about the same project, named as its command, with the keywords of its call."""

    name: str
    settings: tuple[Setting, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.settings))})"


def ask(question: str, /, **settings: object) -> Question:
    """A setting that is None, False or empty is left at its default.

    >>> str(ask("idioms", corners=(), min_instances=2))
    'idioms(min_instances=2)'
    """
    given = ((name, value) for name, value in settings.items() if value is not False)
    return Question(question, tuple(Setting(*pair) for pair in given if pair[1] not in (None, ())))


def mining_settings(scope: Scope) -> dict[str, object]:
    """Those in which a scope differs from the default."""
    default = Scope()
    names = "order", "relations", "corners", "min_instances", "enums"
    values = {name: getattr(scope, name) for name in names}
    changed = {name: value for name, value in values.items() if value != getattr(default, name)}
    if "relations" in changed:
        changed["relations"] = relations_word(scope.relations)
    return changed


def relations_word(relations: tuple[str, ...]) -> str:
    """As the setting `relations` takes them."""
    return {STRUCTURAL: "structural", MINED: "all"}.get(relations, ",".join(relations))
