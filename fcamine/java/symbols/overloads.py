"""Choose among overloaded methods, in the phases of JLS 15.12.2 but on erased types."""

from collections.abc import Sequence

from fcamine.java.symbols.generics import BOXES, Inference, seen_from, unboxed
from fcamine.java.symbols.lookup import functional_method
from fcamine.java.symbols.scopes import FileScope
from fcamine.java.symbols.types import (
    ARRAY,
    BYTE,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL,
    OBJECT,
    PROJECT,
    SHORT,
    UNKNOWN,
    VOID,
    Array,
    Class,
    Generic,
    JavaType,
    MethodSymbol,
    TypeVariable,
    built_in,
)
from fcamine.java.symbols.values import Pending, Value

FUNCTION = built_in("")
"""The type of a lambda or method reference that has not met its target yet."""

# How an argument fits a parameter. A method fits as badly as its worst argument.
_STRICT, _BOXED, _POSSIBLE, _SPREAD, _NEVER = range(5)

_WIDER: dict[JavaType, tuple[JavaType, ...]] = {
    BYTE: (SHORT, INT, LONG, FLOAT, DOUBLE),
    SHORT: (INT, LONG, FLOAT, DOUBLE),
    CHAR: (INT, LONG, FLOAT, DOUBLE),
    INT: (LONG, FLOAT, DOUBLE),
    LONG: (FLOAT, DOUBLE),
    FLOAT: (DOUBLE,),
}
_ABOVE_ARRAYS = (OBJECT, "java.lang.Cloneable", "java.io.Serializable")


def choose(
    methods: list[MethodSymbol], site: JavaType, arguments: Sequence[Value], file: FileScope
) -> MethodSymbol | None:
    """The method that a call means. If unknown arguments leave its result open, that is unknown."""
    if len(methods) == 1:
        method = methods[0]
        return method if len(method.parameters) == len(arguments) or method.is_varargs else None
    if Pending in map(type, arguments):
        return _choose(methods, site, arguments, file)
    key = (site, *methods, *[argument.type for argument in arguments])
    if key not in file.choices:
        file.choices[key] = _choose(methods, site, arguments, file)
    return file.choices[key]


def _choose(
    methods: list[MethodSymbol], site: JavaType, arguments: Sequence[Value], file: FileScope
) -> MethodSymbol | None:
    methods = [method for method in methods if takes(method, len(arguments))]
    if len(methods) > 1:
        methods = [method for method in methods if _is_accessible(method, file)] or methods
    if len(methods) <= 1:
        return methods[0] if methods else None
    fits = [_fit_all(method, site, arguments, file) for method in methods]
    best = min(fits)
    methods = [method for method, fit in zip(methods, fits, strict=True) if fit == best]
    chosen = methods[0]
    for method in methods[1:]:
        if _is_more_specific(method, chosen, site, arguments, file):
            chosen = method
    is_guess = best in (_POSSIBLE, _NEVER) or UNKNOWN in [each.type for each in arguments]
    if not is_guess and FUNCTION in [each.type for each in arguments]:  # its result would decide
        rivals = [method for method in methods if method is not chosen]
        is_guess = not all(_is_more_specific(chosen, r, site, arguments, file) for r in rivals)
    if is_guess and len(methods) > 1:
        chosen = chosen.copy()
        chosen.is_certain = False
        if len({method.returns.cls for method in methods}) > 1:
            chosen.returns = UNKNOWN
        elif isinstance(returns := chosen.returns, Generic):
            results = {_classes_in(_result(method, site, arguments, file)) for method in methods}
            if len(results) > 1:
                chosen.returns = Generic(returns.cls, [UNKNOWN] * len(returns.arguments))
    return chosen


def _result(
    method: MethodSymbol, site: JavaType, arguments: Sequence[Value], file: FileScope
) -> JavaType:
    """What a method would return, as far as that shows before any lambda is walked."""
    inference = Inference(method.variables, file)
    for parameter, argument in zip(parameters_for(method, arguments), arguments, strict=False):
        inference.argument(seen_from(parameter, site, method.owner), argument.type)
    return inference.apply(seen_from(method.returns, site, method.owner))


def _classes_in(type_: JavaType) -> tuple[Class, ...]:
    arguments = type_.arguments if isinstance(type_, Generic) else ()
    return type_.cls, *[cls for argument in arguments for cls in _classes_in(argument)]


def takes(method: MethodSymbol, count: int) -> bool:
    arity = len(method.parameters)
    return count == arity or (method.is_varargs and count >= arity - 1)


def parameters_for(method: MethodSymbol, arguments: Sequence[Value]) -> list[JavaType]:
    """The declared type of the parameter that each argument goes to."""
    if not method.is_varargs:
        return method.parameters
    if len(arguments) == len(method.parameters) and arguments[-1].type.cls in (ARRAY, NULL):
        return method.parameters
    return _spread(method, len(arguments))


