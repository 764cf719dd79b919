"""Formal contexts and their concepts. Knows nothing of classes.

`miner.py` has the calls. Each prepares the context (`prepared.py`) and starts a search
(`search.py`), which `threads.py` shares among the cores and `limits.py` watches. The algorithm
itself is in `close_by_one.py`.
"""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.fca import context as context
    from fcamine.fca import covers as covers
    from fcamine.fca import formats as formats
    from fcamine.fca import lattice as lattice
    from fcamine.fca import miner as miner
else:
    __getattr__ = submodules(__name__)
