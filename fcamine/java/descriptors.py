"""The classes that service files and `web.xml` hand to a library.

These few small files are read on every run, so the facts hold them, and no answer can be stale.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from posixpath import commonpath
from xml.parsers import expat

from msgspec.structs import replace

from fcamine.errors import InputError
from fcamine.facts.model import Descriptor, Type
from fcamine.runtime.files import decode
from fcamine.sources.beside import wanted_among
from fcamine.sources.files import SourceFile, read_source
from fcamine.sources.model import Sources

_SERVICES = "META-INF/services"
_WEB_FILES = ("WEB-INF/web.xml", "META-INF/web-fragment.xml")
_WEB_TYPES = {
    "servlet": "javax.servlet.Servlet",
    "filter": "javax.servlet.Filter",
    "listener": "javax.servlet.ServletContextListener",
}

_Element = dict[str, list[tuple[str, int]]]
"""The text and line of each element inside one, by name."""


def listed_in(sources: Sources, types: Mapping[str, Type]) -> tuple[Descriptor, ...]:
    """A service that the project itself declares is no way in from outside, and is left out."""
    files = [f for f in sources.others if _is_service(f) or f.path.endswith(_WEB_FILES)]
    if not files:
        return ()
    namesakes = defaultdict(list)
    for name in types:
        if "@" in name:
            namesakes[name.partition("@")[0]].append(name)

    def own(written: str) -> list[str]:
        names = written, written.replace("$", ".")
        return [name for name in names if name in types] or namesakes.get(names[1], [])

    found = set()
    for file in wanted_among(files, sources):
        if _is_service(file) and own(file.name):
            continue
        with suppress(InputError, expat.ExpatError):
            for listed in _providers(file) if _is_service(file) else _web_classes(file):
                shared = {n: commonpath([types[n].file, file.path]) for n in own(listed.name)}
                if shared:  # of several classes with the name, the nearest is meant
                    found.add(replace(listed, name=max(shared, key=shared.__getitem__)))
    return tuple(sorted(found))


def _is_service(file: SourceFile) -> bool:
    return file.folder.endswith(_SERVICES)


def _providers(file: SourceFile) -> Iterator[Descriptor]:
    """Like `ServiceLoader`, this reads UTF-8 and tolerates other bytes, as in a licence header."""
    lines = read_source(file).decode("utf-8-sig", "replace").splitlines()
    for line, text in enumerate(lines, start=1):
        if name := text.partition("#")[0].strip():
            yield Descriptor(name, file.name.replace("$", "."), file.path, line)


def _web_classes(file: SourceFile) -> Iterator[Descriptor]:
    elements = _elements(decode(read_source(file)) or "")  # expat itself refuses GBK and the like
    patterns: dict[str, list[str]] = defaultdict(list)
    for mapping in elements["servlet-mapping"]:
        for name, _ in mapping["servlet-name"]:
            patterns[name] += [pattern for pattern, _ in mapping["url-pattern"]]
    for kind, service in _WEB_TYPES.items():
        for element in elements[kind]:
            paths = [path for name, _ in element["servlet-name"] for path in patterns[name]]
            for name, line in element[f"{kind}-class"]:
                yield Descriptor(name, service, file.path, line, tuple(paths))


def _elements(xml: str) -> dict[str, list[_Element]]:
    """The children of the root, by name. Expat tells lines, and fetches no external entity."""
    found: dict[str, list[_Element]] = defaultdict(list)
    parser, text = expat.ParserCreate(), list[str]()
    opened: list[_Element] = []

    def start(name: str, attributes: object) -> None:
        opened.append(defaultdict(list))
        text.clear()

    def end(name: str) -> None:
        name, inside = name.rpartition(":")[2], opened.pop()
        if len(opened) == 1:
            found[name].append(inside)
        elif len(opened) == 2:
            opened[-1][name].append(("".join(text).strip(), parser.CurrentLineNumber))

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    parser.Parse(xml, True)
    return found
