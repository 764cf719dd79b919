"""The build files in which a new module must be listed."""

import re
from collections.abc import Sequence

from fcamine.recipes.mentions import without_comments
from fcamine.recipes.model import Site
from fcamine.recipes.pairings import Pairing
from fcamine.recipes.places import ProjectFiles

_BUILD_FILE = re.compile(r"(?:^|/)(?:pom\.xml|[^/]+\.gradle(?:\.kts)?)\Z")


def module_sites(
    project: ProjectFiles, modules: Pairing, shown: str, register: Sequence[Site]
) -> list[Site]:
    """The file that declares the `shown` module, and then the others that name most of them."""
    declaring = _declaration(project, list(modules.partners.values()), shown)
    return declaring + [
        site
        for site in register
        if site.advised and site.spelling == modules.label and _BUILD_FILE.search(site.file)
        if all(site.file != other.file for other in declaring)
    ]


def _declaration(project: ProjectFiles, modules: Sequence[str], shown: str) -> list[Site]:
    """Modules are often grouped under several parents, none of which lists most of them."""
    declarers = project.declarers()
    if shown not in declarers:
        return []
    file, name = declarers[shown], shown.rpartition("/")[2]
    files = [declarers[module] for module in modules if module in declarers]
    files = [each for each in files if each.rpartition("/")[2] == file.rpartition("/")[2]]
    text = without_comments(project.read(file), file)
    entry = re.search(rf"""(?<![\w.-]){re.escape(name)}/?\s*(?:</module|</subproject|["'])""", text)
    line = text.count("\n", 0, entry.start()) + 1 if entry else 0
    parts = len(set(files))
    together = len(files) if parts > 1 else 0
    return [
        Site(file, line, files.count(file), advised=True, parts=parts, together=together, like=name)
    ]
