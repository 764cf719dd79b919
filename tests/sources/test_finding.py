import os
import pickle
import subprocess
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import PureWindowsPath

import msgspec
import pytest

from fcamine.errors import InputError, LimitError
from fcamine.facts.model import Note
from fcamine.sources.files import MAX_FILE_BYTES, read_source
from fcamine.sources.finding import find_sources, place_prefixes
from fcamine.sources.layout import source_root


def java(package, name="A"):
    return f"/* package wrong; */\npackage {package};\nclass {name} {{}}\n"


def found(*paths, **options):
    return [file.path for file in find_sources(paths, **options).files]


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("root", "reason"),
    [
        ("core/src/test/java", "test source"),
        ("app/src/androidTest/java", "test source"),
        ("lib/src/testFixtures/java", "test source"),
        ("lib/src/integration-test/java", "test source"),
        ("plugin/src/it/demo/src/main/java", "test source"),
        ("javatests", "test source"),
        ("test", "test source"),
        ("src/testcases", "test source"),
        ("org.shop.tests/src", "test source"),
        ("src/main/generated", "generated source"),
        ("src-gen", "generated source"),
        ("target/generated-sources/annotations", "build output"),
        ("target/checkout/src/main/java", "build output"),
        ("app/build/generated/source/proto/main/java", "build output"),
        ("bazel-out/k8/bin", "build output"),
        ("bin", "build output"),
        ("classes", "build output"),
        ("src/main/resources/templates", "resources"),
        (".history/src", "hidden folder"),
    ],
)
def test_a_root_that_is_left_out(write_tree, root, reason):
    project = write_tree({"src/p/A.java": java("p"), f"{root}/p/q/B.java": java("p.q", "B")})
    sources = find_sources([project])
    assert [file.path for file in sources.files] == ["src/p/A.java"]
    assert sources.left_out == (Note(root, reason),)
    assert len(found(project, tests=True)) == (2 if reason == "test source" else 1)
    assert found(project / root) == ["p/q/B.java"]
    assert len(found(project, project / root)) == 2
    assert find_sources([project, project / root]).left_out == ()


