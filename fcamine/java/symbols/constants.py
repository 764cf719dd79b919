"""Fold the constants that a route's path may be made of."""

from fcamine.java.symbols.lookup import find_field
from fcamine.java.symbols.scopes import NameScope, scope_of
from fcamine.java.symbols.types import Class, FieldSymbol
from fcamine.java.syntax.declarations import LITERAL, LONGEST_CONSTANT, FieldDeclaration, Terms


def fold(terms: Terms, scope: NameScope) -> list[str | None]:
    """The text of each term, or None if it is no literal and no constant of the project."""
    found: list[str | None] = []
    for term in terms:
        if term.startswith(LITERAL):
            found.append(term.removeprefix(LITERAL))
        else:
            field = _field(term, scope) if term else None
            found.append(value_of(field.owner, field.declaration) if field else None)
    return found


def value_of(owner: Class, field: FieldDeclaration) -> str | None:
    """None unless all of it is known."""
    if not field.value:
        return None
    scope, key = scope_of(owner), (owner, field.name)
    known = scope.file.constants
    if key not in known:
        known[key] = None  # in broken source, constants may be made of each other
        parts = fold(field.value, scope)
        text = "".join(filter(None, parts))
        known[key] = text if None not in parts and len(text) <= LONGEST_CONSTANT else None
    return known[key]


def _field(written: str, scope: NameScope) -> FieldSymbol | None:
    holder, _, name = written.rpartition(".")
    if holder:
        return find_field(scope.resolve(holder).cls, name)
    around: NameScope | None = scope
    while around is not None:
        if around.cls is not None and (field := find_field(around.cls, name)):
            return field
        around = around.parent
    imported = [find_field(cls, name) for cls in scope.file.static_imports(name)]
    return next(filter(None, imported), None)
