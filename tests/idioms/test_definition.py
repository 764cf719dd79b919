"""Idioms against their definition in the manual, by brute force on random projects."""

import random
import re
from collections import Counter
from functools import cache
from itertools import permutations

import pytest
from msgspec import msgpack

import fcamine
from fcamine.facts.members import Members, MemberTable
from fcamine.facts.model import MINED, Fact, Facts, Type
from fcamine.idioms.matching import instances_in
from fcamine.model.index import Model

TOPICS = ["Ant", "Bee", "Cod", "Doe", "Elk", "Fox", "Gnu", "Hen", "AntBee", "CodDoe"]
KINDS = ["Job", "Plan", "Log", "Key", "View"]
SEEDS = range(30)


def random_facts(seed):
    """Families that pair off by topic, with gaps, extra partners and unrelated relations."""
    pick = random.Random(seed)
    outers, rows, notes = {}, set(), {}
    names = [f"p.{kind}" for kind in KINDS] + ["p.Table"]
    members = {kind: {} for kind in ["", "Default", *KINDS, "Part"]}
    for topic in TOPICS:
        for kind in members:
            name = f"p.{kind}{topic}" if kind == "Default" else f"p.{topic}{kind}"
            if kind == "Part" and (outer := members["Job"].get(topic)):
                name = f"{outer}.Part"
                outers[name] = outer
            if pick.random() < 0.85:
                names.append(name)
                notes[name] = ("lib.Mark",) * (kind == "Plan" and pick.random() < 0.9)
                if kind in KINDS and pick.random() < 0.9:
                    above = pick.choice([f"p.{kind}"] * 4 + list(members[kind].values()))
                    rows.add(("specializes", name, above))
                members[kind][topic] = name
    for _ in range(pick.randint(2, 6)):
        ours, theirs = (members[kind] for kind in pick.sample(list(members), 2))
        relation = pick.choice([*MINED[:2], *MINED[3:], "uses", "instantiates"])
        for topic, name in ours.items():
            for other, partner in theirs.items():
                if pick.random() < (0.85 if other == topic else 0.04):
                    rows.add((relation, name, partner))
    rows |= {("creates", "p.Table", name) for name in members[pick.choice(KINDS)].values()}
    rows |= {(pick.choice(["has", "calls"]), *pick.sample(names, 2)) for _ in range(25)}
    rows |= {("uses", source, target) for _, source, target in rows}
    types = {name: Type(name, "class", "p", outers.get(name, name)) for name in sorted(names)}
    table = {name: Members("", ("lib.Base",), annotations=notes.get(name, ())) for name in types}
    members = MemberTable({name: msgpack.encode(own) for name, own in table.items()})
    return Facts(types, tuple(sorted(Fact(*row) for row in rows)), members)


