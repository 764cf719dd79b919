"""How methods, and the reasons for an empty trace, are put to a reader."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from fcamine.documents.labels import Labels
from fcamine.documents.phrases import Few, Link, Phrase, Span, Style, faint, joined, plain
from fcamine.facts.members import CONSTRUCTOR, Method
from fcamine.facts.names import simple_name
from fcamine.model.words import split_name
from fcamine.runtime.english import count
from fcamine.traces.annotations import telling
from fcamine.traces.model import Folded, Reason

_NAMES = 3
_LONGEST_ENDING = 12


class MethodLabels:
    """Short names for methods as results write them, which `trace` accepts back.

    Attributes:
        is_abridged: Whether it has cut the names of implementations short, or left some out.
    """

    def __init__(self, labels: Labels, top: int | None = None, whole: bool = False) -> None:
        self._labels, self._top, self._is_whole = labels, top or 0, whole or top is not None
        self.is_abridged = False

    def link(self, method: str) -> Link | None:
        owner = method.rpartition("#")[0]
        return Link("class", owner, method) if owner in self._labels.facts.types else None

    def type(self, name: str) -> Span:
        is_own = name in self._labels.facts.types
        return self._labels.span(name) if is_own else Span(simple_name(name), Style.CODE)

    def owner(self, method: str) -> Span:
        return self.type(method.rpartition("#")[0])

    def called(
        self,
        methods: Sequence[str],
        via: str | None,
        event: str | None,
        shown: int = _NAMES,
        shorten: bool = False,
    ) -> Phrase:
        """One method, or the implementations or listeners that one call may run."""
        shown = max(shown, self._top)
        self.is_abridged |= len(methods) > shown
        if event:
            return (
                self.type(event),
                faint(" is heard by "),
                Few([self.span(m) for m in methods], shown),
            )
        if len(methods) == 1:
            return self.span(methods[0]), self.how(via, None)
        named = self.span(via) if via else Span(_name(methods[0]), Style.CODE)
        return named, faint(" in "), self.owners(methods, shorten, shown)

    def owners(self, methods: Sequence[str], shorten: bool = False, shown: int = _NAMES) -> Phrase:
        whole = [self.owner(method) for method in methods[: max(shown, self._top)]]
        names = _shortened(whole) if shorten and not self._is_whole and len(whole) > 1 else whole
        self.is_abridged |= names != whole or len(whole) < len(methods)
        return Few(names, len(names), len(methods))

    def guessed(self, methods: Sequence[str], via: str | None) -> Phrase:
        """A call on a type of the JDK, whose object need not be one of the project's."""
        return (
            "any ",
            self.span(via or methods[0]),
            faint(", perhaps that of ", self.owners(methods)),
        )

    def signature(self, method: str) -> Phrase:
        """What follows its name: the types of its parameters, and that of its result."""
        if (facts := self._facts(method)) is None:
            return ""
        parameters = ", ".join(map(simple_name, facts.parameters))
        result = "" if facts.name == CONSTRUCTOR else f": {simple_name(facts.returns)}"
        return Span(f"({parameters})", Style.CODE), faint(result)

    def annotations(self, methods: Sequence[str]) -> Phrase:
        """Those that all the methods have, other than the ones that their routes already tell."""
        names = sorted(f"@{name}" for name in set.intersection(*map(self._marks, methods)))
        return faint("  ", Few(names, max(_NAMES, self._top), separator=" ")) if names else ""

    def _marks(self, method: str) -> set[str]:
        if (facts := self._facts(method)) is None:
            return set()
        routing = {simple_name(each.annotation) for each in facts.mappings}
        return set(map(simple_name, telling(facts.annotations))) - routing

    def _facts(self, method: str) -> Method | None:
        owner, _, signature = method.rpartition("#")
        members = self._labels.facts.members
        declared = members[owner].methods if members and owner in members else ()
        return next(
            (m for m in declared if f"{m.name}({','.join(m.parameters)})" == signature), None
        )

    def how(self, via: str | None, event: str | None) -> Phrase:
        if event:
            return faint(" publishes ", self.type(event))
        return faint(" via ", self.owner(via)) if via else ""

    def are_overloads(self, first: str, second: str) -> bool:
        return first.partition("(")[0] == second.partition("(")[0]

    def span(self, method: str, style: Style = Style.CODE, of: str = "") -> Span:
        """`of` is a class that inherits the method."""
        owner = self.type(of) if of else self.owner(method)
        return Span((owner.content, f"#{_name(method)}"), style, self.link(method))

    def exact(self, method: str) -> str:
        """With its parameters, if it has overloads and they are few enough to read."""
        owner, name = method.rpartition("#")[0], _name(method)
        members, short = self._labels.facts.members, f"{self._labels.name(owner)}#{name}"
        wanted = CONSTRUCTOR if name == "new" else name
        if members is None or "(" not in method:
            return short
        if sum(each.name == wanted for each in members[owner].methods) < 2:
            return short
        parameters = method.rpartition("(")[2].removesuffix(")").split(",")
        written = ", ".join(map(simple_name, parameters))
        return f"{short}({written})" if len(parameters) <= _NAMES else short


