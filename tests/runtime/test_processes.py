import signal
import subprocess
import sys

import psutil
import pytest

from fcamine.runtime.processes import Child

BUSY = """
def serve(parent, greeting):
    for number in parent.messages(int):
        parent.send(f"{greeting} {1 // number}")
        while number < 0:
            pass
"""


@pytest.fixture
def busy(tmp_path, monkeypatch):
    (tmp_path / "busy.py").write_text(BUSY)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_a_child_answers_until_it_fails(busy):
    child = Child("busy", "hello")
    assert child.receive(str) is None
    child.send(1)
    assert child.receive(str, wait=60) == "hello 1"
    child.send(0)
    for _ in range(2):
        with pytest.raises(OSError):
            child.receive(str, wait=60)
    child.stop()


@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL])
def test_a_busy_child_does_not_outlive_its_parent(busy, end):
    script = (
        f"import sys; sys.path.append({str(busy)!r}); from fcamine.runtime.processes import Child;"
        "c = Child('busy', ''); c.send(-1); c.receive(str, 60); print(c.process.pid); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", script], **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.send_signal(end)
    _, alive = psutil.wait_procs([child], timeout=5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
