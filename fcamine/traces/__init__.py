"""Follow the calls between methods: paths, outlines, callers, and why there may be none."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.traces import tracing as tracing
else:
    __getattr__ = submodules(__name__)
