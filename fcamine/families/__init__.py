"""Families: the classes of a project that share a trait.

`traits` says what classes can have in common, and `index` which classes have each trait. Idioms,
recipes and conventions all rest on these.
"""
