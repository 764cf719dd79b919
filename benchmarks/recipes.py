"""Recipes: how well they foretell real commits, and how long they take beside other commands."""

import csv
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import fcamine
from benchmarks.measure import FCAMINE, print_table, time_process
from fcamine.project.other_files import other_files_of
from fcamine.recipes.places import FamilyFiles
from fcamine.recipes.ranking import DIRECT_VOTES, rank_sites

VOTES = (1, 2, 4, 8)
TIMED = ("BeanPostProcessor", "BeanDefinitionParser")
"""Two of Spring's families."""
SHOWN = 3
"""How many Java files, and how many others, a reader is taken to look at."""


class Guess(NamedTuple):
    """Which files a new member will be named in, best first, and what it will override."""

    files: list[str]
    methods: set[str]


class Case(NamedTuple):
    """One family, the real commits that added to it, and the guesses of each method."""

    corpus: str
    additions: list[dict[str, str]]
    advised: list[str]
    by_votes: dict[int, Guess]
    siblings: list[Guess]


def run(corpora: Path) -> None:
    labels = corpora / "truth" / "additions.tsv"
    if labels.exists() and (cases := list(read_cases(corpora, labels))):
        print_accuracy(cases)
    if (labels := corpora / "truth" / "short-names.tsv").exists():
        header = "Project", "Families", "Edited files among the first ten"
        print_table(
            "Recipes against files that hold a short name", header, _recalls(corpora, labels)
        )
    if (spring := corpora / "spring-framework").exists():
        header = "Families", "Extraction, s", "First recipe, s", "Of the extraction"
        header += "Cached `rank`, s", "Another family, s", "Of `rank`"
        print_table("Time for a recipe on Spring", header, _times(spring))


def read_cases(corpora, labels):
    for corpus, project, families in _additions(corpora, labels):
        yield from (_case(project, corpus, *item) for item in families.items())


def _additions(corpora, labels):
    """Each project that is at hand, with the rows of each of its families."""
    families = defaultdict(lambda: defaultdict(list))
    with labels.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            families[row["corpus"]][row["family"]].append(row)
    for corpus in families:
        if (corpora / corpus).exists():
            yield corpus, fcamine.load(corpora / corpus), families[corpus]


def _recalls(corpora, labels):
    for corpus, project, families in _additions(corpora, labels):
        recalls = []
        for family, rows in families.items():
            first = [site.file for site in project.recipe(family).register if not site.type][:10]
            recalls.append(fmean(fmean(f in first for f in row["sites"].split()) for row in rows))
        yield corpus, len(families), fmean(recalls)


def print_accuracy(cases):
    corpora = dict.fromkeys(case.corpus for case in cases)

    def with_votes(votes):
        return lambda case: [case.by_votes[votes]]

    def best_without(corpus):
        others = [case for case in cases if case.corpus != corpus]
        return max(VOTES, key=lambda votes: scores(others, with_votes(votes))[0])

    chosen = {corpus: best_without(corpus) for corpus in corpora}
    rows = {
        "Recipe": with_votes(DIRECT_VOTES),
        "Recipe, leaving each project out": lambda case: [case.by_votes[chosen[case.corpus]]],
        "Recipe, one vote for each member": with_votes(1),
        "A random sibling": lambda case: case.siblings,
    }
    title = f"Recipes against {sum(len(case.additions) for case in cases)} real additions"
    header = "Method", "Java files", "Other files", "Methods"
    print_table(title, header, ([name, *scores(cases, guess)] for name, guess in rows.items()))
    edited = [
        fmean(file in row["sites"].split() for row in case.additions for file in case.advised)
        for case in cases
        if case.advised
    ]
    header = "Families", "With an advised Java file", "Of those files, edited"
    print_table("Advice", header, [[len(cases), len(edited), fmean(edited or [0])]])


def scores(cases, guesses_of):
    """Recall of Java files, recall of other files, and F1 of methods. Families weigh the same."""
    found, sought = [0, 0, 0], [0, 0, 0]
    for case in cases:
        guesses = guesses_of(case)
        weight = 1 / len(case.additions) / len(guesses)
        for row in case.additions:
            for guess in guesses:
                for measure, (hits, whole) in enumerate(_hits(guess, row)):
                    found[measure] += weight * hits
                    sought[measure] += weight * whole
    return [hits / (whole or 1) for hits, whole in zip(found, sought, strict=True)]


def _hits(guess, row):
    for column, is_java in (("sites", True), ("text_sites", False)):
        edited = set(row[column].split())
        shown = [file for file in guess.files if file.endswith(".java") == is_java][:SHOWN]
        yield len(edited.intersection(shown)) / (len(edited) or 1), bool(edited)
    written = set(row["overrides"].split())
    yield 2 * len(guess.methods & written), len(guess.methods) + len(written)


def _case(project, corpus, family, additions):
    recipe, referrers = project.recipe(family), other_files_of(project).registering
    methods = {method.name for method in recipe.methods if method.overrides}
    members, direct = recipe.members, referrers.families.direct(family)
    files = FamilyFiles(other_files_of(project).for_recipes, members, family)
    rankings = {
        votes: rank_sites(referrers, members, direct, files.listings, files.project, votes)
        for votes in VOTES
    }
    by_votes = {
        votes: Guess([site.file for site in ranking["register"]], methods)
        for votes, ranking in rankings.items()
    }
    siblings = [
        Guess(
            sorted(referrers.files(sibling)),
            {
                method.name
                for method in project.facts.members[sibling].methods
                if method.overrides or "override" in method.modifiers
            },
        )
        for sibling in direct
    ]
    advised = [site.file for site in recipe.register if site.advised and site.type]
    return Case(corpus, additions, advised, by_votes, siblings)


def _times(source):
    """Each family is once the first recipe after the extraction, and once a later one."""
    for first, later in (TIMED, TIMED[::-1]):
        with tempfile.TemporaryDirectory() as cache:

            def seconds(command, *options, repeat=1, cache=cache):
                words = FCAMINE, command, source, *options
                return time_process(*words, cache=cache, repeat=repeat).seconds

            extraction = seconds("coverage")
            reading = seconds("recipe", "--class", first)
            seconds("rank")
            rank, again = seconds("rank", repeat=3), seconds("recipe", "--class", later)
        name = f"{first}, then {later}"
        yield name, extraction, reading, reading / extraction, rank, again, again / rank
