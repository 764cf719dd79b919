"""The cache gives what a fresh run gives, and redoes little."""

import os
import subprocess
import sys
import zipfile

import pytest

from fcamine.java.extract import extract
from fcamine.runtime.cache import NO_CACHE, Cache
from fcamine.runtime.work import Work

PROJECT = {
    "p/A.java": "package p; class A { void m(B b) { b.get().go(); b.each(x -> x.go()); } }",
    "p/B.java": """package p; import q.X;
        class B extends Base { X get() { return null; } void each(Visitor v) { int body; } }""",
    "p/Base.java": "package p; class Base { java.util.List raw; }",
    "p/Visitor.java": "package p; interface Visitor { void visit(q.X x); }",
    "p/Sub.java": "package p; class Sub extends B { void add() { raw.add(this); Later.go(); } }",
    "q/X.java": "package q; public class X { public void go() {} }",
    "r/X.java": "package r; public class X { public void go() {} }",
}


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


def run(folder, cache, **options):
    """All that a run gives, and how many files it resolved."""
    totals = {}
    work = Work(progress=lambda step, done, total: totals.update({step: total}))
    facts = extract([folder], cache=cache, work=work, **options)
    whole = facts.types, facts.relations, facts.members.packed, facts.coverage
    return whole, totals.get("Resolving", 0)


def edit(path, old, new):
    """Also keep the file's times, as a quick edit may."""
    status = path.stat()
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize(
    ("path", "old", "new", "redone"),
    [
        pytest.param("p/B.java", "int body", "Sub body", 1, id="body, same size"),
        pytest.param("p/B.java", "class B", "\n\nclass B", 1, id="lines"),
        pytest.param("p/B.java", "X get", "void added() {} X get", 1, id="new method"),
        pytest.param("p/B.java", "X get", "r.X get", 2, id="result type"),
        pytest.param("p/B.java", "q.X", "r.X", 2, id="import"),
        pytest.param("p/Visitor.java", "q.X", "r.X", 2, id="functional method"),
        pytest.param("p/Base.java", "List", "List<Object>", 2, id="raw field"),
        pytest.param("p/Sub.java", "raw.add(this);", "", 1, id="raw field's use"),
        pytest.param("p/B.java", "extends Base", "", 3, id="supertype"),
        pytest.param("p/Base.java", "{", "{ class X {}", 3, id="member type"),
        pytest.param("p/Base.java", "package p", "package z", 4, id="package"),
    ],
)
def test_an_edit(write_tree, cache, path, old, new, redone):
    folder = write_tree(PROJECT)
    before, _ = run(folder, cache)
    edit(folder / path, old, new)
    fresh, _ = run(folder, NO_CACHE)
    assert fresh != before
    assert run(folder, cache) == (fresh, redone)
    assert run(folder, cache) == (fresh, 0)


@pytest.mark.parametrize(
    ("path", "content", "redone"),
    [
        ("p/Later.java", "package p; class Later { static void go() {} }", 2),
        ("other/q/X.java", PROJECT["q/X.java"], 5),
        ("p/Binary.java", "\0" * 99, 0),
    ],
)
def test_a_file_comes_and_goes(write_tree, cache, path, content, redone):
    folder = write_tree(PROJECT)
    before, _ = run(folder, cache)
    write_tree({path: content})
    assert run(folder, cache) == (run(folder, NO_CACHE)[0], redone)
    (folder / path).unlink()
    assert run(folder, cache)[0] == before


@pytest.mark.parametrize(
    "change",
    [
        {"r/LineCheck.java": "package r; class LineCheck {}"},
        {"q/LineCheck.java": "package q; class LineCheck { enum Mode {} }"},
        {"q/LineCheck.java": "package q; class Renamed {}"},
    ],
)
def test_names_in_strings_and_javadoc_follow_other_files(write_tree, cache, change):
    folder = write_tree(
        {
            "p/A.java": """package p; /** Like LineCheck. */
                class A { String[] names = {"LineCheck", "q.LineCheck$Mode"}; }""",
            "q/LineCheck.java": "package q; class LineCheck {}",
        }
    )
    before = extract([folder], cache=cache).members["p.A"]
    write_tree(change)
    after = extract([folder], cache=cache).members["p.A"]
    assert after == extract([folder]).members["p.A"] != before


