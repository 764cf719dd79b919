"""The view of one class."""

from itertools import pairwise

import pytest

import fcamine
from fcamine.documents.explain import explain_document
from fcamine.documents.labels import Labels
from fcamine.documents.model import Row, Section, Table
from fcamine.documents.phrases import Few, Span, joined, plain
from fcamine.report.page import report_html
from fcamine.runtime.budget import Cost
from tests.report.samples import go, tangled_facts, write_facts

DRAWN = """() => {
  document.querySelector("#class .structures > button")?.click();
  return [...document.querySelectorAll("#class .structure")].map((card) => [
    card.querySelector("h3").textContent,
    [...card.querySelectorAll(".player")].map((player) => player.textContent),
  ]);
}"""
ROWS = """(() => {
  const parts = [...document.querySelectorAll("#class :is(.declaration, .answer)")];
  const own = parts.filter(({ dataset }) => dataset.title !== "Called from outside");
  const within = (selector) => own.flatMap((part) => [...part.querySelectorAll(selector)]);
  while (within("button").length) within("button")[0].click();
  const words = (part) => part?.textContent.trim().replace(/ +/g, " ").replaceAll(" ,", ",") ?? "";
  return within(".row").map((row) => [words(row.children[0]), words(row.children[1])]);
})()"""
PLAYERS = """() => {
  for (const button of document.querySelectorAll("#item .players button")) button.click();
  const names = (role) => [...role.querySelectorAll("a")].map((link) => link.textContent).sort();
  return [...document.querySelectorAll("#item .players dd")].map(names);
}"""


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


def test_every_class_is_found_and_leads_to_its_groups(visit, html, project):
    page, labels, clusters = visit(html), Labels(project.facts), project.cluster().clusters
    for name, type_ in project.facts.types.items():
        page.get_by_role("searchbox").fill(name)
        page.keyboard.press("Enter")
        page.locator("#class h1").get_by_text(labels.name(name), exact=True).wait_for()
        for kind, groups in ("cluster", clusters), ("subsystem", project.subsystems().clusters):
            links = page.locator(f"#class a[href^='#{kind}/']").all_text_contents()
            assert links == [g.label for g in groups if type_.component in g.members]


def rows_of(blocks):
    """The words and the place of each row, with all names."""

    def whole(phrase):
        match phrase:
            case Few(total=None):
                return joined(map(whole, phrase.items))
            case Span():
                return whole(phrase.content)
            case list() | tuple():
                return list(map(whole, phrase))
        return phrase

    for block in blocks:
        match block:
            case Section():
                yield from rows_of(block.blocks)
            case Table():
                yield from rows_of(block.rows)
            case Row():
                yield [" ".join(plain(whole(block.cells[0])).split()), str(block.place or "")]
                yield from rows_of(block.rows)


@pytest.mark.parametrize("which", ["project", "shop", "service"])
def test_it_says_all_that_explain_does(driver, request, which):
    project = request.getfixturevalue(which)
    labels = Labels(project.facts)
    driver.open(report_html(project))
    for name in project.facts.types:
        driver.go(f"class/{name}")
        driver.expect(labels.name(name))
        document = explain_document(project, name, top=1000)
        assert driver.run(ROWS) == list(rows_of([*document.lead, *document.blocks])), name


def test_it_starts_with_what_the_class_is_and_where_it_belongs(driver, project):
    driver.open(report_html(project, javadoc=True), "class/Task")
    text = driver.read("#class", "innerText")
    said = ["interface kiln.core.Task", "Task.java:", "One step of a build.", "Methods", "Recipes"]
    assert sorted(said, key=text.index) == said
    driver.run("document.getElementById('class').focus()")
    driver.press("Tab", "Tab")  # its module comes first
    assert driver.run("document.activeElement.hash").startswith("#subsystem/")


def test_a_class_that_only_scala_uses_says_so(driver, service):
    driver.open(report_html(service), "class/Internals")
    assert "core/src/main/scala/p/Log0.scala:3" in driver.read("#class", "innerText")


def test_facts_without_members_still_have_neighbours(visit, tmp_path):
    relations = [("has", "A", "B"), ("uses", "B", "A"), ("specializes", "C", "A")]
    page = visit(report_html(fcamine.load(write_facts(tmp_path / "f.tsv", "ABC", relations))))
    go(page, "class/A")
    assert page.locator("#class .words").all_text_contents() == ["1 subtype: C", "Has B"]


def test_past_a_limit_it_says_what_is_left_out(visit, example, monkeypatch):
    monkeypatch.setattr("fcamine.runtime.budget.EXPLAINED_TYPE", Cost(bytes=10**9))
    page = visit(report_html(fcamine.load(example, cache=False)), address="class/Task")
    assert "allow it with --max-memory" in page.locator("#class .warning").inner_text()
    go(page, "search/task")
    assert page.locator("#search .name").first.inner_text() == "Task"


def test_from_the_overview_to_an_idiom_a_class_and_its_recipe(visit, shop):
    page, idiom = visit(report_html(shop)), shop.idioms()[0]
    page.locator("#overview").get_by_text(idiom.name).click()
    page.locator("#item table").wait_for()
    assert page.locator("#item tbody tr").count() == len(idiom.instances)
    page.locator("#item table").get_by_text("RefundHandler").click()
    page.locator(f"#class a[href='#idiom/{idiom.id}']").wait_for()
    page.locator("#class .recipe h3 a").first.click()
    page.locator("#item").get_by_text("RefundHandler is not in Router.java").wait_for()
    page.locator("#item small").get_by_text("Router.java").first.click()
    page.locator("#class h1").get_by_text("Router").wait_for()
