"""What holds for the answers as documents, whichever front end shows them."""

import pytest

import fcamine
from fcamine import documents
from fcamine.render.markdown import markdown

ANSWERS = {
    "overview": lambda project: documents.overview.overview_document(project),
    "idioms": lambda project: documents.idioms.idioms_document(project),
    "families": lambda project: documents.recipes.families_document(project),
    "recipe": lambda project: documents.recipes.recipe_document(project, "Handler", top=1),
    "mine": lambda project: documents.structures.mining_document(project, top=1),
    "patterns": lambda project: documents.patterns.patterns_document(project, min_confidence=1),
    "rank": lambda project: documents.ranking.ranking_document(project, top=1),
    "cluster": lambda project: documents.clusters.clusters_document(project),
    "subsystems": lambda project: documents.subsystems.subsystems_document(project),
    "facts": lambda project: documents.facts.facts_document(project, top=1),
}


@pytest.fixture(scope="module")
def shop(example):
    return fcamine.load(example.parent / "shop")


@pytest.mark.parametrize("answer", ANSWERS)
def test_advice_is_left_for_the_front_end_to_spell(shop, answer):
    text = "\n".join(markdown(ANSWERS[answer](shop), lambda advice: f"ASK {advice.name}"))
    assert "`ASK " in text
    assert "--" not in text
    assert "fcamine " not in text


@pytest.mark.parametrize("command", ["idioms", "mine", "patterns"])
def test_with_no_java_type_an_answer_says_why_it_is_empty(run, write_tree, command):
    source = write_tree({"src/module-info.java": "module m {}", "src/Big.kt": "class Big {}\n" * 9})
    text = run(command, source).stdout
    assert text.startswith("Most of the production code is Kotlin")
    assert "There is no Java type to look at." in text
    assert f"fcamine coverage {source}" in text
    assert "lower" not in text
    assert "--min-" not in text