def test_options_are_part_of_the_key(write_tree, cache):
    folder = write_tree({"A.java": "class Aê {}", "B.java": "class B {}"})
    for options in ({}, {"encoding": "latin-1"}, {"exclude": ["B.java"]}, {}):
        assert run(folder, cache, **options)[0] == run(folder, NO_CACHE, **options)[0]


@pytest.mark.parametrize(("codec", "option"), [("utf-16", None), ("cp037", "cp037")])
def test_a_changed_name_is_found_in_any_encoding(write_tree, cache, codec, option):
    folder = write_tree({path: text.encode(codec) for path, text in PROJECT.items()})
    run(folder, cache, encoding=option)
    write_tree({"p/B.java": PROJECT["p/B.java"].replace("X get", "r.X get").encode(codec)})
    assert run(folder, cache, encoding=option) == (run(folder, NO_CACHE, encoding=option)[0], 2)


def test_a_changed_archive(tmp_path, cache):
    archive = tmp_path / "src.zip"
    for name in "AB":
        with zipfile.ZipFile(archive, "w") as file:
            file.writestr("A.java", f"class {name} {{}}")
            file.writestr("Same.java", "class Same {}")
        assert list(extract([archive], cache=cache).types) == [name, "Same"]


def test_a_damaged_cache_is_a_miss(write_tree, cache):
    folder = write_tree(PROJECT)
    first = run(folder, cache)
    for entry in cache.folder.iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert run(folder, cache) == first


def test_a_cached_run_imports_nothing_heavy(write_tree, cache):
    folder = write_tree(PROJECT)
    script = f"""
import sys
from pathlib import Path
from fcamine.runtime.cache import Cache
from fcamine.java.extract import extract
extract([Path({str(folder)!r})], cache=Cache(Path({str(cache.folder)!r})))
print(*sorted({{"charset_normalizer", "joblib", "numpy", "tree_sitter"}} & set(sys.modules)))
"""
    outputs = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in "12"]
    assert outputs == ["charset_normalizer tree_sitter\n", "\n"]


@pytest.mark.parametrize(
    ("files", "change", "redone"),
    [
        pytest.param(
            {
                "Named.java": "interface Named {}",
                "User.java": "@lombok.Data class User implements Named { String name; }",
            },
            {"Named.java": "interface Named { String getName(); }"},
            2,
            id="what a generated getter overrides",
        ),
        pytest.param(
            {"day1/Main.java": "void main() {}"},
            {"day2/Main.java": "void main() {}"},
            2,
            id="the name of a compact file's class",
        ),
        pytest.param(
            {
                "Sink.java": "interface Sink {}",
                "Tee.java": "class Tee { @lombok.experimental.Delegate Sink sink; }",
                "Tap.java": "class Tap { void run(Tee tee) { tee.open().go(); } }",
            },
            {"Sink.java": "interface Sink { q.X open(); }"},
            3,
            id="a delegated method",
        ),
        pytest.param(
            {
                "Shop.java": "class Shop { Till till() { return null; } }",
                "Till.java": "class Till {}",
                "Tap.java": "class Tap { void run(Shop s) { for (var x : s.till()) x.go(); } }",
            },
            {"Till.java": "abstract class Till implements Iterable<q.X> {}"},
            3,
            id="the supertype of a class that is never named",
        ),
        pytest.param(
            {"Tap.java": 'class Tap { void run() { "".next().go(); } }'},
            {"java/lang/String.java": "package java.lang; public class String { q.X next() {} }"},
            9,
            id="the class of a literal",
        ),
        pytest.param(
            {
                "Box.java": "class Box<T> { class Lid { T top; } }",
                "Shop.java": "class Shop extends Box { Lid lid; }",
                "Tap.java": "class Tap { void run(Shop s) { s.lid.top.go(); } }",
            },
            {"Box.java": "class Box<T extends q.X> { class Lid { T top; } }"},
            3,
            id="the bound of an outer class's variable",
        ),
    ],
)
def test_a_change_that_no_text_shows(write_tree, cache, files, change, redone):
    folder = write_tree(PROJECT | files)
    before, _ = run(folder, cache)
    write_tree(change)
    fresh, _ = run(folder, NO_CACHE)
    assert fresh != before
    assert run(folder, cache) == (fresh, redone)


def test_a_member_of_another_class_with_the_same_name_is_no_reason(write_tree, cache):
    folder = write_tree(PROJECT)
    run(folder, cache)
    edit(folder / "r/X.java", "void go", "int go")
    assert run(folder, cache) == (run(folder, NO_CACHE)[0], 1)
