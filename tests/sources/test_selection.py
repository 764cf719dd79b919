"""Which source roots are tests, benchmarks or samples, by their names and their files."""

import pytest

import fcamine
from fcamine.facts.model import Note
from fcamine.sources.finding import find_sources
from tests.sources.roots import BENCHMARK, CORE, JMH, JUNIT, JUNIT3, SAMPLE, TEST, java


@pytest.mark.parametrize(
    ("root", "reason"),
    [
        ("app/src/integration/java", TEST),
        ("app/src/e2e/java", TEST),
        ("app/src/jcstress/java", TEST),
        ("app/tst", TEST),
        ("app/robotests/src", TEST),
        ("chrome/junit/src", TEST),
        ("org.acme.core.tests.model/src", TEST),
        ("testsuite-http2/src/main/java", TEST),
        ("integration-test/src/main/java", TEST),
        ("test-support/src/main/java", TEST),
        ("acme-testing-system/src/main/java", TEST),
        ("acme-test-integration/src/main/java", TEST),
        ("testutil/src/main/java", TEST),
        ("test-common/test-common-api/src/main/java", TEST),
        ("fuzz/src/main/java", TEST),
        ("app/src/gatling/java", BENCHMARK),
        ("app/src/jmh/java", BENCHMARK),
        ("microbench/src/main/java", BENCHMARK),
        ("acme-perf-test/src/main/java", BENCHMARK),
        ("example/src/main/java", SAMPLE),
        ("samples/slack/src/main/java", SAMPLE),
        ("sampleapp/src/main/java", SAMPLE),
        ("demo-web/src/main/java", SAMPLE),
        ("acme-demo/src/main/java", SAMPLE),
        ("ChartExample/src/main/java", SAMPLE),
        ("org.acme.examples.flow/src", SAMPLE),
        ("framework-docs/src/main/java", SAMPLE),
        ("buildSrc/src/main/java", "build logic"),
    ],
)
def test_a_name_that_leaves_no_doubt(write_tree, read, root, reason):
    files = CORE | java(root, "p.Other")
    assert find_sources([write_tree(files)]).left_out == (Note(root, reason),)
    assert ("Other" in read(files, tests=True)) == (reason in (TEST, BENCHMARK))
    assert ("Other" in read(files, samples=True)) == (reason == SAMPLE)
    assert "Other" in read(files, ".", root)


@pytest.mark.parametrize(
    "root",
    [
        "acme-test/src/main/java",
        "acme-testing/src/main/java",
        "acme-testing-junit5/src/main/java",
        "acme-test-autoconfigure/src/main/java",
        "test-framework/junit5/src/main/java",
        "testcontainers/src/main/java",
        "firebase-perf/src/main/java",
        "languages/it/src/main/java",
        "integration/okhttp/src/main/java",
        "sampler/src/main/java",
        "docs-service/src/main/java",
        "protocol/junit/src/main/java",
        "core/src/main/java/com/example/demo",
        "com.example.ui/src",
        "app/java/com/example",
    ],
)
def test_a_name_that_only_resembles_one(read, root):
    kit = java(root, "q.Kit", "import org.junit.Assert;", "/** Use it in a @Test. */ int i;")
    assert read(CORE | kit) == ["Kit", "Main"]


@pytest.mark.parametrize(("code", "reason"), [(JUNIT, TEST), (JUNIT3, TEST), (JMH, BENCHMARK)])
@pytest.mark.parametrize("root", ["checks/src/main/java", "verify"])
def test_a_root_is_known_by_its_files(write_tree, root, code, reason):
    files = CORE | java(root, "q.One", *code) | java(root, "q.Two", *code) | java(root, "q.Helper")
    assert find_sources([write_tree(files)]).left_out == (Note(root, reason, files=3),)


@pytest.mark.parametrize(
    ("name", "body", "is_sample"),
    [
        ("q.EchoExample", "p.Main m; public static void main(String[] a) {}", True),
        ("q.examples.Echo", "p.Main m;", True),
        ("q.EchoExample", "public static void main(String[] a) {}", False),
        ("q.OrderExample", "p.Main m;", False),
        ("com.example.demo.App", "p.Main m;", False),
    ],
)
def test_samples_are_known_by_their_files_and_by_what_they_use(read, name, body, is_sample):
    files = CORE | java("starter/src/main/java", name, body=body)
    assert (len(read(files)), len(read(files, samples=True))) == (1 if is_sample else 2, 2)


