"""Read catalogues of patterns. docs/queries.md describes the format."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from fcamine.errors import InputError
from fcamine.facts.model import MINED
from fcamine.patterns.check import check
from fcamine.patterns.clauses import ANYTHING, Conjunction, Phrase, Sentence, is_slot, leaves
from fcamine.patterns.parse import RESERVED, parse
from fcamine.patterns.rules import Hint, Pattern, Rival, Variant
from fcamine.patterns.statements import ROUTINE, SCALE, Statement, items, prose, statements_of
from fcamine.patterns.tokens import QueryText, Token, suggestion
from fcamine.runtime.files import read_text

BUILT_IN = Path(__file__).with_name("gof.patterns")
MAX_DEFINITION_DEPTH = 8
_WEIGHT = re.compile(r"[+-]?(0(\.\d+)?|1(\.0+)?)")
_POINTS = re.compile(r"[+-]?\d")


class _Context(NamedTuple):
    """What a catalogue says outside its patterns."""

    scale: tuple[float, ...]
    defined: list[Phrase]


def load(paths: Sequence[Path] = ()) -> dict[str, Pattern]:
    """The built-in patterns and those in `paths`, by `key`; a later one replaces its namesake."""
    users = (pattern for path in paths for pattern in read(read_text(path), str(path)))
    patterns = {key(pattern.name): pattern for pattern in (*built_in(), *users)}
    for pattern in patterns.values():
        for rival in () if pattern.built_in else pattern.rivals:  # their rivals may be replaced
            _check_rival(rival, pattern, patterns)
    return patterns


@cache
def built_in() -> tuple[Pattern, ...]:
    patterns = read(BUILT_IN.read_text(encoding="utf-8"), BUILT_IN.name)
    return tuple(replace(pattern, built_in=True) for pattern in patterns)


def built_in_shapes() -> Iterator[tuple[str, Conjunction]]:
    """Each shape with the name of its pattern. It takes far less time than reading all clauses."""
    name, text = "", BUILT_IN.read_text(encoding="utf-8")
    for statement in statements_of(QueryText.of(text, BUILT_IN.name)):
        if statement.keyword.text == "pattern":
            name = prose(statement.body)
        elif statement.keyword.text == "shape":
            yield name, _shape(statement)


def key(name: str) -> str:
    """What is left of a pattern's name without case, spaces and signs."""
    return "".join(filter(str.isalnum, name.casefold()))


def read(text: str, path: str) -> tuple[Pattern, ...]:
    """The patterns of one catalogue. Raises InputError showing the place of a mistake."""
    statements = statements_of(QueryText.of(text, path))
    first = next(statements, None)
    context = _Context(_scale(first, statements) if _format(first, path) == 2 else (), [])
    blocks: list[list[Statement]] = []
    for statement in statements:
        keyword = statement.keyword
        if keyword.text == "define":
            context.defined.append(_definition(statement, context))
        elif keyword.text == "pattern":
            blocks.append([statement])
        elif keyword.text == "format":
            raise keyword.mistake("the format was already given")
        elif keyword.text == SCALE:
            raise keyword.mistake(f"'{SCALE}' belongs right after 'format: 2'")
        elif blocks:
            blocks[-1].append(statement)
        else:
            raise keyword.mistake(f"'{keyword.text}' belongs after a line 'pattern: Name'")
    if not blocks:
        raise InputError(f"{path} has no pattern")
    patterns: dict[str, Pattern] = {}
    for block in blocks:
        pattern = _pattern(block, context)
        if patterns.setdefault(key(pattern.name), pattern) is not pattern:
            raise block[0].body[0].mistake("this file already has a pattern of this name")
    return tuple(patterns.values())


def _format(statement: Statement | None, path: str) -> int:
    if statement is None:
        raise InputError(f"{path} is empty; a catalogue starts with 'format: 1' or 'format: 2'")
    if statement.keyword.text != "format":
        raise statement.keyword.mistake("a catalogue starts with 'format: 1' or 'format: 2'")
    if prose(statement.body) not in ("1", "2"):
        raise statement.body[0].mistake(
            "this fcamine reads formats 1 and 2; a later format needs a later fcamine"
        )
    return int(prose(statement.body))


