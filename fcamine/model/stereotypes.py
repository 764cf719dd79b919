"""Tell the classes that serve a design from those that make it.

A logger, an exception or a data holder is used everywhere, and so has many relations, yet teaches
nothing about the system. Rankings put such classes last. The field's word for such a kind of class
is a stereotype.
"""

import re
from collections.abc import Mapping

from fcamine.facts.members import Members, Method
from fcamine.facts.model import STRUCTURAL, Type
from fcamine.facts.names import simple_name
from fcamine.model.relations import Relations

GENERATED = "generated"
EXCEPTION = "exception"
LOGGER = "logger"
UTILITY = "utility"
CONSTANTS = "constants"
DATA = "data"
VALUE = "value"
HELPERS = UTILITY, CONSTANTS, LOGGER, EXCEPTION
"""Those that any class may work with, whatever its design."""

_OF_INSTANCES = (*STRUCTURAL, "creates", "produces", "instantiates")
"""The relations that show their target to have instances."""
_THROWABLE = re.compile(r".*(Exception|Error|Throwable)")
_UTILITY_NAME = re.compile(r".*(Utils?|Utilities|Helpers?)")
_LOG_LEVELS = {"trace", "debug", "info", "warn", "warning", "error", "fatal", "severe"}
OF_ANY_OBJECT = {"<init>", "<initializer>", "equals", "hashCode", "toString", "compareTo", "clone"}
_ACCESSOR = re.compile(r"(get|is|set|has|with)(?=[A-Z_\d])")


def find_stereotypes(
    types: Mapping[str, Type], declared: Mapping[str, Members], relations: Relations
) -> dict[str, str]:
    """The stereotype of each type that has one. `declared` is empty for a three-column file."""
    subtypes = {fact.source for fact in relations.named("specializes")}
    holding = relations.named(*STRUCTURAL)
    holders = {fact.source for fact in holding if not fact.static and fact.source != fact.target}
    objects = {fact.target for fact in relations.named(*_OF_INSTANCES)}

    def is_only_called(name: str) -> bool:
        """Whether it has no instances, and more types call it than it uses."""
        if name in objects or name in subtypes:
            return False
        return len(relations.incoming(name, "calls")) > len(relations.outgoing(name, "uses"))

    found: dict[str, str] = {}
    for name, type_ in types.items():
        own = declared.get(name)
        if type_.generated:
            found[name] = GENERATED
        elif _is_exception(name, declared):
            found[name] = EXCEPTION
        elif own is not None:
            if kind := _by_members(own, type_, name in objects, name in subtypes):
                found[name] = kind
            elif name not in holders and _is_value(own):
                found[name] = VALUE
        elif type_.kind in ("enum", "record"):
            found[name] = DATA
        elif type_.kind == "class" and is_only_called(name):
            found[name] = UTILITY
    return found


def _is_exception(name: str, declared: Mapping[str, Members]) -> bool:
    """A library's throwable is known only by its name, as is any in a three-column file."""
    if not declared:
        return simple_name(name).endswith("Exception")
    seen = set()
    while name in declared and name not in seen and declared[name].supertypes:
        seen.add(name)
        name = declared[name].supertypes[0]
    is_known = "java.lang.Throwable" in (name, *seen)
    return is_known or (name not in declared and bool(_THROWABLE.fullmatch(name)))


def _by_members(own: Members, type_: Type, has_instances: bool, has_supertype: bool) -> str | None:
    methods = [method for method in own.methods if method.name not in OF_ANY_OBJECT]
    if len(_LOG_LEVELS.intersection(method.name for method in methods)) >= 3:
        return LOGGER
    if type_.kind == "enum":
        return CONSTANTS
    if field_names(own):
        return DATA if accessor_share(own) >= 0.9 else None
    if has_supertype:
        return None
    is_static = all("static" in method.modifiers for method in methods)
    is_global = _has_static_state(own) and not _UTILITY_NAME.fullmatch(type_.name)
    if methods and is_static and not has_instances and not is_global:
        return UTILITY
    return CONSTANTS if len(own.fields) > 10 * len(methods) else None


def accessor_share(own: Members) -> float:
    """The share of its instance methods that only read or write a field; 0 if it has no field."""
    if not (state := field_names(own)):
        return 0
    own_methods = (method for method in own.methods if method.name not in OF_ANY_OBJECT)
    methods = [method for method in own_methods if "static" not in method.modifiers]
    return sum(is_accessor(method, state) for method in methods) / len(methods) if methods else 1


def _is_value(own: Members) -> bool:
    """Like an id or an amount, it is compared by what it holds."""
    return "abstract" not in own.modifiers and {"equals", "hashCode"} <= {
        method.name for method in own.methods if method.statements
    }


def _has_static_state(own: Members) -> bool:
    """A class of static methods that keeps state is a global object, such as an application."""
    return sum("final" not in field.modifiers for field in own.fields) > 1


def field_names(own: Members) -> set[str]:
    """Those of an instance, as `is_accessor` takes them."""
    return {f.name.lower().strip("_") for f in own.fields if "static" not in f.modifiers}


def is_accessor(method: Method, fields: set[str]) -> bool:
    if method.statements > 2 or len(method.parameters) > 1 or "abstract" in method.modifiers:
        return False
    return method.name.lower() in fields or _ACCESSOR.sub("", method.name, 1).lower() in fields
