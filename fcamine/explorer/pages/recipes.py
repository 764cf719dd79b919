"""How to add one more class of a family."""

from collections.abc import Sequence

from msgspec.structs import replace

from fcamine.documents import recipes
from fcamine.documents.model import Line, Row
from fcamine.documents.questions import ask
from fcamine.explorer.history import View
from fcamine.explorer.pages.base import Answers
from fcamine.explorer.pages.document import DocumentPage
from fcamine.recipes.model import Recipe


class RecipePage(DocumentPage):
    """Its remarks go above the panes, and every row lists the whole family."""

    parts_title = "Family"

    def __init__(self, view: View, answers: Answers, recipe: Recipe) -> None:
        whole = recipes.document(recipe, answers.labels)
        remarks = [block for block in whole.blocks if isinstance(block, Line)]
        steps = [block for block in whole.blocks if not isinstance(block, Line)]
        asked = ask("recipe", name=answers.labels.name(recipe.asked))
        super().__init__(view, answers, replace(whole, lead=remarks, blocks=steps), asked)
        self._members = recipe.members

    def classes_in(self, row: Row) -> Sequence[str]:
        return self._members
