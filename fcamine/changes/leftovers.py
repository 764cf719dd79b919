"""The files that still name a removed type, where no compiler will notice."""

import re
from collections import defaultdict
from collections.abc import Callable

from fcamine.changes.model import Leftover
from fcamine.changes.versions import Versions
from fcamine.recipes.mentions import Mentions, without_comments


def find_leftovers(
    versions: Versions, registrations: Mentions, read: Callable[[str], str]
) -> tuple[Leftover, ...]:
    """Only the strings and the `registrations` of the old version say where to look.

    `read` gives a file of the new version. A name must be qualified, or it may mean anything now.
    """
    lasting = {name.partition("@")[0] for name in versions.new.types}
    gone = {t.name for t in versions.types.removed if t.name.partition("@")[0] not in lasting}
    suspects = defaultdict(set)
    for name in gone:
        for file in registrations.get(name, ()):
            suspects[file].add(name)
    for was, now in versions.kept:
        for mention in versions.old.members[was.name].strings:
            if mention.name in gone and not now.generated:
                suspects[now.file].add(mention.name)
    found = []
    for file, names in suspects.items():
        text = without_comments(read(file), file)
        for name in names:
            qualified = "[.$]".join(map(re.escape, name.partition("@")[0].split(".")))
            if match := re.search(rf"(?<![\w.]){qualified}(?![\w$])", text):
                found.append(Leftover(name, file, text.count("\n", 0, match.start()) + 1))
    return tuple(sorted(found))
