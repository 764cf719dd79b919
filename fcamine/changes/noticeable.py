"""Which changes of prominence and structures are worth a reviewer's attention.

Any new field shifts the prominence of hundreds of classes a little.
"""

from fcamine.changes.model import Shift
from fcamine.structures.model import Structure

MIN_SHIFT = 0.02
MIN_FACTOR = 1.5
MIN_INSTANCES = 3


def is_noticeable_shift(shift: Shift, types: int) -> bool:
    """In a small project, it must also pass the share of an average type."""
    low, high = sorted((shift.old, shift.new))
    return high - low >= max(MIN_SHIFT, 1 / types) and high >= MIN_FACTOR * low


def is_noticeable_structure(structure: Structure) -> bool:
    return bool(structure.patterns) or structure.instances >= MIN_INSTANCES
