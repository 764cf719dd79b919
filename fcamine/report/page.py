"""Put the report together: the templates, with styles, script, drawings and data inlined."""

import re
import tomllib
from base64 import b64encode
from functools import partial
from hashlib import sha256
from importlib.resources import files
from typing import Any, Unpack

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import asdict, replace

from fcamine import documents
from fcamine.documents.model import fields
from fcamine.documents.phrases import plain
from fcamine.documents.questions import ask
from fcamine.project.facade import Project
from fcamine.project.options import MiningOptions
from fcamine.render.escaping import CONTROLS
from fcamine.render.svg.figure import anchor, stylesheet
from fcamine.report import drawings, nesting
from fcamine.report.contents import GALLERY, Contents, Missing, gather
from fcamine.report.details import NO_CALLS, NO_EXPLANATIONS
from fcamine.report.index import class_index
from fcamine.report.markup import Html
from fcamine.report.packing import compressed
from fcamine.runtime.english import capitalized, count
from fcamine.runtime.garbage import gc_paused
from fcamine.runtime.version import __version__

_SCRIPTS = (
    "elements", "classes", "fitting", "documents", "cards", "calls", "instances", "class_view",
    "search", "filter", "printing", "navigation",
)  # fmt: skip
"""They become one module, in this order."""
_CONTROL = re.compile(f"[{''.join(map(chr, CONTROLS))}]")  # on megabytes, `translate` is slow
_SHARED = {
    "GALLERY": GALLERY,
    "anchor": anchor,
    "ask": ask,
    "count": count,
    "documents": documents,
    "draw": drawings,
    "fields": fields,
    "nesting": nesting,
    "plain": plain,
    "without_corners": partial(replace, corners=()),
    "version": __version__,
}


@gc_paused()
def report_html(
    project: Project, *, javadoc: bool = False, **options: Unpack[MiningOptions]
) -> str:
    """One self-contained HTML page on a project; see `fcamine.report_html`."""
    return page_of(gather(project, javadoc, **options))


def page_of(contents: Contents) -> str:
    style = stylesheet() + _asset("report.css")
    script = "\n".join(_asset(f"script/{name}.js") for name in _SCRIPTS)
    markup = Html(contents.labels, contents.commands.spell)
    packed = [
        compressed(class_index(contents, markup.numbers)),
        NO_EXPLANATIONS if isinstance(contents.explanations, Missing) else contents.explanations,
        NO_CALLS if isinstance(contents.calls, Missing) else contents.calls,
    ]
    names = {
        **_SHARED,
        **asdict(contents),
        "refused": contents.refused(),
        "facts": contents.labels.facts,
        "glossary": tomllib.loads(_asset("glossary.toml")),
        "html": markup,
        **{name: getattr(markup, name) for name in ("say", "link", "names")},
    }
    page = _environment(names).get_template("page.html")
    html = page.render(
        packed=packed,
        style=Markup(style),
        script=Markup(script),
        policy=_policy(style, script),
    )
    return _CONTROL.sub("?", html)  # HTML allows none


def _environment(names: dict[str, Any]) -> Environment:
    environment = Environment(
        loader=PackageLoader("fcamine.report", "assets/views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(names)
    environment.tests["missing"] = lambda part: isinstance(part, Missing)
    environment.filters["thousands"] = "{:,}".format
    environment.filters["percent"] = lambda share, digits=0: f"{share:.{digits}%}"
    environment.filters["sentence_case"] = capitalized
    return environment


def _asset(name: str) -> str:
    return (files("fcamine.report") / "assets" / name).read_text("utf-8")


def _policy(style: str, script: str) -> str:
    """Only this style and this script may run, and nothing may be loaded or sent."""

    def digest(text: str) -> str:
        return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

    allowed = f"style-src {digest(style)}; script-src {digest(script)}; img-src data:"
    return f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'"
