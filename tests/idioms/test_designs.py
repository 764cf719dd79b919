"""Which designs are found in source, and which lead."""

import random

import pytest

import fcamine
from fcamine.idioms.matching import instances_in
from fcamine.model.index import Model
from tests.idioms.java import MANY, REQUESTS, TOPICS, WORK


def test_companions_join_in_one_idiom(project):
    [idiom] = project(*REQUESTS).idioms()
    assert (idiom.name, idiom.support) == ("Request, Builder, Response", 8)
    assert idiom.intent == (("encloses", 1, 2), ("produces", 1, 3), ("produces", 2, 1))
    assert ("p.VoteRequest", "p.VoteRequest.Builder", "p.VoteResponse") in idiom.instances


def test_a_role_that_some_lack_is_optional(project):
    odd = "class OddRequest extends Request { Response error() { return null; } class Builder {} }"
    idiom = project(*REQUESTS, odd).idioms()[0]
    assert ("p.OddRequest", "p.OddRequest.Builder", None) in idiom.instances
    assert [(role.optional, role.filled) for role in idiom.roles[1:]] == [(False, 9), (True, 8)]


def test_an_id_outlasts_changes_to_the_instances(project):
    before = project(*REQUESTS).idioms()[0]
    after = project(*REQUESTS, topics=[*TOPICS[2:], "Ping"], folder="later").idioms()[0]
    assert (after.id, after.support) == (before.id, 7)


def test_hundreds_of_handlers_are_one_idiom(project):
    [idiom] = project(
        "interface Handler { void handle(); }",
        "abstract class Base implements Handler {}",
        "class H$Handler extends Base { public void handle() { System.gc(); } }",
        "class Direct implements Handler { public void handle() {} }",
        topics=[str(number) for number in range(300)],
    ).idioms()
    assert (idiom.support, idiom.summary) == (
        301,  # the abstract base is no member
        "300 of the 301 concrete subtypes of Handler extend Base and implement handle()",
    )


def test_a_shared_partner_multiplies_nothing(project):
    idiom = project(
        "interface $Service { void run(); }",
        "class Create$Handler { $Service service; void go() { service.run(); } }",
        "class Delete$Handler { $Service service; void go() { service.run(); } }",
    ).idioms()[0]
    assert (idiom.name, len(idiom.instances), idiom.support) == ("Handler, Service", 16, 8)


def test_annotations_define_roles_however_they_are_imported(project):
    idiom = project(
        "import lib.*; @Entity class $ { void check() {} }",
        "import lib.Entity; @Entity class Odd { void check() {} }",
        "interface $Store { $ find(); }",
    ).idioms(corners="@Entity")[0]
    assert [(role.label, role.family) for role in idiom.roles] == [("*Store", 8), ("@Entity", 9)]


def test_a_library_family_is_found_by_its_registry(project):
    idiom = project(
        "class $Codec implements lib.Codec { public void code() {} }",
        "class Codecs { void all() { " + "".join(f"add(new {t}Codec());" for t in TOPICS) + " } }",
    ).idioms()[0]
    assert (idiom.name, idiom.summary) == (
        "Codec, Codecs",
        "all 8 *Codec classes are created by Codecs",
    )


@pytest.mark.parametrize(
    "noise",
    [
        ["interface Marker {}", "class $Thing implements Marker { void work() {} }"],
        [
            "class Log { void info() {} }",
            "class $Thing { static Log log; void go() { log.info(); } }",
        ],
        ["class Failure extends RuntimeException {}", "class $Failure extends Failure {}"],
        ["class $Id { int id; }", "class $Data { $Id id; }"],
        [
            '@Generated("tool") class $Stub { Object go() { return new $Call(); } }',
            '@Generated("tool") class $Call { void run() {} }',
        ],
        [
            "class $Query { $Row go() { return new $Row(); }"
            + "".join(f"void step{number}() {{}}" for number in range(8))
            + "}",
            "class $Row { void run() {} }",
        ],
    ],
    ids=["marker", "logger", "exceptions", "values", "generated", "copies"],
)
def test_what_teaches_nothing_does_not_lead(project, noise):
    requests = [text.replace("$", topic) for text in REQUESTS[2:] for topic in TOPICS]
    idioms = project(*REQUESTS[:2], *requests, *noise, topics=MANY).idioms()
    assert idioms[0].name == "Request, Builder, Response"


