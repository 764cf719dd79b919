"""What service files and `web.xml` add to the facts."""

import pytest

SERVICE = "META-INF/services/java.sql.Driver"
WEB_XML = """<?xml version="1.0" encoding="{}"?><web-app><!-- {} -->
    <listener><listener-class>p.A</listener-class></listener></web-app>"""
A = {"p/A.java": "package p; public class A {}"}


def listed(facts):
    return [(each.name, each.file, each.line) for each in facts.descriptors]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_the_comments_of_a_service_file_may_be_in_any_encoding(facts_of, encoding):
    facts = facts_of(A | {SERVICE: "# © Müller\r\np.A\r\n".encode(encoding)})
    assert listed(facts) == [("p.A", SERVICE, 2)]


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [("UTF-8", "é"), ("UTF-16", "é"), ("ISO-8859-1", "é"), ("GBK", "监听"), ("Shift_JIS", "設定")],
)
def test_a_web_xml_may_be_in_any_encoding(facts_of, encoding, comment):
    facts = facts_of(A | {"WEB-INF/web.xml": WEB_XML.format(encoding, comment).encode(encoding)})
    assert listed(facts) == [("p.A", "WEB-INF/web.xml", 2)]
