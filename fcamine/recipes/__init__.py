"""Recipes: what the members of a family have in common, as steps for adding one more."""

from typing import TYPE_CHECKING

from fcamine.runtime.lazy import submodules

if TYPE_CHECKING:
    from fcamine.recipes import assembly as assembly
    from fcamine.recipes import choice as choice
    from fcamine.recipes import deviations as deviations
    from fcamine.recipes import listings as listings
    from fcamine.recipes import mentions as mentions
    from fcamine.recipes import model as model
    from fcamine.recipes import other_files as other_files
    from fcamine.recipes import places as places
    from fcamine.recipes import sites as sites
    from fcamine.recipes import versions as versions
else:
    __getattr__ = submodules(__name__)
