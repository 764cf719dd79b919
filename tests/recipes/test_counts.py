"""Every count of a recipe is counted again, plainly, from the facts and the files."""

import re
from fnmatch import fnmatchcase
from functools import cache

import pytest

import fcamine
from fcamine.documents.labels import Labels
from fcamine.documents.phrases import plain
from fcamine.documents.recipe_rows import steps
from fcamine.facts.names import simple_name
from fcamine.families.index import families_in
from fcamine.model.words import split_name

REAL = "nacos", "kafka", "dolphinscheduler", "debezium", "micrometer", "log4j", "openmrs"


def folded(text):
    return re.sub(r"[-_. ]", "", text).lower()


class Recount:
    def __init__(self, project, recipe):
        self.recipe, self.model = recipe, project.model
        self.direct = families_in(project.model).direct(recipe.family)
        self.text = cache(project.files.text)
        self.paths = [file.path for file in project.files.listing()]
        self.ancestors = self.model.hierarchy.ancestors

    def stem(self, member):
        prefix, _, suffix = (self.recipe.naming.name if self.recipe.naming else "*").partition("*")
        words = re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z][a-z\d]*", suffix)
        endings = "|".join("".join(words[at:]) for at in range(len(words) + 1))
        return re.fullmatch(f"(.*?)(?:{endings})", simple_name(member))[1].removeprefix(prefix)

    def exactly(self, entry, holds):
        counts = [sum(map(bool, map(holds, c))) for c in (self.recipe.members, self.direct)]
        assert [entry.members, entry.direct] == counts, entry

    def at_least(self, entry, holds):
        """The plain test is the looser one, so it may hold of more members."""
        assert 0 < entry.members <= sum(map(bool, map(holds, self.recipe.members))), entry

    def habits(self):
        recipe, model = self.recipe, self.model
        if habit := recipe.naming:
            assert habit.members == sum(
                fnmatchcase(simple_name(m), habit.name) for m in recipe.members
            )
        if habit := recipe.package:
            packages = (model.types[m].package for m in recipe.members)
            assert habit.members == sum(fnmatchcase(each, habit.name) for each in packages)
        for habit in recipe.annotations:
            self.exactly(habit, lambda m, h=habit: h.name in model.hierarchy.annotations[m])
        for habit in recipe.supertypes:
            self.at_least(habit, lambda m, h=habit: h.name in self.ancestors(m))
        for habit in recipe.nested:
            self.exactly(habit, lambda m, h=habit: self.is_a(self.nested(m, h.name), h.supertype))

    def nested(self, outer, name):
        inners = (inner for inner, its in self.model.outers.items() if its == outer)
        return next((inner for inner in inners if simple_name(inner) == name), None)

    def is_a(self, name, supertype):
        return name is not None and (supertype is None or supertype in self.ancestors(name))

    def written(self, member, usual):
        """The member's methods of which the whole line is true."""
        found = []
        for method in self.model.lookup.overloads[member].get(usual.name, ()):
            own = method.facts
            above = [m.facts for m in self.model.lookup.overridden[method] if hasattr(m, "facts")]
            if (
                (bool(own.overrides) or "override" in own.modifiers) == usual.overrides
                and ("static" in own.modifiers) == usual.static
                and {"private", "generated"}.isdisjoint(own.modifiers.split())
                and (
                    usual.parameters_vary
                    or usual.parameters in [m.parameters for m in (own, *above)]
                )
            ):
                found.append(own)
        return found if len(found) >= usual.overloads else []

    def methods(self):
        for usual in self.recipe.methods:
            assert usual.members <= sum(bool(self.written(m, usual)) for m in self.recipe.members)
            assert 0 < usual.direct <= sum(bool(self.written(m, usual)) for m in self.direct), usual
            for habit in usual.annotated:
                self.exactly(
                    habit,
                    lambda m, u=usual, h=habit: any(
                        h.name in w.annotations for w in self.written(m, u)
                    ),
                )

    def partners(self, member, companion):
        types, stem = self.model.types, self.stem(member)
        wanted = companion.label.replace("*", stem)
        match companion.kind:
            case "class":
                named = (name for name in types if simple_name(name) == wanted)
            case "shared":
                held = (f.target for f in self.model.relations.outgoing(member, "has", "produces"))
                named = (name for name in held if fnmatchcase(simple_name(name), companion.label))
            case "module":
                held = companion.holds.replace("*", stem)
                inside = [n for n in types if simple_name(n) == held] if held else [member]
                first = split_name(stem)[0].lower()
                return any(first in folded(types[n].module.split("/")[-1]) for n in inside)
            case "constant" | "method":
                inside = self.model.members[companion.owner]
                declared = rf"\b(\w+)\([^)]*\b{simple_name(member)}\b"
                enums = {t.file for t in types.values() if t.kind == "enum"}
                texts = (text for text in map(self.text, enums) if simple_name(member) in text)
                if any(set(re.findall(declared, t)) & set(inside.constants) for t in texts):
                    return True
                return folded(stem) in map(
                    folded, inside.constants or (m.name for m in inside.methods)
                )
            case _:
                return folded(wanted) in self.file_names
        return [name for name in named if self.is_a(name, companion.supertype)]

    def companions(self):
        self.file_names = {folded(path.rpartition("/")[2]) for path in self.paths}
        for companion in self.recipe.companions:
            self.at_least(companion, lambda m, c=companion: self.partners(m, c))
            if companion.kind == "class":
                classes = {p for m in self.recipe.members for p in self.partners(m, companion)}
                assert companion.size <= len(classes)
                for habit in companion.annotations:
                    annotations = self.model.hierarchy.annotations
                    assert habit.members <= sum(habit.name in annotations[c] for c in classes)
                for site in companion.register:
                    self.site(site, classes)
            if companion.kind == "constant":
                assert (
                    companion.example in self.text(companion.file).split("\n")[companion.line - 1]
                )

    def site(self, site, classes):
        def held(text):
            if site.spelling:
                text, spelling = folded(text), folded(site.spelling)
                return sum(spelling.replace("*", folded(self.stem(c))) in text for c in classes)
            words = set(re.findall(r"\w+", text))
            return sum(simple_name(name) in words for name in classes)

        text = self.text(site.file)
        assert 0 < site.members <= held(text), site
        assert site.like in text
        assert 0 < site.line <= text.count("\n") + 1
        if site.spelling:
            assert held(text.split("\n")[site.line - 1]), site
        if site.parts > 1:
            parts = [p for p in self.paths if p.rpartition("/")[2] == site.file.rpartition("/")[2]]
            assert site.parts <= len(parts)
            assert site.together <= held("\n".join(map(self.text, parts))), site

    def check(self):
        recipe = self.recipe
        assert (recipe.size, recipe.direct) == (len(recipe.members), len(self.direct))
        self.habits()
        self.methods()
        self.companions()
        for site in (*recipe.register, *recipe.tests, *recipe.docs):
            if site.advised:
                self.site(site, recipe.members)
        for family in recipe.subfamilies:
            below = self.model.hierarchy.descendants(family.name)
            assert family.size == len(set(below).intersection(recipe.members)) < recipe.size


