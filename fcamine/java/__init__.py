"""Find, parse and resolve Java source, giving facts. Knows nothing of mining."""
