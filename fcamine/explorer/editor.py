"""Open the user's editor at a line, with no shell in between."""

import os
import shlex
import subprocess
from pathlib import Path, PurePath

from fcamine.errors import InputError, UsageError

_USUAL = "+{line} {path}"  # vi, Vim, Neovim, Emacs, nano, micro, Kakoune, gedit, less and more
_OTHERS = {
    "--goto {path}:{line}": "code code-insiders code-oss codium cursor windsurf",
    "{path}:{line}": "subl sublime_text zed zeditor hx helix atom pulsar",
    "--line {line} {path}": "idea idea64 studio studio64 kate kwrite mate xed",
    "--open {path}:{line}": "netbeans",
    "-n{line} {path}": "notepad++",
    "{path}": "notepad open xdg-open",
}


def editor_command(path: Path, line: int) -> list[str]:
    """The arguments that open `path` at `line` in `$VISUAL` or `$EDITOR`, or UsageError."""
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        raise UsageError("set $VISUAL or $EDITOR to open files, as in EDITOR='code --wait'")
    try:
        words = shlex.split(setting.replace("\\", "\\\\") if os.name == "nt" else setting)
    except ValueError as error:
        raise UsageError(f"cannot read the editor setting {setting!r}: {error}") from error
    program = PurePath(words[0]).stem.lower()
    form = next((form for form, names in _OTHERS.items() if program in names.split()), _USUAL)
    # An absolute path starts with neither - nor +, so no editor takes it for an option or command.
    place = [word.format(path=path.absolute(), line=max(line, 1)) for word in form.split()]
    return [os.path.expanduser(words[0]), *words[1:], *place]  # noqa: PTH111


def run_editor(command: list[str]) -> None:
    """Wait for the editor, and raise InputError if it fails."""
    try:
        status = subprocess.run(command, check=False).returncode
    except OSError as error:
        raise InputError(f"cannot run the editor {command[0]}: {error.strerror}") from error
    if status:
        raise InputError(f"the editor {command[0]} ended with status {status}")
