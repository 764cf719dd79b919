"""Pattern detection: agreement with published labels, and time beside that of extraction."""

import csv
from collections import defaultdict
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from benchmarks.measure import print_table, time_call
from fcamine.facts.members import MemberTable
from fcamine.java.extract import extract
from fcamine.model.index import Model
from fcamine.patterns.catalogue import built_in, key
from fcamine.patterns.detect import detect
from fcamine.patterns.find import find

TIMED = ["junit4.7", "jhotdraw7.4", "jabref", "spring-framework", "hibernate-orm"]
QUERY = "B specializes A, B aggregates A, C specializes A"
# P-MARt has no labels for the other patterns, and they are left out of its score.
UNLABELLED = {"Chain of Responsibility", "Flyweight", "Interpreter", "Mediator"}


def run(corpora: Path) -> None:
    labels = corpora / "truth" / "patterns.tsv"
    if labels.exists():
        scores = {p.name: labelled_score(p, labels) for p in sorted(corpora.glob("pmart-*"))}
        if scores:
            scores["All"] = tuple(map(sum, zip(*scores.values(), strict=True)))
        header = ["System", "Labelled instances found", "Reports that are labelled"]
        rows = ([name, share(*s[:2]), share(*s[2:])] for name, s in scores.items())
        print_table("Design patterns against P-MARt", header, rows)
    if results := list(example_names(corpora / "ex-refactoringguru")):
        missed = ", ".join(name for name, found, _ in results if not found) or "none"
        others = sum(len(others) for _, _, others in results) / len(results)
        row = [share(sum(found for _, found, _ in results), len(results)), missed, others]
        header = ["Named correctly", "Missed", "Other names per example"]
        print_table("RefactoringGuru's examples", header, [row])
    header = ["Project", "Types", "Candidates", "Extract, s", "Patterns, s", "Share", "Find, s"]
    rows = (_times(corpora / name) for name in TIMED if (corpora / name).exists())
    print_table("Time to find patterns", header, rows)


def labelled_score(system, labels):
    """(instances found, instances, labelled reports, reports), by their anchor classes."""
    anchors = {pattern.name: pattern.roles[0] for pattern in built_in()}
    instances = defaultdict(set)
    with labels.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["corpus"] == system.name and row["role"] == anchors[row["pattern"]]:
                instances[row["instance"]].add(one_shape(row["pattern"], row["class"]))
    reported = {
        one_shape(candidate.pattern, name)
        for candidate in detect(Model(extract([system]))).candidates
        for name in candidate.roles[candidate.anchor]
        if candidate.pattern not in UNLABELLED
    }
    found = sum(bool(classes & reported) for classes in instances.values())
    return found, len(instances), len(reported & set().union(*instances.values())), len(reported)


def example_names(examples):
    """For each folder that is named after a pattern: (name, was it found, the other patterns)."""
    for folder in sorted(examples.glob("refactoring_guru/*/")):
        names = {
            key(candidate.pattern) for candidate in detect(Model(extract([folder]))).candidates
        }
        yield folder.name, key(folder.name) in names, sorted(names - {key(folder.name)})


def one_shape(pattern, name):
    """State and Strategy have one shape, so either name counts for both."""
    return ("Strategy" if pattern == "State" else pattern), name


def share(part, whole):
    return f"{part} of {whole} ({part / max(whole, 1):.0%})"


def _times(source):
    extracting, facts = time_call(partial(extract, [source]), repeat=1)

    def packed():  # each run pays for unpacking the members
        return replace(facts, members=MemberTable(facts.members.packed))

    detecting, candidates = time_call(lambda: detect(Model(packed())).candidates)
    finding, _ = time_call(lambda: find(Model(packed()), QUERY))
    times = extracting, detecting, detecting / extracting, finding
    return [source.name, len(facts.types), len(candidates), *times]
