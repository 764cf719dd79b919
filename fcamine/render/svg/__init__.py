"""Drawings in SVG: documents of their own, or parts of the report."""
