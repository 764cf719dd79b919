"""What changed in the design between the facts of two versions."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.changes import clusters as clusters
    from fcamine.changes import conventions as conventions
    from fcamine.changes import cycles as cycles
    from fcamine.changes import idioms as idioms
    from fcamine.changes import leftovers as leftovers
    from fcamine.changes import routes as routes
else:
    __getattr__ = submodules(__name__)