def test_a_kit_may_offer_abstract_tests(read):
    kit = java("acme-test/src/main/java", "q.Contract", *JUNIT, modifiers="public abstract")
    assert read(CORE | kit) == ["Contract", "Main"]


def test_a_kit_has_tests_of_its_own_classes_and_a_test_module_has_not(read):
    files = CORE | java("test-utils/src/main/java", "q.Driver")
    files |= java("test-utils/src/test/java", "q.DriverTest", *JUNIT)
    files |= java("acme-it/src/main/java", "r.Fixture")
    files |= java("acme-it/src/test/java", "r.LoginTest", *JUNIT)
    assert read(files) == ["Driver", "Main"]


def test_tests_that_lie_beside_their_classes(read):
    files = java("src", "p.A") | java("src", "p.ATest", *JUNIT) | java("src", "p.B")
    files |= java("src", "p.BTest", *JUNIT) | java("src", "p.test.AllTest", *JUNIT3)
    files |= java("src", "p.test.Fake")
    assert read(files) == ["A", "B"]
    assert len(read(files, tests=True)) == 6


def test_production_code_that_deals_with_tests(read):
    listener = JUNIT3[0], "public void testStarted(TestCase test) {}"
    nested = JUNIT3[0], "static class Check extends TestCase { public void testIt() {} }"
    files = CORE | java("src", "q.TestListener", *listener) | java("src", "q.TestPlan", *nested)
    assert read(files) == ["Main", "TestListener", "TestPlan"]


def test_a_test_framework_is_read_without_its_own_tests(write_tree, read):
    files = java("junit-jupiter-api/src/main/java", "org.junit.jupiter.api.Test")
    files |= java("junit-jupiter-engine/src/main/java", "org.junit.jupiter.engine.Engine", *JUNIT)
    files |= java("junit-platform-testkit/src/main/java", "org.junit.platform.testkit.Kit")
    files |= java("jupiter-tests/src/test/java", "org.junit.jupiter.EngineTests", *JUNIT)
    files |= java("documentation/src/main/java", "example.Calculator")
    files |= java("gradle/plugins/common/src/main/java", "junitbuild.Task")
    files["gradle/wrapper/gradle-wrapper.properties"] = ""
    assert read(files) == ["Engine", "Kit", "Test"]


def test_a_tool_for_benchmarks_is_read(read):
    files = java("driver/src/main/java", "io.acme.benchmark.Driver")
    files |= java("benchmark-framework/src/main/java", "io.acme.benchmark.Worker")
    assert read(files) == ["Driver", "Worker"]


def test_a_project_of_only_tests_or_samples_is_read(write_tree):
    def stems(name, files):
        return [file.stem for file in find_sources([write_tree(files, name)]).files]

    tests = java("src/test/java", "p.LoginTest", *JUNIT)
    samples = java("samples/a/src/main/java", "p.A") | java("samples/a/src/test/java", "p.ATest")
    assert stems("a", tests) == ["LoginTest"]
    assert stems("b", java("src/main/java", "p.Speed", *JMH)) == ["Speed"]
    assert stems("c", samples) == ["A"]
    assert stems("d", tests | {"src/main/java/module-info.java": ""})[-1] == "LoginTest"


@pytest.mark.parametrize(
    ("other", "body", "count"),
    [("hello", "", 4), ("common", "p.Main main;", 4), ("library", "p.Main main;", 1)],
)
def test_samples_that_outnumber_the_rest_are_read_unless_they_show_it(read, other, body, count):
    files = java(f"{other}/src/main/java", "p.Main")
    for name in "ABC":
        files |= java(f"demo-{name}/src/main/java", f"q.{name}", body=body)
    assert len(read(files)) == count


@pytest.mark.parametrize("top", ["demo", "test-app", "acme-benchmarks-main"])
def test_a_folder_that_holds_everything_says_nothing(read, top):
    files = CORE | java("core/src/test/java", "p.MainTest") | java("examples/src", "q.Use")
    assert read({f"{top}/{path}": text for path, text in files.items()}) == ["Main"]


def test_a_package_is_found_after_its_annotations(read):
    files = CORE | {"src/p/test/package-info.java": "@Uses({A.class, B.class }) package p.test;"}
    assert read(files) == ["Main", "package-info"]


