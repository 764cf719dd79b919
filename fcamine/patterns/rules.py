"""A pattern as a catalogue defines it."""

from collections.abc import Iterator

from msgspec import Struct

from fcamine.patterns.clauses import Conjunction
from fcamine.patterns.tokens import Token


class Hint(Struct, frozen=True):
    """Clauses that change the confidence of a match where they hold, or mark it as routine."""

    weight: float
    clauses: Conjunction
    marks_routine: bool = False


class Variant(Struct, frozen=True):
    """One way to write a pattern."""

    weight: float
    clauses: Conjunction
    hints: list[Hint]


class Rival(Struct, frozen=True):
    """A role of another pattern that explains a class better."""

    role: Token
    pattern: str


class Pattern(Struct, frozen=True):
    name: str
    summary: str
    roles: tuple[str, ...]
    """The first is the anchor."""
    per: tuple[str, ...]
    """Matches that agree on these roles are one design."""
    variants: tuple[Variant, ...]
    extras: tuple[Conjunction, ...]
    """Clauses that find the players of optional roles."""
    rivals: tuple[Rival, ...]
    scale: tuple[float, ...]
    """The confidence of a match with 0, 1, 2… points. Format 1 has none: it adds confidences."""
    built_in: bool

    def confidence(self, weight: float) -> float:
        """Of a match whose weights add up to so much."""
        if self.scale:
            return self.scale[min(max(int(weight), 0), len(self.scale) - 1)]
        return round(min(max(weight, 0.0), 1.0), 2)

    def groups(self) -> Iterator[Conjunction]:
        """All its clauses that are matched."""
        for variant in self.variants:
            yield from (variant.clauses, *(hint.clauses for hint in variant.hints))
        yield from self.extras
