import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import fcamine
from fcamine.surveys import task
from fcamine.surveys.workers import LostWorkerError, run_all

HERE = fcamine.Work(jobs=1)


@pytest.fixture
def projects(facts_file, example, tmp_path):
    plain = facts_file("A has B", "C specializes B", name="plain.tsv")
    rich = facts_file("A has B", "A specializes B", "C specializes B", "B has D", name="rich.tsv")
    return [plain, rich, shutil.copytree(example, tmp_path / "kiln")]


def test_common_and_peculiar_structures(projects):
    survey = fcamine.survey(projects, work=HERE)
    plain, rich, kiln = survey.projects
    # In `rich` it occurs only inside a larger structure, and still counts.
    assert [spread.id for spread in survey.common] == ["3h12s32"]
    assert survey.common[0].instances[rich.project] == 1
    assert "3h12s1232" in [spread.id for spread in survey.shared]
    assert "3a12s1232" in [spread.id for spread in kiln.peculiar]
    assert plain.peculiar == ()


def test_a_failing_project_is_reported_and_the_rest_finish(run, projects, tmp_path):
    result = run("survey", tmp_path / "missing", *projects, "-j1", "--format", "json")
    survey = json.loads(result.stdout)
    assert len(survey["projects"]) == 3
    assert "does not exist" in survey["failed"][0]["error"]
    assert "Left out" in result.stderr
    assert "no project could be" in run("survey", tmp_path / "missing", "-j1", status=1).stderr


@pytest.mark.parametrize("folder", [None, "results"])
def test_a_stopped_survey_resumes_but_never_goes_stale(projects, tmp_path, monkeypatch, folder):
    def stop_after_two(step, done, total):
        if done == 2:
            raise KeyboardInterrupt

    survey = partial(fcamine.survey, projects, results=folder and tmp_path / folder)
    with pytest.raises(KeyboardInterrupt):
        survey(work=fcamine.Work(jobs=1, progress=stop_after_two))
    loaded = []
    monkeypatch.setattr(
        task, "load", lambda path, **kw: loaded.append(path) or fcamine.load(path, **kw)
    )
    survey(work=HERE)
    assert loaded == projects[2:]
    (projects[2] / "New.java").write_text("class New {}")
    assert survey(work=HERE) == fcamine.survey(projects, cache=False, work=HERE)
    assert loaded[:3] == [projects[2], projects[2], projects[0]]


def test_saved_results_open_without_their_projects(projects, tmp_path):
    survey = fcamine.survey(sorted(projects), results=tmp_path / "results", work=HERE)
    shutil.rmtree(projects[2])
    saved = sorted((tmp_path / "results").iterdir())
    assert fcamine.survey(saved) == survey
    with pytest.raises(fcamine.InputError, match="mined with other options: order 3"):
        fcamine.survey(saved, order=2)
    saved[0].write_text(saved[0].read_text().replace('"3h12s32"', '"3x"'))
    assert "is damaged" in fcamine.survey(saved).failed[0].error


def test_a_hidden_class_must_be_in_some_project(projects):
    assert [one.classes for one in fcamine.survey(projects, hide="D", work=HERE).projects] == [
        3,
        3,
        23,
    ]
    with pytest.raises(fcamine.UsageError, match="no project has a class named 'Z'"):
        fcamine.survey(str(projects[0]), hide="Z", work=HERE)


def deadly_calls():
    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    return {0: lambda: "a", 1: die, 2: lambda: "c"}


def test_a_project_that_kills_its_process_takes_no_other_with_it():
    results = dict(run_all(deadly_calls(), 2, None))
    assert isinstance(results.pop(1), LostWorkerError)
    assert results == {0: "a", 2: "c"}


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_result(projects, tmp_path, cluster):
    projects += [shutil.copytree(projects[2], tmp_path / f"copy{n}") for n in range(5)]
    pids, killed = list(cluster.run(os.getpid).values()), []

    def kill_midway(step, done, total):
        if step == "Surveying projects" and done == 2:
            os.kill(pids[0], signal.SIGKILL)
            killed.append(total - done)

    work = fcamine.Work(progress=kill_midway)
    remote = fcamine.survey(projects, scheduler=cluster.scheduler.address, cache=False, work=work)
    assert killed == [6]
    assert remote == fcamine.survey(projects, cache=False)
    assert len(remote.projects) == 8


def test_a_task_that_dask_gives_up_on_is_reported(cluster):
    cluster.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    results = dict(run_all(deadly_calls(), 2, cluster.scheduler.address))
    assert isinstance(results.pop(1), LostWorkerError)
    assert results == {0: "a", 2: "c"}


def test_workers_import_nothing_from_the_current_folder(projects, tmp_path):
    (tmp_path / "joblib.py").write_text("raise SystemExit('analysed code ran')")
    command = [Path(sys.executable).with_name("fcamine"), "survey", *projects, "-j2"]
    assert b"3 projects" in subprocess.check_output(command, cwd=tmp_path)


def test_a_changed_lombok_setting_is_not_missed(write_tree):
    source = "@lombok.Getter class A { B b; } class B { void f() {} } "
    source += "class C { void g(A a) { a.b().f(); } }"
    folder = write_tree({"A.java": source})
    survey = partial(fcamine.survey, [folder], order=2, relations="all", work=HERE)
    before = survey()
    write_tree({"lombok.config": "lombok.accessors.fluent = true"})
    assert survey() == survey(cache=False) != before


@pytest.mark.parametrize(("projects", "cores", "each"), [(1, 4, 4), (2, 5, 2), (2, 1, 1)])
def test_fewer_projects_than_cores_share_them(example, monkeypatch, projects, cores, each):
    given = []

    def in_this_process(calls, cores, scheduler):
        given.extend(call.args[0].work.jobs for call in calls.values())
        return ((key, call()) for key, call in calls.items())

    monkeypatch.setattr("fcamine.surveys.workers.run_all", in_this_process)
    paths = [example, example.with_name("shop")][:projects]
    assert len(fcamine.survey(paths, work=fcamine.Work(jobs=cores)).projects) == projects
    assert given == [each] * projects
