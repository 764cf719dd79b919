"""The declarations of the JDK's exported types, which `tools/jdk_table.py` writes."""

from pathlib import Path

import msgspec

from fcamine.java.symbols.table import SignatureTable

TABLE = Path(__file__).with_name("jdk.table")


class PackedJdk(msgspec.Struct, frozen=True):
    exports: dict[str, list[str]]
    """The packages that `import module` brings in, by module."""
    packages: dict[str, bytes]


class JdkTable(SignatureTable):
    def __init__(self, table: PackedJdk) -> None:
        super().__init__(table.packages)
        self._exports = table.exports

    @classmethod
    def load(cls) -> "JdkTable":
        return cls(msgspec.msgpack.decode(TABLE.read_bytes(), type=PackedJdk))

    def exports(self, module: str) -> list[str]:
        return self._exports.get(module, [])
