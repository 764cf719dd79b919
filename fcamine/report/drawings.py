"""The drawings of a page, each laid out for the room that it has."""

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup

from fcamine.architecture.modules import Module
from fcamine.clusters.model import Clustering, Group, Subsystems
from fcamine.documents.labels import Labels
from fcamine.documents.model import Diagram
from fcamine.documents.modules import unread
from fcamine.render.svg.dendrogram import dendrogram_figure
from fcamine.render.svg.dependency_map import Region, map_figure
from fcamine.render.svg.figure import Figure, anchor
from fcamine.render.svg.structure import blank_figure, structure_figure
from fcamine.render.svg.subsystems import subsystems_figure
from fcamine.report.nesting import module_dependencies
from fcamine.structures.model import Structure

_CARD = 390
"""The width in pixels that fits a card or a phone with hardly any shrinking."""
_PAGE = 1200


def in_card(diagram: Diagram, address: str) -> Markup:
    return _framed(_fitted(diagram, address, _CARD))


def in_page(diagram: Diagram, address: str) -> Markup:
    return _framed(_fitted(diagram, address, _PAGE))


def blank(structure: Structure) -> Markup:
    return _framed(blank_figure(structure.intent, len(structure.roles)))


def dendrogram(clustering: Clustering, labels: Labels) -> Markup:
    return _framed(dendrogram_figure(clustering, labels))


def subsystem_map(subsystems: Subsystems, groups: Sequence[Group], labels: Labels) -> Markup:
    return _for_both(partial(subsystems_figure, subsystems, groups, labels))


def module_map(modules: Sequence[Module]) -> Markup:
    regions = [
        Region(m.label, m.classes, anchor("module", m.name), notes=(unread(m),)) for m in modules
    ]
    dependencies = module_dependencies(modules)
    return _for_both(partial(map_figure, "Map of the modules", regions, dependencies))


def _fitted(diagram: Diagram, address: str, width: float) -> Figure:
    """Its "+5 more" leads to `address`."""
    return structure_figure(diagram.intent, diagram.captions, width=width, more=address)


def _for_both(draw: Callable[[bool], Figure]) -> Markup:
    """A figure for a wide screen and, unless that one will do, another for a phone."""
    wide = draw(False)
    if wide.width <= _CARD:
        return _framed(wide)
    return _framed(wide, "figure wide") + _framed(draw(True), "figure narrow")


def _framed(figure: Figure, style: str = "figure") -> Markup:
    return Markup(f'<div class="{style}">{figure.inline()}</div>')
