import shlex
import sys
from pathlib import Path

import pytest

from fcamine.errors import InputError, UsageError
from fcamine.explorer.editor import editor_command, run_editor


@pytest.fixture(autouse=True)
def _no_editor(monkeypatch):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("EDITOR", raising=False)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("vim", ["vim", "+7", "/p/A.java"]),
        ("emacsclient -t -a ''", ["emacsclient", "-t", "-a", "", "+7", "/p/A.java"]),
        ("code --wait", ["code", "--wait", "--goto", "/p/A.java:7"]),
        ("'/my apps/subl' -w", ["/my apps/subl", "-w", "/p/A.java:7"]),
        ("idea.sh", ["idea.sh", "--line", "7", "/p/A.java"]),
        ("notepad.exe", ["notepad.exe", "/p/A.java"]),
    ],
)
def test_each_editor_gets_the_line_in_its_own_way(monkeypatch, setting, expected):
    monkeypatch.setenv("EDITOR", setting)
    assert editor_command(Path("/p/A.java"), 7) == expected


def test_visual_comes_before_editor(monkeypatch):
    monkeypatch.setenv("EDITOR", "nano")
    monkeypatch.setenv("VISUAL", "vi")
    assert editor_command(Path("A.java"), 0)[:2] == ["vi", "+1"]


def test_a_path_is_one_argument_and_never_an_option(monkeypatch, tmp_path):
    script = "import sys, pathlib; pathlib.Path('got').write_text(sys.argv[-1])"
    monkeypatch.setenv("EDITOR", shlex.join([sys.executable, "-c", script]))
    monkeypatch.chdir(tmp_path)
    name = "-c $(echo x); {line} 'A'.java"
    run_editor(editor_command(Path(name), 3))
    assert Path("got").read_text() == str(Path.cwd() / name)


@pytest.mark.parametrize(("setting", "cause"), [(" ", "set \\$VISUAL"), ("'vi", "cannot read")])
def test_a_bad_setting_is_named(monkeypatch, setting, cause):
    monkeypatch.setenv("EDITOR", setting)
    with pytest.raises(UsageError, match=cause):
        editor_command(Path("A.java"), 1)


def test_a_failing_editor_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot run the editor"):
        run_editor([str(tmp_path / "absent")])
    with pytest.raises(InputError, match="status 3"):
        run_editor([sys.executable, "-c", "raise SystemExit(3)"])
