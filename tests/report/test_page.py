import os
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

import fcamine
from fcamine.cli.app import app
from fcamine.errors import LimitError
from fcamine.report.contents import GALLERY
from fcamine.report.page import report_html
from tests.report.samples import write_facts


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


def test_the_page_has_every_part(project):
    page = Page(report_html(project))
    assert {f"structure/{found.id}" for found in project.mine().structures} <= set(page.ids)
    for candidate in project.patterns():
        for item in candidate.evidence:
            assert item.text in page.text
            assert f"{item.file.rpartition('/')[2]}:{item.line}" in page.text
    for group in (*project.cluster().clusters, *project.subsystems().clusters):
        assert group.label in page.text
    assert f"{project.rank().classes[0].score:.1%}" in page.text


def test_every_link_leads_into_the_page(project):
    page = Page(report_html(project))
    classes = {link for link in page.links if link.startswith("#class/")}
    assert len(classes) == len(project.facts.types)
    assert page.links - classes - {f"#{id}" for id in page.ids} == {"data:,"}
    assert len(set(page.ids)) == len(page.ids)


def test_mining_options_apply_and_the_gallery_says_what_it_leaves_out(project):
    options = {"order": 4, "relations": "all", "corners": "Task"}
    total = len(project.mine(**options).structures)
    page = Page(report_html(project, **options))
    assert sum(id.startswith("structure/4") for id in page.ids) == GALLERY
    assert f"leaves out {total - GALLERY:,} less interesting structures" in page.text
    assert f"fcamine mine SRC --top {total} -n 4 --relations all --corner Task" in page.text


def test_no_path_of_this_machine_is_in_the_page(example):
    html = report_html(fcamine.load(example, exclude=str(example / "kiln" / "Main.java")))
    assert str(example.parent) not in html
    assert "--exclude GLOB" in html


def test_every_run_gives_the_same_bytes(project, example):
    command = [sys.executable, "-m", "fcamine", "report", ".", "--no-cache", "-j", "1"]
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    done = subprocess.run(command, cwd=example, env=environment, capture_output=True, check=True)
    assert done.stdout == report_html(project).encode()


def test_parts_that_cannot_be_computed_are_sentences(tmp_path):
    text = Page(report_html(fcamine.load(write_facts(tmp_path / "one.tsv", ["Only"])))).text
    assert "0 structures of order 3" in text
    assert "There are no patterns here: finding patterns needs source" in text
    assert "There are no clusters here: there is only one top-level class" in text
    assert "There are no subsystems here: there is only one top-level class" in text


def test_source_without_relations(write_tree):
    source = write_tree({"A.java": "class A {}", "B.java": "class B {}"})
    text = Page(report_html(fcamine.load(source))).text
    assert "No design looks like a known pattern." in text
    assert "There are no clusters here: no class uses another one" in text


def test_a_refused_clustering_is_a_sentence(project, monkeypatch):
    def refuse(self):
        raise LimitError("too many components")

    monkeypatch.setattr(type(project), "cluster", refuse)
    assert "There are no clusters here: too many components." in report_html(project)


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
