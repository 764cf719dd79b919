"""The components that use the same things as a given one."""

import numpy as np

from fcamine.clusters.components import components_of, distances
from fcamine.clusters.model import MAX_DISTANCE, Neighbour
from fcamine.errors import InputError, Setting
from fcamine.model.index import Model


def similar(model: Model, name: str, external: bool = False) -> tuple[Neighbour, ...]:
    """All components that use something that the type `name` uses, the nearest first.

    A member type stands for its component. Raises InputError if that uses nothing.
    """
    components = components_of(model, external)
    row = components.names.index(model.types[name].component)
    own = components.uses[[row]]
    if not own.nnz:
        advice = " in the project; ", Setting("external"), " compares library types too"
        raise InputError(f"{components.names[row]} uses nothing", *(() if external else advice))
    distance = distances(own, components.uses)[0]
    distance[row] = MAX_DISTANCE
    nearest = np.argsort(distance, kind="stable")[: np.count_nonzero(distance < MAX_DISTANCE)]
    columns = own.indices[np.argsort(components.users[own.indices], kind="stable")]
    in_common = components.uses[nearest][:, columns].toarray()
    return tuple(
        Neighbour(
            components.names[other],
            float(distance[other]),
            tuple(components.used[column] for column in columns[flags > 0]),
        )
        for other, flags in zip(nearest, in_common, strict=True)
    )
