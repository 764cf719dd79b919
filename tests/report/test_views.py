"""The report's views in Chromium. `visit` fails a test on any console message or request."""

import re
import sys

import pytest
from click.testing import CliRunner

import fcamine
from fcamine.cli.app import app
from fcamine.render.svg.figure import anchor
from fcamine.report.page import report_html
from tests.report.samples import HOSTILE, go, hostile_facts, tangled_facts, with_hostile_paths

expect = pytest.importorskip("playwright.sync_api").expect

DEAD_ENDS = """() => {
  const texts = document.createTreeWalker(document.querySelector(".view:not([hidden])"), 4);
  const found = [];
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (/\\+\\d|…/.test(data) && !parentElement.closest("a, button")) found.push(data);
  }
  return found;
}"""
SMALLEST_TEXT = """() => {
  const shown = [...document.querySelectorAll(".figure svg")].filter((s) => s.checkVisibility());
  return Math.min(12, ...shown.map((svg) => (12 * svg.clientWidth) / svg.viewBox.baseVal.width));
}"""


def heading(page):
    return page.locator("h1:visible")


def addresses(page):
    """Of all views and cards."""
    found = page.locator(".view:not(.made), article[id]")
    return found.evaluate_all("all => all.map((each) => each.id)")


def test_no_count_of_further_names_is_a_dead_end(visit, html, project):
    page = visit(html)
    for address in [*addresses(page), "class/Task"]:
        go(page, address)
        assert page.evaluate(DEAD_ENDS) == [], address
    go(page, "structures")
    page.locator("[id='structure/3a12s1232'] svg a", has_text="more").click()
    leaves = project.structure("3a12s1232").roles[2]
    expect(page.locator("#item .players dd").nth(2).locator("a")).to_have_count(leaves.players)
    page.set_viewport_size({"width": 800, "height": 300})
    page.locator("#item svg a", has_text="more").click()
    expect(page.locator("#item .players")).to_be_in_viewport()


def test_more_in_a_card_leads_to_all_members_and_next_to_that_cluster(visit, large, large_html):
    cluster = next(c for c in large.cluster().clusters if c.next and c.next.label)
    page = visit(large_html, address="clusters")
    page.locator(f"[id='{anchor('cluster', cluster.label)}'] .members .more").click()
    expect(page.locator("#item .members a")).to_have_count(len(cluster.members))
    page.locator("#item dd").last.get_by_role("link").click()
    expect(heading(page)).to_have_text(cluster.next.label)


def test_all_search_results_can_be_reached(visit, large_html):
    page = visit(large_html, address="search/p1.")
    page.get_by_role("searchbox").fill("C1")
    total = int(re.sub(r"\D", "", page.locator("#search .lead").inner_text().split()[0]))
    page.locator("#search button").click()
    assert page.locator("#search .results li").count() == total > 100


def test_opening_a_card_moves_no_other(visit, html):
    page = visit(html)
    assert page.locator("article details, article button").count() == 0
    go(page, "structures")
    places = "cards => cards.map((card) => card.getBoundingClientRect().toJSON())"
    before = page.locator("#structures article").evaluate_all(places)
    page.locator("#structures h3 a").first.click()
    expect(page.locator("#item .opened")).to_be_visible()
    page.go_back()
    expect(heading(page)).to_have_text("Structures")
    assert page.locator("#structures article").evaluate_all(places) == before


def test_the_lattice_can_be_walked(visit, html, project):
    page = visit(html)
    for found in project.mine().structures:
        go(page, f"structure/{found.id}")
        near = project.neighbours(found)
        for at, side in enumerate((near.general, near.specific)):
            links = page.locator("#item .neighbours").nth(at).get_by_role("link")
            hashes = links.evaluate_all("all => all.map((link) => link.hash)")
            assert sorted(hashes) == sorted(f"#structure/{other.id}" for other in side)


def test_a_candidate_has_evidence_for_each_player(visit, html, project):
    candidate = project.patterns(names="composite")[0]
    text = visit(html, address=f"candidate/{candidate.id}").locator("#item").inner_text()
    for player in candidate.players:
        assert player.evidence.text in text
        assert f"{player.evidence.file}:{player.evidence.line}" in text


def test_subsystems_open_level_by_level(visit, large, large_html):
    page, groups = visit(large_html, address="subsystems"), large.subsystems().outline
    assert groups[0].groups
    while groups:
        view = page.locator(".view:visible")
        expect(view.locator(".map .figure:visible .box")).to_have_count(len(groups))
        view.locator(f".figure:visible a[href='#subsystem/{groups[0].id}']").first.click()
        expect(heading(page)).to_have_text(groups[0].label)
        size, groups = groups[0].size, groups[0].groups
    page.evaluate("document.querySelectorAll('#item button').forEach((more) => more.click())")
    expect(page.locator("#item .members a")).to_have_count(size)
    page.locator(".trail a").first.click()
    expect(heading(page)).to_have_text("Subsystems")


def test_a_subsystem_lists_every_dependency_in_both_directions(visit, large, large_html):
    listed = """lists => lists.map((list) => [...list.querySelectorAll("dd")].flatMap((cell) => {
      const parts = [...cell.querySelectorAll(".note a")];
      if (parts.length) return parts.map((a) => [a.textContent, parseInt(a.nextSibling.data)]);
      return [[cell.querySelector("a").textContent, Number(cell.previousSibling.textContent)]];
    }))"""
    page, result = visit(large_html), large.subsystems()
    for part in result.clusters[::7]:
        go(page, f"subsystem/{part.id}")
        uses, users = map(dict, page.locator("#item .partners").evaluate_all(listed))
        assert uses == {d.target: d.count for d in result.dependencies if d.source == part.label}
        assert users == {d.source: d.count for d in result.dependencies if d.target == part.label}


