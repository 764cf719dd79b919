"""Facts and candidates from Java that is written inline."""

import tempfile
from functools import cache
from pathlib import Path

from fcamine.facts.names import simple_name
from fcamine.java.extract import extract
from fcamine.model.index import Model
from fcamine.patterns.detect import detect
from fcamine.runtime.work import Work


@cache
def facts_of(source):
    """Each `package p;` starts a file. The imports go on its first line, which keeps the lines."""
    first, *packages = source.split("package ")
    imports = "import java.util.*; import java.io.*; import java.util.function.*; "
    files = {"Main.java": imports + first}
    for text in packages:
        name, _, rest = text.partition(";")
        files[f"{name}/Main.java"] = f"package {name}; {imports}{rest}"
    with tempfile.TemporaryDirectory() as folder:
        for path, text in files.items():
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_text(text)
        facts = extract([Path(folder)], work=Work(jobs=1))
    assert not facts.coverage.partial, "the test's Java has a syntax error"
    return facts


def designs(source, pattern):
    """The roles of each candidate, with their players as one string of sorted simple names."""
    return [
        {role: " ".join(sorted(map(simple_name, names))) for role, names in found.roles.items()}
        for found in detect(Model(facts_of(source)), patterns=[pattern]).candidates
    ]


def assert_one(source, pattern, **roles):
    """There is one design of this pattern, and these of its roles have just these players."""
    found = designs(source, pattern)
    assert [{role: design.get(role) for role in roles} for design in found] == [roles]


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)
