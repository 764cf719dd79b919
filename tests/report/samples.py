"""Projects and intents that are hard to draw."""

import json
import random
import re
import zlib
from base64 import b64decode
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


_WEB = "import org.springframework.web.bind.annotation.*;"
_SERVICE = {
    "web/Base": f"""{_WEB} abstract class Base {{
        @GetMapping("/ping") public void ping() {{ answer(); }} abstract void answer(); }}""",
    "web/Configs": f"""{_WEB} @RestController @RequestMapping("/v1/cs/configs")
        class Configs extends Base {{ Publisher publisher; void answer() {{ Internals.check(); }}
        @PostMapping public void publishConfig() {{ publisher.publish(); answer(); }} }}""",
    "web/Health": f"""{_WEB} @RestController @RequestMapping("/health")
        class Health extends Base {{ void answer() {{ new Disk().save(); }} }}""",
    "web/Publisher": """class Publisher { Store store; interface Validator {}
        void publish() { store.save(); } }""",
    "web/Store": "interface Store { void save(); }",
    "web/Disk": "class Disk implements Store { public void save() { new Publisher().publish(); } }",
    "web/Cloud": """import p.message.Data; class Cloud implements Store { Data data;
        public void save() { data.topics().clear(); } }""",
    "core/Internals": "class Internals { static int n; static void check() { n++; } }",
    "core/AbstractTransactionalTopicIdPartitionReassignmentListener": "class NAME { Store s; }",
}


def service_tree(folder):
    """Routes, a call that goes round, a class that the build generates, and a module in Scala."""
    files = {"web/pom.xml": "", "core/pom.xml": ""}
    for path, text in _SERVICE.items():
        module, name = path.split("/")
        files[f"{module}/src/main/java/p/{name}.java"] = f"package p; {text.replace('NAME', name)}"
    for number in range(9):
        scala = f"package p\nobject Log{number} {{\n  Internals.check()\n}}"
        files[f"core/src/main/scala/p/Log{number}.scala"] = scala
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def unpacked(html):
    """The page, followed by the text of the data that it holds compressed."""
    parts = json.loads(re.search(r'id="index">(.*?)</script>', html)[1])
    return html + "".join(zlib.decompress(b64decode(part)).decode() for part in parts)


def go(page, address):
    """Change a Playwright page's address, and wait for the view."""
    page.evaluate(
        """address => location.hash === `#${address}` || new Promise((shown) => {
          addEventListener("hashchange", () => shown(), { once: true });
          location.hash = address;
        })""",
        address,
    )
