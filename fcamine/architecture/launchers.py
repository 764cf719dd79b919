"""The methods by which the JVM can start a class, as of Java 25."""

from fcamine.architecture.marks import Marks
from fcamine.facts.members import CONSTRUCTOR, Method
from fcamine.model.index import Model
from fcamine.model.things import ProjectMethod

LAUNCHING = frozenset(("main", "premain", "agentmain"))

_MAIN_PARAMETERS = ("java.lang.String[]",)
_AGENT_PARAMETERS = "java.lang.String", "java.lang.instrument.Instrumentation"


def launching_methods(model: Model, marks: Marks, name: str) -> list[ProjectMethod]:
    """A static one counts only for the class that declares it, an instance's for each subclass."""
    methods = [chain[0] for chain in marks.declarations[name] if _is_callable(chain[0].facts)]
    agents = [each for each in methods if each.name != "main"]
    mains = [each for each in methods if each.name == "main"]
    chosen = max(mains, key=lambda each: each.facts.parameters, default=None)
    if chosen and ("static" in chosen.facts.modifiers or _is_instantiable(model, name)):
        return [chosen, *agents]
    return agents


def _is_callable(method: Method) -> bool:
    if method.name not in LAUNCHING or method.returns != "void" or "private" in method.modifiers:
        return False
    if method.name == "main":
        return method.parameters in ((), _MAIN_PARAMETERS)
    is_agent = method.parameters in (_AGENT_PARAMETERS, _AGENT_PARAMETERS[:1])
    return is_agent and "static" in method.modifiers


def _is_instantiable(model: Model, name: str) -> bool:
    """With no arguments, and from outside."""
    own, kind = model.members[name], model.types[name].kind
    is_inner = name in model.outers and "static" not in own.modifiers
    if kind == "enum" or is_inner or model.is_abstract(name):
        return False
    constructors = [method for method in own.methods if method.name == CONSTRUCTOR]
    if any(not each.parameters and "private" not in each.modifiers for each in constructors):
        return True
    has_components = kind == "record" and any("static" not in f.modifiers for f in own.fields)
    return not (constructors or has_components)
