"""One index of a project's classes and methods, which all analyses ask. Start at `index.Model`."""
