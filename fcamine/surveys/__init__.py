"""Mine many projects, and compare their structures."""
