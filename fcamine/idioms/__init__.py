"""The designs that a project repeats: structures whose roles say who plays them.

`mining` runs the steps. `scaling` turns relations into attributes of each family's members,
`concepts` has the miner find what they share, `contenders` measures the results, `ranking` orders
them, and `roles` and `wording` make values of them. `model` has those values, and docs/idioms.md
the definitions.
"""

from hashlib import sha256
from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

ID_PREFIX = "i-"
MIN_INSTANCES = 3
"""The default for the fewest independent instances that make an idiom."""


def id_prefix(corner: str) -> str:
    """How the ids of a corner's typed structures start, by which `show` finds the corner."""
    return f"{ID_PREFIX}{sha256(corner.encode()).hexdigest()[:5]}-"


if TYPE_CHECKING:
    from fcamine.idioms import graphs as graphs
    from fcamine.idioms import matching as matching
    from fcamine.idioms import mining as mining
    from fcamine.idioms import patterns as patterns
    from fcamine.idioms import variants as variants
else:
    __getattr__ = submodules(__name__)
