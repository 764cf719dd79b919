"""Which type a member type is declared in."""

from collections.abc import Mapping

from fcamine.facts.model import Type


def outer_classes(types: Mapping[str, Type]) -> dict[str, str]:
    """For each member type, the type that declares it, if that is among the `types`.

    >>> outer, inner = Type("p.A", "class", "p", "p.A"), Type("p.A.B", "enum", "p", "p.A")
    >>> outer_classes({"p.A": outer, "p.A.B": inner})
    {'p.A.B': 'p.A'}
    """
    outers = {}
    for name, type_ in types.items():
        if type_.component != name:
            # Where several roots declare a class, a member that only one has may bear no `@root`.
            _, at, root = type_.component.partition("@")
            outer = name.partition("@")[0].rpartition(".")[0]  # no Java name holds an `@`
            if known := next((each for each in (outer + at + root, outer) if each in types), None):
                outers[name] = known
    return outers
