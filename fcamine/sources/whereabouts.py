"""Say where a class or a file is that the user names, but that was not read."""

import re

from fcamine.errors import Setting
from fcamine.facts.paths import files_named, is_path
from fcamine.sources.contents import declared_classes, declared_package
from fcamine.sources.files import SourceFile, language_of, read_ascii
from fcamine.sources.model import Sources
from fcamine.sources.reasons import EXCLUDED, SETTINGS

_SUFFIX = re.compile(r"\.(?:java|kt|scala|groovy)$")


def whereabouts(sources: Sources, name: str) -> list[str | Setting]:
    """The parts of a message that says where a class is that was not read; empty if nowhere."""
    if is_path(name) and (found := _whereabouts_of_file(sources, name)):
        return found
    parts = _SUFFIX.sub("", name.strip()).replace("$", ".").partition("@")[0].split(".")
    # Java's files are named after their classes, while other languages put several in one.
    for file in sorted(sources.unread_files, key=lambda file: file.stem not in parts):
        if _declares(file, parts):
            language = language_of(file.name)
            return [f"{name!r} is a {language} class, in {file.path}; fcamine reads only Java"]
    for reason, files in sources.left_out_files.items():
        for file in files:
            if file.stem in parts and _declares(file, parts):
                return [f"{name!r} is in {file.path}, which ", *_how_to_read(reason)]
    return []


def _whereabouts_of_file(sources: Sources, path: str) -> list[str | Setting]:
    for file in files_named({file.path for file in sources.unread_files}, path):
        return [f"{file} is {language_of(file)}; fcamine reads only Java"]
    reasons = {f.path: reason for reason, files in sources.left_out_files.items() for f in files}
    for file in files_named(reasons, path):
        return [f"{file} ", *_how_to_read(reasons[file])]
    return []


def _how_to_read(reason: str) -> list[str | Setting]:
    if reason in SETTINGS:
        return [f"was left out as {reason}; ", Setting(SETTINGS[reason], True), " reads it"]
    if reason == EXCLUDED:
        return ["is excluded"]
    return [f"was left out ({reason}); name its folder to read it"]


def _declares(file: SourceFile, parts: list[str]) -> bool:
    """Whether a name is the end of the file's package, followed by classes that it declares."""
    data = read_ascii(file)
    # Java sees the functions at the top of `Util.kt` as those of a class `UtilKt`.
    declared = {f"{file.stem}Kt"} if file.name.endswith(".kt") else set()
    if parts[-1].encode(errors="replace") in data:
        declared |= declared_classes(data)
    package = list(parts)
    while package and package[-1] in declared:
        package.pop()
    if len(package) == len(parts):
        return False
    return not package or declared_package(data).split(".")[-len(package) :] == package
