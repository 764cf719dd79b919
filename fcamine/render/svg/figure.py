"""A figure to draw into, and the one place where text enters SVG.

All text is monospaced and of one size, so its width is known without a font at hand.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from math import ceil
from textwrap import wrap
from urllib.parse import quote

from rich.cells import cell_len

from fcamine.render.escaping import CONTROLS

CELL = 7.3
"""The width of a character: a little over that of the usual monospaced fonts at 12 pixels."""
LINE = 17
MARGIN = 12

_BASELINE = 4  # below the middle of a line
_NOT_XML = CONTROLS | dict.fromkeys([0xFFFE, 0xFFFF, *range(0xD800, 0xE000)], "?")


class Figure:
    """Shapes take a `style`: classes of drawing.css. Around the drawing comes a margin."""

    def __init__(self, title: str, width: float, height: float) -> None:
        self.title = title
        self.width = ceil(width) + 2 * MARGIN
        self.height = ceil(height) + 2 * MARGIN
        self._parts: list[tuple[str, str]] = []  # an element, and where it links to

    def text(self, x: float, y: float, text: str, style: str = "", *, link: str = "") -> None:
        """A line whose middle is at `y`."""
        self._add(_element("text", style, _escaped(text), x=x, y=y + _BASELINE), link)

    def blank(self, x: float, y: float, width: float, height: float) -> None:
        """Room into which a page's script may put HTML."""
        self._add(_element("foreignObject", "", x=x, y=y, width=width, height=height))

    def rect(self, x: float, y: float, width: float, height: float, style: str) -> None:
        self._add(_element("rect", style, x=x, y=y, width=width, height=height, rx=4))

    def path(self, *steps: str | float, style: str = "", weight: float = 1.2) -> None:
        """`steps` are SVG's path commands and their numbers."""
        course = " ".join(map(_value, steps))
        self._add(_element("path", style, d=course, stroke_width=weight))

    @contextmanager
    def group(self, style: str, tooltip: str = "") -> Iterator[None]:
        self._add(f'<g class="{style}">{_title(tooltip) if tooltip else ""}')
        yield
        self._add("</g>")

    def document(self) -> str:
        """An SVG file, with its own styles and background."""
        paper = _element("rect", "paper", x=-MARGIN, y=-MARGIN, width="100%", height="100%")
        parts = [_title(self.title), f'<style type="text/css">\n{stylesheet()}</style>', paper]
        parts += [element for element, _ in self._parts]
        return self._root("\n".join(["", *parts, ""]), xmlns="http://www.w3.org/2000/svg")

    def inline(self) -> str:
        """An element for a page that has the `stylesheet`. Here, names are links."""
        parts = (f'<a href="#{link}">{part}</a>' if link else part for part, link in self._parts)
        return self._root("".join(parts), role="group", aria_label=self.title)

    def _add(self, element: str, link: str = "") -> None:
        self._parts.append((element, link))

    def _root(self, inside: str, **attributes: str) -> str:
        view = f"{-MARGIN} {-MARGIN} {self.width} {self.height}"
        return _element(
            "svg",
            "drawing",
            inside,
            **attributes,
            viewBox=view,
            width=self.width,
            height=self.height,
        )


def stylesheet() -> str:
    return (files("fcamine.render.svg") / "drawing.css").read_text("utf-8")


def anchor(kind: str, name: str) -> str:
    """The place of a class, cluster or the like in the report.

    >>> anchor("class", 'Map.Entry@"src"')
    'class/Map.Entry%40%22src%22'
    """
    return f"{kind}/{quote(name, safe='', errors='replace')}"


def text_width(text: str) -> float:
    """How wide `Figure.text` writes this."""
    return CELL * cell_len(legible(text))


def wrapped(text: str, cells: int, most: int) -> list[str]:
    """At most so many lines. No word is cut, so a long one and the last line may be wider.

    >>> wrapped("one two three four", 7, 2)
    ['one two', 'three four']
    """
    lines = wrap(text, cells, break_long_words=False, break_on_hyphens=False)
    return [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else lines


def _element(tag: str, style: str, inside: str = "", **attributes: str | float) -> str:
    named = {"class": style, **attributes} if style else attributes
    pairs = "".join(f' {key.replace("_", "-")}="{_value(value)}"' for key, value in named.items())
    return f"<{tag}{pairs}>{inside}</{tag}>" if inside else f"<{tag}{pairs}/>"


def _title(text: str) -> str:
    return f"<title>{_escaped(text)}</title>"


def _value(value: str | float) -> str:
    return _escaped(value) if isinstance(value, str) else f"{value:.1f}".removesuffix(".0")


def _escaped(text: str) -> str:
    return escape(legible(text))


def legible(text: str) -> str:
    """With a `?` for each character that XML does not allow."""
    return text.translate(_NOT_XML)
