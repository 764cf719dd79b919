"""What the page must say, and say once, lest it mislead. In Chromium and in Firefox."""

import re
from itertools import permutations

import fcamine
from fcamine.render.svg.figure import anchor
from fcamine.report.page import report_html
from tests.report.samples import write_facts


def shown(driver, selector):
    """The text of the first such element that is in sight, in one line."""
    return " ".join(driver.read(selector, "innerText").split())


def in_drawing(driver):
    texts = "[...document.querySelectorAll('.figure text')].filter((t) => t.checkVisibility())"
    return " ".join(driver.run(f"{texts}.map((text) => text.textContent)"))


def test_a_module_that_is_mostly_scala_says_so_wherever_its_size_is(driver, service_html):
    remark = "mostly Scala: 9 files not read"
    driver.open(service_html)
    assert f"core 2 {remark}" in shown(driver, "#overview dl")
    driver.click("nav a[href='#modules']")
    driver.expect("Modules")
    assert f"core 2 components {remark}" in in_drawing(driver)
    assert remark in shown(driver, "[id='module/core']")
    assert "Scala" not in shown(driver, "[id='module/web']")


def test_unresolved_calls_are_put_down_to_the_classes_that_the_build_generates(
    driver, service_html
):
    driver.open(service_html)
    driver.click("#overview a[href='#coverage']")
    driver.expect("What was read")
    text = shown(driver, "#coverage")
    assert "most often of p.message. The build probably generates those" in text
    assert "Most such calls go to libraries" not in text


def test_a_box_whose_arrows_are_all_left_out_does_not_look_independent(driver, tmp_path):
    names = [f"p.{package}.C{number}" for package in "abcd" for number in range(3)]
    uses = [("uses", *pair) for pair in permutations(names, 2)]
    uses += [("uses", f"p.{package}.C0", "p.cache.Cache") for package in "abc"]
    facts = write_facts(tmp_path / "f.tsv", [*names, "p.cache.Cache"], uses)
    html = report_html(fcamine.load(facts))
    for width in 1280, 390:
        driver.open(html, "modules", width=width)
        text = in_drawing(driver)
        assert "cache 1 component arrows not drawn: used by 3, uses 0" in text
        assert text.count("used by") == 1


def test_the_components_in_no_cluster_have_one_number(driver, tmp_path):
    names = [f"C{number}" for number in range(200)]
    uses = [("uses", name, names[170 + at // 8]) for at, name in enumerate(names[:160])]
    project = fcamine.load(write_facts(tmp_path / "f.tsv", names, uses))
    assert project.cluster().use_nothing
    driver.open(report_html(project), "clusters")
    driver.click(".tree summary")
    text = shown(driver, "#clusters > .note") + in_drawing(driver)
    said = re.findall(r"(\d+) (?:more are|components) in no cluster", text)
    assert said == [str(len(project.cluster().unclustered))] * 2


def test_an_idiom_has_one_count_of_its_instances(driver, shop):
    idiom = shop.idioms()[0]
    driver.open(report_html(shop), "idioms")
    assert not re.search(r"\d", shown(driver, "#idioms .head"))
    driver.go(anchor("idiom", idiom.id))
    driver.expect(idiom.name)
    counts = re.findall(r"(\d+)(?:\N{MULTIPLICATION SIGN}| instances)", shown(driver, "#item"))
    assert counts == [str(driver.run("document.querySelectorAll('#item tbody tr').length"))]


def test_two_counts_of_packages_say_how_they_differ(driver, tmp_path):
    names = ["p.a.A", "p.a.inner.B", *(f"p.{package}.C" for package in "bcdefgh")]
    facts = write_facts(tmp_path / "f.tsv", names, [("uses", names[0], names[2])])
    driver.open(report_html(fcamine.load(facts)))
    text = shown(driver, "#overview")
    assert "in 9 packages" in text
    assert "Packages map 8 at the top level" in text
    driver.go("modules")
    driver.expect("8 top-level packages", "#modules .lead")


def test_the_glossary_has_the_words_of_a_recipe(driver, html):
    driver.open(html)
    for word in "listed in", "registry", "*":
        driver.go(anchor("search", word))
        driver.expect(word, "#query", "value")
        driver.click(f"#search a[href='#{anchor('term', word)}']")
        driver.expect(word, "#glossary .current dt")


def test_a_helper_comes_after_the_service_that_matters(driver, write_tree):
    files = {
        "CharUtils.java": "class CharUtils { static int size(String s) { return s.length(); } }",
        "Orders.java": 'class Orders { int n; void place() { n++; CharUtils.size(""); } }',
        "Cart.java": 'class Cart { void buy(Orders o) { CharUtils.size(""); o.place(); } }',
    }
    for name in "ABCD":
        files[f"{name}.java"] = f'class {name} {{ void go() {{ CharUtils.size(""); }} }}'
    driver.open(report_html(fcamine.load(write_tree(files))), "class/Cart")
    assert "Calls Orders, CharUtils" in shown(driver, "#class [data-title=Neighbours]")
