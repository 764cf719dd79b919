"""A class as Lombok sees it: its annotations, its fields, and how members are named after them."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.facts.members import CONSTRUCTOR
from fcamine.java.lombok.annotations import LombokNames
from fcamine.java.syntax.annotations import Marks, Options
from fcamine.java.syntax.code import ClassCode
from fcamine.java.syntax.declarations import (
    GENERATED,
    FieldDeclaration,
    MethodDeclaration,
    type_text,
)
from fcamine.runtime.english import capitalized
from fcamine.sources.lombok_config import PREFIX, Settings


class Property(NamedTuple):
    """A field, or a parameter of a method that has a builder."""

    name: str
    type: str
    marks: Marks
    modifiers: str = ""
    is_initialized: bool = False

    @property
    def is_constant(self) -> bool:
        """Whether no constructor can set it."""
        return "final" in self.modifiers and self.is_initialized and "Default" not in self.marks


class AnnotatedClass:
    """One class. Adding members changes the declaration in its `ClassCode`."""

    def __init__(
        self, code: ClassCode, names: LombokNames, settings: Settings, style: Options
    ) -> None:
        """The style is what the enclosing classes say with `@Accessors`."""
        self.code = code
        self.names = names
        self.settings = settings
        self.marks = names.marks(code.header)
        self.style = Options(style | self.marks.get("Accessors", {}))
        self.type = type_text(code.declaration.name, code.declaration.type_parameters)
        self.methods = [(method, names.marks(method.header)) for method in code.methods]
        self._taken = {
            (method.declaration.name.lower(), len(method.parameters))
            for method, marks in self.methods
            if "Tolerate" not in marks
        }

    def fields(self) -> list[Property]:
        """Lombok passes over a name that starts with `$`, unless the field itself is annotated."""
        fields = [
            Property(f.name, f.type, self.names.marks(f.annotations), f.modifiers, bool(f.value))
            for f in self.code.fields
        ]
        return [field for field in fields if field.marks or not field.name.startswith("$")]

    def instance_fields(self) -> list[Property]:
        """Those that a constructor can set."""
        return [f for f in self.fields() if "static" not in f.modifiers and not f.is_constant]

    def setting(self, key: str, default: str = "") -> str:
        return dict(self.settings).get(f"lombok.{key}".lower(), default)

    def is_set(self, key: str) -> bool:
        return self.setting(key).lower() == "true"

    def accessor_flag(self, field: Property, option: str) -> bool | None:
        """An option of `@Accessors`: the field's, else a class's, else the configured one."""
        written = self._style(field).get(option) or self.setting(f"accessors.{option}")
        return written.lower() == "true" if written else None

    def base_name(self, field: Property) -> str | None:
        """A field's name without its prefix. None if prefixes are given and it has none of them."""
        style, name = self._style(field), field.name
        configured = [value for key, value in self.settings if key == PREFIX]
        prefixes = style.texts("prefix") if "prefix" in style else configured
        for prefix in prefixes or [""]:
            rest = name.removeprefix(prefix)
            if not prefix:
                return name
            if rest not in ("", name) and not (prefix[-1].isalpha() and rest[0].islower()):
                return rest[0].lower() + rest[1:]
        return None

    def prefixed(self, prefix: str, name: str) -> str:
        """`get` and `name` make `getName`."""
        by_beans = self.setting("accessors.capitalization").lower() == "beanspec"
        if not prefix or (by_beans and name[1:2].isupper()):
            return prefix + name
        return prefix + capitalized(name)

    def has_written(self, name: str, arity: int) -> bool:
        """Whether a method keeps Lombok from generating its own. Case and types do not matter."""
        return (name.lower(), arity) in self._taken

    def has_constructor(self) -> bool:
        return any(name == CONSTRUCTOR for name, _ in self._taken)

    def add(
        self, methods: Iterable[MethodDeclaration], fields: Iterable[FieldDeclaration] = ()
    ) -> None:
        """Add those of the members that the class does not have yet."""
        old = self.code.declaration
        by_signature: dict[tuple[str, tuple[str, ...]], MethodDeclaration] = {}
        for method in methods:
            by_signature.setdefault((method.name, method.parameters), generated(method))
        for method in old.methods:
            by_signature.pop((method.name, method.parameters), None)
        names = {field.name for field in old.fields}
        self.code.declaration = replace(
            old,
            fields=(*old.fields, *[field for field in fields if field.name not in names]),
            methods=(*old.methods, *by_signature.values()),
        )

    def _style(self, field: Property) -> Options:
        return Options(self.style | field.marks.get("Accessors", {}))


def generated(method: MethodDeclaration) -> MethodDeclaration:
    return replace(method, modifiers=" ".join([*method.modifiers.split(), GENERATED]))


def split_type(written: str) -> tuple[str, list[str]]:
    """A type's name and its arguments.

    >>> split_type("Map<K, List<V>>")
    ('Map', ['K', 'List<V>'])
    """
    name, _, rest = written.partition("<")
    arguments, depth = [""], 0
    for character in rest.rpartition(">")[0]:
        depth += (character == "<") - (character == ">")
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    return "".join(name.split()), [each.strip() for each in arguments if each]
