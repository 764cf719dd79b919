import os
import shutil
import subprocess

import pytest


class Repository:
    """A git repository that a test builds, commit by commit."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *words, stdin=""):
        command = ["git", "-C", self.folder, *map(str, words)]
        return subprocess.check_output(command, input=stdin.encode()).decode().strip()

    def write(self, files):
        """None removes a file."""
        for name, content in files.items():
            path = self.folder / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "--all", "--no-warn-embedded-repo")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Change")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def new_repository(tmp_path, monkeypatch):
    """Make a repository, with a git that knows none of the user's settings."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    return lambda name: Repository(tmp_path / name)


@pytest.fixture
def repository(new_repository, monkeypatch):
    """An empty repository, which is the current folder."""
    made = new_repository("repository")
    monkeypatch.chdir(made.folder)
    return made
