"""One class as a corner: the concepts around it, and all that explains it.

`groups` has the concepts of its neighbours, `structures` those of the tuples that hold it, and
`explanation` gathers the answer of `explain`.
"""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.corners import explanation as explanation
    from fcamine.corners import groups as groups
    from fcamine.corners import neighbours as neighbours
    from fcamine.corners import structures as structures
else:
    __getattr__ = submodules(__name__)
