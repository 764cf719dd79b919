"""The built-in catalogue against small programs, of which some need each of its rules."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from fcamine.facts.names import simple_name
from fcamine.model.index import Model
from fcamine.model.things import owner
from fcamine.patterns.catalogue import built_in, key, load
from fcamine.patterns.detect import PatternSearch
from fcamine.patterns.model import DEFAULT_CONFIDENCE
from fcamine.runtime.work import DEFAULT_WORK
from tests.patterns.java import designs, facts_of

HEADING = re.compile(r"(?:not )?([A-Za-z ]+?)( \d, [\w, ]+)?: .+")
DESIGN = re.compile(r"(\d), (\w+)(, routine)?")


class Style(NamedTuple):
    pattern: str
    designs: list[tuple[int, str, bool]]
    """Of each design: its points, the class that it is built around, and whether it is routine."""
    source: str


def read_styles():
    for name in ("styles.txt", "textbook.txt", "evidence.txt", "routine.txt"):
        text = Path(__file__).with_name(name).read_text(encoding="utf-8")
        for case in text.replace("{…}", "{ System.gc(); }").split("\n== ")[1:]:
            heading, source = case.split("\n", 1)
            pattern, listed = HEADING.fullmatch(heading).groups("")
            expected = [(int(n), centre, bool(mark)) for n, centre, mark in DESIGN.findall(listed)]
            yield heading, Style(key(pattern), expected, source)


STYLES = dict(read_styles())


def shown(style, catalogue):
    search = PatternSearch(
        Model(facts_of(style.source)), catalogue, DEFAULT_CONFIDENCE, DEFAULT_WORK
    )
    scale = catalogue[style.pattern].scale
    return [
        (scale.index(best.confidence), simple_name(owner(players[0])), best.routine)
        for players, best, _ in search.designs(style.pattern, is_last=True)
    ]


@pytest.mark.parametrize("heading", STYLES)
def test_style(heading):
    assert shown(STYLES[heading], load()) == STYLES[heading].designs


def without_each_rule(pattern):
    """(the line of a `match`, `maybe`, `routine` or `unless`, the pattern without it)."""

    def but(items, item):
        return [other for other in items if other is not item]

    for variant in pattern.variants:
        yield variant.clauses.start.line, replace(pattern, variants=but(pattern.variants, variant))
    for hint in {id(h): h for variant in pattern.variants for h in variant.hints}.values():
        variants = [
            replace(variant, hints=but(variant.hints, hint)) for variant in pattern.variants
        ]
        yield hint.clauses.start.line, replace(pattern, variants=variants)
    for rival in pattern.rivals:
        yield (
            (rival.role.line, rival.role.text),
            replace(pattern, rivals=but(pattern.rivals, rival)),
        )


@pytest.mark.parametrize("pattern", built_in(), ids=lambda pattern: pattern.name)
def test_every_rule_is_needed(pattern):
    name = key(pattern.name)
    styles = [style for style in STYLES.values() if style.pattern == name]
    idle = [
        line
        for line, smaller in without_each_rule(pattern)
        if all(shown(style, load() | {name: smaller}) == style.designs for style in styles)
    ]
    assert idle == []


def test_a_concrete_role_does_not_repeat_its_abstract_one():
    (style,) = (style for heading, style in STYLES.items() if heading.endswith(": an array"))
    assert designs(style.source, "Observer") == [{"observer": "Watcher", "subject": "Gauge"}]
