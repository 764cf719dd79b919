"""Take out the statements and members that do not parse, and nothing else.

The parser's own recovery can swallow a whole class. So each block is checked alone, with the
blocks inside it emptied: an error cannot spread, and the work stays linear in the file's size.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice

from tree_sitter import Parser, Tree

from fcamine.java.repair.braces import Block, scan_blocks
from fcamine.java.repair.text import Edit, blank, edited, line_at

_Setting = tuple[bytes, bytes]
"""The text before and after a block's content that makes it a whole file."""

_SETTINGS: dict[str, _Setting] = {
    "program": (b"", b""),
    "module_body": (b"module x{", b"}"),
    "class_body": (b"record X(){", b"}"),
    "interface_body": (b"interface X{", b"}"),
    "enum_body": (b"enum X{", b"}"),
    "annotation_type_body": (b"@interface X{", b"}"),
    "constructor_body": (b"class X{X(){", b"}}"),
    "block": (b"{", b"}"),
    "switch_block": (b"switch(x){", b"}"),
    "array_initializer": (b"int[] x={", b"};"),
    "element_value_array_initializer": (b"@X({", b"})class X{}"),
}
_CUT = re.compile(rb";(?!\s*+else\b)|\}(?=\s*+(?!(?:else|catch|finally)\b)[\w$@{<(])|\Z")
_FAULT = re.compile(rb"\s*+(\{\}|[^\n;{]++|.)?", re.DOTALL)
_LINE_GAP = re.compile(rb"(\n++)[ \t]")
_TYPE_NAME = re.compile(rb"(?<![.\w])(?:class|interface|enum)\s++[\w$\x80-\xff]++")
_SEVERAL_CUTS = re.compile(rb"\b(?:for|try|do)\b")
_MAX_CUTS = 8
"""A statement holds several cuts if it is a `for`, a `do`, or a `try` with resources."""
_MAX_TRIED_BYTES = 1 << 19
"""For a whole file. What is still broken after that many bytes of attempts is dropped in bulk."""


def drop_broken_statements(code: bytes, parser: Parser) -> tuple[bytes, int]:
    """Make balanced, bare code parse. Also gives the line of the first change, or 0."""
    edits: list[Edit] = []
    mender = _Mender(parser)
    pending = [(scan_blocks(code)[0], _SETTINGS["program"])]
    while pending:
        block, setting = pending.pop()
        spans = _own_spans(block)
        outline = b"".join(code[start:end] for start, end in spans)
        mended, tree = mender.mend(outline, setting)
        offsets = list(accumulate((end - start for start, end in spans), initial=0))
        for (start, end), offset in zip(spans, offsets, strict=False):
            edits += _change(code, start, mended[offset : offset + end - start])
        for child, offset in zip(block.children, offsets[1:], strict=False):
            if kind := _kind_of_block(tree, len(setting[0]) + offset - 1):
                pending.append((child, _SETTINGS[kind]))
            else:
                edits += _change(code, child.start, blank(code[child.start : child.end]))
    return edited(code, edits), line_at(code, min(edits)[0]) if edits else 0


def _own_spans(block: Block) -> list[tuple[int, int]]:
    """The parts of a block that lie outside its children, whose braces they include."""
    starts = [block.start, *(child.end for child in block.children)]
    ends = [*(child.start for child in block.children), block.end]
    return list(zip(starts, ends, strict=True))


def _change(code: bytes, start: int, new: bytes) -> Iterator[Edit]:
    """The edit, if any, that writes `new` at `start`, beginning at its first difference."""
    if not code.startswith(new, start):
        same = next(n for n, byte in enumerate(new) if byte != code[start + n])
        yield start + same, start + len(new), new[same:]


def _kind_of_block(tree: Tree, brace: int) -> str | None:
    """What the parser made of the opening brace at an offset; None if it was dropped."""
    node = tree.root_node.descendant_for_byte_range(brace, brace + 1)
    parent = node.parent if node and node.type == "{" else None
    return parent.type if parent and parent.type in _SETTINGS else None


class _Mender:
    """Mends the outlines of one file's blocks, keeping their length, within one budget."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._budget = _MAX_TRIED_BYTES

    def mend(self, outline: bytes, setting: _Setting) -> tuple[bytes, Tree]:
        """An outline that parses in its setting, and its tree there."""
        tree = self._parse(outline, setting)
        if tree.root_node.has_error:
            outline = b"".join(self._sound_pieces(outline, setting))
            tree = self._parse(outline, setting)
        if tree.root_node.has_error:
            outline = blank(outline)
            tree = self._parse(outline, setting)
        return outline, tree

    def _sound_pieces(self, outline: bytes, setting: _Setting) -> Iterator[bytes]:
        position, is_first = 0, True
        while position < len(outline) and self._budget > 0:
            piece = next((t for t in _attempts(outline, position) if self._fits(t, setting)), None)
            if piece is None:
                piece = blank(_fault(outline, position))
            elif is_first and piece.strip():
                # What may follow depends on the first piece: a switch's label, an enum's constants.
                setting, is_first = (setting[0] + b" ".join(piece.split()), setting[1]), False
            position += len(piece)
            yield piece
        yield blank(outline[position:])

    def _fits(self, piece: bytes, setting: _Setting) -> bool:
        piece = b" ".join(piece.split())
        self._budget -= len(setting[0]) + len(piece)
        return not self._parse(piece, setting).root_node.has_error

    def _parse(self, content: bytes, setting: _Setting) -> Tree:
        return self._parser.parse(setting[0] + content + setting[1])


def _attempts(outline: bytes, position: int) -> Iterator[bytes]:
    """What the next statement may be: as written, or with the commonest slips put right."""
    ends = [cut.end() for cut in islice(_CUT.finditer(outline, position), _MAX_CUTS)]
    statement = outline[position : ends[0]]
    yield statement
    if _SEVERAL_CUTS.search(statement):
        yield from (outline[position:end] for end in ends[1:])
    line = _fault(outline, position)
    if gap := _LINE_GAP.match(outline, position + len(line)):
        yield line + gap[1] + b";"  # in the place of an indenting space
    name, body = _TYPE_NAME.search(statement), statement.find(b"{")
    if name and body >= name.end():  # a type is worth more than its broken header
        yield (
            blank(statement[: name.start()]) + name[0] + blank(statement[name.end() : body]) + b"{}"
        )


def _fault(outline: bytes, position: int) -> bytes:
    """The least that is worth dropping: the rest of a line, up to a semicolon or a block."""
    match = _FAULT.match(outline, position)
    return match[0] if match else outline[position:]
