"""The graph of a project's types and relations, with evidence. Knows no Java syntax."""
