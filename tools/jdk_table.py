"""Write fcamine/java/symbols/jdk.table, the signatures of the JDK's exported types.

    python tools/jdk_table.py $JAVA_HOME/lib/src.zip

The table keeps names and types only: public and protected members of the types in packages that
a module exports to everyone, and of the hidden classes that those inherit from.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

import msgspec
from signatures import is_visible, signatures, with_supertypes

from fcamine.java.reader import Reader
from fcamine.java.symbols.jdk import TABLE, JdkTable, PackedJdk
from fcamine.java.symbols.scopes import open_index
from fcamine.java.symbols.table import pack_packages
from fcamine.java.syntax.declarations import ClassDeclaration, Unit
from fcamine.sources.files import read_source
from fcamine.sources.finding import find_sources


def main(source_zip: Path) -> None:
    listings, modules = [], {}
    for file in find_sources([source_zip], tests=True, samples=True).files:
        if file.path.endswith("module-info.java"):
            text = re.sub(r"/\*.*?\*/|//[^\n]*", "", read_source(file).decode(), flags=re.DOTALL)
            modules[file.path.partition("/")[0]] = text
        elif listing := Reader(None).read([file])[0].listing:
            listings.append(listing)
    exports = {module: exported_by(module, modules) for module in sorted(modules)}
    public = {package for packages in exports.values() for package in packages}
    index = open_index(listings, JdkTable(PackedJdk({}, {})))
    files = [index.file(listing) for listing in listings]
    offered = [c for file in files if file.package in public for c in file.classes.values()]
    needed = with_supertypes([cls for cls in offered if is_visible(cls.declaration.modifiers)])
    packages: dict[str, dict[str, Unit]] = defaultdict(dict)
    for listing, file in zip(listings, files, strict=True):
        imports = msgspec.msgpack.decode(listing.unit, type=Unit).imports
        for name, cls in sorted(file.classes.items()):
            if cls in needed:
                declaration = signatures(cls, needed)
                unit = Unit(file.package, used_imports(imports, declaration), (declaration,))
                packages[file.package][name] = unit
    table = PackedJdk(exports, pack_packages(packages))
    TABLE.write_bytes(msgspec.msgpack.encode(table))
    print(f"{len(needed):,} types in {len(packages)} packages, {TABLE.stat().st_size:,} bytes")


def exported_by(module: str, modules: dict[str, str]) -> list[str]:
    """A module's own packages, and those of the modules that it requires transitively."""
    packages = set(re.findall(r"\bexports\s+([\w.]+)\s*;", modules[module]))
    for required in re.findall(r"\brequires\s+transitive\s+([\w.]+)", modules[module]):
        packages.update(exported_by(required, modules))
    return sorted(packages)


def used_imports(imports: tuple[str, ...], declaration: ClassDeclaration) -> tuple[str, ...]:
    words = {
        "*",
        *re.findall(r"\w+", msgspec.json.encode(declaration).decode().replace("\\n", " ")),
    }
    return tuple(name for name in imports if name.rpartition(".")[2] in words)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
