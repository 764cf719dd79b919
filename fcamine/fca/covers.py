"""The cover edges of a concept lattice: the pairs of concepts with no other between them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import and_

import numpy as np

from fcamine.errors import Setting
from fcamine.fca.context import Context, Sets
from fcamine.fca.extents import Extents
from fcamine.fca.miner import all_intents, iter_intents
from fcamine.runtime import budget
from fcamine.runtime.work import DEFAULT_WORK, Work

Intent = tuple[int, ...]


def cover_edges(
    context: Context, *, min_support: int = 0, first: int | None = None, work: Work = DEFAULT_WORK
) -> list[tuple[int, int]]:
    """Find which concepts lie directly above which, in a lattice of any size.

    Args:
        context: The context to mine.
        min_support: Leave out the concepts with a lower support.
        first: Keep only the edges among so many concepts from the start.
        work: The cores, limits and progress callback.

    Returns:
        Sorted pairs of positions in the order of `iter_concepts`, the more general concept first.

    Raises:
        UsageError: If `min_support` is negative.
        LimitError: If the work would pass a limit.

    >>> birds = Context.of({"duck": ["flies", "swims"], "owl": ["flies"], "carp": ["swims"]})
    >>> cover_edges(birds)
    [(0, 1), (0, 2), (1, 3), (2, 3)]
    """
    if first is None:
        sets = all_intents(context, min_support=min_support, work=work).sets
    else:
        stream = iter_intents(context, min_support=min_support, work=work)
        sets = Sets.of(intent for intent, _ in islice(stream, first))
    sizes = sets.sizes.astype(float)  # a concept seldom has more covers than attributes
    operation = budget.COVER_OPERATION + budget.COVER_OPERATION_PER_OBJECT * len(context.objects)
    cost = operation * float((sizes * np.minimum(sizes, len(sets))).sum())
    cost += budget.CONCEPT * len(sets) + budget.CONCEPT_MEMBER * float(sizes.sum())
    advice = ", or raise ", Setting("min_support")
    budget.check(f"the covers of {len(sets):,} concepts", cost, work, *advice)
    uppers = upper_covers(Extents(context), list(map(tuple, sets)), work)
    return sorted((upper, lower) for lower, above in enumerate(uppers) for upper in above)


def upper_covers(extents: Extents, intents: Sequence[Intent], work: Work) -> Iterator[list[int]]:
    """For each of these sorted intents, the positions of those of them that lie directly above."""
    positions = {intent: position for position, intent in enumerate(intents)}
    for done, intent in enumerate(intents):
        if not done % 256:
            work.progress("Finding covers", done, len(intents))
        above = _largest_shared_parts(extents, intent)
        yield [positions[upper] for upper in above if upper in positions]


def _largest_shared_parts(extents: Extents, intent: Intent) -> Iterator[Intent]:
    """The intents directly above: the largest parts of this one that some other object has."""
    columns = [extents.column(attribute) for attribute in intent]
    others = extents.everything ^ reduce(and_, columns, extents.everything)
    while others:
        part, sharing, having_more = [], others, 0
        for attribute, column in zip(intent, columns, strict=True):
            if narrowed := sharing & column:
                part.append(attribute)
                sharing = narrowed
            else:
                having_more |= column
        yield tuple(part)
        others &= having_more  # all that the rest share with the intent is in this part
