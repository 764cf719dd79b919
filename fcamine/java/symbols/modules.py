"""The packages that `import module` brings in (JLS 7.5.5)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fcamine.java.symbols.jdk import JdkTable
from fcamine.java.symbols.roots import are_variants, nearest
from fcamine.java.syntax.declarations import ModuleDeclaration, PackedUnit


class ModuleGraph:
    """The modules that the project declares, and the JDK's."""

    def __init__(self, listings: Iterable[PackedUnit], jdk: JdkTable) -> None:
        self._jdk = jdk
        self._by_root = {each.root: each.module for each in listings if each.module}
        self._roots: dict[str, dict[str, str]] = defaultdict(dict)
        for root, module in self._by_root.items():
            self._roots[module.name][root] = root

    def packages(self, name: str, root: str) -> Iterator[tuple[str, str]]:
        """Those that a module passes on to code in a root, each with the root to seek it from."""
        importer, names = self._module_of(root), [name]
        for each in names:  # which grows
            found = nearest(self._roots.get(each, {}), root)
            if not found:
                yield from [(package, root) for package in self._jdk.exports(each)]
            for home in found:
                module = self._by_root[home]
                names += [other for other in module.transitive if other not in names]
                for package, friends in module.exports:
                    if not friends or (importer and importer.name in friends):
                        yield package, home

    def _module_of(self, root: str) -> ModuleDeclaration | None:
        """Its `module-info.java` may be in another source set, such as `src/main/java9`."""
        near = {
            home: module
            for home, module in self._by_root.items()
            if home == root or are_variants([home, root])
        }
        return next(iter(nearest(near, root)), None)
