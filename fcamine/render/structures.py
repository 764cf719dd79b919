"""Structures as text: a list of cards, or one in full."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from fcamine.render import terminal as ui
from fcamine.render.diagram import Caption, Diagram
from fcamine.render.labels import Labels
from fcamine.structures import ids
from fcamine.structures.model import (
    Instance,
    Intent,
    Structure,
)

Examples = Sequence[Instance]

_PLAYERS_SHOWN = 8
_DESIGNS_SHOWN = 8
_NEIGHBOURS_SHOWN = 4
_INCIDENTAL = "Incidental instances need a static field, a shared helper or generated code."
NEIGHBOURS_LEFT_OUT = "Its neighbours are left out, as mining them is slow here; add --neighbours."


def captions(structure: Structure, examples: Examples, labels: Labels) -> list[Caption]:
    """Name the roles. The first names come from one real instance, so they read true together."""
    named = []
    for index, role in enumerate(structure.roles):
        names = [example.classes[index] for example in examples[:_PLAYERS_SHOWN]]
        names += [player.name for player in role.top[:_PLAYERS_SHOWN]]
        named.append(Caption(tuple(labels.names(dict.fromkeys(names))), role.players))
    return named


def diagram(structure: Structure, examples: Examples, labels: Labels) -> Diagram:
    return Diagram(structure.intent, tuple(captions(structure, examples, labels)), added(structure))


def added(structure: Structure) -> Intent:
    """What a variant has beyond its parent; nothing for any other structure."""
    parent, dot, _ = structure.id.rpartition(".")
    inherited = ids.decode(parent)[1] if dot else structure.intent
    return tuple(attribute for attribute in structure.intent if attribute not in inherited)


def remark(structure: Structure) -> str:
    """Why a structure ranks where it does, or what a variant adds."""
    if new := added(structure):
        return "adds " + ", ".join(f"{i} {relation} {j}" for relation, i, j in new)
    return structure.reason


def headline(structure: Structure) -> Text:
    return Text("  ").join(_headline_parts(structure))


def _headline_parts(structure: Structure) -> list[Text]:
    counts = ui.count(structure.instances, "instance")
    if structure.tuples != structure.instances:
        counts += f" ({structure.tuples:,} tuples)"
    parts = [Text(structure.id, ui.ID), Text(", ".join(structure.patterns), ui.PATTERN)]
    parts += [Text(counts), Text(remark(structure), ui.FAINT)]
    return [part for part in parts if part]


def players_table(structure: Structure, labels: Labels) -> RenderableType:
    """Each role's players, with the number of tuples that each is in."""
    rows: list[list[str | Text]] = []
    for number, role in enumerate(structure.roles, start=1):
        top = role.top[:_PLAYERS_SHOWN]
        players = [f"{labels.name(player.name)} ({player.tuples:,})" for player in top]
        rows.append([Text(str(number), ui.FAINT), ui.some(players, _PLAYERS_SHOWN, role.players)])
    return ui.grid([">", ""], rows)
