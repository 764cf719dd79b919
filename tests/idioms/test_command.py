"""`idioms`, and `show` with an idiom's id."""

import csv
import json
from xml.etree import ElementTree

import networkx as nx
import pytest


@pytest.fixture
def shop(example):
    return example.with_name("shop")


@pytest.fixture
def idiom(run, shop):
    [found] = json.loads(run("idioms", shop, "--format", "json").stdout)["idioms"]
    return found


def test_json_has_the_documented_fields(idiom):
    assert (idiom["name"], idiom["support"]) == ("Handler, Receipt, Request", 6)
    assert {"label": "subtype of Handler", "players": 6}.items() <= idiom["roles"][0].items()
    assert ["produces", 1, 2] in idiom["intent"]
    [refund] = (row for row in idiom["instances"] if row[0].endswith("RefundHandler"))
    assert refund[3] is None


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["--corner", "PayReceipt"], 1),
        (["--corner", "Handler"], 2),
        (["--corner", "Route"], 1),
        (["--corner", "Main"], 0),
        (["--corner", "Main", "--corner", "Router"], 2),
        (["--min-instances", "6"], 1),
        (["--min-instances", "7"], 0),
    ],
)
def test_options_narrow_the_list(run, shop, options, count):
    assert run("idioms", shop, *options).stdout.startswith(f"{count} idiom")


def test_wrong_names_are_explained(run, shop, idiom):
    assert "no class is named" in run("idioms", shop, "--corner", "Nothing", status=2).stderr
    wrong = run("show", shop, "--id", idiom["id"][:-1], status=2)
    assert f"the nearest is {idiom['id']}" in wrong.stderr


def test_the_list_is_exported(run, shop, idiom):
    [row] = csv.DictReader(run("idioms", shop, "--format", "csv").stdout.splitlines())
    assert (row["id"], row["role 1"]) == (idiom["id"], "subtype of Handler")
    assert "1: subtype of Handler" in run("idioms", shop, "--format", "dot").stdout


def test_show_exports_an_idiom_like_a_structure(run, shop, idiom):
    def show(format, *options):
        return run("show", shop, "--id", idiom["id"], "--format", format, *options).stdout

    assert "shop/orders/CancelHandler.java:19" in show("text")
    [match] = json.loads(show("json", "--corner", "PayRequest"))["matches"]
    assert match["classes"][0] == "shop.payments.PayHandler"
    assert {"shop/Router.java"} < {fact["file"] for fact in match["evidence"]}
    assert len(show("tsv").splitlines()) == 7
    assert len(show("csv", "--top", "2").splitlines()) == 3
    assert nx.parse_graphml(show("graphml")).number_of_edges() == len(idiom["intent"])
    assert "CancelHandler" in "".join(ElementTree.fromstring(show("svg")).itertext())
    assert "produces" in show("mermaid")


def test_text_fits_a_narrow_terminal(run, shop):
    lines = run("idioms", shop, COLUMNS="50").stdout.partition("Next")[0].splitlines()
    assert max(map(len, lines)) <= 50
    assert any("1 CancelHandler  2 CancelReceipt" in line for line in lines)
