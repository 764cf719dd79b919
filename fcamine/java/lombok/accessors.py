"""`@Getter`, `@Setter`, `@With` and `@WithBy`, also as parts of `@Data` and `@Value`."""

from collections.abc import Iterator

from fcamine.java.lombok.annotations import access_level
from fcamine.java.lombok.target import AnnotatedClass, Property
from fcamine.java.syntax.annotations import Options
from fcamine.java.syntax.declarations import MethodDeclaration

_OPERATORS = {
    "boolean": "UnaryOperator<java.lang.Boolean>",
    "long": "LongUnaryOperator",
    **dict.fromkeys(("byte", "short", "char", "int"), "IntUnaryOperator"),
    **dict.fromkeys(("float", "double"), "DoubleUnaryOperator"),
}


def accessors(cls: AnnotatedClass) -> Iterator[MethodDeclaration]:
    for field in cls.fields():
        if (name := cls.base_name(field)) is not None:
            yield from _accessors_of(cls, field, name)


def _accessors_of(cls: AnnotatedClass, field: Property, name: str) -> Iterator[MethodDeclaration]:
    is_fluent = cls.accessor_flag(field, "fluent")
    is_flag = field.type == "boolean" and not cls.is_set("getter.noIsPrefix")
    has_is = is_flag and name.startswith("is") and len(name) > 2 and not name[2].islower()
    word = name[2:] if has_is else name
    is_static = "static" in field.modifiers
    extra = " static" if is_static else " final" if cls.accessor_flag(field, "makeFinal") else ""
    sets = (field.name,)

    if (access := _access(cls, field, ("Getter",), ("Data", "Value"))) is not None:
        names = [name] if is_fluent else [cls.prefixed("get", word)]
        if is_flag and not is_fluent:
            names = [cls.prefixed("is", word), *names, cls.prefixed("get", name)]
        if not any(cls.has_written(each, 0) for each in names):
            yield MethodDeclaration(names[0], (), field.type, access + extra, gives=field.name)

    access = _access(cls, field, ("Setter",), ("Data",))
    setter = name if is_fluent else cls.prefixed("set", word)
    if access is not None and "final" not in field.modifiers and not cls.has_written(setter, 1):
        chain = cls.accessor_flag(field, "chain")
        returns = cls.type if (is_fluent if chain is None else chain) and not is_static else "void"
        yield MethodDeclaration(setter, (field.type,), returns, access + extra, sets=sets)

    function = _OPERATORS.get(field.type, f"Function<{field.type},{field.type}>")
    for annotations, suffix, parameter in (
        (("With", "Wither"), "", field.type),
        (("WithBy",), "By", f"java.util.function.{function}"),
    ):
        access, wither = _access(cls, field, annotations, ()), cls.prefixed("with", word) + suffix
        is_possible = not (is_static or field.is_constant or cls.has_written(wither, 1))
        if access is not None and is_possible:
            yield MethodDeclaration(wither, (parameter,), cls.type, access + extra)


def _access(
    cls: AnnotatedClass, field: Property, annotations: tuple[str, ...], wider: tuple[str, ...]
) -> str | None:
    """The access that the field asks for, else the class. None if neither asks for the method."""
    places = [field.marks] if "static" in field.modifiers else [field.marks, cls.marks]
    asked = [marks[name] for marks in places for name in annotations if name in marks]
    asked += [Options() for name in wider if name in places[-1]]
    return access_level(asked[0], "value") if asked else None
