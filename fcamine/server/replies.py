"""A document or an error as a tool's reply: compact text whose advice names tools."""

import json
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from fcamine.documents.model import Document, Place
from fcamine.documents.phrases import plain
from fcamine.documents.questions import Question
from fcamine.errors import FcamineError, Setting, UsageError
from fcamine.idioms import ID_PREFIX
from fcamine.render.compact import compact_lines
from fcamine.server.tools import TOOLS, Tool

MOST_BYTES = 8000
_LONGEST_LINE, _LAST_LINE = 1500, 100
_ARGUMENTS = {"corners": "corner", "player": "name", "names": "pattern"}
"""Those that are not named as in Python."""


def reply(tool: Tool, document: Document) -> str:
    """The page that the call asks for."""
    steps = [step for step in document.steps if _call(step.question)]
    lines = compact_lines(replace(document, steps=steps), partial(_spell, tool))
    pages = list(_pages(lines))
    if tool.page > len(pages):
        raise UsageError(f"there is no page {tool.page}; the last is {len(pages)}")
    text = pages[tool.page - 1]
    if tool.page < len(pages):
        text += (
            f"\n… page {tool.page} of {len(pages)}; the same call with page={tool.page + 1} goes on"
        )
    return text


def error_reply(tool: Tool, error: FcamineError) -> str:
    return plain(error.args, partial(_spell, tool))


def clipped(text: str, most_bytes: int) -> str:
    """A file's name may hold bytes that are no UTF-8, which JSON cannot carry."""
    data = text.encode(errors="backslashreplace")
    if len(data) <= most_bytes:
        return data.decode()
    return data[: most_bytes - len("…".encode())].decode(errors="ignore") + "…"


def _pages(lines: Iterable[tuple[str, Place | None]]) -> Iterator[str]:
    """A page gives the folder of each file once."""
    page, size, files = list[str](), 0, set[str]()
    for words, place in lines:
        words = clipped(words, _LONGEST_LINE)
        longest = len(clipped(f"{words}  {place}", MOST_BYTES).encode())
        if page and size + longest >= MOST_BYTES - _LAST_LINE:
            yield "\n".join(page)
            page, size, files = [], 0, set()
        if place and place.file:
            words += f"  {place.without_folder() if place.file in files else place}"
            files.add(place.file)
        page.append(clipped(words, MOST_BYTES - _LAST_LINE))
        size += len(page[-1].encode()) + 1
    yield "\n".join(page)


def _spell(tool: Tool, advice: Setting | Question) -> str:
    if isinstance(advice, Question):
        return _call(advice) or f"the command line's {advice.name}"
    if _argument(advice) in tool.__struct_fields__:
        return _written(advice)
    return f"{advice} (not an argument of this tool)"


def _call(question: Question) -> str | None:
    """The call of a tool that asks the same, if there is one.

    >>> _call(Question("show", (Setting("id", "i-12"), Setting("corners", ("A",)))))
    'idioms(id="i-12", corner="A")'
    """
    name = question.name
    if name == "show":
        is_idiom = any(
            s.name == "id" and str(s.value).startswith(ID_PREFIX) for s in question.settings
        )
        name = "idioms" if is_idiom else "mine"
    arguments = set(map(_argument, question.settings))
    if name not in TOOLS or not arguments.issubset(TOOLS[name].__struct_fields__):
        return None
    return f"{name}({', '.join(map(_written, question.settings))})"


def _argument(setting: Setting) -> str:
    return _ARGUMENTS.get(setting.name, setting.name)


def _written(setting: Setting) -> str:
    value = setting.value[0] if isinstance(setting.value, tuple) else setting.value
    name = _argument(setting)
    return name if value is None else f"{name}={json.dumps(value, ensure_ascii=False)}"
