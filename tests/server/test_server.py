"""The server, through a real client of the `mcp` package and a real process."""

import asyncio
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest
from mcp import Client, StdioServerParameters

import fcamine
from fcamine.server.replies import MOST_BYTES, reply
from fcamine.server.session import Session
from fcamine.server.tools import TOOLS

ROOT = Path(__file__).parents[2]


def command(*arguments):
    return [sys.executable, "-m", "fcamine", "mcp", *map(str, arguments)]


def environment():
    return {**os.environ, "PYTHONPATH": str(ROOT)}


def talk(conversation, *arguments):
    async def run():
        program, *words = command(*arguments)
        server = StdioServerParameters(command=program, args=words, env=environment())
        async with Client(server) as client:

            async def call(tool, /, fails=False, progress=None, **given):
                result = await client.call_tool(tool, given, progress_callback=progress)
                [content] = result.content
                assert result.is_error == fails, content.text
                assert len(content.text.encode()) <= 8192
                assert not re.search(r"fcamine \w|(?<!\S)--\w", content.text)
                return content.text

            return await conversation(call, client)

    return asyncio.run(run())


@pytest.fixture
def shop(example, tmp_path):
    """A copy of the toy shop, committed as a folder of a larger repository."""
    folder = shutil.copytree(example.with_name("shop"), tmp_path / "repository" / "shop")
    (folder.parent / "Secret.java").write_text("public class Secret {}")
    identity = "-c", "user.name=A", "-c", "user.email=a@example.org"
    for words in ["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "First"]:
        subprocess.run(["git", *words], cwd=folder.parent, check=True)
    return folder


def test_every_tool_answers_and_follows_the_files(shop, example):
    async def conversation(call, client):
        listed = (await client.list_tools()).tools
        assert [tool.name for tool in listed] == list(TOOLS)
        assert all(tool.description.startswith(("Use", "Start")) for tool in listed)
        for tool in listed:  # in one order, so that a client's prompt is the same on each start
            assert list(tool.input_schema) == [
                "type",
                "properties",
                "required",
                "additionalProperties",
            ]
        required = {t.name: t.input_schema.get("required") for t in listed}
        assert {n: r for n, r in required.items() if r} == {
            "explain": ["name"], "find": ["query"], "diff": ["old"],
        }  # fmt: skip

        assert "Read first" in await call("overview")
        explained = await call("explain", name="Store")
        assert "6 subtypes of Handler call it" in explained
        assert "shop/core/Store.java:7" in explained
        assert 'trace(target="Store#move")' in explained
        assert "Router#answer" in await call("trace", source="Main#main", target="Store#move")
        [id] = set(re.findall(r'idioms\(id="([^"]+)"', await call("idioms")))
        assert "CancelHandler.java:" in await call("idioms", id=id)
        assert "Router has Store" in await call("idioms", corner="Store")
        assert "Router.java" in await call("recipe", name="Handler")
        assert "Handler" in await call("recipe")
        shutil.copytree(example / "kiln", shop / "kiln")
        assert "Composite" in await call("patterns", name="TaskGroup")
        assert "Observer" not in await call("patterns", name="TaskGroup")
        assert await call("patterns", name="observer") == await call("patterns", pattern="Observer")
        shutil.rmtree(shop / "kiln")
        [id] = re.findall(r'mine\(id="([^"]+)"', await call("mine", corner="Handler", order=3))
        assert ".java:" in await call("mine", id=id)
        assert "PayHandler" in await call("find", query="C inherits Handler, C calls Store")

        (shop / "shop/Audit.java").write_text("package shop; class Audit { shop.core.Store s; }")
        assert "Audit" in await call("explain", name="Store")
        assert "Audit" in await call("diff", old="HEAD")
        assert "Audit" not in await call("diff", old="HEAD", new="HEAD")

    talk(conversation, shop)


def test_mistakes_are_tool_errors_and_nothing_outside_is_read(shop):
    (shop / "shop/other").mkdir()
    (shop / "shop/other/Store.java").write_text("package shop.other; class Store {}")
    outside = shop.parent

    async def conversation(call, client):
        ambiguous = await call("explain", name="Store", fails=True)
        assert "shop.core.Store" in ambiguous and "shop.other.Store" in ambiguous
        assert "shop.Router" in await call("explain", name="Ruoter", fails=True)
        assert "the arguments are" in await call("explain", klass="Router", fails=True)
        assert "no such tool" in await call("rank", fails=True)
        assert "2 to 6" in await call("mine", order=9, fails=True)
        assert "no page 2" in await call("overview", page=2, fails=True)
        await call("explain", name="X" * 100_000, fails=True)
        await call("explain", name=str(outside / "Secret.java"), fails=True)
        for new in str(outside), "..", "--output=x":
            result = await client.call_tool("diff", {"old": "HEAD", "new": new})
            assert result.is_error and "Secret" not in result.content[0].text
        (outside / "Secret.java").write_text("public class Secret { public void leak() {} }")
        assert "Secret" not in await call("diff", old="HEAD")
        shutil.move(shop, outside / "away")
        assert "does not exist" in await call("overview", fails=True)
        shutil.move(outside / "away", shop)
        assert "Router" in await call("overview")

    talk(conversation, shop)


def test_a_long_answer_comes_in_pages(write_tree):
    files = {f"p/Größe{n}.java": f"package p; class Größe{n} {{ Hub h; }}" for n in range(600)}
    project = fcamine.load(write_tree(files | {"p/Hub.java": "package p; class Hub {}"}))
    pages = []
    while not pages or f"page={len(pages) + 1} goes on" in pages[-1]:
        tool = TOOLS["find"](query="A has Hub", top=1000, page=len(pages) + 1)
        pages.append(reply(tool, tool.answer(project)))
    assert len(pages) > 1
    assert max(len(page.encode()) for page in pages) <= MOST_BYTES
    assert len(set(re.findall(r"Größe\d+", "".join(pages)))) == 600


def test_limits_hold_and_advise_no_shell_command(shop):
    async def conversation(call, client):
        return await call("mine", fails=True)

    assert "max_gigabytes" in talk(conversation, shop, "--max-memory", "0.05", "--no-cache")


SLOW = """
import sys, time
from fcamine.__main__ import main
from fcamine.server import tools

def endless(self, project):
    while True:
        project.work.progress("Going on", 1, 2)
        time.sleep(0.01)

tools.Mine.answer = endless
main()
"""


def test_progress_is_reported_and_a_call_can_be_cancelled(shop, monkeypatch):
    slow = [sys.executable, "-c", SLOW, "mcp", str(shop)]
    monkeypatch.setitem(globals(), "command", lambda: slow)

    async def conversation(call, client):
        heard = asyncio.Event()

        async def progress(done, total, message):
            if message == "Going on: 1 of 2":
                heard.set()

        endless = asyncio.create_task(call("mine", progress=progress))
        await asyncio.wait_for(heard.wait(), 120)
        endless.cancel()
        assert "Router" in await asyncio.wait_for(call("explain", name="Store"), 120)

    talk(conversation)


def test_it_ends_with_its_input_even_while_it_works(shop):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "mine", "arguments": {}}},
    ]
    lines = "".join(json.dumps({"jsonrpc": "2.0", **each}) + "\n" for each in messages)
    words = [sys.executable, "-c", SLOW, "mcp", shop]
    ended = subprocess.run(
        words, input=lines, env=environment(), capture_output=True, text=True, timeout=120
    )
    assert (ended.returncode, ended.stderr) == (0, "")
    assert json.loads(ended.stdout.splitlines()[0])["result"]["serverInfo"]["name"] == "fcamine"


