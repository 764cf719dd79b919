"""One made-up document in the terminal and as Markdown."""

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from fcamine.documents.model import Document, Layout, Line, NextStep, Place, Row, Section, Table
from fcamine.documents.phrases import Few, Span, Style, faint
from fcamine.documents.questions import ask
from fcamine.render.markdown import markdown
from fcamine.render.text import display

HOSTILE = [
    *("[bold]x[/] <img src=x> [a](b) **c** _d_ `e` @f #1 &amp; ~~g~~ http://h.org www.i.org",),
    *("- item", "1. item", "# heading", "---", "> quote", "    code", "a\n\n# b", "`", "a\\"),
]


def calls(name="Store#save"):
    below = Row([Span(name, Style.CODE)], Place("core/Store.java", 7))
    rows = [Row([Span("Main#main", Style.NAME)], Place("Main.java", 3), rows=[below])]
    section = Section("Calls", [Table(rows, Layout.TREE, total=4)], "in source order")
    return Document(Line("From Main"), [section], [NextStep(ask("facts", name="Main"), "why")])


def test_a_tree_is_never_wrapped_in_the_terminal():
    console = Console(width=36, color_system=None)
    with console.capture() as capture:
        console.print(display(calls("Store#saveAllTheOrders")), crop=False)
    assert [line.rstrip() for line in capture.get().splitlines()] == [
        "From Main",
        "",
        "Calls  in source order",
        "  Main#main  Main.java:3",
        "    Store#saveAllTheOrders  core/Store.java:7",
        "  … and 3 more; --top 4 shows all",
        "",
        "Next",
        "  fcamine facts --class Main  # why",
    ]


def test_a_tree_is_a_nested_list_in_markdown():
    assert [line for line in markdown(calls()) if line] == [
        "### From Main",
        "#### Calls (in source order)",
        "- `Main#main` (`Main.java:3`)",
        "  - `Store#save` (`core/Store.java:7`)",
        "… and 3 more; `--top 4` shows all",
        "#### Next",
        "- `fcamine facts --class Main`: why",
    ]


@pytest.mark.parametrize("text", HOSTILE)
def test_no_text_becomes_markdown_whatever_its_style(text):
    phrases = text, faint(text), Few([text], 1), [Span(text, Style.NAME)] * 2
    table = Table([Row([phrase], Place(text, 1)) for phrase in phrases])
    written = "\n".join(markdown(Document(Line("Title"), [*map(Line, phrases), table])))
    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(written)
    opened = [token.tag for token in tokens if token.nesting == 1 and not token.hidden]
    assert opened == ["h3", *["p"] * 4, "ul", *["li"] * 4]
    inline = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in inline} == {"text", "code_inline"}
    words = " ".join(part.content for part in inline if part.type == "text")
    assert [sign for sign in ("@", "#", "://", "www.") if sign in words] == []
