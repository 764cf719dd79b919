"""What must be readable on a phone, in Chromium and in Firefox."""

import re

import fcamine
from fcamine.render.svg.figure import anchor
from fcamine.report.page import report_html
from tests.report.samples import write_facts

LINES = """(() => {
  const texts = document.createTreeWalker(document.querySelector("#class %s"), 4);
  const [lines, range] = [[], document.createRange()];
  let lineBottom = -Infinity;
  while (texts.nextNode()) {
    [...texts.currentNode.data].forEach((letter, at) => {
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + 1);
      const { top, bottom } = [...range.getClientRects()].at(-1);
      const isOnNextLine = (top + bottom) / 2 > lineBottom;
      if (isOnNextLine) lineBottom = bottom;
      lines.push(isOnNextLine ? letter : lines.pop() + letter);
    });
  }
  return lines;
})()"""


def test_a_name_breaks_only_between_its_words(driver, service_html):
    name = "AbstractTransactionalTopicIdPartitionReassignmentListener"
    driver.open(service_html, f"class/{name}", width=390)
    lines = driver.run(LINES % "h1")
    assert "".join(lines) == name
    assert len(lines) > 1
    assert all(re.match("[A-Z][a-z]", line) for line in lines)


def test_no_line_starts_with_the_comma_after_a_long_name(driver, tmp_path):
    names = ["Top", *("AbstractPartition" * 5 + letter for letter in "ABC")]
    facts = write_facts(tmp_path / "f.tsv", names, [("specializes", n, "Top") for n in names[1:]])
    driver.open(report_html(fcamine.load(facts)), "class/Top", width=390)
    lines = driver.run(LINES % ".declaration .words")
    assert "".join(lines).count(",") == 2
    assert [line for line in lines if line.startswith(",")] == []


def test_every_cell_of_an_instance_is_in_sight(driver, shop):
    idiom = shop.idioms()[0]
    driver.open(report_html(shop), anchor("idiom", idiom.id), width=390)
    cells = "[...document.querySelectorAll('#item td')]"
    edges = driver.run(f"{cells}.map((cell) => cell.getBoundingClientRect().right)")
    assert len(edges) >= 2 * len(idiom.instances)
    assert max(edges) <= driver.run("document.documentElement.clientWidth")


def test_the_dendrogram_opens_on_its_names(driver, tmp_path):
    names = ["Used", "Other", "Long" * 25, *(f"C{number}" for number in range(50))]
    uses = [("uses", name, names[at % 2]) for at, name in enumerate(names) if at > 1]
    project = fcamine.load(write_facts(tmp_path / "f.tsv", names, uses))
    driver.open(report_html(project), "clusters", width=390)
    driver.click(".tree summary")
    edge = "getBoundingClientRect().right < innerWidth"
    driver.expect(True, ".tree a text.end", edge)