def test_without_the_extra_it_says_how_to_install_it(run, shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "pip install 'fcamine[mcp]'" in run("mcp", shop, status=1).stderr


QUESTIONS = [
    ("overview", {}),
    ("explain", {"name": "Store"}),
    ("explain", {"name": "Handler"}),
    ("trace", {"target": "Store#move"}),
    ("idioms", {"corner": "Store"}),
    ("recipe", {"name": "Handler"}),
    ("patterns", {}),
    ("find", {"query": "A has Store"}),
]
FRESH = """
import json, sys, fcamine
from fcamine.server.replies import reply
from fcamine.server.tools import TOOLS

for folder, name, given in json.load(sys.stdin):
    tool = TOOLS[name](**given)
    print(json.dumps(reply(tool, tool.answer(fcamine.load(folder, cache=False)))))
"""


def edit(pick, folder, step):
    file = pick.choice(sorted(folder.rglob("*Handler.java")))
    text, times = file.read_text(), file.stat()
    match pick.randrange(5):
        case 0:
            file.write_text("\n" + text)
        case 1:
            (folder / f"shop/New{step}.java").write_text(
                f"package shop; class New{step} {{ shop.core.Store s; void go() {{ s.add(); }} }}"
            )
        case 2:  # its size and time stay
            file.write_text(
                re.sub(r"\.mo[vd]e\(", lambda m: pick.choice([".move(", ".mode("]), text)
            )
            os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
        case 3:
            (folder / "beans.xml").write_text("\n" * step + "<bean class='shop.core.Store'/>")
        case 4 if file.stem != "Handler":
            file.unlink()


def test_each_answer_equals_that_of_a_fresh_process(shop, tmp_path):
    pick, asked, answers = random.Random(0), [], []
    session = Session(lambda work: fcamine.load(shop, work=work), fcamine.Work())
    for step in range(12):
        edit(pick, shop, step)
        copy = shutil.copytree(shop, tmp_path / str(step) / "shop")
        for name, given in pick.sample(QUESTIONS, 3):
            tool = TOOLS[name](**given)
            answer = session.ask(lambda p, tool=tool: reply(tool, tool.answer(p)), Event())
            answers.append(answer.result())
            asked.append((str(copy), name, given))
    words = [sys.executable, "-c", FRESH]
    fresh = subprocess.check_output(words, input=json.dumps(asked), env=environment(), text=True)
    assert answers == [json.loads(line) for line in fresh.splitlines()]
    assert len(set(answers)) > len(QUESTIONS)
