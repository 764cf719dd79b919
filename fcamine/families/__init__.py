"""Families: the formal concepts of a project's classes and their traits.

`traits` says what classes can have in common, `index` which classes have each trait, and
`concepts` finds the families of several traits. Idioms, recipes and conventions all rest on these.
"""
