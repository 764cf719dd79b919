from itertools import permutations
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

import fcamine
from fcamine.clusters.model import Dependency
from fcamine.documents.labels import Labels
from fcamine.documents.model import Caption
from fcamine.render.svg.dendrogram import dendrogram_svg
from fcamine.render.svg.dependency_map import Region, map_figure
from fcamine.render.svg.structure import structure_figure, structure_svg
from fcamine.render.svg.subsystems import subsystems_figure, subsystems_svg
from tests.report.samples import HOSTILE, hostile_facts, random_structure, tangled_facts

COMPOSITE = (("aggregates", 1, 2), ("specializes", 1, 2), ("specializes", 3, 2))
CAPTIONS = [Caption(("Group",), 1), Caption(("Task",), 1), Caption(("Copy", "Zip", "Run"), 7)]

# What is cut off or covered, by the browser's own measure of the text and the lines.
FLAWS = """() => [...document.querySelectorAll("svg")].flatMap((svg, number) => {
  const area = (part) => {
    const { x, y, width, height } = part.getBBox();
    return { x, y, right: x + width, bottom: y + height, text: part.textContent };
  };
  const areas = (selector) => [...svg.querySelectorAll(selector)].map(area);
  const meet = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
  const within = (a, b) => a.x >= b.x && a.right <= b.right && a.y >= b.y && a.bottom <= b.bottom;
  const view = svg.viewBox.baseVal;
  const frame = { x: view.x, y: view.y, right: view.x + view.width, bottom: view.y + view.height };
  const [texts, boxes] = [areas("text"), areas(".box")];
  const flaws = [];
  for (const a of [...texts, ...boxes]) {
    if (!within(a, frame)) flaws.push(`${a.text} is cut off`);
    const peers = texts.includes(a) ? texts : boxes;
    if (peers.some((b) => a !== b && meet(a, b))) flaws.push(`${a.text} overlaps`);
    if (boxes.some((box) => meet(a, box) && !within(a, box))) flaws.push(`${a.text} sticks out`);
  }
  const inner = boxes.map((box) => ({ ...box, y: box.y + 1, bottom: box.bottom - 1 }));
  for (const line of svg.querySelectorAll("g > path:not(.rule)")) {
    for (let at = line.getTotalLength(); at > 0; at -= 12) {
      const { x, y } = line.getPointAtLength(at);
      const hit = [...texts, ...inner].find((a) => meet(a, { x, y, right: x, bottom: y }));
      if (hit) flaws.push(`a line crosses ${hit.text}`);
    }
  }
  return flaws.map((flaw) => `drawing ${number}: ${flaw}`);
})"""


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def arrows(svg):
    """Each arrow's paths, by its tooltip."""
    groups = ElementTree.fromstring(svg).iterfind("{*}g[{*}title]")
    return {group.findtext("{*}title"): group.findall("{*}path") for group in groups}


def test_a_structure_names_its_roles_and_relations():
    assert texts(structure_svg(COMPOSITE, CAPTIONS)) == [
        *("1", "Group", "2", "Task", "3", "Copy", "Zip", "+5 more", "aggregates")
    ]


def test_names_are_whole_and_an_optional_role_says_so():
    name = "kafka.common.AbstractTransactionalTopicIdPartition"
    captions = [Caption((name,), 1), Caption(("Builder",), 1, "*Builder", optional=True)]
    svg = structure_svg((("encloses", 1, 2),), captions)
    assert texts(svg) == ["1", name, "2", "Builder", "*Builder, optional", "encloses"]
    assert svg.count('class="box dashed"') == 1


def test_in_a_card_a_long_name_breaks_at_a_dot_and_a_long_second_player_is_counted():
    outer, inner = "MeteredTimestampedKeyValueStore", "MeteredTimestampedKeyValueStoreIterator"
    captions = [Caption((f"{outer}.{inner}",), 1), Caption(("Task", f"{outer}.{inner}"), 2)]
    figure = structure_figure((("specializes", 1, 2),), captions, width=390)
    assert texts(figure.document()) == ["1", f"{outer}.", inner, "2", "Task", "+1 more"]
    assert figure.width <= 390


