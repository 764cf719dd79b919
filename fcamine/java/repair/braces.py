"""Put back missing braces and take out stray ones, where the layout says that they belong.

One lost brace pairs every block around it with the wrong closing brace, whose indentation then
does not fit. Following those misfits inwards leads to the damage, and to nowhere else.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fcamine.java.repair.text import Edit, edited, line_at

_MAX_SCANNED_BYTES = 8 << 20
_MAX_ROUNDS = 30
"""Each brace takes one scan of the file. Past these limits, the rest are paired in bulk."""
_TOKEN = re.compile(rb"^[ \t]*+(?=\S)|[{};]", re.MULTILINE)
_CODE = re.compile(rb"\s*+")
_CONTINUATION = re.compile(rb"(?:case|else|catch|finally)\b|\w++\s*+(?::|->)|[^\w@<]")
_MEMBER = re.compile(
    rb"""(?:public|protected|private|@Override)\b
      | (?:static\s++)? (?!(?:new|else|return|throw|record|case|do|yield|try)\b)
        [\w.$]++ (?:<[^;(){}]{0,200}>)? (?:\[\])*+ [ \t]++
        (?!(?:if|for|while|switch|catch|try|synchronized)\b)
        [\w$]++ \s*+ \( [^;(){}]*+ \) \s*+ (?:throws\b[\w\s.,$]*+)? \{""",
    re.VERBOSE,
)
_ALIGNS_WITH_LINE = re.compile(rb"->|\bnew\b|^\s*+\{", re.MULTILINE)
_TYPE_HEADER = re.compile(rb"(?<![.\w])(?:class|interface|enum|record|new)\s")


@dataclass(slots=True)
class Block:
    """A pair of braces, or the whole file."""

    start: int
    """Just after the opening brace."""
    end: int = -1
    """At the closing brace; negative if there is none."""
    children: list["Block"] = field(default_factory=list)
    header: int = 0
    """Where the statement that it belongs to starts."""
    indents: tuple[int, int] = (0, 0)
    """What the closing brace may align with: that statement, or the line of a lambda or `new`."""
    end_indent: int = 0
    statements: list[tuple[int, int]] = field(default_factory=list)
    """Where each line or statement directly inside starts, and its indentation (-1 in mid-line)."""


def balance_braces(code: bytes) -> tuple[bytes, int]:
    """Make the braces of bare code pair up. Also gives the line of the first change, or 0."""
    lines: list[int] = []
    for _ in range(min(_MAX_ROUNDS, 1 + _MAX_SCANNED_BYTES // (len(code) + 1))):
        edit = _next_edit(code)
        if edit is None:
            return code, min(lines, default=0)
        lines.append(line_at(code, edit[0]))
        code = edited(code, [edit])
    _, unclosed, stray = scan_blocks(code)
    code = edited(code, ((offset, offset + 1, b" ") for offset in stray))
    return code + b"}" * len(unclosed), min(lines)


def scan_blocks(code: bytes) -> tuple[Block, list[Block], list[int]]:
    """The file as a tree of blocks, those never closed, and the closing braces left over."""
    stack, stray = [Block(0, len(code))], []
    line = indent = header = header_indent = 0
    for token in _TOKEN.finditer(code):
        text, end = token[0], token.end()
        if text not in (b"{", b"}", b";"):
            line, indent = token.start(), len(text.expandtabs(4))
            header_indent = indent if end == header else header_indent
            stack[-1].statements.append((end, indent))
            continue
        if text == b"{":
            may_align = _ALIGNS_WITH_LINE.search(code, max(line, end - 200), end)
            indents = header_indent, indent if may_align else header_indent
            block = Block(end, header=header, indents=indents)
            stack[-1].children.append(block)
            stack.append(block)
        elif text == b"}" and len(stack) == 1:
            stray.append(end - 1)
        elif text == b"}":
            block = stack.pop()
            block.end, block.end_indent = end - 1, indent
        header, header_indent = _next_code(code, end), indent
        if b"\n" not in code[end:header]:
            stack[-1].statements.append((header, -1))
    return stack[0], stack[1:], stray


def _next_code(code: bytes, position: int) -> int:
    spaces = _CODE.match(code, position)
    return spaces.end() if spaces else position


def _next_edit(code: bytes) -> Edit | None:
    file, unclosed, stray = scan_blocks(code)
    if stray:
        return _drop_closing(code, file, stray[0])
    if unclosed:
        return _add_closing(code, unclosed[-1])
    # A missing brace and a stray one hide each other, but leave members inside a method.
    indented = (block for block in _all(file) if min(block.indents) > 0)
    swallowing = next(
        (block for block in indented if _has_members(code, block, inline=False)), None
    )
    return _add_closing(code, swallowing) if swallowing else None


def _drop_closing(code: bytes, file: Block, stray: int) -> Edit:
    blocks = [block for block in file.children if block.end < stray and _is_type(code, block)]
    offset = blocks[-1].end if blocks else stray  # unless the layout has a better hint
    blocks = [block for block in blocks if _closes_early(block)][:1]
    while early := [block for block in blocks if _closes_early(block)]:
        offset, blocks = early[-1].end, early[-1].children
    return offset, offset + 1, b" "


def _closes_early(block: Block) -> bool:
    return block.end_indent > min(block.indents) and block.end_indent not in block.indents


def _add_closing(code: bytes, block: Block) -> Edit:
    while late := [last for last in _last_inside(code, block) if _closes_late(code, last, block)]:
        block = late[0]
    end = block.end if block.end >= 0 else len(code.rstrip())
    offset = next(_outsiders(code, block), end)
    return offset, offset, b"}"


def _last_inside(code: bytes, block: Block) -> Iterator[Block]:
    """The children that may be the last that truly belong to a block, and so took its brace."""
    outsider = next(_outsiders(code, block), len(code))
    yield from [child for child in block.children if child.start < outsider][-1:]
    if block.end < 0:  # its outsiders may only be badly indented
        yield from block.children[-1:]


def _closes_late(code: bytes, block: Block, parent: Block) -> bool:
    is_dedented = block.end_indent < min(block.indents)
    return (is_dedented and block.end_indent in parent.indents) or _has_members(code, block)


def _outsiders(code: bytes, block: Block) -> Iterator[int]:
    """Where statements start that cannot belong to a block, by their indentation or their kind."""
    own = min(block.indents)
    is_indented = own > 0 or any(indent > 0 for _, indent in block.statements[:1])
    is_type = _is_type(code, block)
    for offset, indent in block.statements:
        dedented = is_indented and indent == own and not _CONTINUATION.match(code, offset)
        if dedented or (not is_type and _MEMBER.match(code, offset)):
            yield offset


def _has_members(code: bytes, block: Block, *, inline: bool = True) -> bool:
    """Whether a block of statements holds what only a type can, laid out as no part of it."""
    return not _is_type(code, block) and any(
        (inline or indent >= 0) and indent <= min(block.indents) and _MEMBER.match(code, offset)
        for offset, indent in block.statements
    )


def _is_type(code: bytes, block: Block) -> bool:
    return bool(_TYPE_HEADER.search(code, block.header, block.start))


def _all(block: Block) -> Iterator[Block]:
    pending = [block]
    while pending:
        block = pending.pop()
        yield block
        pending += reversed(block.children)
