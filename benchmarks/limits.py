"""Ten times the usual size: several large checkouts and a JDK as one project, default limits."""

import asyncio
import os
import tempfile
from pathlib import Path

import psutil
from mcp import Client, StdioServerParameters

from benchmarks.measure import FCAMINE, print_table, time_process, time_request

PARTS = ("jdk", "spring-framework", "hibernate-orm", "fineract", "kafka")


def run(corpora: Path) -> None:
    paths = [corpora / name for name in PARTS]
    if all(path.exists() for path in paths):
        with tempfile.TemporaryDirectory() as scratch:
            rows = _rows(paths, Path(scratch))
            print_table(f"{', '.join(PARTS)} together", ["Command", "Seconds", "Peak MB"], rows)
        run_server(paths)


def run_server(paths):
    with tempfile.TemporaryDirectory() as scratch:
        rows = asyncio.run(_server_rows(paths, Path(scratch)))
        print_table("One server, from an empty cache", ["Tool", "Seconds", "Peak MB"], rows)


def _rows(paths, scratch):
    """The first reads the source. The others find its facts in the cache, but no result."""
    facts = scratch / "facts.json"
    commands = [
        ("overview", *paths),
        ("facts", *paths, "-o", facts),
        ("explain", *paths, "--class", "KafkaProducer"),
        ("trace", *paths, "--to", "KafkaProducer#send"),
        ("idioms", *paths),
        ("patterns", *paths),
        ("recipe", *paths, "--class", "requests.AbstractRequest"),
        ("report", *paths, "-o", scratch / "report.html"),
        ("diff", facts, scratch / "smaller.json"),
    ]
    cache = scratch / "cache"
    for name, *words in commands:
        if name == "diff":
            hide = "--hide", "requests.FetchRequest"
            time_process(FCAMINE, "facts", *paths, *hide, "-o", words[1], cache=cache, repeat=1)
        for result in (cache / "results").glob("*"):
            result.unlink()
        yield f"`{name}`", *time_process(FCAMINE, name, *words, cache=cache, repeat=1)


async def _server_rows(paths, scratch):
    """A folder of our own is added, so that there is a file to edit."""
    (own := scratch / "own").mkdir()
    (own / "Own.java").write_text("class Own {}")
    questions = [
        ("overview", {}),
        ("explain", {"name": "KafkaProducer"}),
        ("trace", {"target": "KafkaProducer#send"}),
        ("recipe", {"name": "requests.AbstractRequest"}),
    ]
    environment = os.environ | {"FCAMINE_CACHE_DIR": str(scratch / "cache")}
    words = ["mcp", *map(str, paths), str(own)]
    rows = []
    async with Client(
        StdioServerParameters(command=FCAMINE, args=words, env=environment)
    ) as client:
        [server] = [each for each in psutil.Process().children() if "mcp" in each.cmdline()]
        for remark in "", " after an edit":
            for tool, arguments in questions:
                cost, result = await time_request(server, client.call_tool(tool, arguments))
                if result.is_error:
                    raise RuntimeError(result.content[0].text)
                rows.append((f"`{tool}`{remark}", *cost))
            (own / "Own.java").write_text("class Own { Own next; }")
    return rows
