"""Every command and its Python call, on projects that nothing was tuned to."""

import dataclasses
import io
import tempfile
from functools import partial
from pathlib import Path

import fcamine
from benchmarks.measure import FCAMINE, print_table, time_call, time_process
from fcamine import contexts
from fcamine.project.source_files import SourceFiles
from fcamine.report.page import report_html

PROJECTS = ("gson", "mybatis", "spring-framework")
QUERY = "B specializes A, B aggregates A"


def run(corpora: Path) -> None:
    header = "Command", "Cold, s", "Peak MB", "Cached, s", "Python, s", "Python cached, s"
    for path in (corpora / name for name in PROJECTS if (corpora / name).exists()):
        project = fcamine.load(path, cache=False)
        fcamine.overview(project)  # compiles and loads the kernels
        files, types = project.facts.coverage.read, len(project.facts.types)
        with tempfile.TemporaryDirectory() as scratch:
            rows = _rows(path, project, Path(scratch))
            print_table(f"{path.name}: {files:,} files, {types:,} types", header, rows)


def _rows(path, fresh, scratch):
    """A Python call starts from a loaded project; the `facts` row is the loading itself."""
    repeat = 1 if len(fresh.facts.types) > 2000 else 3
    cached = fcamine.load(path)
    for name, words, call in _commands(path, fresh, scratch):
        command = FCAMINE, *words
        cold = time_process(*command, repeat=repeat)
        time_process(*command, cache=scratch / "cache", repeat=1)
        again = time_process(*command, cache=scratch / "cache", repeat=repeat)
        call(cached)
        anew = time_call(lambda call=call: call(_forgetful(fresh)), repeat)[0]
        in_python = anew, time_call(partial(call, cached), repeat)[0]
        yield f"`{name}`", *cold, again.seconds, *in_python


def _forgetful(project):
    """A project remembers its answers and its model."""
    return dataclasses.replace(project, answers=None, files=SourceFiles(project.source))


def _is_cached(project):
    return project.answers.cache.folder is not None


def _commands(path, fresh, scratch):
    id, key = fresh.mine().structures[0].id, fresh.rank(by="key").classes[0].name
    family = fresh.families()[0].name
    table = scratch / "context.cxt"

    def on_source(name, call, *more):
        command, *options = name.split()
        return name, [command, path, *options, *more], call

    yield on_source("facts", lambda p: fcamine.load(path, cache=_is_cached(p)), "--format", "tsv")
    yield on_source("overview", fcamine.overview)
    yield on_source("explain", lambda p: p.explain(key), "--class", key)
    yield on_source("trace", lambda p: p.trace(target=key), "--to", key)
    yield on_source("idioms", lambda p: p.idioms())
    yield on_source("idioms --corner", lambda p: p.idioms(corners=key), key)
    yield on_source("recipe", lambda p: p.recipe(family), "--class", family)
    yield on_source("mine", lambda p: p.mine())
    yield on_source("mine -n 4", lambda p: p.mine(order=4))
    yield on_source("show", lambda p: p.examples(p.structure(id), 5), "--id", id)
    yield on_source("refine", lambda p: p.refine(id), "--id", id)
    yield on_source("rank", lambda p: p.rank())
    yield on_source("rank --by key", lambda p: p.rank(by="key"))
    yield on_source("patterns", lambda p: p.patterns())
    yield on_source("find", lambda p: p.find(QUERY), "--query", QUERY)
    yield on_source("cluster", lambda p: p.cluster())
    yield on_source("cluster --method kmeans", lambda p: p.subsystems())
    yield on_source("similar", lambda p: p.similar(key), "--class", key)
    yield on_source("coverage --calls", lambda p: p.unresolved_calls())
    yield on_source("report", report_html, "-o", scratch / "report.html")
    yield on_source("context", lambda p: p.write_context(io.BytesIO(), "cxt"), "-o", table)
    yield (
        "concepts",
        ["concepts", table, "--count"],
        lambda _: contexts.count_concepts(contexts.read_context(table)),
    )
    yield on_source("diff", lambda p: fcamine.diff(p, p), path)
    yield on_source("survey", lambda p: fcamine.survey([path], cache=_is_cached(p)))