def _shortened(names: Sequence[Span]) -> Sequence[Span]:
    """Long names lose the words that they all end in.

    >>> [name.content for name in _shortened([Span(f"{n}ConfigInfoStore") for n in ("My", "Our")])]
    ['My…', 'Our…']
    """
    backwards = zip(*(split_name(plain(name))[:0:-1] for name in names), strict=False)
    shared = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, backwards)]
    ending = "".join(reversed(shared))
    if len(ending) <= _LONGEST_ENDING:
        return names
    return [replace(name, content=plain(name).removesuffix(ending) + "…") for name in names]


def _name(method: str) -> str:
    name = method.rpartition("#")[2].partition("(")[0].partition("/")[0]
    return "new" if name == CONSTRUCTOR else name


def folded_words(folded: Folded, labels: MethodLabels) -> Phrase:
    classes = Few([labels.type(name) for name in folded.classes], 2)
    match folded.kind:
        case "accessor":
            return count(folded.calls, "accessor")
        case "logging":
            return count(folded.calls, "logging call")
        case "creation":
            return count(folded.calls, "plain constructor")
        case "utility":
            return count(folded.calls, "utility", "utilities"), " (", classes, ")"
        case "jdk":
            return count(folded.calls, "call"), " on any ", classes


def reason_words(reason: Reason, labels: MethodLabels) -> Phrase:
    subject = (
        labels.type(reason.subject) if reason.cause == "named" else labels.span(reason.subject)
    )
    types = Few([labels.type(name) for name in reason.names], _NAMES)
    match reason.cause:
        case "entry point":
            return subject, " is an entry point: ", Few(reason.names[1:] or reason.names, _NAMES)
        case "listener":
            return "A framework calls ", subject, " on each ", types
        case "annotated":
            return "A framework may call ", subject, ", for its ", reason_note(reason, labels)
        case "overrides":
            return subject, " overrides a method of ", types, ", so a library may call it"
        case "initializer":
            return "The JVM runs ", subject, " when the class is first used"
        case "unresolved":
            return count(reason.count, "unresolved call"), " of that name may mean ", subject
        case "named":
            return subject, " is named in ", Few(_file_labels(reason.names), _NAMES)
        case "functions":
            return "Lambdas or anonymous classes in ", types, " implement ", subject
        case "unimplemented":
            return "No class here implements ", subject, "; a library or a proxy may"
        case "library":
            return subject, " calls the library's ", types
        case "reverse":
            return "A path leads the other way, from ", subject
        case "handover":
            value, taken, taker = reason.names
            return (
                ("The start may pass ", labels.type(value), " objects to ", subject),
                (", and ", labels.span(taker), " may get them from ", labels.span(taken)),
            )
        case "apart":
            modules = [Span(name.rpartition("/")[2], Style.CODE) for name in reason.names]
            return (
                "The two may run in separate processes: no module with an entry point uses both ",
                joined(modules, " and "),
                ". Calls over a network are not followed.",
            )


def _file_labels(paths: Sequence[str]) -> list[str]:
    """
    >>> _file_labels(["a/pom.xml", "b/pom.xml", "b/beans.xml"])
    ['a/pom.xml', 'b/pom.xml', 'beans.xml']
    """
    names = {path: path.rpartition("/")[2] for path in paths}
    uses = Counter(names.values())
    return [name if uses[name] == 1 else path for path, name in names.items()]


def reason_note(reason: Reason, labels: MethodLabels) -> Phrase:
    """What calls a method, in a word or two."""
    types = [labels.type(name) for name in reason.names]
    match reason.cause:
        case "entry point":
            return Few(reason.names[1:], 1) if reason.names[1:] else "an entry point"
        case "listener":
            return "hears ", Few(types, 1)
        case "annotated":
            return Few([("@", each) for each in types], 2)
        case "overrides":
            return "callback of ", Few(types, 1)
    return ""
