"""What any program needs at run time: cache, files, limits, processes and compiled kernels."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.runtime import charsets as charsets
    from fcamine.runtime import heap as heap
    from fcamine.runtime import work as work
else:
    __getattr__ = submodules(__name__)
