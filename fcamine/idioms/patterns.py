"""Name an idiom after a design pattern, where the candidates that were found agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from fcamine.idioms.model import Idiom
from fcamine.patterns.model import Candidate
from fcamine.patterns.shapes import pattern_names


def named(idioms: Sequence[Idiom], candidates: Iterable[Candidate]) -> tuple[Idiom, ...]:
    """Each with the pattern, if any, that most of its instances make up and that is not routine."""
    by_player = defaultdict(list)
    for candidate in candidates:
        if not candidate.routine:
            for name in set().union(*candidate.roles.values()):
                by_player[name].append(candidate)

    def patterns(idiom: Idiom) -> tuple[str, ...]:
        shaped = pattern_names(idiom.as_drawn)
        counts = Counter(
            pattern
            for row in idiom.instances
            for pattern in dict.fromkeys(_made_up(idiom, row, by_player[row[0] or ""], shaped))
        )
        return tuple(name for name, n in counts.most_common(1) if 2 * n > len(idiom.instances))

    return tuple(replace(idiom, patterns=patterns(idiom)) for idiom in idioms)


def _made_up(
    idiom: Idiom, row: Sequence[str | None], candidates: Iterable[Candidate], shaped: Sequence[str]
) -> Iterator[str]:
    """A design around the supertype lists all its subtypes, so then the shape must fit as well."""
    others = [name for name in row[1:] if name]
    own = {name for name in row if name != idiom.family}
    for each in candidates:
        is_own = each.pattern in shaped or not own.isdisjoint(each.roles[each.anchor])
        if is_own and any(map(each.roles_of, others)):
            yield each.pattern
