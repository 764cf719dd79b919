"""Addresses, Back and search, in Chromium and in Firefox."""

import fcamine
from fcamine.render.svg.figure import anchor
from fcamine.report.page import report_html

ABSENT = "Not in this page"


def test_search_follow_a_class_and_go_back(driver, html):
    driver.open(html)
    driver.type("/taskgr")
    driver.click(".results a")
    driver.expect("TaskGroup")
    driver.click("#class .declaration a[href='#class/Task']")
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


def test_a_name_that_is_one_of_the_words_comes_first(driver, write_tree):
    source = write_tree({"A.java": "class Mail { public void send() {} } class MailSender {}"})
    driver.open(report_html(fcamine.load(source)), anchor("search", "mail send"))
    driver.expect("#method/Mail%23send", "#search .results a", "hash")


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


def test_the_controls_show_the_filter_that_applies(driver, html):
    lit = "#filter label:has(:checked) input", "value"
    driver.open(html, "patterns")
    driver.expect("", *lit)
    everything = driver.read("#filter output")
    for way_back in ".trail a", "nav a[href='#patterns']":
        driver.click("[id='pattern/Observer']")
        driver.expect("Observer", *lit)
        driver.click("#patterns .candidate:not([hidden]) h3 a")
        driver.expect("Patterns", ".trail a")
        driver.click(way_back)
        driver.expect("", *lit)
        driver.expect(everything, "#filter output")
    driver.go("patterns/pattern=Nothing&confidence=75")
    driver.expect("75", "#filter select", "value")
    driver.expect("", *lit)
    assert not driver.read("#filter output").startswith("0 ")


def test_every_view_has_a_tab_and_is_found(driver, service_html):
    driver.open(service_html)
    for name, title in (
        ("modules", "Modules"),
        ("entries", "Entry points"),
        ("coverage", "What was read"),
    ):
        driver.click(f"nav a[href='#{name}']")
        driver.expect(title)
        driver.expect(title, "nav [aria-current]")
    for words, address in [
        ("entry points", "entries"),
        ("modules", "modules"),
        ("what was read", "coverage"),
        ("publishConfig", "method/Configs%23publishConfig"),
        ("Publisher#publish", "method/Publisher%23publish"),
        ("/v1/cs/configs", "calls/Configs%23publishConfig"),
        ("Publisher.java", "class/Publisher"),
        ("Publisher$Validator", anchor("class", "Publisher.Validator")),
    ]:
        driver.go(anchor("search", words))
        driver.expect(f"#{address}", "#search .results a", "hash")
    driver.go("method/Publisher%23publish")
    driver.expect("publish()", "#class .current .name")


def test_a_route_leads_along_its_calls(driver, service_html):
    def rows():
        words = "[...document.querySelectorAll('#item .words')]"
        return driver.run(f"{words}.map((each) => each.textContent)")

    driver.open(service_html, "entries")
    driver.click("#entries a.more")
    driver.expect("Entry points", ".trail a")
    driver.click("#item a[href='#calls/Configs%23publishConfig']")
    driver.expect("POST /v1/cs/configs")
    assert rows() == ["Publisher#publish", "Configs#answer"]
    driver.run("document.querySelector('#item summary').focus()")
    driver.press("Enter")
    driver.expect("Store#save in Cloud, Disk", "#item .calls .calls .words")
    assert rows()[2:] == ["Cloud#save", "Disk#save", "Configs#answer"]
    driver.go("calls/Health%23ping")  # an inherited route runs the class's own override
    driver.expect("GET /health/ping")
    assert rows()[:2] == ["Health#answer via Base", "Disk#save"]


def test_a_subsystem_with_parts_opens_by_its_label(driver, large, large_html):
    group = next(each for each in large.subsystems().outline if each.groups)
    driver.open(large_html, anchor("subsystem", group.label))
    driver.expect(group.label)


def test_the_place_outlasts_a_slash_a_reload_and_forward(driver, html):
    driver.open(html)
    driver.click("nav a[href='#structures']")
    driver.expect("Structures")
    driver.run("scrollTo(0, 700)")
    driver.expect(700, "html", "ownerDocument.defaultView.history.state?.scroll")
    driver.back()
    driver.expect("example")
    driver.forward()
    driver.expect(700, "html", "scrollTop")
    driver.reload()
    driver.expect(700, "html", "scrollTop")
    driver.press("/")
    assert driver.run("[document.activeElement.id, scrollY]") == ["query", 700]
