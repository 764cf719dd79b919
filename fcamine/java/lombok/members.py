"""Give a class the members and modifiers that Lombok would give it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from fcamine.java.lombok.accessors import accessors
from fcamine.java.lombok.annotations import LombokNames, access_level
from fcamine.java.lombok.builders import add_builders
from fcamine.java.lombok.constructors import constructors
from fcamine.java.lombok.target import AnnotatedClass
from fcamine.java.syntax.annotations import Marks, Options
from fcamine.java.syntax.code import ClassCode
from fcamine.java.syntax.declarations import (
    DELEGATE,
    GENERATED,
    ClassDeclaration,
    FieldDeclaration,
    MethodDeclaration,
)
from fcamine.java.syntax.implicit import with_modifiers
from fcamine.sources.lombok_config import Settings

_LOGGERS = {
    "CommonsLog": "org.apache.commons.logging.Log",
    "Flogger": "com.google.common.flogger.FluentLogger",
    "JBossLog": "org.jboss.logging.Logger",
    "Log": "java.util.logging.Logger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "Slf4j": "org.slf4j.Logger",
    "XSlf4j": "org.slf4j.ext.XLogger",
}
_ACCESS = ("public", "protected", "private")


def add_lombok_members(
    code: ClassCode, names: LombokNames, settings: Settings, style: Options | None = None
) -> None:
    """Change the declaration of a class, and those of its member classes."""
    cls = AnnotatedClass(code, names, settings, style or Options())
    for member in code.classes:
        add_lombok_members(member, names, settings, cls.style)
    code.declaration = replace(code.declaration, classes=tuple(c.declaration for c in code.classes))
    if code.declaration.kind in ("class", "enum"):
        _apply_modifiers(cls)
    cls.add([*accessors(cls), *constructors(cls), *_delegates(cls)], _loggers(cls))
    add_builders(cls)
    if "FieldNameConstants" in cls.marks:
        _add_field_names(cls, cls.marks["FieldNameConstants"])


def _apply_modifiers(cls: AnnotatedClass) -> None:
    """Those that `@Value`, `@FieldDefaults` and `@UtilityClass` imply."""
    code, old = cls.code, cls.code.declaration
    is_utility = "UtilityClass" in cls.marks
    for field in code.fields:
        implied = _field_defaults(cls, field.modifiers, cls.names.marks(field.annotations))
        field.modifiers = with_modifiers(field.modifiers, ["static"] if is_utility else implied)
    for method in code.methods if is_utility else ():
        modifiers = with_modifiers(method.declaration.modifiers, ["static"])
        method.declaration = replace(method.declaration, modifiers=modifiers)
    is_final = is_utility or ("Value" in cls.marks and "NonFinal" not in cls.marks)
    written = zip(old.fields, code.fields, strict=False)
    fields = [replace(field, modifiers=each.modifiers) for field, each in written]
    code.declaration = replace(
        old,
        modifiers=with_modifiers(old.modifiers, ["final"] if is_final else []),
        fields=(*fields, *old.fields[len(fields) :]),
        methods=(*[each.declaration for each in code.methods], *old.methods[len(code.methods) :]),
    )


def _field_defaults(cls: AnnotatedClass, modifiers: str, marks: Marks) -> list[str]:
    if "static" in modifiers:
        return []
    defaults = cls.marks.get("FieldDefaults", Options())
    is_value = "Value" in cls.marks and "FieldDefaults" not in cls.marks
    is_private = is_value or cls.is_set("fieldDefaults.defaultPrivate")
    access = access_level(defaults, "level", "PRIVATE" if is_private else "NONE")
    is_final = is_value or cls.is_set("fieldDefaults.defaultFinal")
    if "makeFinal" in defaults:
        is_final = defaults.flag("makeFinal")
    has_access = "PackagePrivate" in marks or any(word in modifiers for word in _ACCESS)
    implied = [access] if access and not has_access else []
    return [*implied, "final"] if is_final and "NonFinal" not in marks else implied


def _loggers(cls: AnnotatedClass) -> Iterator[FieldDeclaration]:
    # The declaration is `Logger Factory.create(TYPE)`, or `Logger.create(TYPE)`.
    custom = cls.setting("log.custom.declaration").partition("(")[0].split() or [""]
    types = _LOGGERS | {"CustomLog": custom[0] if custom[1:] else custom[0].rpartition(".")[0]}
    is_static = cls.setting("log.fieldIsStatic").lower() != "false"
    modifiers = "private static final" if is_static else "private final"
    for type_ in filter(None, map(types.get, cls.marks)):
        yield FieldDeclaration(cls.setting("log.fieldName", "log"), type_, modifiers)


def _delegates(cls: AnnotatedClass) -> Iterator[MethodDeclaration]:
    """Only another file can tell which methods these stand for: see `symbols/lookup.py`."""
    sources = [(field.name, field.type, field.marks) for field in cls.fields()]
    sources += [(m.declaration.gives, m.declaration.returns, marks) for m, marks in cls.methods]
    for field, own_type, marks in sources:
        if (options := marks.get("Delegate")) is not None:
            for type_ in options.classes("types") or [own_type]:
                types = (type_, *options.classes("excludes"))
                yield MethodDeclaration(DELEGATE, types, "void", "public", gives=field)


def _add_field_names(cls: AnnotatedClass, options: Options) -> None:
    owner = cls.code.declaration
    name = options.text("innerTypeName", cls.setting("fieldNameConstants.innerTypeName", "Fields"))
    kind, type_ = ("enum", name) if options.flag("asEnum") else ("class", "java.lang.String")
    names = [field.name for field in cls.fields() if "static" not in field.modifiers]
    if cls.is_set("fieldNameConstants.uppercase"):
        names = [re.sub(r"(?<=.)(?=[A-Z])", "_", each).upper() for each in names]
    classes = {each.name: each for each in owner.classes}
    old = classes.get(name) or ClassDeclaration(name, kind, f"public static {GENERATED}")
    written = {field.name for field in old.fields}
    added = [FieldDeclaration(n, type_, "public static final") for n in names if n not in written]
    classes[name] = replace(old, fields=(*old.fields, *added))
    cls.code.declaration = replace(owner, classes=tuple(classes.values()))
