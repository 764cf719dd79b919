"""What only a real process shows: pipes, disks, signals, encodings and imports."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest


def fcamine(*words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    environment = os.environ | options.pop("env", {})
    command = [sys.executable, *options.pop("flags", ()), "-m", "fcamine", *map(str, words)]
    return subprocess.Popen(command, env=environment, **options)


def finished(process):
    output, errors = process.communicate(timeout=120)
    assert b"Traceback" not in errors
    assert b"Exception ignored" not in errors
    return process.returncode, output, errors.decode()


@pytest.mark.parametrize("format", ["text", "tsv", "json"])
def test_a_closed_pipe_ends_quietly(example, format):
    reader, writer = os.pipe()
    os.close(reader)
    status, _, errors = finished(fcamine("facts", example, "--format", format, stdout=writer))
    os.close(writer)
    assert (status, "Error" in errors) == (0, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")
@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_a_full_disk_is_a_message(example, format):
    with Path("/dev/full").open("wb") as full:
        status, _, errors = finished(
            fcamine(
                "facts", example, "--format", format, stdout=full, env={"PYTHONUNBUFFERED": "1"}
            )
        )
    assert status == 1
    assert "No space left on device" in errors


def test_a_disk_that_fills_midway_keeps_the_earlier_file(example, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    (tmp_path / "out.tsv").write_text("earlier")
    process = fcamine(
        "facts", example, "-o", tmp_path / "out.tsv", preexec_fn=small_disk, flags=["-B"]
    )
    status, _, errors = finished(process)
    assert (status, "cannot write" in errors) == (1, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.tsv": "earlier"}


def test_an_ascii_terminal_gets_ascii_diagrams(facts_file):
    path = facts_file("Größe has B")
    status, output, _ = finished(fcamine("mine", path, "-n2", env={"PYTHONIOENCODING": "ascii"}))
    assert status == 0
    assert b"+---" in output
    assert b"-- has -+" in output
    assert rb"Gr\xf6\xdfe" in output


def test_ctrl_c_ends_with_130(tmp_path):
    path = tmp_path / "cube.dat"  # 2^40 concepts
    path.write_text("\n".join(" ".join(str(a) for a in range(40) if a != o) for o in range(40)))
    process = fcamine("concepts", path, "--format", "csv")
    process.stdout.read(1)
    process.send_signal(signal.SIGINT)
    assert finished(process)[0] == 130


@pytest.mark.parametrize("command", ["--help", "overview", "mine", "rank", "patterns"])
def test_a_cached_answer_loads_no_heavy_library(run, example, command):
    run(command, example)
    _, _, imports = finished(fcamine(command, example, flags=["-X", "importtime"]))
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numba", "numpy", "networkx", "tree_sitter", "joblib", "textual"}


def test_dev_stdout_keeps_what_the_shell_appends_to(example, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    with (tmp_path / "log").open("ab") as log:
        finished(fcamine("facts", example, "-o", "/dev/stdout", stdout=log))
    assert (tmp_path / "log").read_text().startswith("earlier\n23 types")


@pytest.mark.parametrize("stream", [1, 2])
def test_a_closed_stream_is_no_error(example, stream):
    assert finished(fcamine("facts", example, preexec_fn=lambda: os.close(stream)))[0] == 0


def test_numba_is_not_turned_off_by_the_environment(example):
    process = fcamine("mine", example, "--no-cache", env={"NUMBA_DISABLE_JIT": "1"})
    status, output, _ = finished(process)
    assert (status, b"Composite" in output) == (0, True)


def test_python_is_told_that_mining_needs_the_compiler(example):
    script = f"import fcamine; fcamine.load({str(example)!r}, cache=False).mine()"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    ended = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert ended.stderr.strip().endswith(
        b"UsageError: fcamine mines with compiled code; unset NUMBA_DISABLE_JIT"
    )
