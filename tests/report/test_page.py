import os
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner

import fcamine
from fcamine.cli.app import app
from fcamine.documents.idioms import summary
from fcamine.errors import LimitError
from fcamine.report.contents import GALLERY
from fcamine.report.page import report_html
from fcamine.runtime.budget import Cost
from tests.report.samples import unpacked, write_facts

CALLS = {
    "idioms": "idioms",
    "families": "recipes",
    "detect_patterns": "patterns",
    "mine": "structures",
    "subsystems": "subsystems",
    "cluster": "clusters",
}


class Page(HTMLParser):
    """The ids, the links and the visible text of a page."""

    def __init__(self, html):
        super().__init__()
        self.ids, self.links, self.words = [], set(), []
        self.feed(html)
        self.text = " ".join(self.words)

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        if self.lasttag not in ("script", "style"):
            self.words += data.split()


def run(*words):
    return CliRunner().invoke(app, ["report", *map(str, words)])


def test_the_page_has_every_part(project, html):
    page = Page(html)
    assert {f"structure/{found.id}" for found in project.mine().structures} <= set(page.ids)
    for candidate in project.patterns():
        assert f"candidate/{candidate.id}" in page.ids
        for item in candidate.evidence:
            assert item.text in page.text
            assert f"{item.file.rpartition('/')[2]}:{item.line}" in page.text
    for group in (*project.cluster().clusters, *project.subsystems().clusters):
        assert group.label in page.text
    assert f"{project.rank().classes[0].score:.1%}" in page.text


def test_the_overview_answers_in_the_order_of_the_terminal(shop):
    text = Page(report_html(shop)).text
    answers = ["Packages", "Entry points", "Read first", "Idioms with", "Patterns", "Recipes all"]
    text = text[text.index("What was read") :]
    assert sorted(answers, key=text.index) == answers
    assert summary(shop.idioms()[0]) in text


@pytest.mark.parametrize("which", ["html", "large_html"])
def test_every_link_leads_into_the_page(request, which):
    page = Page(request.getfixturevalue(which))
    classes = {link for link in page.links if link.startswith("#class/")}
    assert page.links - classes - {f"#{id}" for id in page.ids} == {"data:,"}
    assert len(set(page.ids)) == len(page.ids)


def test_mining_options_apply_and_the_gallery_says_what_it_leaves_out(project):
    options = {"order": 4, "relations": "all", "corners": "Task"}
    mining, frequent = project.mine(**options), project.mine(sort="frequency", **options)
    page = Page(report_html(project, **options))
    ids = {found.id for each in (mining, frequent) for found in each.structures[:GALLERY]}
    assert {id for id in page.ids if id.startswith("structure/")} == {f"structure/{i}" for i in ids}
    assert f"leaves out {mining.total - len(ids):,} others" in page.text
    assert f"fcamine mine SRC --top {mining.total} -n 4 --relations all --corner Task" in page.text


def test_commands_keep_raised_limits(project):
    html = report_html(project.using(fcamine.Work(max_seconds=900)))
    assert "fcamine show SRC --id 3a12s1232 --max-seconds 900" in html


def test_no_path_of_this_machine_is_in_the_page(example):
    html = unpacked(report_html(fcamine.load(example, exclude=f"{example}/kiln/Main.java")))
    assert str(example.parent) not in html
    assert "--exclude GLOB" in html


def test_javadoc_is_in_the_page_only_on_request(project, example, html):
    sentence = "One step of a build."
    assert sentence not in unpacked(html)
    assert sentence not in unpacked(report_html(project.with_javadoc()))
    assert sentence in Page(run(example, "--javadoc").stdout).text


def test_unread_languages_are_counted_and_come_first_if_they_are_most(write_tree):
    java = {"src/A.java": "class A { B b; }", "src/B.java": "class B {}"}
    source = write_tree(java | {"src/Big.kt": "class Big {}\n" * 50, "src/S.scala": "class S"})
    text = Page(report_html(fcamine.load(source))).text
    assert text.index("Most of the production code is Kotlin and Scala") < text.index("2 types")
    assert "not read: 1 Kotlin file, 1 Scala file" in text
    assert "In the Java part" in text
    assert "Read first" not in text


def test_the_terminal_and_the_page_give_the_true_causes(service, service_html):
    folder, page = str(service.source.paths[0]), Page(service_html).text
    module, cause = "mostly Scala: 9 files not read", "no Java source here, most often of p.message"
    for command, words in ("overview", module), ("coverage", cause):
        assert words in " ".join(CliRunner().invoke(app, [command, folder]).stdout.split())
        assert words in page
    assert [each.label for each in fcamine.overview(service).modules] == ["core", "web"]


def test_libraries_are_blamed_only_for_their_own_calls(write_tree):
    source = {"p/A.java": "package p; class A { void a(org.Lib lib) { lib.get().run(); } }"}
    text = Page(report_html(fcamine.load(write_tree(source)))).text
    assert "Most such calls go to libraries" in text


def test_a_project_without_java_classes_has_no_empty_views(write_tree):
    source = write_tree({"src/module-info.java": "module m {}", "src/Big.kt": "class Big {}\n" * 9})
    page = Page(report_html(fcamine.load(source)))
    assert "Most of the production code is Kotlin" in page.text
    assert not {"idioms", "structures", "clusters"} & set(page.ids)


