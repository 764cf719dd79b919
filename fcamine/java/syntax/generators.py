"""Tell code that a tool wrote by the marks that generators leave in it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from fcamine.facts.names import simple_name

if TYPE_CHECKING:  # recipes read headers too, and need no parser
    from fcamine.java.syntax.code import ClassCode
    from fcamine.java.syntax.prose import Prose

_BY_TOOL = r"(?:(?:auto(?:matically)?|mechanically|machine)[- ]?)"
_TAG = re.compile(r"@(?:mbg\.?|ibator|abator)?generated\b(?!\s+NOT)")
"""MyBatis Generator and EMF tag each member. `@generated NOT` is one that was then edited."""
_SAYS_SO = re.compile(
    r"\bthis\s+(?:\w+\s+)?(?:file|class|interface|enum|code|source)\s+"
    rf"(?:is|was|has\s+been)\s+(?:an?\s+)?(?:{_BY_TOOL}generated|generated\s+"
    r"(?:by|from|using|with|automatically|file|code)|generated\s*[.!,:-])"
    rf"|\bthis\s+is\s+(?:an?\s+)?{_BY_TOOL}?generated\s+(?:file|class|code|source)"
    rf"|\bgenerated\b.{{0,80}}\bdo\s+not\s+(?:edit|modify|change)\b"
    rf"|^[ \t/*]*+{_BY_TOOL}generated\s+(?:by|from|file|code)\b",
    re.IGNORECASE | re.MULTILINE,
)
_IN_HEADER = re.compile(
    rf"^[ \t/*#=!<-]*+(?:code\s+|file\s+)?{_BY_TOOL}?generated\b"
    r"(?:\s+(?:by|from|with|using|on|at|file|code|source|automatically)\b|[ \t*/.!=>-]*+$)"
    r"|\bdo\s+not\s+edit\b(?!.{0,30}(?:licen[cs]e|copyright|header|notice))"
    r"|\bdo\s+not\s+(?:modify|change)\b.{0,80}\bgenerated\b"
    r"|^[ \t/*]*+\$ANTLR\b|\bthe\s+following\s+code\s+was\s+generated\b",
    re.IGNORECASE | re.MULTILINE,
)
"""In a type's own Javadoc these words may well be about what the type does."""
_ANNOTATIONS = {"Generated", "GrpcGenerated", "DaggerGenerated", "AvroGenerated"}
_KEYWORDS = (b"generated", b"do not edit", b"$antlr")


def has_generator_header(header: bytes) -> bool:
    """Whether the comments at the top of a file say that a tool wrote it.

    >>> has_generator_header(b"// Generated from Java.g4 by ANTLR 4.13")
    True
    >>> has_generator_header(b"// TODO: Auto-generated Javadoc")
    False
    """
    return _matches(header, _IN_HEADER, _SAYS_SO, _TAG)


def is_marked_generated(code: ClassCode, annotations: tuple[str, ...], prose: Prose) -> bool:
    """Whether a type's annotations or Javadoc say so, or its members do."""
    if not _ANNOTATIONS.isdisjoint(map(simple_name, annotations)):
        return True
    if any(member.declaration.name == "GeneratedCriteria" for member in code.classes):
        return True  # MyBatis Generator's `Example` classes have it even with comments turned off
    if prose.javadoc and _matches(prose.javadoc, _SAYS_SO, _TAG):
        return True
    tagged = [c for c in prose.member_javadocs if b"generated" in c and _matches(c, _TAG)]
    return 2 * len(tagged) > len(code.fields) + len(code.methods) + len(code.constants)


def _matches(comment: bytes, *patterns: re.Pattern[str]) -> bool:
    """Few comments have a keyword, and testing for one is much faster than the search."""
    has_keyword = any(map(comment.lower().__contains__, _KEYWORDS))
    return has_keyword and any(pattern.search(comment.decode()) for pattern in patterns)
