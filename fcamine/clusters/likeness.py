"""How alike two components are, for finding subsystems.

A component is seen in two ways that count equally: by its neighbours, and by its packages. Two
components are alike as far as a random step from one to a feature of its own, and on to a bearer
of that feature, is likely to reach the other (an anchor graph: Liu, He, Chang 2010).
"""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, hstack

from fcamine.clusters.components import Components, incidence
from fcamine.facts.places import enclosing_packages
from fcamine.model.words import keywords


def features(components: Components) -> csr_array:
    """A row for each component, such that the product of two rows is their likeness."""
    uses = components.uses
    neighbours = (uses + uses.T + eye_array(uses.shape[0])) > 0
    packages = _bags(map(enclosing_packages, components.packages))
    return csr_array(hstack([_weigh(neighbours), _weigh(packages)]))


def name_features(components: Components) -> csr_array:
    """A third view, for the classes of one package. Across packages, words would tie all layers."""
    return _weigh(_bags(map(str.lower, keywords(name)) for name in components.names))


def _bags(terms: Iterable[Iterable[str]]) -> csr_array:
    columns: dict[str, int] = {}
    rows = [{columns.setdefault(term, len(columns)) for term in own} for own in terms]
    bags = incidence(rows, len(columns))
    return bags[:, bags.sum(axis=0) < len(rows)]  # what all have would only blur the rest


def _weigh(view: csr_array) -> csr_array:
    """Each component shares one vote among its features, the rarer ones getting more."""
    if not view.nnz:
        return view
    weighted = view @ diags_array(np.log((view.shape[0] + 1) / view.sum(axis=0)))
    totals = weighted.sum(axis=1)
    votes = diags_array(1 / np.where(totals > 0, totals, 1)) @ weighted
    return votes @ diags_array(votes.sum(axis=0) ** -0.5)