def test_every_run_gives_the_same_bytes(project, example):
    command = [sys.executable, "-m", "fcamine", "report", ".", "--no-cache", "-j", "1"]
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    done = subprocess.run(command, cwd=example, env=environment, capture_output=True, check=True)
    assert done.stdout == report_html(project).encode()


def test_parts_that_cannot_be_computed_are_sentences(tmp_path):
    text = Page(report_html(fcamine.load(write_facts(tmp_path / "one.tsv", ["Only"])))).text
    assert "0 structures of order 3" in text
    assert "There are no patterns here: finding patterns needs source" in text
    assert "Finding them needs source" in text
    assert "There are no clusters here: there is only one top-level class" in text
    assert "There are no subsystems here: there is only one top-level class" in text


def test_source_without_relations(write_tree):
    source = write_tree({"A.java": "class A {}", "B.java": "class B {}"})
    text = Page(report_html(fcamine.load(source))).text
    assert "No design looks like a known pattern." in text
    assert "There are no clusters here: no class uses another one" in text


@pytest.mark.parametrize(("call", "part"), CALLS.items())
def test_a_refused_part_takes_no_other_with_it_and_tells_no_path(shop, monkeypatch, call, part):
    def refuse(self, **_):
        installed = Path(fcamine.__file__).parent / "patterns" / "gof.patterns"
        raise LimitError(f"{installed}, line 3: {self.source.paths[0] / 'A.java'} is too large")

    monkeypatch.setattr(type(shop), call, refuse)
    html = report_html(shop)
    assert {name for name in CALLS.values() if f"There are no {name} here" in html} == {part}
    assert f"would pass a limit: {part}" in html
    assert str(Path(fcamine.__file__).parent.parent) not in html
    assert str(shop.source.paths[0].parent) not in html


def test_past_a_real_limit_the_command_writes_the_rest_and_says_so(example, tmp_path):
    result = run(example, "-n", "6", "--max-seconds", "1e-9", "-o", tmp_path / "report.html")
    assert result.exit_code == 0
    assert "structures" in result.stderr
    text = Page((tmp_path / "report.html").read_text("utf-8")).text
    assert "There are no structures here" in text
    assert "Read first" in text


def test_with_little_memory_no_second_process_starts(large, large_html, monkeypatch):
    monkeypatch.setattr("fcamine.runtime.budget.TYPE_IN_TWO_PROCESSES", Cost(bytes=10**9))
    monkeypatch.setattr(subprocess, "Popen", None)
    uncached = fcamine.load(large.source.paths[0], cache=False, work=fcamine.Work(jobs=2))
    assert report_html(uncached) == large_html


def test_a_second_process_makes_the_recipes(shop, monkeypatch):
    alone = report_html(shop)
    monkeypatch.setattr("fcamine.project.background._LEAST_TYPES", 0)
    monkeypatch.setattr("fcamine.project.recipes._build_recipe", None)  # so it cannot run here
    uncached = fcamine.load(shop.source.paths[0], cache=False, work=fcamine.Work(jobs=2))
    assert report_html(uncached) == alone


def test_facts_of_the_first_release_give_a_report():
    stored = Path(__file__).parents[1] / "stored" / "facts-1.json"
    assert "Read first" in report_html(fcamine.load(stored))


def test_a_member_type_outlives_its_hidden_outer_class(tmp_path):
    names = ["p.Outer", "p.Outer.Inner", "p.A", "p.B"]
    facts = write_facts(tmp_path / "f.tsv", names, [("has", n, "p.B") for n in names[:3]])
    page = Page(report_html(fcamine.load(facts, hide="Outer")))
    assert "Hidden: p.Outer" in page.text
    assert {"#class/Outer.Inner", "#class/Outer"} & page.links == {"#class/Outer.Inner"}


def test_the_command_writes_the_page_and_says_so(project, example, tmp_path):
    result = run(example, "-n", "2", "-o", tmp_path / "report.html")
    assert (result.exit_code, result.stdout) == (0, "")
    assert f"Wrote {tmp_path / 'report.html'} (" in result.stderr
    assert (tmp_path / "report.html").read_bytes() == report_html(project, order=2).encode()


def test_a_wrong_corner_writes_nothing(example, tmp_path):
    result = run(example, "--corner", "Nothing", "-o", tmp_path / "report.html")
    assert result.exit_code == 2
    assert not list(tmp_path.iterdir())


def test_on_a_terminal_the_command_asks_for_a_file_at_once():
    pty = pytest.importorskip("pty")
    ends = pty.openpty()
    command = [sys.executable, "-m", "fcamine", "report", "never-read"]
    done = subprocess.run(command, stdout=ends[1], stderr=subprocess.PIPE, text=True)
    for end in ends:
        os.close(end)
    assert done.returncode == 2
    assert "add -o report.html" in done.stderr


def test_java_desktop_stays_under_5_mb(corpus):
    assert len(report_html(fcamine.load(corpus("jdk/java.desktop"))).encode()) < 5_000_000
