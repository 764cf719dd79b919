"""A document's questions and settings as the command line has them."""

from collections.abc import Iterator

from msgspec import Struct

from fcamine.documents.questions import Question
from fcamine.errors import Setting
from fcamine.project.model import Source
from fcamine.render.shell import option_words, shell_line
from fcamine.runtime.work import DEFAULT_WORK, Work


class Commands(Struct, frozen=True):
    """Commands that are ready to paste, and that read the project as it is read now."""

    source: Source = Source()
    work: Work = DEFAULT_WORK

    def spell(self, advice: Setting | Question) -> str:
        """
        >>> Commands(Source(tests=True)).spell(Question("rank", (Setting("order", 4),)))
        'fcamine rank -n 4 --tests'
        """
        if isinstance(advice, Setting):
            return shell_line(option_words(advice))
        paths = (f"./{p}" if str(p).startswith("-") else str(p) for p in self.source.paths)
        settings = *advice.settings, *self._reading()
        options = (word for setting in settings for word in option_words(setting))
        return shell_line(["fcamine", advice.name, *paths, *options])

    def _reading(self) -> Iterator[Setting]:
        for name in ("tests", "samples", "exclude", "encoding"):
            if value := getattr(self.source, name):
                yield Setting(name, value)
        yield Setting("hide", self.source.hidden)
        for limit in ("max_seconds", "max_gigabytes"):
            if (value := getattr(self.work, limit)) > getattr(DEFAULT_WORK, limit):
                yield Setting(limit, value)


spell_options = Commands().spell
"""For a text that advises only settings, and so needs no source."""