class Definition:
    def __init__(self, facts):
        self.facts = facts
        self.above, self.traits = cache(self.above), cache(self.traits)
        self.holds = {(fact.relation, fact.source, fact.target) for fact in facts.relations}
        self.holds |= {
            ("encloses", t.component, n) for n, t in facts.types.items() if t.component != n
        }
        self.holds |= {("inherits", name, up) for name in facts.types for up in self.above(name)}
        self.uses = Counter(word for name in facts.types for word in set(self.full_words(name)))
        own = {name.split(".")[-1] for name in facts.types}
        split = [words for words in map(self.words, own) if len(words) > 1]
        self.prefixes = {
            first
            for first, *_ in split
            if 2 * sum("".join(w[1:]) in own for w in split if w[0] == first)
            > sum(w[0] == first for w in split)
        }
        below = {up: {n for n in facts.types if up in self.above(n)} for up in facts.types}
        self.twins = {}
        for ending in {"".join(self.words(up)) for up in below if below[up] and self.words(up)[1:]}:
            each = [below[up] for up in below if ending in self.suffixes(up)]
            if set().union(*each) not in each:
                self.twins[ending] = set().union(*each)

    def suffixes(self, name):
        return {"".join(self.words(name)[-length:]) for length in (1, 2, 3)}

    def above(self, name):
        direct = {b for relation, a, b in self.holds if (relation, a) == ("specializes", name)}
        return direct.union(*map(self.above, direct))

    def words(self, name):
        return re.findall("[A-Z][a-z]*", name.split(".")[-1])

    def full_words(self, name):
        outer = self.facts.types[name].component
        return self.words(outer) * (outer != name) + self.words(name)

    def traits(self, name):
        words, members = self.words(name), self.facts.members[name]
        return {
            ("class", name),
            *(("supertype", up) for up in (*self.above(name), *members.supertypes)),
            *(("annotation", annotation) for annotation in members.annotations),
            *(("supertype suffix", end) for end, below in self.twins.items() if name in below),
            *(("suffix", suffix) for suffix in self.suffixes(name)),
            *(("prefix", word) for word in words[:-1][:1] if word in self.prefixes),
        }

    def are_namesakes(self, one, other):
        def telling(name):
            return min(self.full_words(name)[:-1] or self.full_words(name), key=self.uses.get)

        if other != one == self.facts.types[other].component:
            return True
        if self.facts.types[one].component == other:
            return False
        return telling(one) in self.full_words(other) or telling(other) in self.full_words(one)

    def is_stem(self, stem, name):
        words, rest = self.full_words(name), self.words(stem)
        if self.facts.types[name].component != name:
            return rest == words[:-1]
        shortened = [words[:-cut] for cut in (1, 2, 3)] + [words[1:]] * (words[0] in self.prefixes)
        return rest in shortened

    def family(self, role):
        if role.link and role.link.naming == "stem":
            return list(self.facts.types)
        wanted = role.traits[0].kind, role.traits[0].value
        return [name for name in self.facts.types if wanted in self.traits(name)]

    def players(self, role, row):
        link = role.link
        if (earlier := row[link.role - 1]) is None:
            return []
        found = [
            name
            for name in self.family(role)
            if (link.relation, *(earlier, name)[:: -1 if link.reverse else 1]) in self.holds
            if link.naming != "namesake" or self.are_namesakes(earlier, name)
            if link.naming != "stem" or self.is_stem(name, earlier)
        ]
        ours = set(self.full_words(earlier))
        found.sort(key=lambda n: (-len(ours & (w := set(self.full_words(n)))), len(w), n))
        return found[:1]

    def instances(self, idiom):
        rows = [(name,) for name in self.family(idiom.roles[0])]
        for role in idiom.roles[1:]:
            empty = [None] * role.optional
            rows = [(*row, name) for row in rows for name in self.players(role, row) or empty]
        return rows

    def intent(self, idiom):
        for i, j in permutations(range(1, len(idiom.roles) + 1), 2):
            pairs = [
                (row[i - 1], row[j - 1]) for row in idiom.instances if row[i - 1] and row[j - 1]
            ]
            relations = {r for r, a, b in self.holds if pairs and (a, b) == pairs[0]}
            shared = {r for r in relations if all((r, *pair) in self.holds for pair in pairs)}
            shared -= {"inherits"} if "specializes" in shared else set()
            shared -= {"instantiates"} if shared & {"creates", "produces"} else set()
            yield from ((relation, i, j) for relation in shared - {"uses"} or shared)


@pytest.fixture(scope="module", params=SEEDS)
def mined(request):
    facts = random_facts(request.param)
    idioms = fcamine.Project(facts).idioms(min_instances=2)
    assert idioms
    return Definition(facts), idioms


def test_instances_and_support_are_those_of_the_definition(mined):
    definition, idioms = mined
    for idiom in idioms:
        rows = definition.instances(idiom)
        assert Counter(idiom.instances) == Counter(rows)
        columns = [set(column) for column in zip(*rows, strict=True)]
        assert [role.players for role in idiom.roles] == [len(c - {None}) for c in columns]
        assert [role.optional for role in idiom.roles] == [None in column for column in columns]
        counted = (c for r, c in zip(idiom.roles, columns, strict=True) if not r.single)
        assert idiom.support == min(len(column) for column in counted if None not in column)
        assert len(idiom.roles) <= 6


def test_idioms_are_closed(mined):
    definition, idioms = mined
    for idiom in idioms:
        ends = enumerate((role.link for role in idiom.roles[1:]), start=2)
        links = {(k.relation, *(k.role, at)[:: -1 if k.reverse else 1]) for at, k in ends}
        assert set(idiom.intent) == {*definition.intent(idiom), *links}
        for role, column in zip(idiom.roles, zip(*idiom.instances, strict=True), strict=True):
            assert role.family == len(definition.family(role))
            if not role.single:
                shared = set.intersection(*map(definition.traits, filter(None, column)))
                own = {(trait.kind, trait.value) for trait in role.traits}
                assert own <= shared
                assert {kind for kind, _ in shared - own} <= {"supertype suffix", "class"}


def test_each_idiom_appears_once(mined):
    _, idioms = mined
    assert len({idiom.id for idiom in idioms}) == len(idioms)


def test_a_known_idiom_is_matched_as_it_was_mined(mined):
    definition, idioms = mined
    for idiom, rows in zip(idioms, instances_in(Model(definition.facts), idioms), strict=True):
        assert Counter(rows) == Counter(idiom.instances)


def test_every_fact_of_the_evidence_holds(mined):
    definition, idioms = mined
    project = fcamine.Project(definition.facts)
    for idiom in idioms:
        for found in project.idiom_instances(idiom):
            assert {(f.relation, f.source, f.target) for f in found.evidence} <= definition.holds


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_cores_change_nothing(seed):
    project = fcamine.Project(random_facts(seed))
    one, four = (project.using(fcamine.Work(jobs=jobs)).idioms() for jobs in (1, 4))
    assert one == four
