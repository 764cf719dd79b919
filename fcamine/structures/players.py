"""Turn counts by shape into counts by structure: instances, tuples, players and prominence.

Each way in which a structure's intent fits into a shape makes a tuple of every set of that
shape. So the players of its roles are a sparse product, which is taken one structure at a time.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from fcamine.kernels import Stop, lean_kernel, spread, subroutine
from fcamine.structures.attributes import Attributes, Bitsets
from fcamine.structures.cores import Integers
from fcamine.structures.counting import Census
from fcamine.work import Work

_INTENTS_PER_PART = 256
_MAX_PARTS = 256


class Tally(NamedTuple):
    """What is known of each intent, in arrays with one row for each."""

    instances: Integers
    tuples: Integers
    players: Integers
    """For each role, how many classes play it."""
    top_classes: Integers
    """For each role, its most frequent players, with ties by number."""
    top_tuples: Integers


class _Search(NamedTuple):
    """A stack with a level for each attribute of an intent: the fits of the attributes so far.

    A fit is a renumbering and a shape. An entry holds those of one renumbering and 64 shapes.
    """

    ends: Integers
    places: Integers
    """The renumbering << 32 | the shapes' word."""
    bits: Bitsets


class _Scratch(NamedTuple):
    fits: NDArray[np.int16]
    """For each shape and role, how many fits put the role in each position."""
    fitting: Integers
    """The shapes that have any fit."""
    is_fitting: NDArray[np.bool_]
    played: Integers
    """For each class, its tuples in the role at hand."""
    playing: Integers


