"""Score the calls between methods against javac, beside two indexers, and time all three.

It needs a JDK in JAVA_HOME. `graphify` and `codegraph` take part if they are on the PATH.
"""

import csv
import json
import os
import re
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import fcamine
from benchmarks.facts_accuracy import reference_command
from benchmarks.measure import print_table
from fcamine.facts.members import CONSTRUCTOR
from fcamine.model.things import ProjectMethod, written
from fcamine.runtime.garbage import gc_paused

REFERENCE = Path(__file__).parent / "oracle" / "JavacCalls.java"
BESIDE_PEERS = ("mybatis/src/main/java", "jdk/java.desktop")
PROJECTS = (*BESIDE_PEERS, "jdk/jdk.compiler", "jdk/jdk.javadoc", "jdk/java.net.http")
LARGE = ("jdk/jdk.compiler", "nacos", "kafka")
OFFLINE = {
    "DO_NOT_TRACK": "1",
    "CODEGRAPH_TELEMETRY": "0",
    "CODEGRAPH_NO_UPDATE_CHECK": "1",
    "CODEGRAPH_NO_DOWNLOAD": "1",
    "CODEGRAPH_NO_DAEMON": "1",
}


def run(corpora: Path) -> None:
    sources = {name: corpora / name for name in PROJECTS if (corpora / name).is_dir()}
    references = {
        name: Reference(source) for name, source in sources.items() if reference_command(source)
    }
    header = ("Project", "Kind", "Calls", "Missing", "Extra")
    rows = (row for name in references for row in _exact(name, sources[name], references[name]))
    print_table("Calls against javac, by signature", header, rows)
    header = ("Project", "Tool", "Calls", "Missing", "Extra", "Seconds", "CPU seconds")
    names = [name for name in BESIDE_PEERS if name in references]
    rows = (row for name in names for row in _beside_peers(name, sources[name], references[name]))
    print_table("Calls against javac, by file and name", header, rows)
    print_table("Calls seen at run time", ("Project", "Seen", "Found", "Pairs"), _recorded(corpora))
    header = ("Project", "Extraction, CPU s", "Whole graph, CPU s", "Share")
    print_table("The cost of the graph", header, _costs(corpora))


class Reference:
    """What javac finds."""

    def __init__(self, source):
        java, _, *arguments = reference_command(source)
        output = subprocess.run([java, REFERENCE, *arguments], capture_output=True, check=True)
        self.pairs, self._files, self._spans = defaultdict(set), {}, defaultdict(list)
        for kind, method, *rest in (
            line.split("\t") for line in output.stdout.decode().splitlines()
        ):
            if kind == "method":
                self._files[_simplified(method)] = rest[0]
                self._spans[rest[0]].append((int(rest[1]), int(rest[2]), _name(method)))
            else:
                self.pairs[kind].add((_simplified(method), _simplified(rest[0])))

    def by_name(self, pairs):
        """Only what all tools tell: calls between written methods, with overloads as one."""
        ends = [[(self._files.get(method), _name(method)) for method in pair] for pair in pairs]
        return _comparable(ends)

    def by_place(self, edges):
        """The same for a peer's (file, line, name) of each end.

        A method of an anonymous class calls for the one that holds it, and is no callee.
        """
        ends = [
            (self._at(*caller[:2]), self._at(*callee[:2]), callee[2]) for caller, callee in edges
        ]
        return _comparable((caller, callee) for caller, callee, name in ends if callee[1] == name)

    def _at(self, file, line):
        holding = (name for first, last, name in self._spans[file] if first <= line <= last)
        return (file, name) if (name := next(holding, None)) else (None, None)


def _comparable(pairs):
    return {
        (a, b) for a, b in pairs if a[0] and b[0] and a != b and CONSTRUCTOR not in (a[1], b[1])
    }


def _name(method):
    return method.partition("#")[2].partition("(")[0]


def _simplified(method):
    """javac has only the simple name of a type from a missing library."""
    head, _, parameters = method.partition("(")
    return head + "(" + re.sub(r"\w+\.", "", parameters)


