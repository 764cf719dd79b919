"""Lombok, by its annotations and its `lombok.config` files."""

import random

import pytest

from fcamine.facts.members import CONSTRUCTOR, Write
from fcamine.java.extract import extract
from fcamine.runtime.cache import Cache
from fcamine.sources.lombok_config import PREFIX, LombokConfig

LOMBOK = "import lombok.*; import lombok.experimental.*; import lombok.experimental.Delegate;"
PRELUDE = """import java.util.*; import java.util.function.*;
class X { void x() {} } class Y { void y() {} }"""
CHAIN = ("lombok.accessors.chain", "true")


@pytest.mark.parametrize(
    ("bean", "use", "called"),
    [
        ("@Data class B { X x; }", "b.getX().x()", "B X"),
        ("class B { @Getter X x; Y y; }", "b.getY().y()", "B"),
        ("@Getter class B { @Getter(AccessLevel.NONE) X x; }", "b.getX().x()", "B"),
        ("@Value @With class B { X x; }", "b.withX(null).getX().x()", "B X"),
        ("@Data @Accessors(fluent = true) class B { X x; }", "b.x(null).x().x()", "B X"),
        ("@Data @Builder class B { X x; }", "B.builder().x(null).build().getX().x()", "B X"),
        (
            "@Builder(toBuilder = true) class B { X x; @Singular List<Y> entries; }",
            "b.toBuilder().entry(null).clearEntries().build().x.x()",
            "B X",
        ),
        ("class B { X x; @Builder B(X given) {} }", "B.builder().given(null).build().x.x()", "B X"),
        (
            "@SuperBuilder class P { X x; } @SuperBuilder class B extends P { Y y; }",
            "B.builder().x(null).y(null).build().y.y()",
            "B Y",
        ),
        ('@Value(staticConstructor = "of") class B { X x; }', "B.of(null).getX().x()", "B X"),
        ("@AllArgsConstructor class B { Consumer<X> c; }", "new B(x -> x.x())", "X"),
        (
            "@Data class B { Y y; final Y set = null; final Consumer<X> c; }",
            "new B(x -> x.x())",
            "X",
        ),
        ('@Value(staticConstructor = "of") class B<T> { T t; }', "B.of(new X()).getT().x()", "B X"),
        (
            "@UtilityClass class B { Y f(X x) {} }",
            "Optional.of(new X()).map(B::f).get().y()",
            "B Y",
        ),
        ('@Getter @Accessors(prefix = {"f", "m"}) class B { X mCup; }', "b.getCup().x()", "B X"),
        ('@Getter @Accessors(prefix = "m") class B { X mug; }', "b.getUg().x()", "B"),
        (
            "@Accessors(fluent = true) class B {"
            " In in; @Getter class In { @Accessors(chain = true) X x; } }",
            "b.in.x().x()",
            "B.In X",
        ),
        ("@Value @WithBy class B { X cup; }", "b.withCupBy(x -> { x.x(); return x; })", "B X"),
        (
            '@Builder(setterPrefix = "with") class B { @Singular List<Consumer<X>> subChildren; }',
            "B.builder().withSubChild(x -> x.x())",
            "B X",
        ),
        (
            "class B { @Builder static <T> List<T> make(T t) { return null; } }",
            "B.<X>builder().t(null).build().get(0).x()",
            "B X",
        ),
        (
            """@SuperBuilder class C { X x; abstract static class CBuilder<R extends C, S extends
                CBuilder<R, S>> { S own() { return self(); } } }
            @SuperBuilder class B extends C { Y y; }""",
            "C.builder().own().x(null).build().x.x(); B.builder().own().y(null).build().y.y()",
            "B C C.CBuilder X Y",
        ),
        ("class B { @Delegate List<X> all; }", "b.get(0).x()", "B X"),
        (
            "class B { @Delegate(excludes = Collection.class) List<X> all; }",
            "b.iterator().next().x()",
            "B",
        ),
        ("class B { @Delegate B itself; }", "b.other().x()", "B"),
        ("class B { X x; }", "for (lombok.val x : List.of(b.x)) x.x()", "X"),
        ("class B { X x; }", "val x = b.x; x.x()", "X"),
    ],
)
def test_lombok(targets, bean, use, called):
    source = f"{LOMBOK} {PRELUDE} {bean} class A {{ void m(B b) {{ {use}; }} }}"
    assert targets(source) == called


