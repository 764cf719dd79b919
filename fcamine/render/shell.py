"""Commands and options as they are typed into a shell."""

import os
import re
import shlex
from collections.abc import Iterable

from fcamine.errors import FcamineError, Setting

_OPTIONS = {
    "order": "-n",
    "k": "-k",
    "corners": "--corner",
    "max_gigabytes": "--max-memory",
    "catalogues": "--catalogue",
    "within": "--open",
    "names": "--pattern",
    "name": "--class",
    "source": "--from",
    "target": "--to",
    "player": "--class",
    "output": "-o",
}
"""The options that are not simply named after their keyword argument."""
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")


def shell_line(words: Iterable[str], windows: bool = os.name == "nt") -> str:
    r"""The words, quoted for the platform's shell.

    >>> shell_line(["fcamine", "my src"], windows=False)
    "fcamine 'my src'"
    >>> print(shell_line(["fcamine", r"C:\src", "R&D"], windows=True))
    fcamine C:\src "R&D"
    """
    if not windows:
        return shlex.join(words)
    # cmd and PowerShell have only double quotes in common, and no file name holds one.
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)


def option_words(setting: Setting) -> list[str]:
    """A tuple of values repeats the option.

    >>> option_words(Setting("hide", ("A", "B"))), option_words(Setting("max_gigabytes", 8.0))
    (['--hide', 'A', '--hide', 'B'], ['--max-memory', '8'])
    """
    option = _OPTIONS.get(setting.name, "--" + setting.name.replace("_", "-"))
    if setting.value is None or setting.value is True:
        return [option]
    values = setting.value if isinstance(setting.value, tuple) else (setting.value,)
    return [w for v in values for w in (option, f"{v:g}" if isinstance(v, float) else str(v))]


def error_text(error: FcamineError) -> str:
    """The message, with the settings that it advises spelled as options."""
    parts = (shell_line(option_words(p)) if isinstance(p, Setting) else p for p in error.args)
    return "".join(parts)