def _spread(method: MethodSymbol, count: int) -> list[JavaType]:
    *fixed, rest = method.parameters
    element = rest.element if isinstance(rest, Array) else UNKNOWN
    return (fixed + [element] * count)[:count]


def _is_accessible(method: MethodSymbol, file: FileScope) -> bool:
    modifiers, owner = method.declaration.modifiers, method.owner
    if "private" in modifiers:
        return owner.scope.file is file
    return "public" in modifiers or "protected" in modifiers or owner.package == file.package


def _fit_all(
    method: MethodSymbol, site: JavaType, arguments: Sequence[Value], file: FileScope
) -> int:
    fit = _NEVER
    if len(method.parameters) == len(arguments):
        fit = _worst_fit(method, method.parameters, site, arguments, file)
    if fit == _NEVER and method.is_varargs:
        spread = _spread(method, len(arguments))
        fit = max(_SPREAD, _worst_fit(method, spread, site, arguments, file))
    return fit


def _worst_fit(
    method: MethodSymbol,
    parameters: list[JavaType],
    site: JavaType,
    arguments: Sequence[Value],
    file: FileScope,
) -> int:
    worst = _STRICT
    for parameter, argument in zip(parameters, arguments, strict=False):
        if parameter is not argument.type:
            if parameter.is_open:
                parameter = seen_from(parameter, site, method.owner)
            if isinstance(argument, Pending) and argument.type is FUNCTION:
                fit = _fit_function(argument, parameter)
            else:
                fit = _fit(argument.type, parameter, file)
            if fit == _NEVER:
                return fit
            worst = max(worst, fit)
    return worst


def _fit(argument: JavaType, parameter: JavaType, file: FileScope) -> int:
    if argument is parameter or argument is UNKNOWN or parameter is UNKNOWN:
        return _STRICT
    if parameter in BOXES:
        primitive = unboxed(argument)
        if primitive is not parameter and parameter not in _WIDER.get(primitive, ()):
            return _NEVER
        return _STRICT if primitive is argument else _BOXED
    if argument in BOXES:
        return max(_BOXED, _fit(file.standard(BOXES[argument]), parameter, file))
    wanted = parameter.cls
    if argument is NULL or wanted.qualified == OBJECT:
        return _STRICT
    if isinstance(argument, Array):
        if not isinstance(parameter, Array):
            return _STRICT if wanted.qualified in _ABOVE_ARRAYS else _NEVER
        if argument.element in BOXES or parameter.element in BOXES:
            return _STRICT if argument.element is parameter.element else _NEVER
        return _fit(argument.element, parameter.element, file)
    if isinstance(argument, TypeVariable):
        return min([_fit(bound, parameter, file) for bound in argument.bounds])
    lineage = argument.cls.lineage
    if wanted in lineage:
        return _STRICT
    if wanted.source == PROJECT or wanted is ARRAY:
        return _NEVER
    return _POSSIBLE if any(cls.is_opaque for cls in lineage) else _NEVER


def _fit_function(function: Pending, parameter: JavaType) -> int:
    method = functional_method(parameter.cls)
    if method is None:
        return _POSSIBLE if parameter.cls.is_opaque or parameter is UNKNOWN else _NEVER
    if function.arities is not None and len(method.parameters) not in function.arities:
        return _NEVER
    return _NEVER if function.has_result == (method.returns is VOID) else _STRICT


def _is_more_specific(
    method: MethodSymbol,
    rival: MethodSymbol,
    site: JavaType,
    arguments: Sequence[Value],
    file: FileScope,
) -> bool:
    own, others = parameters_for(method, arguments), parameters_for(rival, arguments)
    for mine, other, argument in zip(own, others, arguments, strict=False):
        mine, other = seen_from(mine, site, method.owner), seen_from(other, site, rival.owner)
        is_narrower = _fit(mine, other, file) == _STRICT
        if not is_narrower and not _suits_better(argument, mine, other, file):
            return False
    return own != others or len(method.parameters) > len(rival.parameters)


def _suits_better(function: Value, interface: JavaType, other: JavaType, file: FileScope) -> bool:
    """A `Callable` is preferred to a `Runnable`, and a result that needs no boxing to any other."""
    if not isinstance(function, Pending) or function.type is not FUNCTION:
        return False
    own, rival = functional_method(interface.cls), functional_method(other.cls)
    if own is None or rival is None or own.returns is VOID:
        return False
    if rival.returns is VOID or function.result is None:
        return rival.returns is VOID
    fits = [_fit(function.result, method.returns, file) for method in (own, rival)]
    return fits[0] < fits[1]
