"""`@Builder` on a class, constructor or method, and `@SuperBuilder`."""

from collections.abc import Iterator

from msgspec.structs import replace

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.lombok.annotations import access_level
from fcamine.java.lombok.singular import element_types, singular
from fcamine.java.lombok.target import AnnotatedClass, Property, generated, split_type
from fcamine.java.syntax.annotations import Options
from fcamine.java.syntax.code import MethodCode
from fcamine.java.syntax.declarations import (
    GENERATED,
    ClassDeclaration,
    FieldDeclaration,
    MethodDeclaration,
    TypeParameter,
    type_text,
)
from fcamine.runtime.english import capitalized


def add_builders(cls: AnnotatedClass) -> None:
    variables = cls.code.declaration.type_parameters
    if "Builder" in cls.marks:
        _Builder(cls, cls.marks["Builder"], _fields(cls), variables).add_plain(cls.type)
    elif "SuperBuilder" in cls.marks:
        _Builder(cls, cls.marks["SuperBuilder"], _fields(cls), variables).add_inheritable()
    for method, marks in cls.methods:
        if "Builder" in marks:
            _add_for_method(cls, method, marks["Builder"])


def _fields(cls: AnnotatedClass) -> list[Property]:
    return [f._replace(name=cls.base_name(f) or f.name) for f in cls.instance_fields()]


def _add_for_method(cls: AnnotatedClass, code: MethodCode, options: Options) -> None:
    method = code.declaration
    properties = [
        Property(each.name, each.type.replace("...", "[]"), cls.names.marks(each.annotations))
        for each in code.parameters
    ]
    if method.name == CONSTRUCTOR:
        _Builder(cls, options, properties, cls.code.declaration.type_parameters).add_plain(cls.type)
    else:
        builder = _Builder(cls, options, properties, method.type_parameters)
        builder.add_plain(method.returns, is_static="static" in method.modifiers)


class _Builder:
    """Adds a builder class, or completes one that is written, and the methods that lead to it."""

    def __init__(
        self,
        cls: AnnotatedClass,
        options: Options,
        properties: list[Property],
        variables: tuple[TypeParameter, ...],
    ) -> None:
        self._cls = cls
        self._options = options
        self._properties = properties
        self._variables = variables
        self._access = access_level(options, "access") or ""
        self._build = options.text("buildMethodName", "build")

    def add_plain(self, built: str, is_static: bool = True) -> None:
        name = self._class_name(built, self._options.text("builderClassName"))
        static = "static" if is_static else ""
        head = self._head(name, f"{self._access} {static}", self._variables)
        own = type_text(name, head.type_parameters)
        build = MethodDeclaration(self._build, (), built, "public")
        self._complete(head, [*self._steps(own), build])
        self._add_entries(type_text(name, self._variables), static)

    def add_inheritable(self) -> None:
        """Its class has two more variables: what it builds, and the builder's own type."""
        name, built, own = self._class_name(self._cls.type), "$Built", "$Self"
        more = (
            TypeParameter(built, (self._cls.type,)),
            TypeParameter(own, (type_text(name, self._variables, built, own),)),
        )
        head = self._head(name, "public static abstract", (*self._variables, *more))
        if self._cls.code.extends and GENERATED in head.modifiers:
            parent, arguments = split_type(self._cls.code.declaration.supertypes[0])
            inherited = type_text(
                f"{parent}.{self._class_name(parent)}", (), *arguments, built, own
            )
            head = replace(head, supertypes=(inherited,))
        if len(head.type_parameters) >= 2:  # a written class may call them otherwise
            built, own = (each.name for each in head.type_parameters[-2:])
        build = MethodDeclaration(self._build, (), built, "public abstract")
        self_ = MethodDeclaration("self", (), own, "protected abstract")
        self._complete(head, [*self._steps(own), self_, build])
        any_builder = type_text(name, self._variables, "?", "?")
        self._cls.add([MethodDeclaration(CONSTRUCTOR, (any_builder,), "", "protected")])
        if "abstract" not in self._cls.code.declaration.modifiers:
            self._add_entries(any_builder, "static")

    def _class_name(self, built: str, given: str = "") -> str:
        simple = split_type(built)[0].rpartition(".")[2]
        pattern = given or self._cls.setting("builder.className", "*Builder")
        return pattern.replace("*", capitalized(simple))

    def _head(
        self, name: str, modifiers: str, variables: tuple[TypeParameter, ...]
    ) -> ClassDeclaration:
        written = [each for each in self._cls.code.declaration.classes if each.name == name]
        modifiers = " ".join([*modifiers.split(), GENERATED])
        return written[0] if written else ClassDeclaration(name, "class", modifiers, variables)

    def _steps(self, returns: str) -> Iterator[MethodDeclaration]:
        prefix, prefixed = self._options.text("setterPrefix"), self._cls.prefixed
        for each in self._properties:
            steps: list[tuple[str, tuple[str, ...]]] = [(prefixed(prefix, each.name), (each.type,))]
            if "Singular" in each.marks:
                one, many = element_types(each.type)
                name = each.marks["Singular"].text("value", singular(each.name))
                steps = [
                    (prefixed(prefix, name), one),
                    (prefixed(prefix, each.name), (many,)),
                    (prefixed("clear", each.name), ()),
                ]
            for name, parameters in steps:
                yield MethodDeclaration(name, parameters, returns, "public", sets=(each.name,))

    def _complete(self, builder: ClassDeclaration, methods: list[MethodDeclaration]) -> None:
        """A written method of the same name replaces a generated one, unless tolerated."""
        cls, owner = self._cls, self._cls.code.declaration
        taken = {
            method.declaration.name
            for code in cls.code.classes
            if code.declaration.name == builder.name
            for method in code.methods
            if "Tolerate" not in cls.names.marks(method.header)
        }
        names = {field.name for field in builder.fields}
        fields = [FieldDeclaration(each.name, each.type, "private") for each in self._properties]
        builder = replace(
            builder,
            fields=(*builder.fields, *[field for field in fields if field.name not in names]),
            methods=(*builder.methods, *[generated(m) for m in methods if m.name not in taken]),
        )
        classes = {each.name: each for each in (*owner.classes, builder)}
        cls.code.declaration = replace(owner, classes=tuple(classes.values()))

    def _add_entries(self, builder: str, static: str) -> None:
        start = self._options.text("builderMethodName", "builder")
        modifiers = f"{self._access} {static}"
        entries = [MethodDeclaration(start, (), builder, modifiers, self._variables)]
        if self._options.get("builderMethodName") == '""':
            entries = []
        if self._options.flag("toBuilder"):
            entries.append(MethodDeclaration("toBuilder", (), builder, self._access))
        self._cls.add([entry for entry in entries if not self._cls.has_written(entry.name, 0)])