def check_first_recipes(project):
    families = project.families()[:12]
    assert families
    for family in families:
        marked = f"@{family.name}" if family.kind == "annotation" else family.name
        Recount(project, project.recipe(marked)).check()


def test_the_counts_of_the_examples(example, shop_folder):
    for folder in (example, shop_folder):
        check_first_recipes(fcamine.load(folder))


@pytest.mark.parametrize("name", REAL)
def test_the_counts_of_real_projects(corpus, name):
    check_first_recipes(fcamine.load(corpus(name)))


def lines_of(project, family):
    parts = steps(project.recipe(family), Labels(project.facts)).values()
    return {
        " ".join(" ".join(map(plain, row.cells)).split()): row for rows in parts for row in rows
    }


def test_each_part_of_a_method_has_its_own_count(load):
    files = {"Handler.java": "abstract class Handler<T extends In> { abstract void on(T in); }"}
    files["In.java"] = "class In {}"
    for at, name in enumerate(("Ant", "Bee", "Cat", "Dog")):
        marks = ["@Safe @Timed", "@Safe", "@Safe", "@Timed"][at]
        files[f"{name}.java"] = f"""class In{at} extends In {{}}
            class {name} extends Handler<In{at}> {{
              {marks} void on(In{at} in) {{}}
              {"static" if at else ""} void parse(In{at} in) {{}}
            }}"""
    project = load(files)
    Recount(project, project.recipe("Handler")).check()
    assert list(lines_of(project, "Handler"))[1:] == [
        "4 of 4 override abstract on(In)",
        "3 of 4 with @Safe",
        "2 of 4 with @Timed",
        "3 of 4 declare static parse(…)",
    ]


@pytest.mark.parametrize(
    ("name", "first", "family", "expected"),
    [
        (
            "nacos",
            ["RestController", "Event", "NacosApi", "Request"],
            "RequestHandler",
            [
                "22 of 22 override abstract handle(Request, RequestMeta)",
                "20 of 22 with @Secured",
                "19 of 22 *Request, subtype of Request",
                "17 of 19 named in the service file com.alibaba.nacos.api.remote.Payload",
            ],
        ),
        (
            "kafka",
            ["ApiException", "AbstractRequest", "AbstractResponse", "AbstractOptions"],
            "AbstractRequest",
            [
                "88 of 88 *Response, subtype of AbstractResponse",
                "87 of 88 *Request.json",
                "88 of 88 AbstractRequest",
                "78 of 88 KafkaApis.scala, like ApiKeys.",
            ],
        ),
        (
            "dolphinscheduler",
            ["BaseMapper", "BaseController", "AbstractParameters", "TaskChannel"],
            "TaskChannelFactory",
            [
                "39 of 39 @AutoService",
                "32 of 39 a build module, like dolphinscheduler-task-",
                "32 of 39 listed in pom.xml",
                "32 of 39 use-*.ts",
                "32 of 39 task-type-config.yaml, like ",
            ],
        ),
    ],
)
def test_the_recipes_of_real_projects(corpus, name, first, family, expected):
    project = fcamine.load(corpus(name))
    assert [simple_name(each.name) for each in project.families()[:4]] == first
    said = lines_of(project, family)
    assert [line for line in expected if not any(s.startswith(line) for s in said)] == []
    assert not any("reflect-config" in line for line in said)
