"""The data from which the page's script searches, lists classes, and makes a view of any class.

Classes go by their position in `classes`. What a card holds is read from the card itself.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from fcamine.documents.explain import METHODS
from fcamine.documents.facts import kind_of
from fcamine.facts.model import Facts
from fcamine.idioms.model import Idiom
from fcamine.patterns.model import Candidate
from fcamine.render.svg.figure import anchor
from fcamine.report.contents import Contents, Gallery, Missing
from fcamine.structures.instances import classes

_KEY_CLASSES = 50

_Numbers = Mapping[str, int]


def class_index(contents: Contents, numbers: _Numbers) -> dict[str, object]:
    facts = contents.labels.facts
    mined = set(classes(facts, contents.scope.enums))
    gallery = contents.structures
    exhibits = gallery.exhibits if isinstance(gallery, Gallery) else {}
    idioms = () if isinstance(contents.idioms, Missing) else contents.idioms
    candidates = () if isinstance(contents.patterns, Missing) else contents.patterns
    return {
        **_classes(contents, numbers),
        "targets": _targets(facts, contents.scope.relations, numbers),
        "methodsTitle": METHODS,
        "unmined": [number for name, number in numbers.items() if name not in mined],
        "corners": [numbers[name] for name in contents.scope.corners],
        "structures": [(anchor("structure", id), e.structure.intent) for id, e in exhibits.items()],
        "idioms": [_idiom(idiom, numbers) for idiom, _ in idioms],
        "players": {anchor("candidate", c.id): _players(c, numbers) for c in candidates},
    }


def _targets(
    facts: Facts, relations: Sequence[str], numbers: _Numbers
) -> dict[str, dict[int, list[int]]]:
    """By relation and source."""
    targets: dict[str, dict[int, list[int]]] = {relation: {} for relation in relations}
    for fact in (fact for fact in facts.relations if fact.relation in targets):
        targets[fact.relation].setdefault(numbers[fact.source], []).append(numbers[fact.target])
    return targets


def _classes(contents: Contents, numbers: _Numbers) -> dict[str, object]:
    """Rows that `readClass` in classes.js puts together. Packages and folders are written once."""
    labels, gallery = contents.labels, contents.structures
    prominent = gallery.prominence.classes if isinstance(gallery, Gallery) else ()
    ranks = {entry.name: rank for rank, entry in enumerate(prominent, start=1)}
    reasons = {e.name: e.reason for e in contents.overview.key_classes.classes[:_KEY_CLASSES]}
    prefixes: dict[str, int] = defaultdict(count().__next__)
    homes: dict[tuple[int, int, str], int] = defaultdict(count().__next__)
    rows = []
    for name, type_ in labels.facts.types.items():
        own, short = name.removeprefix(f"{type_.package}."), labels.name(name)
        folder, slash, file = type_.file.rpartition("/")
        home = homes[prefixes[name.removesuffix(own)], prefixes[folder + slash], file]
        row = [home, own, short if short != own else "", kind_of(type_), type_.line]
        row += numbers[type_.component], ranks.get(name, 0), reasons.get(name, "")
        rows.append(row)
    return {"prefixes": list(prefixes), "homes": list(homes), "classes": rows}


def _players(candidate: Candidate, numbers: _Numbers) -> list[tuple[str, list[object]]]:
    """Each role with its rows for `evidenceItem` in cards.js. A library's type has no number."""
    roles: dict[str, list[object]] = defaultdict(list)
    for player in candidate.players:
        found = player.evidence
        row = numbers.get(player.name), found.text, numbers.get(found.type), found.line
        roles[player.role].append(row)
    return list(roles.items())


def _idiom(idiom: Idiom, numbers: _Numbers) -> dict[str, object]:
    return {
        "address": anchor("idiom", idiom.id),
        "roles": [{"label": role.label, "single": role.single} for role in idiom.roles],
        "instances": [[name and numbers[name] for name in row] for row in idiom.instances],
    }
