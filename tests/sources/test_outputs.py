"""Folders that are named like build output may hold modules."""

import pytest

import fcamine
from fcamine.runtime.cache import Cache
from fcamine.sources.finding import find_sources
from tests.sources.roots import CORE, java


@pytest.mark.parametrize(
    ("module", "build_files"),
    [
        ("adapters/out/store", {"pom.xml": "", "adapters/out/store/pom.xml": ""}),
        ("adapters/out/store", {"settings.gradle": "names.each { include it }"}),
        ("adapters/out/store", {"adapters/pom.xml": "<module>out</module>"}),
        ("build/store", {"pom.xml": "<subproject> build/store/pom.xml </subproject>"}),
        ("app/dist/store", {"settings.gradle": "include 'app:dist:store'", "app/build.gradle": ""}),
    ],
)
def test_modules_below_a_folder_that_is_named_like_output(write_tree, module, build_files):
    files = CORE | build_files | java(f"{module}/src/main/java", "q.Store")
    files |= {f"{module}/src/main/resources/a.xml": "", f"{module}/target/b.xml": ""}
    top = write_tree(files | java(f"{module}/target/checkout/src/main/java", "q.Old"))
    project = fcamine.load(top)
    assert sorted(project.facts.types) == ["p.Main", "q.Store"]
    assert {"a.xml", "b.xml"} & {file.name for file in project.files.listing()} == {"a.xml"}
    assert len(find_sources([top, write_tree(CORE, "other")]).files) == 3


@pytest.mark.parametrize("output", ["target/checkout", "build/tmp/fixture", "bin/app"])
def test_a_build_file_in_output_makes_no_module(read, output):
    files = {"pom.xml": f"<module>core</module> <!-- <module>{output}</module> -->"}
    files[f"{output}/pom.xml"] = "<module>old</module>"
    assert read(CORE | files | java(f"{output}/old/src/main/java", "q.Old")) == ["Main"]


def test_the_cached_choice_follows_the_list_of_modules(write_tree, tmp_path):
    files = CORE | java("build/tool/src/main/java", "q.Tool") | {"pom.xml": ""}
    top, cache = write_tree(files), Cache(tmp_path)
    assert len(find_sources([top], cache=cache).files) == 1
    write_tree({"pom.xml": "<module>build/tool</module>"})
    assert len(find_sources([top], cache=cache).files) == 2
