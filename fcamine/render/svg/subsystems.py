"""Draw one level of the subsystems as a map."""

from collections.abc import Sequence

from fcamine.clusters.model import Group, Subsystems
from fcamine.documents.labels import Labels
from fcamine.render.svg.dependency_map import Region, map_figure
from fcamine.render.svg.figure import Figure, anchor

_MOST_BOXES = 40
_KEY_CLASSES = 2


def subsystems_svg(subsystems: Subsystems, labels: Labels) -> str:
    """An SVG document of the outline's top level, or of all subsystems if few were asked for."""
    groups = subsystems.outline
    if not subsystems.automatic and subsystems.k <= _MOST_BOXES:
        groups = tuple(part for group in groups for part in group.subsystems())
    return subsystems_figure(subsystems, groups, labels).document()


def subsystems_figure(
    subsystems: Subsystems, groups: Sequence[Group], labels: Labels, narrow: bool = False
) -> Figure:
    """A map of some groups of the outline."""
    regions = [
        Region(
            group.label,
            group.size,
            anchor("subsystem", group.id),
            labels.names(group.key_classes[:_KEY_CLASSES]),
        )
        for group in groups
    ]
    dependencies = subsystems.dependencies_among(groups)
    return map_figure("Map of the subsystems", regions, dependencies, narrow)
