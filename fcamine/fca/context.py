"""Formal contexts: which objects have which attributes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import force_setattr
from numpy.typing import NDArray

from fcamine.errors import InputError, LimitError

MAX_SUPPORT = (1 << 63) - 1
_BATCH = 1 << 14


@dataclass(init=False, repr=False, eq=False)
class Sets:
    """Sets of attribute numbers, end to end: set i is `members[starts[i] : starts[i + 1]]`.

    The arrays keep a set's members in no particular order, and in the narrowest unsigned type
    that holds them. Indexing and iterating give sorted lists.

    Attributes:
        starts: Where each set starts in `members`, and then where the last one ends.
        members: The numbers of all sets.
        rows: The sets as lists, made anew on each use. This is what msgspec converts.

    >>> sets = Sets.of([[2, 0], [], [1]])
    >>> len(sets), sets[0], sets.starts.tolist(), sets.rows
    (3, [0, 2], [0, 2, 2, 3], [[0, 2], [], [1]])
    """

    rows: list[list[int]] = field(default=property(list))  # type: ignore[arg-type]

    def __init__(self, starts: NDArray[np.int64], members: NDArray[np.unsignedinteger[Any]]):
        self.starts, self.members = starts, members

    @classmethod
    def of(cls, sets: Iterable[Iterable[int]]) -> Self:
        """Make them from the numbers of each set.

        Args:
            sets: The members of each set. Repeats count once.

        Returns:
            The same sets, in the same order.

        Raises:
            InputError: If a number is negative.

        >>> list(Sets.of([[2, 0, 2], []]))
        [[0, 2], []]
        """
        unique = [set(members) for members in sets]
        sizes = np.fromiter(map(len, unique), np.int64)
        return cls.of_sizes(sizes, np.fromiter(chain.from_iterable(unique), np.int64))

    @classmethod
    def of_sizes(cls, sizes: NDArray[Any], members: NDArray[Any]) -> Self:
        """Cut `members` into consecutive sets of these `sizes`. None may hold a member twice.

        >>> list(Sets.of_sizes(np.array([2, 1]), np.array([2, 0, 1])))
        [[0, 2], [1]]
        """
        if members.min(initial=0) < 0:
            raise InputError("attribute numbers cannot be negative")
        starts = np.zeros(len(sizes) + 1, np.int64)
        np.cumsum(sizes, dtype=np.int64, out=starts[1:])
        return cls(starts, narrowed(members))

    @classmethod
    def of_table(cls, table: NDArray[np.bool_]) -> Self:
        """The columns that are true in each row of `table`.

        >>> list(Sets.of_table(np.array([[True, False, True]])))
        [[0, 2]]
        """
        return cls.of_sizes(np.count_nonzero(table, axis=1), np.nonzero(table)[1])

    @classmethod
    def of_bitsets(cls, rows: NDArray[np.uint64], attributes: int) -> Self:
        """From `rows` of so many `attributes`, where attribute a is bit a % 64 of word a // 64.

        >>> list(Sets.of_bitsets(np.array([[0b101]], np.uint64), 3))
        [[0, 2]]
        """
        rows = np.ascontiguousarray(rows, "<u8")
        pieces = [np.empty(0, np.uint8)]
        for first in range(0, len(rows), _BATCH):
            bits = np.unpackbits(rows[first : first + _BATCH].view(np.uint8), bitorder="little")
            places = np.flatnonzero(bits.view(bool)).astype(np.uint32)
            pieces.append(narrowed(places - places // (64 * rows.shape[1]) * (64 * rows.shape[1])))
        members = np.concatenate(pieces)
        _check_members(members, attributes)
        return cls.of_sizes(np.bitwise_count(rows).sum(axis=1), members)

    def to_bitsets(self, words: int) -> NDArray[np.uint64]:
        """The inverse of `of_bitsets`, with so many `words` in a row.

        >>> Sets.of([[0, 2]]).to_bitsets(1).tolist()
        [[5]]
        """
        rows = np.zeros((len(self), words), "<u8")
        for first, batch in self._batches():
            bits = np.packbits(batch.to_table(64 * words), axis=1, bitorder="little")
            rows[first : first + _BATCH].view(np.uint8)[:] = bits
        return rows

    def to_table(self, attributes: int) -> NDArray[np.bool_]:
        """The inverse of `of_table`, with a column for each of so many `attributes`.

        >>> Sets.of([[0, 2]]).to_table(3).tolist()
        [[True, False, True]]
        """
        table = np.zeros((len(self), attributes), bool)
        table[np.repeat(np.arange(len(self)), self.sizes), self.members] = True
        return table

    @property
    def sizes(self) -> NDArray[np.int64]:
        """How many members each set has."""
        return np.diff(self.starts)

    def __repr__(self) -> str:
        return f"Sets(starts={self.starts!r}, members={self.members!r})"

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> list[int]:
        index = range(len(self))[index]
        return sorted(self.members[self.starts[index] : self.starts[index + 1]].tolist())

    def __iter__(self) -> Iterator[list[int]]:
        for _, batch in self._batches():
            members = batch.members.tolist()
            for start, end in pairwise(batch.starts.tolist()):
                yield sorted(members[start:end])

    def _batches(self) -> Iterator[tuple[int, "Sets"]]:
        for first in range(0, len(self), _BATCH):
            starts = self.starts[first : first + _BATCH + 1]
            yield first, Sets(starts - starts[0], self.members[starts[0] : starts[-1]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sets) and list(self) == list(other)


def narrowed(numbers: NDArray[Any]) -> NDArray[np.unsignedinteger[Any]]:
    """The same natural numbers in the narrowest type that holds them."""
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))), copy=False)


class Context(Struct, frozen=True):
    """A formal context: which objects have which attributes. Names need not be unique.

    Attributes:
        objects: The names of the objects.
        attributes: The names of the attributes.
        incidence: For each object, the numbers of its attributes, which count from 0.
        weights: For each object, how many equal objects it stands for; 1 if there are none.
            They may be given as any sequence or array of integers, and are kept as a tuple.

    Raises:
        InputError: If the parts do not fit together, or a weight is below 1.
        LimitError: If the weights add up to 2^63 or more.

    >>> birds = Context(("duck", "owl"), ("flies", "swims"), Sets.of([[0, 1], [0]]), [40, 2])
    >>> birds.incidence[1], birds.weights
    ([0], (40, 2))
    """

    objects: tuple[str, ...]
    attributes: tuple[str, ...]
    incidence: Sets
    weights: Sequence[int] | NDArray[np.int64] | None = None

    def __post_init__(self) -> None:
        if len(self.incidence) != len(self.objects):
            raise InputError(f"{len(self.objects)} objects, but {len(self.incidence)} rows")
        _check_members(self.incidence.members, len(self.attributes))
        if self.weights is not None:
            weights = checked_weights(self.weights, len(self.objects))
            force_setattr(self, "weights", tuple(weights.tolist()))

    @classmethod
    def of(cls, rows: dict[str, Sequence[str]]) -> Self:
        """Make a context from names.

        Args:
            rows: For each object, the names of its attributes.

        Returns:
            The context, whose attributes are numbered as they first appear.

        >>> birds = Context.of({"duck": ["flies", "swims"], "penguin": ["swims"]})
        >>> birds.attributes, list(birds.incidence)
        (('flies', 'swims'), [[0, 1], [1]])
        """
        attributes = tuple(dict.fromkeys(chain.from_iterable(rows.values())))
        numbers = {name: number for number, name in enumerate(attributes)}
        incidence = Sets.of([numbers[name] for name in names] for names in rows.values())
        return cls(tuple(rows), attributes, incidence)

    @classmethod
    def from_concepts(cls, context: Any) -> Self:
        """Convert from the `concepts` package.

        Args:
            context: A `concepts.Context`.

        Returns:
            A context with the same objects, attributes and crosses.

        >>> import concepts
        >>> Context.from_concepts(concepts.Context(["owl"], ["flies"], [(True,)])).objects
        ('owl',)
        """
        incidence = Sets.of_table(np.array(context.bools, bool))
        return cls(tuple(context.objects), tuple(context.properties), incidence)

    def to_concepts(self) -> Any:
        """Convert for the `concepts` package, which has no weights.

        Returns:
            A `concepts.Context` with the same objects, attributes and crosses.

        Raises:
            InputError: If a name occurs twice, or there are no objects or no attributes.

        >>> Context.of({"duck": ["flies", "swims"]}).to_concepts().properties
        ('flies', 'swims')
        """
        if not self.objects or not self.attributes:
            raise InputError("the concepts package needs at least one object and one attribute")
        name, uses = Counter(self.objects + self.attributes).most_common(1)[0]
        if uses > 1:
            raise InputError(f"the concepts package needs unique names, but {name!r} is repeated")
        table = self.incidence.to_table(len(self.attributes)).tolist()
        import concepts

        return concepts.Context(self.objects, self.attributes, list(map(tuple, table)))


def unnamed_context(rows: Sets, attributes: int) -> Context:
    """For a caller that knows its objects and attributes by number."""
    return Context(("",) * len(rows), ("",) * attributes, rows)


def _check_members(members: NDArray[Any], attributes: int) -> None:
    if len(members) and members.max() >= attributes:
        raise InputError(f"there are {attributes} attributes, but a row has number {members.max()}")


def checked_weights(
    given: Sequence[int] | NDArray[np.int64], objects: int, copies: int = 1
) -> NDArray[np.int64]:
    """Refuse weights with which a support could be wrong, or overflow in so many copies."""
    weights = np.asarray(given)
    if weights.shape != (objects,) or (objects and not np.can_cast(weights.dtype, np.int64)):
        raise InputError(f"weights must be {objects} integers below 2^63, one for each object")
    weights = weights.astype(np.int64, copy=False)
    if weights.min(initial=1) < 1:
        raise InputError("weights must be 1 or more")
    high, low = int((weights >> 32).sum()), int((weights & 0xFFFFFFFF).sum())
    if ((high << 32) + low) * copies > MAX_SUPPORT:
        raise LimitError("the weights add up to 2^63 or more")
    return weights
