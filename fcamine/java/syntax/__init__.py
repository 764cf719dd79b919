"""What a file declares, read from its syntax tree without looking at any other file."""