@pytest.mark.parametrize(
    ("folder", "package"),
    [
        ("src/main/java/org/test", "org.test"),
        ("src/build/tools", "build.tools"),
        ("test", "test"),
        ("test", "org.shop.test"),
        ("java/org/target/generated/out", "org.target.generated.out"),
        ("build/src/main/java/p", "p"),
        ("test-support/src/main/java/p", "p"),
        ("src/latest/java/p", "p"),
        ("contest/src/p", "p"),
        ("src/java.base/share/classes/java/util", "java.util"),
        ("src/java.base/unix/classes/sun/nio", "sun.nio"),
        ("make/jdk/src/classes/build/tools", "build.tools"),
        ("out/src/debug/java/p", "p"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_package_or_module_may_be_called_anything(write_tree, folder, package, encoding):
    project = write_tree({f"{folder}/A.java": java(package).encode(encoding)})
    assert found(project) == [f"{folder}/A.java"]


@pytest.mark.parametrize("named", ["src", "src/java.base", "src/java.base/unix"])
def test_a_part_of_the_openjdk_repository(write_tree, named):
    project = write_tree({"src/java.base/unix/classes/p/A.java": java("p")})
    assert len(found(project / named)) == 1


def test_source_sets_are_known_when_src_is_named(write_tree):
    roots = ("main/java", "main/resources", "androidTest/java", "jmh/java")
    project = write_tree({f"src/{root}/p/A.java": java("p") for root in roots})
    assert found(project / "src") == ["main/java/p/A.java"]
    assert found(project / "src/main") == ["java/p/A.java"]


def test_the_tests_of_a_module_called_build(write_tree):
    project = write_tree({"build/src/test/java/p/A.java": java("p")})
    assert len(found(project, tests=True)) == 1


def test_a_named_output_folder_is_read_with_all_that_is_generated_in_it(write_tree):
    project = write_tree({"target/generated-sources/p/A.java": java("p")})
    assert found(project / "target") == ["generated-sources/p/A.java"]
    with pytest.raises(InputError, match=r"build output.*name that folder"):
        find_sources([project])


@pytest.mark.parametrize(
    ("path", "package", "root"),
    [("a/src/p/q/A.java", "p.q", "a/src"), ("A.java", "", "."), ("a/A.java", "p", "a")],
)
def test_source_root(path, package, root):
    assert source_root(path, package) == root


def test_several_sources_have_distinct_paths_in_any_order(write_tree):
    project = write_tree({"a/src/A.java": "", "b/src/A.java": "", "B.java": ""})
    jar = write_zip(project / "c-sources.jar", {"A.java": ""})
    paths = [project / "a/src", project / "b/src", project / "B.java", jar]
    assert found(*paths) == ["B.java", "a/src/A.java", "b/src/A.java", "c-sources.jar/A.java"]
    assert find_sources(paths) == find_sources(paths[::-1])
    assert found(project / "B.java") == ["B.java"]
    assert found(project, project / "a", project / "B.java", project) == found(project)


@pytest.mark.parametrize("glob", ["old", "old/", "**/old/**", "B*.java", "/src/old", "src/**/old"])
def test_exclude(write_tree, glob):
    project = write_tree({"src/old/B.java": "", "src/bold/A.java": ""})
    sources = find_sources([project], exclude=[glob])
    assert [file.path for file in sources.files] == ["src/bold/A.java"]
    assert sources.left_out == (Note(glob, "excluded"),)
    assert found(project, exclude=[f"{project}/src/old"]) == ["src/bold/A.java"]


def test_links_are_followed_once_and_never_round(write_tree):
    outside = write_tree({"B.java": ""}, "outside")
    write_tree({"Stranger.java": ""}, "sibling")
    project = write_tree({"src/A.java": ""})
    for name, target in {
        "alias": "src",
        "Copy.java": "src/A.java",
        "src/up": "..",
        "src/above": "../..",
        "linked": outside,
        "bazel-project": outside.parent / "sibling",
        "Self.java": "Self.java",
        "Gone.java": "nowhere",
    }.items():
        (project / name).symlink_to(target)
    sources = find_sources([project])
    assert [file.path for file in sources.files] == ["linked/B.java", "src/A.java"]
    assert [note.path for note in sources.skipped] == ["Gone.java", "Self.java"]
    assert [note.path for note in sources.left_out] == ["bazel-project"]


def test_odd_files(write_tree):
    names = ["._A.java", "A.java", "Folder.java/B.java", "module-info.java", "p/package-info.java"]
    project = write_tree(dict.fromkeys([*names, "Huge.java", ".git/C.java"], ""))
    os.mkfifo(project / "Pipe.java")
    os.truncate(project / "Huge.java", MAX_FILE_BYTES + 1)
    sources = find_sources([project])
    assert [file.path for file in sources.files] == names[1:]
    assert sources.skipped == (
        Note("Huge.java", "larger than the limit of 16 MiB"),
        Note("Pipe.java", "not a regular file"),
    )
    with pytest.raises(InputError, match="not a regular file"):
        find_sources([project / "Pipe.java"])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8_can_be_read_shown_and_stored(write_tree):
    sources = find_sources([write_tree({os.fsdecode(b"Caf\xe9.java"): "class A {}"})])
    assert sources.files[0].path == r"Caf\xe9.java"
    assert read_source(sources.files[0]) == b"class A {}"
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(sources), type=type(sources)) == sources
    assert pickle.loads(pickle.dumps(sources)) == sources


def test_unreadable_folders_and_files(write_tree, monkeypatch):
    project = write_tree({"A.java": "", "secret/B.java": ""})
    scandir = os.scandir

    def refuse(path):  # permissions would not stop the superuser
        if path.endswith("secret"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        sources = find_sources([project])
    assert sources.skipped == (Note("secret", "unreadable: Permission denied"),)
    (project / "A.java").unlink()
    with pytest.raises(InputError, match="unreadable"):
        read_source(sources.files[0])


def test_the_stamp_follows_the_content(write_tree, tmp_path):
    stamps = []
    for content in ("class A {}", "class B {}"):
        draft = write_tree({"draft": content}) / "draft"
        os.utime(draft, (1, 1))
        file = draft.replace(draft.with_name("A.java"))
        archive = write_zip(draft, {"A.java": content}).replace(tmp_path / "a.zip")
        files = find_sources([file, archive]).files
        assert {read_source(file) for file in files} == {content.encode()}
        stamps += [file.stamp for file in files]
    assert len(set(stamps)) == 4


def test_nothing_to_read(write_tree):
    project = write_tree({"src/test/java/A.java": "", "docs/notes.txt": "no zip"})
    binary = write_zip(project / "lib.jar", {"A.class": ""})
    for path, message in {
        project / "absent": "does not exist",
        project / "docs": "no Java files in",
        project / "docs/notes.txt": "not a folder, a .java file or an intact zip",
        binary: "-sources.jar",
    }.items():
        with pytest.raises(InputError, match=message):
            find_sources([path])


def test_an_archive_is_judged_like_a_folder(tmp_path):
    files = {
        "shop/src/main/java/test/A.java": java("test"),
        "shop\\src\\B.java": "",
        "shop/src/test/java/p/T.java": java("p"),
        "__MACOSX/shop/._A.java": "",
    }
    sources = find_sources([write_zip(tmp_path / "shop.zip", files)])
    assert [file.path for file in sources.files] == ["shop/src/B.java", next(iter(files))]
    assert sources.left_out == (Note("shop/src/test/java", "test source"),)


def test_an_archive_is_read_from_threads_and_processes(tmp_path):
    contents = {f"A{n:03}.java": f"class A{n} {{}}".encode() * n for n in range(300)}
    files = find_sources([write_zip(tmp_path / "a.zip", contents)]).files
    for pool in ThreadPoolExecutor(8), ProcessPoolExecutor(2, get_context("spawn")):
        with pool:
            assert list(pool.map(read_source, files)) == list(contents.values())


def test_a_damaged_archive(tmp_path):
    path = write_zip(tmp_path / "a.zip", {"A.java": "class A {}"}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"class", b"glass"))
    with pytest.raises(InputError, match="damaged archive entry"):
        read_source(find_sources([path]).files[0])
    path.write_bytes(path.read_bytes()[:-10])
    with pytest.raises(InputError, match="intact zip"):
        find_sources([path])


def test_an_archive_that_unpacks_to_too_much_is_refused(tmp_path):
    path = write_zip(tmp_path / "a.zip", {f"A{n}.java": b" " * (4 << 20) for n in range(5)})
    with pytest.raises(LimitError, match="unpacks to 20 MiB"):
        find_sources([path])


def test_finding_imports_nothing_heavy():
    script = "import sys; from fcamine.sources import finding, selection; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"tree_sitter", "numpy", "charset_normalizer"} & set(modules)


def test_a_jdk_is_read_whole(corpus):
    path = corpus("jdk-src.zip")
    with zipfile.ZipFile(path) as archive:
        assert found(path) == sorted(n for n in archive.namelist() if n.endswith(".java"))


@pytest.mark.parametrize(
    ("places", "prefixes"),
    [
        ([r"C:\work\a", r"D:\work\a"], ["C/work/a/", "D/work/a/"]),
        ([r"C:\a", r"\\host\share\b"], ["C/a/", "host/share/b/"]),
        ([r"C:\Work\a", r"c:\work\B.java"], ["a/", "B.java/"]),
    ],
)
def test_sources_on_several_windows_drives(places, prefixes):
    assert place_prefixes([PureWindowsPath(place) for place in places]) == prefixes


def test_an_archive_passes_over_what_a_walk_does(tmp_path):
    names = ["src/A.java", "web/node_modules/x/B.java", ".git/C.java", "K.kt", "pom.xml", "A.class"]
    sources = find_sources([write_zip(tmp_path / "a.zip", dict.fromkeys(names, ""))])
    assert sources.left_out == (Note("web/node_modules", "dependencies", files=0),)
    listed = *sources.files, *sources.unread_files, *sources.others
    assert [file.path for file in listed] == ["src/A.java", "K.kt", "pom.xml"]
