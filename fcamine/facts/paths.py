"""From the path of a file, as people type or paste it, to the type that they mean."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator

from fcamine.facts.model import Facts, Type

_PLACE = re.compile(r"(.+\.(?:java|kt|scala|groovy))(?::(\d{1,9})(?::\d+)?:?)?")


def is_path(text: str) -> bool:
    """Whether it names a source file, perhaps with a line, and not a class.

    >>> is_path("core/Task.java:12"), is_path("Task.java"), is_path("Map.Entry@src/java.base")
    (True, True, False)
    """
    return bool(_PLACE.fullmatch(text.strip()))


def path_and_line(text: str) -> tuple[str, int]:
    r"""The line is 0 if none is given. A column is ignored.

    >>> path_and_line(r".\core\Task.java:12:5")
    ('core/Task.java', 12)
    """
    path, line = found.groups() if (found := _PLACE.fullmatch(text.strip())) else (text, 0)
    return posixpath.normpath(path.replace("\\", "/")), int(line or 0)


def stem(text: str) -> str:
    """The name of the class that a file is named after."""
    return posixpath.splitext(posixpath.basename(path_and_line(text)[0]))[0]


def files_named(files: Collection[str], text: str) -> list[str]:
    """Those of the files, which are relative to the source folder, that a path could stand for.

    >>> files_named(["a/T.java", "b/a/T.java", "b/U.java"], "/home/me/b/a/T.java")
    ['b/a/T.java']
    """
    path = path_and_line(text)[0]
    if path in files:
        return [path]

    def longest_ending(whole: str) -> list[str]:
        return sorted((file for file in files if whole.endswith(f"/{file}")), key=len)[-1:]

    # Unlike those of `Path`, these functions take any text without raising.
    on_disk = os.path.realpath(path) if os.path.isfile(path) else ""  # noqa: PTH113
    return (
        longest_ending(on_disk.replace("\\", "/"))
        or sorted(file for file in files if file.endswith(f"/{path}"))
        or longest_ending(path)
    )


def types_at(facts: Facts, text: str) -> list[str]:
    """The types that a path, perhaps with a line, could stand for."""
    by_file: dict[str, list[Type]] = {}
    for type_ in facts.types.values():
        file = type_.file or type_.component.replace(".", "/") + ".java"
        by_file.setdefault(file, []).append(type_)
    line = path_and_line(text)[1]
    return [
        name
        for file in files_named(by_file, text)
        for name in _type_at_line(line, by_file[file], facts)
        or _main_types(by_file[file], stem(file))
    ]


def _main_types(types: list[Type], file_stem: str) -> list[str]:
    """The type that the file is named after, or else all its top-level ones."""
    top = [type_.name for type_ in types if type_.name == type_.component]
    return [name for name in top if f".{name.partition('@')[0]}".endswith(f".{file_stem}")] or top


def _type_at_line(line: int, types: list[Type], facts: Facts) -> list[str]:
    """The facts do not say where a type ends, so the last line that they know of decides."""
    known = [
        (at, at == type_.line, type_.name)
        for type_ in types
        for at in _lines(type_, facts)
        if 0 < at <= line
    ]
    return [max(known)[2]] if known else []


def _lines(type_: Type, facts: Facts) -> Iterator[int]:
    yield type_.line
    if facts.members:
        members = facts.members[type_.name]
        yield from (field.line for field in members.fields)
        for method in members.methods:
            yield method.line
            yield from (call.line for call in (*method.calls, *method.other_calls))
