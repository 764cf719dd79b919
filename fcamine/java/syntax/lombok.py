"""The accessors, builders and loggers that Lombok's annotations stand for."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.syntax.declarations import (
    ANY_NAME,
    GENERATED,
    ClassDeclaration,
    FieldDeclaration,
    MethodDeclaration,
    TypeParameter,
)
from fcamine.java.syntax.implicit import add_members

Annotations = dict[str, str]
"""The source text of each annotation, by its simple name."""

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
_CONSTRUCTORS = {
    "Data": "staticConstructor",
    "Value": "staticConstructor",
    "AllArgsConstructor": "staticName",
    "NoArgsConstructor": "staticName",
    "RequiredArgsConstructor": "staticName",
}
"""With the option that asks for a static factory."""
_ANY_ARGUMENTS = ("java.lang.Object...",)


class Annotated(NamedTuple):
    """The annotations of a class, of its written fields, and of its written methods."""

    on_class: Annotations
    on_fields: list[Annotations]
    on_methods: list[tuple[Annotations, list[str]]]
    """With the names of each method's parameters."""
    initialized: set[str]
    """The fields that have an initialiser."""


class _Property(NamedTuple):
    name: str
    type: str
    annotations: Annotations


def add_lombok_members(declaration: ClassDeclaration, annotated: Annotated) -> ClassDeclaration:
    on_class = annotated.on_class
    if "UtilityClass" in on_class:
        declaration = _all_static(declaration)
    own = _type_text(declaration.name, declaration.type_parameters)
    methods, properties = [], []
    for field, on_field in zip(declaration.fields, annotated.on_fields, strict=False):
        is_static = "static" in field.modifiers
        methods += _accessors(field, on_field if is_static else on_class | on_field, own)
        if not is_static:
            properties.append(_Property(field.name, field.type, on_field))
    methods += _constructors(declaration, annotated, own)
    loggers = [_LOGGERS[name] for name in on_class if name in _LOGGERS]
    fields = [FieldDeclaration("log", logger, "private static final") for logger in loggers]
    declaration = add_members(declaration, fields, methods)
    if builder := on_class.get("Builder") or on_class.get("SuperBuilder"):
        declaration = _add_builder(declaration, builder, own, properties)
    for method, (on_method, names) in zip(declaration.methods, annotated.on_methods, strict=False):
        if builder := on_method.get("Builder"):
            built = own if method.name == CONSTRUCTOR else method.returns
            parameters = zip(names, method.parameters, strict=True)
            properties = [_Property(name, type_, {}) for name, type_ in parameters]
            declaration = _add_builder(declaration, builder, built, properties)
    return declaration


def _all_static(cls: ClassDeclaration) -> ClassDeclaration:
    fields = [replace(each, modifiers=f"{each.modifiers} static") for each in cls.fields]
    methods = [replace(each, modifiers=f"{each.modifiers} static") for each in cls.methods]
    return replace(cls, fields=tuple(fields), methods=tuple(methods))


def _constructors(cls: ClassDeclaration, annotated: Annotated, own: str) -> list[MethodDeclaration]:
    """The constructors and static factories, whose parameters give lambdas their types."""
    on_class = annotated.on_class
    all_final = "Value" in on_class or "true" in on_class.get("FieldDefaults", "")
    settable, required = [], []
    for field, marks in zip(cls.fields, annotated.on_fields, strict=False):
        is_final = "final" in field.modifiers or (all_final and "NonFinal" not in marks)
        is_set = field.name in annotated.initialized and "Default" not in marks
        if "static" not in field.modifiers and not (is_final and is_set):
            settable.append(field.type)
            if not is_set and (is_final or "NonNull" in marks):
                required.append(field.type)
    by_annotation = {"NoArgsConstructor": [], "RequiredArgsConstructor": required, "Data": required}
    found = []
    for annotation, option in _CONSTRUCTORS.items():
        if annotation in on_class:
            types = tuple(by_annotation.get(annotation, settable))
            found.append(MethodDeclaration(CONSTRUCTOR, types, "", "public"))
            if name := _option(on_class[annotation], option):
                variables = cls.type_parameters
                found.append(MethodDeclaration(name, types, own, "public static", variables))
    return list(dict.fromkeys(found))


