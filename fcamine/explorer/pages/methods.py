"""Methods as rows of a second list, from which a trace can start."""

from fcamine.documents.model import Row
from fcamine.documents.phrases import Link, links
from fcamine.explorer.details import Choice
from fcamine.explorer.pages.base import Answers
from fcamine.model.things import written
from fcamine.render.text import styled


def methods_in(row: Row) -> list[Link]:
    """The first is what the row is about. For several implementations, that is what they share."""
    named = [link for link in links(row.cells) if link.method]
    return list(dict.fromkeys(named or ([row.link] if row.link and row.link.method else [])))


def method_row(method: str, answers: Answers) -> Choice:
    """At its declaration. With no parameters it stands for all overloads, and is at the first."""
    owner, model = method.rpartition("#")[0], answers.project.model
    declared = model.calls.methods_of[owner]
    lines = (m.facts.line for m in declared if method in (written(m), f"{owner}#{m.name}"))
    type_, traced = model.types[owner], answers.methods.exact(method)
    return Choice(styled(traced), owner, type_.file, next(lines, 0) or type_.line, traced=traced)
