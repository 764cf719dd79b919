import random
from itertools import permutations

import pytest
from rich.console import Console

from fcamine.documents.model import Caption, Diagram
from fcamine.facts.model import MINED
from fcamine.render.diagram import Boxes

HOSTILE = ['=cmd[bold red]"<b>&', "\x1b]0;x\x9c[/]`*\\"]


def drawn(diagram, width):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(Boxes(diagram))
    return capture.get()


def test_a_composite_at_a_glance():
    intent = (("aggregates", 1, 2), ("specializes", 1, 2), ("specializes", 3, 2))
    captions = Caption(("Group",), 1), Caption(("Task",), 1), Caption(("Copy", "Zip"), 4)
    assert drawn(Diagram(intent, captions), 80).splitlines() == [
        "                 ┌────────────────┐",
        "╭───────────────▷│ 2 Task         │◀──────────────╮",
        "│                └────────────────┘               │",
        "│                ┌────────────────┐               │",
        "├─ specializes ──│ 1 Group        │◆─ aggregates ─╯",
        "│                └────────────────┘",
        "│                ┌────────────────┐",
        "╰─ specializes ──│ 3 Copy, Zip +2 │",
        "                 └────────────────┘",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_any_intent_is_drawn_whole_in_80_columns(seed):
    rng = random.Random(seed)
    order = rng.randint(2, 6)
    attributes = [(r, i, j) for r in MINED for i, j in permutations(range(1, order + 1), 2)]
    intent = tuple(sorted(rng.sample(attributes, 12)))
    text = drawn(Diagram(intent, (Caption(("Name" * 20,), 3),) * order), 80)
    for relation in set(MINED) - {"specializes"}:
        assert text.count(f" {relation} ") == sum(name == relation for name, _, _ in intent)
    targets = {(name == "specializes", target) for name, _, target in intent}
    assert text.count("▷") + text.count("◀") == len(targets)
    assert text.count("╭") + text.count("╮") == len(targets)  # no rail is cut off


def test_a_long_name_goes_on_in_the_next_row_and_an_optional_role_is_dashed():
    captions = Caption(("AbstractTransactionalRequest",), 9), Caption(("B",), 1, "*Builder", True)
    assert drawn(Diagram((("encloses", 1, 2),), captions), 40).splitlines() == [
        "┌────────────────────────┐",
        "│ 1 AbstractTransactiona │── encloses ─╮",
        "│   lRequest +8          │             │",
        "└────────────────────────┘             │",
        "┌························┐             │",
        "┊ 2 B                    ┊◀────────────╯",
        "┊   *Builder, optional   ┊",
        "└························┘",
    ]


@pytest.mark.parametrize("command", ["overview", "facts", "mine -n2", "rank -n2", "show --id 2h12"])
def test_names_stay_text_in_the_terminal(run, facts_file, command):
    text = run(*command.split(), facts_file((HOSTILE[0], "has", HOSTILE[1]))).stdout
    assert HOSTILE[0] in text
    assert "?]0;x?[/]" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("format", "escaped"),
    [
        ("csv", '"\'=cmd[bold red]""<b>&"'),
        ("dot", r'"=cmd[bold red]\"<b>&amp;"'),
        ("mermaid", '["#61;cmd#91;bold red#93;#34;#60;b#62;#38;"]'),
        ("graphml", '>=cmd[bold red]"&lt;b&gt;&amp;<'),
    ],
)
def test_names_stay_text_in_exports(run, facts_file, format, escaped):
    text = run("facts", facts_file((HOSTILE[0], "has", HOSTILE[1])), "--format", format).stdout
    assert escaped in text
    assert "\x1b" not in text
