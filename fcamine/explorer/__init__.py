"""The full-screen terminal explorer. Only `app`, `board` and `panes` know Textual."""
