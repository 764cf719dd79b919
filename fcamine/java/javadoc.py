"""The first sentence of a type's Javadoc, as plain text."""

import html
import re

_LONGEST = 300
_TOKEN = re.compile(
    r"""(?P<javadoc> /\*\*(?!/) .*? \*/ | (?: ///[^\n]*\s* )+ )
      | /\* .*? \*/ | //[^\n]* | "{3} .*? "{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | (?P<sign> [;{}()] )
      | \b (?:class|interface|enum|record) \s+ (?P<name> [\w$]+ )""",
    re.VERBOSE | re.DOTALL,
)
_MARGIN = re.compile(r"\A/\*+|\*+/\Z|^[ \t]*(?:\*+(?!/)|/{3,})", re.MULTILINE)
_INLINE_TAG = re.compile(r"\{@(\w+)\s*((?:[^{}]|\{[^{}]*\})*)\}")
_REFERENCE = re.compile(r"([^\s(]*(?:\([^)]*\))?)\s*(.*)", re.DOTALL)
_BREAK = re.compile(r"\n\s*\n|</?(?:p|pre|ul|ol|dl|table|h\d|hr|blockquote)\b[^>]*>", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?[a-z][^<>]*>|</?[A-Z]{2,}[^<>]*>|<!--.*?-->", re.DOTALL)
_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\betc)[.!?](?=\s|\Z)|[。！？]")
_TRAILER = re.compile(
    r"^\s*(?:@\w+|Created by\b|Copyright\b|Licensed\b).*", re.MULTILINE | re.DOTALL
)
_FILLERS = {"a", "an", "the", "this", "is", "class", "interface", "enum", "type"}


def summaries(source: str) -> dict[tuple[str, int], str]:
    """The summary of each documented type in a file, by its simple name and the line of that."""
    found = {}
    comment, depth, line, seen = "", 0, 1, 0
    for token in _TOKEN.finditer(source):
        if token["javadoc"]:
            comment = token["javadoc"]
        elif token["name"] and comment:
            line += source.count("\n", seen, token.end())
            seen = token.end()
            sentence = first_sentence(comment)
            found[token["name"], line] = sentence if says_more(sentence, token["name"]) else ""
        elif token["sign"] in ("(", ")"):  # an annotation's values may hold braces
            depth += 1 if token["sign"] == "(" else -1
        elif token["sign"] and depth <= 0:
            comment = ""
    return found


def first_sentence(comment: str) -> str:
    r"""
    >>> first_sentence("/** A {@link a.Task task}, e.g. of {@code List<T>}. More.\n * @since 2 */")
    'A task, e.g. of List<T>.'
    """
    text = _TRAILER.sub("", _MARGIN.sub("", comment.strip()))
    for paragraph in _BREAK.split(_INLINE_TAG.sub(_inline, text)):
        if words := " ".join(html.unescape(_HTML_TAG.sub("", paragraph)).split()):
            end = _END.search(words)
            sentence = words[: end.end()] if end else words
            return sentence if len(sentence) <= _LONGEST else sentence[: _LONGEST - 1] + "…"
    return ""


def says_more(sentence: str, name: str) -> bool:
    """Whether it has any word beyond a type's own name.

    >>> says_more("The task runner class.", "TaskRunner"), says_more("Runs tasks.", "TaskRunner")
    (False, True)
    """
    words = [word for word in re.findall(r"\w+", sentence.lower()) if word not in _FILLERS]
    return "".join(words) not in name.lower()


def _inline(tag: re.Match[str]) -> str:
    name, text = tag.groups()
    if name.startswith("link") and (reference := _REFERENCE.match(text)):
        type_, _, member = reference[1].partition("#")
        simple = re.sub(r"\A(?:[a-z]\w*\.)+", "", type_)
        return reference[2] or ".".join(filter(None, (simple, member)))
    return html.escape(text) if name in ("code", "literal") else text
