"""One made-up document in the terminal, as Markdown and as HTML."""

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from fcamine.documents.labels import Labels
from fcamine.documents.model import (
    Column,
    Document,
    Layout,
    Line,
    NextStep,
    Place,
    Row,
    Section,
    Table,
)
from fcamine.documents.phrases import Few, Link, Span, Style, faint
from fcamine.documents.questions import ask
from fcamine.render.commands import spell_options
from fcamine.render.markdown import markdown
from fcamine.render.text import display
from fcamine.report.markup import Html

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


def test_a_tree_is_a_nested_list_in_html_and_a_member_leads_to_its_class(kiln):
    member = Span("Task#run", Style.CODE, Link("class", "kiln.core.Task"))
    html = Html(Labels(kiln.facts), spell_options).document(calls(member))
    assert "<small><wbr>Main.java:3</small><ul" in html
    assert 'href="#class/Task">Task#run</a>' in html
    assert "<code>--top 4</code> shows all" in html
    assert "<code>fcamine facts --class Main</code>" in html


@pytest.mark.parametrize("layout", Layout)
def test_no_text_becomes_html(kiln, layout):
    text = '"><img src=x>'
    phrases = text, faint(text), Few([text] * 3, 1), Span(text, link=Link("idiom", text))
    rows = [Row([text, phrase], Place(f"{text}/{text}"), Link("idiom", text)) for phrase in phrases]
    section = Section(text, [Table(rows, layout, [Column(text)]), *map(Line, phrases)], text)
    document = Document(Line(text), [section], [NextStep(ask("facts", name=text), text)])
    html = Html(Labels(kiln.facts), spell_options).document(document)
    assert "&lt;img" in html
    assert "<img" not in html
