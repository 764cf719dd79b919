"""What the JDK's types extend, so that a subclass of `IOException` counts as an `Exception`."""

from collections.abc import Iterable

from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.scopes import open_index
from fcamine.java.symbols.types import OBJECT


def jdk_ancestors(names: Iterable[str]) -> dict[str, list[str]]:
    """For those of the types that are the JDK's, their supertypes at any distance.

    >>> jdk_ancestors(["java.io.IOException", "org.x.Unknown"])
    {'java.io.IOException': ['java.lang.Exception', 'java.lang.Throwable', 'java.io.Serializable']}
    """
    index = open_index([], JdkTable.load())
    return {
        name: [above.qualified for above in cls.lineage if above.qualified not in (name, OBJECT)]
        for name in names
        if (cls := index.canonical(name, None))
    }
