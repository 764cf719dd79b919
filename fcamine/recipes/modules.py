"""The build files in which a new module must be listed."""

import re
from collections.abc import Sequence
from posixpath import basename, dirname

from fcamine.recipes.mentions import without_comments
from fcamine.recipes.model import Site, is_most
from fcamine.recipes.places import ProjectFiles

_BUILD_FILE = re.compile(r"(?:^|/)(?:pom\.xml|[^/]+\.gradle(?:\.kts)?)\Z")
_NAME = re.compile(r"[\w.-]+")


def module_sites(
    project: ProjectFiles, modules: Sequence[str], shown: str, size: int
) -> list[Site]:
    """The file that declares the `shown` module, and then the others that name it among most.

    `modules` has that of each member that has one, in a family of `size`.
    """
    declaring, name = _declaration(project, modules, shown), basename(shown)
    others = []
    for file in filter(_BUILD_FILE.search, project.searched):
        text = project.code(file)
        if name not in text or dirname(file) == shown or any(s.file == file for s in declaring):
            continue
        starts = {word[0]: word.start() for word in reversed(list(_NAME.finditer(text)))}
        named = sum(basename(module) in starts for module in modules)
        if name in starts and is_most(named, size):
            line = text.count("\n", 0, starts[name]) + 1
            others.append(Site(file, line, named, advised=True, like=name))
    return declaring + sorted(others, key=lambda site: -site.members)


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
