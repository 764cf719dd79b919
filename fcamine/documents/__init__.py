"""Each answer's headings, rows, sentences and links, as plain values that any front end shows.

The report's templates call many of these functions, so search its `.html` files for uses too.
"""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.documents import clusters as clusters
    from fcamine.documents import concepts as concepts
    from fcamine.documents import coverage as coverage
    from fcamine.documents import diff as diff
    from fcamine.documents import explain as explain
    from fcamine.documents import facts as facts
    from fcamine.documents import idioms as idioms
    from fcamine.documents import labels as labels
    from fcamine.documents import modules as modules
    from fcamine.documents import overview as overview
    from fcamine.documents import patterns as patterns
    from fcamine.documents import phrases as phrases
    from fcamine.documents import questions as questions
    from fcamine.documents import ranking as ranking
    from fcamine.documents import recipe_rows as recipe_rows
    from fcamine.documents import recipes as recipes
    from fcamine.documents import shapes as shapes
    from fcamine.documents import structures as structures
    from fcamine.documents import subsystems as subsystems
    from fcamine.documents import survey as survey
    from fcamine.documents import traces as traces
else:
    __getattr__ = submodules(__name__)
