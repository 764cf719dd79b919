"""Import a package's modules on first use, so that a command loads only what it needs.

numba, numpy, networkx, the parser and rich each take longer to import than a cached answer takes
to print. So the front ends and `Project` import a package, as in `from fcamine import render`, and
reach into it when they run, as in `render.graphml.graphml`. The package's `__init__.py`
lists those modules for type checkers, and sets `__getattr__ = submodules(__name__)`.
Where only one function needs such a library, that function imports it.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def submodules(package: str) -> Callable[[str], ModuleType]:
    """A module-level `__getattr__` (PEP 562) that imports the module of that name."""

    def load(name: str) -> ModuleType:
        if not has_submodule(package, name):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return load


def has_submodule(package: str, name: str) -> bool:
    return name.isidentifier() and name[0] != "_" and find_spec(f"{package}.{name}") is not None
