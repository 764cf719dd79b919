"""Which Java files there are, and their bytes."""
