"""What the names of a source root's folders say about the code in it."""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

TEST = "test source"
BENCHMARK = "benchmark source"
SAMPLE = "sample source"
GENERATED = "generated source"
OUTPUT = "build output"
BUILD_LOGIC = "build logic"
RESOURCES = "resources"
HIDDEN = "hidden folder"
DEPENDENCIES = "dependencies"
OLDER = "older version"
WORKTREE = "another git worktree"
EXCLUDED = "excluded"
SETTINGS = {TEST: "tests", BENCHMARK: "tests", SAMPLE: "samples"}
"""What brings back the roots that are left out for each reason."""


class Certainty(IntEnum):
    """How much a name is worth. `selection` says what settles the lesser two."""

    POSSIBLE = 1
    """`acme-test` may be tests, or a kit with which the users of Acme write theirs."""
    LIKELY = 2
    """`test-support` mostly serves the project's own tests, and `demo-web` is mostly a sample."""
    SURE = 3


class NameHint(NamedTuple):
    reason: str
    certainty: Certainty = Certainty.SURE


BENCHMARK_WORDS = frozenset(
    {"bench", "benches", "benchmark", "benchmarks", "microbench", "microbenchmark"}
    | {"microbenchmarks", "macrobenchmark"}
)
_MAYBE_BENCHMARK_WORDS = {"jmh", "perf", "performance", "benchmarking", "caliper"}
_SAMPLE_WORDS = {
    *("sample", "samples", "example", "examples", "demo", "demos", "tutorial", "tutorials"),
    *("showcase", "quickstart", "quickstarts", "sampleapp", "demoapp", "codelab", "codelabs"),
}
_ALSO_SUBJECTS = {"sample", "demo", "benchmark"}
"""A laboratory has samples, a bank has demo accounts, and a fund has a benchmark."""
_PROGRAM_WORDS = {"app", "apps", "application", "project", "code", "plugin", "module"}
_MANUAL_WORDS = {"docs", "documentation", "userguide"}
_TEST_WORDS = {"tests", "testsuite", "testsuites", "itest", "itests", "e2e", "jcstress"}
_MAYBE_TEST_WORDS = {"test", "testing", "testkit", "tck", "it", "its", "spec", "specs", "qa"}
_KINDS_OF_TEST = (
    "j?unit|integ(?:ration)?|int|functional|system|e2e|smoke|acceptance|regression|fuzz|stress"
    "|load|perf(?:ormance)?|robo|instrumentation|compat(?:ibility)?|interop"
)
_TEST_FOLDER = re.compile(
    rf"""(?: (?:src|java|{_KINDS_OF_TEST}) [-_.]? )?
         tests? (?: [-_.]? (?:src|sources?|java|cases|data|fixtures|suite) )?
       | .+ \. tests?  # an Eclipse test bundle
       | tst""",
    re.IGNORECASE | re.VERBOSE,
)
_KIND_OF_TEST = re.compile(
    rf"\b(?:{_KINDS_OF_TEST}) ?test(?:s|ing)?\b|\btest ?(?:suite|cases|apps?|projects?)\b"
)
_SUPPORT_OF_KIND = re.compile(rf"\btest(?:ing)? (?!j?unit\b)(?:{_KINDS_OF_TEST})$")
"""As in `acme-testing-system`. But `acme-testing-junit` is a kit for the users of JUnit."""
# A source set is the folder below `src` in Maven and Gradle: `androidTest`, but not `latest`.
_TEST_SOURCE_SET = re.compile(r"it|itest|(.+[-_])?tests?([-_A-Z0-9].*)?|.+Tests?([-_A-Z0-9].*)?")
_OTHER_TEST_SOURCE_SETS = {"integration", "integ", "functional", "acceptance", "smoke", "fuzz"}
_BENCHMARK_SOURCE_SETS = {"jmh", "gatling", "perf", "performance"}
_LANGUAGE_FOLDER = re.compile(r"java\d*|kotlin|groovy|scala(-[\d.]+)?")
_DOMAINS = {"com", "org", "net", "io"}
"""`src/com/java` is the package `com.java`."""
_PLACEHOLDER_DOMAIN = re.compile(rf"^(?:{'|'.join(sorted(_DOMAINS))})\.example\b")
_GENERATED_FOLDER = re.compile(
    r"gen|gensrc|(src|xtend)[-_]gen|gen[-_](src|java)|(src[-_])?generated([-_A-Z].*)?"
)
_OUTPUT_FOLDER = re.compile(r"target|build|out|bin|dist|bazel-(out|bin|genfiles)")
_BUILD_LOGIC_FOLDERS = {"buildSrc", "build-logic", "buildLogic", "build-conventions"}
_OPENJDK_FOLDERS = {"src", "share", "unix", "linux", "macosx", "windows", "aix", "bsd", "solaris"}
"""In these, `classes` holds source."""
_WORD = re.compile(r"e2e|test(?=util|helper|support|common|fixture)|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def source_root(path: str, package: str) -> str:
    """A file's folder less its package's folders; `.` for the top.

    >>> source_root("core/src/main/java/org/test/A.java", "org.test")
    'core/src/main/java'
    >>> source_root("test/A.java", "org.test"), source_root("flat/A.java", "org.test")
    ('.', 'flat')
    """
    folders, names = path.split("/")[:-1], package.split(".")
    while folders and names and folders[-1] == names.pop():
        folders.pop()
    return "/".join(folders) or "."


def upward(folder: str) -> Iterator[str]:
    """A folder and all above it.

    >>> list(upward("a/b"))
    ['a/b', 'a', '']
    """
    yield folder
    while folder:
        folder = folder.rpartition("/")[0]
        yield folder


def standard_root_depth(folders: Sequence[str]) -> int:
    """How many folders lead to the end of the last `src/SET/java` or the like; 0 if none do.

    >>> standard_root_depth(["app", "src", "main", "kotlin", "org"])
    4
    >>> standard_root_depth(["src", "org.app", "main", "java", "org"])
    4
    """
    for depth in range(len(folders), 2, -1):
        if _is_source_set(folders, depth - 2) and _LANGUAGE_FOLDER.fullmatch(folders[depth - 1]):
            return depth
    return 0


def resources_depth(folders: Sequence[str]) -> int:
    """How many folders lead to the end of the first `src/SET/resources`; 0 if none do."""
    places = (at for at, name in enumerate(folders) if name == "resources")
    return next((at + 1 for at in places if _is_source_set(folders, at - 1)), 0)


def module_in_src(root: str) -> str:
    """The folder of a module in Maven 4's `src/MODULE/main/java`; empty in any other layout.

    >>> module_in_src("lib/src/org.app/test/java"), module_in_src("lib/src/main/java")
    ('lib/src/org.app', '')
    """
    folders = root.split("/")
    return "/".join(folders[:-2]) if _is_module_in_src(folders, len(folders) - 3) else ""


def source_sets(root: str) -> str:
    """The folder that holds the `main` and `test` of a root's module, if that has them."""
    return module_in_src(root) or root.rpartition("src/")[0] + "src"


def _is_source_set(folders: Sequence[str], at: int) -> bool:
    if at < 1:
        return False
    is_in_src = folders[at - 1] == "src" and folders[at] not in _DOMAINS
    return is_in_src or _is_module_in_src(folders, at - 1)


def _is_module_in_src(folders: Sequence[str], at: int) -> bool:
    if not 0 < at < len(folders) - 2 or folders[at - 1] != "src":
        return False
    name, scope, language = folders[at : at + 3]
    return (
        scope in ("main", "test")
        and (language == "resources" or bool(_LANGUAGE_FOLDER.fullmatch(language)))
        and not (name == "main" or name in _DOMAINS or _TEST_SOURCE_SET.fullmatch(name))
    )


def in_test_source_set(folders: Sequence[str]) -> bool:
    """Build tools never let production code see what is in `src/test` and its like."""
    return any(
        _is_source_set(folders, at)
        and (name in ("jmh", "jcstress") or _TEST_SOURCE_SET.fullmatch(name))
        and (name == "test" or below.startswith("resources") or _LANGUAGE_FOLDER.fullmatch(below))
        for at, (name, below) in enumerate(pairwise(folders))
    )


def is_named_as_output(name: str) -> bool:
    return bool(_OUTPUT_FOLDER.fullmatch(name))


def hints(
    root: str,
    above: Sequence[str] = (),
    own_words: Collection[str] = (),
    false_outputs: Collection[str] = (),
) -> list[NameHint]:
    """What each folder of a root says, from the outside in.

    The folders `above` it are not judged. The project's `own_words` say nothing, and nor do
    the folders whose paths are among the `false_outputs`.

    >>> [hint.reason for hint in hints("examples/src/androidTest/java")]
    ['sample source', 'test source']
    >>> hints("build/src/main/java")
    []
    """
    folders = [*above, *root.split("/")]
    found = (
        _hint(folders, at, own_words)
        for at in range(len(above), len(folders))
        if "/".join(folders[len(above) : at + 1]) not in false_outputs
    )
    said: list[NameHint] = []
    for hint in found:
        # A sample among tests is their input.
        if hint and not (hint.reason == SAMPLE and NameHint(TEST) in said):
            said.append(hint)
    return said


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """The words in a folder's name.

    >>> words("acme-e2e.sampleApp2")
    ('acme', 'e2e', 'sample', 'app')
    """
    return tuple(word.lower() for word in _WORD.findall(name))


def _hint(folders: list[str], position: int, own_words: Collection[str]) -> NameHint | None:
    name, above, below = folders[position], folders[:position], folders[position + 1 :]
    if name.startswith(".") and name != ".":
        return NameHint(HIDDEN)
    is_in_main = above[-2:] == ["main", "java"] and _is_source_set(above, position - 2)
    if is_in_main or (name == "example" and _DOMAINS & {*above[-1:]}):
        return None  # a package, which may be called anything
    if name in _BUILD_LOGIC_FOLDERS:
        return NameHint(BUILD_LOGIC)
    is_module = (
        below[:2] == ["src", "main"]
        or (below[:1] == ["src"] and standard_root_depth(below[:4]) > 0)
        or _is_module_in_src(folders, position)
    )
    if not is_module and (reason := _by_place(name, above, below)):
        return NameHint(reason)
    said = words(_PLACEHOLDER_DOMAIN.sub("", name))
    return _by_words([word for word in said if word not in own_words])


def _by_place(name: str, above: list[str], below: list[str]) -> str | None:
    """The names that tools give to folders. A module may have such a name and mean nothing."""
    if name == "resources" and _is_source_set([*above, name], len(above) - 1):
        return RESOURCES
    if _GENERATED_FOLDER.fullmatch(name):
        return GENERATED
    if is_named_as_output(name) or (name == "classes" and _OPENJDK_FOLDERS.isdisjoint(above[-1:])):
        return OUTPUT
    if _TEST_FOLDER.fullmatch(name) or (name == "junit" and below[:1] == ["src"]):
        return TEST
    if above[-1:] != ["src"]:
        return None
    is_source_set = bool(below and _LANGUAGE_FOLDER.fullmatch(below[0]))
    if _TEST_SOURCE_SET.fullmatch(name) or (is_source_set and name in _OTHER_TEST_SOURCE_SETS):
        return TEST
    if name == "jmh" or (is_source_set and name in _BENCHMARK_SOURCE_SETS):
        return BENCHMARK
    return SAMPLE if name in ("site", "doc") else None


def _by_words(said: list[str]) -> NameHint | None:
    """The names that people give to modules."""
    if not BENCHMARK_WORDS.isdisjoint(said):
        return NameHint(BENCHMARK, _certainty(said))
    if not _TEST_WORDS.isdisjoint(said) or _KIND_OF_TEST.search(" ".join(said)):
        return NameHint(TEST if _MAYBE_BENCHMARK_WORDS.isdisjoint(said) else BENCHMARK)
    if not _SAMPLE_WORDS.isdisjoint(said) or _MANUAL_WORDS.intersection(said[-1:]):
        return NameHint(SAMPLE, _certainty(said))
    if said in (["doc"], ["snippets"], ["playground"], ["howto"], ["cookbook"]):
        return NameHint(SAMPLE)
    if said in (["fuzz"], ["fuzzing"], ["test", "common"], ["test", "shared"]):
        return NameHint(TEST)
    if not _MAYBE_BENCHMARK_WORDS.isdisjoint(said):
        return NameHint(BENCHMARK, Certainty.POSSIBLE)
    if _serves_tests(said):
        return NameHint(TEST, Certainty.LIKELY)
    return None if _MAYBE_TEST_WORDS.isdisjoint(said) else NameHint(TEST, Certainty.POSSIBLE)


def _certainty(said: list[str]) -> Certainty:
    """`sample-store` may store samples, but `store-sample` and `sample-app` are samples."""
    marks = BENCHMARK_WORDS | _SAMPLE_WORDS | _MANUAL_WORDS | _PROGRAM_WORDS
    is_subject = marks.intersection(said) <= _ALSO_SUBJECTS and said[-1] not in marks
    return Certainty.LIKELY if is_subject else Certainty.SURE


def _serves_tests(said: list[str]) -> bool:
    if "kit" in said or "framework" in said:
        return False
    if said[:1] == ["test"] or said[-2:] == ["testing", "support"]:
        return True
    return bool(_SUPPORT_OF_KIND.search(" ".join(said)))