@pytest.mark.parametrize(
    ("pattern", "declarations"),
    [
        (
            "Decorator",
            [
                "interface Cache { void put(); }",
                "class $Cache implements Cache { Cache inner; public void put() { inner.put(); } }",
            ],
        ),
        (
            "Builder",
            [
                """class $Config { void use() {} static class Builder {
                    Builder a(int a) { return this; } Builder b(int b) { return this; }
                    $Config build() { return new $Config(); } } }"""
            ],
        ),
        (
            "Visitor",
            [
                "interface Node { void accept(Visitor v); }",
                "class $Node implements Node { public void accept(Visitor v) { v.on(this); } }",
                "interface Visitor { " + "".join(f"void on({t}Node n);" for t in TOPICS) + " }",
            ],
        ),
    ],
)
def test_an_idiom_is_named_after_its_pattern(project, pattern, declarations):
    assert project(*declarations).idioms()[0].patterns == (pattern,)


def test_a_class_that_chains_and_gives_out_a_nested_view_is_no_builder(project):
    [idiom] = project(
        """class $Date { $Date plus(int a) { return new $Date(); }
            $Date minus(int a) { return this; }
            Part day() { return new Part(); } static class Part { void round() {} } }"""
    ).idioms()
    assert idiom.patterns == ()


def test_an_idiom_goes_on_through_an_interface(project):
    [idiom] = project(
        "class $Controller { $Service service; void go() { service.run(); } }",
        "interface $Service { void run(); }",
        "class $ServiceImpl implements $Service { $Dao dao; public void run() { dao.find(); } }",
        "interface $Dao { void find(); }",
    ).idioms()
    assert idiom.name == "Service, Controller, ServiceImpl, Dao"
    assert (
        "p.VoteService",
        "p.VoteController",
        "p.VoteServiceImpl",
        "p.VoteDao",
    ) in idiom.instances


def test_variants_with_the_same_companion_are_one_idiom(project):
    kinds = ["Tab", "Dialog", "Editor"]
    [idiom] = project(
        *(f"class ${kind} {{ void show() {{ new ${kind}Model().load(); }} }}" for kind in kinds),
        *(f"class ${kind}Model {{ void load() {{}} }}" for kind in kinds),
    ).idioms()
    assert (idiom.support, idiom.summary) == (
        24,
        "all 24 *Model classes are created by the type that they are named after",
    )


def test_a_subtype_of_a_twin_interface_plays_the_same_role(project):
    step = "class {0} implements {1} {{ public Object get() {{ return new {0}Worker(); }} }}"
    usual = (
        "interface WorkSource { Object get(); }",
        step.format("$", "WorkSource"),
        "class $Worker { void run() {} }",
    )
    odd = "Odd", "Rare", "Strange"
    twin = (
        "interface KeyedWorkSource { Object get(); }",
        *(step.format(name, "KeyedWorkSource") for name in odd),
        *(f"class {name}Worker {{ void run() {{}} }}" for name in odd),
    )
    [idiom] = project(*usual, *twin).idioms()
    assert (idiom.roles[0].label, idiom.support) == ("subtype of *WorkSource", 11)
    [before] = instances_in(Model(project(*usual, folder="before").facts), [idiom])
    assert set(idiom.instances) - set(before) == {(f"p.{n}", f"p.{n}Worker") for n in odd}


def test_a_family_that_many_packages_have_comes_before_a_larger_one_in_one_file(write_tree):
    files = {
        "core/Plugin.java": "package core; public interface Plugin { default void start() {} }",
        "core/Rule.java": "package core; interface Rule { void apply(); }",
        "core/Rules.java": "package core; class Rules { void run() {} "
        + "".join(f"class {t}Rule implements Rule {{ public void apply() {{}} }}" for t in MANY)
        + "}",
    }
    for topic in TOPICS:
        files[f"{topic}/Plugin.java"] = f"""package {topic.lower()};
            class {topic}Plugin implements core.Plugin {{ public void start() {{}} }}"""
    idioms = fcamine.load(write_tree(files), cache=False).idioms()
    assert [idiom.name for idiom in idioms] == ["Plugin subtypes", "Rule subtypes"]


