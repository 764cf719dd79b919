"""Find the project types that a string literal or a comment names."""

import re
from collections.abc import Iterator

from fcamine.java.symbols.scopes import FileScope, NameScope
from fcamine.java.symbols.types import PROJECT, Class, JavaType

_PATH = re.compile(r"[\w.$]++(?:/[\w$]++)*+")
_SEPARATOR = re.compile(r"[.$/]")
_SPACE_BETWEEN_WORDS = re.sub(rb"[^\w$\x80-\xff]", b" ", bytes(range(256)))
_SEVERAL_WORDS = re.compile(r"[A-Z]\w*?(?:[a-z\d][A-Z]|[A-Z][A-Z][a-z])")


def named_in_comment(comment: bytes, scope: NameScope) -> Iterator[Class]:
    """A word means the top-level type that it would mean in code, or else the only one so named."""
    words = set(comment.translate(_SPACE_BETWEEN_WORDS).decode().split())
    scope.file.sought |= words
    for name in scope.file.index.packages_of.keys() & words:
        for cls in _meanings(name, comment, scope):
            if isinstance(cls, Class) and cls.source == PROJECT and cls.outer is cls.scope.file:
                yield cls


def _meanings(name: str, comment: bytes, scope: NameScope) -> list[JavaType | None]:
    file = scope.file
    packages = file.index.packages_of[name]
    is_word = name.islower()
    if len(packages) == 1 and not is_word:
        meant = file.single.get(name) or f"{file.package}.{name}"  # which spares most searches
        if meant == f"{packages[0]}.{name}" or scope.find(name) is None:
            return [file.index.top_level(packages[0], name, file.root)]
    written = [each for each in packages if each and f"{each}.{name}".encode() in comment]
    if written or is_word:
        return [file.index.top_level(package, name, file.root) for package in written]
    return [scope.find(name)]


def named_in_string(literal: str, file: FileScope) -> Iterator[Class]:
    """A qualified name counts anywhere in the text, and a shorter one if it is all the text."""
    for path in _PATH.findall(literal):
        parts = _SEPARATOR.split(path)
        file.sought.update(parts)
        for position, name in enumerate(parts):
            if name in file.index.packages_of:
                before, after = parts[:position], parts[position + 1 :]
                found = _qualified(".".join(before), name, after, file)
                if found is None and path == literal:
                    found = _abbreviated(before, name, after, file)
                if found is not None and found.source == PROJECT:
                    yield found
                    break


def _qualified(package: str, name: str, after: list[str], file: FileScope) -> Class | None:
    """What follows the name of a class may be member types, and then anything else."""
    if not package or package not in file.index.packages_of[name]:
        return None
    cls = file.index.top_level(package, name, file.root)
    for part in after:
        if (member := _member(cls, part)) is None:
            break
        cls = member
    return cls


def _abbreviated(before: list[str], name: str, after: list[str], file: FileScope) -> Class | None:
    """The end of just one class's name. A single word such as "Error" is more often just a word."""
    index, start = file.index, ".".join(before).lstrip(".")
    if not (before or after or _SEVERAL_WORDS.match(name)) or index.jdk.has_package(start):
        return None
    packages = [p for p in index.packages_of[name] if not start or p.endswith(f".{start}")]
    if len(packages) != 1:
        return None
    cls = index.top_level(packages[0], name, file.root)
    if not before and file.find(name) not in (None, cls):  # the file means another by that name
        return None
    for part in after:
        cls = _member(cls, part)
    return cls


def _member(cls: Class | None, name: str) -> Class | None:
    if cls is None:
        return None
    cls.note_lookup(name)
    if member := cls.classes.get(name):
        member.note_lookup(name)  # its own name changes if another root comes to declare it
    return member
