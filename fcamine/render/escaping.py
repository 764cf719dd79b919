"""Keep the user's names and paths mere text, wherever they are written."""

import re

CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "?")
"""A translation table for all control characters but tab and line feed."""


def without_controls(text: str) -> str:
    """`text` without the characters that would let it steer a terminal."""
    return text.translate(CONTROLS)


def spreadsheet_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula.

    >>> spreadsheet_cell("=1+1"), spreadsheet_cell(-1)
    ("'=1+1", -1)
    """
    if not isinstance(value, str):
        return value
    text = without_controls(value)
    return f"'{text}" if value.lstrip().startswith(tuple("=+-@")) else text


def dot_string(text: str) -> str:
    r"""Graphviz reads backslash escapes and HTML entities even in quoted strings.

    >>> print(dot_string('a"b\\N&c'))
    "a\"b\\N&amp;c"
    """
    escaped = re.sub(r'["\\]', r"\\\g<0>", without_controls(text)).replace("&", "&amp;")
    return '"' + escaped.replace("\n", "\\n") + '"'


def mermaid_text(text: str) -> str:
    """Mermaid reads HTML and Markdown in labels, so any sign that might count becomes a code."""
    return re.sub(r"[^\w .,:+@/-]|_", lambda sign: f"#{ord(sign[0])};", without_controls(text))
