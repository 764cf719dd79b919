"""Cut classes down to what a table of signatures keeps: the names and types that others can see."""

from msgspec.structs import replace

from fcamine.java.symbols.types import PROJECT, Class
from fcamine.java.syntax.declarations import ClassDeclaration

KEPT_MODIFIERS = ("public", "protected", "static", "abstract")


def with_supertypes(classes: list[Class]) -> set[Class]:
    """The classes with their visible member types, their supertypes, and what encloses those."""
    found: set[Class] = set()
    while classes:
        cls = classes.pop()
        if cls not in found and cls.source == PROJECT:
            found.add(cls)
            classes += [m for m in cls.classes.values() if is_visible(m.declaration.modifiers)]
            classes += cls.parents
            if cls.outer and cls.outer.cls:
                classes.append(cls.outer.cls)
    return found


def signatures(cls: Class, needed: set[Class]) -> ClassDeclaration:
    whole = cls.declaration
    fields = [replace(f, modifiers=essential(f.modifiers), value=()) for f in whole.fields]
    methods = [
        replace(m, modifiers=essential(m.modifiers), gives="", derives_from="")
        for m in whole.methods
    ]
    return replace(
        whole,
        modifiers=essential(whole.modifiers),
        annotations=(),
        fields=tuple(f for f in fields if is_visible(f.modifiers) or whole.kind == "record"),
        methods=tuple(method for method in methods if is_visible(method.modifiers)),
        classes=tuple(signatures(m, needed) for _, m in sorted(cls.classes.items()) if m in needed),
    )


def is_visible(modifiers: str) -> bool:
    return "public" in modifiers or "protected" in modifiers


def essential(modifiers: str) -> str:
    return " ".join(word for word in KEPT_MODIFIERS if word in modifiers)
