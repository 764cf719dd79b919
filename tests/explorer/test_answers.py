"""The overview, idioms, recipes and subsystems."""

import json

import pytest

import fcamine
from fcamine.documents.facts import facts_document
from fcamine.documents.model import Document, Line
from fcamine.documents.questions import ask
from fcamine.errors import LimitError, Setting
from fcamine.explorer.history import open_answer
from fcamine.explorer.pages.opening import Pages
from fcamine.project.facade import Project
from tests.explorer.driver import asynchronous, exploring, run


def refuse(*_, **__):
    raise LimitError("too much; allow it with ", Setting("max_seconds", 900))


@pytest.fixture
def jobs(write_tree):
    """Six jobs that each create their report. Two of them also keep it."""
    files = {"p/Job.java": "package p; public interface Job { Object run(); }"}
    files["p/Report.java"] = "package p; public interface Report {}"
    for number, stem in enumerate(["Mail", "Sync", "Purge", "Index", "Backup", "Audit"]):
        field = f"{stem}Report last;" * (number >= 4)
        files[f"p/{stem}Report.java"] = f"package p; class {stem}Report implements Report {{}}"
        files[f"p/{stem}Job.java"] = (
            f"package p; class {stem}Job implements Job {{\n{field}\n"
            f"public Object run() {{ return new {stem}Report(); }} }}"
        )
    return fcamine.load(write_tree(files))


@asynchronous
async def test_from_the_first_screen_to_an_idiom_a_class_its_recipe_and_the_lattice(shop):
    async with exploring(shop) as user:
        for answer in ("25 types", "Packages", "Entry points", "Read first", "Idioms", "Patterns"):
            assert answer in user.screen

        await user.select_row("All 6")
        await user.press("enter")
        assert user.app.command == "fcamine idioms shop"
        assert user.navigator.item == shop.idioms()[0]

        await user.press("enter", "right")
        handler = user.instances[1][0]
        assert f"public class {handler}" in user.screen
        await user.press("n")
        assert user.app.command == f"fcamine recipe shop --class {handler}"
        assert "To add one more Handler" in user.screen
        await user.select_row("  Router")
        assert "Router.java" in user.grid.source.file

        await user.find("ReserveHandler")
        await user.press("c", "1", "a")
        await user.select("3c12p1213")
        await user.press("<")
        assert (user.ids, "More general" in user.screen) == (["3c12p13"], True)
        await user.press(">")
        assert sorted(user.ids) == ["3c1213p12", "3c12p1213"]
        assert user.navigator.item.id == "3c12p1213"
        assert json.loads(run(user.app.command, "--format", "json"))["specific"] == user.ids


@asynchronous
async def test_every_row_of_the_overview_leads_on_and_back(shop):
    async with exploring(shop) as user:
        overview, commands = user.navigator.page, set()
        assert len(user.rows) == len(overview.items)
        await user.press("home")
        for place in range(len(overview.items)):
            await user.press("enter")
            assert user.navigator.page is not overview
            assert user.navigator.page.items or "none found" in overview.items[place].text
            commands.add(user.app.command)
            await user.press("b")
            assert (user.navigator.page.view, user.navigator.cursor) == (overview.view, place)
            await user.press("down")
    assert {command.split()[1] for command in commands} == {
        "overview", "facts", "idioms", "patterns"
    }  # fmt: skip
    assert all(map(run, commands))


@asynchronous
async def test_the_overview_fits_80_by_24_below_long_headlines(shop, monkeypatch):
    lines = Document(Line("word " * 30), lead=[Line("word " * 40)])
    monkeypatch.setattr("fcamine.explorer.pages.overview.headlines", lambda *_: lines)
    async with exploring(shop) as user:
        assert user.screen.count("word") == 70
        assert any("Patterns" in row for row in user.rows)


@asynchronous
async def test_a_package_opens_into_its_classes_and_a_class_into_its_groups(shop):
    async with exploring(shop) as user:
        await user.select_row("orders")
        await user.press("enter")
        inside = {name for name, type_ in shop.facts.types.items() if "orders" in type_.package}
        assert set(user.navigator.page.items) == inside
        await user.find("Store")
        await user.press("c")
        await user.select_row("Held by Router")
        assert "Store store = new Store()" in user.screen
        await user.press("c")
        assert user.trail == ["overview", "orders", "Store", "Router"]


@asynchronous
async def test_leaving_the_overview_or_a_recipe_by_a_tab_can_be_undone(shop):
    async with exploring(shop) as user:
        await user.press("1", "2")
        assert user.trail == ["overview", "patterns"]
        await user.press("0")
        assert user.navigator.shown.at == 0
        await user.press("5", "n", "5", "b")
        assert "To add one more" in user.screen


@asynchronous
async def test_idioms_take_a_corner_and_more_or_fewer_roles(shop):
    async with exploring(shop) as user:
        await user.press("5")
        assert len(user.instances) == 6
        await user.find("PayHandler")
        await user.press("space")
        assert user.app.command == "fcamine idioms shop --corner PayHandler"
        assert user.instances == [["PayHandler", "PayReceipt", "PayRequest"]]
        await user.press("+")
        assert len(user.instances[0]) == 4
        await user.press("-", "-", "-")
        assert user.instances == [["PayHandler", "PayReceipt"]]
        assert "at least 2 roles" in user.screen
        await user.press(*"+" * 6)
        assert len(user.instances[0]) == len(shop.idioms()[0].roles)
        await user.press("1")
        assert user.app.command == "fcamine mine shop --corner PayHandler"


