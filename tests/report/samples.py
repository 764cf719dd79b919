"""Projects and intents that are hard to draw."""

import json
import random
from itertools import permutations

from fcamine.facts.model import MINED
from fcamine.render.diagram import Caption

HOSTILE = [
    "</script><script>window['hit']=1</script>",
    "<img src=x onerror=window['hit']=1>",
    "a\"b'c onmouseover=window['hit']=1",
    "]]><!--&amp;{{7*7}}{% raw %}",
    "50%25 #(x)*!\\/?",
    "esc\x1b[31m\x00\uffff",
    "__proto__",
    "图形编辑器" * 6,
]


def write_facts(path, types, relations=()):
    rows = [("type", name, "class") for name in types] + list(relations)
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def hostile_facts(path):
    """A Composite whose every class, and so every cluster, has a hostile name."""
    top, group, *leaves = HOSTILE
    relations = [("specializes", name, top) for name in (group, *leaves)]
    return write_facts(path, HOSTILE, [*relations, ("aggregates", group, top)])


def with_hostile_paths(facts_json):
    """The text of a JSON facts file whose files lie in a hostile folder."""
    return facts_json.replace('"kiln/', json.dumps(HOSTILE[0] + HOSTILE[1])[:-1] + "/")


def random_structure(order, seed):
    """A connected intent, from a tree to every relation on every pair, and its captions."""
    chance = random.Random(seed)
    roles = range(1, order + 1)
    intent = {(chance.choice(MINED), role, chance.randrange(1, role)) for role in roles[1:]}
    density = (0, 0.03, 0.1, 0.3, 1)[seed % 5]
    intent |= {
        (name, i, j)
        for name in MINED
        for i, j in permutations(roles, 2)
        if chance.random() < density
    }
    captions = []
    for _ in roles:
        names = ["W" * chance.randint(1, 40) for _ in range(chance.randint(1, 4))]
        captions.append(Caption(tuple(names), len(names) + chance.choice((0, 2000))))
    return tuple(sorted(intent)), captions