def test_the_subtypes_of_one_type_are_shown_once(project):
    [idiom] = project(
        "interface Node { void draw(); }",
        "class $Node implements Node { Node inner; public void draw() { inner.draw(); } }",
        "class $LeafNode implements Node { public void draw() {} }",
        "class $ListNode implements Node { java.util.List<Node> all; public void draw() {} }",
    ).idioms()
    assert idiom.roles[1].label == "Node"


@pytest.mark.parametrize("each", [8, 12, 24], ids=["few concepts", "many", "countless"])
def test_interfaces_and_relations_dealt_out_at_random_give_no_idiom(facts_file, each):
    pick = random.Random(0)
    rows = [f"C{c} specializes I{i}" for c in range(200) for i in pick.sample(range(30), each)]
    rows += {"C{} has C{}".format(*pick.sample(range(200), 2)) for _ in range(600)}
    assert fcamine.load(facts_file(*rows)).idioms() == ()


def test_few_designs_give_few_idioms(project):
    assert (
        project("class A { B b; }", "class B { C c; }", "class C { void run() {} }").idioms() == ()
    )


def test_designs_that_occur_twice_are_listed_on_request(project):
    twice = project(*REQUESTS, topics=TOPICS[:2])
    assert twice.idioms() == ()
    [idiom] = twice.idioms(min_instances=2)
    assert (idiom.support, twice.idiom(idiom.id)) == (2, idiom)


def test_circular_inheritance_ends(project):
    broken = project("class A extends B {}", "class B extends A {}", "class $Kind extends A {}")
    assert all(idiom.support >= 3 for idiom in broken.idioms())


def test_a_three_column_file_has_idioms(facts_file):
    rows = [f"{topic}View has {topic}Model" for topic in TOPICS]
    rows += [f"{topic}Screen creates {topic}View" for topic in TOPICS]
    project = fcamine.load(facts_file(*rows))
    idiom = project.idioms()[0]
    assert {"VoteView", "VoteModel", "VoteScreen"} in map(set, idiom.instances)
    assert len(next(project.idiom_instances(idiom)).evidence) == 2


def test_a_supertype_alone_is_no_idiom(project):
    assert (
        project("interface Part {}", "class $Part implements Part { void go() {} }").idioms() == ()
    )


def test_a_partner_that_all_share_is_not_called_matching(project):
    idioms = project(
        "interface Job { void run(); }",
        "class Acme$ implements Job { public void run() {} }",
        *(f"class Acme{n}Hub {{ Acme{t} one; }}" for n, t in enumerate(TOPICS[:2])),
        "class AcmeHub { " + "".join(f"Acme{t} the{t}; " for t in TOPICS) + "}",
    ).idioms()
    assert [idiom.summary for idiom in idioms] == ["all 8 subtypes of Job are held by AcmeHub"]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("mybatis", {"TypeHandler", "Cache", "Executor", "SqlNode"}),
        ("kafka", {"AbstractRequest", "Serde", "StateStore", "ProcessorSupplier"}),
        ("iceberg", {"Table", "Catalog", "FileIO"}),
        ("nacos", {"Request", "Subscriber"}),
    ],
)
def test_the_first_idioms_of_real_projects(corpus, name, first):
    idioms = fcamine.load(corpus(name)).idioms()[:10]
    assert first <= {(idiom.family or "").rpartition(".")[2] for idiom in idioms}


def test_an_ability_comes_after_a_smaller_kind(project):
    idioms = project(
        "interface Startable { void start(); }",
        f"class $Thing implements Startable {{ public void start() {WORK} }}",
        "interface Hook { void fire(); }",
        *(f"class {n}Hook implements Hook {{ public void fire() {WORK} }}" for n in TOPICS[:3]),
        topics=MANY,
    ).idioms()
    assert idioms[0].family == "p.Hook"
