"""Find the components that sit in one package and work with another."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scipy.sparse import csr_array

from fcamine.clusters.components import Components
from fcamine.clusters.model import Stray
from fcamine.model.words import keywords


def strays(components: Components, subsystems: Sequence[str]) -> Iterator[Stray]:
    """Those with most of their dependencies in one package, of another subsystem than theirs."""
    packages = components.packages
    shares = Counter(zip(packages, subsystems, strict=True))
    home = {package: label for (package, label), _ in reversed(shares.most_common())}
    used, users = _packages_of(components.uses, packages), _packages_of(components.uses.T, packages)
    for name, package, subsystem, sent, received in zip(
        components.names, packages, subsystems, used, users, strict=True
    ):
        links = sent + received
        expected = max(links, key=links.__getitem__, default=package)
        if home[expected] == home[package] or 2 * links[expected] <= max(links.total(), 4):
            continue
        # Any plug-in mostly uses its framework, so that alone proves nothing.
        is_mutual = sent[expected] and received[expected]
        serves_only_it = list(received) == [expected] and not links[package]
        is_named_after_it = expected.rpartition(".")[2] in map(str.lower, keywords(name))
        if is_mutual or serves_only_it or (is_named_after_it and not links[package]):
            yield Stray(name, subsystem, package, links[package], expected, links[expected])


def _packages_of(matrix: csr_array, packages: Sequence[str]) -> Iterator[Counter[str]]:
    """For each row, how many of its columns are in each package."""
    return (Counter(packages[column] for column in row) for row in matrix.tolil().rows)
