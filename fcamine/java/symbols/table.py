"""The declarations of types that are not in the source, as the scripts in `tools/` write them.

A table maps each package to the compressed units of its top-level types, so that a project unpacks
only the packages that it names.
"""

import zlib

import msgspec

from fcamine.java.syntax.declarations import Unit


class SignatureTable:
    def __init__(self, packages: dict[str, bytes]) -> None:
        self._packages = packages
        self._unpacked: dict[str, dict[str, msgspec.Raw]] = {}

    def has_package(self, package: str) -> bool:
        return package in self._packages

    def unit(self, package: str, name: str) -> Unit | None:
        """A unit that holds just this top-level type."""
        if not self.has_package(package):
            return None
        if package not in self._unpacked:
            packed = zlib.decompress(self._packages[package])
            self._unpacked[package] = msgspec.msgpack.decode(packed, type=dict[str, msgspec.Raw])
        unit = self._unpacked[package].get(name)
        return None if unit is None else msgspec.msgpack.decode(unit, type=Unit)


def pack_packages(packages: dict[str, dict[str, Unit]]) -> dict[str, bytes]:
    return {
        name: zlib.compress(msgspec.msgpack.encode(packages[name]), level=9)
        for name in sorted(packages)
    }
