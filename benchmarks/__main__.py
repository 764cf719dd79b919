"""Run the benchmarks, and print their tables as Markdown: `python -m benchmarks CORPORA`."""

import argparse
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

SUITES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef run(" in path.read_text(encoding="utf-8")
)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="a folder laid out as README.md beside this says"
    )
    parser.add_argument("--only", nargs="+", choices=SUITES, default=SUITES, metavar="SUITE")
    arguments = parser.parse_args()
    if not arguments.corpora.is_dir():
        parser.error(f"{arguments.corpora} is not a folder")
    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["FCAMINE_CACHE_DIR"] = cache
        for suite in arguments.only:
            import_module(f"benchmarks.{suite}").run(arguments.corpora.resolve())


if __name__ == "__main__":
    main()
