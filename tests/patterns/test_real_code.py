import os
import subprocess
import sys

from benchmarks.patterns import example_names, labelled_score
from fcamine.java.extract import extract
from fcamine.model.index import Model
from fcamine.patterns.detect import detect


def test_evidence_points_into_the_source(example):
    candidates = detect(Model(extract([example]))).candidates
    assert {"Composite", "Decorator"} <= {candidate.pattern for candidate in candidates}
    for candidate in candidates:
        assert next(iter(candidate.roles)) == candidate.anchor
        assert candidate.evidence
        for evidence in candidate.evidence:
            assert 0 < evidence.line <= len((example / evidence.file).read_text().splitlines())


def test_options_only_choose_among_the_candidates(example):
    facts = extract([example])
    every = detect(Model(facts), min_confidence=0).candidates
    order = [(c.routine, -c.confidence) for c in every]
    assert order == sorted(order)
    assert detect(Model(facts), min_confidence=0.7).candidates == tuple(
        c for c in every if c.confidence >= 0.7
    )
    for name in {candidate.pattern for candidate in every}:
        chosen = detect(Model(facts), patterns=[name.upper()], min_confidence=0).candidates
        assert chosen == tuple(c for c in every if c.pattern == name)


def test_the_result_does_not_depend_on_string_hashes(example):
    program = (
        "import sys, pathlib; from fcamine.java.extract import extract;"
        "from fcamine.patterns.detect import detect;"
        "from fcamine.model.index import Model;"
        "print(detect(Model(extract([pathlib.Path(sys.argv[1])])), min_confidence=0))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program, example], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "123"
    }
    assert len(outputs) == 1


def test_labelled_systems(corpus):
    truth = corpus("truth")
    names = ["pmart-junit3.7", "pmart-jhotdraw5.1", "pmart-mapperxml1.9.7", "pmart-nutch0.4"]
    scores = [labelled_score(corpus(name), truth / "patterns.tsv") for name in names]
    found, instances, confirmed, reported = map(sum, zip(*scores, strict=True))
    assert found >= 0.6 * instances
    assert confirmed >= 0.25 * reported


def test_textbook_examples(corpus):
    results = list(example_names(corpus("ex-refactoringguru")))
    assert len(results) == 23
    assert sum(found for _, found, _ in results) >= 22
    assert sum(len(others) for _, _, others in results) <= len(results)
