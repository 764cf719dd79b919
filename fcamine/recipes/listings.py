"""The files that list a family's members by their short names, and where a file's list is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from math import log
from typing import NamedTuple

from fcamine.families.index import MIN_MEMBERS
from fcamine.recipes.mentions import is_generated, without_comments, without_imports
from fcamine.recipes.short_names import Occurrence, ShortNames

Reader = Callable[[str], str]
"""Gives the text of a file, which is empty if it cannot be read."""

_LINES_PER_ENTRY = 10
"""The entries of a list are on average no longer than this."""


class Listing(NamedTuple):
    """The short names in one file."""

    entries: Mapping[str, Occurrence]
    """By member, the first of each in the spelling of the file's list."""
    together: Sequence[Occurrence]
    """The list itself: those that stand close together."""
    rarities: Mapping[str, float]
    """For each member in any spelling, how rare its short name is among files, from 0 to 1."""
    is_meant: bool
    """Whether the list is of the members, as far as its spelling tells."""

    @property
    def is_telling(self) -> bool:
        """Whether its names are too rare for chance: as rare, in sum, as three unique ones."""
        return sum(self.rarities[each.member] for each in self.together) >= MIN_MEMBERS


def find_listings(
    names: ShortNames, paths: Sequence[str], read: Reader, code: Reader
) -> dict[str, Listing]:
    """The files that spell several short names in the same way. `code` gives `code_of` a file."""
    found = {
        path: [each for each in names.occurrences(code(path)) if not each.is_class]
        for path in paths
    }
    files = Counter(member for held in found.values() for member in {o.member for o in held})
    rarity = {member: 1 - log(count) / log(len(paths) + 1) for member, count in files.items()}
    listings = {}
    for path, held in found.items():
        if together := _main_list(held):
            alike = (each for each in reversed(held) if each.spelling == together[0].spelling)
            entries = {each.member: each for each in alike}
            if len(entries) >= MIN_MEMBERS and not is_generated(read(path), path):
                rarities = {each.member: rarity[each.member] for each in held}
                listings[path] = Listing(
                    entries, together, rarities, names.are_meant(together[0].spelling)
                )
    return listings


def places_of(
    names: ShortNames, path: str, text: str, member: str, *, by_short_names: bool
) -> list[Occurrence]:
    """A member's entry in a file's list, and then its first line in each other place.

    If the list lacks the member, the list's first entry stands alone.
    """
    found = [
        o for o in names.occurrences(code_of(text, path)) if not (by_short_names and o.is_class)
    ]
    own, together = [each for each in found if each.member == member], _main_list(found)
    if len(together) < MIN_MEMBERS:
        return [each for each in own if each.is_class][:1]
    start = together[0]
    alike = (each for each in own if each.spelling == start.spelling)
    entry = min(alike, key=lambda o: (o not in together, abs(o.line - start.line)), default=None)
    if entry is None:
        return [start]
    return [entry, *(place[0] for place in _separate(found, member) if entry not in place)]


def _separate(found: Sequence[Occurrence], member: str) -> list[list[Occurrence]]:
    """A member's occurrences, split wherever a line between them is about other members.

    Only a spelling that several members share counts, since a word alone may be chance.
    """
    spellings = Counter(spelling for spelling, _ in {(o.spelling, o.member) for o in found})
    listed = [each for each in found if spellings[each.spelling] >= MIN_MEMBERS]
    own_lines = {each.line for each in listed if each.member == member}
    runs = groupby(listed, key=lambda each: each.line in own_lines)
    return [list(run) for is_own, run in runs if is_own]


def code_of(text: str, path: str) -> str:
    return without_imports(without_comments(text, path), path)


def _main_list(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    """The most members that are spelled alike and stand together; of equal lists, the shortest."""
    by_spelling = defaultdict(list)
    for each in occurrences:
        by_spelling[each.spelling].append(each)
    return max(map(_closest, by_spelling.values()), key=_merit, default=[])


def _merit(entries: Sequence[Occurrence]) -> tuple[int, bool, int]:
    return len(entries), entries[0].is_class, entries[0].line - entries[-1].line


def _closest(alike: Sequence[Occurrence]) -> list[Occurrence]:
    """One occurrence of each member in the stretch of lines that holds the most of them."""
    span = _LINES_PER_ENTRY * len({each.member for each in alike})
    inside: Counter[str] = Counter()
    start, best = 0, (0, 0, 0, 0)
    for end, last in enumerate(alike):
        inside[last.member] += 1
        while inside[(first := alike[start]).member] > 1 or last.line - first.line > span:
            inside[first.member] -= 1
            if not inside[first.member]:
                del inside[first.member]
            start += 1
        best = max(best, (len(inside), first.line - last.line, -start, end))
    firsts: dict[str, Occurrence] = {}
    for each in alike[-best[2] : best[3] + 1]:
        firsts.setdefault(each.member, each)
    return list(firsts.values())
