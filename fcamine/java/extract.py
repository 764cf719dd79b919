"""From Java source to facts."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from fcamine.cache import NO_CACHE, Cache
from fcamine.errors import InputError
from fcamine.facts.model import Facts, Note
from fcamine.java.assembly import assemble
from fcamine.java.jdk import JdkTable
from fcamine.java.program import Program
from fcamine.java.reader import read_code, read_declarations
from fcamine.java.sources import find_sources, read_source
from fcamine.work import DEFAULT_WORK, Work


def extract(
    paths: Sequence[Path],
    *,
    tests: bool = False,
    exclude: Sequence[str] = (),
    encoding: str | None = None,
    cache: Cache = NO_CACHE,
    work: Work = DEFAULT_WORK,
) -> Facts:
    """The facts of the Java source in some folders, files and archives."""
    sources = find_sources(paths, tests=tests, exclude=exclude)
    sys.setrecursionlimit(1_000_000)
    gc.disable()
    parsed, skipped = [], list(sources.skipped)
    for file in sources.files:
        try:
            parsed.append(read_declarations(file.path, read_source(file), encoding))
        except InputError as error:
            skipped.append(Note(file.path, str(error)))
    program = Program([file.listing for file in parsed], JdkTable.load())
    results = [read_code(file, program) for file in parsed]
    gc.enable()
    return assemble(results, skipped, sources.left_out)