@pytest.mark.parametrize(
    ("address", "word"),
    [
        ("classes", "Prominence"),
        ("class/Task", "prominence"),
        ("structures", "order"),
        ("structures", "id"),
        ("clusters", "cohesion"),
        ("subsystems", "quality"),
        ("patterns", "confidence"),
        ("recipes", "registry"),
        ("recipes", "*"),
    ],
)
def test_a_word_is_explained_where_it_is_used(visit, html, address, word):
    page = visit(html, address=address)
    term = page.locator(".view:visible").get_by_role("link", name=word, exact=True).first
    tooltip = term.get_attribute("title")
    term.click()
    expect(page.locator(".current dt")).to_have_text(word.lower())
    expect(page.locator(".current dd")).to_have_text(tooltip)
    expect(page.locator(".current")).to_be_in_viewport()


def test_on_a_phone_no_view_is_too_wide_and_drawings_stay_readable(visit, html, tmp_path):
    long = tangled_facts(tmp_path / "facts.tsv", 8, "AbstractTransactionalTopicIdPartition{}")
    for text in html, report_html(fcamine.load(long)):
        page = visit(text, viewport={"width": 390, "height": 700})
        for address in [*addresses(page), "class/Task", "search/task"]:
            go(page, address)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, address
            assert page.evaluate(SMALLEST_TEXT) >= 9.5, address
        for address in "structures", "subsystems":
            go(page, address)
            scrolls = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"
            assert page.locator(".figure:visible").evaluate_all(scrolls) == 0, address


def test_printing_shows_the_content_in_dark_ink(visit, html, project):
    page = visit(html, color_scheme="dark")
    page.emulate_media(media="print")
    evidence = project.patterns()[0].evidence[0].text
    users = {f.source for f in project.facts.relations if f.target == "kiln.core.Task"}
    for address, expected in [
        ("patterns", [evidence]),
        ("classes", [name.rpartition(".")[2] for name in project.facts.types]),
        ("class/Task", [name.rpartition(".")[2] for name in users]),
        ("clusters", [name.rpartition(".")[2] for name in project.cluster().clusters[0].members]),
    ]:
        go(page, address)
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        text = page.locator(".view:visible").inner_text()
        assert [words for words in expected if words not in text] == []
        assert not page.locator(".view:visible [data-classes] .more").count()
        page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("#patterns a.more").count() > 0
    assert int(page.evaluate("getComputedStyle(document.body).color.match(/\\d+/)[0]")) < 50


def test_hostile_names_stay_text(visit, tmp_path):
    page = visit(report_html(fcamine.load(hostile_facts(tmp_path / "<img src=x>&.tsv"))))
    assert heading(page).text_content() == "<img src=x>&.tsv"
    for name in HOSTILE:
        go(page, anchor("search", name))
        page.locator("#search .results a").first.click()
        expect(page.locator("#class")).to_be_visible()
        assert heading(page).text_content() == name
        assert page.locator("#class .structure").count() > 0
        assert page.locator("#class a[href^='#subsystem/']").count() > 0
    for address in addresses(page):
        go(page, address)
        assert heading(page).text_content() != "Not in this page"
    assert page.locator("img, [onerror], [onmouseover]").count() == 0
    assert page.locator("script").count() == 2
    assert page.evaluate("window.hit") is None


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_module_whose_folder_is_not_utf8_opens(visit, write_tree):
    files = {"pom.xml": "", "src/main/java/A.java": "class A { B b; }"}
    files["src/main/java/B.java"] = "class B {}"
    tree = {f"{module}/{name}": files[name] for module in ("caf\udce9", "tea") for name in files}
    page = visit(CliRunner().invoke(app, ["report", str(write_tree(tree))]).stdout)
    for address in addresses(page):
        go(page, address)
        assert heading(page).text_content() != "Not in this page"
    go(page, "search/caf")
    page.locator("#search a[href^='#class/']").first.click()
    expect(page.locator("#class .answer").first).to_be_visible()


def test_hostile_paths_stay_text(visit, example, tmp_path):
    facts = CliRunner().invoke(app, ["facts", str(example), "--format", "json"]).stdout
    (tmp_path / "facts.json").write_text(with_hostile_paths(facts), encoding="utf-8")
    page = visit(report_html(fcamine.load(tmp_path / "facts.json")))
    go(page, "class/TaskGroup")
    expect(page.locator("#class code").first).to_contain_text(HOSTILE[0])
    expect(page.locator("#class .answer small").first).to_contain_text(HOSTILE[1])
    assert page.locator("img").count() == 0


def test_the_policy_forbids_loading_anything(browser, html, tmp_path):
    (tmp_path / "report.html").write_text(html, encoding="utf-8")
    with browser.new_page() as page:
        page.goto((tmp_path / "report.html").as_uri())
        refused = page.evaluate(
            """() => new Promise((refused) => {
              addEventListener("securitypolicyviolation", (e) => refused(e.effectiveDirective));
              fetch("data:,").then(() => refused("nothing"), () => {});
            })"""
        )
    assert refused == "connect-src"


def test_it_follows_the_theme(visit, html):
    red = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert int(visit(html, color_scheme="light").evaluate(red)) > 200
    assert int(visit(html, color_scheme="dark").evaluate(red)) < 50


def test_without_scripts_all_views_show(visit, html):
    page = visit(html, java_script_enabled=False)
    assert {"example", "Idioms", "Structures", "Subsystems"} < set(heading(page).all_inner_texts())
