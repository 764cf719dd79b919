"""A project's questions about how to add one more class of a family."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fcamine import clusters, recipes
from fcamine.errors import InputError
from fcamine.facts.detail import Detail, lacking, require
from fcamine.facts.names import ambiguous, matching
from fcamine.facts.paths import is_path
from fcamine.families.index import families_in
from fcamine.project.options import Words, as_tuple
from fcamine.project.other_files import other_files_of
from fcamine.recipes.model import ClassFamily, Deviation, Recipe
from fcamine.runtime.budget import Deadline

if TYPE_CHECKING:
    from fcamine.project.facade import Project

MAIN_RECIPES = 15
_SIMILAR_KEPT = 10


def recipe(project: Project, name: str) -> Recipe:
    """How to add one more member to a family, from what its present members have in common.

    A recipe also searches the project's other files, such as service files and tests.

    Args:
        name: A supertype or an annotation, of the project or of a library. Or any class, whose
            family is then chosen.

    Returns:
        The recipe. If the class has no family, `family` is None and `similar` is filled.

    Raises:
        UsageError: The name is unknown or ambiguous.
        InputError: It is an annotation's, and the facts are from a file that holds none.

    >>> import fcamine
    >>> recipe = fcamine.load("docs/shop").recipe("Handler")
    >>> recipe.size, recipe.naming.name, recipe.register[0].members
    (6, '*Handler', 5)
    """
    name = project.resolve(name) if is_path(name) else name  # it depends on the current folder
    others = other_files_of(project)
    key = "recipe", name, others.digest
    found = project.remembered(key, Recipe, lambda: _build_recipe(project, name))
    unknown = lacking(project.facts, Detail.ANNOTATIONS)
    if not project.files.listing():
        unknown += ("other files",)
    return replace(found, unread=others.selection.unread, needs_source=unknown)


def main_recipes(project: Project) -> list[Recipe]:
    """Those of the largest families."""
    return [project.recipe(family.name) for family in project.families()[:MAIN_RECIPES]]


def families(project: Project) -> tuple[ClassFamily, ...]:
    """The families that the project extends most, the largest first. No other file is read.

    Returns:
        The families that are the most telling one of at least three classes.

    Raises:
        LimitError: Choosing them passed the time limit of `work`.

    >>> import fcamine
    >>> fcamine.load("docs/shop").families()[0].naming
    '*Handler'
    """

    def compute() -> tuple[ClassFamily, ...]:
        deadline = Deadline("listing the families", project.work)
        main = recipes.choice.FamilyChooser(families_in(project.model)).main_families(deadline)
        referrers = recipes.sites.referrers_of(project.model)
        return tuple(recipes.choice.describe(referrers, family) for family in main)

    return project.remembered("families", tuple[ClassFamily, ...], compute)


def exceptions(
    project: Project, *, members: Iterable[str] | None = None, files: Words = ()
) -> tuple[Deviation, ...]:
    """The classes that are not registered, or lack an annotation, where nearly all others do.

    Args:
        members: Look only at the families of these classes, such as those that a change
            touched. Whether nearly all conform is then judged without them. The names are
            qualified, and those that the project lacks are ignored.
        files: With `members`, also look at the families of the classes that these files name.
            The paths are relative, as in a recipe.

    Returns:
        The exceptions, those to the best-kept conventions first.

    >>> import fcamine
    >>> {e.member.rpartition(".")[2] for e in fcamine.load("docs/shop").exceptions()}
    {'RefundHandler'}
    """
    families = families_in(project.model)
    names, changed = families.names, project.facts.types.keys() & (members or ())
    if members is not None:
        paths = set(as_tuple(files))
        named = other_files_of(project).registering.named_by(paths) if paths else ()
        names = sorted(
            {type_ for name in changed.union(named) for type_ in families.types_of(name)}
        )
    names = [name for name in names if recipes.deviations.has_conventions(families, name)]
    if not names:
        return ()
    return recipes.deviations.find_deviations(other_files_of(project).registering, names, changed)


def lacks(project: Project, exception: Deviation) -> bool:
    """Whether the class of an exception, perhaps one of another version, lacks the same here.

    Args:
        exception: One that `exceptions` or `recipe` gave.

    Returns:
        True if the class is in that family and lacks that, whatever the other members do.

    >>> import fcamine
    >>> shop = fcamine.load("docs/shop")
    >>> shop.lacks(shop.exceptions()[0])
    True
    """
    return recipes.deviations.is_lacking(other_files_of(project).registering, exception)


def _build_recipe(project: Project, typed: str) -> Recipe:
    name, families = _resolve_family(project, typed), families_in(project.model)
    chooser = recipes.choice.FamilyChooser(families)
    family = chooser.family_for(name)
    if family is None:
        return Recipe(asked=name, similar=_similar_to(project, name))
    files = other_files_of(project)
    apart = files.in_tests_and_docs(families.members(family))
    referrers = recipes.sites.referrers_of(project.model, files.registrations, apart)
    others = chooser.families_of(name)[1:] if name != family else ()
    return replace(
        recipes.assembly.build_recipe(referrers, family, files.for_recipes),
        asked=name,
        other_families=tuple(recipes.choice.describe(referrers, other) for other in others),
    )


def _resolve_family(project: Project, name: str) -> str:
    """Like `resolve`, but a library's type counts where the project extends or bears it."""
    families, wanted = families_in(project.model), name.strip().removeprefix("@")
    found = matching(families.names, wanted)
    annotations = [family for family in found if families.kind(family) == "annotation"]
    if wanted != name.strip() and len(annotations) == 1:
        return annotations[0]
    library = [family for family in found if family not in project.facts.types]
    own = matching(project.facts.types, wanted)
    if not (library or own):
        library = matching(families.hierarchy.jdk_descendants, wanted)
    if not (library or own) and name.strip().startswith("@"):
        require(project.facts, Detail.ANNOTATIONS, "the family of an annotation")
    if not library:
        return project.resolve(wanted)
    if len(candidates := matching([*own, *library], wanted)) > 1:
        raise ambiguous(name, candidates)
    return candidates[0]


def _similar_to(project: Project, name: str) -> tuple[str, ...]:
    try:
        found = clusters.similar.similar(project.model, name) if name in project.facts.types else ()
    except InputError:  # it uses nothing
        return ()
    return tuple(neighbour.name for neighbour in found[:_SIMILAR_KEPT])
