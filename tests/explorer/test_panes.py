"""The keys that only look around, and what the panes show."""

import shutil
from contextlib import nullcontext

import pytest
from msgspec.structs import replace

import fcamine
from fcamine.explorer import grid
from fcamine.explorer.keys import KEYS
from fcamine.explorer.pages.structures import StructureList
from fcamine.explorer.source_lines import SourceLines
from fcamine.facts.model import Fact, Facts, Type
from fcamine.project.facade import Project
from tests.explorer.driver import asynchronous, exploring


def star(leaves):
    """Many classes that specialize one, with no source."""
    names = ["p.Base", *(f"p.Leaf{number:05}" for number in range(leaves))]
    types = {name: Type(name, "class", "p", name) for name in names}
    return Project(Facts(types, tuple(Fact("specializes", name, "p.Base") for name in names[1:])))


@asynchronous
async def test_all_panes_and_bars_fit_80_by_24(kiln):
    async with exploring(kiln, corners="TaskGroup") as user:
        for part in ("━ Structures", "─ Instances", "─ Classes", "◆─ aggregates", "q quit"):
            assert part in user.screen
        assert "kiln/core/TaskGroup.java:9" in user.screen
        assert user.screen.count("┌") == user.screen.count("┘") == 3


@pytest.mark.parametrize("size", [(1, 1), (20, 6), (250, 70)])
@asynchronous
async def test_any_size_will_do(kiln, size):
    async with exploring(kiln, size) as user:
        await user.press("r", "enter", "enter", "escape", "d", "d", "?", "x", "2", "-", "-")
        await user.press("0", "down", "tab", "5", "n")
        await user.pilot.resize_terminal(80, 24)
        await user.settle()
        assert "q quit" in user.screen


@asynchronous
async def test_moving_through_a_list(kiln):
    async with exploring(kiln, order=4) as user:
        last = len(user.ids) - 1
        page = user.grid.items.rows - 1
        moves = {"up": 0, "j": 1, "down": 2, "k": 1, "pagedown": 1 + page, "pageup": 1}
        for key, cursor in (moves | {"end": last, "home": 0, "G": last, "g": 0}).items():
            await user.press(key)
            assert user.navigator.cursor == cursor
            assert f"─ {user.ids[cursor]} " in user.screen


@asynchronous
async def test_the_diagram_and_the_source_follow_the_instance(kiln):
    async with exploring(kiln, corners="TaskGroup") as user:
        leaves = [classes[2] for classes in user.instances]
        await user.press("right", "right", "left")
        assert f"│ 3 {leaves[1]}" in user.screen
        await user.press("enter", "down", "down", "down", "down")
        fact = kiln.facts.fact("specializes", kiln.resolve(leaves[1]), kiln.resolve("Task"))
        assert f"{leaves[1]}.java:{fact.line}" in user.screen
        assert f"c corner {leaves[1]}" in user.screen


@asynchronous
async def test_every_instance_can_be_reached_once():
    async with exploring(star(100), order=2) as user:
        await user.press("enter")
        while user.navigator.detail.more:
            listed = user.navigator.detail
            await user.press("end")
            await user.until(lambda listed=listed: user.navigator.detail is not listed)
        await user.press("end")
        assert "100/100" in user.screen
        assert len(set(map(tuple, user.instances))) == 100


@asynchronous
async def test_long_lists_draw_only_what_is_in_sight(monkeypatch):
    project = star(30_000)
    mining = project.mine(order=2)
    many = replace(mining, structures=mining.structures * 50_000)
    monkeypatch.setattr(Project, "mine", lambda *_, **__: many)
    drawn = []
    for owner, name in ((StructureList, "line"), (grid, "class_line")):
        draw = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, draw=draw: drawn.append(1) or draw(*a))
    async with exploring(project, order=2) as user:
        await user.press("end", "tab", "tab", "end")
        assert "50,000/50,000" in user.screen
        assert "30,001/30,001" in user.screen
        await user.find("f29999")
        assert user.grid.selection.name == "p.Leaf29999"
    assert len(drawn) < 2000


@asynchronous
async def test_search_takes_the_letters_of_commands_as_text(kiln):
    async with exploring(kiln, order=3) as user:
        await user.burst("/", *"qrch")
        await user.settle()
        assert "No class has this" in user.screen
        await user.press("enter", "c")
        assert "No class of the project is selected" in user.screen
        await user.burst("/", "x", "ctrl+u", *"delayx", "backspace", "down", "enter")
        await user.settle()
        chosen = user.grid.selection.name
        assert "Classes /delay" in user.screen
        assert "2/2" in user.screen
        await user.press("escape")
        assert "/delay" not in user.screen
        assert (user.grid.selection.name, user.trail) == (chosen, ["order 3"])


@asynchronous
async def test_tab_enter_and_zoom(kiln):
    async with exploring(kiln, corners="TaskGroup") as user:
        visited = []
        for key in ["tab"] * 5 + ["shift+tab", "escape"]:
            await user.press(key)
            visited.append(user.grid.active.id)
        assert visited == ["parts", "classes", "card", "source", "items", "source", "items"]
        await user.press("enter", "enter")
        await user.press("home")
        assert "package kiln.core" in user.screen
        assert "Instances" not in user.screen
        await user.press("right")
        assert "package" not in user.screen
        await user.press("escape", "z")
        assert "━ Instances" in user.screen
        assert "Classes" not in user.screen
        await user.press("z", "d")
        assert "─ specializes ─" in user.screen
        assert "Players" in user.screen
        await user.press("d")
        assert "━ Instances" in user.screen


