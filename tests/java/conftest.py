import pytest

from fcamine.java.extract import extract


@pytest.fixture
def facts_of(write_tree):
    """Extract from the text of one file, or from {path: text}."""

    def run(source):
        return extract([write_tree(source if isinstance(source, dict) else {"A.java": source})])

    return run


@pytest.fixture
def targets(facts_of):
    """The targets of one relation from one type, as a string of sorted names."""

    def run(source, relation="calls", of="A"):
        facts = facts_of(source)
        assert not facts.coverage.partial
        found = [f.target for f in facts.relations if (f.relation, f.source) == (relation, of)]
        return " ".join(found)

    return run
