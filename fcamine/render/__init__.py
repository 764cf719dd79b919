"""Display documents in a terminal or as Markdown, draw diagrams, and write exports."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.render import commands as commands
    from fcamine.render import console as console
    from fcamine.render import data as data
    from fcamine.render import dendrogram as dendrogram
    from fcamine.render import diagram as diagram
    from fcamine.render import escaping as escaping
    from fcamine.render import graphml as graphml
    from fcamine.render import graphs as graphs
    from fcamine.render import lattice as lattice
    from fcamine.render import markdown as markdown
    from fcamine.render import progress as progress
    from fcamine.render import records as records
    from fcamine.render import svg as svg
    from fcamine.render import terminal as terminal
    from fcamine.render import text as text
else:
    __getattr__ = submodules(__name__)
