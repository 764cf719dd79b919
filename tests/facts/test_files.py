import json
import random
from contextlib import suppress

import pytest

import fcamine
from fcamine.facts.document import to_json
from fcamine.facts.tsv import tsv_lines

CLEAN = "has\tp.A\tp.A.In\ntype\tp.A\tclass\ntype\tp.A.In\tenum\n"


def loaded(tmp_path, content, name="facts.tsv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return fcamine.load(tmp_path / name).facts


def test_packages_and_components_follow_from_the_names(tmp_path):
    inner = loaded(tmp_path, CLEAN).types["p.A.In"]
    assert (inner.kind, inner.package, inner.component) == ("enum", "p", "p.A")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\t\t\n\n"),
        CLEAN.replace("p.A\t", '"p.A" \t'),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN + CLEAN.rstrip(),
        "relation\tsource\ttarget\n" + CLEAN,
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert loaded(tmp_path, saved) == loaded(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("has p.A p.A", ":4: expected three tab-separated fields"),
        ("owns\tp.A\tp.A", ":4: unknown relation 'owns'"),
        ("type\tB\tstruct", ":4: unknown kind 'struct'"),
        ("type\tp.A\tenum", ":4: p.A was already declared as class"),
        ("has\tp.A\tB", ":4: B has no 'type' line"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, message):
    with pytest.raises(fcamine.InputError, match=message):
        loaded(tmp_path, CLEAN + line)


def test_json_holds_everything(kiln, tmp_path):
    assert loaded(tmp_path, to_json(kiln.facts), "facts.json") == kiln.facts


def test_tsv_holds_types_and_relations(kiln, tmp_path):
    lines = list(tsv_lines(kiln.facts))
    assert list(tsv_lines(loaded(tmp_path, "\n".join(lines)))) == lines == sorted(lines)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 4}, "for a newer fcamine"),
        ({"format": "other"}, "is not a facts file"),
        ({"types": []}, r"unknown relation or type at `\$.relations\[0\]`"),
        ({"members": {}}, "name different types"),
        ({"relations": [3]}, "is not a facts file"),
    ],
)
def test_wrong_json_is_explained(kiln, tmp_path, change, message):
    with pytest.raises(fcamine.InputError, match=message):
        loaded(tmp_path, json.dumps(json.loads(to_json(kiln.facts)) | change), "facts.json")


def test_malformed_members_are_named(kiln, tmp_path):
    document = json.loads(to_json(kiln.facts))
    document["members"]["kiln.core.Task"] = [3]
    with pytest.raises(fcamine.InputError, match=r"members of 'kiln\.core\.Task' are malformed"):
        loaded(tmp_path, json.dumps(document), "facts.json")


@pytest.mark.parametrize("suffix", ["tsv", "json"])
def test_damaged_files_give_a_result_or_a_clear_error(kiln, tmp_path, suffix):
    whole = to_json(kiln.facts) if suffix == "json" else "\n".join(tsv_lines(kiln.facts)).encode()
    rng, results = random.Random(1), 0
    for _ in range(150):
        data = bytearray(whole)
        at = rng.randrange(len(data))
        data[at : at + rng.choice([0, 1, 1, 40])] = rng.choice([b"", b"x", b"7", rng.randbytes(2)])
        with suppress(fcamine.FcamineError):
            project = fcamine.Project(loaded(tmp_path, bytes(data), f"facts.{suffix}"))
            results += bool(fcamine.overview(project).key_classes.classes)
    assert 0 < results < 150


def test_odd_looking_utf_8_is_still_utf_8(tmp_path):
    name = "Ruri 👨‍🎨 ✅"
    assert list(loaded(tmp_path, f"type\t{name}\tclass").types) == [name]


@pytest.mark.parametrize("name", ["facts.tsv", "facts.json"])
def test_saved_facts_load_again(kiln, tmp_path, name):
    fcamine.save_facts(kiln.facts, tmp_path / name)
    assert fcamine.load(tmp_path / name).rank() == kiln.rank()
