"""The verbs and paths in the annotations of Spring, JAX-RS, Micronaut and servlets."""

from typing import NamedTuple

from tree_sitter import Node

from fcamine.facts.members import PathMapping
from fcamine.facts.names import simple_name
from fcamine.java.routes.paths import JAX_RS_VERBS, SPRING_VERBS, VERBS, path_of
from fcamine.java.symbols.scopes import FileScope, NameScope, scope_of
from fcamine.java.symbols.types import MISSING, PROJECT, Class
from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.arguments import arguments_of
from fcamine.java.syntax.outline import Outliner


class _Form(NamedTuple):
    verb: str
    """If the annotation has none of its own, its `method` may name some."""
    paths: tuple[str, ...]
    """The names that its paths can be given under."""


_SPRING = "org.springframework.web.bind.annotation"
_EXCHANGE = "org.springframework.web.service.annotation"
_MICRONAUT = "io.micronaut.http.annotation"
_MAPPING = _Form("", ("value", "path"))
_FORMS = {
    f"{_SPRING}.RequestMapping": _MAPPING,
    **{f"{_SPRING}.{v.title()}Mapping": _Form(v, _MAPPING.paths) for v in SPRING_VERBS},
    f"{_EXCHANGE}.HttpExchange": _Form("", ("value", "url")),
    **{f"{_EXCHANGE}.{v.title()}Exchange": _Form(v, ("value", "url")) for v in SPRING_VERBS},
    f"{_MICRONAUT}.Controller": _Form("", ("value",)),
    **{f"{_MICRONAUT}.{verb.title()}": _Form(verb, ("value", "uri", "uris")) for verb in VERBS},
    **{
        f"{platform}.{name}": form
        for platform in ("javax", "jakarta")
        for name, form in {
            "ws.rs.Path": _Form("", ("value",)),
            **{f"ws.rs.{verb}": _Form(verb, ()) for verb in JAX_RS_VERBS},
            "servlet.annotation.WebServlet": _Form("", ("value", "urlPatterns")),
        }.items()
    },
}
_SIMPLE_NAMES = frozenset(map(simple_name, _FORMS))


def mappings_of(node: Node, cls: Class, scope: NameScope, outliner: Outliner) -> list[PathMapping]:
    """One for each verb and path of an annotation of this class, if it maps requests."""
    if name := _known_name(cls, scope.file):
        form = _FORMS[name]
    elif _is_composed(cls):
        name, form = cls.name, _MAPPING
    else:
        return []
    arguments = arguments_of(node, outliner.text)
    values = [value for key in form.paths for value in arguments.get(key, ())]
    paths = [path_of(value, scope, outliner.literals) for value in values]
    verbs = [_verb(value, outliner) for value in arguments.get("method", ())]
    return [
        PathMapping(name, verb, path, g.line(node))
        for path in paths or [""]
        for verb in verbs or [form.verb]
    ]


def _known_name(cls: Class, file: FileScope) -> str:
    if cls.qualified in _FORMS:
        return cls.qualified
    if cls.source != MISSING or cls.qualified not in _SIMPLE_NAMES:
        return ""
    imported = [f"{package}.{cls.qualified}" for package in file.on_demand]
    return next(filter(_FORMS.__contains__, imported), "")


def _is_composed(cls: Class) -> bool:
    """Whether it is an annotation of the project that stands for one of Spring's mappings."""
    if cls.source != PROJECT or not cls.declaration.annotations:
        return False
    scope = scope_of(cls)
    meta_annotations = [scope.resolve(written).cls for written in cls.declaration.annotations]
    return any(_known_name(each, scope.file).startswith(_SPRING) for each in meta_annotations)


def _verb(value: Node, outliner: Outliner) -> str:
    """Of `RequestMethod.GET`, `GET` or `"GET"`."""
    word = outliner.literals.terms(value)[0].strip('"').rpartition(".")[2]
    return word if word in VERBS else ""
