"""Parse and resolve Java source, giving facts. Knows nothing of mining."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.java import extract as extract
    from fcamine.java import update as update
else:
    __getattr__ = submodules(__name__)
