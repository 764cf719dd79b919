"""The classes that a project uses as its own, and yet has no Java source for."""

from collections import Counter
from itertools import takewhile

from fcamine.facts.places import enclosing_packages
from fcamine.model.index import Model
from fcamine.runtime.memo import Memo


def unresolved_by_package(model: Model) -> dict[str, int]:
    """Count the unresolved calls by the package of the missing classes that their method uses.

    Only a package in or below one of the project's counts. The others, such as those of libraries,
    are all under the empty name.
    """
    own = {type_.package for type_ in model.types.values()}

    def own_package(name: str) -> str:
        package = ".".join(takewhile(lambda part: not part[:1].isupper(), name.split(".")[:-1]))
        is_missing = name not in model.types and not own.isdisjoint(enclosing_packages(package))
        return package if is_missing else ""

    package_of, counts = Memo(own_package), Counter[str]()
    for method in (method for members in model.members.values() for method in members.methods):
        if unresolved := sum(not call.target for call in method.calls):
            used = *(call.target for call in method.calls), *method.instantiates, *method.parameters
            packages = Counter(filter(None, map(package_of.__getitem__, used)))
            counts[max(packages, key=packages.__getitem__, default="")] += unresolved
    return dict(counts.most_common())
