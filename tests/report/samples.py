"""Projects and intents that are hard to draw."""

import json
import random
from itertools import permutations

from fcamine.documents.model import Caption
from fcamine.facts.model import MINED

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


def large_facts(path):
    """2,000 classes in 200 families that each use their own few classes, and one other."""
    chance = random.Random(0)
    names = [f"p{number // 50}.C{number}" for number in range(2000)]
    uses = {("uses", name, names[n - n % 10 + k]) for n, name in enumerate(names) for k in range(4)}
    uses |= {("uses", name, chance.choice(names)) for name in names}
    return write_facts(path, names, sorted(uses))


def tangled_facts(path, size=14, name="C{}"):
    """Few classes with so many relations that they have hundreds of structures."""
    chance = random.Random(1)
    names = [name.format(number) for number in range(size)]
    pairs = [pair for pair in permutations(names, 2) if chance.random() < 0.2]
    kinds = ("aggregates", "calls", "creates")
    relations = [(k, *pair) for pair in pairs for k in chance.sample(kinds, chance.randint(1, 2))]
    relations += [("specializes", names[n], names[n // 4]) for n in range(1, size)]
    relations += [("has", *pair) for pair in permutations(names, 2) if chance.random() < 0.05]
    return write_facts(path, names, relations)


def go(page, address):
    """Change a Playwright page's address, and wait for the view."""
    page.evaluate(
        """address => location.hash === `#${address}` || new Promise((shown) => {
          addEventListener("hashchange", () => shown(), { once: true });
          location.hash = address;
        })""",
        address,
    )
