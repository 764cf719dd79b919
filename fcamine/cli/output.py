"""Where a command's result goes, in which format, and how much of it."""

from __future__ import annotations

import codecs
import csv
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypeVar

import fcamine.project
from fcamine import render
from fcamine.cli.progress import ProgressBar
from fcamine.errors import InputError
from fcamine.render.escaping import spreadsheet_cell
from fcamine.runtime.files import replacing

if TYPE_CHECKING:
    from msgspec import Struct

    from fcamine.documents.model import Diagram, Document
    from fcamine.facts.model import Facts
    from fcamine.idioms.model import Idiom
    from fcamine.project.facade import Project
    from fcamine.render.graphs import Drawing
    from fcamine.structures.model import Structure

Item = TypeVar("Item")

CHECK_FAILED = 3
"""The exit status if a check for CI finds something."""
_LINES_AT_ONCE = 4096


class Output(NamedTuple):
    format: str
    path: Path | None
    top: int | None

    def first(self, items: Sequence[Item]) -> Sequence[Item]:
        """Formats other than text hold everything, unless `--top` is given."""
        return items[: self.top]

    def fields(self, value: Struct) -> dict[str, object]:
        """The fields of a result that consists of several lists, each cut to `--top`."""
        fields = ((name, getattr(value, name)) for name in value.__struct_fields__)
        return {name: self.first(v) if isinstance(v, tuple) else v for name, v in fields}

    def shown(self, default: int) -> int:
        return default if self.top is None else self.top

    def document(self, document: Document, project: Project | None = None) -> None:
        """As text. Its next steps become commands on `project`."""
        commands = render.commands.Commands(*((project.source, project.work) if project else ()))
        shown = render.text.display(document, commands.spell)
        text, encoding = render.console.printed(shown, to_file=self.path is not None)
        with self._characters(encoding) as file:
            file.write(text)

    def json(self, value: object) -> None:
        with self.open() as file:
            file.write(render.data.json_line(value))

    def lines(self, lines: Iterable[str]) -> None:
        remaining = iter(lines)
        with self._characters() as file:
            while batch := list(islice(remaining, _LINES_AT_ONCE)):
                file.write("\n".join(batch) + "\n")

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """As CSV or TSV."""
        with self._characters() as file:
            delimiter = "\t" if self.format == "tsv" else ","
            writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
            writer.writerow(map(spreadsheet_cell, header))
            writer.writerows(map(spreadsheet_cell, row) for row in rows)

    def drawings(self, drawings: Iterable[Drawing]) -> None:
        """As DOT or Mermaid."""
        self.lines((render.graphs.dot if self.format == "dot" else render.graphs.mermaid)(drawings))

    def svg(self, diagram: Diagram) -> None:
        drawn = diagram.intent, diagram.captions, diagram.highlight
        self.lines([render.svg.structure.structure_svg(*drawn)])

    def graphml(self, value: Facts | Structure | Idiom) -> None:
        self.lines(render.graphml.graphml(fcamine.project.graphs.to_networkx(value)))

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if self.path is None:
            ProgressBar.current().retire()
        try:
            if self.path is None:
                yield sys.stdout.buffer
                sys.stdout.buffer.flush()
            else:
                with replacing(self.path) as file:
                    yield file
        except BrokenPipeError:
            raise
        except OSError as error:
            where = self.path or "the output"
            raise InputError(f"cannot write {where}: {error.strerror}") from error

    @contextmanager
    def _characters(self, encoding: str = "utf-8") -> Iterator[codecs.StreamWriter]:
        with self.open() as file:
            yield codecs.getwriter(encoding)(file, "backslashreplace")