def test_lombok_without_an_import(targets):
    source = (
        f"{PRELUDE} @lombok.Data class B {{ X x; }} class A {{ void m(B b) {{ b.getX().x(); }} }}"
    )
    assert targets(source) == "B X"


def test_what_lombok_writes_is_no_part_of_the_project(facts_of):
    facts = facts_of(
        "import lombok.*; import lombok.extern.slf4j.*;"
        '@Builder @Data @Slf4j class A { int i; void m() { log.info(""); } }'
    )
    assert list(facts.types) == ["A"]
    assert not facts.relations
    method = facts.members["A"].methods[0]
    assert method.calls[0].target == "org.slf4j.Logger"


@pytest.mark.parametrize(
    "imports",
    [
        "import lombok.extern.slf4j.Slf4j; import org.springframework.Value;",
        "import lombok.*; import org.springframework.Value;",
        "import lombok.*; @interface Value {}",
        "import lombok.Getter; import org.immutables.*;",
    ],
)
def test_only_lombok_s_own_annotations_count(facts_of, imports):
    members = facts_of(f"{imports} @Value class A {{ @Value String url; }}").members["A"]
    assert (members.methods, members.fields[0].modifiers) == ((), "")
    assert "lombok.Value" not in members.annotations


def test_lombok_acts_on_an_annotation_of_the_same_package(facts_of):
    """It does not look into other files. The compiler does, so the annotation is the project's."""
    facts = facts_of(
        {
            "p/Data.java": "package p; @interface Data {}",
            "p/A.java": "package p; import lombok.*; @Data class A { final int size = 1; }",
        }
    )
    assert facts.members["p.A"].annotations == ("p.Data",)
    assert "getSize" in [method.name for method in facts.members["p.A"].methods]
    assert [(fact.relation, fact.target) for fact in facts.relations] == [("uses", "p.Data")]


@pytest.mark.parametrize(
    ("plural", "step"),
    [
        *[("taxes", "taxe"), ("salesTaxes", "salesTaxe"), ("boxes", "box"), ("URLs", "URL")],
        *[("databases", "database"), ("hypotheses", "hypothesis"), ("archives", "archive")],
        *[("oldMen", "oldMan"), ("bookShelves", "bookShelf"), ("ENTRIES", "ENTRY")],
    ],
)
def test_the_step_for_one_element_has_lombok_s_name(targets, plural, step):
    source = f"""{LOMBOK} {PRELUDE} @Builder class B {{ @Singular List<Y> {plural}; X x; }}
        class A {{ void m() {{ B.builder().{step}(null).build().x.x(); }} }}"""
    assert targets(source) == "B X"


def test_generated_methods_are_members(facts_of):
    members = facts_of(f"""{LOMBOK} interface Sink {{ void put(int i); }}
        @RequiredArgsConstructor(access = AccessLevel.PRIVATE) class A implements Sink {{
            @Getter static final A instance = new A(null);
            @Delegate final Sink next;
            @Setter @Accessors(chain = true) boolean isOpen; }}""").members["A"]
    assert members.annotations == ("lombok.RequiredArgsConstructor",)
    _, getter, setter, constructor, put = members.methods
    assert (getter.name, getter.line, getter.gives) == ("getInstance", 3, ("instance",))
    assert getter.modifiers == "public static generated"
    assert (setter.name, setter.gives) == ("setOpen", ("this",))
    assert (constructor.name, constructor.modifiers) == (CONSTRUCTOR, "private generated")
    assert constructor.writes == (Write("next", "parameter"),)
    [call] = put.calls
    assert (put.overrides, call.field, call.forwards) == (("Sink",), "next", True)


def test_implied_modifiers(facts_of):
    members = facts_of(f"""{LOMBOK} @Value class A {{ int a; @NonFinal int b; static int c; }}
        @UtilityClass class B {{ int a; void m() {{}} }}""").members
    assert [f.modifiers for f in members["A"].fields] == ["private final", "private", "static"]
    assert [m.modifiers for m in members["B"].methods] == ["static", "private generated"]


