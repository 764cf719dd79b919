"""After any edit, each answer is that of a fresh process with no cache."""

import os
import random
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import msgspec
import pytest

import fcamine
from fcamine.errors import FcamineError

DOCS = Path(__file__).parents[2] / "docs"
MAIN, TESTS = "src/main/java", "src/test/java"
QUESTIONS = {
    "facts": lambda p, _: p.facts,
    "overview": lambda p, _: fcamine.overview(p),
    "explain": lambda p, name: p.explain(name),
    "explain a hub": lambda p, _: p.explain("Store"),
    "trace": lambda p, name: p.trace(name),
    "trace from the start": lambda p, _: p.trace("shop.Router", depth=4),
    "callers": lambda p, name: p.trace(target=name),
    "recipe": lambda p, _: p.recipe("Handler"),
    "patterns": lambda p, _: p.patterns(min_confidence=0),
    "patterns without a class": lambda p, _: p.without("Session").patterns(),
    "idioms": lambda p, name: (p.idioms(), p.idioms(corners=name)),
    "rank": lambda p, _: (p.rank(), p.rank(by="key")),
    "clusters": lambda p, _: (p.cluster(), p.subsystems()),
    "designs": lambda p, _: p.designs(p.mine().structures[0]),
}


def answers(project, questions, name):
    found = {}
    for question in questions:
        try:
            found[question] = msgspec.to_builtins(QUESTIONS[question](project, name))
        except FcamineError as error:
            found[question] = str(error)
    return found


def fresh_answers(top, questions, name):
    return answers(fcamine.load(top, cache=False), questions, name)


class Editor:
    """Each public method makes one edit. None changes a file's modification time."""

    def __init__(self, top, chance):
        self._top, self._chance, self._numbers = top, chance, count()
        self._commits = []
        self._commit()

    def insert_a_comment(self):
        self._replace(self._file(MAIN), r"\n", "\n// why\n\n")

    def remove_a_blank_line(self):
        self._replace(self._file(MAIN), r"\n\n", "\n")

    def join_two_lines(self):
        self._replace(self._file(MAIN), r";\n", "; ")

    def shift_every_file(self):
        for file in sorted((self._top / MAIN).rglob("*.java")):
            self._replace(file, r"\n", "\n\n")

    def swap_names_of_one_length(self):
        names = {"Store": "Route", "Route": "Store", "PayHandler": "PayRequest", "Task": "Glob"}
        names |= {"ShipHandler": "ShipRequest"}
        file = self._chance.choice([self._file(MAIN), self._file("src/test"), self._registry()])
        self._replace(file, rf"\b(?:{'|'.join(names)})\b", lambda found: names[found[0]])

    def add_a_field(self):
        field = f"    {self._class()} added{next(self._numbers)};\n}}\n"
        self._replace(self._file(MAIN), r"\}\s*\Z", field)

    def add_a_class_in_a_new_folder(self):
        number = next(self._numbers)
        code = f"package p{number};\nclass New{number}Handler implements shop.core.Handler {{}}\n"
        self._write(f"{MAIN}/p{number}/New{number}Handler.java", code)

    def add_a_test(self):
        name = f"Case{next(self._numbers)}Test"
        self._write(f"{TESTS}/{name}.java", f"import {self._class()};\nclass {name} {{}}\n")

    def add_scala(self):
        self._write("src/main/scala/Use.scala", f"\nobject Use {{ new {self._class()} }}\n")

    def edit_the_registry(self):
        self._replace(self._registry(), r"\n", f"\nx={self._class()}\n")

    def edit_a_service_file(self):
        self._write("src/main/resources/META-INF/services/java.lang.Runnable", self._class())

    def add_a_build_file(self):
        self._write(f"{self._chance.choice(['.', 'src', MAIN])}/build.gradle", "")

    def remove_a_file(self):
        self._file(self._chance.choice([MAIN, "src"])).unlink()

    def rename_a_file(self):
        file = self._file(MAIN)
        file.rename(file.with_stem(f"Renamed{next(self._numbers)}"))

    def move_a_class_to_the_tests(self):
        file = self._file(MAIN)
        file.rename(self._top / TESTS / file.name)

    def check_out(self):
        wanted = self._chance.choice(self._commits)
        self._commit()
        for path in self._commits[-1].keys() - wanted.keys():
            (self._top / path).unlink()
        for path, text in wanted.items():
            if self._commits[-1].get(path) != text:
                self._write(path, text)

    def _commit(self):
        files = sorted(path for path in self._top.rglob("*") if path.is_file())
        self._commits.append({path.relative_to(self._top): path.read_text() for path in files})

    def _file(self, below):
        return self._chance.choice(
            sorted((self._top / below).rglob("*.java")) or [self._registry()]
        )

    def _registry(self):
        return self._top / "src/main/resources/handlers.properties"

    def _class(self):
        return ".".join(self._file(MAIN).relative_to(self._top / MAIN).with_suffix("").parts)

    def _replace(self, file, pattern, new):
        text = file.read_text()
        if found := list(re.finditer(pattern, text)):
            at = self._chance.choice(found)
            new = new if isinstance(new, str) else new(at)
            self._write(file, text[: at.start()] + new + text[at.end() :])

    def _write(self, path, text):
        file = self._top / path
        file.parent.mkdir(parents=True, exist_ok=True)
        before = file.stat() if file.exists() else None
        file.write_text(text)
        if before:
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


EDITS = [name for name in vars(Editor) if not name.startswith("_")]


@pytest.fixture
def top(write_tree):
    handlers = ["orders.CancelHandler", "payments.PayHandler", "stock.ShipHandler"]
    top = write_tree(
        {
            "src/main/resources/handlers.properties": "".join(f"a=shop.{n}\n" for n in handlers),
            f"{TESTS}/PayTest.java": "import shop.core.Store;\nclass PayTest { PayHandler h; }\n",
        }
    )
    shutil.copytree(DOCS / "shop/shop", top / MAIN / "shop")
    shutil.copytree(DOCS / "example/kiln", top / MAIN / "kiln")
    return top


@pytest.mark.parametrize("seed", range(int(os.environ.get("FCAMINE_SEEDS", "1"))))
def test_answers_are_those_of_a_fresh_process(top, seed):
    chance = random.Random(seed)
    editor = Editor(top, chance)
    followed = [fcamine.load(top), fcamine.load(top, cache=False)]
    edits = [*EDITS, *["insert_a_comment"] * 4]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        for edit in chance.sample(edits, len(edits)):
            getattr(editor, edit)()
            followed = [project.refreshed() for project in followed]
            name = chance.choice(list(followed[0].facts.types))
            questions = chance.sample(list(QUESTIONS), len(QUESTIONS) - 3)
            fresh = processes.submit(fresh_answers, top, questions, name)
            projects = [*followed, fcamine.load(top), fcamine.load(top)]
            for project in chance.sample(projects, len(projects)):
                assert answers(project, questions, name) == fresh.result(), edit
                assert project.refreshed() is project
