"""The loop from one corner to the next."""

import shutil
from contextlib import nullcontext

import pytest

import fcamine
from fcamine.project.facade import Project
from tests.explorer.driver import asynchronous, exploring, run


@pytest.fixture
def bus(write_tree):
    """Six jobs have a bus, and each is made by its task. Four call the bus, and two make one."""
    files = {"p/Bus.java": "package p; /** Carries events. */ class Bus { void send() {} }"}
    files["p/Job.java"] = "package p; interface Job {}"
    files["p/Task.java"] = "package p; interface Task {}"
    for number, stem in enumerate(["Mail", "Sync", "Purge", "Index", "Backup", "Audit"]):
        work = "bus.send();" if number < 4 else "bus = new Bus();"
        files[f"p/{stem}Job.java"] = (
            f"package p; class {stem}Job implements Job {{\nBus bus;\nvoid run() {{ {work} }} }}"
        )
        files[f"p/{stem}Task.java"] = (
            f"package p; class {stem}Task implements Task {{\n"
            f"void start(Bus bus) {{ bus.send(); new {stem}Job(); }} }}"
        )
    files |= {f"p/Other{n}.java": f"package p; class Other{n} {{}}" for n in range(30)}
    return fcamine.load(write_tree(files))


@asynchronous
async def test_the_tutorials_walk(shop):
    async with exploring(shop, (100, 30)) as user:
        await user.find("Store")
        await user.press("c")
        assert "How many of each item are in each place." in user.screen
        assert user.navigator.item == shop.explain("Store").groups[0]
        assert "6 subtypes of Handler call it" in run(user.app.command)
        await user.press("right")
        assert user.grid.selection.name == "shop.orders.ReserveHandler"
        assert "store.move(" in user.marked
        await user.press("+")
        assert "5× Router has Store, creates a Handler" in user.screen
        assert user.app.command == "fcamine idioms shop --corner Store  # the nearest command"
        await user.press("c")
        assert "It creates 5 subtypes of Handler" in user.screen
        assert "new CancelHandler()" in user.marked
        await user.press("c", "+")
        assert user.trail[1:] == ["Store", "3 roles", "Router", "CancelHandler", "3 roles"]
        await user.press("b", "b", "x")
        assert "Entry points" in user.screen
        await user.press("t")
        assert user.app.command == "fcamine trace shop --from 'Router#answer'"


@asynchronous
async def test_groups_wait_for_neither_idioms_nor_patterns(shop, monkeypatch):
    expected = shop.explain("Router").groups
    for question in ("idioms", "detect_patterns", "explain"):
        monkeypatch.delattr(Project, question)
    monkeypatch.delattr("fcamine.project.corners.mined_idioms")
    async with exploring(shop, order=2) as user:
        await user.find("Router")
        await user.press("c")
        assert tuple(user.navigator.page.items[1:]) == expected


@asynchronous
async def test_a_role_is_added_and_taken_back(bus):
    async with exploring(bus, order=2) as user:
        await user.find("Bus")
        await user.press("c")
        await user.select_row("of Job have it")
        group = user.navigator.item
        await user.press("+")
        assert ["Bus", "MailJob", "MailTask"] in user.instances
        assert "subtypes of Task create a Job, call Bus" in user.rows[0]
        assert "i-" not in user.screen  # no command knows its id
        await user.press("-")
        assert user.navigator.item == group
        await user.press("-")
        assert "only two roles" in user.screen


@asynchronous
async def test_a_call_along_a_has_is_the_last_variant_and_a_variant_grows(bus):
    async with exploring(bus, order=2) as user:
        await user.find("Bus")
        await user.press("c")
        await user.select_row("of Job have it")
        await user.press("r")
        assert "2× adds 2 creates 1" in user.rows[0]
        assert "4× adds 2 calls 1" in user.rows[1]
        assert "new Bus()" in user.marked
        await user.press("+")
        assert sorted(job for _, job, _ in user.instances) == ["AuditJob", "BackupJob"]


@asynchronous
async def test_the_other_answers_around_a_corner_are_one_key_away(shop):
    async with exploring(shop) as user:
        await user.find("Store")
        await user.press("c", "1")
        assert user.navigator.page.items == shop.mine(corners="Store").structures
        await user.press("1")
        assert user.app.command == "fcamine mine shop"
        await user.press("b", "b", "5")
        assert user.navigator.page.items == shop.idioms(corners="Store")
        assert user.navigator.item.id in run(user.app.command)
        await user.press("-")
        assert "Around Store" in user.screen


@asynchronous
async def test_an_annotation_has_users_and_leaves_the_structures_whole(shop):
    async with exploring(shop) as user:
        await user.find("core.Route")
        await user.press("c")
        await user.select_row("Otherwise used by")
        assert "Route" in user.marked
        await user.press("+")
        assert "no group" in user.screen
        await user.press("1")
        assert user.app.command == "fcamine mine shop"


@asynchronous
async def test_a_grown_structure_follows_an_edit(shop, tmp_path, monkeypatch):
    top = shutil.copytree("shop", tmp_path / "shop")
    router = top / "shop/Router.java"
    fewer = router.read_text().replace("register(new PayHandler());", "")
    monkeypatch.setenv("VISUAL", "vim")
    monkeypatch.setattr("fcamine.explorer.app.run_editor", lambda _: router.write_text(fewer))
    async with exploring(fcamine.load(top), order=2) as user:
        monkeypatch.setattr(user.app, "suspend", nullcontext)
        await user.find("Store")
        await user.press("c", "+", "e")
        assert "4× Router has Store" in user.screen


@asynchronous
async def test_an_idiom_of_one_role(write_tree):
    files = {
        f"p/{stem}Filter.java": f"package p; public class {stem}Filter"
        " implements javax.servlet.Filter { @Override public void doFilter() {} }"
        for stem in ("Auth", "Log", "Zip", "Cors", "Cache")
    }
    async with exploring(fcamine.load(write_tree(files))) as user:
        await user.press("5")
        assert [len(classes) for classes in user.instances] == [1] * 5
        assert "×" not in user.screen
        for key, refusal in ("-", "at least 1 role"), ("+", "its roles"), ("r", "no other"):
            await user.press(key)
            assert refusal in user.screen


@asynchronous
async def test_a_user_has_evidence_in_a_file_that_does_not_say_uses(tmp_path):
    file = tmp_path / "facts.tsv"
    file.write_text("type\tMaker\tclass\ntype\tPart\tclass\ninstantiates\tMaker\tPart\n")
    async with exploring(fcamine.load(file)) as user:
        await user.find("Part")
        await user.press("c")
        assert "Otherwise used by Maker" in user.screen
        assert "instantiates Part" in user.screen
