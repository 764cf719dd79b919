"""Groups and typed structures against brute force, on seeded random projects."""

from collections import Counter
from itertools import combinations, permutations, product

import pytest

import fcamine
from fcamine.corners.structures import of_group, with_one_more_role
from fcamine.facts.model import MINED
from tests.idioms.test_definition import Definition, random_facts


class Corner(Definition):
    def __init__(self, facts, name):
        super().__init__(facts)
        self.name = name
        self.mined = {each for each in self.holds if each[0] in MINED and each[1] != each[2]}
        self.neighbours = {n for _, *ends in self.mined if name in ends for n in ends} - {name}

    def relations(self, row):
        pairs = permutations(enumerate(row, start=1), 2)
        return {(r, i, j) for (i, a), (j, b) in pairs for r in MINED if (r, a, b) in self.mined} | {
            ("inherits", i, 1) for i, a in enumerate(row, start=1) if self.name in self.above(a)
        }

    def having(self, trait):
        return [
            n for n in self.facts.types if not trait or (trait.kind, trait.value) in self.traits(n)
        ]

    def check(self, traits, intent, rows):
        """The rows are the extent of the attributes, and the intent is all that they share."""
        every = [(self.name,)]
        for order, trait in enumerate(traits, start=2):
            wanted = {each for each in intent if max(each[1:]) <= order}
            longer = ((*row, n) for row, n in product(every, self.having(trait)) if n not in row)
            every = [row for row in longer if wanted <= self.relations(row)]
        assert Counter(rows) == Counter(every)
        shared = set.intersection(*map(self.relations, every))
        shared -= {
            ("inherits", i, j) for r, i, j in shared if r == "specializes" or len(rows[0]) == 2
        }
        assert set(intent) == shared

    def check_structure(self, idiom):
        traits = [None if r.label == "any class" else r.traits[0] for r in idiom.roles[1:]]
        self.check(traits, idiom.intent, idiom.instances)
        columns = [set(column) for column in zip(*idiom.instances, strict=True)]
        assert [role.players for role in idiom.roles] == list(map(len, columns))


def with_hub(seed):
    """Most classes of two kinds work with one class, so that there are triangles."""
    facts = random_facts(seed)
    relations = dict(zip(["Job", "Plan", "Log"], MINED[seed % 4 :], strict=False))
    added = {
        fcamine.Fact(relation, name, "p.Table")
        for number, name in enumerate(facts.types)
        for kind, relation in relations.items()
        if name.endswith(kind) and number % 7
    }
    return type(facts)(facts.types, tuple(sorted({*facts.relations, *added})), facts.members)


@pytest.mark.parametrize("seed", range(12))
def test_groups_are_concepts_and_cover_every_neighbour(seed):
    facts = with_hub(seed)
    project = fcamine.Project(facts)
    for name in ["p.Table", *list(facts.types)[::15]]:
        corner, covered = Corner(facts, name), set()
        for group in project.explain(name).groups:
            corner.check([group.trait], group.intent, [(name, each) for each in group.members])
            assert set(group.members[: group.new]) >= set(group.members) - covered
            assert group.new
            covered.update(group.members)
        assert covered == corner.neighbours


def test_typed_structures_are_concepts():
    found = 0
    for seed in range(12):
        facts = with_hub(seed)
        project, corner = fcamine.Project(facts), Corner(facts, "p.Table")
        for idiom in project.idioms(corners="Table"):
            if idiom.corner:
                corner.check_structure(idiom)
                assert len(idiom.roles) >= 3
                assert project.idiom(idiom.id) == idiom
                assert len(next(project.idiom_instances(idiom)).evidence) == len(idiom.intent)
                found += 1
    assert found >= 5


@pytest.mark.parametrize("seed", range(4))
def test_a_group_grows_role_by_role(seed):
    facts = with_hub(seed)
    project, corner = fcamine.Project(facts), Corner(facts, "p.Table")
    idiom = of_group(project.model, "p.Table", project.explain("Table").groups[0])
    for order in 3, 4:
        wider = with_one_more_role(project.model, idiom, project.work)
        for each in wider[:5]:
            corner.check_structure(each)
            assert len(each.roles) == order
            assert {row[:-1] for row in each.instances} <= set(idiom.instances)
        assert not any(set(a.instances) == set(b.instances) for a, b in combinations(wider, 2))
        idiom = wider[0]
