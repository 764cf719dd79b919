"""The JSON facts file, which holds everything: types, evidence, members and coverage.

Each version only adds keys, and columns at the end of the members' arrays. So an older file is read
by the same types, with the new values empty, and its facts keep the version to say why they are.
"""

from pathlib import Path
from sys import intern
from typing import Generic, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict

from fcamine.errors import InputError
from fcamine.facts.members import (
    Call,
    Field,
    Members,
    MemberTable,
    Mention,
    Method,
    PathMapping,
    Publication,
    Write,
)
from fcamine.facts.model import KINDS, RELATIONS, VERSION, Coverage, Descriptor, Fact, Facts, Type
from fcamine.runtime.documents import read_document

FORMAT = "fcamine-facts"


class Located(Struct, frozen=True, gc=False):
    """A fact that names its file."""

    relation: str
    source: str
    target: str
    file: str = ""
    line: int = 0
    count: int = 1


class _Marked(Located, frozen=True, gc=False):
    static: bool = False


_Relation = TypeVar("_Relation", bound=Located)


class _Document(Struct, Generic[_Relation], frozen=True):
    format: str
    version: int
    types: list[Type]
    relations: list[_Relation]
    coverage: Coverage | None = None
    member_columns: dict[str, tuple[str, ...]] = {}
    """Members are too many to repeat their keys, so they are arrays, and this is their legend."""
    members: dict[str, Raw] | None = None
    """Converted one type at a time, since all at once would take five times their packed size."""
    descriptors: tuple[Descriptor, ...] = ()


def located(fact: Fact, facts: Facts) -> Located:
    file = facts.types[fact.source].file
    return Located(fact.relation, fact.source, fact.target, file, fact.line, fact.count)


def to_json(facts: Facts) -> bytes:
    """The facts as a JSON document that `read_json` reads back whole."""
    relations = [located(fact, facts) for fact in facts.relations]
    if facts.version > 1:
        pairs = zip(relations, facts.relations, strict=True)
        relations = [_Marked(**asdict(row), static=fact.static) for row, fact in pairs]
    rows = (Members, Field, Method, Call, Write, Mention, Publication, PathMapping)
    columns = {row.__name__.lower(): row.__struct_fields__ for row in rows}
    members = None
    if (table := facts.members) is not None:
        members = {name: Raw(msgspec.json.encode(table.unpack(name))) for name in facts.types}
    types = list(facts.types.values())
    document = _Document(
        FORMAT, facts.version, types, relations, facts.coverage, columns, members, facts.descriptors
    )
    return msgspec.json.encode(document) + b"\n"


def read_json(path: Path, encoding: str | None = None) -> Facts:
    """Read a JSON facts file, or raise InputError naming what is wrong with it."""
    document = read_document(path, _Document[_Marked], FORMAT, VERSION, "a facts file", encoding)
    types = {type_.name: type_ for type_ in sorted(document.types, key=lambda type_: type_.name)}
    for type_ in types.values():
        if type_.kind not in KINDS or type_.component not in types:
            raise InputError(f"{path}: {type_.name!r} has an unknown kind or component")
    relations = {}
    for index, row in enumerate(document.relations):
        if row.relation not in RELATIONS or row.source not in types or row.target not in types:
            raise InputError(f"{path}: unknown relation or type at `$.relations[{index}]`")
        key = intern(row.relation), types[row.source].name, types[row.target].name  # fewer strings
        relations[key] = Fact(*key, row.line, max(row.count, 1), row.static)
    if document.members is not None and document.members.keys() != types.keys():
        raise InputError(f"{path}: `$.members` and `$.types` name different types")
    members = None if document.members is None else _packed(document.members, path)
    version = max(document.version, 1)
    if any(each.name not in types for each in document.descriptors):
        raise InputError(f"{path}: `$.descriptors` names an unknown type")
    found = tuple(sorted(relations.values()))
    return Facts(types, found, members, document.coverage, version, document.descriptors)


def _packed(members: dict[str, Raw], path: Path) -> MemberTable:
    decoder, packed = msgspec.json.Decoder(Members), {}
    for name, text in members.items():
        try:
            packed[name] = msgspec.msgpack.encode(decoder.decode(text))
        except msgspec.DecodeError as error:
            raise InputError(f"{path}: the members of {name!r} are malformed: {error}") from error
    return MemberTable(packed)