def test_triangles_are_at_the_supertype_on_top_and_the_diamond_is_at_the_holder():
    svg = structure_svg(COMPOSITE, CAPTIONS)
    group, task, _ = ElementTree.fromstring(svg).iterfind(".//{*}rect[@class='box']")

    def closed_shapes(tooltip):
        """The y at which each starts, and its number of corners."""
        courses = [path.get("d").split() for path in arrows(svg)[tooltip]]
        return [(float(d[2]), (len(d) - 3) // 2) for d in courses if d[-1] == "Z"]

    below_task = float(task.get("y")) + float(task.get("height"))
    assert below_task < float(group.get("y"))
    assert closed_shapes("1 specializes 2") == closed_shapes("3 specializes 2") == [(below_task, 3)]
    assert closed_shapes("1 aggregates 2") == [(float(group.get("y")), 4)]


def test_behaviour_is_dashed_and_a_highlight_is_bold():
    added = (("forwards", 1, 2),)
    svg = structure_svg((*COMPOSITE, ("calls", 1, 2), *added), CAPTIONS, added)
    assert arrows(svg)["1 calls and forwards 2"][0].get("class") == "dashed"
    bold = ElementTree.fromstring(svg).iterfind(".//{*}text[@class='middle strong']")
    assert [text.text for text in bold] == ["forwards"]


def test_a_structure_that_does_not_occur_has_bare_roles():
    assert texts(structure_svg(COMPOSITE, [Caption((), 0)] * 3)) == ["1", "2", "3", "aggregates"]


@pytest.mark.parametrize("order", range(2, 7))
def test_nothing_overlaps_in_a_structure(visit, order):
    seeds = [*range(5), 5, 6, 7]
    drawings = [structure_svg(*random_structure(order, seed)) for seed in seeds]
    drawings += [structure_figure(*random_structure(order, s), width=0).document() for s in (0, 1)]
    assert visit("<!doctype html><meta charset=utf-8>" + "".join(drawings)).evaluate(FLAWS) == []


@pytest.mark.parametrize("which", ["project", "large"])
def test_nothing_overlaps_in_a_dendrogram_or_map(visit, request, which):
    project = request.getfixturevalue(which)
    dendrogram = dendrogram_svg(project.cluster(), Labels(project.facts))
    assert visit(dendrogram, "tree.svg").evaluate(FLAWS) == []
    subsystems = subsystems_svg(project.subsystems(), Labels(project.facts))
    assert visit(subsystems, "map.svg").evaluate(FLAWS) == []
    parts = project.subsystems()
    column = subsystems_figure(parts, parts.outline, Labels(project.facts), True)
    assert column.width <= 390
    assert visit(column.document(), "column.svg").evaluate(FLAWS) == []


def test_a_document_follows_the_theme(visit):
    def colours(scheme):
        page = visit(structure_svg(COMPOSITE, CAPTIONS), "s.svg", color_scheme=scheme)
        fill = "part => Number(getComputedStyle(part).fill.match(/\\d+/))"
        return [page.locator(part).first.evaluate(fill) for part in (".paper", ".strong")]

    (paper, ink), (dark_paper, dark_ink) = colours("light"), colours("dark")
    assert paper - ink > 150
    assert dark_ink - dark_paper > 150


def test_a_small_dendrogram_has_every_leaf_in_order(project):
    clustering, labels = project.cluster(), Labels(project.facts)
    leaves = labels.names(clustering.dendrogram.leaves)
    assert texts(dendrogram_svg(clustering, labels))[-len(leaves) :] == leaves


def test_a_large_dendrogram_folds_clusters_and_says_what_it_leaves_out(large):
    clustering = large.cluster(height=6)
    svg = dendrogram_svg(clustering, Labels(large.facts))
    assert len(clustering.clusters) == 200
    assert svg.count('class="wedge') == 150
    assert "Left out: 50 less informative clusters." in texts(svg)


def test_a_large_dendrogram_without_clusters_says_so(large):
    clustering = large.cluster(height=0)
    svg = dendrogram_svg(replace(clustering, clusters=()), Labels(large.facts))
    assert any(text.endswith("components in no cluster.") for text in texts(svg))


def test_a_map_has_one_level_unless_few_subsystems_were_asked_for(large):
    labels, many = Labels(large.facts), large.subsystems(k=45)
    assert subsystems_svg(many, labels).count('class="box"') == len(many.outline) < 10
    assert subsystems_svg(large.subsystems(k=12), labels).count('class="box"') == 12


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize(
    ("counts", "drawn"),
    [
        ([900, 800, 700, 600, 500, 400, 300, 200, 115, 114, 30, 1], 9),
        ([900, 800, 700, 600, 500, 400, 115, 115, 115, 115, 30, 1], 6),
        ([7] * 12, 9),
    ],
)
def test_no_arrow_that_is_left_out_is_heavier_than_one_that_is_drawn(counts, drawn, narrow):
    """The lightest is the only one of its box, which once earned it a place."""
    pairs = list(permutations("ABCD", 2))[: len(counts) - 1]
    found = [Dependency(*ends, n) for ends, n in zip([*pairs, "EA"], counts, strict=True)]
    svg = map_figure("Map", [Region(name, 1, "") for name in "ABCDE"], found, narrow).document()
    assert list(arrows(svg)) == [f"{d.source} uses {d.target}" for d in found[:drawn]]
    rule = f"The {drawn} heaviest of 12 arrows are drawn. None of the others counts more than"
    assert f"{rule} {counts[drawn]}." in " ".join(texts(svg))


def test_a_box_whose_arrows_are_all_left_out_says_so():
    heavy = [Dependency(*ends, 90 - at) for at, ends in enumerate(permutations("ABCD", 2))]
    light = [Dependency("A", "E", 2), Dependency("B", "E", 2), Dependency("E", "C", 1)]
    svg = map_figure("Map", [Region(name, 1, "") for name in "ABCDEF"], heavy + light).document()
    assert [text for text in texts(svg) if "used by" in text] == ["used by 2, uses 1"]


def test_no_drawing_cuts_a_name(tmp_path):
    name = "org.AbstractTransactional" + "TopicIdPartition" * 4 + "{}"
    project = fcamine.load(tangled_facts(tmp_path / "facts.tsv", name=name))
    labels = Labels(project.facts)
    names = set(labels.names(project.facts.types))
    assert names <= set(texts(dendrogram_svg(project.cluster(), labels)))
    in_map = texts(subsystems_svg(project.subsystems(k=2), labels))
    assert len(names.intersection(in_map)) >= 3
    assert "…" not in "".join(in_map)


def test_a_map_of_one_subsystem(project):
    svg = subsystems_svg(project.subsystems(k=1), Labels(project.facts))
    assert texts(svg)[-1] == "None of these uses another."


def test_hostile_names_stay_text(tmp_path):
    project = fcamine.load(hostile_facts(tmp_path / "facts.tsv"))
    for svg in (
        structure_svg(COMPOSITE, [Caption(tuple(HOSTILE[at : at + 3]), 3) for at in (0, 3, 5)]),
        dendrogram_svg(project.cluster(), Labels(project.facts)),
        subsystems_svg(project.subsystems(), Labels(project.facts)),
    ):
        root = ElementTree.fromstring(svg.encode())
        tags = {part.tag.partition("}")[2] for part in root.iter()}
        assert tags <= {"svg", "title", "style", "g", "rect", "path", "text"}
        assert HOSTILE[0] in "".join(root.itertext())
