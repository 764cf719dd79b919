import os
from pathlib import Path

import pytest
from click.testing import CliRunner

import fcamine
from fcamine.cli.app import app

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FCAMINE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def example():
    """The example Java project of the docs."""
    return ROOT / "docs" / "example"


@pytest.fixture(scope="session")
def shared():
    """Reference results that are kept beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("no reference material beside the checkout")
    return folder


@pytest.fixture(scope="session")
def corpus():
    """Look up a real project by name in the folder that FCAMINE_CORPORA names."""

    def find(name):
        folder = os.environ.get("FCAMINE_CORPORA")
        if not folder or not Path(folder, name).exists():
            pytest.skip(f"{name} is not in FCAMINE_CORPORA")
        return Path(folder, name)

    return find


@pytest.fixture
def write_tree(tmp_path):
    """Write {relative path: text or bytes} into a fresh folder, and return the folder."""

    def write(files, folder="project"):
        root = tmp_path / folder
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return root

    return write


@pytest.fixture(scope="session")
def kiln(example, _private_cache):
    """The example project, loaded."""
    return fcamine.load(example)


@pytest.fixture
def run():
    """Run a command in this process, and return its exit_code, stdout and stderr."""

    def invoke(*words, status=0, **environment):
        runner = CliRunner(env={"COLUMNS": "100", "FORCE_COLOR": None, **environment})
        result = runner.invoke(
            app, list(map(str, words)), "", catch_exceptions=False, prog_name="fcamine"
        )
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def facts_file(tmp_path):
    """Write facts such as `B specializes A` to a three-column file, declaring classes as needed."""

    def write(*facts, name="facts.tsv", **kinds):
        rows = [fact.split(" ") if isinstance(fact, str) else fact for fact in facts]
        classes = dict.fromkeys((row[end] for row in rows for end in (0, 2)), "class") | kinds
        lines = [f"{relation}\t{source}\t{target}" for source, relation, target in rows]
        lines += [f"uses\t{source}\t{target}" for source, _, target in rows if source != target]
        lines += [f"type\t{type_}\t{kind}" for type_, kind in classes.items()]
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write
