"""Decide which source roots are the project's own code.

Each SRC is judged on its own, by the names of its folders and by what its files are. Then all
that the chosen code depends on is chosen too, whatever it is called.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct

from fcamine.runtime.cache import Cache
from fcamine.sources.contents import case_kind, own_frameworks
from fcamine.sources.files import JAVA, SourceFile, read_ascii
from fcamine.sources.hints import BENCHMARK_WORDS, Certainty, NameHint, hints, words
from fcamine.sources.layout import in_test_source_set
from fcamine.sources.listing import FileTree
from fcamine.sources.reasons import BENCHMARK, BUILD_LOGIC, OLDER, SAMPLE, TEST
from fcamine.sources.references import RootIndex
from fcamine.sources.roots import Root, find_roots
from fcamine.sources.samples import build_variants, is_collection, is_program, unnamed_samples

_PROBES = 12
"""How many files of a root are opened first, to see whether any is a test."""
_SHARE_IF_HINTED = 0.2
"""A root whose name hints at tests or benchmarks is left out if this share of its files are."""
_SHARE_IF_NOT = 0.5
_LARGE_SUITE = 50
"""So many tests count as a suite even among more helpers, and are not all read if one is used."""
_NAMED_AS_CASE = re.compile(r"Test(?=[A-Z_])|(?:Tests?|TestCase|IT|Spec|Bench(?:mark)?s?)$")


class Verdict(Struct, eq=False):
    """A root, or the part of one that is judged apart from the rest."""

    root: Root
    shown: str
    """Its path among all SRCs."""
    reasons: list[str]
    """All that it is other than production code, the outermost first."""
    is_kit: bool = False
    """Whether it is read although its name speaks of tests."""
    is_test_only: bool = False
    """Whether it is in a source set such as `src/test`, which production code cannot use."""
    tests_and_samples: list["Verdict"] = []
    """Those of an older version. If that is read after all, they no longer count as older."""

    def is_read(self, allowed: Collection[str]) -> bool:
        return all(reason in allowed for reason in self.reasons)


def judge(tree: FileTree, false_outputs: Collection[str]) -> list[Verdict]:
    """What each root of one SRC is."""
    verdicts = _Judge(tree, false_outputs).verdicts()
    production = _production(verdicts)
    samples = set(unnamed_samples(production))
    variants = set(build_variants(_samples(verdicts), production))
    for each in verdicts:
        if each.root in samples:
            each.reasons = [SAMPLE]
        elif each.root in variants:
            each.reasons = []
    _accept_if_nothing_else(verdicts, tree.above)
    return verdicts


def read_dependencies(
    verdicts: Sequence[Verdict],
    allowed: Collection[str],
    excluded: Collection[str],
    cache: Cache,
    key: object,
) -> None:
    """Clear the reasons of each root that the code to be read depends on.

    A root is read if all its reasons are `allowed`. Files with an `excluded` path are not read.
    The files that depend on no other root are kept in the cache under `key`.
    """
    java = [each for each in verdicts if each.root.language == JAVA]
    pending = [each for each in java if each.is_read(allowed)]
    declared = {name for each in pending for name in each.root.names()}
    left_out = {
        each.root: each
        for each in java
        if not (each.is_read(allowed) or each.is_test_only or _is_copy(each.root, declared))
    }
    if not (index := RootIndex(left_out, declared)):
        return
    with index.cached(cache, key):
        while pending and left_out:
            verdict = pending.pop()
            files = (each for each in verdict.root.classes() if each[1].path not in excluded)
            for root in (root for each in files for root in index.used_by(*each)):
                # A test kit may use the project's tests, which does not make them production code.
                if root in left_out and not (verdict.is_kit and TEST in left_out[root].reasons):
                    pending.append(used := left_out.pop(root))
                    used.reasons = []
                    for each in used.tests_and_samples:
                        each.reasons = [reason for reason in each.reasons if reason != OLDER]


def _is_copy(root: Root, declared: set[tuple[str, str]]) -> bool:
    """Whether most of its classes are also among those that are read, as in `target/checkout`."""
    names = root.names()
    return 2 * len(declared.intersection(names)) > len(names)


class _Judge:
    """Decides what each root of one SRC is, by its name and by its files."""

    def __init__(self, tree: FileTree, false_outputs: Collection[str]) -> None:
        self._tree = tree
        self._false_outputs = {folder.removeprefix(tree.prefix) for folder in false_outputs}
        self._roots = find_roots(tree)
        plain = [root for root in self._roots if not self._hints(root, ())]
        self._frameworks = own_frameworks({name for root in plain for name in root.packages})
        self._own_words = _own_words(plain) | _words_around(self._roots)
        self._build_logic = tree.build_logic()
        self._is_named_as_tests = _is_named_as_tests(tree.above)

    def verdicts(self) -> list[Verdict]:
        return [verdict for root in self._roots for verdict in self._verdicts(root)]

    def _hints(self, root: Root, own_words: Collection[str]) -> list[NameHint]:
        return hints(root.path, self._tree.above, own_words, self._false_outputs)

    def _verdicts(self, root: Root) -> list[Verdict]:
        above, shown = self._tree.above, self._tree.prefix + root.path
        name_hints = self._hints(root, self._own_words)
        if f"{shown}/".startswith(self._build_logic):
            name_hints.append(NameHint(BUILD_LOGIC))
        reasons = [hint.reason for hint in name_hints if self._holds(hint, root)]
        if reasons:
            is_test_only = in_test_source_set([*above[-3:], *root.path.split("/")])
            reasons = list(dict.fromkeys(reasons))
            if reasons == [TEST] and not is_test_only and root.count() > _LARGE_SUITE:
                files = ((package, f) for package, own in root.packages.items() for f in own)
                return [_of_one_file(root, shown, package, file, TEST) for package, file in files]
            return [Verdict(root, shown, reasons, is_test_only=is_test_only)]
        if self._is_named_as_tests:
            return [Verdict(root, shown, [])]
        cases = self._cases(root, thorough=bool(name_hints))
        if reason := self._reason_by_content(root, name_hints, cases):
            return [Verdict(root, shown, [reason])]
        is_kit = any(hint.reason == TEST for hint in name_hints)
        if root.is_standard or not cases:
            return [Verdict(root, shown, [], is_kit)]
        return [*_set_apart(root, shown, cases), Verdict(root, shown, [], is_kit)]

    def _holds(self, hint: NameHint, root: Root) -> bool:
        """Whether a name settles what a root is."""
        if hint.certainty == Certainty.LIKELY and hint.reason in (SAMPLE, BENCHMARK):
            return not self._is_tested_library(root)
        return hint.certainty == Certainty.SURE

    def _is_tested_library(self, root: Root) -> bool:
        """Samples and benchmarks are there to be run, and their classes seldom have tests."""
        is_tested = _is_in(root, "main") and _are_tests_of(root, self._tests_beside(root))
        return is_tested and not any(map(is_program, root.files))

    def _cases(self, root: Root, thorough: bool) -> dict[SourceFile, str]:
        """The test cases and benchmarks in a root, each with which of the two it is."""
        files = [file for _, file in root.classes()]
        probes = files[:: max(1, len(files) // _PROBES)]
        if not root.is_standard:
            probes += [file for file in files if _NAMED_AS_CASE.search(file.stem)]
        if not (thorough or any(map(self._kind, probes))):
            return {}
        return {file: kind for file in files if (kind := self._kind(file))}

    def _kind(self, file: SourceFile) -> str | None:
        return case_kind(read_ascii(file), self._frameworks)

    def _reason_by_content(
        self, root: Root, name_hints: list[NameHint], cases: dict[SourceFile, str]
    ) -> str | None:
        """TEST or BENCHMARK if its files show that, where its name leaves a doubt."""
        share = _SHARE_IF_HINTED if name_hints else _SHARE_IF_NOT
        if cases and len(cases) >= share * root.count() and not _has_subjects(root, cases):
            return Counter(cases.values()).most_common(1)[0][0]
        certainties = [hint.certainty for hint in name_hints if hint.reason == TEST]
        if not certainties:
            return None
        # A kit for other people's tests has tests of its own classes, if it has any tests.
        tests = self._tests_beside(root) or self._suites_around(root)
        is_in_doubt = Certainty.LIKELY in certainties or len(tests) >= min(
            root.count(), _LARGE_SUITE
        )
        return TEST if is_in_doubt and not _are_tests_of(root, tests) else None

    def _suites_around(self, root: Root) -> list[SourceFile]:
        """The files of the modules that have only tests, and share a folder for tests with it."""
        folder = root.source_sets.rpartition("/")[0].rpartition("/")[0]
        name_hints = hints(folder.rpartition("/")[2], own_words=self._own_words)
        if not any(hint.reason == TEST for hint in name_hints):
            return []
        near = [each for each in self._roots if each.path.startswith(f"{folder}/")]
        with_code = {each.source_sets for each in near if not _is_in(each, "test")}
        return [file for each in near if each.source_sets not in with_code for file in each.files]

    def _tests_beside(self, root: Root) -> list[SourceFile]:
        """The files in its module's `src/test`."""
        start = f"{root.source_sets}/test/"
        return [file for each in self._roots if each.path.startswith(start) for file in each.files]


