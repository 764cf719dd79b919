"""Clusters and similar components as text."""

from collections.abc import Sequence

from fcamine.clusters.model import (
    Check,
    Cluster,
    Dependency,
    Shared,
)
from fcamine.render import terminal as ui
from fcamine.render.labels import Labels

_MEMBERS_SHOWN = 12
_MOST_LEAVES = 60
_SIGNS = {
    "supertype": "are {}",
    "package": "in {}",
    "word": "named *{}*",
    "uses": "share over half of what they use",
    "method": "have {}",
}

_Rows = list[tuple[str, str]]


def cluster_details(cluster: Cluster, labels: Labels) -> _Rows:
    """What there is to say of a cluster besides its members, each with its heading."""
    signs = [_sign(check, labels) for check in cluster.checks if check.members]
    rows = [("share", _shared(cluster.shared, labels)), ("signs", "; ".join(signs))]
    if join := cluster.next:
        who = (
            f"cluster {join.label}"
            if join.label
            else ui.some(labels.names(join.members), 3, join.size)
        )
        rows.append(("next", f"{who} at {join.height:.1f}"))
    return [row for row in rows if row[1]]


def dependency_rows(label: str, dependencies: Sequence[Dependency]) -> _Rows:
    """All that one subsystem uses, and all that uses it."""
    uses = [f"{d.target} ({d.count:,})" for d in dependencies if d.source == label]
    users = [f"{d.source} ({d.count:,})" for d in dependencies if d.target == label]
    return [("uses", "; ".join(uses)), ("used by", "; ".join(users))]


def _shared(shared: Sequence[Shared], labels: Labels) -> str:
    return ui.some([f"{labels.name(used.name)} ({used.users:,})" for used in shared], 5)


def _sign(check: Check, labels: Labels) -> str:
    value = labels.name(check.value) if check.criterion == "supertype" else check.value
    return f"{check.members:,} {_SIGNS[check.criterion].format(value or 'the default package')}"
