"""The constructors and static factories that Lombok writes."""

from collections.abc import Iterator

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.lombok.annotations import access_level
from fcamine.java.lombok.target import AnnotatedClass, Property
from fcamine.java.syntax.annotations import Options
from fcamine.java.syntax.declarations import MethodDeclaration

_MESSAGE, _CAUSE = "java.lang.String", "java.lang.Throwable"


def constructors(cls: AnnotatedClass) -> Iterator[MethodDeclaration]:
    if cls.code.declaration.kind not in ("class", "enum"):
        return
    marks, settable = cls.marks, cls.instance_fields()
    required = [
        field
        for field in settable
        if not field.is_initialized and ("final" in field.modifiers or "NonNull" in field.marks)
    ]
    asked = {"NoArgs": [], "RequiredArgs": required, "AllArgs": settable}
    explicit = [
        (marks[name], fields)
        for kind, fields in asked.items()
        if (name := f"{kind}Constructor") in marks
    ]
    for options, fields in explicit:
        yield from _constructor(
            cls, fields, access_level(options, "access"), options.text("staticName")
        )
    bean = marks.get("Value", marks.get("Data"))
    factory = "" if bean is None else bean.text("staticConstructor")
    if not (explicit or "SuperBuilder" in marks or (cls.has_constructor() and not factory)):
        if "Builder" in marks:
            yield from _constructor(cls, settable, "")
        elif bean is not None:
            yield from _constructor(
                cls, settable if "Value" in marks else required, "public", factory
            )
    has_extra = bean is not None and cls.is_set("noArgsConstructor.extraPrivate")
    if "UtilityClass" in marks or (has_extra and not cls.code.extends):
        yield from _constructor(cls, [], "private")
    if "StandardException" in marks:
        yield from _of_exception(marks["StandardException"])


def _constructor(
    cls: AnnotatedClass, fields: list[Property], access: str | None, factory: str = ""
) -> Iterator[MethodDeclaration]:
    if access is None:
        return
    declaration = cls.code.declaration
    types, names = tuple([f.type for f in fields]), tuple([f.name for f in fields])
    is_hidden = factory or declaration.kind == "enum"
    yield MethodDeclaration(CONSTRUCTOR, types, "", "private" if is_hidden else access, sets=names)
    if factory:
        variables = declaration.type_parameters
        yield MethodDeclaration(factory, types, cls.type, f"{access} static", variables)


def _of_exception(options: Options) -> Iterator[MethodDeclaration]:
    for types in ((), (_MESSAGE,), (_CAUSE,), (_MESSAGE, _CAUSE)):
        yield MethodDeclaration(CONSTRUCTOR, types, "", access_level(options, "access") or "")
