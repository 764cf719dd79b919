#!/usr/bin/env python3
"""Score a candidate fact file against a reference, relation by relation.

Both files hold lines of the form ``relation<TAB>source<TAB>target`` (see RELATIONS.md).
Exit status: 0 on success, 1 if a relation scores below --min-f1, 2 on bad input.
"""

from __future__ import annotations

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Pair = tuple[str, str]


@dataclass(frozen=True)
class Score:
    """How the candidate's facts for one relation compare with the reference's."""

    relation: str
    reference: set[Pair]
    candidate: set[Pair]

    @property
    def missing(self) -> list[Pair]:
        return sorted(self.reference - self.candidate)

    @property
    def extra(self) -> list[Pair]:
        return sorted(self.candidate - self.reference)

    @property
    def matched(self) -> int:
        return len(self.reference & self.candidate)

    @property
    def precision(self) -> float:
        return ratio(self.matched, len(self.candidate))

    @property
    def recall(self) -> float:
        return ratio(self.matched, len(self.reference))

    @property
    def f1(self) -> float:
        return ratio(2 * self.matched, len(self.reference) + len(self.candidate))


def ratio(part: int, whole: int) -> float:
    """Return part / whole; with nothing to get wrong, the score is perfect."""
    return part / whole if whole else 1.0


def read_facts(path: Path) -> dict[str, set[Pair]]:
    """Read a fact file into its (source, target) pairs per relation."""
    facts: dict[str, set[Pair]] = defaultdict(set)
    try:
        lines = path.read_text(encoding="utf-8").splitlines()
    except UnicodeDecodeError as error:
        raise ValueError(f"{path}: not UTF-8 text") from error
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        fields = line.split("\t")
        if len(fields) != 3 or not all(fields):
            raise ValueError(f"{path}:{number}: expected three tab-separated fields")
        relation, source, target = fields
        facts[relation].add((source, target))
    return dict(facts)


def compare(reference: dict[str, set[Pair]], candidate: dict[str, set[Pair]]) -> list[Score]:
    """Score every relation that occurs on either side."""
    return [
        Score(relation, reference.get(relation, set()), candidate.get(relation, set()))
        for relation in sorted(reference.keys() | candidate.keys())
    ]


def print_table(scores: Sequence[Score]) -> None:
    row = "{:<13}{:>10}{:>10}{:>9}{:>7}{:>11}{:>8}{:>8}".format
    print(
        row("relation", "reference", "candidate", "missing", "extra", "precision", "recall", "F1")
    )
    for score in scores:
        counts = map(len, (score.reference, score.candidate, score.missing, score.extra))
        rates = (f"{rate:.4f}" for rate in (score.precision, score.recall, score.f1))
        print(row(score.relation, *counts, *rates))


def print_sample(title: str, pairs: Sequence[Pair], limit: int) -> None:
    """Print up to `limit` pairs, evenly spaced so that one package does not fill the sample."""
    count = min(limit, len(pairs))
    if count > 0:
        print(f"\n{title} ({count} of {len(pairs)}):")
    for index in range(count):
        source, target = pairs[index * len(pairs) // count]
        print(f"  {source} -> {target}")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("reference", type=Path, help="facts printed by JavacFacts.java")
    parser.add_argument("candidate", type=Path, help="facts to be scored")
    parser.add_argument(
        "--show", type=int, default=5, metavar="N", help="differences to list per kind (default 5)"
    )
    parser.add_argument(
        "--min-f1",
        type=float,
        default=0.0,
        metavar="X",
        help="fail if any relation's F1 is below X",
    )
    args = parser.parse_args(argv)
    if not 0.0 <= args.min_f1 <= 1.0:
        parser.error("--min-f1 must be between 0 and 1")
    try:
        reference, candidate = read_facts(args.reference), read_facts(args.candidate)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not reference:
        parser.error(f"{args.reference}: the reference holds no facts")

    scores = compare(reference, candidate)
    print_table(scores)
    for score in scores:
        print_sample(f"missing {score.relation}", score.missing, args.show)
        print_sample(f"extra {score.relation}", score.extra, args.show)

    failed = [score.relation for score in scores if score.f1 < args.min_f1]
    if failed:
        print(f"F1 below {args.min_f1}: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