def test_the_tests_of_a_sample_need_both_settings(read):
    files = CORE | java("examples/src/test/java", "q.ATest")
    assert read(files, tests=True) == read(files, samples=True) == ["Main"]
    assert read(files, tests=True, samples=True) == ["ATest", "Main"]


def test_a_named_test_root_is_read_whole(read):
    files = CORE | java("test", "p.ATest", *JUNIT) | java("test", "p.A") | java("test", "p.B")
    assert read(files, "test") == ["A", "ATest", "B"]


@pytest.mark.parametrize(
    ("module", "code", "is_read"),
    [
        ("sample-store", ("", ""), True),
        ("bank-demo-accounts", ("", ""), True),
        ("benchmark-rates", ("", ""), True),
        ("benchmark-codec", JMH, False),
        ("demo-web", ("", "public static void main(String[] a) {}"), False),
        ("store-sample", ("", ""), False),
        ("sample-plugin", ("", ""), False),
        ("samples/sample-store", ("", ""), False),
    ],
)
def test_samples_and_benchmarks_may_be_what_a_tested_library_is_about(read, module, code, is_read):
    files = CORE | java(f"{module}/src/main/java", "q.Store", *code)
    files |= java(f"{module}/src/test/java", "q.StoreTest", *JUNIT)
    assert read(files) == ["Main", *["Store"] * is_read]


def test_a_build_variant_may_be_called_demo(read):
    files = CORE | java("core/src/demo/java", "p.Shop") | java("core/src/full/java", "p.Shop")
    assert read(files | java("core/src/examples/java", "p.Use")) == ["Main", "Shop", "Shop"]


@pytest.mark.parametrize("named", [".", "src"])
def test_maven_4_keeps_its_modules_in_src(write_tree, named):
    files = {"pom.xml": "", "src/lib.core/main/resources/tpl/Blank.java": "class Blank {}"}
    files |= java("src/lib.core/main/java", "lib.core.Book", body="Books notTheTest;")
    files |= java("src/lib.core/test/java", "lib.core.Books")
    files |= java("src/lib.test/main/java", "build.Kit")
    for module in ("lib.core", "lib.test"):
        files[f"src/{module}/main/java/module-info.java"] = f"module {module} {{}}"
    facts = fcamine.load(write_tree(files) / named).facts
    src = "src/" if named == "." else ""
    modules = {name: type_.module for name, type_ in facts.types.items()}
    assert modules == {"lib.core.Book": f"{src}lib.core", "build.Kit": f"{src}lib.test"}
    assert facts.coverage.left_out == (
        Note(f"{src}lib.core/main/resources/tpl", "resources"),
        Note(f"{src}lib.core/test/java", TEST),
    )


def test_a_maven_4_module_has_its_own_tests(read):
    files = CORE | java("src/test.utils/main/java", "q.Driver")
    assert read(files) == ["Main"]
    assert read(java("src/test.utils/test/java", "q.DriverTest", *JUNIT)) == ["Driver", "Main"]


@pytest.mark.parametrize(("tests", "count"), [(3, 61), (50, 1)])
def test_a_large_suite_shows_that_even_more_helpers_are_no_kit(read, tests, count):
    files = dict(CORE)
    for number in range(60):
        files |= java("acme-testing/src/main/java", f"q.Tool{number}")
    for number in range(tests):
        files |= java("acme-testing/src/test/java", f"q.Login{number}IT", *JUNIT)
    assert len(read(files)) == count


@pytest.mark.parametrize(
    ("folder", "others", "is_read"),
    [
        ("acme-api-test", {"cases/src/test/java": "r.LoginTest"}, False),
        ("acme-api-test", {"cases/src/test/java": "r.DriverTest"}, True),
        ("acme-api-test", {"web/src/test/java": "r.WebTest", "web/src/main/java": "r.Web"}, True),
        ("libraries", {"cases/src/test/java": "r.LoginTest"}, True),
    ],
)
def test_the_suite_that_a_module_serves_may_be_another_module(read, folder, others, is_read):
    files = CORE | java(f"{folder}/acme-test-core/src/main/java", "q.Driver")
    for root, name in others.items():
        files |= java(f"{folder}/{root}", name)
    assert ("Driver" in read(files)) == is_read
