"""Design patterns and the user's own queries, matched against the facts."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.patterns import detect as detect
    from fcamine.patterns import find as find
    from fcamine.patterns import model as model
    from fcamine.patterns import shapes as shapes
else:
    __getattr__ = submodules(__name__)
