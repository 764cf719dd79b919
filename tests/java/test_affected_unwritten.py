"""The cache also follows what no text holds: the members and types that are generated or implied.

A file is a template, and each `$part` in it is drawn at random. An edit draws one part anew.
"""

import random
import re

import pytest

from fcamine.facts.document import to_json
from fcamine.java.extract import extract
from fcamine.runtime.cache import Cache

LEAVES = ["Isbn", "Shelf"]
TYPES = ["Named", "Step", "User", "Admin", "Proxy", "Pair", "Color", "Box", *LEAVES]
TYPES += ["ImmutableLoan", "ImmutableNamed", "ImmutableLoan.Term", "ImmutableTerm"]
PARTS = {
    "leaf": LEAVES,
    "type": [*TYPES, "$leaf", "$leaf", "$leaf", "List<$leaf>", "Box<$leaf>", "Part", "User.Part"],
    "field": ["name", "tags"],
    "method": ["getName", "getTags", "name", "tags", "values", "check"],
    "public": ["public", "public", ""],
    "import": [
        *("", "import q.*;", "import q.$leaf;", "import static p.User.*;", "import p.Box.*;"),
        *("import module $module;", "import module $module;", "import p.Admin.Part;"),
    ],
    "module": ["app", "lib"],
    "exports": ["", "exports q;", "exports q;", "exports q to $module;"],
    "requires": ["", "requires $module;", "requires transitive $module;"],
    "head": ["package p; import java.util.*; import lombok.*; import lombok.experimental.*;"],
    "abstract": ["", "$type $method();", "$type $method();", "void setName($type n);"],
    "member": [
        *("", "$type $field;", "public $type $method() { return null; }"),
        *("public static $type $method() { return null; }", "$public static class Part {}"),
        *("$type name() { return tags.get(0); }", "void take($type a) {} void take(Step s) {}"),
    ],
    "lombok": [
        *("", "@Data", "@Getter", "@Value @With", "@Data @Builder", "@Data @SuperBuilder"),
        *("@Data @Accessors(fluent = true)", "@AllArgsConstructor", "@FieldNameConstants"),
    ],
    "singular": ["", "@Singular"],
    "named": ["", "implements Named", "implements Step"],
    "user": ["", "extends User", "extends User", "extends Box<$leaf>"],
    "delegate": ["", "@lombok.Delegate", "@lombok.Delegate(excludes = Step.class)"],
    "components": ["$type name", "$type name, $type tags", "$type tags, $type name"],
    "bound": ["", "extends $leaf", "extends Named"],
    "link": [".$method()", ".$method()", ".$field", ".get(0)", ".withName(null)"],
    "value": [
        *("x", "x$link", "x$link$link", "$method()", "new $type(y -> y.check())"),
        *("$maker.builder().$field(null).build()$link", "$maker.builder().tag(y -> y.check())"),
        *("Color.values()[0]$link", "Color.RED", "x.new Part()", "User.Fields.name"),
        *("new q.$leaf()", "q.Shelf.$method()", "$value.new Part()"),
    ],
    "maker": ["User", "Admin", "ImmutableLoan", "ImmutableLoan"],
    "immutable": [
        *("", "@Value.Immutable", "@Value.Immutable", "@Value.Immutable @Value.Enclosing"),
        *('@Value.Immutable @Value.Style(build = "name")', "@Value.Include(Named.class)"),
        '@Value.Immutable @Value.Style(typeImmutable = "ImmutableNamed", with = "get*")',
    ],
    "extends": ["", "extends Named"],
    "written": ["class Unrelated {}", "class Unrelated {}", "class ImmutableLoan { $member }"],
    "use": [
        *("$value.check();", "$value.check();", "x.take($value);", "x.take(y -> y.check());"),
        *("for (var e : $value) e.check();", "Named n = y -> y.check();", '"p.User.Part".trim();'),
        "if (x instanceof Pair(var a, var b)) a.check();",
    ],
    "config": ["", "lombok.accessors.fluent = true", "lombok.accessors.chain = true"],
    "main": ["void main() { new $leaf().check(); }", "class Main {}", "class Other {}"],
}
CLIENT = "package p; import java.util.*; $import /** See Main. */ class %s { void use($type x) {"
FILES = {
    "a/p/Named.java": "$head $import interface Named { $abstract $abstract }",
    "a/p/Step.java": "$head interface Step { $abstract }",
    "a/p/User.java": """$head $import $lombok public class User $named {
        $type name; $singular List<$type> tags; $member }""",
    "a/p/Admin.java": "$head $import $lombok class Admin $user { $type $field; $member }",
    "a/p/Proxy.java": "$head class Proxy $named { $delegate $type to; $member }",
    "a/p/Pair.java": "$head $import record Pair($components) $named { $member }",
    "a/p/Color.java": "$head $lombok enum Color $named { RED; $type $field; $member }",
    "a/p/Box.java": "$head $lombok class Box<T $bound> { T name; class Part { T tags; } $member }",
    "a/p/Loan.java": """package p; import java.util.*; import org.immutables.value.Value; $import
        $immutable interface Loan $extends { $abstract $immutable interface Term { $abstract } }""",
    "a/p/Written.java": "$head $written",
    "a/p/Isbn.java": "$head class Isbn $named { void check() {} $member }",
    "a/q/Isbn.java": "package q; $public class Isbn { public void check() {} }",
    "a/q/Shelf.java": "package q; $public class Shelf { public void check() {} $member }",
    "b/q/Shelf.java": "package q; public class Shelf { $member }",
    "a/module-info.java": "module $module { $exports $requires }",
    "b/module-info.java": "module lib { $exports $requires }",
    "a/lombok.config": "$config",
    "day1/Main.java": "$main",
    "day2/Main.java": "$main",
}
CLIENTS = {f"a/p/Client{n}.java": CLIENT % f"Client{n}" + " $use $use } }" for n in range(40)}


def drawn(rng, template):
    return re.sub(r"\$(\w+)", lambda part: drawn(rng, rng.choice(PARTS[part[1]])), template)


class RandomProject:
    def __init__(self, rng, write_tree):
        self._rng = rng
        self._templates = {
            path: re.split(r"(\$\w+)", template) for path, template in (FILES | CLIENTS).items()
        }
        self._pieces = {
            path: [drawn(rng, piece) for piece in pieces]
            for path, pieces in self._templates.items()
        }
        self.folder = write_tree({path: "".join(each) for path, each in self._pieces.items()})

    def edit(self):
        path = self._rng.choice(list(FILES))
        if self._rng.random() < 0.1:
            (self.folder / path).unlink(missing_ok=True)
            return
        at = self._rng.randrange(1, len(self._pieces[path]), 2)
        self._pieces[path][at] = drawn(self._rng, self._templates[path][at])
        (self.folder / path).write_text("".join(self._pieces[path]))


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_give_the_bytes_of_a_fresh_run(write_tree, tmp_path, seed):
    rng, cache = random.Random(seed), Cache(tmp_path / "cache")
    project = RandomProject(rng, write_tree)
    versions = set()
    for _ in range(15):
        fresh = to_json(extract([project.folder]))
        assert to_json(extract([project.folder], cache=cache)) == fresh
        versions.add(fresh)
        for _ in range(rng.choice([1, 1, 3])):
            project.edit()
    assert len(versions) > 5
