"""What a source file is and what it names, found by searching its bytes without a parser."""

import re
from collections.abc import Collection

from fcamine.sources.reasons import BENCHMARK, TEST

_COMMENT = rb"//[^\r\n]*|/\*.*?(?:\*/|\Z)"
_LITERAL = rb'""".*?(?:"""|\Z)|"(?:[^"\\\r\n]|\\.)*+"?|' + rb"'(?:[^'\\\r\n]|\\.){1,6}'"
_NOT_CODE = re.compile(_COMMENT + b"|" + _LITERAL, re.DOTALL)
_NAME = rb"[\w$\x80-\xff]++(?:\s*+\.\s*+[\w$\x80-\xff]++)*+"
_PACKAGE = re.compile(
    rb"%b|%b|\bpackage\s++(%b)|(?<![\w.])(import|class|interface)\s" % (_COMMENT, _LITERAL, _NAME),
    re.DOTALL,
)
_IMPORT = re.compile(rb"import\s++(?:static\s++)?(%b)" % _NAME)
_DECLARED = re.compile(
    rb"\b(?<![.:])"  # `A.class` and `A::class` declare nothing
    rb"(?:class|interface|object|trait|enum|record|typealias)\s++(?=([\w\x80-\xff]++))"
)

_FRAMEWORKS = {
    TEST: (
        *("org.junit", "junit.framework", "org.testng", "spock.lang", "kotlin.test"),
        *("org.scalatest", "io.kotest", "net.jqwik", "io.cucumber", "org.openjdk.jcstress"),
        "com.code_intelligence.jazzer",
    ),
    BENCHMARK: ("org.openjdk.jmh", "com.google.caliper", "io.gatling", "androidx.benchmark"),
}
_CASE = {
    TEST: re.compile(
        rb"@(?:[\w.]++(?<=Test)|TestFactory|TestTemplate|Nested|Property|Theory|RunWith|Suite)\b"
        rb"|@(?:Given|When|Then)\b|\bpublic\s++void\s++test\w*+\s*+\(\s*+\)"
        rb"|\bvoid\s++fuzzerTestOneInput\b|\bstatic\s++[\w.]*Test\s++suite\s*+\("
        rb"|\bextends\s++\w*(?:Specification|Suite|Spec)\b"
    ),
    BENCHMARK: re.compile(
        rb"@(?:[\w.]++(?<=Benchmark)|Macrobenchmark|State|BeforeExperiment)\b"
        rb"|\bextends\s++(?:Simulation|SimpleBenchmark)\b"
    ),
}
_NEEDS_SUBCLASS = re.compile(rb"[^{]*?\b(?:abstract|interface)\b")
_ARGUMENTS = re.compile(rb"\([^()]*+\)")


def declared_package(data: bytes) -> str:
    """The package of a file; empty if it declares none.

    >>> declared_package(b"/* package no; */ package a . b;"), declared_package(b"class A {}")
    ('a.b', '')
    """
    for match in _PACKAGE.finditer(data):
        if match[1] or match[2]:  # the second comes after any package
            return b"".join((match[1] or b"").split()).decode(errors="replace")
    return ""


def imported_names(data: bytes) -> list[bytes]:
    """What a file imports. An import with `*` gives the name before that."""
    return _IMPORT.findall(data)


def declared_classes(data: bytes) -> set[str]:
    """The simple names of the classes in a file of any JVM language, nested ones included."""
    return {name.decode(errors="replace") for name in _DECLARED.findall(code_only(data))}


def code_only(data: bytes) -> bytes:
    """The source without its comments and literals."""
    return _NOT_CODE.sub(b" ", data)


def case_kind(data: bytes, own_packages: Collection[str] = ()) -> str | None:
    """Whether a file is a test or a benchmark that a framework can run.

    An abstract test is not one, since test kits offer those to their users. Nor is a class that
    has its test nested in it. A framework among the project's `own_packages` does not count.

    >>> case_kind(b"import org.junit.Test; class A { @Test void adds() {} }")
    'test source'
    >>> case_kind(b"import org.junit.Assert; /** Call it in a @Test. */ class A {}")
    """
    imports = b" %b." % b". ".join(imported_names(data))
    for kind in (BENCHMARK, TEST):
        frameworks = (each for each in _FRAMEWORKS[kind] if each not in own_packages)
        if any(b" %b." % each.encode() in imports for each in frameworks):
            code = code_only(data)
            is_abstract = kind == TEST and _NEEDS_SUBCLASS.match(_ARGUMENTS.sub(b"", code))
            if not is_abstract and _is_in_outer_class(_CASE[kind], code):
                return kind
    return None


def _is_in_outer_class(mark: re.Pattern[bytes], code: bytes) -> bool:
    depth = start = 0
    for match in mark.finditer(code):
        depth += code.count(b"{", start, match.start()) - code.count(b"}", start, match.start())
        start = match.start()
        if depth <= 1:
            return True
    return False


def own_frameworks(packages: Collection[str]) -> set[str]:
    """The frameworks of which these packages are the source."""
    return {
        framework
        for known in _FRAMEWORKS.values()
        for framework in known
        if any(f"{package}.".startswith(f"{framework}.") for package in packages)
    }
