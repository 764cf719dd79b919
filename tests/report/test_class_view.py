"""The view of one class, in Chromium."""

from itertools import pairwise

import pytest

import fcamine
from fcamine.documents.labels import Labels
from fcamine.report.page import report_html
from tests.report.samples import go, tangled_facts, write_facts

DRAWN = """() => {
  document.querySelector("#class .structures > button")?.click();
  return [...document.querySelectorAll("#class .structure")].map((card) => [
    card.querySelector("h3").textContent,
    [...card.querySelectorAll(".player")].map((player) => player.textContent),
  ]);
}"""
PLAYERS = """() => {
  for (const button of document.querySelectorAll("#item .players button")) button.click();
  const names = (role) => [...role.querySelectorAll("a")].map((link) => link.textContent).sort();
  return [...document.querySelectorAll("#item .players dd")].map(names);
}"""


def titles(page, section):
    for button in page.locator(f"#class .{section} > button").all():
        button.click()
    return page.locator(f"#class .{section} h3").all_text_contents()


@pytest.mark.parametrize(
    "options", [{}, {"order": 4, "relations": "all", "corners": ["C3", "C9"]}], ids=["3", "4"]
)
def test_the_script_finds_the_instances_that_the_miner_counts(visit, tmp_path, options):
    project = fcamine.load(tangled_facts(tmp_path / "facts.tsv"))
    page = visit(report_html(project, **options))
    ids = page.locator("#structures .id code").all_text_contents()
    structures = {id: project.structure(id, corners=options.get("corners")) for id in ids}
    relations = {(f.relation, f.source, f.target) for f in project.facts.relations}
    for name in project.facts.types:
        go(page, f"class/{name}")
        drawn = dict(page.evaluate(DRAWN))
        assert list(drawn) == [
            id
            for id, found in structures.items()
            if any(player.name == name for role in found.roles for player in role.top)
        ]
        for id, classes in drawn.items():
            assert name in classes
            assert len(set(classes)) == len(classes)
            assert {
                (r, classes[i - 1], classes[j - 1]) for r, i, j in structures[id].intent
            } <= relations
    for id in ids[::10]:
        go(page, f"structure/{id}")
        players = [sorted(player.name for player in role.top) for role in structures[id].roles]
        assert page.evaluate(PLAYERS) == players


def test_a_class_is_never_said_to_be_in_no_structure_if_it_is_in_one(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("fcamine.report.contents.GALLERY", 1)
    star = [("specializes", f"S{n}", "Top") for n in range(9)] + [("has", "S0", "Top")]
    ring = [("has", a, b) for a, b in pairwise("ABCA")]
    chain = [("aggregates", a, b) for a, b in pairwise("XYZ")]
    names = ["Top", "Lone", *"ABCXYZ", *(f"S{n}" for n in range(9))]
    project = fcamine.load(write_facts(tmp_path / "f.tsv", names, star + ring + chain))
    page, said = visit(report_html(project)), {}
    for name in names:
        go(page, f"class/{name}")
        said[name] = page.locator("#class .structures").inner_text()
    assert [name for name in names if "in none" in said[name]] == ["Lone"]
    left_out = [name for name in names if "this page leaves out" in said[name]]
    assert left_out
    assert all(f"fcamine mine SRC --corner {name}" in said[name] for name in left_out)


@pytest.mark.parametrize("length", [58, 90])
def test_a_long_name_fits_its_box(visit, tmp_path, length):
    name = ("AbstractTransactionalTopicIdPartitionReassignmentListener" * 2)[:length] + "{}"
    page = visit(report_html(fcamine.load(tangled_facts(tmp_path / "facts.tsv", 5, name))))
    go(page, f"class/{name.format(1)}")
    assert name.format(1) in page.locator("#class .player").all_text_contents()
    fits = "(all) => all.map((p) => p.firstChild.offsetHeight <= p.clientHeight)"
    assert set(page.locator("#class .player").evaluate_all(fits)) == {True}


def test_every_class_is_found_and_shows_all_that_it_is_in(visit, html, project):
    page, labels = visit(html), Labels(project.facts)
    candidates, clusters = project.patterns(), project.cluster().clusters
    for name, type_ in project.facts.types.items():
        page.get_by_role("searchbox").fill(name)
        page.keyboard.press("Enter")
        page.locator("#class h1").get_by_text(labels.name(name), exact=True).wait_for()
        own = [c for c in candidates if any(player.name == name for player in c.players)]
        assert len(titles(page, "patterns")) == len(own)
        for section, groups in (
            ("clusters", clusters),
            ("subsystems", project.subsystems().clusters),
        ):
            assert titles(page, section) == [
                g.label for g in groups if type_.component in g.members
            ]


def test_it_starts_with_what_the_class_is_and_its_relations(visit, project):
    page = visit(report_html(project, javadoc=True))
    go(page, "class/Task")
    text = page.locator("#class").inner_text()
    said = ["interface kiln.core.Task", "One step of a build.", "Task.java:", "Relations", "Idioms"]
    assert sorted(said, key=text.index) == said
    page.keyboard.press("Tab")  # its module
    page.keyboard.press("Tab")
    assert page.locator("#class .relations :focus").count() == 1


def test_a_class_shows_its_relations_both_ways(visit, tmp_path):
    relations = [
        ("has", "A", "B"),
        ("uses", "A", "B"),
        ("uses", "A", "C"),
        ("specializes", "C", "A"),
    ]
    page = visit(report_html(fcamine.load(write_facts(tmp_path / "f.tsv", "ABC", relations))))
    go(page, "class/A")
    cells = page.locator("#class .relations dl > *").all_text_contents()
    assert cells == ["has", "B", "also uses", "C", "specialized by", "C"]
    assert "finding patterns needs source" in page.locator("#class .patterns").inner_text()


def test_from_the_overview_to_an_idiom_a_class_and_its_recipe(visit, shop):
    page, idiom = visit(report_html(shop)), shop.idioms()[0]
    page.locator("#overview").get_by_text(idiom.name).click()
    page.locator("#item table").wait_for()
    assert page.locator("#item tbody tr").count() == len(idiom.instances)
    page.locator("#item table").get_by_text("RefundHandler").click()
    own = page.locator("#class .idiom dl")
    own.wait_for()
    assert {"RefundHandler", "RefundRequest"} <= set(own.locator("a").all_text_contents())
    page.locator("#class .recipe h3 a").first.click()
    page.locator("#item").get_by_text("RefundHandler is not in Router.java").wait_for()
    page.locator("#item small").get_by_text("Router.java").first.click()
    page.locator("#class h1").get_by_text("Router").wait_for()
