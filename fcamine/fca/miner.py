"""Find the concepts of a formal context with Close-by-One."""

import numpy as np
from numpy.typing import NDArray

from fcamine.work import DEFAULT_WORK, Work


def closed_intents(
    rows: NDArray[np.uint64],
    attributes: int,
    *,
    weights: NDArray[np.int64] | None = None,
    min_support: int = 1,
    symmetries: NDArray[np.int64] | None = None,
    work: Work = DEFAULT_WORK,
) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """The intents and supports of bitset rows, one for each orbit under `symmetries`."""
    table = np.unpackbits(np.ascontiguousarray(rows).view(np.uint8), axis=1, bitorder="little")
    table = table[:, :attributes].astype(bool)
    weights = np.ones(len(rows), np.int64) if weights is None else weights
    group = np.arange(attributes)[None] if symmetries is None else symmetries
    intents, supports = [], []
    stack = [(np.flatnonzero(weights), np.zeros(attributes, bool), 0)]
    while stack:
        work.progress("Mining concepts", len(intents), 0)
        extent, parent, start = stack.pop()
        support = int(weights[extent].sum())
        if support < max(min_support, 1):
            continue
        crosses = table[extent]
        intent = crosses.all(axis=0)
        if start and (intent[: start - 1] != parent[: start - 1]).any():
            continue
        differs = intent[group] != intent
        firsts = differs.argmax(axis=1)[differs.any(axis=1)]
        end = int(firsts[~intent[firsts]].min(initial=attributes))
        if end == attributes:
            intents.append(intent)
            supports.append(support)
        for attribute in np.flatnonzero(crosses.any(axis=0) & ~intent):
            if start <= attribute <= end:
                stack.append((extent[crosses[:, attribute]], intent, int(attribute) + 1))
    bits = np.zeros((len(intents), rows.shape[1] * 64), bool)
    bits[:, :attributes] = np.reshape(intents, (len(intents), attributes))
    return np.packbits(bits, axis=1, bitorder="little").view(np.uint64), np.array(
        supports, np.int64
    )