def _accessors(field: FieldDeclaration, marks: Annotations, own: str) -> list[MethodDeclaration]:
    style = marks.get("Accessors", "")
    is_fluent = _option(style, "fluent") == "true"
    is_chained = _option(style, "chain") == "true" or (is_fluent and not _option(style, "chain"))
    is_flag = field.type == "boolean"
    name = re.sub(r"^is(?=[A-Z])", "", field.name) if is_flag else field.name
    word = _capitalised(name)
    modifiers = "public static" if "static" in field.modifiers else "public"
    methods = []
    if _asks_for(marks, "Getter", "Data", "Value"):
        getter = field.name if is_fluent else ("is" if is_flag else "get") + word
        methods.append(MethodDeclaration(getter, (), field.type, modifiers, gives=field.name))
    if _asks_for(marks, "Setter", "Data") and "final" not in field.modifiers:
        setter, returns = field.name if is_fluent else f"set{word}", own if is_chained else "void"
        methods.append(MethodDeclaration(setter, (field.type,), returns, modifiers))
    if _asks_for(marks, "With", "Wither"):
        methods.append(MethodDeclaration(f"with{word}", (field.type,), own, modifiers))
    return methods


def _add_builder(
    owner: ClassDeclaration, annotation: str, built: str, properties: list[_Property]
) -> ClassDeclaration:
    name = _option(annotation, "builderClassName") or f"{_simple_name(built)}Builder"
    written = [member for member in owner.classes if member.name == name]
    empty = ClassDeclaration(name, "class", f"public static {GENERATED}", owner.type_parameters)
    builder = written[0] if written else empty
    returns = _type_text(name, builder.type_parameters)
    prefix = _option(annotation, "setterPrefix")
    steps = [
        MethodDeclaration(_option(annotation, "buildMethodName") or "build", (), built, "public")
    ]
    for each in properties:
        setter = prefix + _capitalised(each.name) if prefix else each.name
        steps.append(MethodDeclaration(setter, (each.type,), returns, "public"))
        if singular := each.annotations.get("Singular"):
            for step in (*_singulars(setter, singular), f"clear{_capitalised(each.name)}"):
                steps.append(MethodDeclaration(step, _ANY_ARGUMENTS, returns, "public"))
    if "SuperBuilder" in annotation:  # it also sets inherited fields, which this file cannot name
        steps.append(MethodDeclaration(ANY_NAME, _ANY_ARGUMENTS, returns, "public"))
    start = _option(annotation, "builderMethodName") or "builder"
    entries = [MethodDeclaration(start, (), returns, "public static", owner.type_parameters)]
    if _option(annotation, "toBuilder") == "true":
        entries.append(MethodDeclaration("toBuilder", (), returns, "public"))
    others = [member for member in owner.classes if member.name != name]
    classes = (*others, add_members(builder, [], steps))
    return add_members(replace(owner, classes=classes), [], entries)


def _singulars(plural: str, annotation: str) -> list[str]:
    """The names that the step for one element may have; the code will call only the right one."""
    if given := re.search(r'"(\w+)"', annotation):
        return [given[1]]
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ices", "ex"), ("children", "child"))
    return [plural.removesuffix(old) + new for old, new in endings if plural.endswith(old)]


def _asks_for(marks: Annotations, specific: str, *general: str) -> bool:
    if specific in marks:
        return "NONE" not in marks[specific]
    return any(name in marks for name in general)


def _option(annotation: str, name: str) -> str:
    match = re.search(rf'\b{name}\s*=\s*"?(\w*)', annotation)
    return match[1] if match else ""


def _type_text(name: str, parameters: tuple[TypeParameter, ...]) -> str:
    return f"{name}<{','.join(each.name for each in parameters)}>" if parameters else name


def _simple_name(written: str) -> str:
    return _capitalised(written.partition("<")[0].rpartition(".")[2].strip())


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
