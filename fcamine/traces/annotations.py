"""Tell the annotations that may change how a method runs from those that only describe it."""

from collections.abc import Iterable

from fcamine.facts.names import simple_name

_ONLY_DESCRIBE = frozenset({
    "Override", "Deprecated", "SuppressWarnings", "SafeVarargs", "Nullable", "NonNull", "Nonnull",
    "NotNull", "CheckForNull", "CheckReturnValue", "CanIgnoreReturnValue", "VisibleForTesting",
    "SuppressFBWarnings", "SneakyThrows", "Contract", "Generated",
})  # fmt: skip
_DESCRIBING_PACKAGES = (
    "java.lang.", "lombok.", "io.swagger.", "org.eclipse.microprofile.openapi.",
    "org.checkerframework.", "org.jetbrains.annotations.", "com.google.errorprone.",
)  # fmt: skip


def telling(annotations: Iterable[str]) -> list[str]:
    """
    >>> telling(["java.lang.Override", "tx.Transactional", "io.swagger.annotations.ApiOperation"])
    ['tx.Transactional']
    """
    return [
        name
        for name in dict.fromkeys(annotations)
        if simple_name(name) not in _ONLY_DESCRIBE and not name.startswith(_DESCRIBING_PACKAGES)
    ]