def _own_words(roots: list[Root]) -> set[str]:
    """In a tool for benchmarking, "benchmark" is in most packages and marks nothing."""
    uses: Counter[str] = Counter()
    for root in roots:
        for package, files in root.packages.items():
            uses.update(dict.fromkeys(BENCHMARK_WORDS.intersection(package.split(".")), len(files)))
    total = sum(len(root.files) for root in roots)
    return {word for word, count in uses.items() if 2 * count > total}


def _words_around(roots: list[Root]) -> set[str]:
    """A folder that holds everything, as `demo` does in `demo.zip`, sets nothing apart."""
    shared = posixpath.commonpath([root.path for root in roots]) if roots else ""
    return set(words(shared))


def _is_named_as_tests(above: Sequence[str]) -> bool:
    """Whoever names `src/test/java` means the tests in it."""
    name_hints = hints("/".join(above[-2:]), above[:-2]) if above[-1:] == ("java",) else []
    name_hints += hints(above[-1], above[:-1])
    return any(hint in (NameHint(TEST), NameHint(BENCHMARK)) for hint in name_hints)


def _subject(file: SourceFile) -> str:
    """The class that a test is named after; empty if it is not named as a test."""
    subject = _NAMED_AS_CASE.sub("", file.stem)
    return subject if subject != file.stem else ""


