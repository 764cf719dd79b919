"""The keys that change what is mined."""

import json
import shlex

import pytest
from click.testing import CliRunner

import fcamine
from fcamine.cli.app import app as cli
from fcamine.facts.model import MINED, STRUCTURAL
from tests.explorer.driver import asynchronous, exploring


@asynchronous
async def test_the_papers_experiment_takes_three_steps(kiln):
    async with exploring(kiln, order=2) as user:
        await user.select("2a12s12")
        assert "c corner TaskGroup" in user.screen
        await user.press("space", "+", "r")

        assert "order 2 › with TaskGroup › order 3 › refine Composite" in user.screen
        assert "$ fcamine refine example --id 3a12s1232 --corner TaskGroup" in user.screen
        variant = user.navigator.item
        assert "Composite" in variant.patterns
        assert ("forwards", 1, 2) in variant.intent
        assert "── forwards ─" in user.screen
        marked = next(line for line in user.screen.splitlines() if "▶" in line)
        assert ".run(" in marked


@asynchronous
async def test_the_papers_experiment_on_junit(corpus):
    async with exploring(fcamine.load(corpus("junit4.7")), order=2) as user:
        await user.select("2a12s12")
        await user.press("c", "1", "+")
        await user.select("3a12s1232")
        leaves = {classes[2] for classes in user.instances}
        assert leaves == {"TestCase", "TestDecorator", "JUnit4TestAdapter", "JUnit4TestCaseFacade"}
        await user.press("r")
        assert user.navigator.item.id == "3a12s1232.f12"


@pytest.mark.parametrize("keys", ["", "c1+", "aF", "h+", " +r", "rr", "r ", "2", "3", "+", "++"])
@asynchronous
async def test_the_plain_command_gives_the_same_list(kiln, keys):
    async with exploring(kiln, order=2) as user:
        await user.press(*keys)
        command, items = user.app.command, user.navigator.page.items
    result = CliRunner().invoke(cli, [*shlex.split(command)[1:], "--format", "json"])
    output = json.loads(result.stdout)
    for kind, field in ("structures", "id"), ("patterns", "pattern"), ("clusters", "label"):
        if kind in output:
            listed = sorted(entry[field] for entry in output[kind])
            assert listed == sorted(getattr(item, field) for item in items)
            return
    pytest.fail(f"{command} lists nothing")


@asynchronous
async def test_the_order_stays_within_its_range(kiln):
    async with exploring(kiln, order=2) as user:
        await user.press("-")
        assert "The order must be 2 to 6, not 1" in user.screen
        await user.press("=", "+", "-")
        assert user.trail == ["order 2", "order 3", "order 4", "order 3"]
        assert "must be" not in user.screen


@asynchronous
async def test_relations_toggle_together_or_one_by_one(kiln):
    async with exploring(kiln, order=2) as user:
        await user.press("a")
        assert user.navigator.page.view.scope.relations == MINED
        for key, relation in zip("HASCFNP", MINED, strict=True):
            await user.press(key)
            assert set(MINED) - set(user.navigator.page.view.scope.relations) == {relation}
            await user.press("b")
        await user.press("a")
        assert user.navigator.page.view.scope.relations == STRUCTURAL
        await user.press("H", "A", "S")
        assert user.ids == ["2s12"]
        assert "No relation chosen" in user.screen


@asynchronous
async def test_a_corner_is_added_and_dropped(kiln):
    async with exploring(kiln, order=3) as user:
        everything = user.ids
        await user.find("Retry")
        await user.press("space")
        assert user.ids == [found.id for found in kiln.mine(corners="Retry").structures]
        assert "›● Retry" in user.screen
        await user.press("space")
        assert (user.ids, user.trail[1:]) == (everything, ["with Retry", "drop Retry"])


@asynchronous
async def test_a_hub_is_hidden_and_shown_again(kiln):
    async with exploring(kiln, corners="Task") as user:
        await user.find("Task")
        await user.press("h")
        assert user.ids == [found.id for found in kiln.without("Task").mine().structures]
        assert user.app.command == "fcamine mine example --hide kiln.core.Task"
        assert "hidden" in user.screen
        await user.press("h")
        assert user.app.command == "fcamine mine example"


@asynchronous
async def test_back_and_forward_return_to_the_same_row(kiln):
    async with exploring(kiln, order=2) as user:
        await user.press("down", "down")
        before = user.navigator.item
        await user.press("+", "down", "b")
        assert user.navigator.item == before
        await user.press("b")
        assert "This is the first step" in user.screen
        await user.press("f")
        assert (user.navigator.page.view.scope.order, user.navigator.cursor) == (3, 1)
        await user.press("backspace", "a")
        assert user.trail == ["order 2", "all relations"]


@pytest.mark.parametrize("tab", "234")
@asynchronous
async def test_any_class_in_a_tab_can_become_a_corner(kiln, tab):
    async with exploring(kiln, order=3) as user:
        await user.press(tab, "enter", "down")
        name, left = user.grid.selection.name, user.navigator.page.view.tab
        await user.press("r")
        assert "Only a group, a structure or an idiom can be refined" in user.screen
        await user.press("c")
        view = user.navigator.page.view
        assert (view.corner, view.scope.corners) == (name, (name,))
        await user.press("b")
        assert user.navigator.page.view.tab == left
        await user.press("1")
        assert user.app.command == "fcamine mine example"


@asynchronous
async def test_an_enum_can_be_a_corner_and_an_annotation_cannot(write_tree):
    source = "class A { B b; Mode m; } class B {} enum Mode {} @interface Note {}"
    async with exploring(fcamine.load(write_tree({"A.java": source})), order=2) as user:
        await user.find("Note")
        await user.press("space")
        assert "Note is an annotation" in user.screen
        await user.find("Mode")
        await user.press("c", "1")
        assert user.app.command.endswith("--corner Mode --enums")
        assert user.ids == ["2h12"]
