"""What the names of a source root's folders say about the code in it."""

import re
from collections.abc import Collection, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from fcamine.sources.layout import (
    DOMAINS,
    LANGUAGE_FOLDER,
    TEST_SOURCE_SET,
    is_module_in_src,
    is_source_set,
    standard_root_depth,
)
from fcamine.sources.reasons import (
    BENCHMARK,
    BUILD_LOGIC,
    GENERATED,
    HIDDEN,
    OUTPUT,
    RESOURCES,
    SAMPLE,
    TEST,
)


class Certainty(IntEnum):
    """How far a name can be trusted. Unless it is SURE, `selection` also looks at the files."""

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
_OTHER_TEST_SOURCE_SETS = {"integration", "integ", "functional", "acceptance", "smoke", "fuzz"}
_BENCHMARK_SOURCE_SETS = {"jmh", "gatling", "perf", "performance"}
_PLACEHOLDER_DOMAIN = re.compile(rf"^(?:{'|'.join(sorted(DOMAINS))})\.example\b")
_GENERATED_FOLDER = re.compile(
    r"gen|gensrc|(src|xtend)[-_]gen|gen[-_](src|java)|(src[-_])?generated([-_A-Z].*)?"
)
_OUTPUT_FOLDER = re.compile(r"target|build|out|bin|dist|bazel-(out|bin|genfiles)")
_BUILD_LOGIC_FOLDERS = {"buildSrc", "build-logic", "buildLogic", "build-conventions"}
_OPENJDK_FOLDERS = {"src", "share", "unix", "linux", "macosx", "windows", "aix", "bsd", "solaris"}
"""In these, `classes` holds source."""
_WORD = re.compile(r"e2e|test(?=util|helper|support|common|fixture)|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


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
    kept: list[NameHint] = []
    for hint in found:
        # A sample among tests is their input.
        if hint and not (hint.reason == SAMPLE and NameHint(TEST) in kept):
            kept.append(hint)
    return kept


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
    is_in_main = above[-2:] == ["main", "java"] and is_source_set(above, position - 2)
    if is_in_main or (name == "example" and DOMAINS & {*above[-1:]}):
        return None  # a package, which may be called anything
    if name in _BUILD_LOGIC_FOLDERS:
        return NameHint(BUILD_LOGIC)
    is_module = (
        below[:2] == ["src", "main"]
        or (below[:1] == ["src"] and standard_root_depth(below[:4]) > 0)
        or is_module_in_src(folders, position)
    )
    if not is_module and (reason := _by_place(name, above, below)):
        return NameHint(reason)
    name_words = words(_PLACEHOLDER_DOMAIN.sub("", name))
    return _by_words([word for word in name_words if word not in own_words])


def _by_place(name: str, above: list[str], below: list[str]) -> str | None:
    """The names that tools give to folders. A module may have such a name and mean nothing."""
    if name == "resources" and is_source_set([*above, name], len(above) - 1):
        return RESOURCES
    if _GENERATED_FOLDER.fullmatch(name):
        return GENERATED
    if is_named_as_output(name) or (name == "classes" and _OPENJDK_FOLDERS.isdisjoint(above[-1:])):
        return OUTPUT
    if _TEST_FOLDER.fullmatch(name) or (name == "junit" and below[:1] == ["src"]):
        return TEST
    if above[-1:] != ["src"]:
        return None
    holds_language = bool(below and LANGUAGE_FOLDER.fullmatch(below[0]))
    if TEST_SOURCE_SET.fullmatch(name) or (holds_language and name in _OTHER_TEST_SOURCE_SETS):
        return TEST
    if name == "jmh" or (holds_language and name in _BENCHMARK_SOURCE_SETS):
        return BENCHMARK
    return SAMPLE if name in ("site", "doc") else None


def _by_words(name_words: list[str]) -> NameHint | None:
    """The names that people give to modules."""
    if not BENCHMARK_WORDS.isdisjoint(name_words):
        return NameHint(BENCHMARK, _certainty(name_words))
    if not _TEST_WORDS.isdisjoint(name_words) or _KIND_OF_TEST.search(" ".join(name_words)):
        return NameHint(TEST if _MAYBE_BENCHMARK_WORDS.isdisjoint(name_words) else BENCHMARK)
    if not _SAMPLE_WORDS.isdisjoint(name_words) or _MANUAL_WORDS.intersection(name_words[-1:]):
        return NameHint(SAMPLE, _certainty(name_words))
    if name_words in (["doc"], ["snippets"], ["playground"], ["howto"], ["cookbook"]):
        return NameHint(SAMPLE)
    if name_words in (["fuzz"], ["fuzzing"], ["test", "common"], ["test", "shared"]):
        return NameHint(TEST)
    if not _MAYBE_BENCHMARK_WORDS.isdisjoint(name_words):
        return NameHint(BENCHMARK, Certainty.POSSIBLE)
    if _serves_tests(name_words):
        return NameHint(TEST, Certainty.LIKELY)
    return None if _MAYBE_TEST_WORDS.isdisjoint(name_words) else NameHint(TEST, Certainty.POSSIBLE)


def _certainty(name_words: list[str]) -> Certainty:
    """`sample-store` may store samples, but `store-sample` and `sample-app` are samples."""
    marks = BENCHMARK_WORDS | _SAMPLE_WORDS | _MANUAL_WORDS | _PROGRAM_WORDS
    is_subject = marks.intersection(name_words) <= _ALSO_SUBJECTS and name_words[-1] not in marks
    return Certainty.LIKELY if is_subject else Certainty.SURE


def _serves_tests(name_words: list[str]) -> bool:
    if "kit" in name_words or "framework" in name_words:
        return False
    if name_words[:1] == ["test"] or name_words[-2:] == ["testing", "support"]:
        return True
    return bool(_SUPPORT_OF_KIND.search(" ".join(name_words)))