def _are_tests_of(root: Root, tests: list[SourceFile]) -> bool:
    """Whether one of the tests is named after one of its classes."""
    return not {file.stem for file in root.files}.isdisjoint(map(_subject, tests))


def _is_in(root: Root, source_set: str) -> bool:
    return f"{root.path}/".startswith(f"{root.source_sets}/{source_set}/")


def _has_subjects(root: Root, cases: Collection[SourceFile]) -> bool:
    """Whether the tests lie beside the classes that they test."""
    others = {file.stem for file in root.files if file not in cases}
    return 4 * sum(_subject(file) in others for file in cases) >= len(cases)


def _set_apart(root: Root, shown: str, cases: dict[SourceFile, str]) -> list[Verdict]:
    """Take the tests out of a root that also holds production code, each to be judged alone."""
    verdicts: list[Verdict] = []
    for package, files in root.packages.items():
        apart = {file: cases[file] for file in files if file in cases}
        # In a package for tests, the other files are their helpers.
        if 4 * len(apart) >= len(files) and not {"test", "tests"}.isdisjoint(package.split(".")):
            apart = dict.fromkeys(files, TEST) | apart
        root.packages[package] = [file for file in files if file not in apart]
        verdicts += (_of_one_file(root, shown, package, file, kind) for file, kind in apart.items())
    return verdicts


def _of_one_file(root: Root, shown: str, package: str, file: SourceFile, kind: str) -> Verdict:
    part = Root(root.path, root.language, root.is_standard, {package: [file]})
    return Verdict(part, shown, [kind])


def _accept_if_nothing_else(verdicts: list[Verdict], above: Sequence[str]) -> None:
    """A project that has only samples or tests is still read, and so is a named output folder."""
    if is_collection(_samples(verdicts), _production(verdicts)):
        _accept(verdicts, {SAMPLE})
    for reasons in ({SAMPLE}, {TEST, BENCHMARK}, {SAMPLE, TEST, BENCHMARK}):
        if not _production(verdicts):
            _accept(verdicts, reasons)
    # Whoever names `target` means what is in it, although that is all generated.
    if not _production(verdicts) and hints(above[-1]):
        _accept(verdicts, {reason for each in verdicts for reason in each.reasons})


def _accept(verdicts: list[Verdict], reasons: set[str]) -> None:
    for each in verdicts:
        if reasons.issuperset(each.reasons) or reasons == {SAMPLE}:
            each.reasons = [reason for reason in each.reasons if reason not in reasons]


def _production(verdicts: list[Verdict]) -> list[Root]:
    return [each.root for each in verdicts if not each.reasons and any(each.root.classes())]


def _samples(verdicts: list[Verdict]) -> list[Root]:
    return [each.root for each in verdicts if each.reasons == [SAMPLE]]
