"""Read the declaration in a `module-info.java`."""

from tree_sitter import Node

from fcamine.java.syntax import grammar as g
from fcamine.java.syntax.declarations import ModuleDeclaration


def module_declaration(node: Node, text: g.Text) -> ModuleDeclaration:
    def names(parent: Node, field: str) -> list[str]:
        return [g.dotted(child, text) for child in parent.children_by_field_name(field)]

    exports, transitive = [], []
    for directive in g.parts(node.child_by_field_id(g.BODY)):
        if directive.type == "exports_module_directive":
            friends = tuple(names(directive, "modules"))
            exports += [(package, friends) for package in names(directive, "package")]
        elif "transitive" in names(directive, "modifiers"):
            transitive += names(directive, "module")
    return ModuleDeclaration("".join(names(node, "name")), tuple(exports), tuple(transitive))
