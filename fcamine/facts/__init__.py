"""The graph of a project's types and relations, with evidence. Knows no Java syntax."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.facts import document as document
    from fcamine.facts import members as members
    from fcamine.facts import model as model
    from fcamine.facts import subsets as subsets
    from fcamine.facts import tsv as tsv
else:
    __getattr__ = submodules(__name__)
