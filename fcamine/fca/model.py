"""The values that concept mining gives."""

from msgspec import Struct


class Concept(Struct, frozen=True, gc=False):
    """Some objects and all that they have in common, both in the order of the context."""

    extent: tuple[str, ...]
    intent: tuple[str, ...]
    support: int
    """The number of objects in the extent, or their total weight."""


class Node(Struct, frozen=True):
    """A concept in a line diagram. The reduced labelling names everything only once."""

    concept: Concept
    layer: int
    """The length of the longest path from the top."""
    own_attributes: tuple[str, ...]
    """The attributes that no concept above has."""
    own_objects: tuple[str, ...]
    """The objects that no concept below has."""


class Lattice(Struct, frozen=True):
    """Concepts by layer from the top, and within a layer from left to right."""

    nodes: tuple[Node, ...]
    covers: tuple[tuple[int, int], ...]
    """(upper, lower) positions in `nodes`, for each pair with no concept between them."""

    @property
    def layers(self) -> list[list[int]]:
        """The positions in `nodes` of each layer."""
        layers: dict[int, list[int]] = {}
        for position, node in enumerate(self.nodes):
            layers.setdefault(node.layer, []).append(position)
        return list(layers.values())
