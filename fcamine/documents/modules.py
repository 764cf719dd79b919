"""The build modules of a project, or else its top-level packages."""

from collections.abc import Iterable, Sequence

from fcamine.architecture.modules import Module, module_of
from fcamine.documents.model import NUMBERS, TEXT, Layout, Row, Section, Table, fields
from fcamine.documents.phrases import Few, Link, Phrase, Span, Style, counted, joined, number
from fcamine.facts.model import Facts
from fcamine.facts.places import DEFAULT_PACKAGE
from fcamine.runtime.english import count, listed


def section(modules: Sequence[Module], top: int | None = None) -> Section:
    """A row for each of the first `top`."""
    spans = {module.name: _span(module) for module in modules}
    rows = []
    for module in modules[:top]:
        uses: Phrase = "uses no other" if len(modules) > 1 else ""
        if module.uses:
            uses = "uses ", Few([spans[used.name] for used in module.uses], 3)
        notes = joined([unread(module), uses, _made_of(module)], "; ")
        cells = _span(module, Style.NAME), number(module.classes), notes
        rows.append(Row(cells, link=Link("module", module.name)))
    which = "in all" if _are_built(modules) else "at the top level"
    note = f"{len(modules):,} {which}, each with its number of classes"
    table = Table(rows, Layout.SUMMARY, [TEXT, NUMBERS])
    return Section(title(modules), [table], note, Link("module"))


def title(modules: Sequence[Module]) -> str:
    return "Modules" if _are_built(modules) else "Packages"


def details(module: Module, modules: Sequence[Module], shown: int | None = None) -> Table:
    """Where it is, what it is made of, and so many of its dependencies each way."""
    named = {each.name: each for each in modules}
    uses = [(named[used.name], used.count) for used in module.uses]
    users = [(m, used.count) for m in modules for used in m.uses if used.name == module.name]
    where = (module.name or DEFAULT_PACKAGE) if module.name != module.label else ""
    rows: list[tuple[str, Phrase]] = [
        ("folder" if module.kind == "module" else "package", where),
        ("language", unread(module)),
        ("classes", _made_of(module)),
    ]
    for heading, found in ("uses", uses), ("used by", sorted(users, key=lambda user: -user[1])):
        rows.append((heading, counted([(_span(other), pairs) for other, pairs in found], shown)))
    return fields(rows)


def unread(module: Module) -> str:
    """As in `mostly Scala: 190 files not read`, or nothing."""
    if not module.unread:
        return ""
    share = "mostly" if module.unread_files > module.classes else "also"
    languages = listed(dict.fromkeys(root.language for root in module.unread))
    return f"{share} {languages}: {count(module.unread_files, 'file')} not read"


def members(facts: Facts, leading: Iterable[str] = ()) -> dict[str, list[str]]:
    """The top-level classes of each module, by its name."""
    _, modules = module_of(facts)
    found: dict[str, list[str]] = {}
    for name in dict.fromkeys([*leading, *modules]):
        if name in modules:
            found.setdefault(modules[name], []).append(name)
    return found


def _are_built(modules: Sequence[Module]) -> bool:
    """Whether they are a build's modules, and not packages."""
    return bool(modules) and modules[0].kind == "module"


def _span(module: Module, style: Style = Style.PLAIN) -> Span:
    return Span(module.label, style, Link("module", module.name))


def _made_of(module: Module) -> str:
    """As in `mostly *Controller, *Service`, or nothing."""
    if 2 * module.generated > module.classes:
        return "mostly generated"
    return f"mostly {', '.join(f'*{word}' for word in module.endings)}" if module.endings else ""
