import os
from pathlib import Path

import pytest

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
