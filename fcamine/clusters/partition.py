"""Partition the components with k-means, started from packages that were merged by modularity.

A component is seen in three ways that count equally: its neighbours, its packages, and the words
of its name. Two components are alike as far as a random step from one to a feature of its own, and
on to a bearer of that feature, is likely to reach the other (an anchor graph: Liu, He, Chang 2010).
"""

import warnings
from collections.abc import Sequence
from math import isqrt

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, hstack
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from fcamine.clusters.components import Components, Floats, Indices, incidence
from fcamine.clusters.naming import enclosing_packages, name_words

_DIMENSIONS = 100


def partition(components: Components, k: int | None, seed: int) -> Indices:
    """Each component's subsystem, out of `k` or of as many as give the best modularity."""
    features = _features(components)
    with threadpool_limits(1):  # sums in another order could move a component
        points = _embed(features, seed)
        pieces = _pieces(components.packages, points, seed)
        if k is not None and k > pieces.max() + 1:
            return _fill(_kmeans(points, k, seed), k)
        start = _merge_by_modularity(_membership(pieces) @ features, k)[pieces]
        points = _likeness_to_groups(features, start)
        centres = normalize(_membership(start), "l1") @ points
        return _fill(_kmeans(points, len(centres), seed, centres), len(centres))


def _features(components: Components) -> csr_array:
    """A row for each component, such that the product of two rows is their likeness."""
    uses = components.uses
    views = [
        (uses + uses.T + eye_array(uses.shape[0])) > 0,
        _bags([enclosing_packages(package) for package in components.packages]),
        _bags([[word.lower() for word in name_words(name)] for name in components.names]),
    ]
    return csr_array(hstack([_weigh(view) for view in views if view.nnz]))


def _bags(terms: Sequence[Sequence[str]]) -> csr_array:
    columns: dict[str, int] = {}
    rows = [{columns.setdefault(term, len(columns)) for term in own} for own in terms]
    return incidence(rows, len(columns))


def _weigh(view: csr_array) -> csr_array:
    """Each component shares one vote among its features, the rarer ones getting more."""
    rarity = np.log((view.shape[0] + 1) / view.sum(axis=0))
    votes = normalize(view @ diags_array(rarity), "l1")
    return votes @ diags_array(votes.sum(axis=0) ** -0.5)


def _embed(features: csr_array, seed: int) -> Floats:
    dimensions = min(_DIMENSIONS, *features.shape)
    vectors, values, _ = randomized_svd(features, dimensions, n_oversamples=50, random_state=seed)
    points: Floats = normalize(vectors * values)
    return points


def _pieces(packages: Sequence[str], points: Floats, seed: int) -> Indices:
    """The packages, with those of more than √n components split, as a flat project needs."""
    package = np.unique(packages, return_inverse=True)[1]
    limit = max(isqrt(len(points)), 2)
    is_large = np.bincount(package)[package] > limit
    part = _kmeans(points, limit, seed) * is_large
    return np.unique(package * limit + part, return_inverse=True)[1]


def _merge_by_modularity(features: csr_array, k: int | None) -> Indices:
    """Join the two groups that gain most, down to `k` or while any gain (Newman 2004)."""
    gains = (features @ features.T).toarray()
    degrees = gains.sum(axis=0)
    gains -= np.outer(degrees, degrees / degrees.sum())
    np.fill_diagonal(gains, -np.inf)
    labels = np.arange(len(gains))
    bounds = gains.max(axis=1)  # one of a pair's two rows always has a bound on its gain
    for _ in range(len(gains) - (k or 1)):
        while gains[kept := bounds.argmax()].max() < bounds[kept]:
            bounds[kept] = gains[kept].max()
        merged = gains[kept].argmax()
        if k is None and gains[kept, merged] <= 0:
            break
        gains[kept] = gains[:, kept] = gains[kept] + gains[merged]
        gains[merged] = gains[:, merged] = bounds[merged] = -np.inf
        bounds[kept] = gains[kept].max()
        labels[labels == merged] = kept
    return np.unique(labels, return_inverse=True)[1]


def _likeness_to_groups(features: csr_array, labels: Indices) -> Floats:
    """Each component's likeness to each group, in which it does not vouch for itself.

    In the embedding, k-means would sweep all that is loosely knit into one large rest.
    """
    likeness = (features @ (_membership(labels) @ features).T).toarray()
    likeness[np.arange(len(labels)), labels] -= features.power(2).sum(axis=1)
    points: Floats = normalize(likeness.round(12))  # or a lone component's noise would be scaled up
    return points


def _membership(labels: Indices) -> csr_array:
    """A row for each group, with ones for its members."""
    return csr_array(incidence([[label] for label in labels], int(labels.max()) + 1).T)


def _kmeans(points: Floats, k: int, seed: int, centres: Floats | None = None) -> Indices:
    model = KMeans(k, init="k-means++" if centres is None else centres, n_init=1, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # equal points
        labels: Indices = model.fit_predict(points)
    return labels


def _fill(labels: Indices, k: int) -> Indices:
    """Make it exactly k groups, although k-means cannot part equal points."""
    for empty in np.setdiff1d(np.arange(k), labels):
        labels[np.flatnonzero(labels == np.bincount(labels).argmax())[-1]] = empty
    return labels
