"""The way from a corner to a typed structure. A topic holds it as keys, which outlast an edit."""

from collections import defaultdict

from msgspec.structs import replace

import fcamine.corners
from fcamine.corners.model import NeighbourGroup
from fcamine.documents.labels import Labels
from fcamine.documents.phrases import Phrase, faint, joined, strong
from fcamine.errors import UsageError
from fcamine.explorer.history import Step, Topic, TopicKind, View, open_topic
from fcamine.facts.model import TELLING
from fcamine.facts.verbs import verb_for
from fcamine.families.traits import plural_label
from fcamine.idioms.model import Idiom
from fcamine.project.corners import groups, with_one_more_role
from fcamine.project.facade import Project
from fcamine.runtime.english import article, listed
from fcamine.structures.model import ORDERS


def key(item: NeighbourGroup | Idiom) -> str:
    """An id is too short to keep a hundred extensions apart."""
    return repr((item.id if isinstance(item, Idiom) else item.trait, item.intent))


def subject(project: Project, topic: Topic) -> Idiom:
    """The idiom that a topic refines or extends. Raises UsageError if it is gone."""
    found = None
    if topic.origin is None:
        found = project.idiom(topic.name)
    elif topic.origin.kind is TopicKind.GROUPS:
        for group in groups(project, topic.corner):
            if key(group) == topic.name:
                found = fcamine.corners.structures.of_group(project.model, topic.corner, group)
    else:
        listed = with_one_more_role(project, subject(project, topic.origin))
        found = next((each for each in listed if key(each) == topic.name), None)
    if found is None:
        raise UsageError("the code no longer has this structure")
    return replace(found, intent=(*found.intent, *topic.added))


def last_role(idiom: Idiom, labels: Labels) -> Phrase:
    """Who plays it, and its most telling relation with each other role.

    Extensions of one structure differ in this, which their whole sentences would bury.
    """
    last, relations = len(idiom.roles), dict[tuple[int, int], str]()
    for relation, i, j in sorted(idiom.as_drawn, key=lambda each: TELLING.index(each[0])):
        if last in (i, j):
            relations.setdefault((i, j), relation)

    def partner(number: int) -> str:
        role = idiom.roles[number - 1]
        if role.players == 1:
            return labels.name(idiom.instances[0][number - 1] or "")
        return article(role.noun) if role.noun else f"a class in role {number}"

    own, partners = idiom.roles[-1], defaultdict(list)
    for (i, j), relation in sorted(relations.items(), key=lambda each: each[0][1] == last):
        partners[verb_for(relation, j == last, own.players)].append(partner(i + j - last))
    who = plural_label(own.label) if own.players > 1 else partner(last)
    said = joined((faint(f"{verb} "), listed(names)) for verb, names in partners.items())
    players = list(dict.fromkeys(row[-1] or "" for row in idiom.instances))
    examples = faint(": ", labels.few(players[:2], 2, own.players)) if own.players > 1 else ""
    return strong(who), " ", said, examples


def extended(view: View, roles: int, topic: Topic) -> Step:
    """To the extensions of what has so many roles. Raises UsageError past the highest order."""
    if roles + 1 not in ORDERS:
        raise UsageError(f"a structure has at most {roles} roles")
    return open_topic(view, f"{roles + 1} roles", topic)
