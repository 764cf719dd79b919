"""Each type's build module, and the little that is read of build files."""

import random

import pytest

import fcamine
from fcamine.sources.contents import case_kind, code_only, declared_package
from fcamine.sources.modules import gradle_projects

BUNDLE = "Manifest-Version: 1.0\r\nBundle-SymbolicName: org.acme\r\n"


@pytest.mark.parametrize(
    ("root", "build_files", "module"),
    [
        ("src/main/java", {"pom.xml": ""}, "."),
        ("a/b/src/main/java", {"pom.xml": "", "a/pom.xml": "", "a/b/pom.xml": ""}, "a/b"),
        ("extra/src/main/java", {"pom.xml": ""}, "."),
        ("lib/src/org.app/main/java", {"lib/pom.xml": ""}, "lib/src/org.app"),
        ("app/java", {"build.gradle": "", "app/build.gradle.kts": ""}, "app"),
        ("web/java", {"build.gradle": "", "web/web.gradle": ""}, "web"),
        ("web/java", {"build.gradle": "", "web/publish.gradle": ""}, "."),
        ("a/api/java", {"settings.gradle": "include 'core',\n  'a:api'"}, "a/api"),
        ("a/java", {"settings.gradle": "// include 'a'\r"}, "."),
        ("a/java", {"settings.gradle.kts": 'include(":a")'.encode("utf-16")}, "a"),
        ("a/api/src/jvmMain/java", {"settings.gradle": "names.each { include it }"}, "a/api"),
        ("core/src/main/java", {"build.sbt": ""}, "core"),
        ("src/main", {"build.xml": "", "src/main/p/build.xml": ""}, "."),
        ("tool/java", {"build.xml": "", "tool/build.xml": ""}, "tool"),
        ("org.acme/eclipse", {"org.acme/META-INF/MANIFEST.MF": BUNDLE}, "org.acme"),
        ("src", {"build.xml": "", "src/META-INF/MANIFEST.MF": "Main-Class: p.A"}, "."),
        ("java", {"java/p/BUILD": ""}, "java/p"),
        ("java", {"BUILD": "", "java/BUILD": "", "java/p/BUILD": ""}, "java/p"),
        ("lib/src/main/java", {"lib/src/main/java/p/BUILD": ""}, "lib"),
        ("lib/src", {"lib/BUILD.bazel": ""}, "lib"),
        ("core/src", {"core/pom.xml": "", "core/src/p/BUILD": ""}, "core"),
        ("java.base", {"java.base/module-info.java": ""}, "java.base"),
        ("src/m/unix/classes", {"src/m/share/classes/module-info.java": ""}, "src/m"),
        ("core/src/main/java", {"core/src/main/java9/module-info.java": ""}, "core"),
        ("core/src", {}, "core"),
        ("code", {}, ""),
    ],
)
def test_the_module_of_a_type(write_tree, root, build_files, module):
    top = write_tree({f"{root}/p/A.java": "package p; class A { class B {} }", **build_files})
    assert [type_.module for type_ in fcamine.load(top).facts.types.values()] == [module] * 2


def test_a_bazel_package_belongs_to_the_outermost_one_around_it(write_tree):
    files = {"BUILD": ""}
    for folder in ("acme/shop", "acme/shop/cart", "acme/mail"):
        files[f"java/{folder}/BUILD"] = ""
        files[f"java/{folder}/A.java"] = f"package {folder.replace('/', '.')}; class A {{}}"
    types = fcamine.load(write_tree(files)).facts.types
    assert {type_.module for type_ in types.values()} == {"java/acme/shop", "java/acme/mail"}


def test_a_new_build_file_shows_in_cached_facts(write_tree):
    top = write_tree({"a/p/A.java": "package p; class A {}"})
    assert fcamine.load(top).facts.types["p.A"].module == ""
    write_tree({"a/pom.xml": ""})
    assert fcamine.load(top).facts.types["p.A"].module == "a"


def test_projects_that_gradle_settings_move():
    settings = """
        include ':a', ':b', ':c'
        includeBuild 'not-a-project'
        project(':a').projectDir = new File(settingsDir, 'libs/a')
        project(":b").projectDir = "$rootDir/libs/b" as File
        url 'https://example.org' /* include 'gone' */ ; include 'd'
    """
    assert gradle_projects(settings) == ["libs/a", "libs/b", "c", "d"]


@pytest.mark.parametrize("seed", range(50))
def test_settings_give_the_same_projects_however_they_are_typed(seed):
    pick = random.Random(seed).choice
    paths = [[pick(["a", "b-c", "größe", "x.y"]) for _ in range(pick([1, 2, 3]))] for _ in range(6)]
    end = pick(["\n", "\r\n", "\r"])

    def gap():
        return pick(["", " ", "\t", end, " /* include 'no' */ ", f" // don't 'x'{end}"])

    def statement(some):
        quote = pick("'\"")
        names = [quote + pick(["", ":"]) + ":".join(path) + quote for path in some]
        listed = f"{gap()},{gap()}".join(names)
        return pick([f"include {listed}", f"include({gap()}{listed}{pick(['', ','])}{gap()})"])

    text = pick(["", "\ufeff"]) + end.join([statement(paths[:4]), "x = 'y'", statement(paths[4:])])
    assert gradle_projects(text) == ["/".join(path) for path in paths]


@pytest.mark.parametrize("seed", range(20))
def test_no_text_breaks_a_reader(seed):
    pieces = ["include", "project(", ").projectDir =", "package ", "import org.junit.", "@Test"]
    pieces += [*"'\"/*\\\n (){},.:;\0aé", '"""']
    text = "".join(random.Random(seed).choices(pieces, k=2000))
    assert all("\n" not in folder for folder in gradle_projects(text))
    assert " " not in declared_package(text.encode())
    assert b"/*" not in code_only(text.encode())
    assert case_kind(text.encode()) in (None, "test source")
