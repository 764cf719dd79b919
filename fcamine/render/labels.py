"""How one project's classes, places and commands are written for a reader."""

from fcamine.documents.labels import Labels as Names
from fcamine.errors import Setting
from fcamine.facts.model import MINED, STRUCTURAL, Facts
from fcamine.project.model import Source
from fcamine.render.shell import option_words, shell_line
from fcamine.runtime.work import DEFAULT_WORK, Work
from fcamine.structures.model import Scope


class Labels(Names):
    """Short names that any command accepts back, and commands that are ready to paste."""

    def __init__(self, facts: Facts, source: Source, work: Work = DEFAULT_WORK) -> None:
        super().__init__(facts)
        self.source = source
        self.work = work

    def command(self, name: str, *options: str, scope: Scope | None = None) -> str:
        """The shell command that runs `name` on this project, read as it is now."""
        source = self.source
        words = ["fcamine", name]
        words += [f"./{path}" if str(path).startswith("-") else str(path) for path in source.paths]
        words += [*options, *(self._mining_options(scope) if scope else ())]
        words += ["--tests"] * source.tests + ["--samples"] * source.samples
        words += [word for glob in source.exclude for word in ("--exclude", glob)]
        words += ["--encoding", source.encoding] if source.encoding else []
        words += [word for hidden in source.hidden for word in ("--hide", hidden)]
        for limit in ("max_seconds", "max_gigabytes"):
            if (value := getattr(self.work, limit)) > getattr(DEFAULT_WORK, limit):
                words += option_words(Setting(limit, value))
        return shell_line(words)

    def structure_command(self, name: str, id: str, scope: Scope) -> str:
        """`show` or `refine`, whose id already says the order and the relations."""
        return self.command(name, "--id", id, scope=Scope(corners=scope.corners, enums=scope.enums))

    def _mining_options(self, scope: Scope) -> list[str]:
        default = Scope()
        words = ["-n", str(scope.order)] if scope.order != default.order else []
        if scope.relations != default.relations:
            words += ["--relations", relations_word(scope.relations)]
        words += [word for corner in scope.corners for word in ("--corner", self.name(corner))]
        if scope.min_instances != default.min_instances:
            words += ["--min-instances", str(scope.min_instances)]
        return words + ["--enums"] * scope.enums


def place(file: str, line: int) -> str:
    return f"{file}:{line}" if file and line else file


def relations_word(relations: tuple[str, ...]) -> str:
    """As `--relations` takes them."""
    return {STRUCTURAL: "structural", MINED: "all"}.get(relations, ",".join(relations))