@pytest.mark.parametrize(
    ("config", "bean", "use"),
    [
        ("lombok.accessors.chain = true", "@Data class B { X x; }", "b.setX(null).getX()"),
        ("lombok.accessors.fluent = true", "@Data class B { X x; }", "b.x()"),
        ("lombok.accessors.prefix += m_", "@Data class B { X m_cup; }", "b.getCup()"),
        ("lombok.accessors.capitalization = beanspec", "@Data class B { X xRay; }", "b.getxRay()"),
        (
            "lombok.builder.className = Maker",
            "@Builder class B { X x; }",
            "new B.Maker().build().x",
        ),
        ("lombok.log.custom.declaration = X Y.of(TYPE)", "@CustomLog class B {}", "B.log"),
    ],
)
def test_settings_change_the_members(targets, config, bean, use):
    source = f"{LOMBOK} {PRELUDE} {bean} class A {{ void m(B b) {{ {use}.x(); }} }}"
    assert "X" not in targets({"p/A.java": source})
    assert "X" in targets({"p/A.java": source, "lombok.config": config})


def settings(files, folder="a/b"):
    return LombokConfig({path: text.encode() for path, text in files.items()}.get).of(folder)


def test_settings_bubble_up_until_told_to_stop():
    files = {
        "../lombok.config": "lombok.accessors.fluent = true",
        "lombok.config": f"config.stopBubbling = true\n{PREFIX} += m\n{PREFIX} += f\n"
        "lombok.accessors.chain = false\nlombok.log.fieldName = LOG",
        "a/lombok.config": "import ../shared/more.config\nclear lombok.log.fieldName",
        "shared/more.config": f"import ../a/lombok.config\n{PREFIX} -= m",
        "a/b/lombok.config": "lombok.accessors.chain = true\nlombok.val.flagUsage = error",
    }
    assert settings(files) == ((PREFIX, "f"), CHAIN)
    assert settings(files, "..") == (("lombok.accessors.fluent", "true"),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_people_save_it(encoding):
    text = "# Jürgen's\r\n\r\n\tLombok.Accessors.Chain=true  \r\nnonsense\r\n"
    assert LombokConfig({"lombok.config": text.encode(encoding)}.get).of("p") == (CHAIN,)


def test_any_config_can_be_read(facts_of):
    keys = ["accessors.prefix", "builder.className", "log.fieldName", "log.custom.declaration"]
    values = ["", "*", "<", "a b", "..", "(", "\0", "é", "[" * 50]
    source = (
        f"{LOMBOK} @Data @SuperBuilder @CustomLog class A extends B {{ int m; {{ log.i(); }} }}"
    )
    rng = random.Random(1)
    for _ in range(40):
        starts = [f"lombok.{rng.choice(keys)} {rng.choice(['=', '+=', '-='])}", "import", "clear"]
        lines = [f"{rng.choice(starts)} {rng.choice(values)}" for _ in range(4)]
        assert list(facts_of({"A.java": source, "lombok.config": "\n".join(lines)}).types) == ["A"]


@pytest.mark.parametrize(
    "edit",
    [
        {"lombok.config": "lombok.accessors.chain = true"},
        {"S.java": "interface S { X more(); }"},
    ],
)
def test_the_cache_follows_what_lombok_depends_on(write_tree, tmp_path, edit):
    folder = write_tree(
        {
            "X.java": "class X { void x() {} }",
            "S.java": "interface S {}",
            "B.java": f"{LOMBOK} @Data class B {{ X x; @Delegate S s; }}",
            "A.java": "class A { void m(B b) { b.setX(null).getX().x(); b.more().x(); } }",
        }
    )
    cache = Cache(tmp_path / "cache")
    before = extract([folder], cache=cache)
    write_tree(edit)
    assert extract([folder], cache=cache) == extract([folder]) != before


@pytest.mark.parametrize("flaw", ["int i = ;", "int assert = 1;"])
def test_options_outlive_a_repair(facts_of, flaw):
    files = {
        "B.java": f"""{LOMBOK} @Getter @Accessors(prefix = "m") class B {{ X mPart;
            void m() {{ {flaw} }} }}""",
        "A.java": "class X { void x() {} } class A { void m(B b) { b.getPart().x(); } }",
    }
    assert facts_of(files).fact("calls", "A", "X").line == 1
