"""Recognise a type that was moved or renamed, by what it declares, does and is used by."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher

from fcamine.facts.members import CONSTRUCTOR, INITIALIZER, Members
from fcamine.facts.model import Type
from fcamine.facts.names import simple_name
from fcamine.model.index import Model

SIMILARITY_IF_RENAMED = 0.6
SIMILARITY_IF_MOVED = 0.25
"""The share of their features that two types must have in common, with and without a new name."""

_MIN_SHARED = 2
_MAX_HOLDERS = 40
"""A feature that more types have does not suggest a match. This keeps the search linear."""
_ROUNDS = 3
"""Each round sees the new names of the types that the rounds before it have matched."""

Feature = tuple[str, ...]
Features = dict[str, set[Feature]]


def find_moves(old: Model, new: Model) -> dict[str, str]:
    """The new name of each type that is only in the old version by name, but lives on."""
    gone = {name: type_ for name, type_ in old.types.items() if name not in new.types}
    came = {name: type_ for name, type_ in new.types.items() if name not in old.types}
    moves: dict[str, str] = {}
    outers = old.outers | new.outers if gone and came else {}
    with_members = old.has_members and new.has_members
    for _ in range(_ROUNDS):
        if not gone or not came:
            break
        before = _features(old, gone, moves, with_members)
        after = _features(new, came, {}, with_members)
        nested_before, nested_after = _member_types(gone, outers), _member_types(came, outers)
        known = len(moves)
        for match in _ranked_matches(gone, came, before, after, outers):
            pending = [match]
            for was, now in pending:
                if was in gone and now in came:
                    del gone[was], came[now]
                    moves[was] = now
                    ours, theirs = nested_before[was], nested_after[now]
                    pending += [(ours[name], theirs[name]) for name in ours if name in theirs]
        if len(moves) == known:
            break
    return moves


def _member_types(types: Collection[str], outers: Mapping[str, str]) -> dict[str, dict[str, str]]:
    members: dict[str, dict[str, str]] = defaultdict(dict)
    for name in filter(outers.__contains__, types):
        members[outers[name]][simple_name(name)] = name
    return members


def _ranked_matches(
    gone: Mapping[str, Type],
    came: Mapping[str, Type],
    before: Features,
    after: Features,
    outers: Mapping[str, str],
) -> list[tuple[str, str]]:
    """The pairs that are alike enough: top-level types first, and then the most alike."""
    ranked = []
    for was, now in _suggested_pairs(gone, came, before, after):
        shared = len(before[was] & after[now])
        either = len(before[was]) + len(after[now]) - shared
        similarity = shared / either if either else 1.0
        old_name, new_name = simple_name(was), simple_name(now)
        nested = (was in outers) + (now in outers)
        # Many classes have a `Builder`, so the name of two member types says little.
        keeps_name = old_name == new_name and nested < 2
        if gone[was].file == came[now].file != "" and keeps_name:
            similarity = 2.0  # more than an exact copy in another file has
        if keeps_name and similarity >= SIMILARITY_IF_MOVED:
            ranked.append((nested, 0, -similarity, -_likeness(was, now), was, now))
        elif outers.get(was) in gone and outers.get(now) in came:
            continue  # such member types move only with the types around them
        elif similarity >= SIMILARITY_IF_RENAMED and shared >= _MIN_SHARED:
            ranked.append((nested, 1, -similarity, -_likeness(old_name, new_name), was, now))
    return [(was, now) for *_, was, now in sorted(ranked)]


def _suggested_pairs(
    gone: Mapping[str, Type], came: Mapping[str, Type], before: Features, after: Features
) -> Iterator[tuple[str, str]]:
    """The pairs with one name, or with one of the rarer features in common."""
    holders: dict[Feature, list[str]] = defaultdict(list)
    for name, type_ in came.items():
        for feature in (*after[name], *_name_features(type_)):
            holders[feature].append(name)
    for name, type_ in gone.items():
        shared = Counter(_rare_holders(holders, before[name]))
        best = sorted(shared, key=lambda other: (-shared[other], other))[:_MAX_HOLDERS]
        for other in {*best, *_rare_holders(holders, _name_features(type_))}:
            yield name, other


def _name_features(type_: Type) -> list[Feature]:
    name = simple_name(type_.name)
    return [("name", name), ("name", name, simple_name(type_.package))]


def _rare_holders(
    holders: Mapping[Feature, list[str]], features: Collection[Feature]
) -> Iterator[str]:
    for feature in features:
        if len(names := holders.get(feature, ())) <= _MAX_HOLDERS:
            yield from names


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def _features(
    model: Model, names: Collection[str], moves: Mapping[str, str], with_members: bool
) -> Features:
    """What each type is like, in words that are the same in both versions if it has only moved."""

    def word(other: str, own: str) -> str:
        if other in names:  # it may have been renamed too
            return "itself" if other == own else "unmatched"
        return moves.get(other, other)

    def features(name: str) -> Iterator[Feature]:
        for fact in model.relations.outgoing(name):
            yield "to", fact.relation, word(fact.target, name)
        for fact in model.relations.incoming(name, "uses"):
            yield "from", word(fact.source, name)
        if with_members:
            yield from _member_features(model.members[name])

    return {name: set(features(name)) for name in names}


def _member_features(members: Members) -> Iterator[Feature]:
    yield from (("field", field.name) for field in members.fields)
    yield from (("constant", constant) for constant in members.constants)
    for method in members.methods:
        if method.name not in (CONSTRUCTOR, INITIALIZER):
            yield "method", method.name, str(len(method.parameters))
        yield from (("call", method.name, call.name) for call in method.calls)