def _own_pairs(source):
    """Calls of the project's methods that are written out, which is all that the reference has."""
    model, pairs = fcamine.load(source, tests=True, samples=True).model, defaultdict(set)
    bodies = (body for own in model.members.values() for body in (*own.methods, *own.initializers))
    implied = {id(call) for body in bodies for call in body.other_calls if call.name != CONSTRUCTOR}
    graph = model.calls
    for caller in graph.methods:
        for site in graph.sites[caller]:
            named = site.targets.named
            if isinstance(named, ProjectMethod) and id(site.call) not in implied:
                for callee in (named, *site.targets.methods):
                    pair = _simplified(written(caller)), _simplified(written(callee))
                    pairs["names" if callee is named else "runs"].add(pair)
    return pairs


def _errors(expected, found):
    return len(expected), len(expected - found), len(found - expected)


def _exact(name, source, reference):
    own = _own_pairs(source)
    for kind, title in ("names", "named"), ("runs", "overrides"):
        yield name, title, *_errors(reference.pairs[kind], own[kind])


def _beside_peers(name, source, reference):
    expected = reference.by_name(reference.pairs["names"])
    for tool, index in ("fcamine", _fcamine), ("graphify", _graphify), ("codegraph", _codegraph):
        if tool == "fcamine" or shutil.which(tool):
            with tempfile.TemporaryDirectory() as folder:  # the peers write into the source
                copy = Path(shutil.copytree(source, Path(folder, "source")))
                found, cost = index(copy, reference)
            yield name, tool, *_errors(expected, found), *cost


def _timed(copy, *command):
    """Wall and CPU seconds, with an empty cache and home."""
    home = str(copy.parent)
    environment = os.environ | OFFLINE | {"HOME": home, "FCAMINE_CACHE_DIR": f"{home}/cache"}
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True
    )
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _fcamine(copy, reference):
    output = copy.parent / "calls.json"
    cost = _timed(
        copy, sys.executable, "-m", "fcamine", "trace", copy, "--tests", "--samples", "-o", output
    )
    calls = json.loads(output.read_bytes())["calls"]
    pairs = [(_simplified(c["caller"]), _simplified(c["via"] or c["callee"])) for c in calls]
    return reference.by_name(pairs), cost


def _graphify(copy, reference):
    cost = _timed(copy, "graphify", "extract", copy, "--code-only", "--no-cluster")
    graph = json.loads((copy / "graphify-out" / "graph.json").read_bytes())
    methods = {
        node["id"]: (
            node["source_file"],
            int(node["source_location"][1:]),
            node["label"].strip(".()"),
        )
        for node in graph["nodes"]
        if node["label"].endswith("()") and node.get("source_location")
    }
    calls = [(e["source"], e["target"]) for e in graph["edges"] if e["relation"] == "calls"]
    edges = [(methods[a], methods[b]) for a, b in calls if a in methods and b in methods]
    return reference.by_place(edges), cost


def _codegraph(copy, reference):
    """Its edges from a method to the overrides are marked as heuristic, and are left out."""
    cost = _timed(copy, "codegraph", "init", copy)
    with closing(sqlite3.connect(copy / ".codegraph" / "codegraph.db")) as database:
        rows = database.execute("""
            SELECT a.file_path, a.start_line, a.name, b.file_path, b.start_line, b.name
            FROM edges JOIN nodes a ON a.id = source JOIN nodes b ON b.id = target
            WHERE edges.kind = 'calls' AND provenance IS NULL AND b.kind = 'method'
        """).fetchall()
    return reference.by_place([(row[:3], row[3:]) for row in rows]), cost


def _recorded(corpora):
    labels, seen = corpora / "truth" / "calls.tsv", defaultdict(set)
    if labels.exists():
        for row in csv.DictReader(labels.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            seen[row["corpus"]].add((row["caller"], row["callee"]))
    for name, expected in seen.items():
        if (source := corpora / "jdk" / name).is_dir():
            calls = fcamine.load(source).trace().calls
            pairs = {
                (call.caller.partition("(")[0], call.callee.partition("(")[0]) for call in calls
            }
            yield name, len(expected), f"{len(expected & pairs) / len(expected):.1%}", len(pairs)


def _costs(corpora):
    for name in (name for name in LARGE if (corpora / name).is_dir()):
        start = time.process_time()
        project = fcamine.load(corpora / name, cache=False, work=fcamine.Work(jobs=1))
        extracted = time.process_time()
        with gc_paused():
            graph = project.model.calls
            for method in graph.methods:
                graph.sites[method]
            extraction, whole = extracted - start, time.process_time() - extracted
        yield name, extraction, whole, f"{whole / extraction:.1%}"