def _scale(first: Statement | None, statements: Iterator[Statement]) -> tuple[float, ...]:
    statement = next(statements, first)
    assert statement is not None
    if statement.keyword.text != SCALE:
        raise statement.keyword.mistake(
            "format 2 goes on with a line such as 'scale: 0.2, 0.5, 0.8'"
        )
    scale: list[float] = []
    for item in list(items(statement)) or [statement.body[:1]]:
        text = "".join(token.text for token in item)
        if not _WEIGHT.fullmatch(text) or float(text) < max(scale, default=0):
            raise item[0].mistake("expected rising numbers from 0 to 1, with commas between them")
        scale.append(float(text))
    return tuple(scale)


def _definition(statement: Statement, context: _Context) -> Phrase:
    """A phrase may use only those defined before it, so there is no recursion."""
    words = tuple(token.text for token in statement.head)
    if len(words) < 2 or not is_slot(words[0]) or is_slot(words[1]):
        raise statement.keyword.mistake("expected a phrase such as 'define A wraps B:'")
    group = _clauses(statement, context)
    for place, token in enumerate(statement.head):
        if not token.is_role or token.text in RESERVED:
            raise token.mistake(f"{token.shown} cannot be a word of a phrase")
        if is_slot(token.text) and (token.text not in group.binds or token.text in words[:place]):
            raise token.mistake(f"{token.text} must be in the phrase once, and in its clauses")
    if _depth(group) >= MAX_DEFINITION_DEPTH:
        raise statement.keyword.mistake(f"definitions nest more than {MAX_DEFINITION_DEPTH} deep")
    sorts = check(group, {})
    slots = tuple(sorts[word] for word in words if is_slot(word))
    is_adjective = words[1] == "is" and len(words) == 3
    sentences = (leaf for leaf in leaves(group) if isinstance(leaf, Sentence))
    is_plain = "grouped" in words or all(sentence.phrase.quiet for sentence in sentences)
    return Phrase(words, slots, group, quiet=is_adjective or (group.ordered and is_plain))


@lru_cache(maxsize=1024)
def _depth(group: Conjunction) -> int:
    inner = {leaf.phrase for leaf in leaves(group) if isinstance(leaf, Sentence)}
    return max(
        (1 + _depth(p.meaning) for p in inner if isinstance(p.meaning, Conjunction)), default=0
    )


def _pattern(block: Sequence[Statement], context: _Context) -> Pattern:
    def every(keyword: str) -> list[Statement]:
        return [statement for statement in block if statement.keyword.text == keyword]

    name = prose(block[0].body)
    if not key(name):
        raise block[0].keyword.mistake("the pattern needs a name")
    for keyword in ("roles", "match"):
        if not every(keyword):
            raise block[0].keyword.mistake(f"this pattern has no '{keyword}' line")
    roles = [role for statement in every("roles") for role in _role_list(statement)]
    per = [role for statement in every("per") for role in _role_list(statement)] or roles[:1]
    variants = _variants(block, context)
    extras = tuple(_clauses(statement, context) for statement in every("with"))
    _check_pattern(roles, per, variants, extras)
    for statement in every("shape"):
        _shape(statement)
    return Pattern(
        name,
        " ".join(prose(statement.body) for statement in every("about")),
        tuple(dict.fromkeys(role.text for role in roles)),
        tuple(dict.fromkeys(role.text for role in per)),
        variants,
        extras,
        tuple(rival for statement in every("unless") for rival in _rivals(statement)),
        context.scale,
        built_in=False,
    )


