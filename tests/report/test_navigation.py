"""Addresses, Back and search, in Chromium and in Firefox."""

from fcamine.render.svg.figure import anchor
from fcamine.report.page import report_html

ABSENT = "Not in this page"


def test_search_follow_a_class_and_go_back(driver, html):
    driver.open(html)
    driver.type("/taskgr")
    driver.click(".results a")
    driver.expect("TaskGroup")
    driver.click("#class .relations a[href='#class/Task']")
    driver.expect("Task")
    driver.back()
    driver.expect("TaskGroup")
    driver.back()
    driver.expect("taskgr", "#query", "value")
    driver.back()  # one step for all the letters
    driver.expect("example")
    driver.forward()
    driver.reload()
    driver.expect("TaskGroup", ".results .name")


def test_the_keyboard_is_enough(driver, html):
    driver.open(html)
    driver.type("/task")
    second = driver.read(".results li:nth-child(2) .name")
    driver.press("ArrowDown", "ArrowDown", "Enter")
    driver.expect(second)
    driver.type("/zzz")
    driver.expect("0 matches for “zzz”", "#search .lead")
    driver.press("Escape")
    driver.expect(second)


def test_back_restores_the_spot_and_the_focus(driver, html):
    driver.open(html, "structures")
    link = "[...document.querySelectorAll('#structures svg a[href=\"#class/Task\"]')].at(-1)"
    driver.run(f"{link}.focus()")
    spot = driver.run(f"({link}.scrollIntoView({{block: 'center'}}), scrollY)")
    driver.press("Enter")
    driver.expect("Task")
    assert spot > driver.run("scrollY") == 0
    driver.back()
    driver.expect("Structures")
    assert driver.run(f"[document.activeElement === {link}, scrollY]") == [True, spot]


def test_back_finds_a_list_as_it_was_left(driver, html):
    driver.open(html, "class/Task")
    driver.click("#class .structures > button")
    chosen = driver.run("document.activeElement.hash")
    driver.press("Enter")
    driver.expect("Structures", ".trail a")
    driver.back()
    driver.expect("Task")
    assert driver.run("document.activeElement.hash") == chosen


def test_each_kind_of_address_opens_directly(driver, shop):
    cluster, part = shop.cluster().clusters[0], shop.subsystems().clusters[0]
    idiom = shop.idioms()[0]
    driver.open(report_html(shop), "class/Router")
    driver.expect("Router")
    for address, title in [
        ("class/shop.core.Store", "Store"),
        (anchor("idiom", idiom.id), idiom.name),
        ("recipe/Handler", "To add one more Handler"),
        (anchor("cluster", cluster.label), cluster.label),
        (anchor("subsystem", part.id), part.label),
        ("term/prominence", "Glossary"),
        (anchor("subsystem", part.label), part.label),
        (f"cluster/{cluster.label}", cluster.label),
        *((view, view.capitalize()) for view in ("structures", "classes", "patterns", "clusters")),
        ("", "shop"),
    ]:
        driver.go(address)
        driver.expect(title)


def test_an_address_that_leads_nowhere_says_so(driver, html):
    driver.open(html, "structure/4h12h23h34")
    driver.expect(ABSENT)
    driver.expect("fcamine show SRC --id 4h12h23h34", "#absent code")
    for address, what in [
        ("class/Gone", "class “Gone”"),
        ("class/%E0", "class “%E0”"),
        ("index", "view “index”"),
        ("item", "view “item”"),
        ("pattern/Nothing", "pattern “Nothing”"),
        ("cluster/a%20b", "cluster “a b”"),
        ("class/TaskGro", "class “TaskGro”"),
    ]:
        driver.go(address)
        driver.expect(f"This report has no {what}.", "#absent .lead")
    driver.click("#absent .results a")
    driver.expect("TaskGroup")


def test_search_finds_all_kinds(driver, html, project):
    composite = project.patterns(names="composite")[0]
    cluster, part = project.cluster().clusters[0], project.subsystems().clusters[0]
    driver.open(html)
    for words, address in [
        ("composite taskgroup", f"candidate/{composite.id}"),
        ("Observer", "pattern/Observer"),
        ("3a12s1232", "structure/3a12s1232"),
        (cluster.label, anchor("cluster", cluster.label)),
        (part.label, anchor("subsystem", part.id)),
        ("cohesion", "term/cohesion"),
    ]:
        driver.go(anchor("search", words))
        driver.expect(words, "#query", "value")
        driver.click(f"#search a[href='#{address}']")
        driver.expect(None, "#search")
        assert driver.read("h1") != ABSENT


def test_the_filter_of_patterns_is_in_the_address(driver, html, project):
    def shown():
        cards = "[...document.querySelectorAll('#patterns .candidate:not([hidden])')]"
        return {id.partition("/")[2] for id in driver.run(f"{cards}.map((card) => card.id)")}

    candidates = [each for each in project.patterns() if not each.routine]
    sure = {c.id for c in candidates if round(c.confidence, 2) >= 0.8}
    assert set() < sure < {c.id for c in candidates}
    driver.open(html, "patterns/confidence=80")
    assert shown() == sure
    driver.go("pattern/Composite")
    driver.expect("Composite", "#filter label:has(:checked) input", "value")
    [composite] = shown()
    driver.click("#filter label")
    driver.click("#filter [name=text]")
    driver.type("taskgroup")
    assert driver.run("location.hash") == "#patterns/text=taskgroup"
    holding = {c.id for c in candidates if any("TaskGroup" in p.name for p in c.players)}
    assert shown() == holding
    driver.click(f"[id='candidate/{composite}'] h3 a")
    driver.expect("Composite: Task")
    driver.back()
    driver.expect("taskgroup", "#filter [name=text]", "value")
    assert shown() == holding
