"""Formal contexts and their concepts. Knows nothing of classes."""