def tally(
    intents: Bitsets,
    census: Census,
    attributes: Attributes,
    *,
    classes: int,
    top: int,
    min_instances: int,
    work: Work,
) -> tuple[Bitsets, Tally, NDArray[np.float64]]:
    """The intents with enough instances, their counts, and each class's unscaled prominence."""
    order, shapes = attributes.order, len(census.shapes)
    having = _shapes_by_attribute(attributes.table(census.shapes))

    def run(part: Bitsets, stop: Stop) -> tuple[Bitsets, Tally, NDArray[np.float64]]:
        rows, listed = np.nonzero(attributes.table(part))
        starts = np.searchsorted(rows, np.arange(len(part) + 1))
        search = _new_search(len(attributes.symmetries), having.shape[1], np.diff(starts))
        scratch = _Scratch(
            np.zeros((shapes, order, order), np.int16),
            np.zeros(shapes + 1, np.int64),
            np.zeros(shapes, bool),
            *np.zeros((2, classes + 1), np.int64),
        )
        sizes = [(), (), (order,), (order, top), (order, top)]
        found = Tally(*(np.zeros((len(part), *size), np.int64) for size in sizes))
        prominence = np.zeros(classes)
        _tally(
            (starts, np.ascontiguousarray(listed)),
            (having, np.ascontiguousarray(attributes.symmetries.T), attributes.renumberings),
            census,
            min_instances,
            search,
            scratch,
            found,
            prominence,
            stop,
        )
        enough = found.instances >= min_instances
        return part[enough], _best_first(Tally(*(column[enough] for column in found))), prominence

    # Sorting lets neighbours share their first attributes. It and the parts, which do not depend
    # on the cores, also fix the order in which floats are added.
    intents = intents[np.lexsort(np.packbits(attributes.table(intents), axis=1).T[::-1])]
    parts = np.array_split(intents, min(len(intents) // _INTENTS_PER_PART + 1, _MAX_PARTS))
    kept, found, prominence = zip(*spread(run, parts, "Counting players", work), strict=True)
    columns = map(np.concatenate, zip(*found, strict=True))
    return np.concatenate(kept), Tally(*columns), sum(prominence[1:], prominence[0])


def _shapes_by_attribute(table: NDArray[np.uint8]) -> Bitsets:
    padded = np.zeros((table.shape[1], -(-len(table) // 64) * 64), np.uint8)
    padded[:, : len(table)] = table.T
    return np.packbits(padded, axis=1, bitorder="little").view(np.uint64)


def _new_search(renumberings: int, words: int, lengths: Integers) -> _Search:
    """A stack whose bottom level has every fit. The system maps only the pages that get used."""
    levels, width = lengths.max(initial=0) + 1, renumberings * words
    size = levels * width + 1
    search = _Search(np.zeros(levels + 1, np.int64), np.empty(size, int), np.empty(size, np.uint64))
    search.ends[1] = width
    search.places[:width] = (np.arange(renumberings)[:, None] << 32 | np.arange(words)).ravel()
    search.bits[:width] = ~np.uint64(0)
    return search


def _best_first(found: Tally) -> Tally:
    ranks = np.lexsort((found.top_classes, -found.top_tuples))
    return found._replace(
        top_classes=np.take_along_axis(found.top_classes, ranks, -1),
        top_tuples=np.take_along_axis(found.top_tuples, ranks, -1),
    )


@lean_kernel
def _tally(
    intents: tuple[Integers, Integers],
    index: tuple[Bitsets, Integers, Integers],
    census: Census,
    min_instances: int,
    search: _Search,
    scratch: _Scratch,
    found: Tally,
    prominence: NDArray[np.float64],
    stop: Stop,
) -> None:
    starts, listed = intents
    having, images, renumberings = index
    order = renumberings.shape[1]
    depth = 0
    for row in range(len(starts) - 1):
        if stop[0]:
            return
        start, length = starts[row], starts[row + 1] - starts[row]
        shared = 0
        while (
            shared < min(depth, length) and listed[start + shared] == listed[start - depth + shared]
        ):
            shared += 1
        for level in range(shared, length):
            _narrow(search, level, having, images[listed[start + level]])
        depth = length

        shapes = _collect_fits(search, depth, renumberings, scratch)
        for shape in scratch.fitting[:shapes]:
            found.instances[row] += census.sets[shape]
            for position in range(order):
                found.tuples[row] += census.sets[shape] * scratch.fits[shape, 0, position]
        for role in range(order if found.instances[row] >= min_instances else 0):
            players = found.players[row, role] = _play(census, role, shapes, scratch)
            _keep_top(players, scratch, found.top_classes[row, role], found.top_tuples[row, role])
            for player in scratch.playing[:players]:
                k, extent = scratch.played[player], found.tuples[row]
                prominence[player] += float(k) * extent / max(extent - k, 1)
                scratch.played[player] = 0
        for shape in scratch.fitting[:shapes]:
            scratch.is_fitting[shape] = False


@subroutine
def _narrow(search: _Search, level: int, having: Bitsets, images: Integers) -> None:
    """Push the fits of this level that also have one more attribute, given by its images."""
    ends, places, bits = search
    end = ends[level + 1]
    for entry in range(ends[level], end):
        place = places[entry]
        left = bits[entry] & having[images[place >> 32], place & 0xFFFFFFFF]
        places[end], bits[end] = place, left
        end += left != 0
    ends[level + 2] = end


@subroutine
def _collect_fits(search: _Search, level: int, renumberings: Integers, scratch: _Scratch) -> int:
    order = renumberings.shape[1]
    shapes = 0
    for entry in range(search.ends[level], search.ends[level + 1]):
        place, bits = search.places[entry], search.bits[entry]
        while bits:
            shape = 64 * (place & 0xFFFFFFFF) + np.int64(trailing_zeros(bits))
            bits &= bits - np.uint64(1)
            if not scratch.is_fitting[shape]:
                scratch.is_fitting[shape] = True
                scratch.fitting[shapes] = shape
                shapes += 1
                for role in range(order):
                    for position in range(order):
                        scratch.fits[shape, role, position] = 0
            for role in range(order):
                scratch.fits[shape, role, renumberings[place >> 32, role]] += 1
    return shapes


@subroutine
def _play(census: Census, role: int, shapes: int, scratch: _Scratch) -> int:
    """Add up each class's tuples in this role, and return how many classes have any."""
    order = scratch.fits.shape[1]
    players = 0
    for shape in scratch.fitting[:shapes]:
        for position in range(order):
            fits = scratch.fits[shape, role, position]
            if fits:
                column = shape * order + position
                for entry in range(census.starts[column], census.starts[column + 1]):
                    player = census.classes[entry]
                    scratch.playing[players] = player
                    players += scratch.played[player] == 0
                    scratch.played[player] += fits * census.counts[entry]
    return players


@subroutine
def _keep_top(players: int, scratch: _Scratch, classes: Integers, tuples: Integers) -> None:
    """Keep the best players, in any order."""
    worst = 0
    for index in range(players):
        player = scratch.playing[index]
        k = scratch.played[player]
        if index < len(classes):
            classes[index], tuples[index] = player, k
        elif _beats(k, player, tuples[worst], classes[worst]):
            classes[worst], tuples[worst] = player, k
        else:
            continue
        if index + 1 >= len(classes):
            for kept in range(len(classes)):
                if _beats(tuples[worst], classes[worst], tuples[kept], classes[kept]):
                    worst = kept


@subroutine
def _beats(tuples: int, player: int, other_tuples: int, other: int) -> bool:
    return tuples > other_tuples or (tuples == other_tuples and player < other)
