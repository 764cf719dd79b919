"""Which declaration code means, if several source roots have one of the same name."""

from collections.abc import Mapping
from itertools import takewhile
from typing import TypeVar

Declared = TypeVar("Declared")


def nearest(by_root: Mapping[str, Declared], root: str) -> list[Declared]:
    """The declaration in the own root, else in the nearest one.

    Several that are equally near all count if they are build variants, and else none does.
    """
    if len(by_root) <= 1:
        return list(by_root.values())
    if root in by_root:
        return [by_root[root]]
    distances = {other: _distance(root, other) for other in sorted(by_root)}
    least = min(distances.values())
    tied = [other for other, distance in distances.items() if distance == least]
    return [by_root[other] for other in tied] if len(tied) == 1 or are_variants(tied) else []


def are_variants(roots: list[str]) -> bool:
    """Whether they are source sets of one module, as `src/free/java` and `src/paid/java` are."""
    paths = [root.split("/") for root in roots]
    common = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))
    if any("src" in path[common:] for path in paths):
        return False
    return "src" in paths[0][:common] or all(path[common + 1 :] == ["java"] for path in paths)


def _distance(root: str, other: str) -> tuple[int, int, bool]:
    """The folders to go up from one root, and then down, to reach another.

    `main/java` is nearer than its variants, such as `main/java11` and `debug/java`.
    """
    up, down = root.split("/"), other.split("/")
    while up and down and up[0] == down[0]:
        up, down = up[1:], down[1:]
    return len(up), len(down), not f"/{other}".endswith("/main/java")
