"""Each sentence of each idiom is read back, and checked against the facts."""

import re
from fnmatch import fnmatchcase

import pytest

import fcamine
from fcamine.facts.verbs import VERBS
from fcamine.families.index import families_in
from tests.idioms.test_definition import random_facts

SHARE = re.compile(r"(?:all ([\d,]+)|([\d,]+) of the ([\d,]+)) (.*)")
SUBJECT = re.compile(
    r"(?:(concrete |leaf |leaf or concrete |)subtypes of (\S+)|classes of a \*(\S+) type"
    r"|classes with @(\S+)|(\S*\*\S*) (?:classes|interfaces)) (.*)"
)
WRITES = re.compile(
    r"(?:extend (\S+) and )?(implement or inherit|implement|override|have) (\w+\(\).*)"
)
HEIRS = re.compile(
    r"(?P<said>.*), and (?P<rest>the other )?(?P<count>\S+)( more)? do(es)? so in a superclass"
)
USE = re.compile(
    r"(?P<user>\S+) (?:(?P<relation>has|aggregates) \S+ and calls its|calls) (?P<method>\S+)\(\).*"
)
RELATIONS = {verb.plural: (name, False) for name, verb in VERBS.items()}
RELATIONS |= {f"are {verb.passive}": (name, True) for name, verb in VERBS.items()}
VERB = re.compile(rf"(?:^|,? and |, )({'|'.join(sorted(RELATIONS, key=len)[::-1])}) ")


def own(name):
    return name.partition("@")[0].rpartition(".")[2]


class Reader:
    def __init__(self, project):
        self.facts, self.model = project.facts, project.model
        self.above = {name: self.model.hierarchy.ancestors(name) for name in self.facts.types}
        self.holds = {(f.relation, f.source, f.target) for f in self.facts.relations}
        self.holds |= {("encloses", outer, inner) for inner, outer in self.model.outers.items()}

    def check(self, idiom):
        everyone, said = self.subject(idiom, SUBJECT.fullmatch(self.share(idiom.summary)[2]))
        count, size, _ = self.share(idiom.summary)
        assert size == len(everyone)
        self.predicate(idiom, everyone, count, said)
        for sentence in idiom.details:
            if use := USE.fullmatch(sentence):
                assert self.is_used(idiom.family, **use.groupdict()), sentence
                continue
            count, size, said = self.share(sentence)
            among = everyone if size == len(everyone) else {row[0] for row in idiom.instances}
            assert size == len(among)
            self.predicate(idiom, among, count, said)

    def is_used(self, family, user, relation, method):
        return any(
            (call.target, call.name) == (family, method)
            for name, members in self.facts.members.items()
            if own(name) == own(user) and (not relation or (relation, name, family) in self.holds)
            for each in members.methods
            for call in each.calls
        )

    def share(self, sentence):
        every, some, size, rest = SHARE.fullmatch(sentence).groups()
        count, size = (int((every or n).replace(",", "")) for n in (some, size))
        assert (count == size) == bool(every)
        return count, size, rest

    def subject(self, idiom, found):
        which, supertype, twin, annotation, pattern, said = found.groups()
        names, value = list(self.facts.types), idiom.roles[0].traits[0].value
        if pattern:
            rule = re.compile(pattern.replace("*", "[A-Z].*" if pattern[0] != "*" else ".*"))
            return {name for name in names if rule.fullmatch(own(name))}, said
        if annotation or twin:
            return set(families_in(self.model).having(idiom.roles[0].traits[0])), said
        assert own(value) == own(supertype)
        below = set(self.model.hierarchy.descendants(value))
        concrete = {name for name in below if not self.model.is_abstract(name)}
        leaves = {name for name in below if not self.model.hierarchy.subtypes(name)}
        kinds = {"": below, "concrete ": concrete, "leaf ": leaves}
        return kinds.get(which, concrete | leaves), said

    def predicate(self, idiom, among, count, said):
        if writes := WRITES.fullmatch(said):
            base, verb, methods = writes.groups()
            true_of = [n for n in among if not base or own(base) in map(own, self.above[n])]
            for method in re.findall(r"(\w+)\(\)", methods):
                true_of = [name for name in true_of if self.has(name, method, verb)]
            assert len(true_of) == count, said
            return
        if found := HEIRS.fullmatch(said):
            said, heirs = found["said"], int(found["count"].replace("one", "1").replace(",", ""))
            assert (count + heirs == len(among)) == bool(found["rest"]), found.string
            assert self.inheriting(idiom, among, said) == count + heirs, found.string
        _, *parts = VERB.split(said)
        rows = [row for row in idiom.instances if row[0] in among]
        for verb, objects in zip(parts[::2], parts[1::2], strict=True):
            for thing in re.split(", | and ", objects):
                rows = [row for row in rows if self.relates(row, RELATIONS[verb], thing)]
        assert len(rows) >= count, said

    def inheriting(self, idiom, among, said):
        """How many do all that is said, themselves or in a superclass."""
        singles = [role.traits[0].value for role in idiom.roles if role.single]
        _, *parts = VERB.split(said)
        for verb, objects in zip(parts[::2], parts[1::2], strict=True):
            for thing in re.split(", | and ", objects):
                among = [
                    name
                    for name in among
                    if any(
                        self.relates((each, *singles), RELATIONS[verb], thing)
                        for each in (name, *self.above[name])
                        if each == name
                        or getattr(self.facts.types.get(each), "kind", "") == "class"
                    )
                ]
        return len(among)

    def has(self, name, method, verb):
        is_own = verb in ("override", "implement")
        line = [name] if is_own else [name, *self.above[name]]
        if not is_own and not self.facts.types.keys() >= set(line):
            return True  # a library's superclass may have it
        methods = (m for type_ in line for m in self.facts.members[type_].methods)
        return any(m.name == method and (m.is_overriding or verb != "override") for m in methods)

    def relates(self, row, way, thing):
        (relation, reverse), noun = way, own(thing.removesuffix(" objects").split()[-1])
        for other in filter(None, row[1:]):
            names = [other, *self.above[other]] if "subtype of" in thing else [other]
            is_named = noun == "after" or "with @" in thing
            is_named = is_named or any(fnmatchcase(own(name), noun) for name in names)
            if is_named and (relation, *(row[0], other)[:: -1 if reverse else 1]) in self.holds:
                return True
        return False


def check_all(project):
    reader, idioms = Reader(project), project.idioms()
    assert idioms
    for idiom in idioms:
        reader.check(idiom)


@pytest.mark.parametrize("seed", range(20))
def test_claims_hold_in_random_projects(seed):
    check_all(fcamine.Project(random_facts(seed)))


@pytest.mark.parametrize("name", ["example", "shop"])
def test_claims_hold_in_the_examples(example, name):
    check_all(fcamine.load(example.with_name(name)))


@pytest.mark.parametrize("name", ["mybatis", "kafka", "openmrs", "debezium", "halo", "nacos"])
def test_claims_hold_in_real_projects(corpus, name):
    check_all(fcamine.load(corpus(name)))