@asynchronous
async def test_the_mouse_selects_and_turns_tabs(kiln):
    async with exploring(kiln, order=3) as user:
        await user.pilot.click("#items", offset=(5, 3))
        await user.settle()
        assert user.navigator.cursor == 2
        await user.pilot.click("#tabs", offset=(30, 0))
        await user.settle()
        assert user.app.command == "fcamine patterns example"


@asynchronous
async def test_the_selected_row_wraps_and_a_click_below_it_still_hits(shop):
    async with exploring(shop, (50, 40)) as user:
        await user.select_row("All 6")
        assert shop.idioms()[0].summary[1:] in " ".join(" ".join(user.rows).split())
        place = user.navigator.cursor
        below = next(y for y, row in enumerate(user.rows, start=1) if "Patterns" in row)
        await user.pilot.click("#items", offset=(5, below))
        await user.settle()
        assert user.navigator.cursor == place + 1


@asynchronous
async def test_help_lists_every_key_and_copy_takes_the_command(kiln):
    async with exploring(kiln, order=3) as user:
        await user.press("?")
        assert all(key.meaning in user.screen for key in KEYS)
        await user.press("q", "y")
        assert "Instances" in user.screen
        assert user.app.clipboard == "fcamine mine example"


@asynchronous
async def test_the_selection_shows_without_colour(kiln, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with exploring(kiln, order=3) as user:
        await user.press("down")
        parts = [part for strip in user.strips for part in strip if part.style]
        assert all(not part.style.color or part.style.color.is_default for part in parts)
        reversed_ = [part.text.strip()[0] for part in parts if part.style.reverse]
        assert reversed_[:3] == ["1", "›", "▶"]  # the tab, the row and the line of source


@asynchronous
async def test_paths_and_source_stay_text(write_tree):
    source = "class A { B b; /* [bold]x[/] \x1b]0;title\x07 \x9b2J */ } class B {}"
    root = write_tree({"[red]\x1b[2J/A.java": source}, "[@click=app.quit]\x1b[5m")
    async with exploring(fcamine.load(root), (200, 24), order=2) as user:
        await user.burst("/", *"[/]", "escape", "escape")
        await user.settle()
        for text in ("[@click=app.quit]?[5m", "[red]?[2J/A.java:1", "[bold]x[/] ?]0;title? ?2J"):
            assert text in user.screen
        assert all(line.isprintable() for line in user.screen.splitlines())


@asynchronous
async def test_facts_have_no_source_patterns_or_files(tmp_path):
    (tmp_path / "facts.tsv").write_text("type\tA\tclass\ntype\tB\tclass\nhas\tA\tB\n")
    async with exploring(fcamine.load(tmp_path / "facts.tsv"), order=2) as user:
        assert "no source to show" in user.screen
        await user.press("e")
        assert "no file to edit" in user.screen
        await user.press("2")
        assert "source" in user.navigator.problem
        await user.press("+", "r", "down", "right", "enter", "enter", "e")
        assert user.ids == []


@asynchronous
async def test_an_archive_has_source_but_no_files(example, tmp_path):
    archive = shutil.make_archive(tmp_path / "kiln", "zip", example)
    async with exploring(fcamine.load(archive), corners="TaskGroup") as user:
        assert "List<Task> tasks" in user.screen
        await user.press("e")
        assert "no file to edit" in user.screen


@asynchronous
async def test_the_editor_opens_at_the_evidence(kiln, example, monkeypatch):
    commands = []
    monkeypatch.setenv("VISUAL", "vim")
    monkeypatch.setattr("fcamine.explorer.app.run_editor", commands.append)
    async with exploring(kiln, corners="TaskGroup") as user:
        monkeypatch.setattr(user.app, "suspend", nullcontext)
        await user.press("e")
    assert commands == [["vim", "+9", str(example.resolve() / "kiln/core/TaskGroup.java")]]


@asynchronous
async def test_the_view_follows_what_the_editor_has_changed(example, tmp_path, monkeypatch):
    top = shutil.copytree(example, tmp_path / "kiln")
    group = top / "kiln/core/TaskGroup.java"
    edits = iter([lambda: group.write_text("\n\n" + group.read_text()), group.unlink])
    monkeypatch.setenv("VISUAL", "vim")
    monkeypatch.setattr("fcamine.explorer.app.run_editor", lambda _: next(edits)())
    async with exploring(fcamine.load(top), corners="TaskGroup") as user:
        monkeypatch.setattr(user.app, "suspend", nullcontext)
        await user.press("e")
        assert user.app.grid.selection.line == 9 + 2
        await user.press("e")
        assert user.app.navigator.page.view.tab == "Overview"
        assert "TaskGroup" in user.app.navigator.notice


def test_a_line_is_highlighted_as_it_is_in_its_file():
    listing = SourceLines(
        'int a; // /*\nint b; /*\nint c;\n*/ String s = """\nint d;\n""";\n\tint e;\n'
    )

    def style_of_int(number):
        line = listing.line(number)
        at = line.plain.index("int")
        return [span.style for span in line.spans if span.start <= at < span.end]

    keyword, comment, string = map(style_of_int, (1, 3, 5))
    assert style_of_int(2) == style_of_int(7) == keyword
    assert keyword != comment != string != keyword
    assert (len(listing), listing.line(7).plain) == (7, "    int e;")
