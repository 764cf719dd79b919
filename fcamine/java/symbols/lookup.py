"""The member types, fields and methods that a class declares or inherits."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from msgspec.structs import replace

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.symbols.generics import seen_from
from fcamine.java.symbols.types import (
    EVERY_METHOD,
    MISSING,
    OBJECT,
    Class,
    FieldSymbol,
    JavaType,
    MethodSymbol,
    TypeVariable,
)
from fcamine.java.syntax.declarations import DELEGATE, GENERATED, PARTIAL, PATTERN

_OF_OBJECT = {("equals", 1), ("hashCode", 0), ("toString", 0)}
"""An interface that repeats one of these is still functional."""


def member_type(cls: Class, name: str) -> Class | None:
    """A declared or inherited member type."""
    if name in cls.classes:
        return cls.classes[name]
    visible = cls.visible_classes
    return (_inherited_classes(cls) if visible is None else visible).get(name)


def _inherited_classes(cls: Class) -> dict[str, Class]:
    """This is asked while supertypes are being resolved, so it cannot rely on the lineage."""
    found: dict[str, Class] = {}
    is_final = True
    seen: set[Class] = set()
    pending: list[tuple[Class, tuple[str, ...]]] = [(cls, ())]
    while pending:
        ancestor, hidden = pending.pop()
        if ancestor not in seen:
            seen.add(ancestor)
            for name, member in ancestor.classes.items():
                if not is_inherited(member.declaration.modifiers, ancestor, cls.package):
                    hidden += (name,)
                elif name not in hidden:
                    found.setdefault(name, member)
            parents = ancestor.parents
            pending += [(parent, hidden) for parent in reversed(parents)]
            is_final = is_final and (bool(parents) or ancestor.outer is None)
    if is_final:
        cls.visible_classes = found
    return found


def is_inherited(modifiers: str, owner: Class, package: str) -> bool:
    """Whether a class in the package inherits such a member of the owner."""
    if "public" in modifiers or "protected" in modifiers:
        return True
    return "private" not in modifiers and owner.package == package


def find_field(cls: Class, name: str) -> FieldSymbol | None:
    cls.note_lookup(name)
    if name not in cls.visible_fields:
        cls.visible_fields[name] = _search_field(cls, name)
    return cls.visible_fields[name]


def _search_field(cls: Class, name: str) -> FieldSymbol | None:
    hidden: dict[Class, JavaType] = {}
    for owner in cls.lineage:
        if name in owner.fields and owner not in hidden:
            if owner is cls or is_inherited(owner.fields[name].modifiers, owner, cls.package):
                return FieldSymbol(owner, owner.fields[name])
            hidden = owner.lineage
    return None


def find_methods(cls: Class, name: str) -> list[MethodSymbol]:
    """The overloads of a name, without the methods that others among them override."""
    cls.note_lookup(name)
    found = cls.visible_methods.get(name)
    if found is None:
        found = _search_methods(cls, name)
        for owner in cls.declarers(DELEGATE):
            added = {signature(m, cls.this): m for m, _, _ in delegated_methods(owner, name)}
            found = list((added | {signature(m, cls.this): m for m in found}).values())
        cls.visible_methods[name] = found
    return found


def delegated_methods(
    cls: Class, only: str = ""
) -> Iterator[tuple[MethodSymbol, MethodSymbol, MethodSymbol]]:
    """The methods that `@Delegate` adds to a class, each with its DELEGATE and its original."""
    for delegate in cls.methods(DELEGATE):
        type_, *excluded = delegate.parameters
        excluded.append(cls.scope.file.standard(OBJECT))
        for each in () if only else (type_, *excluded):
            each.cls.note_lookup(EVERY_METHOD)
        names = [only] if only else [name for each in type_.cls.lineage for name in each.overloads]
        for name in dict.fromkeys([name for name in names if name not in (CONSTRUCTOR, DELEGATE)]):
            rivals = [method for other in excluded for method in _search_methods(other.cls, name)]
            taken = {signature(each, each.owner.this) for each in (*rivals, *cls.methods(name))}
            for original in _search_methods(type_.cls, name):
                is_offered = "public" in original.declaration.modifiers and not original.is_static
                if is_offered and signature(original, type_) not in taken:
                    yield _adopted(original, type_, cls), delegate, original


def _adopted(original: MethodSymbol, site: JavaType, owner: Class) -> MethodSymbol:
    """A member of `site`, as if another class declared it."""
    method = original.copy()
    method.owner = owner
    method.declaration = replace(original.declaration, modifiers=f"public {GENERATED}", gives="")
    method.parameters = [seen_from(each, site, original.owner) for each in original.parameters]
    method.erased_parameters = signature(original, site)
    method.returns = seen_from(original.returns, site, original.owner)
    return method


def methods_of(type_: JavaType, name: str) -> tuple[JavaType, list[MethodSymbol]]:
    """The overloads of a name, and the type or the bound of it that has them."""
    if isinstance(type_, TypeVariable):
        for bound in type_.bounds:
            site, methods = methods_of(bound, name)
            if methods:
                return site, methods
    return type_, find_methods(type_.cls, name) or _matching_pattern(type_.cls, name)


def _matching_pattern(cls: Class, name: str) -> list[MethodSymbol]:
    for owner in cls.declarers(PATTERN):
        for pattern in owner.overloads[PATTERN]:
            if fnmatchcase(name, pattern.gives):
                return [MethodSymbol(owner, replace(pattern, name=name, gives=""))]
    return []


def _search_methods(cls: Class, name: str) -> list[MethodSymbol]:
    owners = cls.declarers(name)
    if owners == [cls]:
        return cls.methods(name)
    by_signature: dict[tuple[str, ...], MethodSymbol] = {}
    for owner in owners:
        for method in owner.methods(name):
            if owner is cls or _is_passed_on(method, cls):
                rival = by_signature.setdefault(signature(method, cls.this), method)
                if rival is not method and _overrides(method, rival):
                    by_signature[signature(method, cls.this)] = method
    return list(by_signature.values())


def _is_passed_on(method: MethodSymbol, heir: Class) -> bool:
    if method.is_static and method.owner.declaration.kind == "interface":
        return False
    return is_inherited(method.declaration.modifiers, method.owner, heir.package)


def _overrides(method: MethodSymbol, rival: MethodSymbol) -> bool:
    """Whether a method wins over one with its signature that comes earlier in the lineage."""
    if method.owner.declaration.kind != "interface" or method.owner in rival.owner.lineage:
        return False
    if rival.owner.declaration.kind != "interface":
        return "abstract" in rival.declaration.modifiers  # either would do; this is javac's choice
    returns, rival_returns = method.returns.cls, rival.returns.cls
    is_narrower = returns is not rival_returns and rival_returns in returns.lineage
    return rival.owner in method.owner.lineage or is_narrower


def signature(method: MethodSymbol, site: JavaType) -> tuple[str, ...]:
    """The erased parameter types of a method as a member of a type."""
    if not method.owner.variables:
        return method.erased_parameters
    return tuple([seen_from(each, site, method.owner).erased_name for each in method.parameters])


def overridden(method: MethodSymbol) -> tuple[str, ...]:
    """The names of the supertypes that declare a method that this one overrides."""
    cls, name = method.owner, method.name
    if method.is_static or name == CONSTRUCTOR or "private" in method.declaration.modifiers:
        return ()
    found: tuple[str, ...] = ()
    for owner in cls.declarers(name):
        if owner is not cls:
            for other in owner.methods(name):
                if _has_signature(other, method) and _is_passed_on(other, cls):
                    found += (owner.name,)
                    break
    return found


def overridden_in_library(
    method: MethodSymbol, is_marked: bool, calls_super: bool
) -> tuple[str, ...]:
    """The supertype from a missing library whose method this one overrides, if that can be told.

    No known supertype may declare it. Then `@Override` points to the only missing supertype, and a
    call of the same method on `super` to the missing superclass.
    """
    cls = method.owner
    missing = [c for c in cls.lineage if c.is_opaque or PARTIAL in c.declaration.modifiers]
    if calls_super:
        for _ in cls.lineage:  # no more steps than that, even if the superclasses form a cycle
            cls = cls.parents[0] if cls.parents and cls.source != MISSING else cls
        return (cls.name,) if cls.source == MISSING else ()
    is_accessor = cls.declaration.kind == "record" and method.name in cls.fields
    return (missing[0].name,) if is_marked and len(missing) == 1 and not is_accessor else ()


def _has_signature(inherited: MethodSymbol, method: MethodSymbol) -> bool:
    if len(inherited.parameters) != len(method.parameters):
        return False
    if inherited.parameters == method.parameters:
        return True
    own = signature(method, method.owner.this)
    return own in (signature(inherited, method.owner.this), signature(inherited, inherited.owner))


def functional_method(cls: Class) -> MethodSymbol | None:
    """The one abstract method of an interface."""
    if cls.declaration.kind != "interface":
        return None
    cls.note_lookup(EVERY_METHOD)
    if "" not in cls.visible_methods:  # no method has that name
        names = {name: None for owner in cls.lineage for name in _abstract_names(owner)}
        methods = [method for name in names for method in find_methods(cls, name)]
        cls.visible_methods[""] = [m for m in methods if "abstract" in m.declaration.modifiers]
    abstract = cls.visible_methods[""]
    return abstract[0] if len(abstract) == 1 else None


def _abstract_names(cls: Class) -> list[str]:
    return [
        method.name
        for method in cls.declaration.methods
        if "abstract" in method.modifiers
        and (method.name, len(method.parameters)) not in _OF_OBJECT
    ]
