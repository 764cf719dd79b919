"""`fcamine explore` as a process, with and without a terminal."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from fcamine.cli.app import app


def test_without_a_terminal_it_names_the_plain_command_before_reading():
    words = ["no such folder", "-n", "4", "--corner", "Task", "--tests", "--hide", "Log"]
    result = CliRunner().invoke(app, ["explore", *words])
    assert result.exit_code == 2
    assert "fcamine mine 'no such folder' -n 4 --corner Task --tests --hide Log" in result.stderr


@pytest.mark.parametrize(("words", "command"), [([], "overview src"), (["-n", "3"], "mine src")])
def test_any_mining_option_asks_for_structures(words, command):
    assert f"use: fcamine {command}" in CliRunner().invoke(app, ["explore", "src", *words]).stderr


def test_in_a_terminal_it_takes_steps_and_leaves_the_last_command(example):
    pty = pytest.importorskip("pty")
    keyboard, terminal = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "fcamine", "explore", "example", "-n", "2"],
        cwd=example.parent,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"},
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
    )
    os.close(terminal)

    def wait_for(text):
        seen = b""
        while text not in seen:
            chunk = os.read(keyboard, 1 << 16)
            assert chunk, seen
            seen += chunk

    try:
        wait_for(b"corner TaskGroup")
        os.write(keyboard, b" +r")
        wait_for(b"Variants")
        os.write(keyboard, b"q")
        wait_for(b"The last view: fcamine refine example --id 3a12s1232 --corner TaskGroup")
        assert process.wait(60) == 0
    finally:
        process.kill()
        process.wait()
        os.close(keyboard)
