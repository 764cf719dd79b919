"""Idioms as text, as drawings and as records."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from fcamine.idioms.model import Idiom
from fcamine.render import terminal as ui
from fcamine.render.diagram import Caption, Diagram
from fcamine.render.labels import Labels
from fcamine.structures.model import Intent

Classes = Sequence[str | None]

_WITH_DIAGRAM = 3
_WITH_EVIDENCE = 2
_SIDE_BY_SIDE = 3


def summary_row(idiom: Idiom, labels: Labels) -> list[Text]:
    """The id, the support, and the idiom as a sentence."""
    title = f"{', '.join(idiom.patterns)}: " if idiom.patterns else ""
    words = Text.assemble((title, ui.PATTERN), idiom.summary)
    return [Text(idiom.id, ui.ID), Text(f"{idiom.support:,}×"), words]


def headline(idiom: Idiom) -> Text:
    parts = [Text(idiom.id, ui.ID), Text(idiom.name, ui.NAME)]
    parts += [Text(", ".join(idiom.patterns), ui.PATTERN), Text(f"{idiom.support:,}×")]
    return Text("  ").join(part for part in parts if part)


def diagram(idiom: Idiom, labels: Labels) -> Diagram:
    """Each box names its role's player in the most typical instance, and who else may play it.

    Of the relations of a class that all instances share, only those with role 1 are drawn.
    """
    captions = [
        Caption((example,), role.players, "" if role.single else role.label, role.optional)
        for role, example in zip(idiom.roles, _examples(idiom, labels), strict=True)
    ]
    singles = {number for number, role in enumerate(idiom.roles, start=1) if role.single}
    drawn = (a for a in _as_drawn(idiom) if 1 in a[1:] or singles.isdisjoint(a[1:]))
    return Diagram(tuple(drawn), tuple(captions))


def outline(idiom: Idiom, labels: Labels) -> Diagram:
    """The diagram with only what finds each role, and without the classes that all share."""
    order = 2 + sum(not role.single for role in idiom.roles[2:])  # single roles come last
    linked = [{n, role.link.role} for n, role in enumerate(idiom.roles[:order], 1) if role.link]
    whole = diagram(idiom, labels)
    return Diagram(tuple(a for a in whole.intent if {a[1], a[2]} in linked), whole.captions[:order])


def shares(idiom: Idiom) -> list[str]:
    """For each role, how usual it is: `85 of 89`.

    For role 1 these are the classes with its traits that play it. For any other, they are the
    players of role 1 that have it filled.
    """
    lead = idiom.roles[0]
    others = [f"{role.filled:,} of {lead.players:,}" for role in idiom.roles[1:]]
    return [f"{lead.players:,} of {lead.family:,}", *others]


def roles_table(idiom: Idiom, labels: Labels) -> RenderableType:
    """Who plays each role, how usual that is, and its player in a typical instance."""
    rows: list[list[str | Text]] = []
    described = zip(idiom.roles, shares(idiom), _examples(idiom, labels), strict=True)
    for number, (role, share, example) in enumerate(described, start=1):
        usual = Text(share if role.optional or not role.single else "", ui.NUMBER)
        rows.append(
            [Text(str(number), ui.FAINT), role.label, usual, "" if role.single else example]
        )
    return ui.grid([">", "", ">", ""], rows)


def _examples(idiom: Idiom, labels: Labels) -> list[str]:
    """For each role, its player in the first instance that fills it."""
    return [
        labels.name(next(filter(None, column))) for column in zip(*idiom.instances, strict=True)
    ]


def _as_drawn(idiom: Idiom) -> Intent:
    """UML has one arrow for a supertype, at whatever distance."""
    return tuple(("specializes" if r == "inherits" else r, i, j) for r, i, j in idiom.intent)
