"""Tell the calls that an outline can do without: of accessors, logging and utilities."""

import re

from fcamine.facts.members import CONSTRUCTOR
from fcamine.facts.names import simple_name
from fcamine.model import stereotypes
from fcamine.model.calls import Site
from fcamine.model.dispatch import is_abstract
from fcamine.model.index import Model
from fcamine.model.things import UNIVERSAL, ProjectMethod
from fcamine.traces.model import Fold

_ACCESSOR = re.compile(r"(get|is|has|set|with)(?=[A-Z_\d]|$)")
_UTILITY = re.compile(r"Util(s|ities)?$")
_LOGGER = re.compile(r"(?<![a-z])log(ger)?$|Log(ger)?$")
_ABOUT_DATA = (
    stereotypes.DATA,
    stereotypes.VALUE,
    stereotypes.CONSTANTS,
    stereotypes.EXCEPTION,
    stereotypes.GENERATED,
)


class Folding:
    """A method is folded only if all that it calls is, so that nothing of weight is hidden."""

    def __init__(self, model: Model) -> None:
        self._graph, self._types, self._stereotypes = model.calls, model.types, model.stereotypes
        self._known: dict[ProjectMethod, Fold | None] = {}

    def of_site(self, site: Site) -> Fold | None:
        if site.is_through_jdk:
            return "jdk"
        if site.event:
            return None
        running = [method for method in site.targets.methods if not is_abstract(method)]
        kinds = [self._of_method(method) for method in running or site.targets.methods]
        return None if None in kinds else kinds[0]

    def _of_method(self, start: ProjectMethod) -> Fold | None:
        if start not in self._known:
            self._known[start] = self._kind(start) if self._leads_to_no_work(start) else None
        return self._known[start]

    def _leads_to_no_work(self, start: ProjectMethod) -> bool:
        waiting, seen = [start], {start}
        for method in waiting:
            kind = self._kind(method)
            if kind is None:
                return False
            # What logging calls is logging, and a library that goes by the name is a utility too.
            if kind == "logging" or method.name in UNIVERSAL or _UTILITY.search(method.owner):
                continue
            is_getter = kind == "accessor" and not method.facts.parameters
            for site in self._graph.sites[method]:
                if site.event:
                    return False
                if site.is_through_jdk:
                    continue
                for callee in site.targets.methods:
                    is_lookup = is_getter and callee.name.startswith("get")
                    is_overridden = is_abstract(callee) and len(site.targets.methods) > 1
                    if not (callee in seen or is_lookup or is_overridden):
                        seen.add(callee)
                        waiting.append(callee)
        return True

    def _kind(self, method: ProjectMethod) -> Fold | None:
        """What a method looks like by itself."""
        facts, stereotype = method.facts, self._stereotypes.get(method.owner)
        if stereotype == stereotypes.LOGGER or _LOGGER.search(simple_name(facts.returns)):
            return "logging"
        if method.name == CONSTRUCTOR:
            return "creation"
        if "static" in facts.modifiers and (
            stereotype == stereotypes.UTILITY or _UTILITY.search(method.owner)
        ):
            return "utility"
        is_element = self._types[method.owner].kind == "annotation"
        is_generated = "generated" in facts.modifiers and not facts.calls
        if is_element or is_generated or method.name in UNIVERSAL:
            return "accessor"
        if is_abstract(method):  # a library implements it, as for a query, or nothing does
            is_getter = _ACCESSOR.match(method.name) and not facts.parameters
            has_subtypes = len(self._graph.dispatch.family[method.owner]) > 1
            return "accessor" if is_getter and has_subtypes else None
        if stereotype in _ABOUT_DATA:
            return "utility" if "static" in facts.modifiers else "accessor"
        if facts.gives and not facts.parameters and not facts.writes and facts.statements <= 1:
            return "accessor"
        if _ACCESSOR.match(method.name):
            is_getter = not facts.parameters and facts.returns != "void"
            is_setter = len(facts.parameters) == 1 and len(facts.writes) == 1
            if is_getter or is_setter:
                return "accessor"
        return "accessor" if facts.gives == ("this",) and len(facts.writes) == 1 else None
