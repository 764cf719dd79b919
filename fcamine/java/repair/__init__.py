"""Make a file that the grammar rejects parse, without moving anything to another line."""
