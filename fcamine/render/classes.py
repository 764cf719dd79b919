"""Rankings of classes as text."""

from collections.abc import Mapping

from rich.text import Text

from fcamine.rankings.model import Ranked
from fcamine.render import terminal as ui


def described(entry: Ranked, summaries: Mapping[str, str]) -> tuple[Text, Text]:
    """A key class on one line: its first reason, and what it is or else its other reasons."""
    first, _, others = entry.reason.partition(", ")
    summary = summaries.get(entry.name)
    return Text(first, ui.FAINT), Text(summary) if summary else Text(others, ui.FAINT)
