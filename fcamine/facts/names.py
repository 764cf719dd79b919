"""From the names that people type to qualified ones, and back to names that people can read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from fcamine.errors import UsageError
from fcamine.facts.model import Facts
from fcamine.facts.paths import is_path, stem, types_at
from fcamine.runtime.memo import Memo

_CANDIDATES_SHOWN = 12


def ambiguous(name: str, matches: list[str]) -> UsageError:
    return UsageError(f"class {name!r} is ambiguous; it could be:{listing(matches)}")


def resolve(facts: Facts, name: str) -> str:
    """The one type that `name` is, or is the last dot-separated parts of, or is the file of.

    Raises UsageError, listing candidates, if there is none or more than one.
    """
    matches = candidates(facts, name)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ambiguous(name, matches)
    if is_path(name):
        files = dict.fromkeys(facts.types[each].file or each for each in _near(facts, stem(name)))
        nearest = f"; the nearest are:{listing(files)}" if files else ""
        raise UsageError(f"no class that was read is in {name.strip()}{nearest}")
    if near := _near(facts, name):
        raise UsageError(f"no class is named {name!r}; the nearest are:{listing(near)}")
    raise UsageError(f"no class is named {name!r}, or anything like it")


def candidates(facts: Facts, name: str) -> list[str]:
    """The project's types that a name or a path could stand for."""
    in_file = types_at(facts, name) if is_path(name) and name not in facts.types else []
    return in_file or matching(facts.types, name)


def matching(types: Collection[str], name: str) -> list[str]:
    """The types that `name` could stand for. An exact name wins."""
    if name in types:
        return [name]
    wanted, _, root = name.strip().removesuffix(".java").replace("$", ".").partition("@")
    exact, ending = [], []
    last = wanted.rpartition(".")[2]
    for candidate in [each for each in types if last in each]:
        qualified, _, its_root = candidate.replace("$", ".").partition("@")
        if root in ("", its_root):
            if qualified == wanted:
                exact.append(candidate)
            elif qualified.endswith("." + wanted):
                ending.append(candidate)
    return exact or ending


def simple_name(name: str) -> str:
    """The last part of a qualified name.

    >>> simple_name("java.util.Map.Entry@src/java.base")
    'Entry'
    """
    return name.partition("@")[0].rpartition(".")[2]


def short_names(facts: Facts) -> Memo[str, str]:
    """For each type, the shortest name that `resolve` takes; a member keeps its outer types.

    Each is worked out when it is asked for.
    """
    namesakes = defaultdict(list)
    for name in facts.types:
        namesakes[simple_name(name)].append(name)
    uses = Memo[str, Counter[str]](
        lambda simple: Counter(ending for name in namesakes[simple] for ending in _endings(name))
    )

    def shorten(name: str) -> str:
        package, counts = facts.types[name].package, uses[simple_name(name)]
        endings = _endings(name)[: package.count(".") + 2 if package else 1]
        return next((ending for ending in reversed(endings) if counts[ending] == 1), name)

    return Memo(shorten)


def _endings(name: str) -> list[str]:
    """Longest first."""
    qualified, at, root = name.partition("@")
    parts = qualified.split(".")
    return [".".join(parts[start:]) + at + root for start in range(len(parts))]


def _near(facts: Facts, wanted: str) -> list[str]:
    word = simple_name(wanted).lower()
    simple = {name: simple_name(name).lower() for name in facts.types}
    close = get_close_matches(word, sorted(set(simple.values())), n=5, cutoff=0.7)
    containing = sorted(other for other in simple.values() if word and word in other)
    order = {other: place for place, other in enumerate(dict.fromkeys(close + containing))}
    return sorted(
        (name for name in simple if simple[name] in order), key=lambda n: order[simple[n]]
    )


def listing(names: Iterable[str]) -> str:
    lines = [f"\n  {name}" for name in names]
    if len(lines) > _CANDIDATES_SHOWN:
        lines[_CANDIDATES_SHOWN:] = [f"\n  … and {len(lines) - _CANDIDATES_SHOWN} more"]
    return "".join(lines)
