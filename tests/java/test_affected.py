"""After any edit, reading only the affected files gives what reading them all gives."""

import random

import pytest

from fcamine.java.extract import extract
from fcamine.runtime.cache import Cache
from fcamine.runtime.work import Work

TOPS = [f"T{letter}" for letter in "abcdefgh"]
NESTED = ["Builder", "Node", "Ta"]
METHODS = ["get", "next", "run", "open", "make"]
FIELDS = ["left", "right"]
HOLDERS = TOPS[:4]
CONSTANTS = ["ROOT", "ITEMS"]


def a_type(rng):
    top, nested = rng.choice(TOPS), rng.choice(NESTED)
    return rng.choice([top, top, top, nested, f"{top}.{nested}", f"java.util.List<{top}>"])


def a_path(rng):
    """Its constants may be imported, inherited, missing, or made of each other."""
    names = [*CONSTANTS, *(f"{top}.{rng.choice(CONSTANTS)}" for top in HOLDERS)]
    return " + ".join([f'"/{rng.randrange(9)}"', *rng.sample(names, rng.randint(0, 1))])


def a_constant(rng, name):
    return f"public static final String {name} = {a_path(rng)};"


def a_member(rng, kind):
    if kind != "interface" and rng.random() < 0.3:
        return f"public {a_type(rng)} {rng.choice(FIELDS)};"
    parameter = rng.choice(["", "", f"{a_type(rng)} p"])
    body = ";" if kind == "interface" else "{ return null; }"
    return f"public {a_type(rng)} {rng.choice(METHODS)}({parameter}) {body}"


def a_class(rng, name, depth=0):
    kind = rng.choice(["class", "class", "interface"])
    parent = f"extends {a_type(rng)}" if rng.random() < 0.3 else ""
    members = [a_member(rng, kind) for _ in range(rng.randint(1, 3))]
    if not depth and rng.random() < 0.4:
        members += a_class(rng, rng.choice(NESTED), 1)
    return [f"public {kind} {name} {parent} {{", *members, "}"]


def an_import(rng):
    package, top = rng.choice("pq"), rng.choice(TOPS)
    what = ["*", top, f"{top}.*", f"{top}.{rng.choice(NESTED)}"]
    return f"import {rng.choice(['', '', 'static '])}{package}.{rng.choice(what)};"


def a_file(rng, name):
    head = [f"package {rng.choice('ppq')};", "import p.*; import q.*;", an_import(rng)]
    return "\n".join(head + a_class(rng, name))


def a_client(rng, name):
    """It names one class, and reaches others only through members and lambdas."""

    def chain():
        steps = [f".{method}()" for method in METHODS] + [f".{field}" for field in FIELDS]
        return "".join(rng.choices(steps, k=rng.randint(0, 2))) + ".hashCode()"

    calls = f"x{chain()}; x{chain()}; x.{rng.choice(METHODS)}(y -> y{chain()});"
    return f"package p; import q.*; class {name} {{ void use({rng.choice(TOPS)} x) {{ {calls} }} }}"


def edited(rng, text, name):
    lines, others = text.split("\n"), a_file(rng, name).split("\n")
    at = rng.randrange(len(lines) - 1)
    if at < 4:
        lines[at] = others[at]
    elif lines[at].count("{") == lines[at].count("}"):
        lines[at] = rng.choice(["", a_member(rng, "class"), " ".join(a_class(rng, "Node", 1))])
    return "\n".join(lines)


def read(folder, **options):
    totals = {}
    work = Work(progress=lambda step, done, total: totals.update({step: total}))
    facts = extract([folder], work=work, **options)
    whole = facts.types, facts.relations, dict(facts.members.packed), facts.coverage
    return whole, totals.get("Resolving", 0)


@pytest.mark.parametrize("seed", range(12))
def test_random_edits(write_tree, tmp_path, seed):
    rng, cache = random.Random(seed), Cache(tmp_path / "cache")
    files = {f"{name}.java": a_file(rng, name) for name in TOPS}
    files |= {f"Client{n}.java": a_client(rng, f"Client{n}") for n in range(30)}
    folder = write_tree(files)
    read(folder, cache=cache)
    redone = []
    for _ in range(10):
        name = rng.choice(TOPS)
        path = folder / f"{name}.java"
        if not path.exists():
            path.write_text(a_file(rng, name))
        elif rng.random() < 0.1:
            path.unlink()
        else:
            path.write_text(edited(rng, path.read_text(), name))
        facts, count = read(folder, cache=cache)
        assert facts == read(folder)[0]
        redone.append(count)
    assert sum(redone) < 10 * len(files)


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_of_constants_leave_no_route_stale(write_tree, tmp_path, seed):
    rng, cache = random.Random(seed), Cache(tmp_path / "cache")

    def head():
        return f"import p.*; import q.*; import static {rng.choice('pq')}.{rng.choice(HOLDERS)}.*;"

    def holder(name):
        constants = [a_constant(rng, each) for each in CONSTANTS if rng.random() < 0.9]
        parent = f"extends {rng.choice(HOLDERS)}" if rng.random() < 0.3 else ""
        start = f"package {rng.choice('ppq')};", head(), f"public class {name} {parent} {{"
        return [*start, *constants, "}"]

    lines = {name: holder(name) for name in HOLDERS}
    files = {
        f"Desk{n}.java": f"{head()} @javax.ws.rs.Path({a_path(rng)}) class Desk{n} {{}}"
        for n in range(30)
    }
    seen = set()
    for _ in range(25):
        folder = write_tree(files | {f"{n}.java": "\n".join(each) for n, each in lines.items()})
        assert read(folder, cache=cache)[0] == read(folder)[0]
        members = extract([folder], cache=cache).members
        seen.add(tuple(members[f"Desk{n}"].mappings for n in range(30)))
        name = rng.choice(HOLDERS)
        other = holder(name)
        at = rng.randrange(min(len(lines[name]), len(other)) - 1)
        lines[name][at] = other[at]
    assert len(seen) > 2


def test_a_composed_annotation_that_stops_mapping_takes_the_path_with_it(write_tree, tmp_path):
    composed = "import {}.*; @RequestMapping @interface Api {{ String value(); }}"
    files = {"Desk.java": '@Api("/desk") class Desk {}'}
    cache, paths = Cache(tmp_path / "cache"), []
    for package in "org.springframework.web.bind.annotation", "other":
        folder = write_tree(files | {"Api.java": composed.format(package)})
        paths.append(
            [each.path for each in extract([folder], cache=cache).members["Desk"].mappings]
        )
    assert paths == [["/desk"], []]


def test_a_new_class_in_a_signature_affects_only_those_who_can_reach_it(write_tree, tmp_path):
    files = {
        "Shop.java": "class Shop { Object open() { return null; } }",
        "Buyer.java": "class Buyer { void go(Shop shop) { shop.open().hashCode(); } }",
        "Builder.java": "class Builder { static class Part {} }",
        "Other.java": "class Other { Builder.Part part; }",
    }
    folder, cache = write_tree(files), Cache(tmp_path / "cache")
    read(folder, cache=cache)
    write_tree(
        {
            "Shop.java": "class Shop { Till open() { return null; } static class Part {} }",
            "Till.java": "class Till {}",
        }
    )
    assert read(folder, cache=cache) == (read(folder)[0], 3)