@asynchronous
async def test_an_idiom_is_refined_by_what_only_some_instances_have(jobs):
    async with exploring(jobs) as user:
        await user.press("5", "r")
        assert len(user.navigator.page.items) == 1
        assert "2× adds 2 has 1" in user.screen
        assert sorted(user.instances) == [
            ["AuditReport", "AuditJob"],
            ["BackupReport", "BackupJob"],
        ]
        assert "Report last;" in next(line for line in user.screen.split("\n") if "▶" in line)
        await user.find("MailJob")
        await user.press("space")
        assert "add no other relation" in user.screen


@asynchronous
async def test_any_document_is_a_page_whose_rows_lead_to_their_source_and_class(shop):
    async with exploring(shop) as user:
        asked = ask("facts", name="Store", top=3)
        user.navigator.take(open_answer(user.navigator.page.view, "facts", facts_document, asked))
        await user.settle()
        assert user.app.command == "fcamine facts shop --class Store --top 3"
        assert "shows all" in user.screen
        assert user.rows[0].split()[:3] == ["›Router", "has", "Store"]
        assert "Store store = new Store()" in user.screen
        await user.press("c")
        assert user.trail == ["overview", "facts", "Router"]


@asynchronous
async def test_a_class_with_no_family_says_so(shop):
    async with exploring(shop) as user:
        await user.find("Router")
        await user.press("n")
        assert "Router has no family" in user.screen


@asynchronous
async def test_subsystems_open_down_to_single_classes(kiln):
    async with exploring(kiln, order=3) as user:
        await user.press("4")
        while True:
            listed = json.loads(run(user.app.command, "--format", "json"))["outline"]
            assert user.ids == [group["id"] for group in listed]
            part = user.navigator.item
            if part.size == 1:
                break
            await user.press("o")
            assert sum(group.size for group in user.navigator.page.items) == part.size
        assert len(user.trail) > 1


@asynchronous
async def test_unread_code_comes_first_where_it_is_most(write_tree):
    kotlin = {f"src/main/kotlin/K{n}.kt": "class K {\n" + "fun f() = 1\n" * 50 + "}" for n in "12"}
    java = {"src/main/java/module-info.java": "module m {}"}
    async with exploring(fcamine.load(write_tree(kotlin | java)), (160, 24)) as user:
        said = user.screen
        assert said.index("Most of the production code is Kotlin") < said.index("0 types")
        assert "2 Kotlin files" in said
        assert user.app.command.startswith("fcamine coverage")
        for key in ["enter", *"1+r<2345no]c", "right"]:
            await user.press(key)
            assert "Most of the production code is Kotlin" in user.screen


@asynchronous
async def test_a_refused_part_leaves_the_others(shop, monkeypatch):
    monkeypatch.setattr(Project, "idioms", refuse)
    monkeypatch.setattr(Project, "designs", refuse)
    monkeypatch.setattr("fcamine.structures.mining.prominence", refuse)
    async with exploring(shop) as user:
        assert "Left out for a limit: idioms" in user.screen
        assert "Read first" in user.screen
        await user.press("5")
        assert "Too much; allow it with --max-seconds 900" in user.screen
        await user.press("2")
        assert user.app.command == "fcamine patterns shop"
        await user.press("1")
        assert len(user.instances) == user.navigator.item.instances


@asynchronous
async def test_commands_keep_raised_limits(shop):
    async with exploring(shop.using(fcamine.Work(max_seconds=900))) as user:
        assert user.app.command == "fcamine overview shop --max-seconds 900"


@asynchronous
async def test_prefetching_passes_over_what_is_refused(shop, monkeypatch):
    asked = []
    monkeypatch.setattr(Project, "subsystems", refuse)
    monkeypatch.setattr(Project, "cluster", lambda project: asked.append(project.work) or refuse())
    async with exploring(shop) as user:
        await user.until(lambda: asked)
        assert asked[0].max_seconds < shop.work.max_seconds
        assert not user.navigator.problem


@asynchronous
async def test_a_pause_prefetches_the_next_order(kiln, monkeypatch):
    asked = []
    monkeypatch.setattr(Pages, "warm_up", lambda _: None)
    monkeypatch.setattr(Pages, "prefetch", lambda _, view: asked.append(view))
    async with exploring(kiln, order=2) as user:
        await user.until(lambda: asked)
        await user.press("+")
        assert user.navigator.page.view == asked[0]


@asynchronous
async def test_routine_patterns_are_one_row_that_opens(example):
    async with exploring(fcamine.load(example)) as user:
        await user.press("2")
        assert "1 routine Singleton" in user.screen
        await user.press("end", "enter", "enter")
        assert user.navigator.item.routine
        assert user.app.command.endswith("--pattern Singleton")
