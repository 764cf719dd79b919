"""The records in which the kernels of Close-by-One keep their state. An array is an address."""

import numpy as np


def _integers(fields: str) -> list[tuple[str, type]]:
    return [(field, np.int64) for field in fields.split()]


SEARCH = np.dtype(
    [
        # The problem; its arrays are those of problem.Problem.
        *_integers("min_support columns starts members weights attributes"),
        *_integers("wide branch_starts branch_rows symmetries symmetry_count"),
        # The place in the search. At depth -1 the next branch is due. A branch numbers its own
        # columns: `column_attributes` says what they are, and `words` how wide a bitset is.
        *_integers("branch branch_end depth words column_attributes intent"),
        # Reasons to return. Effort is counted in words read, roughly.
        *_integers("effort effort_limit stop room_needed"),
        # The results so far. Without `collects`, concepts are only counted.
        *_integers("collects found found_limit found_members members_limit"),
        *_integers("out_supports out_sizes out_members"),
        # Scratch arrays for extending a frame, and for loading a branch.
        *_integers("selected closure usable own_bits twins twin_mask"),
        *_integers("tally touched frequent place packed"),
        # A probe enters only a random share of the frames, and scales up what it sees there.
        *_integers("random"),
        *[(field, np.float64) for field in ("share", "all_found", "all_members", "all_effort")],
    ]
)
FRAME = np.dtype(
    [
        *_integers("data room rows intent_size"),
        # Columns from `next` to `end` are untried; no descendant may add `ceiling` or above.
        *_integers("next end ceiling"),
        ("scale", np.float64),
    ]
)