def _variants(block: Sequence[Statement], context: _Context) -> tuple[Variant, ...]:
    """In format 2, matches that directly follow each other share the hints below them."""
    variants: list[Variant] = []
    for statement in block:
        if statement.keyword.text == "match":
            weight = _weight(statement, context, lowest=0) if statement.head else 1.0
            shares = context.scale and variants and not variants[-1].hints
            hints = variants[-1].hints if shares else []
            variants.append(Variant(weight, _clauses(statement, context), hints))
        elif (keyword := statement.keyword.text) in ("maybe", ROUTINE):
            if not variants:
                raise statement.keyword.mistake(f"'{keyword}' belongs after a 'match'")
            weight = 0 if keyword == ROUTINE else _weight(statement, context, lowest=-1)
            variants[-1].hints.append(
                Hint(weight, _clauses(statement, context), marks_routine=keyword == ROUTINE)
            )
    return tuple(variants)


def _check_pattern(
    roles: Sequence[Token],
    per: Sequence[Token],
    variants: Sequence[Variant],
    extras: Sequence[Conjunction],
) -> None:
    bound: set[tuple[str, str]] = set()
    for variant in variants:
        sorts = check(variant.clauses, {})
        for role in (roles[0], *per):
            if role.text not in sorts:
                hint, line = suggestion(role.text, sorted(sorts)), variant.clauses.start.line
                raise role.mistake(f"the match at line {line} must say what {role.text} is{hint}")
        for group in (other.clauses for other in variant.hints):
            check(group, sorts)
        bound.update(sorts.items(), *(check(group, sorts).items() for group in extras))
    for role in roles:
        its_sorts = {sort for name, sort in bound if name == role.text}
        if not its_sorts:
            hint = suggestion(role.text, sorted(name for name, _ in bound))
            raise role.mistake(f"no 'match' or 'with' says what {role.text} is{hint}")
        if its_sorts != {"type"}:
            raise role.mistake(f"only types are reported, and this is a {min(its_sorts)}")


def _clauses(statement: Statement, context: _Context) -> Conjunction:
    return parse(statement.body, context.defined, ordered=bool(context.scale))


def _shape(statement: Statement) -> Conjunction:
    group = parse(statement.body)
    for clause in group.parts:
        if not (
            isinstance(clause, Sentence)
            and clause.phrase.words[1] in MINED
            and len(clause.binds) == len(clause.terms) == 2
            and not clause.transitive
        ):
            raise clause.start.mistake("a shape has only mined relations between two roles")
    return group


def _rivals(statement: Statement) -> Iterator[Rival]:
    for item in items(statement):
        if len(item) < 3 or item[1].text != "of":
            raise item[0].mistake("expected a role of another pattern, such as 'state of State'")
        yield Rival(item[0], prose(item[2:]))


def _check_rival(rival: Rival, pattern: Pattern, patterns: dict[str, Pattern]) -> None:
    other = patterns.get(key(rival.pattern))
    if other is None or other is pattern:
        hint = suggestion(rival.pattern, (p.name for p in patterns.values() if p is not pattern))
        raise rival.role.mistake(f"no other pattern is named {rival.pattern!r}{hint}")
    if rival.role.text not in other.roles:
        hint = suggestion(rival.role.text, other.roles)
        raise rival.role.mistake(f"{other.name} has no role {rival.role.shown}{hint}")


def _role_list(statement: Statement) -> list[Token]:
    roles = [token for item in items(statement) for token in item]
    for role in roles or statement.body[:1]:
        if not role.is_role or role.text == ANYTHING:
            raise role.mistake(f"expected a role, such as 'subject' or 'B', found {role.shown}")
    return roles


def _weight(statement: Statement, context: _Context, lowest: int) -> float:
    text = "".join(token.text for token in statement.head)
    place = statement.head[0] if statement.head else statement.keyword
    if context.scale:
        if not _POINTS.fullmatch(text):
            raise place.mistake("expected points from -9 to 9 before the colon, such as 1")
    elif not _WEIGHT.fullmatch(text) or float(text) < lowest:
        raise place.mistake(f"expected a number from {lowest} to 1 before the colon, such as 0.2")
    return float(text)
